#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/solver/contact-graph.h>
#include <dali-dynamics/internal/solver/islands.h>

#include <numbers>
#include <numeric>

namespace DaliDynamics::Internal {
namespace {

std::uint8_t ChooseSoftTier(float step) {
  const long doublings = std::lround(Elementary::Log(step / (FEWEST_SUB_STEPS * SOFT_SUB_STEP)) * std::numbers::log2e);
  return static_cast<std::uint8_t>(std::clamp<long>(doublings, 0, HIGHEST_ORDINARY_TIER));
}

bool IsDueToSplit(const Island& island, std::uint32_t tick) {
  return island.unlinkedAt != 0 &&
         tick - island.unlinkedAt >= std::min(TICKS_BETWEEN_TRIES, island.count / BODIES_SPLIT_IN_A_TICK);
}

}  // namespace

std::uint32_t Islands::Find(AwakeBody& body) {
  if (body.island == NO_ISLAND) {
    return body.island = mParents.emplace_back(static_cast<std::uint32_t>(mParents.size()));
  }
  std::uint32_t island = body.island;
  while (mParents[island] != island) {
    island = mParents[island] = mParents[mParents[island]];
  }
  return island;
}

void Islands::Join(BodyIndex a, BodyIndex b) {
  AwakeBody& one = mMotions.Of(a);
  AwakeBody& two = mMotions.Of(b);
  if (one.dynamic && two.dynamic) {
    const std::uint32_t first = Find(one);
    const std::uint32_t second = two.island != NO_ISLAND ? Find(two) : two.island = first;
    mParents[std::max(first, second)] = std::min(first, second);
  }
}

void Islands::NoteUnlinked(BodyIndex a, BodyIndex b, std::uint32_t tick) {
  AwakeBody& one = mMotions.Of(a);
  AwakeBody& two = mMotions.Of(b);
  if (one.dynamic && two.dynamic) {
    for (AwakeBody* body : {&one, &two}) {
      body->unlinkedAt = body->unlinkedAt != 0 ? body->unlinkedAt : std::max(tick, 1U);
    }
  }
}

void Islands::AdoptNumbers() {
  std::vector<std::uint32_t> used;
  for (const AwakeBody& body : mMotions.Awake()) {
    used.push_back(body.island);
  }
  Sort(used);
  for (AwakeBody& body : mMotions.Awake()) {
    if (body.island != NO_ISLAND) {
      body.island = static_cast<std::uint32_t>(std::ranges::lower_bound(used, body.island) - used.begin());
    }
  }
  mParents.resize(used.size());
  std::iota(mParents.begin(), mParents.end(), 0);
}

void Islands::Renumber() {
  mNumbers.assign(mParents.size(), NO_ISLAND);
  ClearWithRoom(mIslands, mMotions.Awake().size());
  for (AwakeBody& body : mMotions.Awake()) {
    if (!body.dynamic) {
      continue;
    }
    auto number = static_cast<std::uint32_t>(mIslands.size());
    if (body.island != NO_ISLAND) {
      std::uint32_t& known = mNumbers[Find(body)];
      number = known = std::min(known, number);
    }
    if (number == mIslands.size()) {
      mIslands.emplace_back();
    }
    body.island = number;
    Island& island = mIslands[number];
    ++island.count;
    island.stiffness = std::max(island.stiffness, body.stiffness);
    island.tier = std::max(island.tier, body.tier);
    island.contactEnds += body.contactEnds;
    island.unlinkedAt = std::min(island.unlinkedAt - 1, body.unlinkedAt - 1) + 1;  // 0 (none) wraps to the latest
  }
  ClearWithRoom(mParents, 2 * mMotions.Awake().size());
  mNumbers.reserve(mParents.capacity());
  mParents.resize(mIslands.size());
  std::iota(mParents.begin(), mParents.end(), 0);
}

void Islands::Gather(std::uint32_t tick, const std::function<void(const Body&)>& relink) {
  Renumber();
  ClearWithRoom(mMembers, mMotions.Awake().size());
  if (std::ranges::any_of(mIslands, [tick](const Island& island) { return IsDueToSplit(island, tick); })) {
    for (Slot slot = FIRST_SLOT; slot < mMotions.GetEndSlot(); ++slot) {
      if (AwakeBody& body = mMotions[slot]; body.dynamic && IsDueToSplit(Of(body), tick)) {
        body.island = NO_ISLAND;
        body.unlinkedAt = 0;
        mMembers.push_back(slot);
      }
    }
    for (const Slot slot : mMembers) {
      relink(*mMotions[slot].body);
    }
    Renumber();
  }

  std::uint32_t end = 0;
  for (Island& island : mIslands) {
    island.first = end += island.count;
  }
  mMembers.resize(end);
  Clear(mCarriers, mUnusual);
  for (Slot slot = mMotions.GetEndSlot(); slot-- > FIRST_SLOT;) {
    const AwakeBody& body = mMotions[slot];
    if (body.dynamic) {
      mMembers[--Of(body).first] = slot;
    }
    if (!body.plain) {
      (body.dynamic ? mUnusual : mCarriers).push_back(slot);
    }
  }

  for (const Slot slot : mUnusual) {
    const Body& body = *mMotions[slot].body;
    Island& island = Of(mMotions[slot]);
    island.soft = island.soft || body.FindSoft() != nullptr;
    if (const Drive* drive = body.FindDrive()) {
      island.carried = true;
      island.ownForce += drive->maxAcceleration * body.settings.mass;
    }
  }
}

// Estimates the stiffness that an island needs before any load has been measured. A constraint sags by about 2.5 × load
// / (lighter mass × stiffness). A joint may have to carry the whole island, and a contact at least the island's
// heaviest body.
float Islands::ForeseeStiffness(const Island& island) const {
  float mass = 0;
  float lightest = UNBOUNDED;
  float strongestPull = 0;
  for (const Slot slot : GetMembers(island)) {
    const float own = mMotions[slot].body->settings.mass;
    mass = island.joints > 0 ? mass + own : std::max(mass, own);
    lightest = std::min(lightest, own);
    strongestPull = std::max(strongestPull, mMotions.GetAcceleration(slot).length2());
  }
  const float load = (mass * std::sqrt(strongestPull) + (island.contactEnds > 0 ? island.ownForce : 0)) / lightest;
  // A welded beam bends by the fourth power of its length.
  const auto welds = static_cast<float>(island.stiffJoints);
  return load * std::max(2.5F / DEEPEST_SAG, 4 * welds * welds * welds * welds);
}

std::uint8_t Islands::ChooseTier(const Island& island) const {
  const float step = mMotions.GetStep();
  const std::uint32_t contacts = island.contactEnds / 2;
  float needed = island.stiffness;
  if (island.small) {
    needed = std::max(needed, std::min(ForeseeStiffness(island), GetStiffness(GetAffordableTier(island))));
  }
  std::uint8_t tier = 0;
  while (tier + 1U < TIER_COUNT && GetStiffness(tier) * (tier < island.tier ? KEPT_TIER_SHARE : 1) < needed) {
    ++tier;
  }
  // Fast joints get more sub-steps in an island of any size, unless a large pile of contacts would get them too.
  while (tier < HIGHEST_ORDINARY_TIER &&
         island.pace * step > FASTEST_LOSSLESS_TURN * static_cast<float>(FEWEST_SUB_STEPS << tier) &&
         (contacts * FEWEST_SUB_STEPS << (tier + 1)) <= WORK_FOR_AN_ISLAND + (island.joints << tier)) {
    ++tier;
  }
  return tier;
}

void Islands::ChooseTiers(std::vector<Slot>& changed) {
  for (Island& island : mIslands) {
    const std::uint32_t links = island.contactEnds / 2 + island.joints;
    island.small = links > 0 && links * 2 * FEWEST_SUB_STEPS <= WORK_FOR_AN_ISLAND;
    if (island.soft) {
      island.tier = ChooseSoftTier(mMotions.GetStep());
    } else {
      island.tier = links > 0 ? ChooseTier(island) : 0;
    }
  }

  for (std::vector<Slot>& tier : mTiers) {
    ClearWithRoom(tier, std::min(mMembers.size(), &tier == mTiers.data() ? mMembers.size() : ALWAYS_KEPT));
  }
  for (Slot slot = FIRST_SLOT; slot < mMotions.GetEndSlot(); ++slot) {
    if (AwakeBody& body = mMotions[slot]; body.dynamic) {
      const std::uint8_t tier = Of(body).tier;
      mTiers[tier].push_back(slot);
      body.stiffness = body.stiffness > 1 ? body.stiffness * KEPT_STIFFNESS : 0;
      if (std::exchange(body.tier, tier) != tier) {
        changed.push_back(slot);
      }
    }
  }
}

void Islands::ReleaseScratch() {
  Renumber();
  Release(mNumbers, mIslands, mMembers, mCarriers, mUnusual);
  mTiers = {};
  mParents.shrink_to_fit();
}

}  // namespace DaliDynamics::Internal
