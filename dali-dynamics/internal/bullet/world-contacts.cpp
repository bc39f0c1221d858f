#include <dali-dynamics/internal/bullet/world.h>

namespace DaliDynamics::Internal {
namespace {

// Whether the awake one of the two touches the sleeper, or will in this step.
bool ReachesSleeper(const Pair& pair) {
  const Vector3 motion = FromBullet(pair.b->Expected() - pair.a->Expected());
  const auto manifolds = pair.manifolds.All();
  return pair.touching || std::any_of(manifolds.begin(), manifolds.end(), [&](const Manifold& manifold) {
           return manifold.separation + std::min(0.0F, manifold.normal.Dot(motion)) - pair.a->rotationTravel -
                      pair.b->rotationTravel <=
                  TOUCH_SEPARATION;
         });
}

// Then its start waits for the next step, which knows the force.
bool IsAboutToHit(const Pair& pair) {
  return std::ranges::any_of(pair.manifolds.All(), [&pair](const Manifold& manifold) {
    const auto [onA, onB] = manifold.GetMiddle();
    const Vector3 closing = pair.a->GetPointVelocity(onA) - pair.b->GetPointVelocity(onB);
    return !manifold.suppressed && std::abs(manifold.separation) <= TOUCH_SEPARATION &&
           closing.Dot(manifold.normal) > 1;
  });
}

// How fast the two closed just before they met.
float FindHitSpeed(const Pair& pair, const Manifold& manifold) {
  const auto velocityAt = [](const Body& body, const Vector3& arm) {
    return FromBullet(body.getInterpolationLinearVelocity()) +
           FromBullet(body.getInterpolationAngularVelocity()).Cross(arm);
  };
  const auto pullOn = [](const Body& body) { return body.ballistic ? FromBullet(body.Acceleration()) : Vector3::ZERO; };
  const auto [onA, onB] = manifold.GetMiddle();
  const float speed = std::max(0.0F, (velocityAt(*pair.a, onA) - velocityAt(*pair.b, onB)).Dot(manifold.normal));
  const float pull = (pullOn(*pair.a) - pullOn(*pair.b)).Dot(manifold.normal);
  return std::sqrt(std::max(0.0F, speed * speed + 2 * pull * std::max(pair.separation, 0.0F)));
}

}  // namespace

void World::performDiscreteCollisionDetection() {
  mNearPairs.clear();
  mOverlapPairs.clear();
  solver.GetSoftSolver().ForgetContacts();
  const std::size_t awakeBefore = awake.Count();
  pairs.live.Sweep([this](Pair& pair) { return ExaminePair(pair); });
  if (awake.Count() > awakeBefore) {
    std::size_t seen = 0;
    awake.Sweep([&](Body& body) {
      if (seen++ >= awakeBefore) {
        Predict(body, mStep);
      }
      return true;
    });
  }
  CollectConstraints();
}

// Returns whether the pair stays live.
bool World::ExaminePair(Pair& pair) {
  Body& a = *pair.a;
  Body& b = *pair.b;
  const bool moving = a.awake || b.awake;
  if ((!moving && !pair.fresh) || a.lost || b.lost) {
    return false;
  }
  pair.fresh = false;
  if (a.awake != b.awake) {
    Alert(a.awake ? b : a);
  }
  if (!pair.solid) {
    mOverlapPairs.push_back(&pair);
    return true;
  }
  if (pair.soft) {
    ++mLastTick.narrowphaseTests;
    solver.GetSoftSolver().FindContacts(pair);
  } else if (!pair.IsCurrent()) {
    ++mLastTick.narrowphaseTests;
    mNarrowphase.UpdateManifolds(pair);
  }
  if (pair.manifolds.All().empty()) {
    pairs.SetTouching(pair, false);
    return moving;
  }
  if ((a.IsSleeping() || b.IsSleeping()) && ReachesSleeper(pair) &&
      (moving || !pair.touching || pair.separation < -SPECULATIVE_DISTANCE)) {
    Wake(a);
    Wake(b);
  }
  mNearPairs.push_back(&pair);
  return true;
}

void World::CollectConstraints() {
  mContacts.clear();
  mFixedContacts.clear();
  mFixedSeparations.clear();
  mEasedPairs.clear();
  mCounts.assign(mMovers.size(), 0);
  std::erase_if(mNearPairs, [this](Pair* pair) {
    Body& a = *pair->a;
    Body& b = *pair->b;
    if (a.IsSleeping() || b.IsSleeping()) {
      // It is not solved, so its separations would go stale.
      pair->Invalidate();
      return true;
    }
    if (std::exchange(pair->solvedTick, mTick) != mTick) {
      pair->impulse = pair->speed = 0;
    }
    if (pair->givenOverlap > 0) {
      mEasedPairs.push_back(pair);
    }
    if (pair->manifolds.All().size() > 1 && a.IsDynamic() && b.IsDynamic() && !pair->soft) {
      MuteSeams(*pair);
      UniteFaces(*pair);
    }
    for (Manifold& manifold : pair->manifolds.All()) {
      manifold.pushed = manifold.hit = false;
      if (manifold.suppressed) {
        continue;
      }
      const auto [tagA, tagB] = Islands::TagsOf(a, b);
      if (tagA != tagB) {
        mContacts.push_back({pair, &manifold, tagA, tagB});
      } else {
        mFixedContacts.push_back({pair, &manifold, tagA, tagB});
        ++mCounts[tagA];
      }
      // A body that was set down on another has not been falling.
      if (!pair->touching && manifold.separation < TOUCH_SEPARATION &&
          std::abs(manifold.normal.Dot(b.GetLinearVelocity() - a.GetLinearVelocity())) < 1) {
        a.ballistic = b.ballistic = false;
      }
    }
    return false;
  });

  mJoints.clear();
  for (std::size_t place = 0; place < mMovers.size(); ++place) {
    Body& body = *mMovers[place];
    if (mCounts[place] > 1 && body.FindSoft() == nullptr) {
      MuteSeams(body);
      for (const auto [other, pair] : body.links) {
        if (!other->IsDynamic() && pair->manifolds.All().size() > 1) {
          UniteFaces(*pair);
        }
      }
    }
    for (Joint* joint : body.joints) {
      const Body& other = joint->Other(body);
      if (joint->isEnabled() && !other.lost && (&body == &joint->b || !other.IsDynamic())) {
        mJoints.push_back(joint);
      }
    }
  }
  std::erase_if(mFixedContacts, [](const Contact& contact) { return contact.manifold->suppressed; });
  for (const Contact& contact : mFixedContacts) {
    mContacts.push_back(contact);
    mFixedSeparations.push_back(contact.manifold->separation);
  }
}

void World::UpdateTouching() {
  for (Pair* pair : mNearPairs) {
    const Manifold* pusher = nullptr;
    float separation = UNBOUNDED;
    bool carries = false;
    bool bounced = false;
    for (const Manifold& manifold : pair->manifolds.All()) {
      pusher = manifold.pushed ? &manifold : pusher;
      separation = std::min(separation, manifold.separation);
      bounced = bounced || manifold.hit;
      for (const ContactPoint& point : manifold.Points()) {
        carries = carries || point.force > 0;
      }
    }
    if (carries) {
      pair->a->supported = pair->b->supported = true;
    }
    // Slow hits seldom overlap, and bodies born in overlap may get no impulse, so either starts a touch.
    const float nearest = std::min(separation, pair->separation);
    const bool touching = pusher != nullptr || (pair->touching ? nearest <= PARTING_SEPARATION
                                                               : nearest <= TOUCH_SEPARATION && !IsAboutToHit(*pair));
    if (touching && (!pair->touching || bounced)) {
      pair->lastTouch = pair->GetTouch();
      if (!bounced) {
        pair->speed =
            std::max(pair->speed, FindHitSpeed(*pair, pusher != nullptr ? *pusher : pair->manifolds.All()[0]));
      }
    }
    pairs.SetTouching(*pair, touching);
    pair->separation = separation;
  }
}

void World::UpdateOverlaps() {
  for (Pair* pair : mOverlapPairs) {
    if (!pair->affirmed && pair->a->travel + pair->b->travel >= pair->validUntil) {
      ++mLastTick.narrowphaseTests;
      const Narrowphase::Overlap overlap = Narrowphase::TestOverlap(*pair);
      pairs.SetTouching(*pair, overlap.now || overlap.onTheWay);
      pairs.SetTouching(*pair, overlap.now);
    }
  }
}

}  // namespace DaliDynamics::Internal
