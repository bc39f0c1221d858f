#include "../support/motion-fixture.h"

#include <random>

namespace DaliDynamics::Testing {
namespace {

/// A cylinder, or a cone with its tip at +y, in some orientation.
struct Lathed {
  DynamicsShape Shape() const {
    return cone ? DynamicsShape::NewCone(radius, length) : DynamicsShape::NewCylinder(radius, length);
  }
  Vector3 Farthest(const Vector3& direction) const {
    const Vector3 local = orientation.Inverse().Rotate(direction);
    const Vector3 rim = Vector3(local.x, 0, local.z).Normalized() * radius;
    const Vector3 low = rim - Vector3(0, length / 2, 0);
    const Vector3 high = (cone ? Vector3::ZERO : rim) + Vector3(0, length / 2, 0);
    return orientation.Rotate(low.Dot(local) > high.Dot(local) ? low : high);
  }

  bool cone;
  float radius;
  float length;
  Quaternion orientation;
};

TEST(CurvedShapes, M3RimsThatAreHalfAPixelApartDoNotOverlap) {
  std::minstd_rand random(1);
  const auto between = [&random](float low, float high) {
    return low + (high - low) * static_cast<float>(random() % 10001) / 10000;
  };
  const auto anyDirection = [&] { return Vector3{between(-1, 1), between(-1, 1), between(-1, 1)}.Normalized(); };
  const auto anyShape = [&](bool cone) {
    return Lathed{cone, between(10, 200), between(2, 40), Quaternion{Radian(between(0, 6)), anyDirection()}};
  };
  const TestScene scene;
  const Actor fixed = scene.Box("fixed", {}, {1, 1, 1}, 0);
  int overlaps = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const Lathed first = anyShape(false);
    const Lathed second = anyShape(trial % 2 == 0);
    const Vector3 direction = anyDirection();
    const Vector3 place = first.Farthest(direction) - second.Farthest(-direction) + direction * HALF_PIXEL;
    Body(fixed).SetShape(first.Shape());
    fixed.SetOrientation(first.orientation);
    overlaps += scene.world.QueryShape(second.Shape(), place, second.orientation).empty() ? 0 : 1;
  }
  EXPECT_EQ(overlaps, 0);
}

}  // namespace
}  // namespace DaliDynamics::Testing
