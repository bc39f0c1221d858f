#pragma once

#include <dali-dynamics/internal/soft/soft-body.h>
#include <dali-dynamics/internal/solver/motions.h>

namespace DaliDynamics::Internal {

/// The piece of a body that takes part in a contact: one to three nodes of a soft body, or one convex part of a rigid
/// one.
struct Patch {
  auto operator<=>(const Patch&) const = default;
  std::array<std::uint32_t, 3> nodes{};
  std::uint32_t nodeCount = 0;
  std::uint32_t part = 0;  // for a soft body, the triangle that the nodes belong to
};

/// One of the two bodies of a soft contact or an anchor, soft or rigid, during one sub-step.
///
/// A "site" is a point on the body. On a soft body it holds the barycentric weights of a patch's nodes. On a rigid body
/// it is the offset from the centre of mass, along the world's axes.
class ContactSide {
 public:
  enum Moment : std::uint8_t { BEFORE, AFTER };  // the start or the end of the sub-step

  /// The body's state between steps. Positions are relative to where `reference` began the step, which keeps precision.
  ContactSide(const Body& source, const Body& reference);
  /// The body's state during a sub-step of the solver.
  ContactSide(const Body& source, const Body& reference, float subStep);

  /// Writes the velocities that Push() has changed back to the solver.
  void Store() const;

  btVector3 GetCentre(Moment moment) const { return moment == AFTER ? mCentre + mVelocity * mSubStep : mCentre; }
  /// The rotation vector since the step began.
  btVector3 GetTurn(Moment moment) const { return moment == AFTER ? mTurn + mSpin * mSubStep : mTurn; }
  btMatrix3x3 GetBasis(Moment moment) const;
  /// A node of the patch, or the centre of a rigid body.
  btVector3 GetCorner(const Patch& patch, std::uint32_t corner, Moment moment) const {
    if (soft == nullptr) {
      return GetCentre(moment);
    }
    const btSoftBody::Node& node = soft->GetNode(patch.nodes[std::min(corner, patch.nodeCount - 1)]);
    return GetCentre(moment) + (moment == AFTER ? node.m_x : node.m_q);
  }
  /// A point that moves as the site does, for small rotations. On a rigid body it differs from the site's position by a
  /// constant, so only its changes are meaningful.
  btVector3 Track(const Patch& patch, const btVector3& site, Moment moment) const {
    btVector3 place = soft == nullptr ? GetTurn(moment).cross(site) : Zero();
    for (std::uint32_t corner = 0; corner < patch.nodeCount; ++corner) {
      const btSoftBody::Node& node = soft->GetNode(patch.nodes[corner]);
      place += (moment == AFTER ? node.m_x : node.m_q) * site[corner];
    }
    return GetCentre(moment) + place;
  }
  /// How far a push of 1 kg·px along a unit direction moves the site along it.
  float GetInverseEffectiveMass(const btVector3& site, const btVector3& direction) const {
    if (soft != nullptr || mInverseMass == 0) {
      return mInverseMass * site.length2();
    }
    const btVector3 lever = site.cross(direction);
    return mInverseMass + lever.dot(mInverseInertia * lever);
  }
  /// `push` is an impulse times the sub-step.
  void Push(const Patch& patch, const btVector3& site, const btVector3& push) {
    for (std::uint32_t corner = 0; corner < patch.nodeCount; ++corner) {
      soft->GetNode(patch.nodes[corner]).m_x += push * (mInverseMass * site[corner]);
    }
    if (soft == nullptr && mInverseMass > 0) {
      mVelocity += push * (mInverseMass / mSubStep);
      mSpin += mInverseInertia * site.cross(push) / mSubStep;
    }
  }

  const Body& body;
  SoftBody* const soft;

 private:
  Pose mPose;  // of the centre of mass, when the step began
  btVector3 mCentre;
  btVector3 mTurn = Zero();
  btVector3 mVelocity = Zero();
  btVector3 mSpin = Zero();
  btMatrix3x3 mInverseInertia;
  float mInverseMass;  // of one node, if the body is soft
  float mSubStep = 0;
};

}  // namespace DaliDynamics::Internal
