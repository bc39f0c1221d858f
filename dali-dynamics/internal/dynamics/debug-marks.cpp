#include <dali-dynamics/internal/dynamics/debug-marks.h>
#include <dali-dynamics/internal/soft/soft-body.h>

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

}  // namespace

void DrawContactPoint(Sketch& sketch, const btVector3& point, const btVector3& normal) {
  sketch.Use(DebugColor::CONTACT);
  sketch.AddNormal(point, normal);
  sketch.AddCross(point);
}

void DrawFabric(Sketch& sketch, const SoftBody& soft, const btTransform& pose, const Vector4& color) {
  sketch.Use(color, pose);
  for (const auto [from, to] : soft.fabric.edges) {
    sketch.AddLine(soft.GetPointInBody(from), soft.GetPointInBody(to));
  }
}

void DrawAnchors(Sketch& sketch, const Joint& joint, const Body& holder, const btTransform& poseA, const SoftBody& soft,
                 const btTransform& poseB) {
  sketch.Use(DebugColor::JOINT);
  for (const JointSettings::Anchor& anchor : joint.settings.anchors) {
    const btVector3 point = poseA * GetAnchorInBody(holder, anchor);
    sketch.AddCross(point);
    if (const std::uint32_t node = soft.fabric.nodeOf[anchor.vertex]; node != Fabric::NO_NODE) {
      sketch.AddLine(point, poseB * soft.GetPointInBody(node));
    }
  }
}

void DrawJointFrames(Sketch& sketch, const Joint& joint, const Body& a, const btTransform& poseA,
                     const btTransform& poseB) {
  const btTransform frameA = poseA * joint.frameA;
  const btTransform frameB = poseB * joint.frameB;
  sketch.Use(DebugColor::JOINT);
  if (a.role != Role::GROUND) {
    sketch.AddLine(poseA.getOrigin(), frameA.getOrigin());
  }
  sketch.AddLine(frameA.getOrigin(), frameB.getOrigin());
  sketch.AddLine(frameB.getOrigin(), poseB.getOrigin());
  constexpr std::array COLORS{DebugColor::X_AXIS, DebugColor::Y_AXIS, DebugColor::Z_AXIS};
  for (const btTransform& frame : {frameA, frameB}) {
    for (std::size_t axis = 0; axis < (a.planar ? 2U : 3U); ++axis) {
      sketch.Use(COLORS[axis], frame);
      sketch.AddNormal(Zero(), UnitAxis(axis));
    }
  }
}

void DrawJointLimits(Sketch& sketch, const Joint& joint, const btTransform& poseA) {
  const btTransform frame = poseA * joint.frameA;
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
