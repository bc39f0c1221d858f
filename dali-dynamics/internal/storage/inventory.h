#pragma once

#include <dali-dynamics/internal/behaviors/behavior.h>
#include <dali-dynamics/internal/dynamics/joint-state.h>
#include <dali-dynamics/internal/dynamics/world-state.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

#include <unordered_set>

namespace DaliDynamics::Internal {

/// Which objects a stage has, and who owns whom. It keeps them alive, with their slots.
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
  /// Saves or loads the state of all that it lists. For loading, the stage is arranged as it has it, and its world has
  /// no pairs.
  void SerializeState(StageArchive& archive) const;

  // inventory-arrangement.cpp
  /// Removes the stage's fields and monitors that are not in it.
  void RemoveLaterRegions(Scene& scene) const;
  /// Gives the stage this world, tree, attachments and joints again. What leaves is held by `leaving`, since its
  /// destructors may be the program's.
  void Arrange(Scene& scene, Inventory& leaving) const;

  // inventory-file.cpp
  /// Leaves out what a file cannot hold, and appends a line for each.
  void TrimForFile(const Scene& scene, std::vector<std::string>& omissions);
  /// Loading makes the objects, with their default state, on a new stage.
  void SerializeStructure(Archive& archive, Scene& scene);

  std::shared_ptr<WorldState> world;
  std::vector<ActorEntry> actors;  // parents first, and siblings from the bottom up
  std::vector<BodyState::Ticket> bodies;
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

  std::vector<ActorPlace> mBodyActors;  // by body; none for the boundary's
  std::shared_ptr<Node> mChosenRoot;
  std::vector<SlotOwner::Pin> mPins;
};

}  // namespace DaliDynamics::Internal
