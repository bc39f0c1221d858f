#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Cast);

::testing::AssertionResult Hits(const std::optional<RayHit>& hit, const Actor& actor, const Vector3& point,
                                const Vector3& normal) {
  if (!hit || hit->actor != actor) {
    return ::testing::AssertionFailure() << "it hit " << (hit ? hit->actor.GetName() : "nothing");
  }
  ::testing::AssertionResult atPoint = Near(hit->point, point, HALF_PIXEL);
  return atPoint ? Near(hit->normal, normal, 0.05F) : atPoint;
}

TEST_P(Cast, ARayFindsTheNearestBodyFromEitherEnd) {
  const Actor box = Box("box", {300, 0, 0}, {40, 40, 40}, 0);
  const Actor ball = Ball("ball", {100, 0, 0}, 100);
  const std::optional<RayHit> hit = world.RayCast({0, -15, 0}, {400, -15, 0});
  const float inward = std::sqrt(50.0F * 50 - 15 * 15);
  ASSERT_TRUE(Hits(hit, ball, {100 - inward, -15, 0}, Vector3(-inward, -15, 0) / 50));
  EXPECT_NEAR(hit->fraction, (100 - inward) / 400, 0.001F);
  EXPECT_TRUE(Hits(world.RayCast({400, -15, 0}, {0, -15, 0}), box, {320, -15, 0}, {1, 0, 0}));
}

TEST_P(Cast, AnUprightCapsuleLandsOnTheCornerBesideIt) {
  Box("step", {0, 50, 0}, {100, 100, 100}, 0);
  for (const float x : {-62.0F, 62.0F}) {
    const std::optional<RayHit> hit = world.ShapeCast(DynamicsShape::NewCapsule(15, 30), {x, -100, 0}, {x, 0, 0});
    ASSERT_TRUE(hit) << x;
    EXPECT_NEAR(hit->fraction, (100 - 15 - 9) / 100.0F, 0.001F);  // 12 px beside the corner, and so 9 px above it
  }
}

TEST_P(Cast, ARayMissesWhatItPassesOrFallsShortOf) {
  Ball("ball", {}, 100);
  EXPECT_FALSE(world.RayCast({-100, 0, 0}, {-51, 0, 0}));
  EXPECT_FALSE(world.RayCast({-80, 0, 0}, {0, -80, 0}));  // through a corner of its bounding box
  EXPECT_FALSE(world.RayCast({-100, 0, 0}, {-100, 0, 0}));
  EXPECT_TRUE(world.RayCast({-100, 0, 0}, {-49, 0, 0}));
}

TEST_P(Cast, ARayPassesOverTheBodyThatItStartsIn) {
  const Actor wall = Box("wall", {200, 0, 0}, {20, 100, 100}, 0);
  const DynamicsShape cube = DynamicsShape::NewCube({40, 40, 40});
  for (const DynamicsShape& shape :
       {cube, DynamicsShape::NewSphere(20), DynamicsShape::NewCompound({{cube}, {cube, {80, 0, 0}}})}) {
    const Actor shooter = AddShape(*this, shape, {});
    EXPECT_TRUE(Hits(world.RayCast({}, {400, 0, 0}), wall, {190, 0, 0}, {-1, 0, 0})) << shape.GetType();
    EXPECT_EQ(world.RayCastAll({}, {400, 0, 0}).size(), 1U) << shape.GetType();
    shooter.Unparent();
  }
}

TEST_P(Cast, M3ARayMeetsEveryShapeAtItsDrawnSurface) {
  struct Case {
    DynamicsShape shape;
    Vector3 point;
    Vector3 normal;
  };
  const std::vector<Vector3> tent{{0, 0, -50}, {40, -30, -50}, {40, 30, -50}, {0, 0, 50}, {40, -30, 50}, {40, 30, 50}};
  const std::vector<Case> cases{
      {DynamicsShape::NewCube({4, 4, 4}), {-2, 1, 0}, {-1, 0, 0}},
      {DynamicsShape::NewSphere(500), {-400, 300, 0}, {-0.8F, 0.6F, 0}},
      {DynamicsShape::NewCapsule(50, 100), {-40, 80, 0}, {-0.8F, 0.6F, 0}},
      {DynamicsShape::NewCylinder(50, 100), {-50, 45, 0}, {-1, 0, 0}},
      {DynamicsShape::NewCone(60, 80), {-15, 20, 0}, {-0.8F, 0.6F, 0}},
      {DynamicsShape::NewRoundedRectangle({200, 160, 40}, 50), {-90, 60, 0}, {-0.8F, 0.6F, 0}},
      {DynamicsShape::NewConvexHull(tent), {20, 15, 0}, {-0.6F, 0.8F, 0}},
      {DynamicsShape::NewPolygon({{-40, -30}, {50, -30}, {50, 30}, {-40, 30}, {0, 0}}, 40),
       {-20, 15, 0},
       {-0.6F, -0.8F, 0}},
      {DynamicsShape::NewMesh(Mesh::New(tent, {0, 2, 3, 3, 2, 5})), {24, 18, 0}, {-0.6F, 0.8F, 0}},
      {DynamicsShape::NewCompound({{DynamicsShape::NewSphere(50), {0, 200, 0}}}), {-40, 230, 0}, {-0.8F, 0.6F, 0}}};
  for (const Case& expected : cases) {
    const Actor actor = AddShape(*this, expected.shape, {}, 0);
    const std::optional<RayHit> hit = world.RayCast({-1000, expected.point.y, 0}, {1000, expected.point.y, 0});
    EXPECT_TRUE(Hits(hit, actor, expected.point, expected.normal)) << "shape " << expected.shape.GetType();
    actor.Unparent();
  }
}

TEST_P(Cast, AMeshFacesARayFromEitherSide) {
  const Actor mesh = AddMeshFloor(*this, 200, 4);
  EXPECT_TRUE(Hits(world.RayCast({10, -50, 0}, {10, 50, 0}), mesh, {10, 0, 0}, {0, -1, 0}));
  EXPECT_TRUE(Hits(world.RayCast({10, 50, 0}, {10, -50, 0}), mesh, {10, 0, 0}, {0, 1, 0}));
}

TEST_P(Cast, M4DepthCountsOnlyIn3D) {
  Ball("ball", {0, 0, 300});
  EXPECT_EQ(world.RayCast({-100, 0, 0}, {100, 0, 0}).has_value(), Planar());
  EXPECT_EQ(world.ShapeCast(DynamicsShape::NewSphere(5), {-100, 0, 0}, {100, 0, 0}).has_value(), Planar());
}

TEST_P(Cast, RayCastAllListsEachBodyOnceNearestFirst) {
  const DynamicsShape cube = DynamicsShape::NewCube({20, 20, 20});
  const Actor last = Box("last", {400, 0, 0});
  const Actor twins =
      AddShape(*this, DynamicsShape::NewCompound({{cube, {100, 0, 0}}, {cube, {-100, 0, 0}}}), {200, 0, 0});
  const Actor between = Ball("between", {200, 0, 0});
  Ball("aside", {300, 30, 0});
  const std::vector<RayHit> hits = world.RayCastAll({}, {1000, 0, 0});
  ASSERT_EQ(hits.size(), 3U);
  EXPECT_TRUE(Hits(hits[0], twins, {90, 0, 0}, {-1, 0, 0}));
  EXPECT_TRUE(Hits(hits[1], between, {190, 0, 0}, {-1, 0, 0}));
  EXPECT_TRUE(Hits(hits[2], last, {390, 0, 0}, {-1, 0, 0}));
  EXPECT_NEAR(hits[2].fraction, 0.39F, 0.001F);
}

TEST_P(Cast, ACastBallMeetsWhatARayWouldMiss) {
  const Actor post = Ball("post", {200, 30, 0}, 60);
  EXPECT_FALSE(world.ShapeCast(DynamicsShape::NewSphere(20), {0, -21, 0}, {400, -21, 0}));
  const std::optional<RayHit> hit = world.ShapeCast(DynamicsShape::NewSphere(20), {}, {400, 0, 0});
  ASSERT_TRUE(Hits(hit, post, {176, 12, 0}, {-0.8F, -0.6F, 0}));
  EXPECT_NEAR(hit->fraction * 400, 160, HALF_PIXEL);
}

TEST_P(Cast, M3EveryCastShapeStopsAtItsDrawnSize) {
  const Actor floor = Floor();
  Floor(300);
  const DynamicsShape ball = DynamicsShape::NewSphere(10);
  for (const DynamicsShape& shape :
       {DynamicsShape::NewCube({10, 60, 10}), DynamicsShape::NewSphere(30), DynamicsShape::NewCapsule(10, 40),
        DynamicsShape::NewCylinder(10, 60), DynamicsShape::NewCone(10, 60),
        DynamicsShape::NewRoundedRectangle({40, 60, 10}, 8),
        DynamicsShape::NewPolygon({{0, 0}, {20, 30}, {0, -20}, {-20, 30}}, 10),
        DynamicsShape::NewCompound({{ball}, {ball, {40, 20, 0}}})}) {
    SWEEP("shape " << shape.GetType());
    const std::optional<RayHit> hit = world.ShapeCast(shape, {0, -500, 0}, {0, 500, 0});
    ASSERT_TRUE(hit && hit->actor == floor);
    EXPECT_NEAR(hit->fraction * 1000, 470, HALF_PIXEL);
    EXPECT_NEAR(hit->point.y, 0, HALF_PIXEL);
    EXPECT_TRUE(Near(hit->normal, {0, -1, 0}, 0.05F));
  }
}

TEST_P(Cast, ACastShapeIsTurned) {
  AddMeshFloor(*this, 400, 4);
  const std::optional<RayHit> hit = world.ShapeCast(DynamicsShape::NewCube({40, 40, 40}), {0, -100, 0}, {}, Turn(45));
  ASSERT_TRUE(hit);
  EXPECT_NEAR(hit->fraction * 100, 100 - 20 * std::sqrt(2.0F), HALF_PIXEL);
}

TEST_P(Cast, AShapeThatStartsInABodyHitsItAtOnceWhicheverWayItGoes) {
  const Actor floor = Floor();
  for (const float toY : {-100.0F, -5.0F, 100.0F}) {
    const std::optional<RayHit> hit = world.ShapeCast(DynamicsShape::NewSphere(10), {0, -5, 0}, {0, toY, 0});
    ASSERT_TRUE(hit && hit->actor == floor) << toY;
    EXPECT_EQ(hit->fraction, 0) << toY;
  }
}

TEST_P(Cast, BodiesBehindTheNearestAreNotSearched) {
  constexpr int COUNT = 2000;
  std::vector<Actor> row;
  row.reserve(COUNT);
  for (int i = 0; i < COUNT; ++i) {
    row.push_back(Box("box", {static_cast<float>(i) * 30, 0, 0}, {20, 20, 20}, static_cast<float>(i % 2)));
  }
  int asked = 0;
  const QueryFilter counting{.accept = [&asked](BodyId) { return ++asked > 0; }};
  const Vector3 left(-50, 0, 0);
  const Vector3 right(COUNT * 30, 0, 0);
  EXPECT_TRUE(Hits(world.RayCast(left, right, counting), row.front(), {-10, 0, 0}, {-1, 0, 0}));
  EXPECT_TRUE(Hits(world.RayCast(right, left, counting), row.back(), {COUNT * 30 - 20, 0, 0}, {1, 0, 0}));
  EXPECT_TRUE(Hits(world.ShapeCast(DynamicsShape::NewSphere(5), left, right, {}, counting), row.front(), {-10, 0, 0},
                   {-1, 0, 0}));
  EXPECT_LT(asked, 30);
  EXPECT_EQ(world.RayCastAll(left, right).size(), row.size());
}

TEST_P(Cast, TheNearestIsTheFirstOfAllInACrowdWithTies) {
  for (int i = 0; i < 300; ++i) {
    const Vector3 place(static_cast<float>(i * 7 % 10) * 25, static_cast<float>(i % 13) * 25, 0);
    Box("box", place, {30, 30, 30}, static_cast<float>(i % 3));
  }
  for (int i = 0; i < 100; ++i) {
    const Vector3 from(static_cast<float>(i * 37 % 200), static_cast<float>(i * 53 % 300), 0);
    const Vector3 to = Vector3(110, 150, 0) + (Vector3(110.5F, 150, 0) - from) * 500;
    const std::vector<RayHit> all = world.RayCastAll(from, to);
    const std::optional<RayHit> nearest = world.RayCast(from, to);
    ASSERT_TRUE(nearest && !all.empty());
    EXPECT_EQ(nearest->actor, all.front().actor);
    EXPECT_EQ(nearest->fraction, all.front().fraction);
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing
