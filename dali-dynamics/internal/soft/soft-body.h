#pragma once

#include <BulletSoftBody/btSoftBody.h>
#include <dali-dynamics/internal/collision/tuning.h>
#include <dali-dynamics/internal/common/joint-settings.h>
#include <dali-dynamics/internal/soft/fabric.h>
#include <dali-dynamics/internal/solver/body.h>

namespace DaliDynamics::Internal {

/// The geometry of one soft body: triangles between the nodes of a btSoftBody, which all weigh the same.
///
/// Its Body stands at their centre of mass and never turns. So gravity, impulses, filters, sensors, queries and sleep
/// treat it as they treat any body, and the nodes only have to deform about it. Their positions and velocities are
/// measured from that centre, along the world's axes.
class SoftBody final : public Geometry {
 public:
  /// The recipe's shape is a mesh. `source` must outlive its use in a world.
  SoftBody(GeometryRecipe meshRecipe, bool planar, const SoftSettings& source);

  // Between steps: soft-body.cpp.
  /// Takes over the deformation of the same mesh at another scale.
  void Inherit(const SoftBody& previous);
  /// Turns the nodes with a body that was given another orientation.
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
  /// Moves the nodes on from `m_q`, and pulls them back toward their shape.
  void BeginSubStep();
  /// Gives the velocity that the centre gains from what contacts and anchors did to the nodes.
  btVector3 EndSubStep();
  /// Gives the spin of the nodes about their centre, which the body carries until the next step.
  btVector3 EndStep(Body& body, float step);
  /// Leaves its deformation that share of its speed.
  void Slow(float kept);

  const SoftSettings& settings;
  const Fabric fabric;
  const float nodeCount;
  Vector3 scale;  // the recipe's, within what a soft body can take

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
  Quaternion mFit;                                  // turns the shape at rest to lie nearest to the nodes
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

/// Takes a setting from 0..1 to 0..infinity, with 1 in the middle.
inline float Firmness(float setting) { return setting < 1 ? setting / (1 - setting) : UNBOUNDED; }

/// The inverse of the inertia tensor of a kilogram that is spread evenly over points about their mean.
btMatrix3x3 InvertInertia(std::span<const btSoftBody::Node> nodes, bool planar);

}  // namespace DaliDynamics::Internal
