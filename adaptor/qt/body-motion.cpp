#include <QtMath>

#include "../common/refusal.h"
#include "body.h"

namespace DaliDynamics::Quick {

QPointF Body::GetVelocity() const {
  return IsCruising() ? mCourse.velocity : ToPoint(GetDynamicsBody().GetCurrentLinearVelocity());
}

void Body::SetVelocity(const QPointF& velocity) {
  SetCourse("velocity", {velocity, mCourse.degreesASecond},
            [&] { GetDynamicsBody().SetLinearVelocity(ToVector(velocity)); });
}

qreal Body::GetAngularVelocity() const {
  return IsCruising() ? mCourse.degreesASecond : qRadiansToDegrees(GetDynamicsBody().GetCurrentAngularVelocity().z);
}

void Body::SetAngularVelocity(qreal degreesASecond) {
  SetCourse("angularVelocity", {mCourse.velocity, degreesASecond},
            [&] { GetDynamicsBody().SetAngularVelocity({0, 0, ToFloat(qDegreesToRadians(degreesASecond))}); });
}

void Body::SetCourse(const char* property, const Course& course, const std::function<void()>& setOnBody) {
  Attempt(this, property, [&] {
    setOnBody();  // this validates the value, whatever the kind of body
    const bool moves = !course.velocity.isNull() || course.degreesASecond != 0;
    if (IsComplete() && moves && (IsKinematic() ? mKeepsLayout : GetMass() == 0)) {
      mCourse = {};
      Adaptor::Refuse("Body", "the body must be dynamic, or kinematic and not keep its layout");
    }
    mCourse = course;
    ApplyCourse();
  });
  AnnounceReadings();
}

void Body::ApplyCourse() {
  const bool cruises = IsKinematic() && !mKeepsLayout && GetWorld() != nullptr &&
                       (!mCourse.velocity.isNull() || mCourse.degreesASecond != 0);
  disconnect(std::exchange(mCruise, {}));
  if (cruises) {
    mHasCruised = true;
    mCruise = connect(GetWorld(), &World::ticking, this, &Body::Cruise);
  }
  if (GetWorld() != nullptr) {
    GetWorld()->SetCruising(*this, cruises);
  }
}

void Body::Cruise(qreal seconds) {
  const Actor& actor = GetActor();
  const bool moved = IsDragging() || Attempt(this, "its next place", [&] {
                       actor.SetPosition(actor.GetCurrentPosition() + ToVector(mCourse.velocity * seconds));
                       if (mCourse.degreesASecond != 0) {
                         const Quaternion turn(Degree(ToFloat(mCourse.degreesASecond * seconds)), Vector3::ZAXIS);
                         actor.SetOrientation((turn * actor.GetCurrentOrientation()).Normalized());
                       }
                     });
  if (!moved) {
    mCourse = {};
    ApplyCourse();
  }
}

void Body::applyImpulse(const QPointF& impulse) const {
  Attempt(this, "applyImpulse()", [&] { GetDynamicsBody().ApplyImpulse(ToVector(impulse)); });
}

void Body::applyImpulse(const QPointF& impulse, const QPointF& point) const {
  Attempt(this, "applyImpulse()", [&] { GetDynamicsBody().ApplyImpulse(ToVector(impulse), ToVector(point)); });
}

void Body::applyForce(const QPointF& force) const {
  Attempt(this, "applyForce()", [&] { GetDynamicsBody().ApplyForce(ToVector(force)); });
}

void Body::applyForce(const QPointF& force, const QPointF& point) const {
  Attempt(this, "applyForce()", [&] { GetDynamicsBody().ApplyForce(ToVector(force), ToVector(point)); });
}

void Body::applyTorque(qreal torque) const {
  Attempt(this, "applyTorque()", [&] { GetDynamicsBody().ApplyTorque({0, 0, ToFloat(torque)}); });
}

void Body::wakeUp() const {
  Attempt(this, "wakeUp()", [this] { GetDynamicsBody().WakeUp(); });
}

QVariantList Body::contacts() const {
  QVariantList hits;
  if (GetWorld() != nullptr) {
    for (const DynamicsCollision& contact : GetDynamicsBody().GetContacts()) {
      hits.append(QVariant::fromValue(Hit::Of(contact, *GetWorld())));
    }
  }
  return hits;
}

}  // namespace DaliDynamics::Quick
