#pragma once

#include <dali-dynamics/public-api/dynamics-body.h>
#include <dali-dynamics/public-api/dynamics-joint.h>
#include <dali-dynamics/public-api/limits.h>
#include <dali-dynamics/public-api/stage.h>

#include <algorithm>
#include <limits>
#include <optional>

// The planar joints that QML and the web offer, in terms of the core's.
namespace DaliDynamics::Adaptor {

enum class JointType : std::uint8_t { HINGE, WELD, SLIDER, ROPE, SPRING, WHEEL };

inline bool Slides(JointType type) { return type == JointType::SLIDER || type == JointType::WHEEL; }

/// Adds a static body that touches nothing, at the origin. Joints to the world are attached to this body.
inline Actor AddGround(const Stage& stage) {
  const DynamicsBodyConfig untouchable = DynamicsBodyConfig::New();
  untouchable.SetMass(0);
  untouchable.SetCollisionMask(0);
  untouchable.SetCollisionGroup(0);
  Actor ground = Actor::New();
  ground.EnableDynamics(untouchable);
  ground.SetVisible(false);
  stage.Add(ground);
  return ground;
}

struct JointEnd {
  Vector3 GetPoint() const { return actor.GetCurrentWorldTransform().Apply(offset); }
  void MoveTo(const JointEnd& other) { offset = actor.GetCurrentWorldTransform().ApplyInverse(other.GetPoint()); }

  Actor actor;
  Vector3 offset;  // in the actor's own space; its centre until it has an anchor
  bool anchored = false;
  bool isGround = false;
};

/// Angles are in degrees. An infinite limit or force means no limit.
struct JointSettings {
  static constexpr float ENDLESS = std::numeric_limits<float>::infinity();

  JointType type = JointType::HINGE;
  Vector3 axis;
  Spring spring;
  std::optional<float> length;  // by default, the distance of the ends
  float lower = -ENDLESS;
  float upper = ENDLESS;
  float motorVelocity = 0;
  float motorForce = 0;
  float breakingForce = ENDLESS;
  bool collides = false;
};

/// Creates the joint from the bodies' current poses. Only the type, axis, spring and length are used; ConfigureJoint()
/// applies the rest.
inline DynamicsJoint AddJoint(JointEnd a, JointEnd b, const JointSettings& settings) {
  const float length = settings.length.value_or((a.GetPoint() - b.GetPoint()).Length());
  switch (settings.type) {
    case JointType::ROPE:
      return a.actor.AddRopeJoint(b.actor, length, a.offset, b.offset);
    case JointType::SPRING:
      return a.actor.AddSpringJoint(b.actor, settings.spring, length, a.offset, b.offset);
    case JointType::SLIDER:
      return a.actor.AddSliderJoint(b.actor, settings.axis, 0, 0);
    case JointType::WHEEL:
      return a.actor.AddWheelJoint(b.actor, settings.axis, settings.spring);
    default:
      // A hinge or a weld has a single pivot: the anchor that was given, or else the centre of a body.
      if (!a.anchored && (b.anchored || !b.isGround)) {
        a.MoveTo(b);
      } else if (!b.anchored) {
        b.MoveTo(a);
      }
      return a.actor.AddDynamicsJoint(b.actor, a.offset, b.offset);
  }
}

/// Applies the settings that can change without recreating the joint.
inline void ConfigureJoint(const DynamicsJoint& joint, const JointSettings& settings) {
  const auto within = [](float value, float limit) { return std::clamp(value, -limit, limit); };
  const JointType type = settings.type;
  joint.SetBreakingForce(within(settings.breakingForce, Limits::FORCE));
  joint.SetCollisionEnabled(settings.collides);
  if (settings.length && (type == JointType::ROPE || type == JointType::SPRING)) {
    joint.SetLength(*settings.length);
  }
  if (type != JointType::HINGE && !Slides(type)) {
    return;
  }
  const int axis = type == JointType::SLIDER ? DynamicsJoint::LINEAR_X : DynamicsJoint::ANGULAR_Z;
  if (Slides(type)) {
    joint.SetLinearLimit(DynamicsJoint::LINEAR_X, within(settings.lower, Limits::COORDINATE),
                         within(settings.upper, Limits::COORDINATE));
  } else if (settings.lower == -JointSettings::ENDLESS && settings.upper == JointSettings::ENDLESS) {
    joint.SetAngularLimit(axis, Degree(1), Degree(0));  // lower > upper frees it
  } else {
    joint.SetAngularLimit(axis, Degree(within(settings.lower, 360)), Degree(within(settings.upper, 360)));
  }
  const float velocity = settings.motorVelocity;
  joint.SetMotorVelocity(axis, type == JointType::SLIDER ? velocity : Radian(Degree(velocity)).radian);
  joint.SetMotorForce(axis, within(settings.motorForce, Limits::FORCE));
  joint.EnableMotor(axis, settings.motorForce > 0);
}

/// Removes the joint. Its SignalBroken() does not fire afterwards.
inline void RemoveJoint(const DynamicsJoint& joint) {
  joint.SignalBroken().DisconnectAll();
  if (const Actor actor = joint.GetActor(true)) {
    actor.RemoveDynamicsJoint(joint);
  }
}

}  // namespace DaliDynamics::Adaptor
