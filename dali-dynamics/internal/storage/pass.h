#pragma once

#include <dali-dynamics/internal/behaviors/animation-state.h>
#include <dali-dynamics/internal/behaviors/dock.h>
#include <dali-dynamics/internal/behaviors/drag-state.h>
#include <dali-dynamics/internal/behaviors/home-state.h>
#include <dali-dynamics/internal/behaviors/monitor-state.h>
#include <dali-dynamics/internal/behaviors/scroller-state.h>
#include <dali-dynamics/internal/bullet/engine.h>
#include <dali-dynamics/internal/character/character-state.h>
#include <dali-dynamics/internal/soft/soft-body.h>
#include <dali-dynamics/internal/storage/keep-values.h>
#include <dali-dynamics/internal/storage/roster.h>
#include <dali-dynamics/internal/storage/shape-table.h>

namespace DaliDynamics::Internal {

/// One walk over the state of all that a roster lists, which saves it or loads it. What a tick carries over to the next
/// must be listed here, or a replay drifts. The keys, their order and their meaning are those of the file format.
///
/// For loading, the stage is arranged as the roster has it, and its world has no pairs.
class Keeper::Pass {
 public:
  Pass(Archive& archive, Scene& scene, const Roster& roster)
      : mArchive(archive), mScene(scene), mRoster(roster), mWorld(roster.world.get()), mShapes(archive) {}

  void Run();
  /// Whether the warm section fits what the model section says.
  bool IsWarmValid() const { return mShapes.CountStandIns() == 0; }

  /// A line for each thing that a file had to leave out.
  std::vector<std::string> omissions;

 private:
  // pass.cpp
  void KeepClock();
  void KeepIds();
  void KeepActor(Node& node);
  template <typename T>
  void KeepTicked(Key key, Ticked<T>& property, Range range);
  void KeepActorLink(Key key, std::weak_ptr<Node>& link);
  void KeepActorLink(Key key, Actor& actor);
  void RefillTransforms();
  void Omit(std::string what);

  // pass-bodies.cpp
  void KeepBodies();
  void KeepBoundary();
  void KeepBody(BodyState& body);
  void KeepMembership(BodyState& body, bool simulated);
  void KeepId(BodyState& body);
  void KeepShapeChoice(BodyState& body);
  void KeepBodyExtras(BodyState& body);
  void KeepGeometry(BodyState& body);
  std::shared_ptr<const Geometry> KeepRecipe(BodyState& body);
  void KeepFabric(SoftBody& soft);

  // pass-joints.cpp
  void KeepJoint(const Roster::JointEntry& entry);
  void KeepJointOrder(BodyState& body);

  // pass-world.cpp
  BodyIndex FindBody(BodyId id) const;
  void KeepWorld();
  void KeepChangedActors();
  void KeepPaths();
  void KeepParty(Key key, BodyId& id, std::shared_ptr<BodyState>& body, Actor& actor);
  void KeepPendingEnds();
  void NoteProgramObjects();

  // pass-characters.cpp
  void KeepCharacter(CharacterState& character);
  void KeepGait(Gait& gait);
  void KeepCharacterService();

  // pass-behaviors.cpp
  void KeepBehaviors();
  void KeepBehavior(const Roster::BehaviorEntry& entry);
  void KeepGesture(Gesture& gesture);
  void KeepDrag(DragState& drag);
  void KeepSnap(SnapState& snap);
  void KeepHome(HomeState& home);
  void KeepDock(Dock& dock);

  // pass-scrollers.cpp
  void KeepScroller(ScrollerState& scroller);
  void KeepScrollPhysics(ScrollPhysics& physics);

  // pass-animations.cpp
  void KeepAnimation(AnimationState& animation);
  void KeepEasing(Key key, Easing& easing);
  void KeepTrack(Track& track);
  void KeepChannel(AnimationState& animation, std::size_t at);

  // pass-fields.cpp
  void KeepRegional(RegionalBehavior& regional);
  void KeepField(FieldState& field);
  void KeepLaw(FieldState::Law& law);
  void KeepSwarm(Swarm& swarm);
  void KeepMonitor(MonitorState& monitor);

  Archive& mArchive;
  Scene& mScene;
  const Roster& mRoster;
  WorldState* mWorld;
  ShapeTable mShapes;
  std::vector<Gesture*> mHeld;  // by a finger, when they were saved
  std::unordered_set<const Node*> mAbsent;
  std::uint64_t mLastId = 0;
  bool mHasCustomEasing = false;  // the animation that is being saved
};

template <typename T>
void Keeper::Pass::KeepTicked(Key key, Ticked<T>& property, Range range) {
  if (mArchive.Copies(property)) {
    return;
  }
  const auto keep = [&](T& value) {
    if constexpr (std::is_same_v<T, Quaternion>) {
      mArchive.Turn(key, value);
    } else {
      mArchive.Number(key, value, range);
    }
  };
  keep(property.mValue);
  mArchive.Warm([&] {
    mArchive.Count(key, property.mTick);
    if (property.mTick != 0) {
      keep(property.mPrevious);
    }
  });
}

}  // namespace DaliDynamics::Internal
