#pragma once

#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/dynamics/body-state.h>
#include <dali-dynamics/public-api/dynamics-world.h>

namespace DaliDynamics::Internal {

/// Turns the engine's pairs into collision events. It queues them, and emits them once the engine is at rest, which is
/// why a slot may do anything.
class ContactProcessor {
 public:
  using Ids = std::pair<BodyId, BodyId>;

  struct Event {
    Ids ids;
    DynamicsCollision collision;
    BodyState::Ticket a;
    BodyState::Ticket b;
  };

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

  void EmitPhase(StageContext& stage, const DynamicsWorld& world, const DynamicsWorld::CollisionListSignal& listSignal,
                 std::vector<Event>& events);

  // Saving and loading: contact-archive.cpp.
  void Serialize(Archive& archive);
  /// Before a snapshot is restored: takes all pairs out of the engine, and gives their ends.
  std::vector<Event> EndAllPairs(Engine& engine);
  /// After that: the starts that slots would have heard by now.
  std::vector<Event> ListStarts(const Engine& engine) const;
  /// Drops the pairs that are in both lists.
  static void DropMatches(std::vector<Event>& ends, std::vector<Event>& starts);

  Signal<void(DynamicsWorld, DynamicsCollision)> signalCollision;
  DynamicsWorld::CollisionListSignal signalStart;
  DynamicsWorld::CollisionListSignal signalActive;
  DynamicsWorld::CollisionListSignal signalEnd;

 private:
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
