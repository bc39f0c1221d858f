
#include "../common/refusal.h"
#include "joint.h"

namespace DaliDynamics::Quick {
namespace {

constexpr const char* JOINT = "Joint";

void RequirePoint(const QPointF& point) {
  Adaptor::RequireRange(JOINT, "x", point.x(), -Limits::COORDINATE, Limits::COORDINATE);
  Adaptor::RequireRange(JOINT, "y", point.y(), -Limits::COORDINATE, Limits::COORDINATE);
}

}  // namespace

void Joint::SetType(Type type) {
  Change(this, "type", [&] {
    if (type < Hinge || type > Wheel) {
      Adaptor::Refuse(JOINT,
                      "it must be Joint.Hinge, Joint.Weld, Joint.Slider, Joint.Rope, Joint.Spring or Joint.Wheel");
    }
    if (std::exchange(mType, type) != type) {
      Cut();  // at once, because the other settings have different meanings for the new type
      RetieSoon();
    }
  });
}

void Joint::SetEnd(const char* property, End& end, QObject* object) {
  Change(this, property, [&] {
    if (object != nullptr && qobject_cast<Body*>(object) == nullptr && !object->isQuickItemType()) {
      Adaptor::Refuse(JOINT, "it must be a Body, an item that has one, or the World");
    }
    if (std::exchange(end.object, object) != object) {
      mBroken = false;
      RetieSoon();
    }
  });
}

void Joint::SetAnchor(const char* property, End& end, const QPointF& anchor) {
  Change(this, property, [&] {
    RequirePoint(anchor);
    const std::optional<QPointF> before = std::exchange(end.anchor, anchor);
    if (!before) {
      RetieSoon();
    } else if (before != anchor) {
      FollowAnchors();
    }
  });
}

void Joint::SetAxis(const QPointF& axis) {
  Change(this, "axis", [&] {
    RequirePoint(axis);
    if (axis.isNull()) {
      Adaptor::Refuse(JOINT, "it is (0, 0), but must be a direction");
    }
    if (std::exchange(mAxis, axis) != axis) {
      RetieSoon(Zero::KEPT);
    }
  });
}

void Joint::SetLength(qreal length) {
  Change(this, "length", [&] {
    Adaptor::RequireRange(JOINT, "it", length, 0, Limits::COORDINATE);
    mLength = length;
    Configure();
  });
}

void Joint::SetSpring(const char* property, qreal milliseconds, qreal bounce) {
  Change(this, property, [&] {
    ToSpring(milliseconds, bounce);  // for its checks
    if (std::pair(std::exchange(mDuration, milliseconds), std::exchange(mBounce, bounce)) !=
        std::pair(milliseconds, bounce)) {
      RetieSoon(Zero::KEPT);
    }
  });
}

void Joint::SetMotorVelocity(qreal velocity) {
  Tune("motorVelocity", mMotorVelocity, velocity, -Limits::ANGULAR_SPEED, Limits::ANGULAR_SPEED);
}

void Joint::Tune(const char* property, qreal& setting, qreal value, qreal least, qreal most) {
  Change(this, property, [&] {
    Adaptor::RequireRange(JOINT, "it", value, least, most);
    setting = value;
    Configure();
  });
}

void Joint::SetCollides(bool collides) {
  Change(this, "collides", [&] {
    mCollides = collides;
    Configure();
  });
}

void Joint::SetEnabled(bool enabled) {
  Change(this, "enabled", [&] {
    if (std::exchange(mEnabled, enabled) != enabled) {
      mBroken = false;
      Cut();
      RetieSoon();
    }
  });
}

}  // namespace DaliDynamics::Quick
