#include "../support/finger.h"

namespace DaliDynamics::Testing {
namespace {

struct Fields : BothWorlds {
  Fields() { world.SetGravity({}); }

  /// The px/s² that a body at rest there gets.
  Vector3 Probe(const Vector3& position, std::uint32_t group = 1) const {
    const Actor ball = Ball("probe", position, 2);
    Body(ball).SetCollisionGroup(group);
    Ticks(1);
    ball.Unparent();
    return VelocityOf(ball) / TICK;
  }
};
INSTANTIATE_TEST_SUITE_P(, Fields, ::testing::Bool(), WorldName);

TEST_P(Fields, ActOnlyInTheirRegionAndOnTheirGroups) {
  const DynamicsField wind = DynamicsField::NewLinear(world, {60, 0, 0});
  const Actor panel = Turned(AddPlain(stage, {0, 0}, {100, 20}), 90);
  for (const auto& [region, inside, outside] :
       {std::tuple(Region::Circle({10, 0}, 50), Vector3(45, 35, 0), Vector3(46, 36, 0)),
        {Region::Rectangle({50, 50}, {0, -10}), {49, -9, 0}, {49, -11, 0}},
        {Region::Of(panel, 5), {14, 49, 0}, {16, 0, 0}}}) {
    wind.SetRegion(region);
    EXPECT_NEAR(Probe(inside).x, 60, 0.01F);
    EXPECT_EQ(Probe(outside).x, 0);
    wind.SetRegion(region.Inverted());
    EXPECT_EQ(Probe(inside).x, 0);
    EXPECT_NEAR(Probe(outside).x, 60, 0.01F);
  }
  wind.SetRegion({});
  wind.SetGroupMask(1U << 31U);
  EXPECT_EQ(Probe({}).x, 0);
  EXPECT_NEAR(Probe({}, 1U << 31U).x, 60, 0.01F);
}

TEST_P(Fields, FallOffBeyondTheCore) {
  const DynamicsField field = DynamicsField::NewRadial(world, {100, 0, 0}, 800);
  EXPECT_TRUE(Near(Probe({100, 80, 0}), {0, -800, 0}, 0.1F));
  field.SetFalloff(1);
  EXPECT_TRUE(Near(Probe({20, 0, 0}), {200, 0, 0}, 0.1F));
  EXPECT_TRUE(Near(Probe({95, 0, 0}), {200, 0, 0}, 0.1F));
  EXPECT_EQ(Probe({100, 0, 0}), Vector3::ZERO);
}

TEST_P(Fields, NoiseIsSmoothBoundedAndWithoutBias) {
  DynamicsField::NewNoise(world, 600, 100);
  Vector3 sum;
  float strongest = 0;
  for (int place = -200; place < 200; ++place) {
    const Vector3 point(static_cast<float>(place) * 137, static_cast<float>(place) * 59, 0);
    const Vector3 pull = Probe(point);
    EXPECT_TRUE(Near(Probe(point + Vector3::XAXIS), pull, 600 * 2 * 1.5F * 1.42F / 100));  // the steepest blend
    strongest = std::max({strongest, std::abs(pull.x), std::abs(pull.y)});
    sum += pull;
  }
  EXPECT_GT(strongest, 400);
  EXPECT_LE(strongest, 600.1F);
  EXPECT_LT(sum.Length() / 400, 60);
}

TEST_P(Fields, ACustomOneSeesTheBodyAndCannotSpoilTheWorld) {
  const DynamicsField field = DynamicsField::NewCustom(world, [this](const FieldSample& sample) {
    EXPECT_EQ(world.FindBody(sample.body).GetMass(), sample.mass);
    if (sample.position.x < 0) {
      world.FindBody(sample.body).GetActor().Unparent();
    }
    return Vector3(0, sample.position.x > 500 ? NAN : sample.position.x, 0);
  });
  EXPECT_NEAR(Probe({120, 0, 0}).y, 120, 0.01F);
  for (const float x : {-10.0F, 600.0F}) {
    const Actor ball = Ball("ball", {x, 0, 0});
    EXPECT_THROW(stage.Update(TICK), DaliException);
    EXPECT_EQ(PositionOf(ball), Vector3(x, 0, 0));
    EXPECT_TRUE(ball.OnStage());
    ball.Unparent();
  }
}

TEST_P(Fields, BodiesThatHaveSettledInASteadyFieldSleep) {
  DynamicsField::NewRadial(world, {}, 900);
  DynamicsField::NewDrag(world, 4);
  std::vector<Actor> bubbles;
  for (int index = 0; index < 20; ++index) {
    const auto number = static_cast<float>(index);
    bubbles.push_back(Ball("bubble", Turn(number * 137).Rotate({100 + number * 20, 0, 0}), 40 + number));
    Body(bubbles.back()).SetRotationLocked(true);
  }
  EXPECT_TRUE(Settle(10));
  for (const Actor& bubble : bubbles) {
    EXPECT_LT(PositionOf(bubble).Length(), 170);
  }
}

TEST_P(Fields, ALoneBodySleepsWhereThePullsBalance) {
  world.SetGravity({0, 10, 0});
  DynamicsField::NewSpring(world, {5000, 0, 0}, Spring::GENTLE);
  const Actor ball = Ball("ball", {});
  EXPECT_TRUE(Settle(4));
  EXPECT_TRUE(Near(PositionOf(ball), {5000, GRAVITY / 100, 0}, 0.1F));
}

TEST_P(Fields, EveryChangeWakesWhatItConcernsAndNothingElse) {
  world.SetGravity({0, 10, 0});
  Floor();
  const Actor box = Box("box", {0, -10, 0});
  const Actor distant = Box("distant", {900, -10, 0});
  const Actor area = AddPlain(stage, {0, 0}, {100, 100});
  const DynamicsField field = DynamicsField::NewLinear(world, {0, 50, 0});
  field.SetRegion(Region::Of(area));
  const std::vector<std::function<void()>> changes{[&] { field.SetStrength(2); },   [&] { field.SetEnabled(false); },
                                                   [&] { field.SetEnabled(true); }, [&] { area.SetPosition(500, 0); },
                                                   [&] { area.SetPosition(0, 0); }, [&] { field.Remove(); }};
  for (const auto& change : changes) {
    ASSERT_TRUE(Settle());
    change();
    EXPECT_FALSE(stage.IsIdle());
    Ticks(1);
    EXPECT_FALSE(Body(box).IsSleeping());
    EXPECT_TRUE(Body(distant).IsSleeping());
  }
  Run(0.2F);
  EXPECT_NEAR(Body(box).GetContacts().at(0).GetImpactForce(), 10, 0.2F);
}

TEST_P(Fields, AChangingOneKeepsItsBodiesAwakeUntilItIsOff) {
  const Actor ball = Ball("ball", {});
  DynamicsField::NewDrag(world, 50);
  const DynamicsField breeze = DynamicsField::NewNoise(world, 20, 100, 1);
  EXPECT_FALSE(Settle(2));
  EXPECT_EQ(world.GetAwakeActors(), std::vector{ball});
  breeze.SetEnabled(false);
  EXPECT_TRUE(Settle(1));
}

TEST_P(Fields, LeaveSnappedBodiesAloneAndEndWithTheirWorld) {
  const Actor ball = Ball("ball", {});
  const DynamicsField wind = DynamicsField::NewLinear(world, {600, 0, 0});
  Run(0.1F);
  Body(ball).SnapTo({});
  EXPECT_TRUE(Settle(2));
  Body(ball).ReleaseSnap();
  Run(0.1F);
  EXPECT_NEAR(VelocityOf(ball).x, 60, 0.01F);
  stage.TerminateDynamics();
  stage.InitializeDynamics(WorldConfig(Planar()));
  wind.SetStrength(2);
  Run(0.1F);
  EXPECT_NEAR(VelocityOf(ball).x, 60, 0.01F);
}

}  // namespace
}  // namespace DaliDynamics::Testing
