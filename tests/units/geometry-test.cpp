#include <dali-dynamics/internal/geometry/outline.h>
#include <dali-dynamics/internal/geometry/part-tree.h>

#include "parts.h"

namespace DaliDynamics::Internal {
namespace {

float GetArea(const Outline& outline) {
  float twice = 0;
  for (std::size_t at = 0; at < outline.size(); ++at) {
    const Vector2& next = outline[(at + 1) % outline.size()];
    twice += outline[at].x * next.y - outline[at].y * next.x;
  }
  return twice / 2;
}

TEST(Outlines, AHullDropsInnerAndCollinearPoints) {
  const Outline hull = WrapPoints({{0, 0}, {4, 0}, {2, 0}, {1, 1}, {4, 3}, {0, 3}, {0, 3}});
  EXPECT_EQ(hull.size(), 4U);
  EXPECT_FLOAT_EQ(GetArea(hull), 12);
  EXPECT_EQ(WrapPoints({{0, 0}, {1, 1}, {2, 2}}).size(), 2U);
  EXPECT_EQ(WrapPoints({{5, 5}, {5, 5}}).size(), 1U);
}

TEST(Outlines, ConvexPartsTileAConcaveOneAndACrossingIsFound) {
  float area = 0;
  const std::vector<Outline> notched{{{0, 0}, {30, 0}, {30, 20}, {20, 20}, {20, 10}, {10, 10}, {10, 20}, {0, 20}}};
  for (const Outline& part : SplitIntoConvex(notched)) {
    EXPECT_FLOAT_EQ(GetArea(part), GetArea(WrapPoints(part)));
    area += GetArea(part);
  }
  EXPECT_FLOAT_EQ(area, 30 * 20 - 10 * 10);
  const std::vector<Outline> crossed{{{0, 0}, {10, 10}, {10, 0}, {0, 10}}};
  EXPECT_EQ(FindIntersections(crossed, 10), (std::vector<Vector2>{{5, 5}}));
  EXPECT_TRUE(FindIntersections(notched, 10).empty());
}

TEST(Hulls, ACubesPointsGiveSixFacesOfFourCorners) {
  std::vector<btVector3> points{Zero()};
  for (const float x : {-1.0F, 1.0F}) {
    points.insert(points.end(), {{x, -1, -1}, {x, -1, 1}, {x, 1, -1}, {x, 1, 1}});
  }
  const Hull hull = Hull::Wrap(points);
  EXPECT_EQ(hull.vertices.size(), 8U);
  ASSERT_EQ(hull.faces.size(), 6U);
  for (const Hull::Face& face : hull.faces) {
    EXPECT_EQ(face.count, 4U);
    EXPECT_NEAR(face.offset, 1, 1e-3F);
  }
  EXPECT_LT(hull.Support({1, -2, 3}).distance({1, -1, 1}), 1e-3F);
}

TEST_ON_SOLIDS_AND_POLYGONS(Masses);

TEST_P(Masses, PrimitivesHaveTheTextbookMoments) {
  EXPECT_NEAR(1 / ball.inverseInertia[2][2], (Planar() ? 0.5F : 0.4F) * 10 * 10, 0.2F);
  EXPECT_NEAR(1 / slab.inverseInertia[2][2], (200.0F * 200 + 20 * 20) / 12, 1);
  EXPECT_FLOAT_EQ(slab.innerRadius, 10);
  EXPECT_EQ(ball.spinRadius, 0);
}

TEST_P(Masses, ACompoundFollowsTheParallelAxisTheorem) {
  const DynamicsShape brick = DynamicsShape::NewCube({20, 20, 20});
  const Geometry pair = MakeGeometry(DynamicsShape::NewCompound({{brick, {}}, {brick, {60, 0, 0}}}), Planar());
  EXPECT_NEAR(pair.centreOfMass.x, 30, 1e-3F);
  EXPECT_NEAR(1 / pair.inverseInertia[2][2], (20.0F * 20 + 20 * 20) / 12 + 30 * 30, 0.5F);
}

TEST_P(Masses, AScaleStretchesTheBoxAndTheMoment) {
  const Geometry wide = MakeGeometry(DynamicsShape::NewCube({20, 20, 20}), Planar(), {3, 1, 1});
  EXPECT_NEAR(wide.BoundsAt(At(0, 0, 90)).Extents().y(), 30, 1e-3F);
  EXPECT_NEAR(1 / wide.inverseInertia[2][2], (60.0F * 60 + 20 * 20) / 12, 0.1F);
}

TEST(Boxes, TheEntryFractionIsWhereTheyFirstMeet) {
  const Box moving = Box::FromCR(Zero(), 1);
  EXPECT_FLOAT_EQ(BoxCast(moving, {10, 0, 0}).FindEntry(Box::FromCR({7, 0, 0}, 1)), 0.5F);
  EXPECT_GT(BoxCast(moving, {10, 0, 0}).FindEntry(Box::FromCR({7, 3, 0}, 1)), 1);
  EXPECT_GT(BoxCast(moving, {-10, 0, 0}).FindEntry(Box::FromCR({7, 0, 0}, 1)), 1);
}

// A row, which Bullet's insertion alone makes a list of, or boxes that nest.
std::vector<Convex> MakeAwkwardParts(bool nested) {
  std::vector<Convex> parts(4096);
  float place = 0;
  for (Convex& part : parts) {
    ++place;
    part.bounds = nested ? Box::FromCR(Zero(), place) : Box::FromCR({3 * place, 0, 0}, 1);
  }
  return parts;
}

void ExpectShallowAndComplete(const btDbvt& tree, const std::vector<Convex>& parts) {
  EXPECT_LE(btDbvt::maxdepth(tree.m_root), 4 * 12) << "four times that of a perfect tree";
  const Box region = Box::FromCR({3000, 0, 0}, 10);
  const auto reaches = [&region](const Box& box) { return Intersect(region, box); };
  std::ptrdiff_t found = 0;
  SearchTree(tree, reaches, [&found](const btDbvtNode& /*leaf*/) { ++found; });
  EXPECT_EQ(found, std::ranges::count_if(parts, reaches, &Convex::bounds));
}

TEST(Trees, TheyStayShallowAndLoseNoLeaf) {
  for (const bool nested : {false, true}) {
    SCOPED_TRACE(nested ? "nested" : "in a row");
    const std::vector<Convex> parts = MakeAwkwardParts(nested);
    ExpectShallowAndComplete(*BuildPartTree(parts), parts);
    btDbvt tree;
    TreeBalancer balancer;
    for (const Convex& part : parts) {
      balancer.Tighten(tree, *tree.insert(part.bounds, nullptr));
    }
    ExpectShallowAndComplete(tree, parts);
  }
}

}  // namespace
}  // namespace DaliDynamics::Internal
