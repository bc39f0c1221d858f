#pragma once

#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/dynamics/body-state.h>
#include <dali-dynamics/public-api/dynamics-world.h>

namespace DaliDynamics::Internal {

/// Turns the engine's pairs into collision events. The events are queued as values and emitted after the step, which is
/// why a slot may do anything. No event is built for a signal that has no slots.
class ContactProcessor {
 public:
  using Ids = std::pair<BodyId, BodyId>;

  struct Event {
    Ids ids;
    DynamicsCollision collision;
    BodyState::EventRef a;
    BodyState::EventRef b;
  };

  ContactProcessor(const WorldSettings& settings, const BodyOwners& owners)
      : mOwners(owners), mUnit(settings.unit), mTickRate(settings.tickRate) {}

  /// Queues the start, active and end events of the tick that just ran.
  void Gather(Engine& engine);
  void Emit(StageContext& stage, const DynamicsWorld& world);

  /// Calls the contact modifiers of the pair's bodies, starting with the body that has the lower id.
  void Modify(StageContext& stage, const PairReport& coming, ContactSettings& settings) const;

  /// An interruption is a contact that ends between ticks, because a body left or was changed.
  void QueueInterruption(const PairReport& pair);
  bool HasInterruptions() const { return !mInterruptions.empty(); }
  void EmitInterruptions(StageContext& stage, const DynamicsWorld& world);

  /// The contacts of a body, each with that body as A, sorted by the other body's id.
  std::vector<DynamicsCollision> DescribeContacts(const Engine& engine, BodyIndex body) const;
  /// Forgets what is queued, and drops every slot.
  void DisconnectSlots();
  /// Only between ticks, when no event but an interruption is queued.
  void ReleaseScratch() { Release(mReports, mFound, mStarts, mEnds, mActives, mList); }

  void EmitPhase(StageContext& stage, const DynamicsWorld& world, const DynamicsWorld::CollisionListSignal& listSignal,
                 std::vector<Event>& events);

  // Saving and loading: contact-archive.cpp.
  void Serialize(Archive& archive);
  /// Before a snapshot is restored: removes all pairs from the engine, and returns their end events.
  std::vector<Event> EndAllPairs(Engine& engine);
  /// After a snapshot is restored: returns a start event for each pair that slots should now regard as touching.
  std::vector<Event> ListStarts(const Engine& engine) const;
  /// Drops the pairs that are in both lists.
  static void DropMatches(std::vector<Event>& ends, std::vector<Event>& starts);

  Signal<void(DynamicsWorld, DynamicsCollision)> signalCollision;
  DynamicsWorld::CollisionListSignal signalStart;
  DynamicsWorld::CollisionListSignal signalActive;
  DynamicsWorld::CollisionListSignal signalEnd;

 private:
  /// The sort key of a report or an event, and its index in its list.
  struct Found {
    Ids ids;
    std::size_t place;
  };

  bool HasWorldSlots() const;
  bool IsHeard(const PairReport& pair) const;
  Ids GetIds(const PairReport& pair) const { return {mOwners[pair.a].id, mOwners[pair.b].id}; }
  DynamicsCollision Describe(const PairReport& pair) const;
  Event MakeEvent(const PairReport& pair) const;
  /// Fills `mFound` with the entries of `mReports` that some slot listens to, sorted by their ids.
  void SortHeard();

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
