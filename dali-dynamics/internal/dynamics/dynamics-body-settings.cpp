#include <dali-dynamics/internal/dynamics/settings-state.h>
#include <dali-dynamics/public-api/message.h>

#include <functional>

namespace DaliDynamics {

using Internal::BodySettings;
using Internal::Call;
using Internal::Change;
using Internal::CollisionFilter;
using Internal::SettingsState;
using Internal::ShapeChoice;

namespace {

constexpr float SHOWN_ANGULAR_SLEEP_VELOCITY = 0.05F;

const BodySettings& ReadSettings(const char* name, const BaseHandle& handle) {
  return Call(name).Get<SettingsState>(handle).GetSettings();
}

template <typename Field, typename Value>
void WriteSetting(const Change& call, const BaseHandle& handle, Field BodySettings::* field, const Value& value) {
  auto& state = call.Edit<SettingsState>(handle);
  BodySettings changed = state.GetSettings();
  changed.*field = value;
  if (changed.*field != state.GetSettings().*field) {
    state.SetSettings(call, changed);
  }
}

template <typename Field>
void WriteFilter(const Change& call, const BaseHandle& handle, Field CollisionFilter::* field, Field value) {
  CollisionFilter filter = call.Get<SettingsState>(handle).GetSettings().filter;
  filter.*field = value;
  WriteSetting(call, handle, &BodySettings::filter, filter);
}

void WriteShape(const Change& call, const BaseHandle& handle, DynamicsShape::ShapeType type, DynamicsShape shape,
                bool byType) {
  auto& state = call.Edit<SettingsState>(handle);
  state.SetShapeChoice(call, {std::move(shape), type, state.GetShapeChoice().cornerRadius, byType});
}

[[noreturn]] void RefuseShapeType(const Call& call, DynamicsShape::ShapeType type) {
  call.Refuse("type is " + std::to_string(type) +
              "; it must be CAPSULE, CONE, CUBE, CYLINDER, MESH, SPHERE or ROUNDED_RECTANGLE. For a hull, a polygon "
              "or a compound, pass a DynamicsShape");
}

DynamicsShape MakeSizedShape(const Call& call, DynamicsShape::ShapeType type, const Vector3& size, float cornerRadius) {
  call.InRange("dimensions", size, 0, Limits::COORDINATE);
  const float x = call.Extent("dimensions.x", size.x);
  const auto y = [&] { return call.Extent("dimensions.y", size.y); };
  const auto box = [&] { return Vector3(x, y(), call.Extent("dimensions.z", size.z)); };
  switch (type) {
    case DynamicsShape::CUBE:
      return DynamicsShape::NewCube(box());
    case DynamicsShape::ROUNDED_RECTANGLE:
      return DynamicsShape::NewRoundedRectangle(box(), cornerRadius);
    case DynamicsShape::SPHERE:
      return DynamicsShape::NewSphere(x);
    case DynamicsShape::CAPSULE:
      return DynamicsShape::NewCapsule(x, size.y);
    case DynamicsShape::CONE:
      return DynamicsShape::NewCone(x, y());
    case DynamicsShape::CYLINDER:
      return DynamicsShape::NewCylinder(x, y());
    case DynamicsShape::MESH: {
      const auto steps = static_cast<int>(call.InRange("dimensions.z", size.z, 2, 1000));
      return DynamicsShape::NewMesh(Mesh::NewPlane(x, y(), steps, steps));
    }
    default:
      RefuseShapeType(call, type);
  }
}

}  // namespace

void ShapeChoice::RequireFitFor(const Call& call, const BodySettings& settings) const {
  if (shape && Peek<ShapeData>(shape)->fixedOnly && !settings.kinematic && settings.mass > 0) {
    call.Refuse(
        "the shape is a heightfield, a plane or a static mesh of Bullet's; the body's mass must be 0, or it must be "
        "kinematic");
  }
}

ShapeChoice ShapeChoice::ResolveFor(const Call& call, const Node* actor) const {
  if (shape || type != DynamicsShape::MESH) {
    return *this;
  }
  if (actor == nullptr || actor->FindExtras() == nullptr || !actor->FindExtras()->mesh) {
    call.Refuse("the shape type is MESH, but the actor is no MeshActor; give a shape from DynamicsShape::NewMesh");
  }
  return {DynamicsShape::NewMesh(actor->FindExtras()->mesh), type, cornerRadius, byType};
}

void DynamicsBodySettings::SetShape(DynamicsShape::ShapeType type) const {
  const Change call("DynamicsBodySettings::SetShape");
  if (static_cast<unsigned>(type) > DynamicsShape::ROUNDED_RECTANGLE) {
    RefuseShapeType(call, type);
  }
  WriteShape(call, *this, type, {}, true);
}

void DynamicsBodySettings::SetShape(DynamicsShape::ShapeType type, const Vector3& dimensions) const {
  const Change call("DynamicsBodySettings::SetShape");
  const float cornerRadius = call.Get<SettingsState>(*this).GetShapeChoice().cornerRadius;
  WriteShape(call, *this, type, MakeSizedShape(call, type, dimensions, cornerRadius), true);
}

void DynamicsBodySettings::SetShape(DynamicsShape shape) const {
  const Change call("DynamicsBodySettings::SetShape");
  const DynamicsShape::ShapeType type = call.Get<Internal::ShapeData>(shape, "shape").primitive.type;
  WriteShape(call, *this, type, std::move(shape), false);
}

DynamicsShape DynamicsBodySettings::GetShape() const {
  const auto& state = Call("DynamicsBodySettings::GetShape").Get<SettingsState>(*this);
  const ShapeChoice& choice = state.GetShapeChoice();
  if (choice.shape || choice.type == DynamicsShape::MESH) {
    return choice.shape;
  }
  return MakeShape(Internal::Primitive::Fit(choice.type, state.GetFitSize(), choice.cornerRadius));
}

void DynamicsBodySettings::SetCornerRadius(float radius) const {
  const Change call("DynamicsBodySettings::SetCornerRadius");
  auto& state = call.Edit<SettingsState>(*this);
  ShapeChoice choice = state.GetShapeChoice();
  choice.cornerRadius = call.Length("radius", radius);
  if (choice.byType && choice.shape && choice.type == DynamicsShape::ROUNDED_RECTANGLE) {
    choice.shape = DynamicsShape::NewRoundedRectangle(choice.shape.GetSize(), radius);
  }
  state.SetShapeChoice(call, choice);
}

float DynamicsBodySettings::GetCornerRadius() const {
  return Call("DynamicsBodySettings::GetCornerRadius").Get<SettingsState>(*this).GetShapeChoice().cornerRadius;
}

void DynamicsBodySettings::SetMass(float mass) const {
  const Change call("DynamicsBodySettings::SetMass");
  if (mass != 0 && !(mass >= Limits::MIN_MASS && mass <= Limits::MASS)) {
    call.Refuse(Internal::Concat("mass is ", mass, "; it must be 0, or from ", Limits::MIN_MASS, " to ", Limits::MASS));
  }
  WriteSetting(call, *this, &BodySettings::mass, mass == 0 ? 0 : mass);  // not -0
  call.Edit<SettingsState>(*this).density = 0;
}

float DynamicsBodySettings::GetMass() const {
  auto& state = Call("DynamicsBodySettings::GetMass").Get<SettingsState>(*this);
  state.Weigh();
  return state.GetSettings().kinematic ? 0 : state.GetSettings().mass;
}

void DynamicsBodySettings::SetDensity(float density) const {
  const Change call("DynamicsBodySettings::SetDensity");
  call.Edit<SettingsState>(*this).SetDensity(call, call.InRange("density", density, 0, Limits::DENSITY));
}

float DynamicsBodySettings::GetDensity() const {
  return Call("DynamicsBodySettings::GetDensity").Get<SettingsState>(*this).density;
}

void DynamicsBodySettings::SetSurfaceVelocity(const Vector3& velocity) const {
  const Change call("DynamicsBodySettings::SetSurfaceVelocity");
  WriteSetting(call, *this, &BodySettings::surfaceVelocity, call.Within("velocity", velocity, Limits::SPEED));
}

Vector3 DynamicsBodySettings::GetSurfaceVelocity() const {
  return ReadSettings("DynamicsBodySettings::GetSurfaceVelocity", *this).surfaceVelocity;
}

void DynamicsBodySettings::SetAngularSleepVelocity(float speed) const {
  const Change call("DynamicsBodySettings::SetAngularSleepVelocity");
  WriteSetting(call, *this, &BodySettings::angularSleepVelocity,
               call.InRange("speed", speed, 0, Limits::ANGULAR_SPEED));
}

float DynamicsBodySettings::GetAngularSleepVelocity() const {
  return ReadSettings("DynamicsBodySettings::GetAngularSleepVelocity", *this)
      .angularSleepVelocity.value_or(SHOWN_ANGULAR_SLEEP_VELOCITY);
}

void DynamicsBodySettings::SetUserData(std::uint64_t data) const {
  Change("DynamicsBodySettings::SetUserData").Edit<SettingsState>(*this).userData = data;
}

std::uint64_t DynamicsBodySettings::GetUserData() const {
  return Call("DynamicsBodySettings::GetUserData").Get<SettingsState>(*this).userData;
}

void DynamicsBodySettings::SetKinematic(bool kinematic) const {
  WriteSetting(Change("DynamicsBodySettings::SetKinematic"), *this, &BodySettings::kinematic, kinematic);
}

bool DynamicsBodySettings::IsKinematic() const {
  return ReadSettings("DynamicsBodySettings::IsKinematic", *this).kinematic;
}

void DynamicsBodySettings::SetElasticity(float elasticity) const {
  const Change call("DynamicsBodySettings::SetElasticity");
  WriteSetting(call, *this, &BodySettings::elasticity, call.Share("elasticity", elasticity));
}

float DynamicsBodySettings::GetElasticity() const {
  return ReadSettings("DynamicsBodySettings::GetElasticity", *this).elasticity;
}

void DynamicsBodySettings::SetFriction(float friction) const {
  const Change call("DynamicsBodySettings::SetFriction");
  WriteSetting(call, *this, &BodySettings::friction, call.Share("friction", friction));
}

float DynamicsBodySettings::GetFriction() const {
  return ReadSettings("DynamicsBodySettings::GetFriction", *this).friction;
}

void DynamicsBodySettings::SetLinearDamping(float damping) const {
  const Change call("DynamicsBodySettings::SetLinearDamping");
  WriteSetting(call, *this, &BodySettings::linearDamping, call.Share("damping", damping));
}

float DynamicsBodySettings::GetLinearDamping() const {
  return ReadSettings("DynamicsBodySettings::GetLinearDamping", *this).linearDamping;
}

void DynamicsBodySettings::SetAngularDamping(float damping) const {
  const Change call("DynamicsBodySettings::SetAngularDamping");
  WriteSetting(call, *this, &BodySettings::angularDamping, call.Share("damping", damping));
}

float DynamicsBodySettings::GetAngularDamping() const {
  return ReadSettings("DynamicsBodySettings::GetAngularDamping", *this).angularDamping;
}

void DynamicsBodySettings::SetRollingResistance(float resistance) const {
  const Change call("DynamicsBodySettings::SetRollingResistance");
  WriteSetting(call, *this, &BodySettings::rollingResistance, call.Share("resistance", resistance));
}

float DynamicsBodySettings::GetRollingResistance() const {
  return ReadSettings("DynamicsBodySettings::GetRollingResistance", *this).rollingResistance;
}

void DynamicsBodySettings::SetConstantForce(const Vector3& force) const {
  const Change call("DynamicsBodySettings::SetConstantForce");
  WriteSetting(call, *this, &BodySettings::constantForce, call.Within("force", force, Limits::FORCE));
}

Vector3 DynamicsBodySettings::GetConstantForce() const {
  return ReadSettings("DynamicsBodySettings::GetConstantForce", *this).constantForce;
}

void DynamicsBodySettings::SetGravityScale(float scale) const {
  const Change call("DynamicsBodySettings::SetGravityScale");
  WriteSetting(call, *this, &BodySettings::gravityScale, call.Within("scale", scale, Limits::SCALE));
}

float DynamicsBodySettings::GetGravityScale() const {
  return ReadSettings("DynamicsBodySettings::GetGravityScale", *this).gravityScale;
}

void DynamicsBodySettings::SetRotationLocked(bool locked) const {
  WriteSetting(Change("DynamicsBodySettings::SetRotationLocked"), *this, &BodySettings::rotationLocked, locked);
}

bool DynamicsBodySettings::IsRotationLocked() const {
  return ReadSettings("DynamicsBodySettings::IsRotationLocked", *this).rotationLocked;
}

void DynamicsBodySettings::SetSleepEnabled(bool enabled) const {
  WriteSetting(Change("DynamicsBodySettings::SetSleepEnabled"), *this, &BodySettings::sleepEnabled, enabled);
}

bool DynamicsBodySettings::GetSleepEnabled() const {
  return ReadSettings("DynamicsBodySettings::GetSleepEnabled", *this).sleepEnabled;
}

void DynamicsBodySettings::SetLinearSleepVelocity(float speed) const {
  const Change call("DynamicsBodySettings::SetLinearSleepVelocity");
  WriteSetting(call, *this, &BodySettings::linearSleepVelocity, call.InRange("speed", speed, 0, Limits::SPEED));
}

float DynamicsBodySettings::GetLinearSleepVelocity() const {
  return ReadSettings("DynamicsBodySettings::GetLinearSleepVelocity", *this).linearSleepVelocity;
}

void DynamicsBodySettings::SetCollisionGroup(std::uint32_t bits) const {
  WriteFilter(Change("DynamicsBodySettings::SetCollisionGroup"), *this, &CollisionFilter::group, bits);
}

std::uint32_t DynamicsBodySettings::GetCollisionGroup() const {
  return ReadSettings("DynamicsBodySettings::GetCollisionGroup", *this).filter.group;
}

void DynamicsBodySettings::SetCollisionMask(std::uint32_t bits) const {
  WriteFilter(Change("DynamicsBodySettings::SetCollisionMask"), *this, &CollisionFilter::mask, bits);
}

std::uint32_t DynamicsBodySettings::GetCollisionMask() const {
  return ReadSettings("DynamicsBodySettings::GetCollisionMask", *this).filter.mask;
}

void DynamicsBodySettings::SetCollisionGroupIndex(std::int32_t index) const {
  WriteFilter(Change("DynamicsBodySettings::SetCollisionGroupIndex"), *this, &CollisionFilter::index, index);
}

std::int32_t DynamicsBodySettings::GetCollisionGroupIndex() const {
  return ReadSettings("DynamicsBodySettings::GetCollisionGroupIndex", *this).filter.index;
}

void DynamicsBodySettings::SetSensor(bool sensor) const {
  WriteSetting(Change("DynamicsBodySettings::SetSensor"), *this, &BodySettings::sensor, sensor);
}

bool DynamicsBodySettings::IsSensor() const { return ReadSettings("DynamicsBodySettings::IsSensor", *this).sensor; }

void DynamicsBodySettings::SetSensorMask(std::uint32_t groups) const {
  WriteSetting(Change("DynamicsBodySettings::SetSensorMask"), *this, &BodySettings::sensorMask, groups);
}

std::uint32_t DynamicsBodySettings::GetSensorMask() const {
  return ReadSettings("DynamicsBodySettings::GetSensorMask", *this).sensorMask;
}

void DynamicsBodySettings::SetOneWay(const Vector3& solidSide) const {
  const Change call("DynamicsBodySettings::SetOneWay");
  WriteSetting(call, *this, &BodySettings::oneWay,
               solidSide == Vector3::ZERO ? Vector3::ZERO : call.Direction("solidSide", solidSide));
}

Vector3 DynamicsBodySettings::GetOneWay() const {
  return ReadSettings("DynamicsBodySettings::GetOneWay", *this).oneWay;
}

}  // namespace DaliDynamics
