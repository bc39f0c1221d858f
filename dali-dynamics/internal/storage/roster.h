#pragma once

#include <dali-dynamics/internal/behaviors/behavior.h>
#include <dali-dynamics/internal/common/archive.h>
#include <dali-dynamics/internal/dynamics/joint-state.h>
#include <dali-dynamics/internal/dynamics/world-state.h>
#include <dali-dynamics/internal/storage/keeper.h>

#include <unordered_set>

namespace DaliDynamics::Internal {

/// Which objects a stage has, and who owns whom. It keeps them alive, with their slots.
class Keeper::Roster {
 public:
  using ActorPlace = std::uint32_t;
  static constexpr ActorPlace NO_ACTOR = 0xFFFFFFFF;

  enum class BehaviorKind : std::uint8_t { DRAG, SNAP, HOME, DOCK, SCROLLER, ANIMATION, FIELD, MONITOR };

  struct ActorEntry {
    std::shared_ptr<Node> node;
    ActorPlace parent = NO_ACTOR;
  };
  struct BodyEntry {
    BodyState::Ticket body;
    ActorPlace actor;  // none for the boundary's
  };
  struct JointEntry {
    std::shared_ptr<JointState> joint;
    std::shared_ptr<BodyState> a;  // null for a fixed point
    std::shared_ptr<BodyState> b;
  };
  struct BehaviorEntry {
    template <typename T>
    T& As() const {
      return static_cast<T&>(*behavior);
    }

    std::shared_ptr<Behavior> behavior;
    BehaviorKind kind = BehaviorKind::DRAG;
    ActorPlace actor = NO_ACTOR;
  };

  // roster.cpp
  Roster() = default;
  explicit Roster(Scene& scene);

  // roster-arrangement.cpp
  /// Removes the stage's fields and monitors that are not in it.
  void RemoveLaterRegions(Scene& scene) const;
  /// Gives the stage this world, tree, attachments and joints again. What leaves is held by `leaving`, since its
  /// destructors may be the program's.
  void Arrange(Scene& scene, Roster& leaving) const;

  // roster-file.cpp
  /// Leaves out what a file cannot hold, and appends a line for each.
  void TrimForFile(const Scene& scene, std::vector<std::string>& omissions);
  /// Loading makes the objects, with their default state, on a new stage.
  void Keep(Archive& archive, Scene& scene);

  std::shared_ptr<WorldState> world;
  std::vector<ActorEntry> actors;  // parents first, and siblings from the bottom up
  std::vector<BodyEntry> bodies;
  std::vector<JointEntry> joints;
  std::vector<BehaviorEntry> behaviors;

 private:
  using Objects = std::unordered_set<const Object*>;

  void AddAttachments(const Node& node, ActorPlace place);
  void AddJoints(const Scene& scene);
  void AddFreeBehaviors(Scene& scene);

  Objects ListObjects() const;
  void RemoveStrangers(const Objects& known, Roster& leaving) const;
  void CutLaterJoints(const Objects& known, Roster& leaving) const;
  void Reattach() const;
  void RetieJoints() const;
  void StopAnimations(const Scene& scene, Roster& leaving) const;

  void KeepWorld(Archive& archive, Scene& scene);
  void KeepTree(Archive& archive, Scene& scene);
  void KeepBodies(Archive& archive);
  void KeepJoints(Archive& archive);
  void KeepBehaviors(Archive& archive, Scene& scene);
  void KeepPlace(Archive& archive, Key key, ActorPlace& place, std::size_t count) const;

  std::shared_ptr<Node> mChosenRoot;
  std::vector<SlotOwner::Pin> mPins;
};

}  // namespace DaliDynamics::Internal
