#pragma once

#include <dali-dynamics/internal/collision/manifold.h>
#include <dali-dynamics/internal/common/slot-array.h>
#include <dali-dynamics/internal/solver/contact-batch.h>
#include <dali-dynamics/internal/solver/tuning.h>

namespace DaliDynamics::Internal {

/// What the contacts of one pair have in common.
struct ContactParameters {
  const Body& a;
  const Body& b;
  PairIndex pair;
  float friction;
  float elasticity;
};

/// How a pair's contacts are kept up to date.
struct Upkeep {
  bool direct = false;  // by the vector routine, in every step
  float leeway = 0;     // otherwise: px that its bodies may travel before the pair is reported as stale
};

/// Whether the vector routine takes these two shapes.
inline bool HaveDirectRoutine(const Body& a, const Body& b) {
  const std::optional<RoundedBox>& one = a.geometry->roundedBox;
  const std::optional<RoundedBox>& two = b.geometry->roundedBox;
  return one && two && (a.planar || one->IsBall() || two->IsBall());
}

/// Every contact of a world, each in a lane of a batch.
///
/// A contact that is being solved has a colour, which no other contact of either of its dynamic bodies has (Catto, SIMD
/// Matters, 2024). The contacts of one colour can so be solved in any order, side by side or on several threads. It
/// keeps its colour until its bodies part or sleep. Any other contact is parked, in batches that no step looks at.
///
/// The contacts of a pair form a list, and the pair holds its first. Nothing that a step computes depends on which lane
/// a contact has, only on its colour.
class ContactGraph {
 public:
  /// Colours from this one on are for contacts with a body that cannot give way. They come last, and so have the last
  /// word.
  static constexpr std::uint32_t FIRST_FIXED_COLOUR = 40;

  /// The pairs that the vector narrowphase could not finish.
  struct Leftovers {
    std::vector<PairIndex> stale;
    std::vector<PairIndex> distant;
    std::size_t tested = 0;
  };

  static std::unique_ptr<ContactGraph> New(const WorldSettings& settings, Motions& motions, const Workers& workers);

  /// A bit for each of its contacts with a body that cannot give way.
  static std::uint64_t GetFixedColours(const AwakeBody& body) { return body.colours >> FIRST_FIXED_COLOUR; }

  ContactGraph() = default;
  ContactGraph(const ContactGraph&) = delete;
  ContactGraph& operator=(const ContactGraph&) = delete;
  virtual ~ContactGraph() = default;

  // ---- The contacts of one pair

  /// As seen from the pair's A. It leaves out a contact that has no point in this step.
  virtual void Read(ContactIndex first, Manifolds& manifolds) const = 0;

  /// Whether Read() would give any.
  virtual bool HasPoints(ContactIndex first) const = 0;

  /// Replaces what Read() gave, in place. Gives false, and changes nothing, if they need other lanes. Threads may do
  /// this for different pairs at once.
  virtual bool Overwrite(ContactIndex first, std::span<const Manifold> manifolds, std::optional<Upkeep> upkeep) = 0;

  /// Gives a pair these contacts, to be solved. Those that it had keep their colours.
  virtual void Assign(ContactIndex& first, const ContactParameters& parameters, std::span<const Manifold> manifolds,
                      const Upkeep& upkeep) = 0;

  /// The same, but they are parked.
  virtual void AssignParked(ContactIndex& first, PairIndex pair, std::span<const Manifold> manifolds) = 0;

  /// Gives a pair a direct contact, whose points the next Collide() finds.
  virtual ContactIndex AddDirect(const ContactParameters& parameters) = 0;

  virtual void Remove(ContactIndex& first) = 0;
  virtual void Park(ContactIndex first) = 0;
  virtual void MoveToTier(ContactIndex first, std::size_t tier) = 0;

  /// Sets or clears flags.
  virtual void Mark(ContactIndex first, std::uint32_t flags, bool set = true) = 0;

  /// Has the next step find its points again.
  virtual void Invalidate(ContactIndex first) = 0;

  /// For loading, the pair has none yet. `solved` is false if they are parked.
  virtual void Serialize(Archive& archive, ContactIndex& first, const ContactParameters& parameters, bool solved) = 0;

  // ---- All that are being solved

  /// Measures the gaps of pairs that have a direct routine.
  virtual void MeasureGaps(std::span<GapBatch> batches) = 0;

  /// Runs the vector narrowphase.
  virtual void Collide(Leftovers& leftovers) = 0;

  virtual void ReleaseScratch() = 0;

  /// Checks that every lane, record and colour agrees with the others.
  virtual void Validate() const = 0;
};

/// The batches of a Planar or a Spatial world.
template <typename Space>
class SpaceContactGraph final : public ContactGraph {
 public:
  using Batch = ContactBatch<Space>;

  /// Batches that are run before the next are begun.
  struct Stage {
    std::size_t first;
    std::size_t count;
    bool shared;  // its batches may share a body, and must be run in order
  };

  SpaceContactGraph(const WorldSettings& settings, SpaceMotions<Space>& motions, const Workers& workers);

  void Read(ContactIndex first, Manifolds& manifolds) const override;
  bool HasPoints(ContactIndex first) const override;
  bool Overwrite(ContactIndex first, std::span<const Manifold> manifolds, std::optional<Upkeep> upkeep) override;
  void Assign(ContactIndex& first, const ContactParameters& parameters, std::span<const Manifold> manifolds,
              const Upkeep& upkeep) override;
  void AssignParked(ContactIndex& first, PairIndex pair, std::span<const Manifold> manifolds) override;
  ContactIndex AddDirect(const ContactParameters& parameters) override;
  void Remove(ContactIndex& first) override;
  void Park(ContactIndex first) override;
  void MoveToTier(ContactIndex first, std::size_t tier) override;
  void Mark(ContactIndex first, std::uint32_t flags, bool set) override;
  void Invalidate(ContactIndex first) override;
  void Serialize(Archive& archive, ContactIndex& first, const ContactParameters& parameters, bool solved) override;
  void MeasureGaps(std::span<GapBatch> batches) override;
  void Collide(Leftovers& leftovers) override;
  void ReleaseScratch() override;
  void Validate() const override;

  /// Lists a tier's batches in the order in which they are solved.
  void Plan(std::size_t tier, std::vector<PlannedBatch<Space>>& plan, std::vector<Stage>& stages);

  PairIndex GetPair(const Batch& batch, std::size_t lane) const {
    return mRecords[static_cast<ContactIndex>(batch.contact[lane])].pair;
  }

  /// Appends the pairs of the lanes whose bits are set.
  void ListPairs(const Batch& batch, std::uint32_t lanes, std::vector<PairIndex>& pairs) const {
    for (; lanes != 0; lanes &= lanes - 1) {
      pairs.push_back(GetPair(batch, std::countr_zero(lanes)));
    }
  }

 private:
  static constexpr std::uint8_t NO_COLOUR = 64;  // its bodies had none to spare, so it gets a batch to itself
  static constexpr std::uint8_t PARKED = 65;
  static constexpr std::size_t SIZES = std::bit_width(Space::MOST_POINTS);  // for 1, 2 and 4 points

  /// Says which bin a contact is in.
  struct Address {
    bool operator==(const Address&) const = default;

    std::size_t GetPoints() const { return std::size_t{1} << size; }

    std::uint8_t colour = PARKED;
    std::uint8_t tier = 0;
    std::uint8_t size = SIZES - 1;
  };

  struct Record {
    PairIndex pair = PairIndex::NONE;
    ContactIndex next = ContactIndex::NONE;
    std::uint32_t partA = 0;
    std::uint32_t partB = 0;
    std::uint32_t ordinal = 0;  // in its list
    std::uint32_t place = 0;    // in its bin: its batch times the lanes, plus its lane
    Address address;
  };

  /// Its lanes are in use from the first on, without a gap, and the rest are zero.
  struct Bin {
    std::vector<Batch> batches;
    std::uint32_t end = 0;
  };

  struct Tier {
    std::array<std::array<Bin, SIZES>, NO_COLOUR + 1> bins;
    std::uint64_t colours = 0;  // that it may have
  };

  struct Lane {
    Batch& batch;
    std::size_t number;
  };

  static std::uint32_t GetStride(const Address& address) { return address.colour == NO_COLOUR ? LANE_COUNT : 1; }
  static std::uint8_t ChooseSize(const ContactParameters& parameters, std::size_t points);
  static bool Fits(const Address& address, std::size_t points);

  Bin& GetBin(const Address& address) const {
    return address.colour == PARKED ? mParked : mTiers[address.tier]->bins[address.colour][address.size];
  }
  Lane GetLane(const Record& record) const {
    return {GetBin(record.address).batches[record.place / LANE_COUNT], record.place % LANE_COUNT};
  }

  template <typename Visitor>
  void ForEach(ContactIndex first, const Visitor& visit) const {
    for (ContactIndex contact = first; contact != ContactIndex::NONE;) {
      Record& record = mRecords[contact];
      visit(std::exchange(contact, record.next), record);
    }
  }

  template <typename Visitor>
  void ForEachBin(const Visitor& visit) const;

  // contact-graph.cpp
  /// Appends a contact with an empty lane to a list, whose end `link` is.
  Record& Append(ContactIndex& link, PairIndex pair, std::uint32_t ordinal, const Address& address);
  std::uint32_t TakeLane(const Address& address);
  void FreeLane(const Address& address, std::uint32_t place);
  void Move(Record& record, const Address& address);
  std::uint8_t TakeColour(const ContactParameters& parameters);
  /// Gives false if the colour is not for such a pair, or one of its bodies has it already.
  bool ClaimColour(const ContactParameters& parameters, std::uint8_t colour);
  void FreeColour(const Record& record);
  Record& AppendSolved(ContactIndex& link, const ContactParameters& parameters, std::uint32_t ordinal,
                       std::uint8_t colour, std::uint8_t size);
  void PlanUncoloured(std::size_t tier, std::vector<PlannedBatch<Space>>& plan, std::vector<Stage>& stages);

  // contact-lanes.h
  static void CopyLane(const Lane& from, const Lane& to);
  static void ClearLane(const Lane& lane);
  void ReadManifold(const Record& record, Manifold& manifold) const;
  void WriteManifold(const Manifold& manifold, Record& record);
  void WriteUpkeep(const Upkeep& upkeep, const Record& record);

  SpaceMotions<Space>& mMotions;
  const Workers& mWorkers;
  bool mWideVectors;
  mutable SlotArray<Record, ContactIndex> mRecords;
  mutable Bin mParked;
  std::array<std::unique_ptr<Tier>, TIER_COUNT> mTiers;
  std::vector<PlannedBatch<Space>> mPlan;
  std::vector<Stage> mStages;
};

}  // namespace DaliDynamics::Internal
