#include <dali-dynamics/internal/common/serialize-values.h>

#include <climits>

namespace DaliDynamics::Internal {
namespace {

void SerializeSpringParts(Archive& archive, Spring& spring) {
  archive.Number("stiffness", spring.stiffness, {Limits::MIN_SPRING, Limits::SPRING});
  archive.Number("damping", spring.damping, Ranges::UpTo(Limits::SPRING));
}

void SerializeAxis(Archive& archive, JointSettings::Axis& axis, bool angular) {
  const Range limits = angular ? Ranges::Within(Radian(Degree(360)).radian) : Ranges::POINT;
  archive.Number("lower", axis.lower, limits);
  archive.Number("upper", axis.upper, limits);
  archive.Flag("spring", axis.spring);
  archive.Number("stiffness", axis.stiffness, Ranges::FORCE);
  archive.Number("damping", axis.damping, Ranges::SHARE);
  archive.Number("center", axis.centre, Ranges::SHARE);
  archive.Flag("motor", axis.motor);
  archive.Number("motorVelocity", axis.motorVelocity, Ranges::SPEED);
  archive.Number("motorForce", axis.motorForce, Ranges::FORCE);
}

void SerializeFrame(Archive& archive, Key key, JointSettings::Frame& frame) {
  archive.Group(key, [&] {
    archive.Number("pivot", frame.pivot, Ranges::PLACE);
    archive.Turn("orientation", frame.orientation);
  });
}

}  // namespace

void Serialize(Archive& archive, Key key, Transform& transform) {
  archive.Record(key, transform, [&] {
    archive.Number("position", transform.position);
    archive.Turn("orientation", transform.orientation);
    archive.Number("scale", transform.scale);
  });
}

void Serialize(Archive& archive, Key key, Spring& spring) {
  archive.Record(key, spring, [&] { SerializeSpringParts(archive, spring); });
}

void Serialize(Archive& archive, Key key, std::optional<Spring>& spring) {
  archive.Optional(key, spring, [&archive](Spring& value) { SerializeSpringParts(archive, value); });
}

void Serialize(Archive& archive, Key key, std::optional<Quaternion>& orientation) {
  archive.Optional(key, orientation, [&archive](Quaternion& value) { archive.Turn("value", value); });
}

void Serialize(Archive& archive, Key key, std::optional<DragBounds>& bounds) {
  archive.Optional(key, bounds, [&archive](DragBounds& value) {
    archive.Number("lower", value.lower, Ranges::POINT);
    archive.Number("upper", value.upper, Ranges::POINT);
    archive.Require(value.lower.x <= value.upper.x && value.lower.y <= value.upper.y, "upper", "lies below lower");
    archive.Number("stretch", value.stretch, Ranges::LENGTH);
  });
}

void Serialize(Archive& archive, Key key, CollisionFilter& filter) {
  archive.Record(key, filter, [&] {
    archive.Count("group", filter.group);
    archive.Count("mask", filter.mask);
    archive.Integer("index", filter.index, INT_MIN, INT_MAX);
  });
}

void Serialize(Archive& archive, Key key, BodySettings& settings) {
  archive.Record(key, settings, [&] {
    Serialize(archive, "filter", settings.filter);
    archive.Count("sensorMask", settings.sensorMask);
    archive.Number("mass", settings.mass, Ranges::UpTo(Limits::MASS));
    archive.Require(settings.mass == 0 || settings.mass >= Limits::MIN_MASS, "mass", "is too small");
    archive.Number("elasticity", settings.elasticity, Ranges::SHARE);
    archive.Number("friction", settings.friction, Ranges::SHARE);
    archive.Number("linearDamping", settings.linearDamping, Ranges::SHARE);
    archive.Number("angularDamping", settings.angularDamping, Ranges::SHARE);
    archive.Number("rollingResistance", settings.rollingResistance, Ranges::SHARE);
    archive.Number("gravityScale", settings.gravityScale, Ranges::SCALE);
    archive.Number("linearSleepVelocity", settings.linearSleepVelocity, Ranges::UpTo(Limits::SPEED));
    archive.OptionalNumber("angularSleepVelocity", settings.angularSleepVelocity, Ranges::UpTo(Limits::ANGULAR_SPEED));
    archive.Direction("oneWay", settings.oneWay);
    archive.Number("surfaceVelocity", settings.surfaceVelocity, Ranges::SPEED);
    archive.Number("constantForce", settings.constantForce, Ranges::Within(Limits::FORCE));
    archive.Flag("sensor", settings.sensor);
    archive.Flag("kinematic", settings.kinematic);
    archive.Flag("goesHome", settings.guided);
    archive.Flag("rotationLocked", settings.rotationLocked);
    archive.Flag("sleepEnabled", settings.sleepEnabled);
    archive.Flag("modifiesContacts", settings.modifiesContacts);
  });
}

void Serialize(Archive& archive, Key key, SoftSettings& settings) {
  archive.Record(key, settings, [&] {
    archive.Number("stiffness", settings.stiffness, Ranges::SHARE);
    archive.Number("anchorHardness", settings.anchorHardness, Ranges::SHARE);
    archive.Number("volumeConservation", settings.volumeConservation, Ranges::FORCE);
    archive.Number("shapeConservation", settings.shapeConservation, Ranges::SHARE);
    archive.Flag("conservesVolume", settings.conservesVolume);
    archive.Flag("conservesShape", settings.conservesShape);
  });
}

void Serialize(Archive& archive, Key key, JointSettings& settings) {
  static constexpr std::array<Key, JointSettings::AXIS_COUNT> AXES{"linearX",  "linearY",  "linearZ", "angularX",
                                                                   "angularY", "angularZ", "distance"};
  archive.Record(key, settings, [&] {
    for (std::size_t axis = 0; axis < AXES.size(); ++axis) {
      archive.Group(AXES[axis], [&] { SerializeAxis(archive, settings.axes[axis], JointSettings::IsAngular(axis)); });
    }
    SerializeFrame(archive, "frameA", settings.frameA);
    SerializeFrame(archive, "frameB", settings.frameB);
    Serialize(archive, "tether", settings.tether);
    archive.Groups("anchors", settings.anchors, [&archive](JointSettings::Anchor& anchor) {
      archive.Count("vertex", anchor.vertex);
      archive.Flag("collides", anchor.collides);
      archive.OptionalNumber("point", anchor.point, Ranges::PLACE);
    });
    archive.Number("length", settings.length, Ranges::LENGTH);
    archive.Number("breakingForce", settings.breakingForce, Ranges::FORCE);
    archive.Flag("collide", settings.collide);
    archive.Flag("suspension", settings.suspension);
  });
}

void Serialize(Archive& archive, Key key, std::vector<BodyId>& ids) {
  archive.Items(key, ids, [&archive](BodyId& id) { archive.Count(ITEM, id); });
}

}  // namespace DaliDynamics::Internal
