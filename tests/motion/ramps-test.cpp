#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Ramps);

// Each lays a floor at y = 0 that rises at that slope from x = 0 on.
struct Ground {
  const char* name;
  void (*lay)(const TestScene& scene, float slope);
};

DynamicsShape NewWedge(float slope) { return DynamicsShape::NewPolygon({{0, 0}, {400, -400 * slope}, {400, 0}}, 200); }

const std::array GROUNDS{
    Ground{"a wedge on a floor",
           [](const TestScene& scene, float slope) {
             scene.Floor();
             AddShape(scene, NewWedge(slope), {}, 0);
           }},
    Ground{"a wedge on the boundary",
           [](const TestScene& scene, float slope) {
             const Actor room = Actor::New();
             room.SetSize(4000, 2000);
             room.SetPosition(0, -1000);
             scene.stage.Add(room);
             scene.world.SetBoundary(room);
             AddShape(scene, NewWedge(slope), {}, 0);
           }},
    Ground{"a valley in one polygon",
           [](const TestScene& scene, float slope) {
             AddShape(scene,
                      DynamicsShape::NewPolygon({{-900, 0}, {0, 0}, {400, -400 * slope}, {400, 90}, {-900, 90}}, 200),
                      {}, 0);
           }},
    Ground{"a tilted box",
           [](const TestScene& scene, float slope) {
             scene.Floor();
             const float degrees = -std::atan(slope) * 180 / PI;
             Turned(scene.Box("ramp", Turn(degrees).Rotate({200, 10, 0}), {400, 20, 200}, 0), degrees);
           }},
    Ground{"a heavy loose wedge", [](const TestScene& scene, float slope) {
             scene.Floor();
             AddShape(scene, NewWedge(slope), {}, 100);
           }}};

TEST_P(Ramps, M5ABoxSlidesFromAFloorOntoOne) {
  for (const Ground& ground : GROUNDS) {
    for (const float degrees : {1.0F, 3.0F, 10.0F}) {
      for (const auto& [size, speed] : {std::pair(40.0F, 300.0F), {40.0F, 150.0F}, {8.0F, 317.0F}, {100.0F, 2000.0F}}) {
        for (const float start : {-20.0F, -21.3F, -23.9F}) {
          SWEEP(ground.name << " at " << degrees << ", size " << size << " speed " << speed << " from " << start);
          const TestScene scene(Planar());
          const float slope = std::tan(degrees * PI / 180);
          ground.lay(scene, slope);
          const Actor box = scene.Box("box", {start - size / 2, -size / 4, 0}, {size, size / 2, size / 2});
          Moving(WithFriction(box, 0), {speed, 0, 0});
          for (int tick = 0; tick < 60 && X(box) < size / 2 + 5; ++tick) {
            scene.Ticks(1);
          }
          // What its climb leaves, less what the bend takes: under sin² of it at each of its two ends.
          const float left = std::sqrt(speed * speed - 2 * GRAVITY * std::max(0.0F, X(box)) * slope);
          ASSERT_GT(VelocityOf(box).Length(), (0.97F - 2 * slope * slope) * left);
          ASSERT_LT(Y(box), -size / 4 - X(box) * slope + HALF_PIXEL);
        }
      }
    }
  }
}

TEST_P(Ramps, M5AndThroughAValleyFromEitherSide) {
  for (const float side : {-1.0F, 1.0F}) {
    for (const float rise : {5.0F, 20.0F, 40.0F}) {
      SWEEP("side " << side << " rise " << rise);
      const TestScene scene(Planar());
      AddShape(scene, DynamicsShape::NewPolygon({{-400, -rise}, {0, 0}, {400, -rise}, {400, 90}, {-400, 90}}, 200), {},
               0);
      const float degrees = -side * std::atan(rise / 400) * 180 / PI;
      const Actor box = scene.Box("box", Turn(degrees).Rotate({100 * side, -10, 0}), {40, 20, 20});
      Moving(Turned(WithFriction(box, 0), degrees), Turn(degrees).Rotate({-300 * side, 0, 0}));
      for (int tick = 0; tick < 60 && X(box) * side > -95; ++tick) {
        scene.Ticks(1);
      }
      EXPECT_GT(-side * VelocityOf(box).x, 270);
    }
  }
}

TEST_P(Ramps, OneThatBeginsWithARealStepStopsIt) {
  Floor();
  AddShape(*this, DynamicsShape::NewPolygon({{0, 0}, {0, -1}, {400, -20}, {400, 0}}, 200), {}, 0);
  const Actor box = Moving(WithFriction(Box("box", {-40, -10, 0}, {40, 20, 20}), 0), {100, 0, 0});
  Run(1);
  EXPECT_LT(X(box), -19);
}

}  // namespace
}  // namespace DaliDynamics::Testing
