#pragma once

#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/dynamics/body-state.h>
#include <dali-dynamics/public-api/dynamics-world.h>

namespace DaliDynamics::Internal {

/// Turns the engine's pairs into collision events. It queues them, and emits them once the engine is at rest, which is
/// why a slot may do anything.
class ContactProcessor {
 public:
  ContactProcessor(const WorldSettings& settings, const BodyOwners& owners)
      : mOwners(owners), mUnit(settings.unit), mTickRate(settings.tickRate) {}

  /// Takes the starts, actives and ends of the tick that just ran.
  void Gather(Engine& engine);
  void Emit(StageContext& stage, const DynamicsWorld& world);

  /// Asks the contact modifiers of its bodies, that of the lower id first.
  void Modify(StageContext& stage, const PairReport& coming, ContactSettings& settings) const;

  /// Ends that came between ticks.
  void QueueInterruption(const PairReport& pair);
  bool HasInterruptions() const { return !mInterruptions.empty(); }
  void EmitInterruptions(StageContext& stage, const DynamicsWorld& world);

  /// A body's pairs that touch, with it as A, by the other's id.
  std::vector<DynamicsCollision> DescribeContacts(const Engine& engine, BodyIndex body) const;
  /// Forgets what is queued, and drops every slot.
  void Silence();
  /// Only between ticks, when no event but an interruption is queued.
  void ReleaseScratch() { Release(mReports, mFound, mStarts, mEnds, mActives, mList); }

  Signal<void(DynamicsWorld, DynamicsCollision)> signalCollision;
  DynamicsWorld::CollisionListSignal signalStart;
  DynamicsWorld::CollisionListSignal signalActive;
  DynamicsWorld::CollisionListSignal signalEnd;

 private:
  friend struct Keeper;

  using Ids = std::pair<BodyId, BodyId>;

  struct Event {
    Ids ids;
    DynamicsCollision collision;
    BodyState::Ticket a;
    BodyState::Ticket b;
  };

  /// Stands for a report or an event while they are sorted.
  struct Found {
    Ids ids;
    std::size_t place;
  };

  bool HasWorldSlots() const;
  bool IsHeard(const PairReport& pair) const;
  Ids GetIds(const PairReport& pair) const { return {mOwners[pair.a].id, mOwners[pair.b].id}; }
  DynamicsCollision Describe(const PairReport& pair) const;
  Event MakeEvent(const PairReport& pair) const;
  /// Lists in `mFound` those of `mReports` that somebody hears, by their ids.
  void SortHeard();
  void EmitPhase(StageContext& stage, const DynamicsWorld& world, const DynamicsWorld::CollisionListSignal& listSignal,
                 std::vector<Event>& events);

  const BodyOwners& mOwners;
  float mUnit;
  float mTickRate;
  std::vector<PairReport> mReports;
  std::vector<Found> mFound;
  std::vector<Event> mStarts;
  std::vector<Event> mEnds;
  std::vector<Event> mInterruptions;
  std::vector<DynamicsCollision> mActives;
  std::vector<DynamicsCollision> mList;
};

}  // namespace DaliDynamics::Internal
