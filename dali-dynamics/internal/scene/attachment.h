#pragma once

#include <dali-dynamics/internal/common/object.h>

#include <cstdint>

namespace DaliDynamics::Internal {

class Node;
class StageArchive;

/// What happened to an actor's pose or size. An ADJUSTED actor may still be where it was.
enum class NodeChange : std::uint8_t {
  CARRIED,     // the simulation moved an ancestor
  ADJUSTED,    // its size, scale, anchor or parent origin changed, or an ancestor was adjusted or placed
  PLACED,      // the actor itself was given a position or an orientation
  TELEPORTED,  // the actor or an ancestor was teleported, or got another parent
};

/// A body, a character or a behaviour, which an actor owns and notifies of its changes. The callbacks run while the
/// tree is being walked, so they must not change the tree or run user code.
class Attachment {
 public:
  enum class Kind : std::uint8_t {
    BODY,
    CHARACTER,
    TOUCH,
    DRAG,
    SNAP,
    HOME,
    DOCK,
    SCROLL,
    PAN_ZOOM,
    PAN,
    ANIMATION,
    OTHER
  };

  explicit Attachment(Kind kind) : mKind(kind) {}
  Attachment(const Attachment&) = delete;
  Attachment& operator=(const Attachment&) = delete;
  virtual ~Attachment() = default;

  /// Null once the attachment has been detached or its actor has been destroyed.
  Node* GetNode() const { return mNode; }

  Kind GetKind() const { return mKind; }

  /// The size or scale of the actor, or of one of its children, has changed.
  virtual void OnResized() {}
  /// Called only while the actor is in the simulation.
  virtual void OnNodeChanged(NodeChange /*change*/) {}
  /// The attachment was attached or detached, or its actor joined or left a stage or the simulation.
  virtual void OnMembershipChanged() {}
  /// The stage that the actor is on, or was last on, is being destroyed, so the attachment must disconnect its slots.
  /// Unlike the callbacks above, this one does not run during a walk of the tree.
  virtual void OnStageDestroyed() {}
  /// A stage whose world is RIGID refuses soft bodies.
  virtual bool IsSoftBody() const { return false; }

 private:
  friend class Node;

  Node* mNode = nullptr;
  std::shared_ptr<Attachment> mNext;
  Kind mKind;
};

}  // namespace DaliDynamics::Internal
