#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_AT_EVERY_TIMING(Carriers);

// From 0 to 1 and back, with a greatest acceleration of 2 a second squared.
struct Path {
  const char* name;
  float (*at)(float seconds);
  float period;
};

const std::array PATHS{Path{"a sine", [](float seconds) { return (1 - std::cos(2 * seconds)) / 2; }, PI},
                       Path{"parabolas",
                            [](float seconds) {
                              const float phase =
                                  std::abs(std::remainder(seconds / std::numbers::sqrt2_v<float>, 2.0F));
                              return phase < 0.5F ? 2 * phase * phase : 1 - 2 * (1 - phase) * (1 - phase);
                            },
                            2 * std::numbers::sqrt2_v<float>}};

TEST_P(Carriers, M6ALoadKeepsItsPlaceOnOneThatStaysWithinItsGrip) {
  for (const Path& path : PATHS) {
    for (const Vector3& way : {Vector3(200, 200, 0), Vector3(-200, 200, 0), Vector3(400, 0, 0)}) {
      SWEEP(path.name << " by " << way);
      const TimedScene scene(GetParam());
      const Actor lift = WithFriction(Kinematic(scene.Box("lift", {0, 10, 0}, {400, 20, 400})), 1);
      const Actor box = WithFriction(scene.Box("box", {0, -10, 0}, {80, 20, 80}), 1);
      const Actor top = WithFriction(scene.Box("top", {0, -25, 0}, {40, 10, 40}), 1);
      scene.Play(0.5F);
      scene.Play(33, [&](float time) {
        lift.SetPosition(Vector3(0, 10, 0) + way * path.at(std::min(time, 10 * path.period)));
      });
      scene.Play(0.5F);
      EXPECT_NEAR(X(box), X(lift), 1);
      EXPECT_NEAR(X(top), X(lift), 1);
    }
  }
}

TEST(Turntables, M6ALoadKeepsItsPlaceOnOne) {
  for (const float spin : {0.5F, 2.0F}) {
    SWEEP("spin " << spin);
    const TestScene scene(false);
    const Actor table = WithFriction(Kinematic(scene.Box("table", {0, 10, 0}, {600, 20, 600})), 1);
    const Actor box = WithFriction(scene.Box("box", {100, -5, 0}, {40, 10, 40}), 1);
    scene.Run(0.5F);
    float angle = 0;
    for (int tick = 0; tick < 1800; ++tick) {
      angle += spin * TICK * std::min(1.0F, static_cast<float>(tick) / 60);
      table.SetOrientation(Quaternion(Radian(angle), Vector3::YAXIS));
      scene.Ticks(1);
    }
    EXPECT_TRUE(Near(PositionOf(box), table.GetCurrentOrientation().Rotate({100, -5, 0}), 1));
  }
}

TEST_P(Carriers, ALoadSlidesOnOneThatPullsHarder) {
  const Actor lift = WithFriction(Kinematic(Box("lift", {0, 10, 0}, {4000, 20, 400})), 1);
  const Actor box = WithFriction(Box("box", {0, -10, 0}, {80, 20, 80}), 0.2F);
  Play(0.5F);
  Drive(lift, {600, 0, 0}, 1);
  EXPECT_NEAR(VelocityOf(box).x, 0.2F * GRAVITY, 0.2F * GRAVITY * 2 * TICK);
}

}  // namespace
}  // namespace DaliDynamics::Testing
