#include "refusals.h"

namespace DaliDynamics::Testing {
namespace {

TEST(BadNumbers, B1_Coordinates) {
  ExpectNumbersRefused({2 * Limits::COORDINATE, -2 * Limits::COORDINATE},
                       {
                           CALL(s.actor.SetPosition(bad, 1)),
                           CALL(s.actor.SetPosition(1, bad, 1)),
                           CALL(s.actor.SetPosition({1, 1, bad})),
                           CALL(s.child.SetPosition(1, bad)),
                           CALL(s.actor.Teleport({1, bad, 1})),
                           CALL(s.body.ApplyImpulse({1, 1, 1}, {bad, 1, 1})),
                           CALL(s.body.ApplyForce({1, 1, 1}, {1, bad, 1})),
                           CALL(s.world.RayCast({bad, 1, 1}, {})),
                           CALL(s.world.RayCast({}, {1, bad, 1})),
                           CALL(s.world.RayCastAll({bad, 1, 1}, {})),
                           CALL(s.world.RayCastAll({}, {1, 1, bad})),
                           CALL(s.world.ShapeCast(s.shape, {bad, 1, 1}, {})),
                           CALL(s.world.ShapeCast(s.shape, {}, {1, bad, 1})),
                           CALL(s.world.QueryPoint({1, bad, 1})),
                           CALL(s.world.QueryBox({bad, 1, 1}, {})),
                           CALL(s.world.QueryBox({}, {1, 1, bad})),
                           CALL(s.world.QueryShape(s.shape, {bad, 1, 1})),
                           CALL(Mesh::New({{}, {9, 0, 0}, {bad, 9, 0}}, {0, 1, 2})),
                           CALL(DynamicsShape::NewConvexHull({{}, {9, 0, 0}, {0, 9, 0}, {bad, 0, 9}})),
                           CALL(DynamicsShape::NewPolygon({{0, 0}, {9, 0}, {bad, 9}}, 1)),
                           CALL(DynamicsShape::NewCompound({{s.shape, {1, bad, 1}}})),
                       });
}

TEST(BadNumbers, B1_Sizes) {
  ExpectNumbersRefused({-1, 2 * Limits::COORDINATE}, {
                                                         CALL(s.stage.SetSize({1, bad})),
                                                         CALL(s.actor.SetSize(bad, 1)),
                                                         CALL(s.actor.SetSize(1, 1, bad)),
                                                         CALL(s.child.SetSize(Vector2(1, bad))),
                                                         CALL(s.body.SetCornerRadius(bad)),
                                                         CALL(s.config.SetCornerRadius(bad)),
                                                         CALL(s.body.SetShape(DynamicsShape::CUBE, {1, 1, bad})),
                                                         CALL(s.config.SetShape(DynamicsShape::CAPSULE, {1, bad, 1})),
                                                         CALL(DynamicsShape::NewCapsule(1, bad)),
                                                         CALL(DynamicsShape::NewRoundedRectangle({9, 9, 9}, bad)),
                                                         CALL(DynamicsShape::NewPolygon({{0, 0}, {9, 0}, {0, 9}}, bad)),
                                                     });
}

TEST(BadNumbers, B1_SizesThatMayNotBeZero) {
  ExpectNumbersRefused({0, -1, 2 * Limits::COORDINATE}, {
                                                            CALL(s.body.SetShape(DynamicsShape::SPHERE, {bad, 1, 1})),
                                                            CALL(DynamicsShape::NewCube({1, bad, 1})),
                                                            CALL(DynamicsShape::NewSphere(bad)),
                                                            CALL(DynamicsShape::NewCapsule(bad, 1)),
                                                            CALL(DynamicsShape::NewCone(bad, 1)),
                                                            CALL(DynamicsShape::NewCone(1, bad)),
                                                            CALL(DynamicsShape::NewCylinder(bad, 1)),
                                                            CALL(DynamicsShape::NewCylinder(1, bad)),
                                                            CALL(DynamicsShape::NewRoundedRectangle({bad, 9, 9}, 1)),
                                                            CALL(Mesh::NewPlane(bad, 1, 2, 2)),
                                                            CALL(Mesh::NewPlane(1, bad, 2, 2)),
                                                        });
}

TEST(BadNumbers, B1_OrientationsAndAxes) {
  ExpectNumbersRefused({0}, {
                                CALL(s.actor.SetOrientation(Quaternion(bad, 0, 0, 0))),
                                CALL(s.actor.SetOrientation(Degree(5), {0, 0, bad})),
                                CALL(s.world.ShapeCast(s.shape, {}, {1, 1, 1}, Quaternion(0, bad, 0, 0))),
                                CALL(s.world.QueryShape(s.shape, {}, Quaternion(0, 0, bad, 0))),
                                CALL(s.actor.AddHingeJoint(s.other, {}, {0, 0, bad})),
                                CALL(s.actor.AddSliderJoint(s.other, {bad, 0, 0}, 0, 1)),
                                CALL(DynamicsShape::NewCompound({{s.shape, {}, Quaternion(0, 0, 0, bad)}})),
                                CALL(Quaternion(Degree(5), {bad, 0, 0})),
                            });
}

TEST(BadNumbers, B1_WhatNeedOnlyBeFinite) {
  ExpectNumbersRefused({}, {
                               CALL(s.actor.SetOrientation(Radian(bad), Vector3::ZAXIS)),
                               CALL(s.actor.SetParentOrigin({1, bad, 1})),
                               CALL(s.actor.SetAnchorPoint({1, 1, bad})),
                               CALL(s.actor.SetColor({0, 0, 0, bad})),
                               CALL(s.body.SetElasticity(bad)),
                               CALL(s.body.SetFriction(bad)),
                               CALL(s.body.SetDensity(bad)),
                               CALL(s.body.SetSurfaceVelocity({0, bad, 0})),
                               CALL(s.body.SetLinearDamping(bad)),
                               CALL(s.body.SetAngularDamping(bad)),
                               CALL(s.body.SetOneWay({1, bad, 1})),
                               CALL(s.config.SetElasticity(bad)),
                               CALL(s.config.SetFriction(bad)),
                               CALL(s.config.SetLinearDamping(bad)),
                               CALL(s.config.SetAngularDamping(bad)),
                               CALL(s.config.SetOneWay({bad, 1, 1})),
                               CALL(s.world.SetBoundary(s.child, {.elasticity = bad})),
                               CALL(s.world.SetBoundary(s.child, {.friction = bad})),
                               CALL(s.joint.SetSpringDamping(DynamicsJoint::LINEAR_X, bad)),
                               CALL(s.joint.SetSpringCenterPoint(DynamicsJoint::LINEAR_X, bad)),
                               CALL(Quaternion(Radian(bad), Vector3::ZAXIS)),
                           });
}

TEST(BadNumbers, B1_TimesAndRates) {
  ExpectNumbersRefused({-0.001F}, {
                                      CALL(s.stage.Update(bad)),
                                      CALL(Spring::FromDuration(bad)),
                                  });
  ExpectNumbersRefused({-2, 2}, {
                                    CALL(Spring::FromDuration(1, bad)),
                                });
  ExpectNumbersRefused({0, Limits::MIN_TICK_RATE / 2, 2 * Limits::TICK_RATE}, {
                                                                                  CALL(s.worldConfig.SetTickRate(bad)),
                                                                              });
  ExpectRefused({
      CALL(s.worldConfig.SetSimulationSubSteps(0)),
      CALL(s.worldConfig.SetSimulationSubSteps(-1)),
      CALL(s.worldConfig.SetSimulationSubSteps(Limits::SUB_STEPS + 1)),
  });
}

TEST(BadNumbers, B1_MassesScalesUnitsAndGravity) {
  ExpectNumbersRefused({-1, Limits::MIN_MASS / 2, 2 * Limits::MASS}, {
                                                                         CALL(s.body.SetMass(bad)),
                                                                         CALL(s.config.SetMass(bad)),
                                                                     });
  ExpectNumbersRefused({2 * Limits::SCALE, -2 * Limits::SCALE}, {
                                                                    CALL(s.actor.SetScale(bad)),
                                                                    CALL(s.child.SetScale(1, 2, bad)),
                                                                    CALL(s.body.SetGravityScale(bad)),
                                                                    CALL(s.config.SetGravityScale(bad)),
                                                                });
  ExpectNumbersRefused({-1, 0, Limits::MIN_UNIT / 2, 2 * Limits::UNIT}, {
                                                                            CALL(s.worldConfig.SetUnit(bad)),
                                                                        });
  ExpectNumbersRefused({2 * Limits::GRAVITY, -2 * Limits::GRAVITY}, {
                                                                        CALL(s.world.SetGravity({1, bad, 1})),
                                                                        CALL(s.worldConfig.SetGravity({1, 1, bad})),
                                                                    });
}

TEST(BadNumbers, B1_SpeedsAndForces) {
  ExpectNumbersRefused({2 * Limits::SPEED, -2 * Limits::SPEED},
                       {
                           CALL(s.body.SetLinearVelocity({1, bad, 1})),
                           CALL(s.joint.SetMotorVelocity(DynamicsJoint::LINEAR_X, bad)),
                       });
  ExpectNumbersRefused({2 * Limits::ANGULAR_SPEED, -2 * Limits::ANGULAR_SPEED},
                       {
                           CALL(s.body.SetAngularVelocity({1, 1, bad})),
                       });
  ExpectNumbersRefused({-1, 2 * Limits::SPEED}, {
                                                    CALL(s.body.SetLinearSleepVelocity(bad)),
                                                    CALL(s.body.SetAngularSleepVelocity(bad)),
                                                    CALL(s.config.SetLinearSleepVelocity(bad)),
                                                    CALL(s.config.SetAngularSleepVelocity(bad)),
                                                });
  ExpectNumbersRefused({2 * Limits::FORCE, -2 * Limits::FORCE}, {
                                                                    CALL(s.body.ApplyImpulse({1, bad, 1})),
                                                                    CALL(s.body.ApplyImpulse({1, bad, 1}, {})),
                                                                    CALL(s.body.ApplyAngularImpulse({1, 1, bad})),
                                                                    CALL(s.body.ApplyForce({bad, 1, 1})),
                                                                    CALL(s.body.ApplyForce({bad, 1, 1}, {})),
                                                                    CALL(s.body.ApplyTorque({1, 1, bad})),
                                                                });
}

TEST(BadNumbers, B1_Joints) {
  ExpectNumbersRefused({2 * Limits::COORDINATE, -2 * Limits::COORDINATE},
                       {
                           CALL(s.actor.AddDynamicsJoint(s.other, {bad, 1, 1})),
                           CALL(s.actor.AddDynamicsJoint(s.other, {1, bad, 1}, {})),
                           CALL(s.actor.AddDynamicsJoint(s.other, {}, {1, 1, bad})),
                           CALL(s.actor.AddHingeJoint(s.other, {bad, 1, 1})),
                           CALL(s.actor.AddSliderJoint(s.other, Vector3::XAXIS, bad, 1)),
                           CALL(s.actor.AddSliderJoint(s.other, Vector3::XAXIS, 0, bad)),
                           CALL(s.actor.AddRopeJoint(s.other, 1, {bad, 1, 1})),
                           CALL(s.actor.AddRopeJoint(s.other, 1, {}, {bad, 1, 1})),
                           CALL(s.actor.AddRopeJoint(Vector3(1, bad, 1), 1)),
                           CALL(s.actor.AddRopeJoint(Vector3::ONE, 1, {1, bad, 1})),
                           CALL(s.actor.AddSpringJoint(s.other, Spring::QUICK, 1, {bad, 1, 1})),
                           CALL(s.actor.AddSpringJoint(s.other, Spring::QUICK, 1, {}, {bad, 1, 1})),
                           CALL(s.actor.AddSpringJoint(Vector3(1, bad, 1), Spring::QUICK)),
                           CALL(s.actor.AddSpringJoint(Vector3::ONE, Spring::QUICK, 1, {1, bad, 1})),
                           CALL(s.joint.SetLinearLimit(DynamicsJoint::LINEAR_X, bad, 1)),
                           CALL(s.joint.SetLinearLimit(DynamicsJoint::LINEAR_X, -1, bad)),
                       });
  ExpectNumbersRefused({-1, 2 * Limits::COORDINATE}, {
                                                         CALL(s.actor.AddRopeJoint(s.other, bad)),
                                                         CALL(s.actor.AddRopeJoint(Vector3::ONE, bad)),
                                                         CALL(s.actor.AddSpringJoint(s.other, Spring::QUICK, bad)),
                                                         CALL(s.actor.AddSpringJoint(Vector3::ONE, Spring::QUICK, bad)),
                                                         CALL(s.rope.SetLength(bad)),
                                                     });
  ExpectNumbersRefused({-361, 361},
                       {
                           CALL(s.joint.SetAngularLimit(DynamicsJoint::ANGULAR_Z, Degree(bad), Degree(1))),
                           CALL(s.joint.SetAngularLimit(DynamicsJoint::ANGULAR_Z, Degree(-1), Degree(bad))),
                       });
  ExpectNumbersRefused({-1, 2 * Limits::FORCE}, {
                                                    CALL(s.actor.AddSpringJoint(s.other, {bad, 1})),
                                                    CALL(s.actor.AddSpringJoint(Vector3::ONE, {1, bad})),
                                                    CALL(s.joint.SetSpringStiffness(DynamicsJoint::LINEAR_X, bad)),
                                                    CALL(s.joint.SetMotorForce(DynamicsJoint::ANGULAR_Z, bad)),
                                                    CALL(s.joint.SetBreakingForce(bad)),
                                                });
}

TEST(BadNumbers, B1_TheMessageNamesTheArgumentItsValueAndWhatIsAllowed) {
  const std::string message = Refusal(Subjects(), CALL(s.worldConfig.SetSimulationSubSteps(4321)));
  for (const char* part : {"SetSimulationSubSteps", "subSteps", "4321", "1000"}) {
    EXPECT_NE(message.find(part), std::string::npos) << message;
  }
}

TEST(BadNumbers, B1_SharesAreClampedRatherThanRefused) {
  const Subjects s;
  s.body.SetElasticity(2);
  s.body.SetFriction(-1);
  s.body.SetLinearDamping(2);
  s.body.SetAngularDamping(-1);
  EXPECT_EQ(s.body.GetElasticity(), 1);
  EXPECT_EQ(s.body.GetFriction(), 0);
  EXPECT_EQ(s.body.GetLinearDamping(), 1);
  EXPECT_EQ(s.body.GetAngularDamping(), 0);
}

}  // namespace
}  // namespace DaliDynamics::Testing
