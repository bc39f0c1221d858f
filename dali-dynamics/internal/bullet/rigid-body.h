#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <dali-dynamics/internal/bullet/body-shape.h>
#include <dali-dynamics/internal/bullet/bullet-settings.h>
#include <dali-dynamics/internal/bullet/engine.h>
#include <dali-dynamics/internal/common/prefetch.h>

namespace DaliDynamics::Internal {

/// The btRigidBody of one of our bodies. The Body that it stands beside is written into it whenever that changes.
class RigidBody final : public btRigidBody {
 public:
  RigidBody(EngineListener& owner, BodyIndex own, std::shared_ptr<const BodyShape> shape);

  const std::shared_ptr<const BodyShape>& GetShape() const { return mShape; }
  void SetShape(std::shared_ptr<const BodyShape> shape);
  /// Its mass, materials and flags. `gravity` is in px/s².
  void TakeSettings(const Body& body, const btVector3& gravity, bool tuned);

  /// From now on, UndoChanges() finds what the program sets.
  void Watch();
  /// Takes back the settings that it must get from its handle, and gives the first that had been changed.
  std::optional<RefusedSetting> UndoChanges();

  EngineListener& listener;
  const BodyIndex index;

 private:
  void NoteWritten();

  std::shared_ptr<const BodyShape> mShape;
  std::unique_ptr<HandleSettings> mWritten;  // only while it is watched
};

/// Whether the program has asked for gContactAddedCallback on its contacts.
inline bool HasMaterialCallback(const Body& body) {
  return (body.object->getCollisionFlags() & btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK) != 0;
}

inline bool IsFlattened(const Body& body) { return body.planar && body.role != Role::GUEST; }

/// Where Bullet has a body. In a planar world ours all lie at z = 0, since depth means nothing there.
inline btTransform GetBulletTransform(const Body& body) {
  btTransform transform = body.GetTransform();
  if (IsFlattened(body)) {
    transform.getOrigin().setZ(0);
  }
  return transform;
}

/// The pose of a body that Bullet has there. None for what is not a number, or is past the limits.
std::optional<Pose> ToPose(const Body& body, const btTransform& transform);

/// The bits of a body's proxy. A positive group index overrules them, and Bullet's sweeps test them before they ask the
/// filter callback, so with one they are all set.
inline std::pair<int, int> GetProxyBits(const CollisionFilter& filter) {
  return filter.index > 0 ? std::pair(-1, -1)
                          : std::pair(static_cast<int>(filter.group), static_cast<int>(filter.mask));
}

}  // namespace DaliDynamics::Internal
