#include "../support/dice.h"
#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

using IsSolid = std::function<bool(float x, float y)>;

/// Of the pixels' centres.
std::vector<std::uint8_t> DrawAlpha(int width, int height, const IsSolid& isSolid) {
  std::vector<std::uint8_t> alpha;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      alpha.push_back(isSolid(static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F) ? 128 : 127);
    }
  }
  return alpha;
}

float MeasureFilledArea(const DynamicsShape& shape) {
  float twice = 0;
  for (const std::vector<Vector2>& ring : shape.GetRings()) {
    for (std::size_t at = 0; at < ring.size(); ++at) {
      const Vector2& next = ring[(at + 1) % ring.size()];
      twice += ring[at].x * next.y - next.x * ring[at].y;
    }
  }
  return twice / 2;
}

TEST(ShapesFromAlpha, ARectangleOffCentreLinesUpExactlyAtAnyScale) {
  const auto alpha = DrawAlpha(20, 10, [](float x, float y) { return x > 12 && y < 4; });
  const DynamicsShape shape = DynamicsShape::NewFromAlpha(alpha, 20, 10, {200, 50, 7});
  EXPECT_EQ(shape.GetRings(), (std::vector<std::vector<Vector2>>{{{20, -25}, {100, -25}, {100, -5}, {20, -5}}}));
  EXPECT_EQ(shape.GetSize().z, 7);
}

TEST(ShapesFromAlpha, HolesAndIslandsStayWithinTheToleranceWithFewPoints) {
  for (const int side : {200, 4096}) {
    const float scale = static_cast<float>(side) / 200;
    const auto alpha = DrawAlpha(side, side, [scale](float x, float y) {
      const float radius = std::hypot(x / scale - 100, y / scale - 100);
      return radius < 30 || (radius > 60 && radius < 90);
    });
    const DynamicsShape shape = DynamicsShape::NewFromAlpha(alpha, side, side, {200, 200, 1});
    ASSERT_EQ(shape.GetRings().size(), 3U);
    for (const std::vector<Vector2>& ring : shape.GetRings()) {
      EXPECT_LT(ring.size(), 100U);
      for (std::size_t at = 0; at < ring.size(); ++at) {
        const float radius = (ring[at] + ring[(at + 1) % ring.size()]).Length() / 2;
        EXPECT_NEAR(std::remainder(radius, 30), 0, 1 + 0.71F / scale);
      }
    }
    EXPECT_NEAR(MeasureFilledArea(shape), PI * (90 * 90 - 60 * 60 + 30 * 30), 400);
  }
}

TEST(ShapesFromAlpha, HairlinesAndALonePixelSurviveALargeTolerance) {
  for (const IsSolid& isSolid :
       std::vector<IsSolid>{[](float /*x*/, float y) { return y == 20.5F; }, [](float x, float y) { return x == y; },
                            [](float x, float y) { return x == 3.5F && y == 3.5F; },
                            [](float x, float y) { return std::abs(std::hypot(x - 32, y - 32) - 25) < 1; }}) {
    const auto alpha = DrawAlpha(64, 64, isSolid);
    const auto pixels = static_cast<float>(std::ranges::count(alpha, 128));
    EXPECT_NEAR(MeasureFilledArea(DynamicsShape::NewFromAlpha(alpha, 64, 64, {64, 64, 1}, 5)), pixels, pixels / 3);
  }
}

TEST(ShapesFromAlpha, WithAFineToleranceAnyPixelsKeepTheirArea) {
  for (std::uint32_t seed = 1; seed <= 100; ++seed) {
    Dice dice(seed);
    const auto alpha = DrawAlpha(12, 9, [&dice](float, float) { return dice.OneIn(2); });
    const DynamicsShape shape = DynamicsShape::NewFromAlpha(alpha, 12, 9, {120, 90, 1}, 0.1F);
    EXPECT_NEAR(MeasureFilledArea(shape), static_cast<float>(std::ranges::count(alpha, 128)) * 100, 1) << seed;
  }
}

TEST(ShapesFromAlpha, B1_BadPicturesAreRefused) {
  const std::vector<std::uint8_t> four(4, 255);
  EXPECT_REFUSED(DynamicsShape::NewFromAlpha(std::vector<std::uint8_t>(4), 2, 2, Vector3::ONE), "empty");
  EXPECT_REFUSED(DynamicsShape::NewFromAlpha(four, 3, 2, Vector3::ONE), "alpha has 4 values");
  EXPECT_REFUSED(DynamicsShape::NewFromAlpha(four, Limits::PICTURE_SIDE + 1, 1, Vector3::ONE), "width");
  EXPECT_REFUSED(DynamicsShape::NewFromAlpha(four, 2, 2, {1, NAN, 1}), "size.y");
  EXPECT_REFUSED(DynamicsShape::NewFromAlpha(four, 2, 2, Vector3::ONE, 0), "tolerance");
  const auto squares = [](int side, float step) {
    return DrawAlpha(side, side, [step](float x, float y) {
      return std::fmod(x, 2 * step) < step && std::fmod(y, 2 * step) < step;
    });
  };
  EXPECT_REFUSED(DynamicsShape::NewFromAlpha(squares(2048, 1), 2048, 2048, {2048, 2048, 1}), "too ragged");
  EXPECT_REFUSED(DynamicsShape::NewFromAlpha(squares(512, 4), 512, 512, {512, 512, 1}), "larger tolerance");
}

TEST(ShapesFromPaths, TheDefaultToleranceFollowsThePathsSize) {
  for (const float radius : {0.01F, 0.5F, 8.0F, 12.0F, 500.0F}) {
    std::ostringstream path;
    path << "M0 0A" << radius << ' ' << radius << " 0 0 1 " << 2 * radius << " 0 " << radius << ' ' << radius
         << " 0 0 1 0 0";
    const std::string circle = path.str();
    EXPECT_NEAR(MeasureFilledArea(DynamicsShape::NewFromSvgPath(circle, 1)) / (PI * radius * radius), 1, 0.01F)
        << radius;
  }
}

TEST_IN_BOTH_WORLDS(Terrain);

TEST_P(Terrain, M5_AChainHasNoLidAndNoSeamsAndIsSolidFromBelow) {
  std::vector<Vector2> points{{-100, -200}};
  for (int index = 0; index <= 40; ++index) {
    points.emplace_back(25 * index - 100, 0);
  }
  points.emplace_back(900, -200);
  AddShape(*this, DynamicsShape::NewChain(points, 200), {}, 0);
  const Actor dropped = Ball("dropped", {-60, -300, 0});
  const Actor slider = Moving(WithFriction(Box("slider", {0, -10, 0}), 0), {400, 0, 0});
  const Actor riser = Ball("riser", {880, 200, 0});
  Body(riser).SetGravityScale(-1);
  Run(2);
  EXPECT_NEAR(Y(dropped), -10, HALF_PIXEL);
  EXPECT_NEAR(Y(riser), 10, HALF_PIXEL);
  EXPECT_TRUE(Near(VelocityOf(slider), {400, 0, 0}, 1));
  EXPECT_REFUSED(DynamicsShape::NewChain({{1, 1}}, 1), "points");
  EXPECT_REFUSED(DynamicsShape::NewChain({{1, 1}, {1, 1}}, 1), "one place");
}

TEST_P(Terrain, ACartSagsByItsSpringsWhateverItWeighsAndItsMotorDrivesIt) {
  for (const float mass : {2.0F, 30.0F}) {
    const TestScene scene(Planar());
    WithFriction(AddShape(scene, DynamicsShape::NewChain({{-200, 0}, {300, 0}, {5000, 0}}, 200), {}, 0), 1);
    const Actor cart = scene.Box("cart", {0, -50, 0}, {100, 20, 20});
    std::vector<DynamicsJoint> wheels;
    for (const float x : {-45.0F, 45.0F}) {
      wheels.push_back(
          cart.AddWheelJoint(WithFriction(scene.Ball("wheel", {x, -15, 0}, 30), 1), Vector3::YAXIS, Spring::GENTLE));
    }
    scene.Ticks(1);
    Body(cart).SetMass(mass);
    scene.Run(2);
    EXPECT_NEAR(Y(cart), -50 + GRAVITY / (2 * Spring::GENTLE.stiffness), HALF_PIXEL);
    for (const DynamicsJoint& wheel : wheels) {
      wheel.SetMotorVelocity(DynamicsJoint::ANGULAR_Z, 10);
      wheel.SetMotorForce(DynamicsJoint::ANGULAR_Z, mass / 5);
      wheel.EnableMotor(DynamicsJoint::ANGULAR_Z, true);
    }
    scene.Run(4);
    EXPECT_NEAR(VelocityOf(cart).x, 150, 2);
    EXPECT_NEAR(X(wheels[1].GetActor(false)) - X(cart), 45, HALF_PIXEL);
    EXPECT_REFUSED(wheels[0].SetLength(5), "no length");
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing
