#pragma once

#include <dali-dynamics/internal/collision/manifold.h>
#include <dali-dynamics/internal/soft/contact-side.h>

#include <tuple>

namespace DaliDynamics::Internal {

/// The two bodies of a pair, of which one or both are soft.
struct ContactSides {
  /// The inner radius of the one that is rigid, if either is.
  float GetRigidRadius() const { return (a.soft != nullptr ? b : a).body.geometry->innerRadius; }

  ContactSide a;
  ContactSide b;
  std::array<Convex, 2>& scratch;  // for the parts that patches of nodes make
};

/// How far a contact had slipped when a step ended. Friction takes that back in the next, or the patches would creep.
struct Slip {
  using Key = std::tuple<BodyId, BodyId, Patch, Patch>;

  Key key;
  btVector3 distance;
};

/// Two patches that may meet in a step. Nodes move far in that time, so it is measured again whenever they have moved
/// enough to matter.
class SoftContact {
 public:
  SoftContact(const Patch& ofA, const Patch& ofB) : mPatchA(ofA), mPatchB(ofB) {}

  /// As the step begins.
  void Begin(const ContactSides& sides);
  /// Keeps the patches apart at the end of this sub-step. An overlap that the step began with shrinks by `recovered`
  /// px. Their surfaces carry B that far over A. Gives the overlap that it undid.
  float Solve(ContactSides& sides, float friction, float recovered, const btVector3& carried, float deepest);
  /// When it was last measured.
  float GetSeparation() const { return mSeparation; }
  const btVector3& GetNormal() const { return mNormal; }
  Slip::Key GetKey(const Body& a, const Body& b) const { return {a.id, b.id, mPatchA, mPatchB}; }
  btVector3 GetSlip(const ContactSides& sides) const;
  void InheritSlip(const btVector3& slip);
  /// Between two soft bodies, one patch is a node and the other a face. This says whose the node is, and which.
  std::pair<bool, std::uint32_t> GetLoneNode() const {
    return {mPatchA.nodeCount == 1, (mPatchA.nodeCount == 1 ? mPatchA : mPatchB).nodes[0]};
  }
  /// Where the patches are nearest, or would be if they were not farther apart than `within`, between sub-steps.
  std::optional<ContactPoint> FindNearest(const ContactSides& sides, float within) const;

  btVector3 pressure = Zero();  // the step's pushes on B along the normals
  btVector3 push = Zero();      // with friction

 private:
  struct Point {
    btVector3 onA;
    btVector3 onB;
    btVector3 grip;  // the separation that friction holds on to
    float offset;    // from the separation along the normal to the separation
  };

  /// With `deepest` it gives false, and changes nothing, if the overlap is more or the normal disagrees with the old
  /// one.
  bool Measure(const ContactSides& sides, ContactSide::Moment moment, std::optional<float> deepest);
  btVector3 GetOffset(const ContactSides& sides, const Point& point, ContactSide::Moment moment) const;
  void HoldCorners(const ContactSides& sides);
  float GetDrift(const ContactSides& sides, ContactSide::Moment moment) const;
  float Press(ContactSides& sides, Point& point, float friction, float leastSeparation);

  Patch mPatchA;
  Patch mPatchB;
  btVector3 mNormal = Zero();           // from A to B
  btVector3 mTurn = Zero();             // of the rigid body, when measured
  std::array<btVector3, 3> mCorners{};  // from A's to B's, when measured
  boost::container::static_vector<Point, 4> mPoints;
  float mSeparation = UNBOUNDED;
  float mFirstSeparation = 0;
  float mLeeway = 0;  // the drift that the measurement is good for
};

}  // namespace DaliDynamics::Internal
