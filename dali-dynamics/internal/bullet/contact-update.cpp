#include <dali-dynamics/internal/bullet/contact-update.h>
#include <dali-dynamics/internal/bullet/internal-edges.h>
#include <dali-dynamics/internal/bullet/narrowphase.h>
#include <dali-dynamics/internal/bullet/tuning.h>

#include <algorithm>

namespace DaliDynamics::Internal {

void ContactUpdate::Begin(const Pair& pair, const BodyStore& bodies, const ContactGraph& graph) {
  mPair = &pair;
  mA = &bodies[pair.a];
  mB = &bodies[pair.b];
  mPathA = bodies.motions.GetExpectedPath(*mA);
  mPathB = bodies.motions.GetExpectedPath(*mB);
  graph.Read(pair.contacts, mOld);
  found.clear();
  separation = UNBOUNDED;
}

// Contacts that are found at the start of a step act late, which can add energy if the bodies rotate. Without rotation
// the delay only removes energy, so midway contacts are not needed.
bool ContactUpdate::NeedsMidwayContacts() const {
  return mPathA.rotationTravel + mPathB.rotationTravel >= CONTACT_TOLERANCE && !mPair->displaced &&
         !mPair->penetrating && std::ranges::any_of(mOld, [](const Manifold& old) { return old.impulse > 0; }) &&
         !mOld[0].hit && !mOld[0].lagging;
}

void ContactUpdate::Collide() {
  separation = NeedsMidwayContacts() ? FindMidwayManifolds(mPathA, mPathB, mScratch, found)
                                     : FindManifolds(mPathA, mPathB, mScratch, found);
}

float ContactUpdate::FindPenetration() const {
  if (!(mPair->displaced || mPair->penetrating) || mPair->kind != PairKind::RIGID) {
    return 0;
  }
  float slack = 0;
  float before = 0;
  for (const Manifold& old : mOld) {
    slack = std::max(slack, old.slack);
    before = std::min(before, old.separation);
  }
  const float unexplained = slack + (mPair->displaced ? before - separation : 0);
  if (std::min(unexplained, -separation) < ROUNDING_DISTANCE) {
    return 0;
  }
  return std::min(unexplained + (slack == 0 ? CONTACT_TOLERANCE : 0), CONTACT_TOLERANCE - separation);
}

// A deep overlap needs a search for a way out only if load cannot explain it, and no load presses a body deep into a
// static one. A boundary needs no search, since it pushes back at once whatever lies beyond it. A body that is only
// squeezed, and whose search has failed, does not search again in every step.
bool ContactUpdate::NeedsWayOut() const {
  const Body& a = *mA;
  const Body& b = *mB;
  const bool unexplained = penetration > DEEP_OVERLAP || a.motion == Motion::STATIC || b.motion == Motion::STATIC;
  const bool buried = a.IsDynamic() != b.IsDynamic() && -separation >= (a.IsDynamic() ? a : b).geometry->innerRadius;
  return unexplained && !a.geometry->IsEnclosure() && !b.geometry->IsEnclosure() &&
         (mPair->displaced || mPair->aimed || buried);
}

void ContactUpdate::KeepSolidSide() {
  const bool stillPassing = mPair->passing && separation <= TOUCH_SEPARATION;
  // Bullet's algorithms find a contact only once a step has taken the body into it.
  const float deepestArrival =
      SPECULATIVE_DISTANCE + (mPair->algorithm == Algorithm::BULLETS ? GetExpectedTravel() : 0);
  const auto isLetThrough = [&](const Manifold& manifold) {
    const bool arrived = mPair->IsTouching() || manifold.separation > -deepestArrival;
    return stillPassing || !arrived || !AreSolidAlong(*mA, *mB, manifold.normal);
  };
  // If a soft pair is nearer than its contact says, a body has entered from a side that is not solid.
  const bool entered = mPair->kind == PairKind::SOFT && !mPair->IsTouching() && !found.empty() &&
                       found[0].separation > separation + TOUCH_SEPARATION;
  found.erase(entered && separation <= TOUCH_SEPARATION ? found.begin()
                                                        : std::remove_if(found.begin(), found.end(), isLetThrough),
              found.end());
  passing = found.empty() && separation <= TOUCH_SEPARATION;
}

void ContactUpdate::HandOn() {
  // The impulses of a pair that has just woken belong to an earlier tick, and are not carried over.
  const bool sameTick = mPair->linked || mPair->fresh;
  for (const Manifold& old : mOld) {
    if (!old.suppressed && mPair->kind == PairKind::RIGID) {
      InheritForces(old, AsSpan(found));
    }
    if (sameTick) {
      found[0].tickImpulse += old.tickImpulse;
      found[0].hitSpeed = std::max(found[0].hitSpeed, old.hitSpeed);
    }
  }
  for (Manifold& manifold : found) {
    manifold.startSeparation = manifold.separation;
    manifold.slack = std::clamp(CONTACT_TOLERANCE - manifold.separation, 0.0F, penetration);
    manifold.touching = mPair->IsTouching() && (separation > PARTING_SEPARATION || found.size() == 1 ||
                                                manifold.separation <= PARTING_SEPARATION);
  }
}

// How far the two bodies may travel before their contacts must be found again.
float ContactUpdate::FindLeeway() const {
  if (separation > SPECULATIVE_DISTANCE || mPair->algorithm == Algorithm::BULLETS || penetration > 0) {
    return 0;
  }
  const float far = mPathB.transform.getOrigin().absolute().dot(Splat(1)) * REUSE_SHARE_OF_COORDINATE;
  // Stale contacts can amplify rocking only if the bodies rotate, so the leeway shrinks as rotation grows.
  const float turning = mPathA.rotationTravel + mPathB.rotationTravel;
  const bool balls = mA->geometry->spinRadius + mB->geometry->spinRadius == 0;
  const float untilTurned = balls ? SLIGHT_DISTANCE : UNSEEN_DISTANCE * GetExpectedTravel() / (turning + 1e-9F);
  return std::min(std::clamp(std::max(far, untilTurned), UNSEEN_DISTANCE, SLIGHT_DISTANCE),
                  REUSE_SHARE_OF_SIZE * std::min(mA->geometry->innerRadius, mB->geometry->innerRadius));
}

void ContactUpdate::Finish(bool tuned) {
  penetration = tuned ? FindPenetration() : 0;
  deep = tuned && separation < -DEEP_OVERLAP && NeedsWayOut();
  passing = false;
  if (IsOneWay(*mA) || IsOneWay(*mB)) {
    KeepSolidSide();
  }
  if (found.empty()) {
    penetration = 0;
    return;
  }
  HandOn();
  if (found.size() > 1 && tuned && !mA->geometry->IsEnclosure() && !mB->geometry->IsEnclosure()) {
    SuppressInternalEdges(mPathA, mPathB, mB->IsDynamic(), AsSpan(found));
    UniteFaces(AsSpan(found), std::min(mA->geometry->outerRadius, mB->geometry->outerRadius), mA->planar);
  }
  const bool direct = mPair->route == Route::DIRECT && penetration == 0 && !deep;
  refresh = {direct, mPair->route != Route::DIRECT ? FindLeeway() : 0};
}

void ContactUpdate::Apply(Pair& pair, std::uint32_t step) const {
  pair.separation = separation;
  pair.passing = passing;
  pair.penetrating = penetration > 0;
  pair.fresh = pair.displaced = pair.aimed = false;
  const bool keepsShape = pair.algorithm == Algorithm::OURS && pair.kind == PairKind::RIGID;
  pair.SetClearance(step, keepsShape && found.empty() ? separation - SPECULATIVE_DISTANCE : 0);
}

bool ContactUpdate::WillTouch() const {
  const Vector3 motion = FromBullet(mPathB.motion - mPathA.motion);
  const float turning = mPathA.rotationTravel + mPathB.rotationTravel;
  return !found.empty() &&
         (mPair->IsTouching() || std::ranges::any_of(found, [&](const Manifold& manifold) {
            return manifold.separation + std::min(0.0F, manifold.normal.Dot(motion)) - turning <= TOUCH_SEPARATION;
          }));
}

bool ContactUpdate::IsSetDown() const {
  return !mPair->IsTouching() && std::ranges::any_of(found, [this](const Manifold& manifold) {
    return manifold.separation < TOUCH_SEPARATION && !manifold.suppressed &&
           std::abs(manifold.normal.Dot(mB->GetLinearVelocity() - mA->GetLinearVelocity())) < UNSEEN_SPEED;
  });
}

}  // namespace DaliDynamics::Internal
