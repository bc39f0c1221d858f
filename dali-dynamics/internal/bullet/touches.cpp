#include <dali-dynamics/internal/bullet/touches.h>
#include <dali-dynamics/internal/bullet/tuning.h>

#include <atomic>

namespace DaliDynamics::Internal {
namespace {

// Then its start waits for the next step, which knows the force.
bool IsAboutToHit(const Pair& pair, const Body& a, const Body& b) {
  return std::ranges::any_of(pair.manifolds.All(), [&](const Manifold& manifold) {
    const auto [onA, onB] = manifold.GetMiddle();
    const Vector3 closing = a.GetPointVelocity(onA) - b.GetPointVelocity(onB);
    return !manifold.suppressed && std::abs(manifold.separation) <= TOUCH_SEPARATION &&
           closing.Dot(manifold.normal) > SLOWEST_CLOSING;
  });
}

// How fast the two closed just before they met.
float FindHitSpeed(const Pair& pair, const Body& a, const Body& b, const Manifold& manifold) {
  const auto velocityAt = [](const Body& body, const Vector3& arm) {
    return body.startVelocity + body.startSpin.Cross(arm);
  };
  const auto pullOn = [](const Body& body) { return body.ballistic ? FromBullet(body.acceleration) : Vector3::ZERO; };
  const auto [onA, onB] = manifold.GetMiddle();
  const float speed = std::max(0.0F, (velocityAt(a, onA) - velocityAt(b, onB)).Dot(manifold.normal));
  const float pull = (pullOn(a) - pullOn(b)).Dot(manifold.normal);
  return std::sqrt(std::max(0.0F, speed * speed + 2 * pull * std::max(pair.separation, 0.0F)));
}

// Other threads may be doing the same for its other pairs.
void MarkSupported(Body& body) {
  if (const std::atomic_ref supported(body.supported); !supported.load(std::memory_order_relaxed)) {
    supported.store(true, std::memory_order_relaxed);
  }
}

// Returns whether they touch.
bool JudgeTouch(Pair& pair, Body& a, Body& b) {
  const Manifold* pusher = nullptr;
  float separation = UNBOUNDED;
  bool carries = false;
  bool bounced = false;
  for (const Manifold& manifold : pair.manifolds.All()) {
    pusher = manifold.pushed ? &manifold : pusher;
    separation = std::min(separation, manifold.separation);
    bounced = bounced || manifold.hit;
    carries =
        carries || std::ranges::any_of(manifold.Points(), [](const ContactPoint& point) { return point.force > 0; });
  }
  if (carries) {
    MarkSupported(a);
    MarkSupported(b);
  }
  // Slow hits seldom overlap, and bodies born in overlap may get no impulse, so either starts a touch.
  const float nearest = std::min(separation, pair.separation);
  const bool touching =
      pusher != nullptr ||
      (pair.IsTouching() ? nearest <= PARTING_SEPARATION : nearest <= TOUCH_SEPARATION && !IsAboutToHit(pair, a, b));
  if (touching && (!pair.IsTouching() || bounced)) {
    pair.lastTouch = pair.GetTouch(a, b);
    if (!bounced) {
      const float speed = FindHitSpeed(pair, a, b, pusher != nullptr ? *pusher : pair.manifolds.All()[0]);
      pair.response.impactSpeed = std::max(pair.response.impactSpeed, speed);
    }
  }
  pair.separation = separation;
  pair.tickImpulse += pair.response.impulse;
  return touching;
}

}  // namespace

PairReport ForeseeTouch(const Pair& pair, const Body& a, const Body& b) {
  const Vector3 motion = FromBullet(a.expectedMotion - b.expectedMotion);
  const auto fractionOf = [&motion](const Manifold& manifold) {
    return manifold.separation > 0 ? manifold.separation / std::max(manifold.normal.Dot(motion), manifold.separation)
                                   : manifold.separation;
  };
  const Manifold& first = *std::ranges::min_element(pair.manifolds.All(), {}, fractionOf);
  Touch touch = DescribeTouch(a, b, {&first, 1});
  touch.point += FromBullet(a.expectedMotion) * std::max(0.0F, fractionOf(first));
  return {pair.a, pair.b, touch, 0, FindHitSpeed(pair, a, b, first), false, false};
}

void TouchJudge::Update(std::span<const PairIndex> solved) {
  ClearWithRoom(mChanged, solved.size());
  mChanging.Run(mWorkers, solved.size(), LEAST_PAIRS_IN_A_CHUNK, mChanged, [&](const Chunk& chunk, auto& changed) {
    const std::span<const PairIndex> own = chunk.From(solved);
    for (std::size_t at = 0; at < own.size(); ++at) {
      mPairs.PrefetchAhead(own, at);
      if (Pair& pair = mPairs[own[at]]; pair.IsChangedBy(JudgeTouch(pair, mBodies[pair.a], mBodies[pair.b]))) {
        changed.push_back(own[at]);
      }
    }
  });
  for (const PairIndex index : mChanged) {
    mPairs.SetTouching(index, !mPairs[index].IsTouching());
  }
}

}  // namespace DaliDynamics::Internal
