#include <cstdlib>
#include <fstream>

#include "observer.h"
#include "stage-bytes.h"

namespace DaliDynamics::Testing {
namespace {

// Under one actor, and away from all else.
void AddSinceVersion1(const Stage& stage) {
  const Actor group = Actor::New();
  stage.GetRootLayer().FindChildByName("viewport").Add(group);
  group.SetName("since 1");
  group.SetOpacity(0.25F);
  group.RegisterProperty("glow", 7);
  const auto add = [&](const char* name, const Vector3& position, const DynamicsShape& shape) {
    const Actor actor = Actor::New();
    actor.SetName(name);
    actor.SetPosition(position);
    actor.EnableDynamics(DynamicsBodyConfig::New()).SetShape(shape);
    Body(actor).SetCollisionGroupIndex(77);
    Body(actor).SetCollisionMask(0);
    group.Add(actor);
    return actor;
  };
  Body(add("chain", {0, 0, 0}, DynamicsShape::NewChain({{-90, -30}, {-90, 0}, {90, 0}}, 40))).SetMass(0);
  const Actor cart =
      add("cart", {0, -50, 0}, DynamicsShape::NewFromAlpha(std::vector<std::uint8_t>{255, 255}, 2, 1, {80, 10, 10}));
  for (const float x : {-30.0F, 30.0F}) {
    cart.AddWheelJoint(add("cart's wheel", {x, -10, 0}, DynamicsShape::NewSphere(10)), Vector3::YAXIS, Spring::GENTLE);
  }
}

// Each sample is a Showcase after one second, as a release saved it. Every later one must open it, so a sample is never
// changed or removed. For a new format version, WRITE_SAMPLES=its-number adds two more.
TEST(SampleFiles, R6_EveryReleasedFormatOpensWhole) {
  const std::filesystem::path folder = SAMPLE_FOLDER;
  if (const char* version = std::getenv("WRITE_SAMPLES")) {  // NOLINT(concurrency-mt-unsafe): no test sets it
    for (const bool planar : {true, false}) {
      const Showcase scene(ShowcaseConfig(planar));
      AddSinceVersion1(scene.stage);
      RunFrames(scene.stage, 60);
      scene.stage.Save(folder / (std::string(planar ? "planar-" : "spatial-") + version + ".stage"));
    }
  }
  for (const char* name : {"planar-1.stage", "spatial-1.stage", "planar-2.stage", "spatial-2.stage"}) {
    std::ifstream in(folder / name, std::ios::binary);
    StageFile file = StageFile::Split({std::istreambuf_iterator<char>(in), {}});
    for (const bool dropsWarm : {false, true}) {
      SCOPED_TRACE(std::string(name) + (dropsWarm ? ", without its warm section" : ""));
      file.warmLayout = dropsWarm ? 0 : file.warmLayout;
      const Stage stage = Loaded(file.Join());
      const DynamicsWorld world = stage.GetDynamicsWorld();
      EXPECT_EQ(stage.GetRootLayer().GetChildCount(), 50U);
      EXPECT_EQ(Named(stage, "sleeper").GetUserData(), 0xFEDCBA9876543210);
      EXPECT_TRUE(Body(Named(stage, "sleeper")).IsSleeping());
      EXPECT_EQ(Body(Named(stage, "piece 6")).GetShape().GetRings().size(), 2U);
      EXPECT_EQ(Body(Named(stage, "piece 19")).GetShape().GetParts().size(), 2U);
      EXPECT_EQ(Body(Named(stage, "flag")).GetSoftVertices().size(), 12U);
      EXPECT_EQ(world.GetFields().size(), 4U);
      EXPECT_EQ(stage.GetScrollers().size(), 2U);
      const bool isVersion1 = file.version == 1;
      ASSERT_EQ(world.GetJoints().size(), isVersion1 ? 7U : 9U);
      // At a quarter of gravity, for a second.
      EXPECT_NEAR(Y(Named(stage, "weight")), 30 + GRAVITY / 8, HALF_PIXEL);
      EXPECT_NEAR(VelocityOf(Named(stage, "weight")).y, GRAVITY / 4, 0.1F);

      const std::vector<DynamicsJoint> joints = world.GetJoints();
      const DynamicsJoint rope = *std::ranges::min_element(joints, {}, &DynamicsJoint::GetBreakingForce);
      Log heard;
      Body(Named(stage, "sleeper")).SignalCollision().Connect([&](const DynamicsBody&, const DynamicsCollision& hit) {
        heard.push_back(Describe(hit));
      });
      RunFrames(stage, 300);
      EXPECT_EQ(heard, Log());
      EXPECT_TRUE(rope.IsBroken());
      EXPECT_NEAR(SpinOf(Named(stage, "wheel")).Length(), 5, 0.01F);
      EXPECT_TRUE(Near(PositionOf(Named(stage, "paddle")), {620, 300, 0}));
      EXPECT_TRUE(Near(PositionOf(Named(stage, "snapped")), {800, 160, 0}, HALF_PIXEL));
      EXPECT_TRUE(Near(PositionOf(Named(stage, "homing")), {700, 200, 0}));
      EXPECT_NEAR(X(Named(stage, "head")), 980, HALF_PIXEL);
      EXPECT_NEAR(Scroller::Find(Named(stage, "viewport")).GetCurrentPosition(), 1500 / Deceleration::NORMAL, 1);
      EXPECT_GT(X(Named(stage, "walker")), 560);
      if (!isVersion1) {
        const Actor group = Named(stage, "since 1");
        EXPECT_EQ(group.GetCurrentOpacity(), 0.25F);
        EXPECT_EQ(group.GetCurrentProperty(group.GetPropertyIndex("glow")), 7);
        EXPECT_NEAR(Named(stage, "cart").GetCurrentPosition().y, -50 + GRAVITY / (2 * Spring::GENTLE.stiffness),
                    HALF_PIXEL);
      }
    }
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing
