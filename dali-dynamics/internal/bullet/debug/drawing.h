#pragma once

#include <dali-dynamics/internal/bullet/debug/sketch.h>
#include <dali-dynamics/internal/bullet/joint.h>
#include <dali-dynamics/internal/bullet/pair.h>

// Each takes the poses that the frame shows, which lie between those of two ticks.
namespace DaliDynamics::Internal {

void DrawOutline(Sketch& sketch, const Geometry& geometry, const btTransform& pose, const Vector4& color);
void DrawNormals(Sketch& sketch, const Geometry& geometry, const btTransform& pose);
void DrawBounds(Sketch& sketch, const Geometry& geometry, const btTransform& pose);
void DrawContacts(Sketch& sketch, const Pair& pair, const btTransform& poseA, const btTransform& poseB);
void DrawFabric(Sketch& sketch, const SoftBody& soft, const btTransform& pose, const Vector4& color);
void DrawAnchors(Sketch& sketch, const Joint& joint, const btTransform& poseA, const btTransform& poseB);
void DrawJointFrames(Sketch& sketch, const Joint& joint, const btTransform& poseA, const btTransform& poseB);
void DrawJointLimits(Sketch& sketch, const Joint& joint, const btTransform& poseA);

}  // namespace DaliDynamics::Internal
