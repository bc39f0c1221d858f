#include <dali-dynamics/internal/collision/collide.h>
#include <dali-dynamics/internal/geometry/convex-decomposer.h>
#include <gtest/gtest.h>

#include <numbers>

#include "../support/dice.h"

namespace DaliDynamics::Internal {
namespace {

constexpr float FULL_TURN = 2 * std::numbers::pi_v<float>;

Vector2 Polar(float radius, float angle) { return Vector2(std::cos(angle), std::sin(angle)) * radius; }

double MeasureOutline(const Outline& outline) {
  double area = 0;
  for (std::size_t corner = 2; corner < outline.size(); ++corner) {
    area += Turn(outline[0], outline[corner - 1], outline[corner]) / 2;
  }
  return area;
}

// The parts are hulls, so one that was not convex, or that overlapped another, would add area.
void ExpectTiled(const Outline& outline) {
  double area = 0;
  for (const Outline& part : SplitIntoConvex({&outline, 1})) {
    area += MeasureOutline(part);
  }
  EXPECT_NEAR(area, std::abs(MeasureOutline(outline)), 1e-9 * area);
}

TEST(LargeOutlines, ASpiralIsTiledAndACrossingInItIsFound) {
  Outline spiral;
  for (int point = 0; point < 10000; ++point) {
    const float angle = static_cast<float>(point < 5000 ? point : 9999 - point) * FULL_TURN / 250;
    spiral.push_back(Polar((point < 5000 ? 50.0F : 100.0F) + 20 * angle, angle));
  }
  ExpectTiled(spiral);
  EXPECT_TRUE(FindIntersections({&spiral, 1}, 1).empty());
  spiral[2500] = spiral[2500] * 1.2F;
  EXPECT_FALSE(FindIntersections({&spiral, 1}, 1).empty());
}

TEST(LargeOutlines, StarsAndSkylinesWithCornersInALineAreTiled) {
  for (std::uint32_t seed = 1; seed <= 300; ++seed) {
    SCOPED_TRACE(seed);
    Testing::Dice dice(seed);
    const std::size_t count = 4 + dice.Below(60);
    Outline star;
    Outline skyline{{static_cast<float>(count), 0}, {0, 0}};
    for (std::size_t point = 0; point < count; ++point) {
      const auto at = static_cast<float>(point);
      star.push_back(Polar(dice.Between(10, 100), at * FULL_TURN / static_cast<float>(count)));
      const auto height = static_cast<float>(1 + dice.Below(3));
      skyline.insert(skyline.end(), {{at, height}, {at + 1, height}});
    }
    ExpectTiled(star);
    ExpectTiled(skyline);
  }
}

TEST(LargeOutlines, AConvexOneIsOnePart) {
  Outline circle;
  for (int point = 0; point < 1000; ++point) {
    circle.push_back(Polar(500, static_cast<float>(point) * FULL_TURN / 1000));
  }
  EXPECT_EQ(SplitIntoConvex({&circle, 1}).size(), 1U);
}

TEST(LargePolygons, TwoOvalsAreAsFarApartAsTheirBestEdgeSays) {
  ConvexDecomposer ovals(true);
  for (const int count : {9, 200}) {
    std::vector<Vector3> points;
    for (int point = 0; point < count; ++point) {
      const Vector2 round = Polar(100, static_cast<float>(point) * FULL_TURN / static_cast<float>(count));
      points.emplace_back(round.x, round.y / 4, point % 2);
    }
    ovals.Add(*Peek<ShapeData>(DynamicsShape::NewConvexHull(points)), btTransform::getIdentity());
  }
  Testing::Dice dice(1);
  for (int round = 0; round < 200; ++round) {
    const btTransform pose(btQuaternion({0, 0, 1}, dice.Between(0, FULL_TURN)),
                           {dice.Between(-60, 60), dice.Between(-20, 20), 0});
    const PartPair pair(ovals.parts[0], btTransform::getIdentity(), ovals.parts[1], pose);
    float best = -UNBOUNDED;
    for (const auto& [one, other] :
         {std::pair(pair.PlaceA(), pair.PlaceB()), std::pair(pair.PlaceB(), pair.PlaceA())}) {
      one.ForEachFace([&, &own = one, &far = other](const btVector3& normal) {
        best = std::max(best, (far.Support(-normal) - own.Support(normal)).dot(normal));
      });
    }
    Manifold manifold;
    Collide(pair, 1, manifold);
    EXPECT_NEAR(manifold.separation, best, 0.01F);
  }
}

TEST(LargeHulls, AGlobesFacesHoldAllItsPoints) {
  constexpr int COUNT = 1000;
  std::vector<btVector3> points;
  for (int point = 0; point < COUNT; ++point) {
    const float y = 1 - static_cast<float>(2 * point + 1) / COUNT;
    const Vector2 round = Polar(std::sqrt(1 - y * y), static_cast<float>(point) * 2.399963F);
    points.push_back(btVector3(round.x, y, round.y) * 500);
  }
  const Hull hull = Hull::Wrap(points);
  EXPECT_GT(hull.faces.size(), 1.9 * COUNT);  // a triangulated sphere has 2n - 4
  for (const Hull::Face& face : hull.faces) {
    ASSERT_NEAR(hull.Support(face.normal).dot(face.normal), face.offset, 0.05F);
  }
}

}  // namespace
}  // namespace DaliDynamics::Internal
