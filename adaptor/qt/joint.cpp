#include "joint.h"

#include <QtMath>

#include "../refusal.h"

namespace DaliDynamics::Quick {
namespace {

// One end of a joint, in the core's terms.
struct Mount {
  World* world = nullptr;
  Body* body = nullptr;  // null where it is the World itself
  Actor actor;
  Vector3 offset;  // in the actor's own space; its centre until it has an anchor
  bool anchored = false;
  bool lacksBody = false;

  Vector3 GetPoint() const { return actor.GetCurrentTransform().Apply(offset); }
  void MoveTo(const Mount& other) { offset = actor.GetCurrentTransform().ApplyInverse(other.GetPoint()); }
};

Mount FindMount(QObject* object, const std::optional<QPointF>& anchor) {
  const auto* item = qobject_cast<QQuickItem*>(object);
  if (auto* world = dynamic_cast<World*>(object)) {
    const QPointF point = anchor.value_or(world->boundingRect().center());
    return {world, nullptr, world->GetGround(), ToVector(point), anchor.has_value()};
  }
  Body* body = item != nullptr ? Body::Of(*item) : qobject_cast<Body*>(object);
  if (body == nullptr) {
    return {.actor = {}, .offset = {}, .lacksBody = item != nullptr};
  }
  const Vector3 half(body->GetActor().GetCurrentSize().GetVectorXY() / 2);
  return {body->GetWorld(), body, body->GetActor(), anchor ? ToVector(*anchor) - half : Vector3(), anchor.has_value()};
}

}  // namespace

void Joint::RetieSoon() {
  if (!std::exchange(mRetiePending, true)) {
    QMetaObject::invokeMethod(this, &Joint::Retie, Qt::QueuedConnection);
  }
}

void Joint::Retie() {
  mRetiePending = false;
  Cut();
  if (mEnabled && !mBroken) {
    Attempt(this, "the joint", [this] {
      mJoint = Tie();
      Configure();
    });
  }
  if (mJoint) {
    mJoint.SignalBroken().Connect([this](const DynamicsJoint&) {
      mBroken = true;
      Cut();
      AnnounceActivity();
      Q_EMIT broken();
    });
    if (!mLength) {
      Q_EMIT lengthChanged();
    }
  }
  AnnounceActivity();
}

DynamicsJoint Joint::Tie() {
  Mount a = FindMount(mEnds[0].object, mEnds[0].anchor);
  Mount b = FindMount(mEnds[1].object, mEnds[1].anchor);
  mWatcher = std::make_unique<QObject>();
  for (const Body* body : {a.body, b.body}) {
    if (body != nullptr) {
      connect(body, &Body::worldChanged, mWatcher.get(), [this] { RetieSoon(); });
      connect(body, &QObject::destroyed, mWatcher.get(), [this] { RetieSoon(); });
    }
  }
  // One whose Body was destroyed just lets go.
  if ((a.lacksBody || b.lacksBody) && !mActive) {
    Adaptor::Refuse("Joint", "one of its items has no Body");
  }
  if (a.world == nullptr || b.world == nullptr) {
    return {};
  }
  if (a.world != b.world || a.actor == b.actor) {
    Adaptor::Refuse("Joint", "bodyA and bodyB must be two different bodies in one World");
  }

  const float length = mLength ? ToFloat(*mLength) : (a.GetPoint() - b.GetPoint()).Length();
  switch (mType) {
    case Rope:
      return a.actor.AddRopeJoint(b.actor, length, a.offset, b.offset);
    case Spring:
      return a.actor.AddSpringJoint(b.actor, ToSpring(mDuration, mBounce), length, a.offset, b.offset);
    case Slider:
      return a.actor.AddSliderJoint(b.actor, ToVector(mAxis), 0, 0);
    default:
      // One pivot: the anchor that is given, or else the centre of a body.
      if (!a.anchored && (b.anchored || b.body != nullptr)) {
        a.MoveTo(b);
      } else if (!b.anchored) {
        b.MoveTo(a);
      }
      return a.actor.AddDynamicsJoint(b.actor, a.offset, b.offset);
  }
}

void Joint::Configure() const {
  if (!mJoint) {
    return;
  }
  const auto within = [](qreal value, qreal limit) { return ToFloat(std::clamp(value, -limit, limit)); };
  mJoint.SetBreakingForce(within(mBreakingForce, Limits::FORCE));
  mJoint.SetCollisionEnabled(mCollides);
  if (mLength && (mType == Rope || mType == Spring)) {
    mJoint.SetLength(ToFloat(*mLength));
  }
  if (mType != Hinge && mType != Slider) {
    return;
  }
  const bool free = mLower == -ENDLESS && mUpper == ENDLESS;  // which the core spells as lower > upper
  const int axis = mType == Hinge ? DynamicsJoint::ANGULAR_Z : DynamicsJoint::LINEAR_X;
  if (mType == Hinge) {
    mJoint.SetAngularLimit(axis, Degree(free ? 1 : within(mLower, 360)), Degree(free ? 0 : within(mUpper, 360)));
  } else {
    mJoint.SetLinearLimit(axis, within(mLower, Limits::COORDINATE), within(mUpper, Limits::COORDINATE));
  }
  mJoint.SetMotorVelocity(axis, ToFloat(mType == Hinge ? qDegreesToRadians(mMotorVelocity) : mMotorVelocity));
  mJoint.SetMotorForce(axis, within(mMotorForce, Limits::FORCE));
  mJoint.EnableMotor(axis, mMotorForce > 0);
}

void Joint::Cut() {
  if (const DynamicsJoint joint = std::exchange(mJoint, {})) {
    joint.SignalBroken().DisconnectAll();
    if (const Actor actor = joint.GetActor(true)) {
      actor.RemoveDynamicsJoint(joint);
    }
  }
}

void Joint::AnnounceActivity() {
  if (const bool active = mJoint && mJoint.IsActive(); std::exchange(mActive, active) != active) {
    Q_EMIT activeChanged();
  }
}

}  // namespace DaliDynamics::Quick
