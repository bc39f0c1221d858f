#include "soft-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_SOFT_WORLDS(SoftMotion);

// The volume, or in a planar world the area.
float Content(const MeshActor& actor, bool planar) {
  const std::vector<Vector3> vertices = actor.GetCurrentVertices();
  const std::vector<std::uint32_t> indices = actor.GetMesh().GetTriangleIndices();
  float sum = 0;
  for (std::size_t at = 0; at < indices.size(); at += 3) {
    const Vector3& first = vertices[indices[at]];
    const Vector3 normal = (vertices[indices[at + 1]] - first).Cross(vertices[indices[at + 2]] - first);
    sum += planar ? normal.z / 2 : first.Dot(normal) / 6;
  }
  return std::abs(sum);
}

TEST_P(SoftMotion, ItFallsAsARigidBodyDoesAndKeepsItsShape) {
  const MeshActor sheet = Sheet({});
  const std::vector<Vector3> before = VerticesOf(sheet);
  Run(1);
  const std::vector<Vector3> after = VerticesOf(sheet);
  for (std::size_t vertex = 0; vertex < after.size(); ++vertex) {
    ASSERT_TRUE(Near(after[vertex], before[vertex] + Vector3(0, GRAVITY / 2, 0), 0.1F));
  }
  EXPECT_TRUE(Near(VelocityOf(sheet), {0, GRAVITY, 0}, 0.5F));
}

TEST_P(SoftMotion, ImpulsesMoveAndSpinIt) {
  world.SetGravity({});
  const Actor jelly = Jelly("jelly", {});
  const Vector3 arm = VerticesOf(jelly)[0];
  Body(jelly).ApplyImpulse({1, 0, 0});
  Body(jelly).SetAngularVelocity({0, 0, PI / 2});
  Run(1);
  EXPECT_TRUE(Near(PositionOf(jelly), {PX_PER_METRE, 0, 0}, 0.5F));
  EXPECT_TRUE(Near(VerticesOf(jelly)[0] - PositionOf(jelly), Turn(90).Rotate(arm), 2));
  EXPECT_TRUE(Near(SpinOf(jelly), {0, 0, PI / 2}, 0.05F));
}

TEST_P(SoftMotion, SagFollowsStiffnessWhateverTheMeshAndTheStep) {
  for (const float stiffness : {0.2F, 0.5F, 0.8F}) {
    for (const auto& [steps, subSteps] : {std::pair(6, 1), {16, 1}, {6, 3}}) {
      SWEEP("stiffness " << stiffness << " steps " << steps << " sub-steps " << subSteps);
      const DynamicsWorldConfig config = SoftWorldConfig(planar);
      config.SetSimulationSubSteps(subSteps);
      const SoftScene scene(config);
      const Actor pole = scene.Pole();
      const Actor cloth =
          scene.Soft("cloth", {0, 100, 0}, Mesh::NewPlane(200, 200, steps, steps), SoftConfig(stiffness));
      for (int column = 0; column < steps; ++column) {
        Body(cloth).AddAnchor(column, Body(pole), false);
      }
      ASSERT_TRUE(scene.Settle());
      // The manual's springs. Alone, the upright edges would be columns of weights. With the others it is stiffer, but
      // no more than if it could not narrow, where a diagonal adds half of its stiffness, and a cell's three bends 3.9.
      const float edge = 100 * stiffness / (1 - stiffness);
      const float bend = 10 * stiffness;
      const float load = GRAVITY / 2 * static_cast<float>(steps - 1) / static_cast<float>(steps);
      const std::vector<Vector3> vertices = VerticesOf(cloth);
      const float sag = vertices[steps * steps - steps / 2].y - vertices[steps / 2].y - 200;
      EXPECT_LT(sag, 1.05F * load / edge);
      EXPECT_GT(sag, load / (1.5F * edge + 3.9F * bend));
    }
  }
}

TEST_P(SoftMotion, AtFullStiffnessABannerStretchesUnderOnePercent) {
  const Actor banner = Banner(Pole());
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(VerticesOf(banner)[110].y, 200, 2);
}

TEST_P(SoftMotion, ConservedVolumeSurvivesALoad) {
  const auto remaining = [this](float conservation, bool conserve) {
    const SoftScene scene(planar);
    scene.Floor();
    const DynamicsBodyConfig config = SoftConfig(0.05F);
    config.SetVolumeConservation(conservation);
    const MeshActor blob =
        scene.Soft("blob", {0, -41, 0}, planar ? Mesh::NewPlane(120, 80, 7, 5) : NewGlobe(40), config);
    const float before = Content(blob, planar);
    Body(blob).ConserveVolume(conserve);
    EXPECT_EQ(Body(blob).IsVolumeConserved(), conserve);
    EXPECT_TRUE(scene.Settle(20));
    return Content(blob, planar) / before;
  };
  EXPECT_LT(remaining(20, false), 0.8F);
  EXPECT_LT(remaining(0, true), 0.8F);
  EXPECT_NEAR(remaining(20, true), 1, 0.01F);
  EXPECT_NEAR(remaining(Limits::FORCE, true), 1, 0.01F);
  EXPECT_LT(remaining(0.1F, true), remaining(1, true));
}

TEST_P(SoftMotion, ConservedShapeRaisesACollapsedBodyAgain) {
  Floor();
  const DynamicsBodyConfig config = SoftConfig(0.02F);
  config.SetShapeConservation(0.9F);
  const Actor blob = Soft("blob", {0, -41, 0}, planar ? Mesh::NewPlane(80, 80, 5, 5) : NewGlobe(40), config);
  ASSERT_TRUE(Settle(20));
  EXPECT_GT(Top(blob), -65);
  Body(blob).ConserveShape(true);
  EXPECT_TRUE(Body(blob).IsShapeConserved());
  EXPECT_FALSE(Body(blob).IsSleeping());
  ASSERT_TRUE(Settle(20));
  EXPECT_NEAR(Top(blob), -80, 4);
}

TEST_P(SoftMotion, FullShapeConservationIsRigidEvenForAFlatMesh) {
  const DynamicsBodyConfig config = SoftConfig(0);
  config.SetShapeConservation(1);
  Box("post", {0, 20, 0}, {40, 40, 40}, 0);
  const Actor sheet = Sheet({0, -30, 0}, config);
  Body(sheet).ConserveShape(true);
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(Bottom(sheet), 0, 2);
}

TEST_P(SoftMotion, ElasticityDecidesHowMuchOfABounceIsLeft) {
  const auto rebound = [this](float elasticity) {
    const SoftScene scene(planar);
    scene.world.SetGravity({});
    Elastic(scene.Floor());
    const Actor jelly = Moving(Elastic(scene.Jelly("jelly", {0, -60, 0}), elasticity), {0, 300, 0});
    scene.Run(1);
    return -VelocityOf(jelly).y / 300;
  };
  // It is a spring of about 30 rad/s whose wobble is damped at 6 a second, which returns exp(-3π/30) of its speed, less
  // the fifth or so of its mass that stops dead on the floor. Without elasticity, the contact takes at least half of
  // that.
  EXPECT_GT(rebound(1), 0.5F);
  EXPECT_LT(rebound(1), std::exp(-3 * PI / 30));
  EXPECT_LT(rebound(0), std::exp(-3 * PI / 30) / 2);
  EXPECT_LT(rebound(0), rebound(0.7F));
  EXPECT_LT(rebound(0.7F), rebound(1));
  EXPECT_LT(rebound(1), 1);
}

TEST_P(SoftMotion, SnapToCarriesItThere) {
  const Actor jelly = Jelly("jelly", {});
  Body(jelly).SnapTo({300, -100, 0});
  ASSERT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(jelly), {300, -100, 0}, HALF_PIXEL));
}

TEST_P(SoftMotion, ItCanBeDraggedButNotThroughTheFloor) {
  Floor();
  const Actor jelly = Jelly("jelly", {0, -41, 0});
  DragBehavior::New(jelly);
  ASSERT_TRUE(Settle());
  double seconds = 0;
  const auto feed = [&](PointerEvent::State state, const Vector2& position) {
    const bool consumed = stage.FeedPointer({0, state, position, seconds += TICK});
    Ticks(1);
    return consumed;
  };
  ASSERT_TRUE(feed(PointerEvent::DOWN, {10, -40}));
  for (int tick = 1; tick <= 90; ++tick) {
    feed(PointerEvent::MOTION, {10, -40 - 5 * static_cast<float>(std::min(tick, 30))});
  }
  EXPECT_NEAR(Y(jelly), -190, 12);
  for (int tick = 0; tick < 60; ++tick) {
    feed(PointerEvent::MOTION, {10, 200});
    ASSERT_LT(Bottom(jelly), 1.5F);
  }
  feed(PointerEvent::UP, {10, 200});
  EXPECT_TRUE(Settle(20));
  EXPECT_LT(Top(jelly), -60);
}

TEST(SoftPlanar, AMeshThatIsSeenEdgeOnIsARope) {
  const SoftScene scene(true);
  std::vector<Vector3> vertices = Mesh::NewPlane(200, 10, 11, 2).GetVertices();
  for (Vector3& vertex : vertices) {
    std::swap(vertex.y, vertex.z);
  }
  const Actor rope =
      scene.Soft("rope", {100, 0, 0}, Mesh::New(vertices, Mesh::NewPlane(200, 10, 11, 2).GetTriangleIndices()));
  Body(rope).AddAnchor(0, Body(scene.Pole()), false);
  ASSERT_TRUE(scene.Settle(20));
  EXPECT_TRUE(Near(VerticesOf(rope)[10], {0, 200, -5}, 2));
}

TEST(SoftPlanar, M4DepthStaysPutAndIsIgnored) {
  const SoftScene scene(true);
  scene.Box("floor", {0, 10, -900}, {2000, 20, 1}, 0);
  const Actor globe = scene.Soft("globe", {0, -100, 50}, NewGlobe(40));
  const std::vector<Vector3> before = VerticesOf(globe);
  ASSERT_TRUE(scene.Settle(20));
  EXPECT_NEAR(Bottom(globe), 0, HALF_PIXEL);
  EXPECT_TRUE(std::ranges::equal(before, VerticesOf(globe), {}, &Vector3::z, &Vector3::z));
}

}  // namespace
}  // namespace DaliDynamics::Testing
