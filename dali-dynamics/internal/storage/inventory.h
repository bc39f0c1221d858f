#pragma once

#include <dali-dynamics/internal/behaviors/behavior.h>
#include <dali-dynamics/internal/dynamics/joint-state.h>
#include <dali-dynamics/internal/dynamics/world-state.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

#include <unordered_set>

namespace DaliDynamics::Internal {

/// Lists a stage's objects, and which owns which. It keeps the objects alive, and their signal slots connected.
class Inventory {
 public:
  using ActorPlace = std::uint32_t;
  static constexpr ActorPlace NO_ACTOR = 0xFFFFFFFF;

  enum class BehaviorKind : std::uint8_t { DRAG, SNAP, HOME, DOCK, SCROLLER, PAN_ZOOM, ANIMATION, FIELD, MONITOR };

  struct ActorEntry {
    std::shared_ptr<Node> node;
    ActorPlace parent = NO_ACTOR;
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

  // inventory.cpp
  Inventory() = default;
  explicit Inventory(Scene& scene);
  /// Saves or loads the state of every listed object. Before loading, the stage's structure must match the inventory
  /// (see Arrange()), and its world must have no pairs. Bullet's broadphase trees are not saved, which is safe because
  /// no order in the simulation depends on them.
  void SerializeState(StageArchive& archive) const;

  // inventory-arrangement.cpp
  /// Removes the stage's fields and monitors that are not in the inventory.
  void RemoveLaterRegions(Scene& scene) const;
  /// Gives the stage the inventory's world, actor tree, attachments and joints again. `leaving` keeps the removed
  /// objects alive, since their destructors may run user code.
  void Arrange(Scene& scene, Inventory& leaving) const;

  // inventory-file.cpp
  /// Removes the entries that a file cannot hold, and appends a line to `omissions` for each.
  void TrimForFile(const Scene& scene, std::vector<std::string>& omissions);
  /// Saves or loads which objects exist. Loading creates them, with their default state, on a new stage.
  void SerializeStructure(Archive& archive, Scene& scene);

  std::shared_ptr<WorldState> world;
  std::vector<ActorEntry> actors;  // parents first, and siblings from the bottom up
  std::vector<BodyState::EventRef> bodies;
  std::vector<JointEntry> joints;
  std::vector<BehaviorEntry> behaviors;

 private:
  using Objects = std::unordered_set<const Object*>;

  void AddBody(BodyState& body, ActorPlace place);
  void AddAttachments(const Node& node, ActorPlace place);
  void AddJoints(const Scene& scene);
  void AddFreeBehaviors(Scene& scene);

  Objects ListObjects() const;
  void RemoveStrangers(const Objects& known, Inventory& leaving) const;
  void CutLaterJoints(const Objects& known, Inventory& leaving) const;
  void Reattach() const;
  void RetieJoints() const;
  void StopBehaviors(const Scene& scene, Inventory& leaving) const;

  void SerializeWorld(Archive& archive, Scene& scene);
  void SerializeTree(Archive& archive, Scene& scene);
  void SerializeBodies(Archive& archive);
  void SerializeJoints(Archive& archive);
  void SerializeBehaviors(Archive& archive, Scene& scene);
  void SerializePlace(Archive& archive, Key key, ActorPlace& place, std::size_t count) const;

  std::vector<ActorPlace> mBodyActors;  // the actor of each of `bodies`; NO_ACTOR for the boundary's
  std::shared_ptr<Node> mChosenRoot;
  std::vector<SlotOwner::Pin> mPins;
};

}  // namespace DaliDynamics::Internal
