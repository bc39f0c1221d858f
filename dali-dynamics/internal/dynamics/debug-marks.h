#pragma once

#include <dali-dynamics/internal/geometry/sketch.h>
#include <dali-dynamics/internal/solver/joint.h>

// The debug drawing of everything but rigid shapes. The poses passed in are the frame's, interpolated between two
// ticks.
namespace DaliDynamics::Internal {

void DrawContactPoint(Sketch& sketch, const btVector3& point, const btVector3& normal);
void DrawFabric(Sketch& sketch, const SoftBody& soft, const btTransform& pose, const Vector4& color);
void DrawAnchors(Sketch& sketch, const Joint& joint, const Body& holder, const btTransform& poseA, const SoftBody& soft,
                 const btTransform& poseB);
void DrawJointFrames(Sketch& sketch, const Joint& joint, const Body& a, const btTransform& poseA,
                     const btTransform& poseB);
void DrawJointLimits(Sketch& sketch, const Joint& joint, const btTransform& poseA);

}  // namespace DaliDynamics::Internal
