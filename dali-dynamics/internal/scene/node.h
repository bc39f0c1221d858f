#pragma once

#include <dali-dynamics/internal/scene/attachment.h>
#include <dali-dynamics/internal/scene/child-list.h>
#include <dali-dynamics/internal/scene/property-rates.h>
#include <dali-dynamics/internal/scene/ticked.h>
#include <dali-dynamics/public-api/mesh-actor.h>

#include <atomic>
#include <optional>
#include <string>

namespace DaliDynamics::Internal {

class Scene;

/// When a property takes its new value.
enum class Timing : std::uint8_t {
  AT_ONCE,
  OVER_THE_TICK,  // allowed only while a tick runs; frames interpolate from the old value to the new
};

/// The object behind an Actor. No walk of the tree recurses, since the tree may be 10,000 deep.
class Node : public Object {
 public:
  /// How many bytes at the start of a Node are prefetched before the simulation writes its pose.
  static constexpr std::size_t POSE_BYTES = 184;

  struct CustomProperty {
    std::string name;
    Ticked<float> value;
  };

  /// State that few actors need, which is allocated on first use.
  struct Extras {
    std::uint64_t userData = 0;
    std::string label;
    Mesh mesh;
    std::vector<Ticked<Vector3>> deformed;  // mesh vertices in the actor's space; empty if the mesh is not deformed
    Ticked<float> opacity{1};
    float angle = 0;  // the last angle about z that was written; unlike a quaternion, it counts whole turns
    std::vector<CustomProperty> properties;
    PropertyRates rates;
  };

  ~Node() override;
  StageContext* GetContext() override;
  Actor Handle() { return HandleTo<Actor>(this); }

  // The tree.
  Scene* GetScene() const { return mScene; }
  Node* GetParent() const { return mParent; }
  int GetDepth() const { return mDepth; }
  /// Whether the node is on a stage and below that stage's simulation root.
  bool IsInSimulation() const { return mInSimulation; }
  std::size_t GetChildCount() const { return mFamily ? mFamily->children.Count() : 0; }
  Node& GetChildAt(std::size_t index) const { return mFamily->children.At(index); }
  Node* GetFirstChild() const { return GetChildCount() > 0 ? mFamily->children.First() : nullptr; }
  Node* GetNextSibling() const { return mParent->mFamily->children.After(*this); }
  void Add(Node& child);
  void Unparent();
  void RaiseToTop();
  /// Makes this node the root of a scene's tree. Null takes the tree off its scene.
  void BecomeRoot(Scene* scene);
  /// Recomputes each node's depth, its stage and whether it is in the simulation, for this node's whole subtree.
  void UpdateMembership();

  /// Visits this node and its descendants, parents first and siblings from the bottom of the stacking order up. `visit`
  /// returns whether to visit the children of the node that it was given.
  template <typename Visitor>
  void Walk(Visitor&& visit) {
    for (Node* node = this; node != nullptr;) {
      node = node->NextInSubtree(*this, visit(*node));
    }
  }

  // Attachments. T names its Attachment::Kind as T::KIND.
  void Attach(std::shared_ptr<Attachment> attachment);
  void Detach(Attachment& attachment);
  template <typename T>
  T* Find() const {
    return static_cast<T*>(FindAttachment(T::KIND));
  }
  Attachment* FindAttachment(Attachment::Kind kind) const {
    Attachment* attachment = mAttachments.get();
    while (attachment != nullptr && attachment->mKind != kind) {
      attachment = attachment->mNext.get();
    }
    return attachment;
  }
  /// Like Find(), but shares ownership. It copies the node's shared_ptr, which is cheaper than shared_from_this().
  template <typename T>
  std::shared_ptr<T> ShareAttachment() const {
    const std::shared_ptr<Attachment>* link = &mAttachments;
    while (*link && (*link)->mKind != T::KIND) {
      link = &(*link)->mNext;
    }
    return std::static_pointer_cast<T>(*link);
  }
  /// `visit` must not add or remove attachments.
  template <typename Visitor>
  void ForEachAttachment(const Visitor& visit) const {
    for (Attachment* attachment = mAttachments.get(); attachment != nullptr; attachment = attachment->mNext.get()) {
      visit(*attachment);
    }
  }
  void ListAttachments(std::vector<std::shared_ptr<Attachment>>& attachments) const;

  // Properties. For a Ticked property, Get() returns the value at the last tick, and Shown(GetTime()) returns the
  // interpolated value to draw.
  const Ticked<Vector3>& Position() const { return mPosition; }
  const Ticked<Quaternion>& Orientation() const { return mOrientation; }
  const Ticked<Vector3>& Size() const { return mSize; }
  const Ticked<Vector3>& Scale() const { return mScale; }
  const Ticked<Vector4>& Color() const { return mColor; }
  const Vector3& GetParentOrigin() const { return mParentOrigin; }
  const Vector3& GetAnchorPoint() const { return mAnchorPoint; }
  bool IsVisible() const { return mVisible; }
  bool ClipsChildren() const { return mClipsChildren; }
  const Extras* FindExtras() const { return mExtras.get(); }
  FrameTime GetTime() const;
  bool IsBlending(const FrameTime& time) const;

  void SetPosition(const Vector3& position, Timing timing = Timing::AT_ONCE);
  void Teleport(const Vector3& position);
  /// Adds an offset to the position, without ending an interpolation that is in progress.
  void ShiftPosition(const Vector3& way);
  void SetOrientation(const Quaternion& orientation, Timing timing = Timing::AT_ONCE);
  void SetSize(const Vector3& size, Timing timing = Timing::AT_ONCE);
  void SetScale(const Vector3& scale, Timing timing = Timing::AT_ONCE);
  void SetColor(const Vector4& color, Timing timing = Timing::AT_ONCE);
  void SetParentOrigin(const Vector3& origin);
  void SetAnchorPoint(const Vector3& anchor);
  void SetVisible(bool visible);
  void SetClipsChildren(bool clips);
  Extras& UseExtras();
  /// Like UseExtras(), but also marks the node as changed so that the host redraws it.
  Extras& EditExtras();
  /// Adds the node to its stage's list of changed actors, and requests a frame.
  void MarkChanged();

  // The same properties, accessed by PropertyGroup: see node-groups.cpp.
  /// A default `time` gives the last tick's value.
  PropertyValue Read(PropertyGroup group, const FrameTime& time = {}) const;
  /// Clamps the value to the range that the group allows.
  void Write(PropertyGroup group, const PropertyValue& value, Timing timing);
  /// Calls `change`, which modifies the group. If the group is modified in consecutive frames or ticks, its velocity is
  /// measured: see PropertyRates.
  template <typename Code>
  void Measure(PropertyGroup group, const Code& change) {
    if (mScene == nullptr) {
      change();
      return;
    }
    const PropertyValue before = Read(GetSharedGroup(group));
    change();
    NoteChange(GetSharedGroup(group), before);
  }
  StageBeat GetBeat() const;

  /// When loading, the node's ancestors must be loaded first.
  void Serialize(StageArchive& archive);

  // Coordinate spaces. A default FrameTime gives the last tick's values.
  Transform GetLocalTransform(const FrameTime& time) const;
  Transform GetWorldTransform(const FrameTime& time) const;
  /// GetWorldTransform() at the current frame's time, using a cache that makes it quicker in a deep tree. Attachment
  /// callbacks must not call it, since they may run while the tree is half changed.
  Transform GetShownWorldTransform() const;
  /// The node's centre, orientation and scale in simulation space at the last tick. The node must be on a stage.
  Transform GetSimulationTransform() const;
  /// Sets the node's centre and orientation, given in simulation space. The attachments of descendants are notified,
  /// but the node's own are not. The node must be in the simulation.
  void SetSimulatedPose(const Vector3& centre, const Quaternion& orientation, Timing timing);
  /// Whether the node can be moved without touching another node: it has never had children, and its parent's
  /// simulation transform is cached.
  bool MovesAlone() const { return !mFamily && mParent->mFamily->simulationTransform; }
  /// SetSimulatedPose() with Timing::OVER_THE_TICK, for a node for which MovesAlone() is true. Threads may call it for
  /// different nodes at once. Returns whether the caller must pass the node to Scene::MarkChanged().
  bool SetSimulatedPoseConcurrently(const Vector3& centre, const Quaternion& orientation);
  /// Like SetSimulatedPose(), but keeps the node's orientation.
  void SetSimulatedCentre(const Vector3& centre, Timing timing);

  std::string name;

 private:
  friend class ChildList;
  friend class Scene;

  struct Family {
    ChildList children;
    std::optional<Transform> simulationTransform;  // cached, so that each body need not walk up a deep tree
    bool upright = false;                          // whether simulationTransform neither rotates nor scales
  };

  Node* NextInSubtree(const Node& top, bool enter) const;
  template <typename T>
  bool Assign(Ticked<T>& property, const T& value, Timing timing) {
    const FrameTime time = GetTime();
    const bool changed = property.Set(value, timing == Timing::OVER_THE_TICK ? time.tick : 0, time);
    if (changed) {
      MarkChanged();
    }
    return changed;
  }
  /// The position that puts the node's centre at `centre` when its orientation is `orientation`. Both arguments are in
  /// simulation space.
  Vector3 FindPositionFor(const Vector3& centre, const Quaternion& orientation) const;
  void NoteChange(PropertyGroup group, const PropertyValue& before);
  void AnnounceResize();
  void Announce(NodeChange change);
  void AnnounceToDescendants(NodeChange change);
  void NotifyAttachments(NodeChange change) const;
  bool IsSimulationRoot() const;
  /// If the node has a body and is on a stage, adds `change` (1 or -1) to the stage's body counts.
  void CountBody(int change) const;
  const Transform& GetParentTransform() const;
  Transform PlaceIn(const Transform& parent, const FrameTime& time) const;
  Vector3 GetOriginIn(const Transform& parent, const FrameTime& time) const;
  Vector3 GetAnchorToCentre(const FrameTime& time) const;

  Scene* mScene = nullptr;
  Node* mParent = nullptr;
  std::unique_ptr<Family> mFamily;
  std::uint64_t mChangedInFrame = 0;
  Ticked<Vector3> mPosition;
  Ticked<Quaternion> mOrientation;
  Vector3 mParentOrigin = ParentOrigin::TOP_LEFT;
  Vector3 mAnchorPoint = AnchorPoint::CENTER;
  Ticked<Vector3> mSize;
  Ticked<Vector3> mScale{Vector3::ONE};
  Ticked<Vector4> mColor{DaliDynamics::Color::WHITE};
  std::uint32_t mSlot = 0;
  std::shared_ptr<Attachment> mAttachments;
  std::unique_ptr<Extras> mExtras;
  int mDepth = 0;
  bool mVisible = true;
  bool mClipsChildren = false;
  bool mInSimulation = false;
  /// Whether the node's first crossing in frame mCrossedInFrame was onto a stage. To cross is to join or leave a stage.
  bool mNewOnStage = false;
  std::uint32_t mCrossedInFrame = 0;  // the Scene::GetFrameMark() of the node's last crossing
  std::uint32_t mSetInBeat = 0;       // the number of the last beat in which Measure() saw a change, plus 2
  bool mSetInARow = false;            // whether Measure() also saw a change in the beat before that one
  /// The number of the node's entry in the Departures of its last stage, or 0 while the node is on a stage. Atomic,
  /// since that last stage may read it from another thread.
  std::atomic<std::uint64_t> mDeparture = 0;
};

}  // namespace DaliDynamics::Internal
