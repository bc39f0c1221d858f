#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Density);

TEST_P(Density, TheMassIsItTimesTheAreaOrTheVolume) {
  struct Case {
    DynamicsShape shape;
    float area;  // m²
    float volume;
  };
  const DynamicsShape cube = DynamicsShape::NewCube({100, 50, 20});
  const std::vector<Case> cases{
      {cube, 0.5F, 0.1F},
      {DynamicsShape::NewSphere(50), PI / 4, PI / 6},
      {DynamicsShape::NewCapsule(50, 100), 1 + PI / 4, PI / 4 + PI / 6},
      {DynamicsShape::NewCylinder(50, 200), 2, PI / 2},
      {DynamicsShape::NewCone(50, 300), 1.5F, PI / 4},
      {DynamicsShape::NewRoundedRectangle({200, 100, 10}, 50), 1 + PI / 4, (1 + PI / 4) / 10},
      {DynamicsShape::NewPolygon({{0, 0}, {200, 0}, {200, 100}, {100, 100}, {100, 200}, {0, 200}}, 50), 3, 1.5F},
      {DynamicsShape::NewCompound({{cube, {-100, 0, 0}, {}}, {cube, {100, 0, 0}, Turn(30)}}), 1, 0.2F}};
  for (const auto& [shape, area, volume] : cases) {
    SWEEP("type " << shape.GetType());
    const DynamicsBody body = Body(AddShape(*this, shape, {}));
    body.SetDensity(7);
    EXPECT_EQ(body.GetDensity(), 7);
    EXPECT_NEAR(body.GetMass() / (7 * (Planar() ? area : volume)), 1, 0.001F);
  }
}

TEST_P(Density, ItFollowsSizeScaleAndShapeUntilAMassIsSet) {
  world.SetGravity({});
  const Actor parent = Actor::New();
  stage.Add(parent);
  const Actor box = Box("box", {}, {100, 100, 100});
  parent.Add(box);
  const DynamicsBody body = Body(box);
  body.SetDensity(3);
  box.SetSize(200, 100, 100);
  EXPECT_FLOAT_EQ(body.GetMass(), 6);
  parent.SetScale(2);
  const float scaled = Planar() ? 24 : 48;
  body.ApplyImpulse({scaled, 0, 0});
  EXPECT_NEAR(VelocityOf(box).x, PX_PER_METRE, 0.01F);
  body.SetShape(DynamicsShape::NewCube({50, 100, 100}));
  EXPECT_FLOAT_EQ(body.GetMass(), scaled / 4);
  body.SetMass(5);
  EXPECT_EQ(body.GetDensity(), 0);
  parent.SetScale(1);
  EXPECT_EQ(body.GetMass(), 5);
}

TEST_P(Density, AConfigPassesItOnAndTheUnitCounts) {
  const DynamicsWorldConfig worldConfig = WorldConfig(Planar());
  worldConfig.SetUnit(0.02F);
  const TestScene scene(worldConfig);
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetDensity(2);
  const Actor box = Actor::New();
  box.SetSize(100, 100, 100);
  const DynamicsBody body = box.EnableDynamics(config);
  EXPECT_EQ(body.GetMass(), 1);
  scene.stage.Add(box);
  EXPECT_FLOAT_EQ(body.GetMass(), Planar() ? 8 : 16);
}

TEST_P(Density, E10ASleeperThatGrowsReportsItsNewWeight) {
  Floor();
  const Actor box = Box("box", {0, -50, 0}, {100, 100, 100});
  Body(box).SetDensity(3);
  ASSERT_TRUE(Settle());
  box.SetSize(300, 100, 100);
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(Body(box).GetContacts().at(0).GetImpactForce(), 90, 1.8F);
}

TEST_P(Density, StaticBodiesStayStaticAndKinematicOnesKeepItForLater) {
  const DynamicsBody floor = Body(Floor());
  floor.SetDensity(5);
  EXPECT_EQ(floor.GetMass(), 0);
  const DynamicsBody box = Body(Kinematic(Box("box", {0, -500, 0}, {100, 100, 100})));
  box.SetDensity(5);
  EXPECT_EQ(box.GetMass(), 0);
  box.SetKinematic(false);
  EXPECT_FLOAT_EQ(box.GetMass(), 5);
  box.SetDensity(0);
  box.GetActor().SetScale(2);
  EXPECT_FLOAT_EQ(box.GetMass(), 5);
}

TEST_P(Density, B1TheMassStaysWithinItsLimitsAndBadValuesAreRefused) {
  const Actor box = Box("box", {}, {1000, 1000, 1000});
  Body(box).SetDensity(Limits::DENSITY);
  EXPECT_EQ(Body(box).GetMass(), Limits::MASS);
  Body(box).SetDensity(1);
  box.SetScale(0);
  EXPECT_EQ(Body(box).GetMass(), Limits::MIN_MASS);
  for (const float bad : {-1.0F, NAN, INFINITY}) {
    EXPECT_THROW(Body(box).SetDensity(bad), DaliException);
  }
  EXPECT_THROW(Body(box).SetMass(-1), DaliException);
  EXPECT_EQ(Body(box).GetDensity(), 1);
}

}  // namespace
}  // namespace DaliDynamics::Testing
