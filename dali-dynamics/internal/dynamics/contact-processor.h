#pragma once

#include <dali-dynamics/internal/dynamics/body-state.h>
#include <dali-dynamics/public-api/dynamics-world.h>

namespace DaliDynamics::Internal {

/// Turns the engine's pairs into collision events. It queues them, and emits them once the engine is at rest, which is
/// why a slot may do anything.
class ContactProcessor final : public InterruptionListener {
 public:
  explicit ContactProcessor(const WorldSettings& settings) : mUnit(settings.unit), mTickRate(settings.tickRate) {}

  /// Takes the starts, actives and ends of the tick that just ran.
  void Gather(World& engine);
  void Emit(StageContext& stage, const DynamicsWorld& world);

  /// Ends that came between ticks.
  void OnInterrupted(const Pair& pair) override;
  bool HasInterruptions() const { return !mInterruptions.empty(); }
  void EmitInterruptions(StageContext& stage, const DynamicsWorld& world);

  /// A pair that touches, with that body as A.
  DynamicsCollision DescribeContact(const Pair& pair, const Body& first) const;
  /// Forgets what is queued, and drops every slot.
  void Silence();
  /// Only between ticks, when no event but an interruption is queued.
  void ReleaseScratch() { Release(mFound, mStarts, mEnds, mActives, mList); }

  Signal<void(DynamicsWorld, DynamicsCollision)> signalCollision;
  DynamicsWorld::CollisionListSignal signalStart;
  DynamicsWorld::CollisionListSignal signalActive;
  DynamicsWorld::CollisionListSignal signalEnd;

 private:
  using Ids = std::pair<BodyId, BodyId>;

  struct Event {
    Ids ids;
    DynamicsCollision collision;
    BodyState::Ticket a;
    BodyState::Ticket b;
  };

  struct Found {
    Ids ids;
    const Pair* pair;
  };

  bool HasWorldSlots() const;
  DynamicsCollision Describe(const Pair& pair, const Touch& touch, bool ended) const;
  Event MakeEvent(const Pair& pair, const Touch& touch, bool ended) const;
  void SortFound();
  void EmitPhase(StageContext& stage, const DynamicsWorld& world, const DynamicsWorld::CollisionListSignal& listSignal,
                 std::vector<Event>& events);

  float mUnit;
  float mTickRate;
  std::vector<Found> mFound;
  std::vector<Event> mStarts;
  std::vector<Event> mEnds;
  std::vector<Event> mInterruptions;
  std::vector<DynamicsCollision> mActives;
  std::vector<DynamicsCollision> mList;
};

}  // namespace DaliDynamics::Internal
