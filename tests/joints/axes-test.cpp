#include "joint-fixture.h"

namespace DaliDynamics::Testing {
namespace {

struct AxisCase {
  bool planar;
  int index;  // 0 to 2 along x, y and z; 3 to 5 about them
};

std::ostream& operator<<(std::ostream& stream, const AxisCase& chosen) {
  return stream << (chosen.planar ? "planar" : "spatial") << (chosen.index < 3 ? "_along_" : "_about_")
                << "xyz"[chosen.index % 3];
}

/// A weightless cube on a joint to a peg, seen along one axis. Its methods work in m or rad, and in N or N·m.
struct JointAxis : ::testing::TestWithParam<AxisCase>, TestScene {
  JointAxis() : TestScene(GetParam().planar) {
    world.SetGravity({});
    world.SignalTick().Connect(&tracker, [this](const DynamicsWorld&, float) {
      if (load != 0 && linear) {
        Body(cube).ApplyForce(direction * load);
      } else if (load != 0) {
        Body(cube).ApplyTorque(direction * load);
      }
    });
  }

  using TestScene::Run;  // GoogleTest has a private one

  void SetLimit(float lower, float upper) const {
    joint.SetLinearLimit(axis, lower * PX_PER_METRE, upper * PX_PER_METRE);
    joint.SetAngularLimit(axis, Radian(lower).ToDegree(), Radian(upper).ToDegree());
  }
  void StartMotor(float speed) const {
    SetLimit(1, -1);
    joint.SetMotorVelocity(axis, speed * scale);
    joint.EnableMotor(axis, true);
  }
  /// Returns the stiffness.
  float StartSpring(float hertz, float damping) const {
    const float stiffness = inertia * (2 * PI * hertz) * (2 * PI * hertz);
    SetLimit(1, -1);
    joint.SetSpringStiffness(axis, stiffness);
    joint.SetSpringDamping(axis, damping);
    joint.EnableSpring(axis, true);
    return stiffness;
  }
  void SetLoad(float value) {
    load = value;
    Body(cube).WakeUp();
  }
  Vector3 Offset() const {
    return linear ? PositionOf(cube) / PX_PER_METRE : cube.GetCurrentOrientation().ToRotationVector();
  }
  Vector3 Rate() const { return linear ? VelocityOf(cube) / PX_PER_METRE : SpinOf(cube); }

  bool linear = GetParam().index < 3;
  DynamicsJoint::AxisIndex axis = static_cast<DynamicsJoint::AxisIndex>(1 << GetParam().index);
  Vector3 direction = std::vector{Vector3::XAXIS, Vector3::YAXIS, Vector3::ZAXIS}[GetParam().index % 3];
  float scale = linear ? PX_PER_METRE : 1;  // to the joint's own px or rad
  float inertia = linear ? 6 : 1;           // of the cube, in kg or kg·m²
  float load = 0;
  Actor cube = Box("cube", {}, {100, 100, 100}, 6);
  DynamicsJoint joint = AddPeg(*this).AddDynamicsJoint(cube, {});
};

INSTANTIATE_TEST_SUITE_P(
    , JointAxis,
    ::testing::ValuesIn(std::vector<AxisCase>{
        {false, 0}, {false, 1}, {false, 2}, {false, 3}, {false, 4}, {false, 5}, {true, 0}, {true, 1}, {true, 5}}),
    ::testing::PrintToStringParamName());

TEST_P(JointAxis, IsLockedAtFirstAndReportsWhatItHolds) {
  SetLoad(60);
  Run(1);
  EXPECT_TRUE(Near(Offset(), {}, 0.005F));
  EXPECT_TRUE(Near(linear ? joint.GetCurrentForce() : joint.GetCurrentTorque(), direction * -60, 1.2F));
}

TEST_P(JointAxis, AFreeAxisResistsNothing) {
  SetLimit(1, -1);
  SetLoad(inertia);
  Run(1);
  EXPECT_TRUE(Near(Rate(), direction, 0.01F));
}

TEST_P(JointAxis, APositiveMotorMovesTheAttachedActorThePositiveWay) {
  StartMotor(1.5F);
  Run(0.5F);
  EXPECT_TRUE(Near(Offset(), direction * 0.75F, 0.03F));
  EXPECT_NEAR(joint.GetCurrentPosition(axis) / scale, Offset().Dot(direction), 0.001F);
  StartMotor(-1.5F);
  Run(1);
  EXPECT_TRUE(Near(Offset(), direction * -0.75F, 0.03F));
}

TEST_P(JointAxis, AMotorKeepsItsSpeedThroughWholeTurns) {
  StartMotor(5);
  Ticks(5);
  for (int tick = 0; tick < 180; ++tick) {
    Ticks(1);
    ASSERT_TRUE(Near(Rate(), direction * 5, 0.1F)) << "tick " << tick;
  }
}

TEST_P(JointAxis, AMotorStallsAtItsForce) {
  for (const float sign : {1.0F, -1.0F}) {
    for (const float against : {8.0F, 10.0F, 12.0F}) {
      Body(cube).SetLinearVelocity({});
      Body(cube).SetAngularVelocity({});
      StartMotor(5 * sign);
      joint.SetMotorForce(axis, 10);
      SetLoad(-against * sign);
      Run(0.5F);
      const float netForce = Rate().Dot(direction) * inertia / 0.5F;
      EXPECT_NEAR(netForce, (10 - against) * sign, 0.2F) << "against " << against * sign;
    }
  }
}

TEST_P(JointAxis, S1ASlowMotorStaysAwakeUntilItIsMadeABrake) {
  StartMotor(0.005F);  // below the speed at which a body would sleep
  EXPECT_FALSE(Settle(4));
  EXPECT_NEAR(Offset().Dot(direction), 0.02F, 0.001F);
  StartMotor(0);
  EXPECT_TRUE(Settle(2));
  SetLoad(60);
  Run(1);
  EXPECT_NEAR(Offset().Dot(direction), 0.02F, 0.005F);
}

TEST_P(JointAxis, LimitsHoldUnderLoad) {
  SetLimit(-0.3F, 0.6F);
  for (const float end : {0.6F, -0.3F}) {
    SetLoad(std::copysign(100 * inertia, end));  // ten times the cube's weight
    Run(1);
    EXPECT_TRUE(Near(Offset(), direction * end, 0.005F));
  }
}

TEST_P(JointAxis, AMotorStopsAtALimit) {
  StartMotor(2);
  joint.SetMotorForce(axis, 100 * inertia);
  SetLimit(-0.3F, 0.6F);
  Run(1);
  EXPECT_TRUE(Near(Offset(), direction * 0.6F, 0.005F));
}

TEST_P(JointAxis, ASpringSagsByTheLoadOverItsStiffness) {
  for (const float hertz : {1.0F, 8.0F}) {  // 8 Hz is past what Bullet allows by default
    SetLoad(0.4F * StartSpring(hertz, 1));
    Run(3);
    EXPECT_TRUE(Near(Offset(), direction * 0.4F, 0.008F)) << hertz << " Hz";
  }
}

TEST_P(JointAxis, ASpringRingsAtItsFrequency) {
  for (const float hertz : {0.5F, 2.0F}) {
    StartSpring(hertz, 0);
    Body(cube).SetLinearVelocity(linear ? direction * PX_PER_METRE : Vector3::ZERO);
    Body(cube).SetAngularVelocity(linear ? Vector3::ZERO : direction);
    const float period = MeasurePeriod(*this, 3.2F / hertz, [this] { return Offset().Dot(direction); });
    EXPECT_NEAR(period, 1 / hertz, 0.02F / hertz);
  }
}

TEST_P(JointAxis, DampingIsAShareOfCriticalDamping) {
  for (const float damping : {1.0F, 0.5F}) {
    const float start = Offset().Dot(direction);
    SetLoad((start + 0.4F) * StartSpring(0.5F, damping));
    float peak = start;
    for (int tick = 0; tick < 300; ++tick) {
      Ticks(1);
      peak = std::max(peak, Offset().Dot(direction));
    }
    const float overshoot = damping < 1 ? std::exp(-PI * damping / std::sqrt(1 - damping * damping)) : 0;
    EXPECT_NEAR((peak - start) / 0.4F, 1 + overshoot, 0.03F) << damping;
  }
}

TEST_P(JointAxis, ASpringRestsAtItsCentrePointAndSleeps) {
  StartSpring(2, 1);
  SetLimit(-0.2F, 0.6F);
  joint.SetSpringCenterPoint(axis, 0.75F);
  EXPECT_TRUE(Settle());
  EXPECT_TRUE(Near(Offset(), direction * 0.4F, 0.005F));
}

}  // namespace
}  // namespace DaliDynamics::Testing
