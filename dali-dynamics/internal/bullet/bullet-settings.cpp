#include <dali-dynamics/internal/bullet/bullet-settings.h>

#include <array>

namespace DaliDynamics::Internal {
namespace {

constexpr int KIND_FLAGS = btCollisionObject::CF_STATIC_OBJECT | btCollisionObject::CF_KINEMATIC_OBJECT |
                           btCollisionObject::CF_NO_CONTACT_RESPONSE;

bool IsConfined(const btRigidBody& body, bool planar) {
  const btVector3& factor = body.getLinearFactor();
  return body.getInvMass() > 0 && (factor.x() != 1 || factor.y() != 1 || (factor.z() != 1 && !planar));
}

}  // namespace

HandleSettings::HandleSettings(const btRigidBody& body)
    : shape(const_cast<btCollisionShape*>(body.getCollisionShape())),
      inverseMass(body.getInvMass()),
      inverseInertia(body.getInvInertiaDiagLocal()),
      gravity(body.getGravity()),
      linearFactor(body.getLinearFactor()),
      angularFactor(body.getAngularFactor()),
      friction(body.getFriction()),
      restitution(body.getRestitution()),
      damping(body.getLinearDamping(), body.getAngularDamping()),
      sleepingThresholds(body.getLinearSleepingThreshold(), body.getAngularSleepingThreshold()),
      kind(body.getCollisionFlags() & KIND_FLAGS),
      flags(body.getFlags()) {}

std::optional<RefusedSetting> HandleSettings::FindChange(const btRigidBody& body) const {
  struct Check {
    bool changed;
    const char* setter;
    const char* instead;
  };
  const HandleSettings now(body);
  const auto checks = std::to_array<Check>({
      {now.shape != shape, "btRigidBody::setCollisionShape", "call DynamicsBody::SetShape"},
      {now.inverseMass != inverseMass || now.inverseInertia != inverseInertia, "btRigidBody::setMassProps",
       "call DynamicsBody::SetMass"},
      {now.gravity != gravity, "btRigidBody::setGravity", "call DynamicsBody::SetGravityScale or SetConstantForce"},
      {now.linearFactor != linearFactor, "btRigidBody::setLinearFactor", "use a planar world or a slider joint"},
      {now.angularFactor != angularFactor, "btRigidBody::setAngularFactor", "call DynamicsBody::SetRotationLocked"},
      {now.friction != friction, "btRigidBody::setFriction", "call DynamicsBody::SetFriction"},
      {now.restitution != restitution, "btRigidBody::setRestitution", "call DynamicsBody::SetElasticity"},
      {now.damping != damping, "btRigidBody::setDamping", "call DynamicsBody::SetLinearDamping or SetAngularDamping"},
      {now.sleepingThresholds != sleepingThresholds, "btRigidBody::setSleepingThresholds",
       "call DynamicsBody::SetLinearSleepVelocity or SetAngularSleepVelocity"},
      {now.kind != kind, "btRigidBody::setCollisionFlags", "call DynamicsBody::SetKinematic, SetSensor or SetMass"},
      {now.flags != flags, "btRigidBody::setFlags", "for no gravity, call DynamicsBody::SetGravityScale"},
      {body.getMotionState() != nullptr, "btRigidBody::setMotionState", "read the actor's position"},
      {body.getActivationState() == DISABLE_SIMULATION, "btRigidBody::forceActivationState(DISABLE_SIMULATION)",
       "to hold it still, call DynamicsBody::SetKinematic"},
  });
  for (const auto& [changed, setter, instead] : checks) {
    if (changed) {
      return RefusedSetting{setter, std::string("an actor's body takes that from its handle; ") + instead};
    }
  }
  return std::nullopt;
}

void HandleSettings::Restore(btRigidBody& body) const {
  body.setCollisionShape(shape);
  body.setMassProps(inverseMass > 0 ? 1 / inverseMass : 0, {0, 0, 0});
  body.setInvInertiaDiagLocal(inverseInertia);
  body.setGravity(gravity);
  body.setLinearFactor(linearFactor);
  body.setAngularFactor(angularFactor);
  body.setFriction(friction);
  body.setRestitution(restitution);
  body.setDamping(damping.first, damping.second);
  body.setSleepingThresholds(sleepingThresholds.first, sleepingThresholds.second);
  body.setCollisionFlags((body.getCollisionFlags() & ~KIND_FLAGS) | kind);
  body.setFlags(flags);
  body.setMotionState(nullptr);
  if (body.getActivationState() == DISABLE_SIMULATION) {
    body.forceActivationState(ACTIVE_TAG);
  }
}

std::optional<RefusedSetting> FindStockSetting(const btCollisionObject& object, bool planar) {
  const btRigidBody* body = btRigidBody::upcast(&object);
  const auto checks = std::to_array<std::pair<bool, const char*>>({
      {object.getRollingFriction() != 0, "btCollisionObject::setRollingFriction"},
      {object.getSpinningFriction() != 0, "btCollisionObject::setSpinningFriction"},
      {object.hasAnisotropicFriction(~0), "btCollisionObject::setAnisotropicFriction"},
      {(object.getCollisionFlags() & btCollisionObject::CF_HAS_CONTACT_STIFFNESS_DAMPING) != 0,
       "btCollisionObject::setContactStiffnessAndDamping"},
      {body != nullptr && IsConfined(*body, planar), "btRigidBody::setLinearFactor"},
  });
  for (const auto& [isSet, setter] : checks) {
    if (isSet) {
      return RefusedSetting{setter, NEEDS_STOCK_WORLD};
    }
  }
  return std::nullopt;
}

void ClearStockSettings(btCollisionObject& object, bool planar) {
  object.setRollingFriction(0);
  object.setSpinningFriction(0);
  object.setAnisotropicFriction({1, 1, 1});
  object.setCollisionFlags(object.getCollisionFlags() & ~btCollisionObject::CF_HAS_CONTACT_STIFFNESS_DAMPING);
  if (btRigidBody* body = btRigidBody::upcast(&object); body != nullptr && IsConfined(*body, planar)) {
    body->setLinearFactor({1, 1, 1});
  }
}

}  // namespace DaliDynamics::Internal
