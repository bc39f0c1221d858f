#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <dali-dynamics/internal/bullet/body-shape.h>
#include <dali-dynamics/internal/bullet/bullet-settings.h>
#include <dali-dynamics/internal/bullet/engine.h>
#include <dali-dynamics/internal/common/prefetch.h>

namespace DaliDynamics::Internal {

/// The btRigidBody of one of our bodies. It mirrors a Body, and is rewritten whenever that Body changes.
class RigidBody final : public btRigidBody {
 public:
  RigidBody(EngineListener& owner, BodyIndex own, std::shared_ptr<const BodyShape> shape);

  const std::shared_ptr<const BodyShape>& GetShape() const { return mShape; }
  void SetShape(std::shared_ptr<const BodyShape> shape);
  /// Copies the body's mass, materials and flags. `gravity` is in px/s².
  void TakeSettings(const Body& body, const btVector3& gravity, bool tuned);

  /// Records the present settings, so that UndoChanges() can detect what the program sets.
  void Watch();
  /// Restores the settings that must come from the DynamicsBody handle, and returns the first one that had been
  /// changed.
  std::optional<RefusedSetting> UndoChanges();

  EngineListener& listener;
  const BodyIndex index;

 private:
  void NoteWritten();

  std::shared_ptr<const BodyShape> mShape;
  std::unique_ptr<HandleSettings> mWritten;  // the settings as the library last wrote them; null until Watch()
};

/// Whether the program has asked for gContactAddedCallback on the body's contacts.
inline bool HasMaterialCallback(const Body& body) {
  return (body.object->getCollisionFlags() & btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK) != 0;
}

inline bool IsFlattened(const Body& body) { return body.planar && body.role != Role::GUEST; }

/// The transform that Bullet has for a body. In a planar world our bodies all lie at z = 0, since depth means nothing
/// there.
inline btTransform GetBulletTransform(const Body& body) {
  btTransform transform = body.GetTransform();
  if (IsFlattened(body)) {
    transform.getOrigin().setZ(0);
  }
  return transform;
}

/// Converts a Bullet transform to the body's pose. Returns nothing if the transform is not finite, or is past the
/// Limits.
std::optional<Pose> ToPose(const Body& body, const btTransform& transform);

/// The group and mask bits of a body's proxy. A positive group index overrides those bits, but Bullet's sweeps test
/// them before they ask the filter callback. So with a positive index, all bits are set.
inline std::pair<int, int> GetProxyBits(const CollisionFilter& filter) {
  return filter.index > 0 ? std::pair(-1, -1)
                          : std::pair(static_cast<int>(filter.group), static_cast<int>(filter.mask));
}

}  // namespace DaliDynamics::Internal
