#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(EveryQuery);

/// The letter of each query that finds the actor at a point, where nothing else lies within 50 px above it.
std::string Finders(const DynamicsWorld& world, const Actor& actor, const Vector3& point,
                    const QueryFilter& filter = {}) {
  const Vector3 above = point - Vector3(0, 50, 0);
  const DynamicsShape probe = DynamicsShape::NewSphere(1);
  const auto isHit = [&](const std::optional<RayHit>& hit) { return hit && hit->actor == actor; };
  const auto isIn = [&](const std::vector<Actor>& actors) { return std::ranges::count(actors, actor) == 1; };
  std::string letters;
  letters += isHit(world.RayCast(above, point, filter)) ? "R" : "";
  letters += std::ranges::any_of(world.RayCastAll(above, point, filter), isHit) ? "A" : "";
  letters += isHit(world.ShapeCast(probe, above, point, {}, filter)) ? "C" : "";
  letters += isIn(world.QueryPoint(point, filter)) ? "P" : "";
  letters += isIn(world.QueryBox(point - Vector3::ONE, point + Vector3::ONE, filter)) ? "B" : "";
  letters += isIn(world.QueryShape(probe, point, {}, filter)) ? "S" : "";
  return letters;
}

constexpr const char* ALL_QUERIES = "RACPBS";

TEST_P(EveryQuery, F2TheMaskChoosesAmongAll32Groups) {
  const Actor ball = Ball("ball", {});
  Body(ball).SetCollisionMask(0);  // a body's own mask has no say
  for (const int bit : {0, 1, 15, 16, 31}) {
    const std::uint32_t group = 1U << bit;
    Body(ball).SetCollisionGroup(group);
    EXPECT_EQ(Finders(world, ball, {}, {.mask = group}), ALL_QUERIES) << bit;
    EXPECT_EQ(Finders(world, ball, {}, {.mask = ~group}), "") << bit;
  }
}

TEST_P(EveryQuery, ARefusedBodyDoesNotHideTheOneBehindIt) {
  const Actor cover = Box("cover", {}, {60, 60, 60});
  const Actor ball = Ball("ball", {});
  const QueryFilter filter{.accept = [&](BodyId id) { return world.FindBody(id).GetActor() != cover; }};
  EXPECT_EQ(Finders(world, ball, {}), "APBS");
  EXPECT_EQ(Finders(world, ball, {}, filter), ALL_QUERIES);
  EXPECT_EQ(Finders(world, cover, {}, filter), "");
}

TEST_P(EveryQuery, SensorsCountUnlessTheyAreLeftOut) {
  const Actor sensor = Ball("sensor", {}, 20, 0);
  Body(sensor).SetSensor(true);
  EXPECT_EQ(Finders(world, sensor, {}), ALL_QUERIES);
  EXPECT_EQ(Finders(world, sensor, {}, {.sensors = false}), "");
}

TEST_P(EveryQuery, AFilterMayNotChangeTheStage) {
  const Actor ball = Ball("ball", {});
  const QueryFilter meddler{.accept = [&](BodyId) {
    ball.Unparent();
    return true;
  }};
  EXPECT_THROW(world.QueryPoint({}, meddler), DaliException);
  EXPECT_THROW(world.RayCast({0, -50, 0}, {}, meddler), DaliException);
  EXPECT_EQ(Finders(world, ball, {}), ALL_QUERIES);
  ball.Unparent();
  EXPECT_FALSE(ball.OnStage());
}

TEST_P(EveryQuery, ABodyIsFoundInItsNewPlaceStraightAfterAMove) {
  world.SetGravity({});
  for (const Actor& actor :
       {Ball("sleeping", {}), Ball("static", {100, 0, 0}, 20, 0), Kinematic(Ball("kinematic", {200, 0, 0}))}) {
    SWEEP(actor.GetName());
    ASSERT_TRUE(Settle());
    const Vector3 from = PositionOf(actor);
    const Vector3 to = from + Vector3(5000, 300, 0);
    if (Body(actor).IsKinematic()) {
      actor.Teleport(to);  // its SetPosition() is a move that takes the coming frame
    } else {
      actor.SetPosition(to);
    }
    EXPECT_EQ(Finders(world, actor, to), ALL_QUERIES);
    EXPECT_EQ(Finders(world, actor, from), "");
  }
}

TEST_P(EveryQuery, TurnsSizesAndParentsCountAtOnce) {
  const Actor parent = Actor::New();
  stage.Add(parent);
  const Actor bar = Box("bar", {}, {20, 200, 20}, 0);
  parent.Add(bar);
  Ticks(1);
  Turned(bar, 90);
  EXPECT_EQ(Finders(world, bar, {90, 0, 0}), ALL_QUERIES);
  bar.SetSize(20, 100, 20);
  EXPECT_EQ(Finders(world, bar, {90, 0, 0}), "");
  parent.SetScale(2);
  EXPECT_EQ(Finders(world, bar, {90, 0, 0}), ALL_QUERIES);
  parent.SetPosition(0, 1000);
  EXPECT_EQ(Finders(world, bar, {90, 1000, 0}), ALL_QUERIES);
}

TEST_P(EveryQuery, AFastBodyIsFoundWhereTheTickLeftIt) {
  world.SetGravity({});
  const Actor ball = Moving(Ball("ball", {}), {6000, 0, 0});
  Ticks(10);
  EXPECT_EQ(Finders(world, ball, {1000, 0, 0}), ALL_QUERIES);
  EXPECT_EQ(Finders(world, ball, {900, 0, 0}), "");
  EXPECT_EQ(Finders(world, ball, {1100, 0, 0}), "");
}

TEST_P(EveryQuery, WhatHasLeftTheWorldIsNotFound) {
  const Actor removed = Ball("removed", {});
  const Actor disabled = Ball("disabled", {100, 0, 0});
  const Actor orphaned = Ball("orphaned", {200, 0, 0});
  Ticks(1);
  removed.Unparent();
  disabled.DisableDynamics();
  EXPECT_EQ(Finders(world, removed, {}), "");
  EXPECT_EQ(Finders(world, disabled, {100, 0, 0}), "");
  EXPECT_EQ(Finders(world, orphaned, {200, 0, 0}), ALL_QUERIES);
  stage.TerminateDynamics();
  EXPECT_EQ(Finders(world, orphaned, {200, 0, 0}), "");
}

TEST_P(EveryQuery, E8ASlotMayQuery) {
  Floor();
  const Actor ball = Ball("ball", {0, -100, 0});
  std::string found;
  world.SignalCollision().Connect(&tracker, [&](const DynamicsWorld& source, const DynamicsCollision&) {
    found = Finders(source, ball, PositionOf(ball));
  });
  Run(1);
  EXPECT_EQ(found, ALL_QUERIES);
}

TEST_P(EveryQuery, S4AQueryWakesNothing) {
  Floor();
  const Actor ball = Ball("ball", {0, -10, 0});
  ASSERT_TRUE(Settle());
  const std::uint64_t hash = world.GetStateHash();
  EXPECT_EQ(Finders(world, ball, {0, -10, 0}), ALL_QUERIES);
  EXPECT_TRUE(stage.IsIdle());
  EXPECT_EQ(world.GetStateHash(), hash);
}

}  // namespace
}  // namespace DaliDynamics::Testing
