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
struct ContactRefresh {
  bool direct = false;  // by the SIMD narrowphase, in every step
  float leeway = 0;     // otherwise: px that its bodies may travel before the pair is reported as stale
};

/// Whether the SIMD narrowphase handles these two shapes. It takes rounded boxes (discs, capsules, boxes and cards):
/// any two in 2D, and a ball with any of them in 3D. Such a contact is called direct.
inline bool HaveDirectRoutine(const Body& a, const Body& b) {
  const std::optional<RoundedBox>& one = a.geometry->roundedBox;
  const std::optional<RoundedBox>& two = b.geometry->roundedBox;
  return one && two && (a.planar || one->IsBall() || two->IsBall());
}

/// Every contact of a world, each in a lane of a batch.
///
/// A contact that is being solved has a colour, which no other contact of either of its dynamic bodies has (Catto, SIMD
/// Matters, 2024). So the contacts of one colour can be solved in any order, in SIMD lanes or on several threads. A
/// contact keeps its colour until its bodies part or sleep. A contact that is not being solved is "parked", in batches
/// that no step looks at.
///
/// The contacts of a pair form a linked list, whose head the pair holds. Nothing that a step computes depends on which
/// lane a contact has, only on its colour.
class ContactGraph {
 public:
  /// Colours from this one on are for contacts with a static or kinematic body. They are solved last, so that they win
  /// over contacts between dynamic bodies.
  static constexpr std::uint32_t FIRST_FIXED_COLOUR = 40;

  /// The pairs that need more work after the SIMD narrowphase. See PlannedBatch::stale and PlannedBatch::distant.
  struct Leftovers {
    std::vector<PairIndex> stale;
    std::vector<PairIndex> distant;
    std::size_t tested = 0;
  };

  static std::unique_ptr<ContactGraph> New(const WorldSettings& settings, Motions& motions, const Workers& workers);

  /// A bit for each of the body's contacts with a static or kinematic body.
  static std::uint64_t GetFixedColours(const AwakeBody& body) { return body.colours >> FIRST_FIXED_COLOUR; }

  ContactGraph() = default;
  ContactGraph(const ContactGraph&) = delete;
  ContactGraph& operator=(const ContactGraph&) = delete;
  virtual ~ContactGraph() = default;

  // ---- The contacts of one pair

  /// Reads the manifolds as seen from the pair's body A. Contacts that have no points in this step are omitted.
  virtual void Read(ContactIndex first, Manifolds& manifolds) const = 0;

  /// Whether Read() would return any manifold.
  virtual bool HasPoints(ContactIndex first) const = 0;

  /// Replaces the manifolds that Read() returned, in place. Returns false, and changes nothing, if the new ones need
  /// other lanes. Threads may call this for different pairs at once.
  virtual bool Overwrite(ContactIndex first, std::span<const Manifold> manifolds,
                         std::optional<ContactRefresh> refresh) = 0;

  /// Gives a pair these contacts, to be solved. Its existing contacts keep their colours.
  virtual void Assign(ContactIndex& first, const ContactParameters& parameters, std::span<const Manifold> manifolds,
                      const ContactRefresh& refresh) = 0;

  /// Like Assign(), but the contacts are parked.
  virtual void AssignParked(ContactIndex& first, PairIndex pair, std::span<const Manifold> manifolds) = 0;

  /// Gives a pair a direct contact, whose points the next Collide() finds.
  virtual ContactIndex AddDirect(const ContactParameters& parameters) = 0;

  virtual void Remove(ContactIndex& first) = 0;
  virtual void Park(ContactIndex first) = 0;
  virtual void MoveToTier(ContactIndex first, std::size_t tier) = 0;

  /// Sets or clears flags.
  virtual void Mark(ContactIndex first, std::uint32_t flags, bool set = true) = 0;

  /// Makes the next step find the contacts' points again.
  virtual void Invalidate(ContactIndex first) = 0;

  /// When loading, the pair must have no contacts yet. `solved` is false for parked contacts.
  virtual void Serialize(Archive& archive, ContactIndex& first, const ContactParameters& parameters, bool solved) = 0;

  // ---- All contacts that are being solved

  /// Measures the gaps of pairs that have a direct routine.
  virtual void MeasureGaps(std::span<GapBatch> batches) = 0;

  /// Runs the SIMD narrowphase.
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

  /// A range of batches that must be finished before the next range begins.
  struct Stage {
    std::size_t first;
    std::size_t count;
    bool shared;  // its batches may share a body, and must be run in order
  };

  SpaceContactGraph(const WorldSettings& settings, SpaceMotions<Space>& motions, const Workers& workers);

  void Read(ContactIndex first, Manifolds& manifolds) const override;
  bool HasPoints(ContactIndex first) const override;
  bool Overwrite(ContactIndex first, std::span<const Manifold> manifolds,
                 std::optional<ContactRefresh> refresh) override;
  void Assign(ContactIndex& first, const ContactParameters& parameters, std::span<const Manifold> manifolds,
              const ContactRefresh& refresh) override;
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
  static constexpr std::uint8_t NO_COLOUR = 64;  // no colour was free, so the contact gets a batch to itself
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
    std::uint32_t place = 0;    // in its bin: batch number × LANE_COUNT + lane
    Address address;
  };

  /// The contacts of one colour, tier and size. Lanes are in use from the first on, without a gap, and the rest are
  /// zero. The exception is NO_COLOUR, which uses only the first lane of each batch.
  struct Bin {
    std::vector<Batch> batches;
    std::uint32_t end = 0;
  };

  struct Tier {
    std::array<std::array<Bin, SIZES>, NO_COLOUR + 1> bins;
    std::uint64_t colours = 0;  // a bit for each colour whose bins may hold contacts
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
  /// Appends a contact with an empty lane to the list that ends at `link`.
  Record& Append(ContactIndex& link, PairIndex pair, std::uint32_t ordinal, const Address& address);
  std::uint32_t TakeLane(const Address& address);
  void FreeLane(const Address& address, std::uint32_t place);
  void Move(Record& record, const Address& address);
  std::uint8_t TakeColour(const ContactParameters& parameters);
  /// Returns false if the colour is not meant for this kind of pair, or one of the bodies has it already.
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
  void WriteRefresh(const ContactRefresh& refresh, const Record& record);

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
