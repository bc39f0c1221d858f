#include "joint-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(Energy);

constexpr float RADIUS = 5;

// Of a ball of 1 kg, in px²/s², above that depth.
float EnergyOf(const Actor& ball, bool planar, float depth) {
  return VelocityOf(ball).LengthSquared() / 2 +
         BallInertiaFactor(planar) * RADIUS * RADIUS * SpinOf(ball).LengthSquared() / 2 + GRAVITY * (depth - Y(ball));
}

// The least and the most of a reading over that time, as shares of the first.
std::pair<float, float> Watch(const TestScene& scene, float seconds, const std::function<float()>& read) {
  const float first = read();
  std::pair<float, float> range(1, 1);
  for (long tick = std::lround(seconds / TICK); tick > 0; --tick) {
    scene.Ticks(1);
    range = {std::min(range.first, read() / first), std::max(range.second, read() / first)};
  }
  return range;
}

TEST_P(Energy, M8AWhirledWeightKeepsItsSpeed) {
  enum Tie { HINGE, ROPE, SPRING };
  for (const Tie tie : {HINGE, ROPE, SPRING}) {
    for (const float length : {20.0F, 50.0F, 500.0F}) {
      for (const float spin : {5.0F, 20.0F, 100.0F}) {
        if (spin * length > 10000 || (tie == SPRING && spin > 20)) {
          continue;  // past the speeds of M, or a spring that is stiff enough to be damped
        }
        SWEEP("tie " << tie << " length " << length << " spin " << spin);
        const TestScene scene(Planar());
        scene.world.SetGravity({});
        const Actor weight = Moving(scene.Ball("weight", {length, 0, 0}, 2 * RADIUS), {0, spin * length, 0});
        if (tie == HINGE) {
          AddPeg(scene).AddHingeJoint(weight, {});
          Body(weight).SetAngularVelocity({0, 0, spin});
        } else if (tie == ROPE) {
          weight.AddRopeJoint(Vector3::ZERO, length);
        } else {
          weight.AddSpringJoint(Vector3::ZERO, Spring{spin * spin, 0}, 0);  // which is what the circle takes
        }
        scene.Run(1);
        EXPECT_NEAR(VelocityOf(weight).Length() / (spin * length), 1, 0.02F);
      }
    }
  }
}

TEST_P(Energy, M8APendulumKeepsItsEnergyAndNeverGains) {
  for (const bool rope : {false, true}) {
    for (const float length : {20.0F, 50.0F, 200.0F}) {
      for (const float degrees : {10.0F, 45.0F, 90.0F, 130.0F, 170.0F}) {
        if (rope && degrees > 90) {
          continue;  // it would fall slack, and be jerked
        }
        SWEEP("rope " << rope << " length " << length << " angle " << degrees);
        const TestScene scene(Planar());
        const Actor bob = scene.Ball("bob", Turn(degrees).Rotate({0, length, 0}), 2 * RADIUS);
        rope ? bob.AddRopeJoint(Vector3::ZERO, length) : AddPeg(scene).AddHingeJoint(bob, {});
        const auto [least, most] = Watch(scene, 10, [&] { return EnergyOf(bob, Planar(), length); });
        EXPECT_GT(least, 0.95F);
        EXPECT_LT(most, 1.002F);
      }
    }
  }
}

TEST_P(Energy, M8SoDoesOneOfSeveralLinks) {
  for (const int count : {2, 3, 5}) {
    for (const float degrees : {20.0F, 60.0F, 90.0F}) {
      SWEEP(count << " links at " << degrees);
      const TestScene scene(Planar());
      const Vector3 link = Turn(degrees).Rotate({0, 60, 0});
      std::vector<Actor> bobs{AddPeg(scene)};
      for (int at = 1; at <= count; ++at) {
        bobs.push_back(scene.Ball("bob", link * static_cast<float>(at), 2 * RADIUS));
        Body(bobs.back()).SetCollisionMask(0);
        bobs[at - 1].AddHingeJoint(bobs[at], {});
      }
      const auto [least, most] = Watch(scene, 10, [&] {
        float sum = 0;
        for (int at = 1; at <= count; ++at) {
          sum += EnergyOf(bobs[at], Planar(), 60 * static_cast<float>(at));
        }
        return sum;
      });
      EXPECT_GT(least, 0.9F);
      EXPECT_LT(most, 1.01F);
    }
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing
