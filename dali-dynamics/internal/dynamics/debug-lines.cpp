#include <dali-dynamics/internal/bullet/debug/drawing.h>
#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics {
namespace Internal {
namespace {

Vector4 GetStateColor(const Body& body) {
  if (body.settings.sensor) {
    return DebugColor::SENSOR;
  }
  if (body.IsDynamic()) {
    return body.awake ? DebugColor::AWAKE : DebugColor::ASLEEP;
  }
  return body.motion == Motion::KINEMATIC ? DebugColor::KINEMATIC : DebugColor::STATIC;
}

/// Draws a world as the frame shows it.
class DebugPainter {
 public:
  explicit DebugPainter(const WorldState& world)
      : mWorld(world),
        mTime(world.GetScene().GetTime()),
        mToStage(world.GetScene().GetSimulationToStage(mTime)),
        mSketch(mToStage, Shows(DynamicsWorld::DEBUG_MODE_FAST_WIREFRAME)) {}

  std::vector<DebugLine> Paint() && {
    std::vector<const Body*> bodies(mWorld.engine.GetBodyCount());
    for (std::size_t index = 0; index < bodies.size(); ++index) {
      bodies[index] = &mWorld.engine.GetBody(index);
    }
    std::ranges::sort(bodies, {}, &Body::id);
    for (const Body* body : bodies) {
      PaintShape(*body);
    }
    // These come last, to lie on top.
    for (const Body* body : bodies) {
      PaintJoints(*body);
      PaintContacts(*body);
    }
    return std::move(mSketch.lines);
  }

 private:
  bool Shows(int modes) const { return (mWorld.debugModes & modes) != 0; }
  bool ShowsOutlines() const {
    return Shows(DynamicsWorld::DEBUG_MODE_WIREFRAME | DynamicsWorld::DEBUG_MODE_FAST_WIREFRAME);
  }

  // The engine's pose, taken back by as much as the frame shows its actor short of the last tick.
  btTransform GetShownPose(const Body& body) const {
    if (!body.geometry || body.geometry->IsEnclosure()) {
      return body.getWorldTransform();
    }
    const Node& actor = *BodyState::Of(body).GetActor();
    const Transform shown = actor.GetWorldTransform(mTime);
    const Transform ticked = actor.GetSimulationTransform();
    const Quaternion turn = mToStage.orientation.Inverse() * shown.orientation * ticked.orientation.Inverse();
    const Pose pose = body.GetPose();
    return body.TransformFor({pose.centre + (mToStage.ApplyInverse(shown.position) - ticked.position),
                              (body.planar ? TurnAboutZ(turn) : turn) * pose.orientation});
  }

  void PaintShape(const Body& body) {
    if (body.geometry->IsEnclosure()) {
      PaintBoundary(*BodyState::Of(body).GetActor());
      return;
    }
    const btTransform pose = GetShownPose(body);
    if (ShowsOutlines()) {
      DrawOutline(mSketch, *body.geometry, pose, GetStateColor(body));
    }
    if (Shows(DynamicsWorld::DEBUG_MODE_AABB)) {
      DrawBounds(mSketch, *body.geometry, pose);
    }
    if (Shows(DynamicsWorld::DEBUG_MODES_NORMALS)) {
      DrawNormals(mSketch, *body.geometry, pose);
    }
  }

  void PaintBoundary(const Node& actor) {
    const Transform& frame = mWorld.boundary.GetFrame();
    const BoundarySettings& walls = mWorld.boundary.GetSettings();
    const Vector3 half = actor.Size().Get() / 2;
    Vector3 outward = Vector3::XAXIS;
    for (const bool closed : {walls.right, walls.bottom, walls.left, walls.top}) {
      const Vector3 along = Vector3::ZAXIS.Cross(outward);
      const auto at = [&](float side) { return ToBullet(frame.Apply((outward + along * side) * half)); };
      if (closed && ShowsOutlines()) {
        mSketch.Use(DebugColor::STATIC);
        mSketch.AddLine(at(-1), at(1));
      }
      if (closed && Shows(DynamicsWorld::DEBUG_MODES_NORMALS)) {
        mSketch.Use(DebugColor::NORMAL);
        mSketch.AddNormal(at(0), ToBullet(frame.position) - at(0));
      }
      outward = along;
    }
  }

  void PaintJoints(const Body& body) {
    for (const Joint* joint : body.joints) {
      if (&joint->b == &body && Shows(DynamicsWorld::DEBUG_MODE_CONSTRAINTS)) {
        DrawJointFrames(mSketch, *joint, GetShownPose(joint->a), GetShownPose(body));
      }
      if (&joint->b == &body && Shows(DynamicsWorld::DEBUG_MODE_CONSTRAINTS_LIMITS)) {
        DrawJointLimits(mSketch, *joint, GetShownPose(joint->a));
      }
    }
  }

  void PaintContacts(const Body& body) {
    for (const auto [other, pair] : body.links) {
      // What was found before one of them was changed may no longer hold.
      const bool current = body.disturbedSlot == NOT_LISTED && other->disturbedSlot == NOT_LISTED;
      if (pair->a == &body && pair->touching && current && Shows(DynamicsWorld::DEBUG_MODE_CONTACT_POINTS)) {
        DrawContacts(mSketch, *pair, GetShownPose(body), GetShownPose(*other));
      }
    }
  }

  const WorldState& mWorld;
  FrameTime mTime;
  Transform mToStage;
  Sketch mSketch;
};

}  // namespace
}  // namespace Internal

std::vector<DebugLine> DynamicsWorld::GetDebugLines() const {
  auto& world = Internal::Call("DynamicsWorld::GetDebugLines").Get<Internal::WorldState>(*this);
  if (!world.IsOpen() || (world.debugModes & ~DEBUG_MODE_NO_DEACTIVATION) == 0) {
    return {};
  }
  world.Flush();
  return Internal::DebugPainter(world).Paint();
}

}  // namespace DaliDynamics
