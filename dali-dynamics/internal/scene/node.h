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
  OVER_THE_TICK,  // only while a tick runs; frames show the way there
};

/// The object behind an Actor. No walk of the tree recurses, since it may be 10,000 deep.
class Node : public Object {
 public:
  /// As far as what a move reads and writes.
  static constexpr std::size_t POSE_BYTES = 184;

  struct CustomProperty {
    std::string name;
    Ticked<float> value;
  };

  /// What few actors have.
  struct Extras {
    std::uint64_t userData = 0;
    std::string label;
    Mesh mesh;
    std::vector<Ticked<Vector3>> deformed;  // in the actor's own space; empty while the mesh is at rest
    Ticked<float> opacity{1};
    float angle = 0;  // that it was last given about z, which tells how many whole turns it has made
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
  /// Whether it is on a stage and below that stage's simulation root.
  bool IsInSimulation() const { return mInSimulation; }
  std::size_t GetChildCount() const { return mFamily ? mFamily->children.Count() : 0; }
  Node& GetChildAt(std::size_t index) const { return mFamily->children.At(index); }
  Node* GetFirstChild() const { return GetChildCount() > 0 ? mFamily->children.First() : nullptr; }
  Node* GetNextSibling() const { return mParent->mFamily->children.After(*this); }
  void Add(Node& child);
  void Unparent();
  void RaiseToTop();
  /// Makes it the top of a scene's tree, or with null takes the tree off its scene.
  void BecomeRoot(Scene* scene);
  /// Works out again which of its subtree is on a stage and in the simulation.
  void UpdateMembership();

  /// Visits its subtree, parents first and siblings from the bottom up. `visit` says whether to go into a node.
  template <typename Visitor>
  void Walk(Visitor&& visit) {
    for (Node* node = this; node != nullptr;) {
      node = node->NextBelow(*this, visit(*node));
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
  /// From its owner's pointer, which unlike its own weak one needs no atomic step.
  template <typename T>
  std::shared_ptr<T> ShareAttachment() const {
    const std::shared_ptr<Attachment>* link = &mAttachments;
    while (*link && (*link)->mKind != T::KIND) {
      link = &(*link)->mNext;
    }
    return std::static_pointer_cast<T>(*link);
  }
  /// `visit` must not attach or detach any.
  template <typename Visitor>
  void ForEachAttachment(const Visitor& visit) const {
    for (Attachment* attachment = mAttachments.get(); attachment != nullptr; attachment = attachment->mNext.get()) {
      visit(*attachment);
    }
  }
  void ListAttachments(std::vector<std::shared_ptr<Attachment>>& attachments) const;

  // Properties. Get() on one gives its value at the last tick, and Shown(GetTime()) the one to draw.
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
  /// Adds to its position without ending its interpolation.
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
  /// The same, but it counts as a change for hosts to draw.
  Extras& EditExtras();
  /// Lists it among the changed actors, and asks for a frame.
  void MarkChanged();

  // The same numbers by their groups: node-groups.cpp.
  /// A default time gives the last tick's value.
  PropertyValue Read(PropertyGroup group, const FrameTime& time = {}) const;
  /// Keeps the value within what the group allows.
  void Write(PropertyGroup group, const PropertyValue& value, Timing timing);
  /// Runs code that changes a group, and measures its velocity if that happens frame after frame.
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

  /// For loading, its ancestors come first.
  void Serialize(StageArchive& archive);

  // Spaces. A default FrameTime gives the last tick's values.
  Transform GetLocalTransform(const FrameTime& time) const;
  Transform GetWorldTransform(const FrameTime& time) const;
  /// The same at the frame's time, and quicker in a deep tree. Not for attachments, which may see the tree half
  /// changed.
  Transform GetShownWorldTransform() const;
  /// Its centre, orientation and scale in simulation space at the last tick. It must be on a stage.
  Transform GetSimulationTransform() const;
  /// Takes a pose of its centre from the simulation, without telling its own attachments. It must be in the simulation.
  void SetSimulatedPose(const Vector3& centre, const Quaternion& orientation, Timing timing);
  /// Whether a move of it changes nothing else, and needs nothing worked out first.
  bool MovesAlone() const { return !mFamily && mParent->mFamily->simulationTransform; }
  /// SetSimulatedPose() over the tick, for one that does. Threads may call it for different nodes at once. Returns
  /// whether the node must be handed to Scene::MarkChanged().
  bool SetSimulatedPoseQuietly(const Vector3& centre, const Quaternion& orientation);
  /// SetSimulatedPose(), with the orientation that it has.
  void SetSimulatedCentre(const Vector3& centre, Timing timing);

  std::string name;

 private:
  friend class ChildList;
  friend class Scene;

  struct Family {
    ChildList children;
    std::optional<Transform> simulationTransform;  // cached, so that a deep tree costs each body one step
    bool upright = false;                          // that neither turns nor scales
  };

  Node* NextBelow(const Node& top, bool enter) const;
  template <typename T>
  bool Assign(Ticked<T>& property, const T& value, Timing timing) {
    const FrameTime time = GetTime();
    const bool changed = property.Set(value, timing == Timing::OVER_THE_TICK ? time.tick : 0, time);
    if (changed) {
      MarkChanged();
    }
    return changed;
  }
  /// The position that puts its centre there in simulation space, when it has that orientation there.
  Vector3 FindPositionFor(const Vector3& centre, const Quaternion& orientation) const;
  void NoteChange(PropertyGroup group, const PropertyValue& before);
  void AnnounceResize();
  void Announce(NodeChange change);
  void AnnounceToDescendants(NodeChange change);
  void TellAttachments(NodeChange change) const;
  bool IsSimulationRoot() const;
  /// Adds its body, if it has one, to its stage's count, or takes it off.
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
  bool mNewOnStage = false;           // whether its first crossing in that frame was onto a stage
  std::uint32_t mCrossedInFrame = 0;  // the last in which it came onto a stage or left one
  std::uint32_t mSetInBeat = 0;       // the last in which Measure() saw a change
  bool mSetInARow = false;            // and in the one before that
  /// Names its leaving of its last stage, and is 0 while it is on one. That stage may read it from another thread.
  std::atomic<std::uint64_t> mDeparture = 0;
};

}  // namespace DaliDynamics::Internal
