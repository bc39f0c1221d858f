#pragma once

#include <BulletSoftBody/btSoftBody.h>
#include <dali-dynamics/internal/collision/tuning.h>
#include <dali-dynamics/internal/common/joint-settings.h>
#include <dali-dynamics/internal/soft/fabric.h>
#include <dali-dynamics/internal/solver/body.h>

namespace DaliDynamics::Internal {

/// The geometry of one soft body: triangles between the nodes of a btSoftBody, which all weigh the same.
///
/// The soft body's Body sits at the nodes' centre of mass, and the solver never rotates it. So gravity, impulses,
/// filters, sensors, queries and sleep treat it like any other body, and the nodes only have to deform about it. Their
/// positions and velocities are relative to that centre, along the world's axes. Of btSoftBody, only the nodes, the
/// links and the link solver are used: Bullet's cloth makes no manifolds, is not seen by sensors, and does not sleep.
class SoftBody final : public Geometry {
 public:
  /// The recipe's shape is a mesh. `source` must outlive its use in a world.
  SoftBody(GeometryRecipe meshRecipe, bool planar, const SoftSettings& source);

  // Between steps: soft-body.cpp.
  /// Takes over the deformation of the same mesh at another scale.
  void Inherit(const SoftBody& previous);
  /// Rotates the nodes to follow the body, if the body has been given another orientation.
  void Align(const Body& body);
  /// A vertex of the mesh, in the actor's own space.
  Vector3 GetVertex(std::size_t vertex) const;
  /// A node in the body's frame, where the parts are.
  btVector3 GetPointInBody(std::uint32_t node) const { return GetNode(node).m_x * mBasis; }
  btSoftBody::Node& GetNode(std::uint32_t node) { return mCloth.m_nodes[static_cast<int>(node)]; }
  const btSoftBody::Node& GetNode(std::uint32_t node) const { return mCloth.m_nodes[static_cast<int>(node)]; }

  void Serialize(Archive& archive);

  // A step, in order: soft-body-step.cpp.
  void BeginStep(const Body& body, float subStep);
  /// Advances the nodes from their previous positions, `m_q`, and applies the links and the conservation constraints.
  void BeginSubStep();
  /// Returns the velocity that the centre of mass gains from the pushes of contacts and anchors on the nodes.
  btVector3 EndSubStep();
  /// Returns the nodes' angular velocity about their centre, which the body carries until the next step.
  btVector3 EndStep(Body& body, float step);
  /// Multiplies the velocities of the deformation by `kept`.
  void Slow(float kept);

  const SoftSettings& settings;
  const Fabric fabric;
  const float nodeCount;
  Vector3 scale;  // the recipe's scale, clamped to what a soft body can take

 private:
  std::span<btSoftBody::Node> Nodes() { return {&mCloth.m_nodes[0], fabric.rest.size()}; }
  void Weave();
  void UpdateParts();
  void TuneLinks();
  void NoteMotion(Body& body);

  // conservation.cpp
  /// Leaves the gradient of the volume, or in a planar world of the area, in each node's normal.
  float MeasureVolume();
  void ConserveVolume();
  void ConserveShape();
  void UnfoldTriangles();

  btSoftBodyWorldInfo mUnusedWorld;
  btSoftBody mCloth{&mUnusedWorld};
  btMatrix3x3 mBasis = btMatrix3x3::getIdentity();  // the body's, when the nodes were last aligned
  Quaternion mFit;                                  // the rotation that best fits the rest shape to the nodes
  std::vector<btVector3> mStillAt;                  // where the nodes were when one last moved enough to be seen
  float mRestVolume = 0;
  float mSubStep = 0;
};

/// Where an anchor is in the frame of the body that holds it.
inline btVector3 GetAnchorInBody(const Body& holder, const JointSettings::Anchor& anchor) {
  return ToBullet(*anchor.point * holder.geometry->recipe.scale - holder.geometry->centreOfMass);
}

/// The share of its error that a spring with that squared frequency takes away in one implicit sub-step.
inline float SpringShare(float frequencySquared, float subStep) {
  return 1 - 1 / (1 + frequencySquared * subStep * subStep);
}

/// Maps a setting in 0..1 to 0..infinity, so that 0.5 becomes 1.
inline float Firmness(float setting) { return setting < 1 ? setting / (1 - setting) : UNBOUNDED; }

/// The inverse of the inertia tensor of a kilogram that is spread evenly over points about their mean.
btMatrix3x3 InvertInertia(std::span<const btSoftBody::Node> nodes, bool planar);

}  // namespace DaliDynamics::Internal
