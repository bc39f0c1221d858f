#include <dali-dynamics/internal/bullet/debug/drawing.h>
#include <dali-dynamics/internal/bullet/soft/soft-body.h>

namespace DaliDynamics::Internal {

void DrawFabric(Sketch& sketch, const SoftBody& soft, const btTransform& pose, const Vector4& color) {
  sketch.Use(color, pose);
  for (const auto [from, to] : soft.fabric.edges) {
    sketch.AddLine(soft.GetPointInBody(from), soft.GetPointInBody(to));
  }
}

void DrawAnchors(Sketch& sketch, const Joint& joint, const btTransform& poseA, const btTransform& poseB) {
  const SoftBody& soft = *joint.b.geometry->soft;
  sketch.Use(DebugColor::JOINT);
  for (const JointSettings::Anchor& anchor : joint.settings.anchors) {
    const btVector3 point = poseA * GetAnchorInBody(joint.a, anchor);
    sketch.AddCross(point);
    if (const std::uint32_t node = soft.fabric.nodeOf[anchor.vertex]; node != Fabric::NO_NODE) {
      sketch.AddLine(point, poseB * soft.GetPointInBody(node));
    }
  }
}

}  // namespace DaliDynamics::Internal
