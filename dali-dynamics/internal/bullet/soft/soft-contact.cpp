#include <dali-dynamics/internal/bullet/contacts/collide.h>
#include <dali-dynamics/internal/bullet/soft/facet.h>
#include <dali-dynamics/internal/bullet/soft/soft-contact.h>

namespace DaliDynamics::Internal {
namespace {

constexpr float CLOSE_GAP = 0.02F;  // px that touching patches go on one measurement
constexpr float LONGEST_SLIDE = 1;  // the same, over a flat surface

// A patch as a convex piece in a pose.
struct PlacedPatch {
  PlacedPatch(const Party& party, const Patch& patch, Party::Moment moment, Convex& scratch)
      : piece(party.soft != nullptr ? scratch : party.body.geometry->pieces[patch.piece]),
        pose(party.soft != nullptr ? btMatrix3x3::getIdentity() : party.GetBasis(moment),
             party.GetCorner(patch, 0, moment)) {
    for (std::uint32_t corner = 0; corner < patch.nodeCount; ++corner) {
      corners.push_back(party.GetCorner(patch, corner, moment) - pose.getOrigin());
    }
    if (party.soft != nullptr) {
      ShapeFacet(scratch, {corners.data(), corners.size()}, party.body.planar);
      scratch.radius = SKIN;
    }
  }

  bool IsCurved() const { return corners.empty() && (piece.radius + piece.rounding > 0 || piece.kind == Convex::CONE); }
  btVector3 SiteAt(const Vector3& point) const {
    return corners.empty() ? ToBullet(point) : WeighCorners({corners.data(), corners.size()}, ToBullet(point));
  }
  btVector3 GetOutward() const {
    return piece.hull && corners.size() == 3 ? piece.hull->faces[0].normal : ToBullet(Vector3(piece.corners[0].normal));
  }

  const Convex& piece;
  btTransform pose;
  boost::container::static_vector<btVector3, 3> corners;
};

// A face has no depth, so a node that has slipped through one would be held inside. `outward` leads from A to B.
void KeepOutside(const btVector3& outward, Manifold& manifold) {
  const float facing = ToBullet(manifold.normal).dot(outward);
  if (facing < -0.99F) {
    manifold.normal = -manifold.normal;
    manifold.gap = manifold.points[0].gap = -manifold.gap - 4 * SKIN;
  } else if (facing < -0.1F) {
    manifold.count = 0;  // it has gone round the face, and has others to meet
  }
}

}  // namespace

btVector3 SoftContact::GetSeparation(const Encounter& parties, const Point& point, Party::Moment moment) const {
  return parties.b.Track(mPatchB, point.onB, moment) - parties.a.Track(mPatchA, point.onA, moment);
}

// How much nearer the patches can have come since they were measured.
float SoftContact::GetDrift(const Encounter& parties, Party::Moment moment) const {
  float farthest = 0;
  for (std::uint32_t corner = 0; corner < std::max(mPatchA.nodeCount, mPatchB.nodeCount); ++corner) {
    const btVector3 between =
        parties.b.GetCorner(mPatchB, corner, moment) - parties.a.GetCorner(mPatchA, corner, moment);
    farthest = std::max(farthest, between.distance2(mCorners[corner]));
  }
  const Party& rigid = parties.a.soft == nullptr ? parties.a : parties.b;
  return std::sqrt(farthest) + rigid.GetTurn(moment).distance(mTurn) * rigid.body.geometry->spinRadius;
}

btVector3 SoftContact::GetSlip(const Encounter& parties) const {
  btVector3 slip = Zero();
  for (const Point& point : mPoints) {
    slip += (GetSeparation(parties, point, Party::BEFORE) - point.grip) / static_cast<float>(mPoints.size());
  }
  return slip;
}

void SoftContact::InheritSlip(const btVector3& slip) {
  for (Point& point : mPoints) {
    point.grip -= slip;
  }
}

bool SoftContact::Measure(const Encounter& parties, Party::Moment moment, bool mayTurn) {
  const auto& [a, b, scratch] = parties;
  const PlacedPatch ofA(a, mPatchA, moment, scratch[0]);
  const PlacedPatch ofB(b, mPatchB, moment, scratch[1]);
  Manifold manifold;
  Collide({ofA.piece, ofA.pose, ofB.piece, ofB.pose}, UNBOUNDED, manifold);
  if (a.soft != nullptr && b.soft != nullptr) {
    const bool faceIsA = mPatchA.nodeCount > 1;
    if ((faceIsA ? a : b).soft->fabric.HasOutside((faceIsA ? mPatchA : mPatchB).piece)) {
      KeepOutside(faceIsA ? ofA.GetOutward() : -ofB.GetOutward(), manifold);
    }
  }
  const float leastAgreement = manifold.gap > -SKIN ? -0.5F : 0.05F;
  if (!mayTurn && (ToBullet(manifold.normal).dot(mNormal) < leastAgreement || manifold.gap < -LONGEST_SLIDE)) {
    return false;
  }
  // On a curve the contact wanders as a face tilts, and a push that lagged behind it would set the cloth shivering.
  const bool flat = mNormal.distance2(ToBullet(manifold.normal)) < 1e-4F && manifold.gap < CLOSE_GAP;
  mLeeway = ofA.IsCurved() || ofB.IsCurved() ? 0 : (flat ? LONGEST_SLIDE : CLOSE_GAP);
  mNormal = ToBullet(manifold.normal);
  mGap = manifold.count > 0 ? manifold.gap : UNBOUNDED;
  mTurn = (a.soft == nullptr ? a : b).GetTurn(moment);
  for (std::uint32_t corner = 0; corner < std::max(mPatchA.nodeCount, mPatchB.nodeCount); ++corner) {
    mCorners[corner] = b.GetCorner(mPatchB, corner, moment) - a.GetCorner(mPatchA, corner, moment);
  }
  const btVector3 slip = GetSlip(parties);
  mPoints.clear();
  if (AreSolidAlong(a.body, b.body, manifold.normal)) {
    for (const ContactPoint& found : manifold.Points()) {
      Point& point = mPoints.emplace_back(Point{ofA.SiteAt(found.onA), ofB.SiteAt(found.onB), Zero(), 0});
      point.grip = GetSeparation(parties, point, Party::BEFORE) - slip;
      point.offset = found.gap - GetSeparation(parties, point, moment).dot(mNormal);
    }
  }
  return true;
}

void SoftContact::Begin(const Encounter& parties) {
  Measure(parties, Party::BEFORE, true);
  mFirstGap = mGap;
}

void SoftContact::Solve(Encounter& parties, float friction, float eased) {
  const float drift = GetDrift(parties, Party::AFTER);
  if (drift < mGap) {
    return;
  }
  // Where the patches are going tells best what they meet, as over a seam, unless they have gone through each other.
  if (drift > mLeeway && !Measure(parties, Party::AFTER, false)) {
    Measure(parties, Party::BEFORE, true);
  }
  for (Point& point : mPoints) {
    Press(parties, point, friction, std::min(0.0F, mFirstGap + eased));
  }
}

void SoftContact::Press(Encounter& parties, Point& point, float friction, float leastGap) {
  Party& a = parties.a;
  Party& b = parties.b;
  const auto massAlong = [&](const btVector3& direction) {
    return 1 / (a.GetMobility(point.onA, direction) + b.GetMobility(point.onB, direction));
  };
  const btVector3 separation = GetSeparation(parties, point, Party::AFTER);
  const float overlap = leastGap - separation.dot(mNormal) - point.offset;
  if (!(overlap > 0)) {
    point.grip = separation;
    return;
  }
  const float pressed = overlap * massAlong(mNormal);
  btVector3 total = mNormal * pressed;
  pressure += total;
  btVector3 slip = separation - point.grip;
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
}

std::optional<ContactPoint> SoftContact::FindNearest(const Encounter& parties, float within) const {
  if (mGap - GetDrift(parties, Party::BEFORE) >= within) {
    return std::nullopt;
  }
  const auto armOf = [](const Party& party, const Patch& patch, const btVector3& site) {
    return FromBullet(party.soft != nullptr ? party.Track(patch, site, Party::BEFORE) - party.GetCentre(Party::BEFORE)
                                            : site);
  };
  std::optional<ContactPoint> nearest;
  for (const Point& point : mPoints) {
    if (const float gap = GetSeparation(parties, point, Party::BEFORE).dot(mNormal) + point.offset; gap < within) {
      within = gap;
      nearest = {armOf(parties.a, mPatchA, point.onA), armOf(parties.b, mPatchB, point.onB), gap, 0};
    }
  }
  return nearest;
}

}  // namespace DaliDynamics::Internal
