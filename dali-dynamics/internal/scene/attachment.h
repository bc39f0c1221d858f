#pragma once

#include <dali-dynamics/internal/common/object.h>

#include <cstdint>

namespace DaliDynamics::Internal {

class Node;
class StageArchive;

/// What happened to an actor's place or size.
enum class NodeChange : std::uint8_t {
  CARRIED,     // the simulation moved an ancestor
  ADJUSTED,    // its size, scale or anchor changed, or an ancestor did; its place may be the same
  PLACED,      // it was given a position or an orientation
  TELEPORTED,  // it or an ancestor was teleported, or got another parent
};

/// Something that an actor owns and tells of its changes: a body, a character or a behaviour. The calls come while the
/// tree is being walked, so they must not change the tree or run users' code.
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

  /// Null once it is detached or its actor has died.
  Node* GetNode() const { return mNode; }

  Kind GetKind() const { return mKind; }

  /// Its actor, or a child of that, has another size or scale.
  virtual void OnResized() {}
  /// Only for actors that are in the simulation.
  virtual void OnNodeChanged(NodeChange /*change*/) {}
  /// It was attached or detached, or its actor joined or left a stage or the simulation.
  virtual void OnMembershipChanged() {}
  /// The stage that it is on, or was last on, is dying, so it must drop its slots. The tree is not being walked.
  virtual void OnStageDestroyed() {}
  /// A stage with a rigid world refuses these.
  virtual bool IsSoftBody() const { return false; }

 private:
  friend class Node;

  Node* mNode = nullptr;
  std::shared_ptr<Attachment> mNext;
  Kind mKind;
};

}  // namespace DaliDynamics::Internal
