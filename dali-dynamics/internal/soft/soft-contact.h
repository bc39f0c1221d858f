#pragma once

#include <dali-dynamics/internal/collision/manifold.h>
#include <dali-dynamics/internal/soft/contact-side.h>

#include <tuple>

namespace DaliDynamics::Internal {

/// The two bodies of a pair, of which one or both are soft.
struct ContactSides {
  /// The inner radius of the rigid body, or B's if both are soft.
  float GetRigidRadius() const { return (a.soft != nullptr ? b : a).body.geometry->innerRadius; }

  ContactSide a;
  ContactSide b;
  std::array<Convex, 2>& scratch;  // holds the convex parts that are built from patches of nodes
};

/// How far a contact had slipped when a step ended. Friction undoes that slip in the next step; otherwise the patches
/// would creep.
struct Slip {
  using Key = std::tuple<BodyId, BodyId, Patch, Patch>;

  Key key;
  btVector3 distance;
};

/// The contact between two patches that may meet in a step. Nodes move far within a step, so the contact is measured
/// again whenever they have drifted enough to matter.
class SoftContact {
 public:
  SoftContact(const Patch& ofA, const Patch& ofB) : mPatchA(ofA), mPatchB(ofB) {}

  /// Measures the contact at the start of the step.
  void Begin(const ContactSides& sides);
  /// Keeps the patches apart at the end of this sub-step, and returns the overlap that was removed. An overlap that the
  /// step began with is reduced by only `recovered` px. `carried` is how far the surface velocities move B over A in
  /// this sub-step. `deepest` is passed to Measure().
  float Solve(ContactSides& sides, float friction, float recovered, const btVector3& carried, float deepest);
  /// The separation when the contact was last measured.
  float GetSeparation() const { return mSeparation; }
  const btVector3& GetNormal() const { return mNormal; }
  Slip::Key GetKey(const Body& a, const Body& b) const { return {a.id, b.id, mPatchA, mPatchB}; }
  btVector3 GetSlip(const ContactSides& sides) const;
  void InheritSlip(const btVector3& slip);
  /// Between two soft bodies, one patch is a node and the other a face. Returns whether the node is A's, and its index.
  std::pair<bool, std::uint32_t> GetLoneNode() const {
    return {mPatchA.nodeCount == 1, (mPatchA.nodeCount == 1 ? mPatchA : mPatchB).nodes[0]};
  }
  /// The contact point with the smallest separation, if that is less than `within`. Called between sub-steps.
  std::optional<ContactPoint> FindNearest(const ContactSides& sides, float within) const;

  btVector3 pressure = Zero();  // the sum of this step's pushes on B along the normal
  btVector3 push = Zero();      // the same sum, including friction

 private:
  struct Point {
    btVector3 onA;
    btVector3 onB;
    btVector3 grip;  // the value of GetOffset() that static friction tries to keep
    float offset;    // added to GetOffset() along the normal, this gives the separation
  };

  /// Finds the normal and the points again. If `deepest` is given, this returns false and changes nothing when the
  /// overlap is deeper than that, or when the new normal disagrees with the old one.
  bool Measure(const ContactSides& sides, ContactSide::Moment moment, std::optional<float> deepest);
  btVector3 GetOffset(const ContactSides& sides, const Point& point, ContactSide::Moment moment) const;
  void HoldCorners(const ContactSides& sides);
  float GetDrift(const ContactSides& sides, ContactSide::Moment moment) const;
  float Press(ContactSides& sides, Point& point, float friction, float leastSeparation);

  Patch mPatchA;
  Patch mPatchB;
  btVector3 mNormal = Zero();           // from A to B
  btVector3 mTurn = Zero();             // the rigid body's rotation, when last measured
  std::array<btVector3, 3> mCorners{};  // from A's corners to B's, when last measured
  boost::container::static_vector<Point, 4> mPoints;
  float mSeparation = UNBOUNDED;
  float mFirstSeparation = 0;
  float mLeeway = 0;  // how far the patches may drift before they are measured again
};

}  // namespace DaliDynamics::Internal
