#include "joint.h"

#include <QtMath>

#include "../common/refusal.h"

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

  Vector3 GetPoint() const { return actor.GetCurrentWorldTransform().Apply(offset); }
  void MoveTo(const Mount& other) { offset = actor.GetCurrentWorldTransform().ApplyInverse(other.GetPoint()); }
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
  return {body->IsActive() ? body->GetWorld() : nullptr, body, body->GetActor(),
          anchor ? ToVector(*anchor) - half : Vector3(), anchor.has_value()};
}

}  // namespace

qreal Joint::GetAngle() const {
  return mJoint ? qRadiansToDegrees(mJoint.GetCurrentPosition(DynamicsJoint::ANGULAR_Z)) : 0;
}

qreal Joint::GetTravel() const { return mJoint && Slides() ? mJoint.GetCurrentPosition(DynamicsJoint::LINEAR_X) : 0; }

QPointF Joint::GetForce() const { return mJoint ? ToPoint(mJoint.GetCurrentForce()) : QPointF(); }

qreal Joint::GetTorque() const { return mJoint ? mJoint.GetCurrentTorque().z : 0; }

void Joint::RetieSoon(Zero zero) {
  if (!mRetie) {
    QMetaObject::invokeMethod(this, &Joint::Retie, Qt::QueuedConnection);
  }
  mRetie = std::max(mRetie.value_or(zero), zero);
}

// A window may run a frame before it gives its world a size, and anchors that are bound to that meant nothing then.
bool Joint::HasRun() const {
  return mJoint && mWorld && mWorld->GetStage().GetFrameCount() != mTiedInFrame &&
         !(mTiedWithoutSize && !mWorld->size().isEmpty());
}

// Until a frame has run, the layout is still settling and nothing has moved that a new zero would lose.
void Joint::FollowAnchors() {
  if (!HasRun()) {
    RetieSoon();
    return;
  }
  for (const bool first : {true, false}) {
    const End& end = mEnds[first ? 0 : 1];
    if (end.anchor && !Slides()) {
      Attempt(this, "the anchor", [&] { mJoint.SetPivot(first, FindMount(end.object, end.anchor).offset); });
    }
  }
}

void Joint::Retie() {
  const DynamicsJoint old = std::exchange(mRetie, std::nullopt) == Zero::KEPT && HasRun() ? mJoint : DynamicsJoint();
  // A hinge or a weld has no use for what changed.
  if (old && (mType == Hinge || mType == Weld)) {
    return;
  }
  Cut();
  if (mEnabled && !mBroken) {
    Attempt(this, "the joint", [&] {
      mJoint = Tie();
      if (mJoint && old) {
        mJoint.SetPivot(true, old.GetPivot(true));
        if (!Slides()) {
          mJoint.SetLength(old.GetLength());
        }
      } else if (mJoint) {
        mTiedInFrame = mWorld->GetStage().GetFrameCount();
        mTiedWithoutSize = mWorld->size().isEmpty();
      }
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
      connect(body, &Body::activeChanged, mWatcher.get(), [this] { RetieSoon(); });
      connect(body, &QObject::destroyed, mWatcher.get(), [this] { RetieSoon(); });
    }
    // An anchor is measured from the corner, and a pivot from the centre.
    if (const QQuickItem* item = body != nullptr ? body->GetItem() : nullptr) {
      connect(item, &QQuickItem::widthChanged, mWatcher.get(), [this] { FollowAnchors(); });
      connect(item, &QQuickItem::heightChanged, mWatcher.get(), [this] { FollowAnchors(); });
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

  mWorld = a.world;
  connect(mWorld, &World::stepped, mWatcher.get(), [this] { AnnounceReadings(); });

  const float length = mLength ? ToFloat(*mLength) : (a.GetPoint() - b.GetPoint()).Length();
  switch (mType) {
    case Rope:
      return a.actor.AddRopeJoint(b.actor, length, a.offset, b.offset);
    case Spring:
      return a.actor.AddSpringJoint(b.actor, ToSpring(mDuration, mBounce), length, a.offset, b.offset);
    case Slider:
      return a.actor.AddSliderJoint(b.actor, ToVector(GetAxis()), 0, 0);
    case Wheel:
      return a.actor.AddWheelJoint(b.actor, ToVector(GetAxis()), ToSpring(mDuration, mBounce));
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
  if (mType != Hinge && !Slides()) {
    return;
  }
  const bool free = mLower == -ENDLESS && mUpper == ENDLESS;  // which the core spells as lower > upper
  const int axis = mType == Slider ? DynamicsJoint::LINEAR_X : DynamicsJoint::ANGULAR_Z;
  if (mType == Hinge) {
    mJoint.SetAngularLimit(axis, Degree(free ? 1 : within(mLower, 360)), Degree(free ? 0 : within(mUpper, 360)));
  } else {
    mJoint.SetLinearLimit(DynamicsJoint::LINEAR_X, within(mLower, Limits::COORDINATE),
                          within(mUpper, Limits::COORDINATE));
  }
  mJoint.SetMotorVelocity(axis, ToFloat(mType == Slider ? mMotorVelocity : qDegreesToRadians(mMotorVelocity)));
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

// Only for those who listen, since a chain has many joints.
void Joint::AnnounceReadings() {
  const auto announce = [this](auto getter, auto& announced, void (Joint::*signal)()) {
    if (isSignalConnected(QMetaMethod::fromSignal(signal))) {
      if (const auto value = (this->*getter)(); std::exchange(announced, value) != value) {
        Q_EMIT(this->*signal)();
      }
    }
  };
  announce(&Joint::GetAngle, mAnnounced.angle, &Joint::angleChanged);
  announce(&Joint::GetTravel, mAnnounced.travel, &Joint::travelChanged);
  announce(&Joint::GetForce, mAnnounced.force, &Joint::forceChanged);
  announce(&Joint::GetTorque, mAnnounced.torque, &Joint::torqueChanged);
}

void Joint::AnnounceActivity() {
  if (const bool active = mJoint && mJoint.IsActive(); std::exchange(mActive, active) != active) {
    Q_EMIT activeChanged();
  }
  AnnounceReadings();
}

}  // namespace DaliDynamics::Quick
