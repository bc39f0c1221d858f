#include "playground.h"

namespace DaliDynamics::Testing {
namespace {

DynamicsShape AnyShape(Dice& dice) {
  const Vector3 size = dice.Size();
  switch (dice.Below(5)) {
    case 0:
      return DynamicsShape::NewConvexHull({dice.Within(40), dice.Within(40), dice.Within(40), {0, 0, 30}, {0, 9, -30}});
    case 1:
      return DynamicsShape::NewPolygon({{-30, -20}, {0, dice.Between(-40, 15)}, {30, -20}, {30, 20}, {-30, 20}}, 40);
    case 2:
      return DynamicsShape::NewMesh(Mesh::NewPlane(size.x, size.y, 4, 3));
    case 3:
      return DynamicsShape::NewCompound({{DynamicsShape::NewCube(size), dice.Within(30), dice.Turn()},
                                         {DynamicsShape::NewSphere(12), dice.Within(40)}});
    default:
      return DynamicsShape::NewCapsule(size.y / 4, size.x);
  }
}

void ChangeTree(Playground& ground, Dice& dice) {
  const Actor actor = ground.Pick(dice);
  switch (dice.Below(7)) {
    case 0:
      return actor.Unparent();
    case 1:
      return ground.Pick(dice).Add(actor);
    case 2:
      actor.DisableDynamics();
      ground.modifiers.erase(actor.GetName());
      return;
    case 3:
      actor.EnableDynamics(DynamicsBodyConfig::New());
      return;
    default:
      return ground.stage.Add(actor);
  }
}

void ChangePose(Playground& ground, Dice& dice) {
  const Actor actor = ground.Pick(dice);
  switch (dice.Below(7)) {
    case 0:
      return actor.Teleport(dice.Place());
    case 1:
      return actor.SetPosition(dice.Place());
    case 2:
      return actor.SetOrientation(dice.Turn());
    case 3:
      return actor.SetSize(dice.Size());
    case 4:
      return actor.SetScale(dice.OneOf<Vector3>({Vector3::ONE, Vector3::ZERO, {2, 2, 2}, {0.5F, 1.5F, 1}, {-1, 1, 1}}));
    case 5:
      return actor.SetAnchorPoint(dice.OneOf({AnchorPoint::CENTER, AnchorPoint::TOP_LEFT}));
    default:
      return actor.SetPosition(actor.GetCurrentPosition() + dice.Within(3));
  }
}

void ChangeFilter(Playground& ground, Dice& dice) {
  const DynamicsBody body = ground.Pick(dice).GetDynamicsBody();
  switch (dice.Below(6)) {
    case 0:
      return body.SetCollisionGroup(dice.OneOf({1U, 2U, 0x80000000U, 0U}));
    case 1:
      return body.SetCollisionMask(dice.OneOf({1U, 3U, 0x80000001U, 0xFFFFFFFFU}));
    case 2:
      return body.SetCollisionGroupIndex(dice.OneOf({0, 1, -1}));
    case 3:
      return body.SetSensor(dice.OneIn(3));
    case 4:
      return body.SetSensorMask(dice.OneOf({0U, 1U, 2U}));
    default:
      return body.SetOneWay(dice.OneOf({Vector3::ZERO, -Vector3::YAXIS, Vector3::XAXIS}));
  }
}

void ChangeBody(Playground& ground, Dice& dice) {
  const DynamicsBody body = ground.Pick(dice).GetDynamicsBody();
  switch (dice.Below(12)) {
    case 0:
      return body.SetMass(dice.OneOf({0.0F, 1.0F, 0.01F, 500.0F}));
    case 1:
      return body.SetKinematic(dice.OneIn(2));
    case 2:
      return body.SetElasticity(dice.OneOf({0.0F, 0.5F, 1.0F}));
    case 3:
      body.SetRollingResistance(dice.OneOf({0.0F, 0.1F, 1.0F}));
      return body.SetFriction(dice.Between(0, 1));
    case 4:
      body.SetConstantForce(dice.OneIn(2) ? Vector3::ZERO : dice.Within(20));
      return body.SetGravityScale(dice.OneOf({0.0F, 1.0F, -1.0F}));
    case 5:
      return body.SetRotationLocked(dice.OneIn(2));
    case 6:
      return body.SetSleepEnabled(!dice.OneIn(4));
    case 7:
      return body.SetShape(AnyShape(dice));
    case 8:
      return body.SetDensity(dice.OneOf({0.0F, 1.0F, 1000.0F}));
    case 9:
      return body.SetSurfaceVelocity(dice.OneIn(2) ? Vector3::ZERO : dice.Within(200));
    case 10: {
      const auto modifier = [breaking = dice.Between(0, 600), factor = dice.Between(0, 1.2F)](
                                const DynamicsCollision& coming, ContactSettings& settings) {
        settings = {coming.GetImpactSpeed() < breaking, 2 * factor, factor};
      };
      body.SetContactModifier(modifier);
      ground.modifiers[body.GetActor().GetName()] = modifier;
      return;
    }
    default:
      return body.SetShape(
          dice.OneOf({DynamicsShape::SPHERE, DynamicsShape::CUBE, DynamicsShape::CAPSULE, DynamicsShape::CONE,
                      DynamicsShape::CYLINDER, DynamicsShape::ROUNDED_RECTANGLE}));
  }
}

void PushBody(Playground& ground, Dice& dice) {
  const DynamicsBody body = ground.Pick(dice).GetDynamicsBody();
  const Vector3 amount = dice.Within(dice.OneOf({1.0F, 1.0F, 1.0F, 30.0F}));
  switch (dice.Below(5)) {
    case 0:
      return body.SetLinearVelocity(amount * 400);
    case 1:
      return body.SetAngularVelocity({amount.z, amount.y, amount.x * 10});
    case 2:
      return body.ApplyImpulse(amount * 4, dice.Place());
    case 3:
      return body.ApplyForce(amount * 200);
    default:
      return body.WakeUp();
  }
}

void AddJoint(Playground& ground, Dice& dice) {
  const Actor actor = ground.Pick(dice);
  const Actor other = ground.Pick(dice);
  const Vector3 offset = dice.Within(30);
  switch (dice.Below(6)) {
    case 0:
      actor.AddDynamicsJoint(other, offset);
      return;
    case 1:
      actor.AddHingeJoint(other, offset);
      return;
    case 2:
      actor.AddSliderJoint(other, Vector3::XAXIS, -50, 50);
      return;
    case 3:
      actor.AddRopeJoint(other, 60, offset);
      return;
    case 4:
      actor.AddSpringJoint(other, dice.AnySpring(), 30, offset);
      return;
    default:
      actor.AddSpringJoint(offset + Vector3(150, 100, 0), dice.AnySpring());
  }
}

void ChangeJoint(Playground& ground, Dice& dice) {
  const Actor actor = ground.Pick(dice);
  const DynamicsJoint joint = actor.GetDynamicsJointByIndex(0);
  const int axes = 1 + static_cast<int>(dice.Below(63));
  switch (dice.Below(6)) {
    case 0:
      return joint.SetBreakingForce(dice.Between(0, 30));
    case 1:
      return joint.SetCollisionEnabled(dice.OneIn(2));
    case 2:
      joint.SetLinearLimit(axes & 7, dice.Between(-40, 20), 10);
      return joint.SetAngularLimit(axes & 56, Degree(dice.Between(-80, 60)), Degree(30));
    case 3:
      joint.SetSpringStiffness(axes, dice.OneOf({1.0F, 100.0F, 1e6F}));
      return joint.EnableSpring(axes, true);
    case 4:
      joint.SetMotorVelocity(axes, dice.Between(-9, 9));
      joint.SetMotorForce(axes, 50);
      return joint.EnableMotor(axes, true);
    default:
      return actor.RemoveDynamicsJoint(joint);
  }
}

}  // namespace

std::vector<Move> ListActorMoves() {
  return {{"replace", 4, [](Playground& ground, Dice& dice) { ground.Spawn(ground.Pick(dice), dice); }},
          {"tree", 5, ChangeTree},
          {"pose", 8, ChangePose},
          {"filter", 6, ChangeFilter},
          {"body", 8, ChangeBody},
          {"push", 4, PushBody},
          {"add joint", 2, AddJoint},
          {"change joint", 4, ChangeJoint}};
}

}  // namespace DaliDynamics::Testing
