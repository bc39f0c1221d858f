#include <iostream>

#include "door-fixture.h"

// Holds a tuned world to each guarantee that needs it, and prints the figures of both tunings for docs/bullet.md.
namespace DaliDynamics::Testing {
namespace {

// Gives the tuned figure.
float Compare(const char* what, const std::function<float(const DynamicsWorldConfig&)>& measure) {
  const float tuned = measure(ConfigOf({true, DynamicsWorldConfig::TUNED}));
  std::cout << what << ": tuned " << tuned << ", stock " << measure(ConfigOf({true, DynamicsWorldConfig::STOCK}))
            << '\n';
  return tuned;
}

TEST(Tunings, E10_TheImpulseOfAnImpact) {
  EXPECT_LT(
      Compare("Worst error of an impact's impulse, %",
              [](const DynamicsWorldConfig& config) {
                config.SetGravity({});
                float worst = 0;
                for (const float speed : {30.0F, 300.0F, 3000.0F}) {
                  for (const float phase : {0.1F, 0.5F, 0.9F}) {
                    const TestScene scene(config);
                    Elastic(scene.Floor());
                    Elastic(Moving(scene.Ball("ball", {0, -10 - speed * TICK * (3 + phase), 0}), {0, speed, 0}), 0.5F);
                    scene.Ticks(10);
                    worst =
                        std::max(worst, std::abs(scene.events.at(0).GetImpulse() / (1.5F * speed / PX_PER_METRE) - 1));
                  }
                }
                return 100 * worst;
              }),
      2);
}

TEST(Tunings, S1_TheTimeUntilAHeapSleeps) {
  EXPECT_LT(Compare("Seconds until 30 bouncy bodies in a box sleep, at most 60",
                    [](const DynamicsWorldConfig& config) {
                      const TestScene scene(config);
                      scene.stage.SetSize({200, 400});
                      scene.world.SetBoundary(scene.stage.GetRootLayer());
                      for (int index = 0; index < 30; ++index) {
                        const int row = index / 5;
                        const Vector3 place(static_cast<float>(25 + index % 5 * 36 + row),
                                            static_cast<float>(100 + row * 40), 0);
                        Elastic(index % 2 == 0 ? scene.Ball("", place, 30) : scene.Box("", place, {30, 30, 30}), 0.85F);
                      }
                      int ticks = 0;
                      while (ticks < 3600 && scene.stage.Update(TICK)) {
                        ++ticks;
                      }
                      return static_cast<float>(ticks) * TICK;
                    }),
            60);
}

TEST(Tunings, M1_TheHeightOfABounce) {
  EXPECT_NEAR(Compare("Height of the 20th bounce from 200 px, at elasticity 1",
                      [](const DynamicsWorldConfig& config) {
                        const TestScene scene(config);
                        Elastic(scene.Floor());
                        const Actor ball = Elastic(scene.Ball("ball", {0, -210, 0}));
                        float height = 0;
                        for (int tick = 0; tick < 6000 && scene.events.size() <= 40; ++tick) {
                          scene.Ticks(1);
                          height = scene.events.size() == 40 ? std::max(height, -10 - Y(ball)) : height;
                        }
                        return height;
                      }),
              200, 4);
}

TEST(Tunings, M2_FastBodiesAtAThinWall) {
  EXPECT_EQ(
      Compare("Of 20 compounds at 3,000 px/s, those that pass a 1 px wall",
              [](const DynamicsWorldConfig& config) {
                config.SetGravity({});
                const TestScene scene(config);
                scene.Box("wall", {}, {1, 2000, 100}, 0);
                const DynamicsShape bead = DynamicsShape::NewSphere(2);
                const DynamicsShape pair = DynamicsShape::NewCompound({{bead, {0, -2, 0}}, {bead, {0, 2, 0}}});
                std::vector<Actor> shots;
                for (int shot = 0; shot < 20; ++shot) {
                  const auto place = static_cast<float>(shot);
                  shots.push_back(Moving(AddShape(scene, pair, {-100 - 2.5F * place, 40 * place, 0}), {3000, 0, 0}));
                }
                scene.Ticks(10);
                return static_cast<float>(std::ranges::count_if(shots, [](const Actor& shot) { return X(shot) > 0; }));
              }),
      0);
}

TEST(Tunings, M3_AStackUnderALoad) {
  EXPECT_LT(Compare("Px by which each of ten boxes sinks, the top one ten times as heavy",
                    [](const DynamicsWorldConfig& config) {
                      const TestScene scene(config);
                      scene.Floor();
                      Actor top;
                      for (int level = 0; level < 10; ++level) {
                        top = scene.Box("", {0, static_cast<float>(-20 - 40 * level), 0}, {40, 40, 40},
                                        level == 9 ? 10 : 1);
                      }
                      scene.Run(5);
                      return std::abs(Y(top) + 380) / 10;
                    }),
            HALF_PIXEL);
}

TEST(Tunings, M5_SlidingOverTiles) {
  EXPECT_NEAR(Compare("Px/s left of 300 after 20 tiles without friction",
                      [](const DynamicsWorldConfig& config) {
                        const TestScene scene(config);
                        for (int tile = 0; tile < 24; ++tile) {
                          scene.Box("", {static_cast<float>(30 * tile), 15, 0}, {30, 30, 30}, 0);
                        }
                        const Actor box = Moving(WithFriction(scene.Box("box", {0, -10, 0}), 0), {300, 0, 0});
                        scene.Run(2);
                        return VelocityOf(box).x;
                      }),
              300, 3);
}

TEST(Tunings, M7_ASuddenGrowth) {
  EXPECT_LT(Compare("Px of overlap a quarter of a second after a ball of 40 px doubles",
                    [](const DynamicsWorldConfig& config) {
                      config.SetGravity({});
                      const TestScene scene(config);
                      const Actor grower = scene.Ball("grower", {}, 40, 0);
                      const Actor neighbour = scene.Ball("neighbour", {40, 0, 0}, 40);
                      scene.Ticks(2);
                      grower.SetScale(2);
                      scene.Run(0.25F);
                      return std::abs(60 - X(neighbour));
                    }),
            HALF_PIXEL);
}

TEST(Tunings, AChainUnderALoad) {
  EXPECT_LT(Compare("Stretch of ten hinged links, the last ten times as heavy, %",
                    [](const DynamicsWorldConfig& config) {
                      const TestScene scene(config);
                      Actor last = scene.Ball("peg", {}, 4, 0);
                      for (int link = 1; link <= 10; ++link) {
                        const Actor next =
                            scene.Ball("", {0, static_cast<float>(20 * link), 0}, 10, link == 10 ? 10 : 1);
                        next.AddHingeJoint(std::exchange(last, next), {0, -10, 0}, Vector3::ZAXIS);
                      }
                      scene.Run(3);
                      return 100 * std::abs(Y(last) / 200 - 1);
                    }),
            2);
}

}  // namespace
}  // namespace DaliDynamics::Testing
