#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/solver/contact-lanes.h>
#include <dali-dynamics/internal/solver/kernels.h>

#include <numeric>
#include <ranges>

namespace DaliDynamics::Internal {
namespace {

constexpr std::uint64_t LOOSE_COLOURS = (std::uint64_t{1} << ContactGraph::FIRST_FIXED_COLOUR) - 1;

bool IsFixed(const ContactParameters& parameters) { return !parameters.a.IsDynamic() || !parameters.b.IsDynamic(); }

}  // namespace

template <typename Space>
SpaceContactGraph<Space>::SpaceContactGraph(const WorldSettings& settings, SpaceMotions<Space>& motions,
                                            const Workers& workers)
    : mMotions(motions), mWorkers(workers), mWideVectors(settings.wideVectors) {}

// A direct contact gets room for the most points that the SIMD narrowphase can find for its shapes.
template <typename Space>
std::uint8_t SpaceContactGraph<Space>::ChooseSize(const ContactParameters& parameters, std::size_t points) {
  if (HaveDirectRoutine(parameters.a, parameters.b)) {
    return parameters.a.geometry->roundedBox->IsBall() || parameters.b.geometry->roundedBox->IsBall() ? 0 : 1;
  }
  return static_cast<std::uint8_t>(std::bit_width(points - 1));
}

// A contact keeps a lane that is a size too large, since its points come and go.
template <typename Space>
bool SpaceContactGraph<Space>::Fits(const Address& address, std::size_t points) {
  return points <= address.GetPoints() && (2 * points >= address.GetPoints() || address.colour == PARKED);
}

template <typename Space>
std::uint32_t SpaceContactGraph<Space>::TakeLane(const Address& address) {
  if (address.colour != PARKED) {
    std::unique_ptr<Tier>& tier = mTiers[address.tier];
    if (!tier) {
      tier = std::make_unique<Tier>();
    }
    tier->colours |= address.colour != NO_COLOUR ? std::uint64_t{1} << address.colour : 0;
  }
  Bin& bin = GetBin(address);
  if (bin.end == bin.batches.size() * LANE_COUNT) {
    bin.batches.emplace_back();
  }
  return std::exchange(bin.end, bin.end + GetStride(address));
}

// The bin's last contact moves into the freed lane, so that the bin stays dense.
template <typename Space>
void SpaceContactGraph<Space>::FreeLane(const Address& address, std::uint32_t place) {
  Bin& bin = GetBin(address);
  bin.end -= GetStride(address);
  const Lane last{bin.batches[bin.end / LANE_COUNT], bin.end % LANE_COUNT};
  if (place != bin.end) {
    mRecords[static_cast<ContactIndex>(last.batch.contact[last.number])].place = place;
    CopyLane(last, {bin.batches[place / LANE_COUNT], place % LANE_COUNT});
  }
  ClearLane(last);
}

template <typename Space>
void SpaceContactGraph<Space>::Move(Record& record, const Address& address) {
  if (address == record.address) {
    return;
  }
  const Record before = record;
  record.place = TakeLane(address);
  record.address = address;
  CopyLane(GetLane(before), GetLane(record));
  FreeLane(before.address, before.place);
}

template <typename Space>
auto SpaceContactGraph<Space>::Append(ContactIndex& link, PairIndex pair, std::uint32_t ordinal, const Address& address)
    -> Record& {
  DALI_ASSERT(link == ContactIndex::NONE);
  link = mRecords.Add();
  Record& record = mRecords[link];
  record = {.pair = pair, .ordinal = ordinal, .place = TakeLane(address), .address = address};
  const auto [batch, lane] = GetLane(record);
  batch.contact[lane] = static_cast<std::uint32_t>(link);
  batch.flags[lane] = ordinal == 0 ? LEADS_PAIR : 0U;
  return record;
}

template <typename Space>
bool SpaceContactGraph<Space>::ClaimColour(const ContactParameters& parameters, std::uint8_t colour) {
  if (colour >= NO_COLOUR) {
    return colour == NO_COLOUR;
  }
  const std::uint64_t bit = std::uint64_t{1} << colour;
  bool free = IsFixed(parameters) == (colour >= FIRST_FIXED_COLOUR);
  for (const Body* body : {&parameters.a, &parameters.b}) {
    if (body->IsDynamic()) {
      std::uint64_t& colours = mMotions.Of(body->index).colours;
      free = free && (colours & bit) == 0;
      colours |= bit;
    }
  }
  return free;
}

template <typename Space>
std::uint8_t SpaceContactGraph<Space>::TakeColour(const ContactParameters& parameters) {
  DALI_ASSERT(!parameters.a.IsSleeping() && !parameters.b.IsSleeping() &&
              (parameters.a.IsDynamic() || parameters.b.IsDynamic()));
  const std::uint64_t taken = mMotions.Of(parameters.a.index).colours | mMotions.Of(parameters.b.index).colours;
  const auto colour =
      static_cast<std::uint8_t>(std::countr_one(taken | (IsFixed(parameters) ? LOOSE_COLOURS : ~LOOSE_COLOURS)));
  ClaimColour(parameters, colour);
  return colour;
}

template <typename Space>
void SpaceContactGraph<Space>::FreeColour(const Record& record) {
  if (record.address.colour == PARKED) {
    return;
  }
  const auto [batch, lane] = GetLane(record);
  AwakeBody& a = mMotions.Of(static_cast<BodyIndex>(batch.bodyA[lane]));
  AwakeBody& b = mMotions.Of(static_cast<BodyIndex>(batch.bodyB[lane]));
  --(a.dynamic ? a : b).contactEnds;
  --b.contactEnds;
  if (record.address.colour != NO_COLOUR) {
    a.colours &= ~(std::uint64_t{1} << record.address.colour);
    b.colours &= ~(std::uint64_t{1} << record.address.colour);
  }
}

template <typename Space>
auto SpaceContactGraph<Space>::AppendSolved(ContactIndex& link, const ContactParameters& parameters,
                                            std::uint32_t ordinal, std::uint8_t colour, std::uint8_t size) -> Record& {
  const bool flipped = !parameters.b.IsDynamic();
  const Body& a = flipped ? parameters.b : parameters.a;
  const Body& b = flipped ? parameters.a : parameters.b;
  Record& record = Append(link, parameters.pair, ordinal, {colour, mMotions.Of(b.index).tier, size});
  ++mMotions.Of((a.IsDynamic() ? a : b).index).contactEnds;
  ++mMotions.Of(b.index).contactEnds;
  const bool conveys = a.settings.surfaceVelocity != b.settings.surfaceVelocity;
  const auto [batch, lane] = GetLane(record);
  batch.bodyA[lane] = static_cast<std::uint32_t>(a.index);
  batch.bodyB[lane] = static_cast<std::uint32_t>(b.index);
  batch.flags[lane] |= (flipped ? FLIPPED : 0U) | (conveys ? CONVEYS : 0U);
  batch.friction[lane] = parameters.friction;
  batch.elasticity[lane] = parameters.elasticity;
  batch.rollingLever[lane] = FindRollingLever(a, b);
  return record;
}

template <typename Space>
ContactIndex SpaceContactGraph<Space>::AddDirect(const ContactParameters& parameters) {
  DALI_ASSERT(HaveDirectRoutine(parameters.a, parameters.b));
  ContactIndex first = ContactIndex::NONE;
  WriteRefresh({.direct = true}, AppendSolved(first, parameters, 0, TakeColour(parameters), ChooseSize(parameters, 1)));
  return first;
}

template <typename Space>
void SpaceContactGraph<Space>::Assign(ContactIndex& first, const ContactParameters& parameters,
                                      std::span<const Manifold> manifolds, const ContactRefresh& refresh) {
  if (first != ContactIndex::NONE && mRecords[first].address.colour == PARKED) {
    Remove(first);
  }
  ContactIndex* link = &first;
  for (std::uint32_t ordinal = 0; ordinal < manifolds.size(); ++ordinal) {
    const Manifold& manifold = manifolds[ordinal];
    const std::uint8_t size = ChooseSize(parameters, manifold.count);
    Record& record = *link != ContactIndex::NONE
                         ? mRecords[*link]
                         : AppendSolved(*link, parameters, ordinal, TakeColour(parameters), size);
    if (!Fits(record.address, manifold.count)) {
      Move(record, {record.address.colour, record.address.tier, size});
    }
    WriteManifold(manifold, record);
    WriteRefresh(refresh, record);
    link = &record.next;
  }
  Remove(*link);
}

template <typename Space>
void SpaceContactGraph<Space>::AssignParked(ContactIndex& first, PairIndex pair, std::span<const Manifold> manifolds) {
  Park(first);
  ContactIndex* link = &first;
  for (std::uint32_t ordinal = 0; ordinal < manifolds.size(); ++ordinal) {
    Record& record = *link != ContactIndex::NONE ? mRecords[*link] : Append(*link, pair, ordinal, {});
    WriteManifold(manifolds[ordinal], record);
    link = &record.next;
  }
  Remove(*link);
}

template <typename Space>
void SpaceContactGraph<Space>::Remove(ContactIndex& first) {
  ForEach(std::exchange(first, ContactIndex::NONE), [this](ContactIndex contact, const Record& record) {
    FreeColour(record);
    FreeLane(record.address, record.place);
    mRecords.Remove(contact);
  });
}

template <typename Space>
void SpaceContactGraph<Space>::Park(ContactIndex first) {
  ForEach(first, [this](ContactIndex /*contact*/, Record& record) {
    FreeColour(record);
    Move(record, {});
  });
}

template <typename Space>
void SpaceContactGraph<Space>::MoveToTier(ContactIndex first, std::size_t tier) {
  ForEach(first, [this, tier](ContactIndex /*contact*/, Record& record) {
    if (record.address.colour != PARKED) {
      Move(record, {record.address.colour, static_cast<std::uint8_t>(tier), record.address.size});
    }
  });
}

// These contacts have no colour to order them, so they are sorted by the ranks of their pairs.
template <typename Space>
void SpaceContactGraph<Space>::PlanUncoloured(std::size_t tier, std::vector<PlannedBatch<Space>>& plan,
                                              std::vector<Stage>& stages) {
  const std::size_t first = plan.size();
  for (std::size_t size = 0; size < SIZES; ++size) {
    Bin& bin = mTiers[tier]->bins[NO_COLOUR][size];
    for (Batch& batch : std::span(bin.batches).first(bin.end / LANE_COUNT)) {
      plan.emplace_back(batch, 1, std::size_t{1} << size, stages.size(), false);
    }
  }
  if (plan.size() == first) {
    return;
  }
  Sort(std::span(plan).subspan(first), {}, [this](const PlannedBatch<Space>& planned) {
    const Batch& batch = *planned.batch;
    const AwakeBody& a = mMotions.Of(static_cast<BodyIndex>(batch.bodyA[0]));
    const Body& b = *mMotions.Of(static_cast<BodyIndex>(batch.bodyB[0])).body;
    return std::tuple(!a.dynamic, RankPair(mMotions.GetBody(static_cast<BodyIndex>(batch.bodyA[0])), b),
                      mRecords[static_cast<ContactIndex>(batch.contact[0])].ordinal);
  });
  stages.push_back({first, plan.size() - first, true});
}

template <typename Space>
void SpaceContactGraph<Space>::Plan(std::size_t tier, std::vector<PlannedBatch<Space>>& plan,
                                    std::vector<Stage>& stages) {
  if (!mTiers[tier]) {
    return;
  }
  const auto planColours = [&](std::uint64_t colours) {
    for (; colours != 0; colours &= colours - 1) {
      const auto colour = static_cast<std::size_t>(std::countr_zero(colours));
      const std::size_t first = plan.size();
      for (std::size_t size = 0; size < SIZES; ++size) {
        Bin& bin = mTiers[tier]->bins[colour][size];
        for (std::size_t place = 0; place < bin.end; place += LANE_COUNT) {
          plan.emplace_back(bin.batches[place / LANE_COUNT], std::min(LANE_COUNT, bin.end - place),
                            std::size_t{1} << size, stages.size(), colour >= FIRST_FIXED_COLOUR);
        }
      }
      if (plan.size() > first) {
        stages.push_back({first, plan.size() - first, false});
      } else {
        mTiers[tier]->colours &= ~(std::uint64_t{1} << colour);
      }
    }
  };
  planColours(mTiers[tier]->colours & LOOSE_COLOURS);
  PlanUncoloured(tier, plan, stages);
  planColours(mTiers[tier]->colours & ~LOOSE_COLOURS);
}

template <typename Space>
void SpaceContactGraph<Space>::MeasureGaps(std::span<GapBatch> batches) {
  const MotionArrays<Space> arrays = mMotions.GetArrays();
  mWorkers.ForEachChunk(batches.size(), LEAST_BATCHES_IN_A_CHUNK, [&](const Chunk& chunk) {
    ChooseKernels<Space>(mWideVectors).measureGaps(arrays, batches.data(), chunk.begin, chunk.end);
  });
}

template <typename Space>
void SpaceContactGraph<Space>::Collide(Leftovers& leftovers) {
  Clear(mPlan, mStages);
  for (std::size_t tier = 0; tier < TIER_COUNT; ++tier) {
    Plan(tier, mPlan, mStages);
  }
  const ContactWork<Space> work{mMotions.GetArrays(), mPlan.data()};
  mWorkers.ForEachChunk(mPlan.size(), LEAST_BATCHES_IN_A_CHUNK, [&](const Chunk& chunk) {
    ChooseKernels<Space>(mWideVectors).runContacts(work, ContactPass::COLLIDE, chunk.begin, chunk.end);
  });
  for (const PlannedBatch<Space>& planned : mPlan) {
    ListPairs(*planned.batch, planned.stale, leftovers.stale);
    ListPairs(*planned.batch, planned.distant, leftovers.distant);
    leftovers.tested += planned.tested;
  }
}

template <typename Space>
template <typename Visitor>
void SpaceContactGraph<Space>::ForEachBin(const Visitor& visit) const {
  for (std::uint8_t tier = 0; tier < TIER_COUNT; ++tier) {
    const auto visitColour = [&](std::uint8_t colour) {
      for (std::uint8_t size = 0; size < SIZES; ++size) {
        visit(Address{colour, tier, size}, mTiers[tier]->bins[colour][size]);
      }
    };
    if (!mTiers[tier]) {
      continue;
    }
    for (std::uint64_t colours = mTiers[tier]->colours; colours != 0; colours &= colours - 1) {
      visitColour(static_cast<std::uint8_t>(std::countr_zero(colours)));
    }
    visitColour(NO_COLOUR);
  }
}

template <typename Space>
void SpaceContactGraph<Space>::ReleaseScratch() {
  const auto shrink = [](Bin& bin) {
    bin.batches.resize((bin.end + LANE_COUNT - 1) / LANE_COUNT);
    bin.batches.shrink_to_fit();
  };
  shrink(mParked);
  for (const std::unique_ptr<Tier>& tier : mTiers) {
    if (tier) {
      std::ranges::for_each(tier->bins | std::views::join, shrink);
    }
  }
  Release(mPlan, mStages);
}

template <typename Space>
void SpaceContactGraph<Space>::Validate() const {
  std::size_t count = 0;
  std::size_t colouredEnds = 0;
  const auto validate = [&](const Address& address, const Bin& bin) {
    for (std::uint32_t place = 0; place < bin.batches.size() * LANE_COUNT; ++place) {
      const Batch& batch = bin.batches[place / LANE_COUNT];
      const std::size_t lane = place % LANE_COUNT;
      if (place >= bin.end || place % GetStride(address) != 0) {
        DALI_ASSERT(batch.flags[lane] == 0 && batch.bodyA[lane] == 0 && batch.bodyB[lane] == 0);
        continue;
      }
      ++count;
      const Record& record = mRecords[static_cast<ContactIndex>(batch.contact[lane])];
      DALI_ASSERT(record.address == address && record.place == place);
      DALI_ASSERT(((batch.flags[lane] & LEADS_PAIR) != 0) == (record.ordinal == 0));
      DALI_ASSERT((batch.flags[lane] & ANY_POINT) < 1U << address.GetPoints());
      if (address.colour == PARKED) {
        continue;
      }
      const AwakeBody& a = mMotions.Of(static_cast<BodyIndex>(batch.bodyA[lane]));
      const AwakeBody& b = mMotions.Of(static_cast<BodyIndex>(batch.bodyB[lane]));
      DALI_ASSERT(b.dynamic && (address.tier == b.tier || (a.dynamic && address.tier == a.tier)));
      if (address.colour != NO_COLOUR) {
        DALI_ASSERT(a.dynamic == (address.colour < FIRST_FIXED_COLOUR));
        DALI_ASSERT((b.colours >> address.colour & 1U) != 0 && (a.colours >> address.colour & 1U) == a.dynamic);
        colouredEnds += a.dynamic ? 2 : 1;
      }
    }
  };
  validate({}, mParked);
  ForEachBin(validate);
  DALI_ASSERT(count == mRecords.Count());

  // If there are as many colour bits as contact ends, no two contacts of a body share a colour.
  for (const AwakeBody& body : mMotions.Awake()) {
    colouredEnds -= static_cast<std::size_t>(std::popcount(body.colours));
  }
  DALI_ASSERT(colouredEnds == 0);
}

template class SpaceContactGraph<Planar>;
template class SpaceContactGraph<Spatial>;

std::unique_ptr<ContactGraph> ContactGraph::New(const WorldSettings& settings, Motions& motions,
                                                const Workers& workers) {
  if (IS_SLIM || settings.planar) {
    return std::make_unique<SpaceContactGraph<Planar>>(settings, static_cast<SpaceMotions<Planar>&>(motions), workers);
  }
  return std::make_unique<SpaceContactGraph<Spatial>>(settings, static_cast<SpaceMotions<Spatial>&>(motions), workers);
}

}  // namespace DaliDynamics::Internal
