#include "refusals.h"

namespace DaliDynamics::Testing {
namespace {

TEST(BadStructure, B1_DegenerateShapesAndMeshes) {
  ExpectRefused({
      CALL(DynamicsShape::NewConvexHull({})),
      CALL(DynamicsShape::NewConvexHull({{0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {5, 5, 5}})),
      CALL(DynamicsShape::NewPolygon({{0, 0}, {9, 0}}, 1)),
      CALL(DynamicsShape::NewPolygon({{0, 0}, {4, 4}, {9, 9}}, 1)),
      CALL(DynamicsShape::NewPolygon({{0, 0}, {20, 9}, {20, 0}, {0, 30}}, 1)),
      CALL(DynamicsShape::NewCompound({})),
      CALL(Mesh::New({}, {})),
      CALL(Mesh::New({{}, {9, 0, 0}, {0, 9, 0}}, {0, 1, 2, 0})),
      CALL(Mesh::New({{}, {9, 0, 0}, {0, 9, 0}}, {0, 1, 1})),
      CALL(Mesh::New({{}, {4, 0, 0}, {9, 0, 0}}, {0, 1, 2})),
      CALL(Mesh::NewPlane(9, 9, 1, 2)),
      CALL(Mesh::NewPlane(9, 9, 2, -1)),
      CALL(Mesh::NewPlane(9, 9, 65536, 65536)),
  });
}

TEST(BadStructure, B1_ShapesThatABodyCannotHave) {
  ExpectRefused({
      CALL(s.config.SetShape(DynamicsShape::CONVEX_HULL)),
      CALL(s.body.SetShape(DynamicsShape::POLYGON)),
      CALL(s.body.SetShape(DynamicsShape::COMPOUND, Vector3::ONE)),
      CALL(s.body.SetShape(DynamicsShape::MESH)),

      CALL(s.config.SetShape(static_cast<DynamicsShape::ShapeType>(15))),
  });
}

TEST(BadStructure, B1_IndicesAndAxesOutOfRange) {
  ExpectRefused({
      CALL(s.actor.GetChildAt(1)),
      CALL(s.actor.GetDynamicsJointByIndex(-1)),
      CALL(s.actor.GetDynamicsJointByIndex(2)),
      CALL(Mesh::New({{}, {9, 0, 0}, {0, 9, 0}}, {0, 1, 3})),
      CALL(s.joint.SetLinearLimit(64 | 1, -1, 1)),
      CALL(s.joint.SetAngularLimit(64 | 32, Degree(-1), Degree(1))),
      CALL(s.joint.EnableSpring(64 | 1, true)),
      CALL(s.joint.SetSpringStiffness(64 | 1, 1)),
      CALL(s.joint.SetSpringDamping(64 | 1, 1)),
      CALL(s.joint.SetSpringCenterPoint(64 | 1, 1)),
      CALL(s.joint.EnableMotor(64 | 1, true)),
      CALL(s.joint.SetMotorVelocity(64 | 1, 1)),
      CALL(s.joint.SetMotorForce(64 | 1, 1)),
  });
  static constexpr auto TWO_AXES = static_cast<DynamicsJoint::AxisIndex>(1 | 2);
  ExpectRefused({
      CALL(s.joint.GetLimit(TWO_AXES)),
      CALL(s.joint.GetCurrentPosition(TWO_AXES)),
      CALL(s.joint.IsSpringEnabled(TWO_AXES)),
      CALL(s.joint.GetSpringStiffness(TWO_AXES)),
      CALL(s.joint.GetSpringDamping(TWO_AXES)),
      CALL(s.joint.GetSpringCenterPoint(TWO_AXES)),
      CALL(s.joint.IsMotorEnabled(TWO_AXES)),
      CALL(s.joint.GetMotorVelocity(TWO_AXES)),
      CALL(s.joint.GetMotorForce(TWO_AXES)),
  });
}

TEST(BadStructure, B1_CyclesInTheTree) {
  ExpectRefused({
      CALL(s.actor.Add(s.actor)),
      CALL(s.child.Add(s.actor)),
      CALL(s.child.Add(s.stage.GetRootLayer())),
      CALL(s.stage.Add(s.stage.GetRootLayer())),
  });
}

TEST(BadStructure, B1_JointsToItselfToNoBodyOrToAnotherStage) {
  ExpectRefused({
      CALL(s.actor.AddDynamicsJoint(s.actor, {})),
      CALL(s.actor.AddHingeJoint(s.actor, {})),
      CALL(s.actor.AddSliderJoint(s.actor, Vector3::XAXIS, 0, 1)),
      CALL(s.actor.AddRopeJoint(s.actor, 1)),
      CALL(s.actor.AddSpringJoint(s.actor, Spring::QUICK)),
      CALL(s.actor.AddDynamicsJoint(s.child, {})),
      CALL(s.child.AddDynamicsJoint(s.actor, {})),
      CALL(s.child.AddRopeJoint(Vector3::ONE, 1)),
      CALL(s.actor.AddDynamicsJoint(Subjects().actor, {})),
      CALL(s.actor.AddRopeJoint(Subjects().actor, 1)),
      CALL(s.joint.SetLength(1)),
  });
}

TEST(BadStructure, B1_EmptyArguments) {
  ExpectRefused({
      CALL(s.stage.Add(Actor())),
      CALL(s.stage.Remove(Actor())),
      CALL(s.stage.InitializeDynamics(DynamicsWorldConfig())),
      CALL(s.actor.Add(Actor())),
      CALL(s.actor.Remove(Actor())),
      CALL(s.child.EnableDynamics(DynamicsBodyConfig())),
      CALL(s.actor.AddDynamicsJoint(Actor(), {})),
      CALL(s.actor.AddDynamicsJoint(Actor(), {}, {})),
      CALL(s.actor.AddHingeJoint(Actor(), {})),
      CALL(s.actor.AddSliderJoint(Actor(), Vector3::XAXIS, 0, 1)),
      CALL(s.actor.AddRopeJoint(Actor(), 1)),
      CALL(s.actor.AddSpringJoint(Actor(), Spring::QUICK)),
      CALL(s.actor.GetDynamicsJoint(Actor())),
      CALL(s.actor.RemoveDynamicsJoint(DynamicsJoint())),
      CALL(s.body.SetShape(DynamicsShape())),
      CALL(s.config.SetShape(DynamicsShape())),
      CALL(s.world.ShapeCast(DynamicsShape(), {}, Vector3::ONE)),
      CALL(s.world.QueryShape(DynamicsShape(), {})),
      CALL(DynamicsShape::NewMesh(Mesh())),
      CALL(DynamicsShape::NewCompound({{s.shape}, {DynamicsShape()}})),
      CALL(MeshActor::New(Mesh())),
  });
}

struct Hearer {
  void Hear(const DynamicsWorld& /*world*/, const DynamicsCollision& /*collision*/) { ++heard; }
  int heard = 0;
};

TEST(BadStructure, B1_NullSlots) {
  ExpectRefused({
      CALL(s.world.SignalCollision().Connect(nullptr)),
      CALL(s.world.SignalCollision().Connect(nullptr, [](auto, auto) {})),
      CALL(s.world.SignalCollision().Connect(static_cast<Hearer*>(nullptr), &Hearer::Hear)),
  });
}

}  // namespace
}  // namespace DaliDynamics::Testing
