#include "character-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(SinkingLifts);

struct Habits {
  bool refreshes;
  bool addsGroundVelocity;
  bool movesLiftFirst;
};

void Ride(bool planar, const Habits& habits, float frameRate, float speed) {
  const TestScene scene(planar);
  const Actor lift = Kinematic(AddBlock(scene, -100, 0, 100, 20));
  const DynamicsCharacter rider = AddCharacter(scene, {});
  const float step = 1 / frameRate;
  for (int frame = -20; frame < 20; ++frame) {
    const auto moveLift = [&] { lift.SetPosition(0, 10 + speed * step * static_cast<float>(std::max(frame, 0))); };
    if (habits.movesLiftFirst) {
      moveLift();
    }
    if (habits.refreshes) {
      scene.world.RefreshCharacterContacts(rider);
      ASSERT_EQ(rider.GetGroundState(), ON_GROUND) << "frame " << frame;
    }
    rider.SetLinearVelocity((habits.addsGroundVelocity ? rider.GetGroundVelocity() : Vector3::ZERO) -
                            UP * GRAVITY * step);
    scene.world.UpdateCharacter(rider, step);
    ASSERT_EQ(rider.GetGroundState(), ON_GROUND) << "frame " << frame;
    moveLift();
    scene.stage.Update(step);
  }
}

TEST_P(SinkingLifts, AHandDrivenRiderStaysOnTheGroundWhenOneStartsDown) {
  for (unsigned bits = 0; bits < 8; ++bits) {
    for (const float frameRate : {30.0F, 60.0F, 144.0F}) {
      for (const float speed : {20.0F, 50.0F, 300.0F}) {
        SWEEP("habits " << bits << " at " << frameRate << " Hz, speed " << speed);
        Ride(Planar(), {(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0}, frameRate, speed);
      }
    }
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing
