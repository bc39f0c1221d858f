#include <dali-dynamics/public-api/limits.h>

#include "element.h"

namespace DaliDynamics::Web {
namespace {

struct BodySetter {
  const char* name;
  void (*apply)(const DynamicsBody& body, const Setting& value);
};

using Body = const DynamicsBody&;
using Value = const Setting&;
constexpr auto BODY_SETTERS = std::to_array<BodySetter>({
    {"mass", [](Body body, Value value) { body.SetMass(value.Finite()); }},
    {"elasticity", [](Body body, Value value) { body.SetElasticity(value.Share()); }},
    {"friction", [](Body body, Value value) { body.SetFriction(value.Share()); }},
    {"linearDamping", [](Body body, Value value) { body.SetLinearDamping(value.Share()); }},
    {"angularDamping", [](Body body, Value value) { body.SetAngularDamping(value.Share()); }},
    {"rollingResistance", [](Body body, Value value) { body.SetRollingResistance(value.Share()); }},
    {"gravityScale", [](Body body, Value value) { body.SetGravityScale(value.Finite()); }},
    {"rotationLocked", [](Body body, Value value) { body.SetRotationLocked(value.Flag()); }},
    {"collisionGroup", [](Body body, Value value) { body.SetCollisionGroup(value.Bits()); }},
    {"collisionMask", [](Body body, Value value) { body.SetCollisionMask(value.Bits()); }},
    {"collisionGroupIndex",
     [](Body body, Value value) { body.SetCollisionGroupIndex(static_cast<std::int32_t>(value.Bits())); }},
    {"sensor", [](Body body, Value value) { body.SetSensor(value.Flag()); }},
    {"sensorMask", [](Body body, Value value) { body.SetSensorMask(value.Bits()); }},
});

SnapEdges ReadEdges(const Setting& names, const Setting& margin) {
  SnapEdges edges{false, false, false, false, margin.Within(-Limits::COORDINATE, Limits::COORDINATE)};
  const std::array sides{&edges.left, &edges.right, &edges.top, &edges.bottom};
  for (const Setting& name : names.List()) {
    *sides.at(name.OneOf({"left", "right", "top", "bottom"})) = true;
  }
  return edges;
}

}  // namespace

void Element::Configure(const Setting& changes, const Setting& all) {
  const bool wasStatic = mBody.GetMass() == 0;
  for (const auto& [name, apply] : BODY_SETTERS) {
    if (changes[name]) {
      apply(mBody, all[name]);
    }
  }
  if (changes["shape"]) {
    all["shape"].OneOf({"box", "picture"});  // the page measures either
  }
  const bool springChanged = changes["snapDuration"] || changes["snapBounce"];
  if (springChanged) {
    constexpr double MOST_BOUNCE = 0.99;  // with 1 it would never arrive
    mSpring = Spring::FromDuration(all["snapDuration"].Seconds(), all["snapBounce"].Within(-1, MOST_BOUNCE));
  }
  if (springChanged && mDrag) {
    mDrag.SetSnapSpring(mSpring);
  }
  ConfigureDrag(changes, all);
  const bool wasLoose = std::exchange(mLoose, all["loose"].Flag());
  if (wasLoose != mLoose || wasStatic != (mBody.GetMass() == 0) || (springChanged && !mBody.GetSnapTarget())) {
    ApplyHome();
  }
}

void Element::ConfigureDrag(const Setting& changes, const Setting& all) {
  if (changes["draggable"]) {
    all["draggable"].Flag();  // the page decides what a press is for
  }
  if (changes["dragAxis"]) {
    UseDrag().SetAxis(static_cast<DragBehavior::Axis>(all["dragAxis"].OneOf({"both", "x", "y"})));
  }
  if (changes["holdDelay"]) {
    UseDrag().SetHoldDelay(all["holdDelay"].Seconds());
  }
  if (changes["snapPoints"]) {
    std::vector<Vector3> points;
    for (const Setting& point : all["snapPoints"].List()) {
      points.push_back(point.Point());
    }
    UseDrag().SetSnapPoints(std::move(points));
  }
  if (changes["snapEdges"] || changes["snapMargin"]) {
    const SnapEdges edges = ReadEdges(all["snapEdges"], all["snapMargin"]);
    const bool docks = edges.left || edges.right || edges.top || edges.bottom;
    UseDrag().SetSnapEdges(docks ? mPage.host.GetStage().GetRootLayer() : Actor(), edges);
  }
}

}  // namespace DaliDynamics::Web
