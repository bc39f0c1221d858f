#include "world.h"

namespace DaliDynamics::Web {

World::World() {
  mPage.host.GetWorld().SignalCollision().Connect(
      &mConnections, [this](const DynamicsWorld&, const DynamicsCollision& collision) { RecordCollision(collision); });
}

void World::Configure(const Object& settings) {
  const Setting all("World", {}, settings);
  const DynamicsWorld& world = mPage.host.GetWorld();
  all["running"].Flag();  // the page runs the clock
  world.SetGravity(all["gravity"].Point());
  world.SetSettleTime(all["settleTime"].Seconds());
  world.SetBoundary(all["bounded"].Flag() ? GetStage().GetRootLayer() : Actor(),
                    {.elasticity = all["wallElasticity"].Share(), .friction = all["wallFriction"].Share()});
}

void World::Remove(int id) {
  if (const auto found = mJoints.find(id); found != mJoints.end()) {
    Adaptor::RemoveJoint(found->second.joint);
    mJoints.erase(found);
  }
  mElements.erase(id);
  mFields.erase(id);
}

void World::ConfigureBody(int id, const Object& changes, const Object& settings) {
  mElements.try_emplace(id, mPage, id).first->second.Configure({"Body", {}, changes}, {"Body", {}, settings});
}

void World::LayOut(int id, const ElementLayout& layout) {
  mElements.at(id).LayOut(layout, layout.outer != 0 ? &mElements.at(layout.outer) : nullptr);
}

void World::SetBox(int id, float width, float height, const Object& radii) {
  const std::vector<float> numbers = emscripten::convertJSArrayToNumberVector<float>(radii);
  CornerRadii corners;
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    corners[corner] = {numbers.at(2 * corner), numbers.at(2 * corner + 1)};
  }
  mElements.at(id).SetBox({width, height}, corners);
}

void World::SetPicture(int id, const Object& alpha, int columns, int rows) {
  const Element& element = mElements.at(id);
  const Vector3 size = element.GetActor().GetCurrentSize();
  element.GetBody().SetShape(DynamicsShape::NewFromAlpha(emscripten::convertJSArrayToNumberVector<std::uint8_t>(alpha),
                                                         columns, rows, {size.x, size.y, 1}));
}

void World::Command(int id, const Object& command) {
  Element& element = mElements.at(id);
  const DynamicsBody& body = element.GetBody();
  const Setting given("Body", {}, command);
  const auto has = [&command](const char* name) { return command.hasOwnProperty(name); };
  const auto radians = [&given](const char* name) { return Radian(Degree(given[name].Finite())).radian; };
  if (has("position")) {
    const auto coordinate = [&given](const char* axis) {
      return given["position"][axis].Within(-Limits::COORDINATE, Limits::COORDINATE);
    };
    element.Teleport(Vector3{coordinate("x"), coordinate("y"), 0}, {});
  } else if (has("rotation")) {
    element.Teleport({}, radians("rotation"));
  } else if (has("velocity")) {
    body.SetLinearVelocity(given["velocity"].Point());
  } else if (has("angularVelocity")) {
    body.SetAngularVelocity({0, 0, radians("angularVelocity")});
  } else if (has("impulse") && given["point"]) {
    body.ApplyImpulse(given["impulse"].Point(), given["point"].Point());
  } else if (has("impulse")) {
    body.ApplyImpulse(given["impulse"].Point());
  } else if (has("fling")) {
    element.UseDrag().Throw(given["fling"].Point());
  } else if (has("snapTo")) {
    body.SnapTo(given["snapTo"].Point(), element.UseDrag().GetSnapSpring());
  } else if (has("releaseSnap")) {
    body.ReleaseSnap();
    element.ApplyHome();
  }
}

BodyState World::ReadBody(int id) const {
  const Element& element = mElements.at(id);
  const DynamicsBody& body = element.GetBody();
  const Vector3 velocity = body.GetCurrentLinearVelocity();
  return {.velocityX = velocity.x,
          .velocityY = velocity.y,
          .angularVelocity = Radian(body.GetCurrentAngularVelocity().z).ToDegree().degree,
          .active = body.IsInWorld(),
          .sleeping = body.IsSleeping(),
          .dragging = element.IsDragging(),
          .atHome = body.IsHome() || !body.IsInWorld()};
}

void World::Press(int pointer, int id, float x, float y, double seconds) {
  Adaptor::PointerHold hold(GetStage(), mElements.at(id).UseDrag());
  if (hold.Begin({pointer, PointerEvent::DOWN, {x, y}, seconds})) {
    mHolds.insert_or_assign(pointer, std::move(hold));
  }
}

void World::MovePointer(int pointer, float x, float y, double seconds) { mHolds.at(pointer).Move({x, y}, seconds); }

void World::Lift(int pointer, float x, float y, double seconds) {
  mHolds.extract(pointer).mapped().Lift({x, y}, seconds);
}

void World::Interrupt(int pointer) { mHolds.extract(pointer).mapped().Interrupt(); }

void World::RecordCollision(const DynamicsCollision& collision) {
  const auto idOf = [this](const Actor& actor) {
    return actor == GetStage().GetRootLayer() ? 0 : actor.GetDynamicsBody().GetUserData();
  };
  const Vector3 point = collision.GetPoint();
  const Vector3 normal = collision.GetNormal();
  mPage.events.Add(COLLISION, idOf(collision.GetActorA()), idOf(collision.GetActorB()), collision.GetImpactForce(),
                   collision.GetImpulse(), collision.GetImpactSpeed(), point.x, point.y, normal.x, normal.y,
                   collision.IsSensor());
}

}  // namespace DaliDynamics::Web
