#include "../support/contract-checks.h"

#include <numbers>
#include <sstream>

namespace DaliDynamics::Testing {
namespace {

constexpr float HALF_TURN = std::numbers::pi_v<float>;

TEST(Values, VectorArithmetic) {
  const Vector3 a(1, 2, 2);
  const Vector3 b(4, -5, 6);
  EXPECT_EQ(a + b, Vector3(5, -3, 8));
  EXPECT_EQ(a - b, Vector3(-3, 7, -4));
  EXPECT_EQ(a * b, Vector3(4, -10, 12));
  EXPECT_EQ(4 * -a / 2, Vector3(-2, -4, -4));
  EXPECT_EQ(a.Cross(b), Vector3(22, 2, -13));
  EXPECT_EQ(a.Dot(b), 6);
  EXPECT_EQ(a.Length(), 3);
  EXPECT_TRUE(Near(a.Normalized() * 3, a));
  EXPECT_EQ(Vector3::ZERO.Normalized(), Vector3::ZERO);
  EXPECT_EQ(((Vector2(7, 9) - Vector2::ONE) / 2).Length(), 5);
  EXPECT_EQ(Vector3(b.GetVectorXY()), Vector3(4, -5, 0));
}

TEST(Values, AVectorPrints) {
  std::ostringstream text;
  text << Vector3(1, -2.5F, 0);
  EXPECT_EQ(text.str(), "(1, -2.5, 0)");
}

TEST(Values, AnglesConvert) {
  EXPECT_FLOAT_EQ(Radian(-Degree(180)).radian, -HALF_TURN);
  EXPECT_FLOAT_EQ(Radian(HALF_TURN / 4).ToDegree().degree, 45);
}

TEST(Values, APositiveTurnAboutZIsClockwiseWhateverTheLengthOfTheAxis) {
  const Quaternion turn(Degree(90), {0, 0, 7});
  EXPECT_TRUE(Near(turn.Rotate(Vector3::XAXIS), Vector3::YAXIS));
  EXPECT_TRUE(Near(turn.Inverse().Rotate(Vector3::YAXIS), Vector3::XAXIS));
  EXPECT_NEAR(turn.GetAngleZ().radian, HALF_TURN / 2, 1e-5);
  EXPECT_NEAR(Quaternion(Degree(270), Vector3::ZAXIS).GetAngleZ().radian, -HALF_TURN / 2, 1e-5);
}

TEST(Values, AProductTurnsByItsRightSideFirst) {
  const Quaternion product = Quaternion(Degree(90), Vector3::XAXIS) * Quaternion(Degree(90), Vector3::ZAXIS);
  EXPECT_TRUE(Near(product.Rotate(Vector3::XAXIS), Vector3::ZAXIS));
  EXPECT_TRUE(Quaternion(2, 0, 0, 0).Normalized() == Quaternion::IDENTITY);
}

TEST(Values, RotationVectorsTakeTheShorterWay) {
  const Vector3 rotation(0.3F, -1, 2);
  EXPECT_TRUE(Near(Quaternion::FromRotationVector(rotation).ToRotationVector(), rotation));
  EXPECT_TRUE(Near(Quaternion(Degree(270), Vector3::YAXIS).ToRotationVector(), {0, -HALF_TURN / 2, 0}));
  EXPECT_EQ(Quaternion::FromRotationVector(Vector3::ZERO).ToRotationVector(), Vector3::ZERO);
}

TEST(Values, SlerpTakesTheShorterWayAtASteadyRate) {
  const Quaternion to(Degree(240), Vector3::ZAXIS);
  for (const float progress : {0.0F, 0.25F, 0.5F, 1.0F}) {
    EXPECT_NEAR(Quaternion::Slerp({}, to, progress).GetAngleZ().ToDegree().degree, -120 * progress, 0.01);
  }
  EXPECT_NEAR(Quaternion::Slerp(to, to, 0.5F).GetAngleZ().ToDegree().degree, -120, 0.01);
}

TEST(Values, ATransformScalesThenTurnsThenMoves) {
  const Transform transform{{10, 20, 0}, Quaternion(Degree(90), Vector3::ZAXIS), {2, 3, 0}};
  EXPECT_TRUE(Near(transform.Apply({1, 1, 5}), {7, 22, 0}));
  EXPECT_TRUE(Near(transform.ApplyInverse({7, 22, 9}), {1, 1, 0}));
}

TEST(Values, ASpringFollowsFromItsDurationAndBounce) {
  const float omega = 2 * HALF_TURN / 0.5F;
  EXPECT_NEAR(Spring::FromDuration(0.5F).stiffness, omega * omega, 1e-3);
  EXPECT_NEAR(Spring::FromDuration(0.5F).damping, 2 * omega, 1e-3);
  EXPECT_NEAR(Spring::FromDuration(0.5F, 0.25F).damping, 2 * omega * 0.75, 1e-3);
  EXPECT_NEAR(Spring::FromDuration(0.5F, -0.5F).damping, 2 * omega * 2, 1e-3);
}

TEST(Vectors, Print) {
  std::ostringstream text;
  text << Vector2(1, 2.5F) << Vector3(1, 2, 3) << Color::RED;
  EXPECT_EQ(text.str(), "(1, 2.5)(1, 2, 3)(1, 0, 0, 1)");
}

}  // namespace
}  // namespace DaliDynamics::Testing
