#include "joint.h"

#include <QtMath>

#include "../common/refusal.h"

namespace DaliDynamics::Quick {
namespace {

// One end of a joint, and where it was found.
struct Mount : Adaptor::JointEnd {
  World* world = nullptr;
  Body* body = nullptr;  // null where it is the World itself
  bool lacksBody = false;
};

Mount FindMount(QObject* object, const std::optional<QPointF>& anchor) {
  const auto* item = qobject_cast<QQuickItem*>(object);
  if (auto* world = dynamic_cast<World*>(object)) {
    const QPointF point = anchor.value_or(world->boundingRect().center());
    return {{world->GetGround(), ToVector(point), anchor.has_value(), true}, world};
  }
  Body* body = item != nullptr ? Body::Of(*item) : qobject_cast<Body*>(object);
  if (body == nullptr) {
    return {{}, nullptr, nullptr, item != nullptr};
  }
  const Vector3 half(body->GetActor().GetCurrentSize().GetVectorXY() / 2);
  return {{body->GetActor(), anchor ? ToVector(*anchor) - half : Vector3(), anchor.has_value()},
          body->IsActive() ? body->GetWorld() : nullptr,
          body};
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

// Whether a frame has run since the joint was created. Frames before the World got its size do not count, because
// anchors that are bound to that size were meaningless then.
bool Joint::HasRun() const {
  return mJoint && mWorld && mWorld->GetStage().GetFrameCount() != mTiedInFrame &&
         !(mTiedWithoutSize && !mWorld->size().isEmpty());
}

// Until a frame has run, the layout may still change and no body has moved, so the joint is simply recreated. After
// that only its pivots are moved, which keeps its zero angle and its length.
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
  // Only the axis or the spring has changed, and a hinge or a weld uses neither.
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
  const Mount a = FindMount(mEnds[0].object, mEnds[0].anchor);
  const Mount b = FindMount(mEnds[1].object, mEnds[1].anchor);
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
  // An active joint whose Body was destroyed is released without a warning.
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
  return Adaptor::AddJoint(a, b, GetSettings());
}

Adaptor::JointSettings Joint::GetSettings() const {
  return {.type = static_cast<Adaptor::JointType>(mType),
          .axis = ToVector(GetAxis()),
          .spring = ToSpring(mDuration, mBounce),
          .length = mLength ? std::optional(ToFloat(*mLength)) : std::nullopt,
          .lower = ToFloat(mLower),
          .upper = ToFloat(mUpper),
          .motorVelocity = ToFloat(mMotorVelocity),
          .motorForce = ToFloat(mMotorForce),
          .breakingForce = ToFloat(mBreakingForce),
          .collides = mCollides};
}

void Joint::Configure() const {
  if (mJoint) {
    Adaptor::ConfigureJoint(mJoint, GetSettings());
  }
}

void Joint::Cut() {
  if (const DynamicsJoint joint = std::exchange(mJoint, {})) {
    Adaptor::RemoveJoint(joint);
  }
}

// Reads only the properties whose signals are connected, because a chain has many joints.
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
