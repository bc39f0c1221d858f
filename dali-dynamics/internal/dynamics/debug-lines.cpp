#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/dynamics/debug-marks.h>
#include <dali-dynamics/internal/dynamics/joint-state.h>
#include <dali-dynamics/internal/dynamics/world-state.h>
#include <dali-dynamics/internal/geometry/draw-shapes.h>

namespace DaliDynamics {
namespace Internal {
namespace {

Vector4 GetStateColor(const Body& body) {
  if (body.settings.sensor) {
    return DebugColor::SENSOR;
  }
  if (body.IsDynamic()) {
    return body.IsAwake() ? DebugColor::AWAKE : DebugColor::ASLEEP;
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
    std::vector<const Body*> bodies;
    for (const Body& body : mWorld.engine.GetBodies()) {
      if (body.role != Role::GROUND) {
        bodies.push_back(&body);
      }
    }
    Sort(bodies, {}, &Body::id);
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

  // The engine's pose, moved back by as much as the actor's interpolated pose lags behind the last tick.
  btTransform GetShownPose(const Body& body) const {
    const BodyState* owner = mWorld.owners.Find(body.index);
    if (owner == nullptr || body.geometry->IsEnclosure()) {
      return body.GetTransform();
    }
    const Node& actor = *owner->GetActor();
    const Transform shown = actor.GetWorldTransform(mTime);
    const Transform ticked = actor.GetSimulationTransform();
    const Quaternion turn = mToStage.orientation.Inverse() * shown.orientation * ticked.orientation.Inverse();
    const Pose pose = body.GetPose();
    return body.TransformFor({pose.centre + (mToStage.ApplyInverse(shown.position) - ticked.position),
                              (body.planar ? TurnAboutZ(turn) : turn) * pose.orientation});
  }

  void PaintShape(const Body& body) {
    if (body.geometry->IsEnclosure()) {
      PaintBoundary(*mWorld.owners[body.index].GetActor());
      return;
    }
    const btTransform pose = GetShownPose(body);
    if (ShowsOutlines() && body.geometry->soft != nullptr) {
      DrawFabric(mSketch, *body.geometry->soft, pose, GetStateColor(body));
    } else if (ShowsOutlines()) {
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
    const BodyState* owner = mWorld.owners.Find(body.index);
    if (owner == nullptr || owner->FindExtras() == nullptr) {
      return;
    }
    for (const auto& state : owner->FindExtras()->joints) {
      if (state->IsActive() && state->GetBodyB() == owner) {
        const BodyState* first = state->GetBodyA();
        const Engine& engine = mWorld.engine;
        PaintJoint(engine.GetJoint(state->GetIndex()),
                   first != nullptr ? first->GetBody() : engine.GetBody(GROUND_INDEX), body);
      }
    }
  }

  void PaintJoint(const Joint& joint, const Body& a, const Body& b) {
    if (Shows(DynamicsWorld::DEBUG_MODE_CONSTRAINTS) && joint.settings.anchors.empty()) {
      DrawJointFrames(mSketch, joint, a, GetShownPose(a), GetShownPose(b));
    } else if (Shows(DynamicsWorld::DEBUG_MODE_CONSTRAINTS)) {
      DrawAnchors(mSketch, joint, a, GetShownPose(a), *b.geometry->soft, GetShownPose(b));
    }
    if (Shows(DynamicsWorld::DEBUG_MODE_CONSTRAINTS_LIMITS)) {
      DrawJointLimits(mSketch, joint, GetShownPose(a));
    }
  }

  void PaintContacts(const Body& body) {
    if (!Shows(DynamicsWorld::DEBUG_MODE_CONTACT_POINTS)) {
      return;
    }
    std::vector<ContactMark> marks;
    mWorld.engine.ListContactMarks(body.index, marks);
    for (const auto& [carrier, point, normal] : marks) {
      const btVector3 origin =
          carrier != BodyIndex::NONE ? GetShownPose(mWorld.engine.GetBody(carrier)).getOrigin() : Zero();
      DrawContactPoint(mSketch, origin + ToBullet(point), ToBullet(normal));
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
