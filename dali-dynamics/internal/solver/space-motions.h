#pragma once

#include <dali-dynamics/internal/solver/motions.h>
#include <dali-dynamics/internal/solver/space.h>

namespace DaliDynamics::Internal {

/// What contacts and joints need to know of their bodies in one solve.
enum BodyTrait : std::uint8_t {
  IN_FLIGHT = 1,        // nothing holds it up, so its path is an exact parabola
  DRIVEN = 2,           // it does not bounce
  IN_SMALL_ISLAND = 4,  // where each body's errors are visible, and extra care costs little
  TOUCHED = 8,          // by a contact; set only in tiers that have joints
  DISTURBED = 16,       // by something other than contacts, locks and limits; matters only for joints
};

/// The arrays of a SpaceMotions that the kernels work on.
template <typename Space>
struct MotionArrays {
  using Twist = typename Space::Twist;

  // By index.
  const Slot* slots;
  const typename Space::Place* places;
  const Float4* roundedBoxes;  // half sides, and then the radius

  // By slot.
  Twist* velocities;
  Twist* moved;  // since the step began
  // The warm start: what contacts and joints added to the velocity in the last sub-step, and will add again in the
  // next. During a sub-step, it holds instead the velocity from before they acted.
  Twist* warmStartDeltas;
  const Twist* accelerations;
  const Twist* expected;  // the expected motion over the step, with the rotation travel in the spare float
  const Twist* remainders;
  const typename Space::InverseMass* inverseMasses;
  const std::uint8_t* traits;
};

/// The motions of a Planar or a Spatial world.
template <typename Space>
class SpaceMotions final : public Motions {
 public:
  using Twist = typename Space::Twist;
  using Place = typename Space::Place;
  using Bounds = typename Space::Bounds;
  using InverseMass = typename Space::InverseMass;
  using Row = ScalarRow<Space>;

  explicit SpaceMotions(const WorldSettings& settings);

  // One body: motions.cpp.
  Body& Add() override;
  void Wake(Body& body) override;
  void Rest(Body& body) override;
  void Refresh(Body& body) override;
  Pose GetCentrePose(const Body& body) const override;
  btTransform GetTransform(const Body& body) const override;
  void Teleport(Body& body, const Pose& centrePose) override;
  void Move(const Body& body, const Pose& centrePose) override;
  Velocity GetVelocity(Slot slot) const override { return Unpack(velocities[slot]); }
  void SetVelocity(Slot slot, const Velocity& velocity) override { velocities[slot] = Pack(velocity); }
  Velocity GetWrench(Slot slot) const override { return Unpack(mRecords[slot].wrench); }
  void SetWrench(Slot slot, const Velocity& wrench) override;
  btVector3 GetAcceleration(Slot slot) const override { return accelerations[slot].GetLinear(); }
  Velocity GetMoved(Slot slot) const override { return Unpack(moved[slot]); }
  void SetMoved(Slot slot, const Velocity& way) override { moved[slot] = Pack(way); }
  ExpectedPath GetExpectedPath(const Body& body) const override;
  TakenPath GetTakenPath(const Body& body) const override;
  EnergyChange GetEnergyChange(Slot slot) const override;
  void ResetSleepTimers(Slot slot) override;
  void WriteBack(const Body& body, btRigidBody& object) const override;
  void SerializeStepState(Archive& archive, Body& body) override;
  void ClearWrenches() override;
  void ReleaseScratch() override;

  // Boxes: motion-boxes.h.
  Box GetBox(BodyIndex body) const override { return mBoxes[Number(body)].ToBox(); }
  bool BoxesMeet(BodyIndex a, BodyIndex b) const override { return mBoxes[Number(a)].Meets(mBoxes[Number(b)]); }
  bool Cover(const Body& body, const Box& region, const btVector3& motion) override;
  void CoverPath(const Body& body) override;
  void ListPartedPairs(const Body& body, std::vector<PairIndex>& parted) const override;
  bool CoverTakenPath(const Body& body) override;
  bool PathsMeet(BodyIndex a, BodyIndex b) const override { return mPaths[Number(a)].Meets(mPaths[Number(b)]); }
  void ListNearPairs(std::span<const WatchedPair> pairs, std::vector<PairIndex>& near) const override;
  float GetExpectedTravel(BodyIndex a, BodyIndex b) const override;
  float GetTravel(BodyIndex a, BodyIndex b) const override;

  // A step: integration.h.
  void Predict(Slot first, Slot end, FollowUps& followUps) override;
  void Advance(Slot first, Slot end, FollowUps& followUps) override;
  void DampHalfStep(Slot slot) override;
  void Finish(Slot first, Slot end) override;

  // For the solver.
  MotionArrays<Space> GetArrays() {
    return {mSlots.data(),      mPlaces.data(),         mRoundedBoxes.data(), velocities.data(),
            moved.data(),       warmStartDeltas.data(), accelerations.data(), mExpected.data(),
            mRemainders.data(), inverseMasses.data(),   traits.data()};
  }

  static Twist Pack(const Velocity& velocity) { return Twist::From(velocity.linear, velocity.angular); }
  static Velocity Unpack(const Twist& twist) { return {twist.GetLinear(), twist.GetAngular()}; }

  const Place& GetPlace(BodyIndex body) const { return mPlaces[Number(body)]; }
  const Twist& GetStartVelocity(Slot slot) const { return mRecords[slot].startVelocity; }
  const InverseMass& GetOwnInverseMass(Slot slot) const { return mRecords[slot].inverseMass; }

  /// From A's centre of mass to B's, as the step begins.
  Twist GetWayBetween(BodyIndex a, BodyIndex b) const {
    return (GetPlace(b).GetOffset() - GetPlace(a).GetOffset()) + (mRemainders[SlotOf(b)] - mRemainders[SlotOf(a)]);
  }

  Row MakeRow(Slot a, Slot b, const Twist& onA, const Twist& onB) const {
    return {onA, onB, inverseMasses[a] * onA, inverseMasses[b] * onB, a, b};
  }

  /// A row for B's motion relative to A along `linear`. `aboutA` and `aboutB` are the torque arms on each body.
  Row MakeRow(Slot a, Slot b, const btVector3& linear, const btVector3& aboutA, const btVector3& aboutB) const {
    return MakeRow(a, b, Twist::From(-linear, -aboutA), Twist::From(linear, aboutB));
  }

  float GetSpeed(const Row& row) const {
    return Dot(row.onA, velocities[row.slotA]) + Dot(row.onB, velocities[row.slotB]);
  }

  /// Adds what an impulse along a row gives to the velocities, or to the warm-start deltas.
  static void Apply(const Row& row, float impulse, std::vector<Twist>& sums) {
    sums[row.slotA] = sums[row.slotA] + row.responseA * impulse;
    sums[row.slotB] = sums[row.slotB] + row.responseB * impulse;
  }
  void Apply(const Row& row, float impulse) { Apply(row, impulse, velocities); }

  // By slot. MotionArrays describes them.
  std::vector<Twist> velocities;
  std::vector<Twist> moved;
  std::vector<Twist> warmStartDeltas;
  std::vector<Twist> accelerations;
  std::vector<InverseMass> inverseMasses;  // the solver may reduce these for one step
  std::vector<std::uint8_t> traits;

 private:
  /// The state of an awake body that the kernels do not need.
  struct Record {
    Place startPlace;
    Twist startVelocity;
    Twist steady;  // its acceleration from gravity, fields and its constant force
    Twist wrench;
    Twist drift;  // its net motion during AwakeBody::stayingSteps
    InverseMass inverseMass;
    Float4 middle{};        // the centre of its local bounds
    Float4 half{};          // their half extents without the corner radius, and then that radius
    float stillSpeed = -1;  // negative if it never sleeps
    float stillSpin = 0;
    float outerRadius = 0;
    bool anisotropic = false;  // its inertia in world axes changes as it rotates
  };

  static std::size_t Number(BodyIndex body) { return static_cast<std::size_t>(body); }

  template <typename Visitor>
  void ForEachSlotArray(const Visitor& visit);

  void MarkStart(Slot slot);
  void SetRestingPath(const Body& body);
  Bounds Pad(const Body& body, const Box& region, btVector3 motion) const;
  bool FitsBox(BodyIndex body, const Bounds& region, const Twist& motion) const;
  void TurnWithMomentum(Slot slot, Place& place);
  void JudgeStillness(Slot slot, float faintestFall);
  static void Write(const Place& place, const Twist& velocity, btRigidBody& object);

  // By index.
  std::vector<Place> mPlaces;
  std::vector<Float4> mRoundedBoxes;
  std::vector<Bounds> mPaths;  // around all that its contacts may reach in this step
  std::vector<Bounds> mBoxes;  // of its proxy

  // By slot.
  std::vector<Twist> mExpected;
  std::vector<Twist> mRemainders;  // motion too small to change the float position, carried to the next step
  std::vector<Record> mRecords;

  bool mHasWrenches = false;
};

}  // namespace DaliDynamics::Internal
