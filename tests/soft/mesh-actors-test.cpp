#include "soft-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_SOFT_WORLDS(SoftActors);

// The vertex where a host would draw it, for an actor on the root layer.
Vector3 Drawn(const MeshActor& actor, std::size_t vertex) {
  return Transform{PositionOf(actor), actor.GetCurrentOrientation(), actor.GetCurrentScale()}.Apply(
      actor.GetCurrentVertices()[vertex]);
}

TEST_P(SoftActors, ItsVerticesFollowTheBodyUnderAnyTransform) {
  const Mesh mesh = Mesh::New({{10, 10, 0}, {60, 10, 0}, {10, 40, 0}, {60, 40, 0}}, {0, 1, 2, 1, 3, 2});
  const MeshActor cloth = Soft("cloth", {300, 20, 0}, mesh, SoftConfig(0.1F), Turn(30));
  cloth.SetScale({2, 3, 1});
  EXPECT_TRUE(Near(VerticesOf(cloth)[0], Vector3(300, 20, 0) + Turn(30).Rotate({20, 30, 0})));
  Body(cloth).AddAnchor(0, Body(Pole()), false);
  Run(0.5F);
  for (std::size_t vertex = 0; vertex < 4; ++vertex) {
    EXPECT_TRUE(Near(Drawn(cloth, vertex), VerticesOf(cloth)[vertex], 0.01F));
  }
  EXPECT_NE(cloth.GetCurrentVertices(), mesh.GetVertices());
  EXPECT_TRUE(cloth.GetMesh() == mesh);
}

TEST_P(SoftActors, T1FramesBetweenTicksShowVerticesOnTheirWay) {
  world.SetGravity({});
  const MeshActor jelly = Jelly("jelly", {});
  Body(jelly).SetAngularVelocity({0, 0, 5});
  Ticks(3);
  const Vector3 from = VerticesOf(jelly)[0];
  for (const float progress : {0.25F, 0.5F, 0.75F, 1.0F}) {
    stage.Update(TICK / 4);
    EXPECT_TRUE(Near(Drawn(jelly, 0), from + (VerticesOf(jelly)[0] - from) * progress, 0.01F));
    EXPECT_EQ(std::ranges::count(stage.GetChangedActors(), Actor(jelly)), 1);
  }
  EXPECT_GT((VerticesOf(jelly)[0] - from).Length(), 3);
}

TEST_P(SoftActors, ASleeperIsNotAmongTheChangedActors) {
  Hammock();
  ASSERT_TRUE(Settle());
  Ticks(1);
  EXPECT_TRUE(stage.GetChangedActors().empty());
}

TEST_P(SoftActors, T4MovingTurningAndScalingTakeTheDeformationAlong) {
  Floor();
  const MeshActor blob =
      Soft("blob", {0, -41, 0}, planar ? Mesh::NewPlane(80, 80, 5, 5) : NewGlobe(40), SoftConfig(0.05F));
  ASSERT_TRUE(Settle(20));
  const std::vector<Vector3> own = blob.GetCurrentVertices();
  blob.SetPosition(0, -900);
  blob.SetOrientation(Turn(90));
  blob.SetScale(2);
  const std::vector<Vector3> placed = VerticesOf(blob);
  for (std::size_t vertex = 0; vertex < own.size(); ++vertex) {
    ASSERT_TRUE(Near(placed[vertex], Vector3(0, -900, 0) + Turn(90).Rotate(own[vertex] * 2), 0.01F));
  }
  Run(0.5F);
  EXPECT_TRUE(Near(VelocityOf(blob), {0, GRAVITY / 2, 0}, 1));
}

TEST_P(SoftActors, ScalingToNothingAndBackRestoresIt) {
  world.SetGravity({});
  const MeshActor jelly = Jelly("jelly", {});
  for (const float scale : {0.0F, 1.0F}) {
    jelly.SetScale(scale);
    Ticks(10);
  }
  EXPECT_NEAR(Bottom(jelly) - Top(jelly), 80, HALF_PIXEL);
}

TEST_P(SoftActors, OutsideAWorldTheMeshIsAtRest) {
  const std::vector<Change> changes{
      {"unparented", [](const TestScene&, const Actor& actor) { actor.Unparent(); }},
      {"disabled", [](const TestScene&, const Actor& actor) { actor.DisableDynamics(); }},
      {"terminated", [](const TestScene& scene, const Actor&) { scene.stage.TerminateDynamics(); }}};
  for (const Change& change : changes) {
    SWEEP(change.name);
    const SoftScene scene(planar);
    const MeshActor hammock = scene.Hammock();
    const DynamicsBody body = Body(hammock);
    scene.Run(0.5F);
    change.apply(scene, hammock);
    EXPECT_EQ(hammock.GetCurrentVertices(), hammock.GetMesh().GetVertices());
    EXPECT_EQ(body.GetSoftVertices().size(), hammock.GetMesh().GetVertices().size());
  }
}

TEST_P(SoftActors, APlainActorCanHaveOneFromAShape) {
  Floor();
  const DynamicsBodyConfig config = SoftConfig();
  config.SetShape(DynamicsShape::NewMesh(NewGlobe(40)));
  const Actor actor = Actor::New();
  actor.SetPosition(0, -60);
  EXPECT_EQ(actor.EnableDynamics(config).GetType(), DynamicsBodyConfig::SOFT);
  stage.Add(actor);
  ASSERT_TRUE(Settle(20));
  EXPECT_NEAR(Bottom(actor), 0, HALF_PIXEL);
}

TEST_P(SoftActors, AVertexInNoTriangleRidesAlong) {
  Floor();
  const Mesh mesh = Mesh::New({{-20, 0, 0}, {20, 0, 0}, {0, -30, 0}, {0, 500, 0}}, {0, 1, 2, 1, 1, 1});
  const MeshActor actor = Soft("scrap", {0, -20, 0}, mesh);
  Body(actor).AddAnchor(3, Body(Box("post", {900, -900, 0}, {5, 5, 5}, 0)), false);
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(VerticesOf(actor)[0].y, 0, HALF_PIXEL);
  EXPECT_EQ(actor.GetCurrentVertices()[3], Vector3(0, 500, 0));
}

}  // namespace
}  // namespace DaliDynamics::Testing
