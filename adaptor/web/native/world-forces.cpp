#include "world.h"

namespace DaliDynamics::Web {
namespace {

constexpr double ENDLESS = std::numeric_limits<double>::infinity();

Adaptor::JointSettings ReadJointSettings(const Setting& all) {
  const auto type =
      static_cast<Adaptor::JointType>(all["type"].OneOf({"hinge", "weld", "slider", "rope", "spring", "wheel"}));
  const Vector3 usualAxis = type == Adaptor::JointType::WHEEL ? Vector3::YAXIS : Vector3::XAXIS;
  return {.type = type,
          .axis = all["axis"] ? all["axis"].Point() : usualAxis,
          .spring = all.ToSpring(),
          .length = all["length"] ? std::optional(all["length"].Within(0, Limits::COORDINATE)) : std::nullopt,
          .lower = all["lower"].Within(-ENDLESS, all["upper"].Number()),
          .upper = all["upper"].Within(-ENDLESS, ENDLESS),
          .motorVelocity = all["motorVelocity"].Within(-Limits::ANGULAR_SPEED, Limits::ANGULAR_SPEED),
          .motorForce = all["motorForce"].Within(0, ENDLESS),
          .breakingForce = all["breakingForce"].Within(0, ENDLESS),
          .collides = all["collides"].Flag()};
}

}  // namespace

// An anchor is measured from the top left corner.
Adaptor::JointEnd World::FindJointEnd(int id, const Setting& anchor) const {
  const bool anchored = static_cast<bool>(anchor);
  if (id == 0) {
    return {mGround, anchored ? anchor.Point() : Vector3(GetStage().GetSize() / 2), anchored, true};
  }
  const Actor& actor = mElements.at(id).GetActor();
  const Vector3 half(actor.GetCurrentSize().GetVectorXY() / 2);
  return {actor, anchored ? anchor.Point() - half : Vector3(), anchored};
}

void World::ConfigureJoint(int id, int a, int b, const Object& settings) {
  const Setting all("Joint", {}, settings);
  const Adaptor::JointSettings read = ReadJointSettings(all);
  const std::array ends{FindJointEnd(a, all["anchorA"]), FindJointEnd(b, all["anchorB"])};
  if (const auto found = mJoints.find(id); found == mJoints.end()) {
    const auto isPlaced = [](const Adaptor::JointEnd& end) { return end.actor.GetDynamicsBody().IsInWorld(); };
    if (!std::ranges::all_of(ends, isPlaced)) {
      return;  // the page calls again when it has measured either
    }
    const DynamicsJoint joint = Adaptor::AddJoint(ends[0], ends[1], read);
    joint.SignalBroken().Connect(&mConnections, [this, id](const DynamicsJoint&) { mPage.events.Add(BREAK, id); });
    mJoints.emplace(id, Joint{joint, read.type});
  } else if (!Adaptor::Slides(read.type)) {
    for (const bool first : {true, false}) {
      if (const Adaptor::JointEnd& end = ends[first ? 0 : 1]; end.anchored) {
        found->second.joint.SetPivot(first, end.offset);
      }
    }
  }
  Adaptor::ConfigureJoint(mJoints.at(id).joint, read);
}

JointState World::ReadJoint(int id) const {
  if (!mJoints.contains(id)) {
    return {};
  }
  const auto& [joint, type] = mJoints.at(id);
  const Vector3 force = joint.GetCurrentForce();
  return {.degrees = Radian(joint.GetCurrentPosition(DynamicsJoint::ANGULAR_Z)).ToDegree().degree,
          .travel = Adaptor::Slides(type) ? joint.GetCurrentPosition(DynamicsJoint::LINEAR_X) : 0,
          .forceX = force.x,
          .forceY = force.y,
          .active = joint.IsActive()};
}

void World::ConfigureField(int id, const Object& settings) {
  const Setting all("Field", {}, settings);
  const int type = all["type"].OneOf({"radial", "linear", "spring", "drag", "manyBody", "noise", "turbulence"});
  const Vector3 position = all["position"] ? all["position"].Point() : Vector3(GetStage().GetSize() / 2);
  const float radius = all["radius"].Within(0, Limits::COORDINATE);
  const Adaptor::FieldSettings read{
      .recipe = {.type = static_cast<Adaptor::FieldType>(type),
                 .acceleration = all["acceleration"].Finite(),
                 .direction = all["direction"].Point(),
                 .rate = all["rate"].Finite(),
                 .seconds = all["duration"].Seconds(),
                 .bounce = all["bounce"].Finite(),
                 .size = all["size"].Finite(),
                 .changeRate = all["changeRate"].Finite()},
      .position = position,
      .region = radius > 0 ? Region::Circle(position.GetVectorXY(), radius) : Region::Everywhere(),
      .falloff = all["falloff"] ? std::optional(all["falloff"].Finite()) : std::nullopt,
      .strength = all["strength"].Finite(),
      .coreRadius = all["coreRadius"].Finite(),
      .mask = all["mask"].Bits(),
      .enabled = all["enabled"].Flag()};
  mFields[id].Apply(mPage.host.GetWorld(), read);
}

}  // namespace DaliDynamics::Web
