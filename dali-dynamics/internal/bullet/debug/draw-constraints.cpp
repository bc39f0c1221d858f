#include <dali-dynamics/internal/bullet/debug/drawing.h>

namespace DaliDynamics::Internal {
namespace {

constexpr float SECTOR_RADIUS = 2 * Sketch::MARK;

btVector3 UnitAxis(std::size_t axis) { return btMatrix3x3::getIdentity()[static_cast<int>(axis % 3)]; }

void DrawSlide(Sketch& sketch, std::size_t axis, const JointSettings::Axis& limits) {
  const btVector3 across = UnitAxis(axis == 0 ? 1 : 0) * Sketch::NOTCH;
  sketch.AddLine(UnitAxis(axis) * limits.lower, UnitAxis(axis) * limits.upper);
  for (const float end : {limits.lower, limits.upper}) {
    sketch.AddLine(UnitAxis(axis) * end - across, UnitAxis(axis) * end + across);
  }
}

void DrawSector(Sketch& sketch, std::size_t axis, const JointSettings::Axis& limits) {
  const Sketch::Arc arc{Zero(), UnitAxis(axis + 1), UnitAxis(axis + 2), SECTOR_RADIUS, limits.lower, limits.upper};
  sketch.AddArc(arc);
  sketch.AddLine(Zero(), arc.At(limits.lower));
  sketch.AddLine(Zero(), arc.At(limits.upper));
}

void DrawContactPoint(Sketch& sketch, const btVector3& point, const btVector3& normal) {
  sketch.Use(DebugColor::CONTACT);
  sketch.AddNormal(point, normal);
  sketch.AddCross(point);
}

}  // namespace

void DrawContacts(Sketch& sketch, const Pair& pair, const btTransform& poseA, const btTransform& poseB) {
  if (pair.manifolds.All().empty()) {
    DrawContactPoint(sketch, ToBullet(pair.lastTouch.point), -ToBullet(pair.lastTouch.normal));
  }
  for (const Manifold& manifold : pair.manifolds.All()) {
    for (const ContactPoint& point : manifold.Points()) {
      if (point.separation <= PARTING_SEPARATION || point.force > 0 || manifold.hit) {
        // The points are those of the step's start, and go along with the body that moves.
        DrawContactPoint(
            sketch,
            pair.b->IsDynamic() ? poseB.getOrigin() + ToBullet(point.onB) : poseA.getOrigin() + ToBullet(point.onA),
            -ToBullet(manifold.normal));
      }
    }
  }
}

void DrawJointFrames(Sketch& sketch, const Joint& joint, const btTransform& poseA, const btTransform& poseB) {
  if (!joint.settings.anchors.empty()) {
    DrawAnchors(sketch, joint, poseA, poseB);
    return;
  }
  const btTransform frameA = poseA * joint.getFrameOffsetA();
  const btTransform frameB = poseB * joint.getFrameOffsetB();
  sketch.Use(DebugColor::JOINT);
  if (joint.a.geometry) {
    sketch.AddLine(poseA.getOrigin(), frameA.getOrigin());
  }
  sketch.AddLine(frameA.getOrigin(), frameB.getOrigin());
  sketch.AddLine(frameB.getOrigin(), poseB.getOrigin());
  constexpr std::array COLORS{DebugColor::X_AXIS, DebugColor::Y_AXIS, DebugColor::Z_AXIS};
  for (const btTransform& frame : {frameA, frameB}) {
    for (std::size_t axis = 0; axis < (joint.b.planar ? 2U : 3U); ++axis) {
      sketch.Use(COLORS[axis], frame);
      sketch.AddNormal(Zero(), UnitAxis(axis));
    }
  }
}

void DrawJointLimits(Sketch& sketch, const Joint& joint, const btTransform& poseA) {
  const btTransform frame = poseA * joint.getFrameOffsetA();
  for (std::size_t axis = 0; axis < Joint::DISTANCE; ++axis) {
    const JointSettings::Axis& limits = joint.settings.axes[axis];
    if (limits.lower < limits.upper && joint.CanMoveAlong(axis)) {
      sketch.Use(DebugColor::LIMIT, frame);
      (axis < 3 ? DrawSlide : DrawSector)(sketch, axis, limits);
    }
  }
  if (const JointSettings::Axis& distance = joint.settings.axes[Joint::DISTANCE]; !distance.IsFree()) {
    sketch.Use(DebugColor::LIMIT);
    sketch.AddArc({frame.getOrigin(), UnitAxis(0), UnitAxis(1), distance.upper});
  }
}

}  // namespace DaliDynamics::Internal
