#include <dali-dynamics/internal/collision/collide.h>
#include <dali-dynamics/internal/soft/facet.h>
#include <dali-dynamics/internal/soft/soft-contact.h>

namespace DaliDynamics::Internal {
namespace {

// A patch as a convex part in a pose.
struct PlacedPatch {
  PlacedPatch(const ContactSide& side, const Patch& patch, ContactSide::Moment moment, Convex& scratch)
      : part(side.soft != nullptr ? scratch : side.body.geometry->parts[patch.part]),
        pose(side.soft != nullptr ? btMatrix3x3::getIdentity() : side.GetBasis(moment),
             side.GetCorner(patch, 0, moment)) {
    for (std::uint32_t corner = 0; corner < patch.nodeCount; ++corner) {
      corners.push_back(side.GetCorner(patch, corner, moment) - pose.getOrigin());
    }
    if (side.soft != nullptr) {
      ShapeFacet(scratch, {corners.data(), corners.size()}, side.body.planar);
      scratch.radius = SKIN;
    }
  }

  bool IsCurved() const { return corners.empty() && (part.radius + part.rounding > 0 || part.kind == Convex::CONE); }
  btVector3 SiteAt(const Vector3& point) const {
    return corners.empty() ? ToBullet(point) : WeighCorners({corners.data(), corners.size()}, ToBullet(point));
  }
  btVector3 GetOutward() const {
    return part.hull && corners.size() == 3 ? part.hull->faces[0].normal : ToBullet(Vector3(part.corners[0].normal));
  }

  const Convex& part;
  btTransform pose;
  boost::container::static_vector<btVector3, 3> corners;
};

// A face has no thickness, so its contact would hold a node inside once the node had slipped through. This flips such a
// contact to push the node out again. `outward` leads from A to B.
void KeepOutside(const btVector3& outward, Manifold& manifold) {
  const float facing = ToBullet(manifold.normal).dot(outward);
  if (facing < -0.99F) {
    manifold.normal = -manifold.normal;
    manifold.separation = manifold.points[0].separation = -manifold.separation - 4 * SKIN;
  } else if (facing < -0.1F) {
    manifold.count = 0;  // the node has gone round the face, and other faces will stop it
  }
}

// A leap is a drift since the last measurement that is large enough for one patch to have tunnelled through the other.
bool IsLeap(const ContactSides& sides, float drift) {
  return drift > std::max(2 * SPECULATIVE_DISTANCE, sides.GetRigidRadius() / 2);
}

}  // namespace

btVector3 SoftContact::GetOffset(const ContactSides& sides, const Point& point, ContactSide::Moment moment) const {
  return sides.b.Track(mPatchB, point.onB, moment) - sides.a.Track(mPatchA, point.onA, moment);
}

// How much nearer the patches can have come since they were measured.
float SoftContact::GetDrift(const ContactSides& sides, ContactSide::Moment moment) const {
  float farthest = 0;
  for (std::uint32_t corner = 0; corner < std::max(mPatchA.nodeCount, mPatchB.nodeCount); ++corner) {
    const btVector3 between = sides.b.GetCorner(mPatchB, corner, moment) - sides.a.GetCorner(mPatchA, corner, moment);
    farthest = std::max(farthest, between.distance2(mCorners[corner]));
  }
  const ContactSide& rigid = sides.a.soft == nullptr ? sides.a : sides.b;
  return std::sqrt(farthest) + rigid.GetTurn(moment).distance(mTurn) * rigid.body.geometry->spinRadius;
}

btVector3 SoftContact::GetSlip(const ContactSides& sides) const {
  btVector3 slip = Zero();
  for (const Point& point : mPoints) {
    slip += (GetOffset(sides, point, ContactSide::BEFORE) - point.grip) / static_cast<float>(mPoints.size());
  }
  return slip;
}

void SoftContact::InheritSlip(const btVector3& slip) {
  for (Point& point : mPoints) {
    point.grip -= slip;
  }
}

bool SoftContact::Measure(const ContactSides& sides, ContactSide::Moment moment, std::optional<float> deepest) {
  const auto& [a, b, scratch] = sides;
  const PlacedPatch ofA(a, mPatchA, moment, scratch[0]);
  const PlacedPatch ofB(b, mPatchB, moment, scratch[1]);
  Manifold manifold;
  Collide({ofA.part, ofA.pose, ofB.part, ofB.pose}, UNBOUNDED, manifold);
  if (a.soft != nullptr && b.soft != nullptr) {
    const bool faceIsA = mPatchA.nodeCount > 1;
    if ((faceIsA ? a : b).soft->fabric.HasOutside((faceIsA ? mPatchA : mPatchB).part)) {
      KeepOutside(faceIsA ? ofA.GetOutward() : -ofB.GetOutward(), manifold);
    }
  }
  // After a leap, a patch that seems to have gone round the other may as well have gone through it.
  const bool leapt = deepest && IsLeap(sides, GetDrift(sides, moment));
  const float leastAgreement = leapt ? SAME_CONTACT_COSINE : (manifold.separation > -SKIN ? -0.5F : 0.05F);
  if (deepest && (ToBullet(manifold.normal).dot(mNormal) < leastAgreement || manifold.separation < -*deepest)) {
    return false;
  }
  // On a curved surface the contact point moves as a face tilts, and a push at an outdated point would make the cloth
  // shiver. So such a contact is measured again after any drift.
  const bool flat = mNormal.distance2(ToBullet(manifold.normal)) < 1e-4F && manifold.separation < CONTACT_TOLERANCE;
  mLeeway = ofA.IsCurved() || ofB.IsCurved() ? 0 : (flat ? SPECULATIVE_DISTANCE : CONTACT_TOLERANCE);
  mNormal = ToBullet(manifold.normal);
  mSeparation = manifold.count > 0 ? manifold.separation : UNBOUNDED;
  mTurn = (a.soft == nullptr ? a : b).GetTurn(moment);
  for (std::uint32_t corner = 0; corner < std::max(mPatchA.nodeCount, mPatchB.nodeCount); ++corner) {
    mCorners[corner] = b.GetCorner(mPatchB, corner, moment) - a.GetCorner(mPatchA, corner, moment);
  }
  const btVector3 slip = GetSlip(sides);
  mPoints.clear();
  if (AreSolidAlong(a.body, b.body, manifold.normal)) {
    for (const ContactPoint& found : manifold.Points()) {
      Point& point = mPoints.emplace_back(Point{ofA.SiteAt(found.onA), ofB.SiteAt(found.onB), Zero(), 0});
      point.grip = GetOffset(sides, point, ContactSide::BEFORE) - slip;
      point.offset = found.separation - GetOffset(sides, point, moment).dot(mNormal);
    }
  }
  return true;
}

// A face that leaps may pivot about its nearest point and swing through the rigid body. So each of its corners gets a
// contact point, which keeps the whole face on its side of the contact plane.
void SoftContact::HoldCorners(const ContactSides& sides) {
  if (mPoints.size() != 1 || std::min(mPatchA.nodeCount, mPatchB.nodeCount) > 0) {
    return;
  }
  const std::uint32_t corners = std::max(mPatchA.nodeCount, mPatchB.nodeCount);
  for (std::uint32_t corner = 0; corner < corners && corners > 1; ++corner) {
    Point point = mPoints[0];
    (mPatchA.nodeCount > 0 ? point.onA : point.onB) = btMatrix3x3::getIdentity()[static_cast<int>(corner)];
    point.grip = GetOffset(sides, point, ContactSide::BEFORE);
    mPoints.push_back(point);
  }
}

void SoftContact::Begin(const ContactSides& sides) {
  Measure(sides, ContactSide::BEFORE, std::nullopt);
  mFirstSeparation = mSeparation;
}

float SoftContact::Solve(ContactSides& sides, float friction, float recovered, const btVector3& carried,
                         float deepest) {
  const float drift = GetDrift(sides, ContactSide::AFTER);
  if (drift < mSeparation) {
    return 0;
  }
  // The positions at the end of the sub-step predict the contact best, for example across a seam. If the patches have
  // passed through each other by then, the positions at its start are used instead.
  if (drift > mLeeway && !Measure(sides, ContactSide::AFTER, deepest)) {
    Measure(sides, ContactSide::BEFORE, std::nullopt);
    if (IsLeap(sides, GetDrift(sides, ContactSide::AFTER))) {
      HoldCorners(sides);
    }
  }
  float undone = 0;
  for (Point& point : mPoints) {
    point.grip += carried;
    undone = std::max(undone, Press(sides, point, friction, std::min(0.0F, mFirstSeparation + recovered)));
  }
  return undone;
}

float SoftContact::Press(ContactSides& sides, Point& point, float friction, float leastSeparation) {
  ContactSide& a = sides.a;
  ContactSide& b = sides.b;
  const auto massAlong = [&](const btVector3& direction) {
    return 1 / (a.GetInverseEffectiveMass(point.onA, direction) + b.GetInverseEffectiveMass(point.onB, direction));
  };
  const btVector3 offsetBetween = GetOffset(sides, point, ContactSide::AFTER);
  const float overlap = leastSeparation - offsetBetween.dot(mNormal) - point.offset;
  if (!(overlap > 0)) {
    point.grip = offsetBetween;
    return 0;
  }
  const float pressed = overlap * massAlong(mNormal);
  btVector3 total = mNormal * pressed;
  pressure += total;
  btVector3 slip = offsetBetween - point.grip;
  slip -= mNormal * slip.dot(mNormal);
  if (const float distance = slip.length(); distance > 1e-9F) {
    const float mass = massAlong(slip / distance);
    const float held = std::min(1.0F, friction * pressed / (distance * mass));
    total -= slip * (mass * held);
    point.grip += slip * (1 - held);
  }
  push += total;
  a.Push(mPatchA, point.onA, -total);
  b.Push(mPatchB, point.onB, total);
  return overlap;
}

std::optional<ContactPoint> SoftContact::FindNearest(const ContactSides& sides, float within) const {
  if (mSeparation - GetDrift(sides, ContactSide::BEFORE) >= within) {
    return std::nullopt;
  }
  const auto armOf = [](const ContactSide& side, const Patch& patch, const btVector3& site) {
    return FromBullet(side.soft != nullptr
                          ? side.Track(patch, site, ContactSide::BEFORE) - side.GetCentre(ContactSide::BEFORE)
                          : site);
  };
  std::optional<ContactPoint> nearest;
  for (const Point& point : mPoints) {
    if (const float separation = GetOffset(sides, point, ContactSide::BEFORE).dot(mNormal) + point.offset;
        separation < within) {
      within = separation;
      nearest = {armOf(sides.a, mPatchA, point.onA), armOf(sides.b, mPatchB, point.onB), separation, 0};
    }
  }
  return nearest;
}

}  // namespace DaliDynamics::Internal
