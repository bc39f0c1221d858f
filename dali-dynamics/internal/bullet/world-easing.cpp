#include <dali-dynamics/internal/bullet/world.h>

// Overlap that a body was given, by growing or by being put somewhere, is hidden from the solver and removed by moving
// bodies without giving them speed. The solver's own push would leak into velocity, and shoot neighbours off.
namespace DaliDynamics::Internal {
namespace {

constexpr float SLOWEST_EASING = 300;  // px/s
constexpr float EASING_RATE = 12;      // share of the overlap a second, where that is faster
constexpr float LONGEST_EASING = 1;    // s; after that there is no room, and the solver takes over
constexpr int EASING_PASSES = 8;

// A joint would pull its body back with speed.
float Mobility(const Body& body) { return body.joints.empty() ? body.getInvMass() : 0; }

// How far to part in this step. Where negative, how much nearer they may come.
float FindWanted(const Pair& pair, const Manifold& manifold, float step) {
  const float overlap = std::min(pair.givenOverlap, -manifold.separation);
  return std::min(overlap, std::max(SLOWEST_EASING, EASING_RATE * overlap) * step);
}

void MeasureAgain(const Body& body) {
  for (const Body::Link& link : body.links) {
    link.pair->displaced = true;
    link.pair->Invalidate();
  }
}

void AddToSeparations(Manifold& manifold, float change) {
  manifold.separation += change;
  for (ContactPoint& point : manifold.Points()) {
    point.separation += change;
  }
}

}  // namespace

void World::Shift(Body& body, const btVector3& shift) {
  body.getWorldTransform().getOrigin() += shift;
  body.travel += shift.length();
  for (const Body::Link& link : body.links) {
    for (Manifold& manifold : link.pair->manifolds.All()) {
      AddToSeparations(manifold, manifold.normal.Dot(FromBullet(link.other == link.pair->a ? shift : -shift)));
    }
  }
  if (!std::exchange(body.strayed, true)) {
    mStrays.push_back(&body);
  }
}

void World::NoteDisplaced(Body& body) {
  body.EasedUntil() = static_cast<int>(mTick + static_cast<std::uint32_t>(LONGEST_EASING * settings.tickRate));
  MeasureAgain(body);
}

void World::OffsetGivenOverlaps(float sign) {
  for (Pair* pair : mEasedPairs) {
    const bool late = std::max(pair->a->EasedUntil(), pair->b->EasedUntil()) < static_cast<int>(mTick);
    if (late || Mobility(*pair->a) + Mobility(*pair->b) == 0) {
      pair->givenOverlap = 0;
    }
    for (Manifold& manifold : pair->manifolds.All()) {
      AddToSeparations(manifold, sign * pair->givenOverlap);
    }
  }
}

void World::EaseGivenOverlaps() {
  if (mEasedPairs.empty()) {
    return;
  }
  mShifts.assign(mMovers.size() + 1, {});
  mEasings.assign(mContacts.size(), 0);
  const auto shiftOf = [this](const Body& body) -> Vector3& {
    return body.IsDynamic() ? mShifts[body.getIslandTag()] : mShifts.back();
  };
  for (int pass = 0; pass < EASING_PASSES; ++pass) {
    for (std::size_t i = 0; i < mContacts.size(); ++i) {
      const Pair& pair = *mContacts[i].pair;
      const Manifold& manifold = *mContacts[i].manifold;
      const float inverseEffectiveMass = Mobility(*pair.a) + Mobility(*pair.b);
      const float lacking =
          FindWanted(pair, manifold, mStep) - manifold.normal.Dot(shiftOf(*pair.b) - shiftOf(*pair.a));
      if (inverseEffectiveMass > 0 && (lacking > 0 || mEasings[i] > 0)) {
        const float push = std::max(lacking / inverseEffectiveMass, -mEasings[i]);
        mEasings[i] += push;
        const int until = std::max(pair.a->EasedUntil(), pair.b->EasedUntil());
        for (Body* body : {pair.a, pair.b}) {
          body->EasedUntil() = body->IsDynamic() ? until : body->EasedUntil();
        }
        shiftOf(*pair.a) -= manifold.normal * (push * Mobility(*pair.a));
        shiftOf(*pair.b) += manifold.normal * (push * Mobility(*pair.b));
      }
    }
  }
  for (Pair* pair : mEasedPairs) {
    pair->Invalidate();
  }
  for (Body* body : mMovers) {
    const float distance = shiftOf(*body).Length();
    if (distance > SLIGHTEST_OVERLAP / 4 && !body->lost) {
      Shift(*body, ToBullet(shiftOf(*body)));
      MeasureAgain(*body);
      body->stillSteps = distance > body->settings.linearSleepVelocity * mStep ? 0 : body->stillSteps;
    }
  }
}

}  // namespace DaliDynamics::Internal
