#include <dali-dynamics/internal/bullet/touches.h>
#include <dali-dynamics/internal/bullet/tuning.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// A body, with what it did in the last step.
struct Mover {
  explicit Mover(const Body& source) : body(source), path(source.motions->GetTakenPath(source)) {}

  const Body& body;
  TakenPath path;
};

// Chooses the manifold that represents the pair: one that bounced, or else the one with the most force, or else the
// nearest.
const Manifold& ChooseMainManifold(std::span<const Manifold> manifolds) {
  if (manifolds.size() == 1) {
    return manifolds[0];
  }
  return *std::ranges::max_element(manifolds, {}, [](const Manifold& manifold) {
    return manifold.hit ? std::pair(UNBOUNDED, UNBOUNDED)
                        : std::pair(manifold.GetForce(), -manifold.GetNearestSeparation());
  });
}

Touch Describe(const Mover& a, const Mover& b, std::span<const Manifold> manifolds) {
  const Manifold& manifold = ChooseMainManifold(manifolds);
  const auto [onA, onB] = manifold.GetMiddle();
  const auto inShape = [](const Mover& mover, const Vector3& arm) {
    return mover.path.start.orientation.Inverse().Rotate(arm) + mover.body.geometry->centreOfMass;
  };
  // The body that moved less gives the more accurate position of the touch.
  const bool fromA = a.path.displacement.length2() <= b.path.displacement.length2();
  const Mover& steady = fromA ? a : b;
  const AwakeBody& awake = steady.body.GetAwake();
  const Vector3 origin =
      steady.path.start.centre + (awake.bounced ? awake.toBounce : FromBullet(steady.path.displacement));
  return {origin + (fromA ? onA : onB), manifold.normal, inShape(a, onA), inShape(b, onB)};
}

// Whether the bodies have just arrived and are still closing. The start of their touch then waits for the next step, in
// which the impulse is known.
bool IsAboutToHit(const Body& a, const Body& b, std::span<const Manifold> manifolds) {
  return std::ranges::any_of(manifolds, [&](const Manifold& manifold) {
    const auto [onA, onB] = manifold.GetMiddle();
    return !manifold.suppressed && std::abs(manifold.separation) <= TOUCH_SEPARATION &&
           (a.GetPointVelocity(onA) - b.GetPointVelocity(onB)).Dot(manifold.normal) > UNSEEN_SPEED;
  });
}

// How fast the two bodies were closing just before they met.
float FindHitSpeed(const Mover& a, const Mover& b, const Manifold& manifold) {
  const auto [onA, onB] = manifold.GetMiddle();
  const float speed =
      std::max(0.0F, (a.path.startVelocity.At(onA) - b.path.startVelocity.At(onB)).Dot(manifold.normal));
  const float pull = FromBullet(a.path.flight - b.path.flight).Dot(manifold.normal);
  return std::sqrt(std::max(0.0F, speed * speed + 2 * pull * std::max(manifold.startSeparation, 0.0F)));
}

}  // namespace

Touch DescribeTouch(const Body& a, const Body& b, std::span<const Manifold> manifolds) {
  return Describe(Mover(a), Mover(b), manifolds);
}

PairReport ForeseeTouch(const Body& a, const Body& b, std::span<const Manifold> manifolds) {
  const Vector3 wayOfA = FromBullet(a.motions->GetExpectedPath(a).motion);
  const Vector3 motion = wayOfA - FromBullet(b.motions->GetExpectedPath(b).motion);
  const auto fractionOf = [&motion](const Manifold& manifold) {
    return manifold.separation > 0 ? manifold.separation / std::max(manifold.normal.Dot(motion), manifold.separation)
                                   : manifold.separation;
  };
  const Manifold& first = *std::ranges::min_element(manifolds, {}, fractionOf);
  Touch touch = DescribeTouch(a, b, {&first, 1});
  touch.point += wayOfA * std::max(0.0F, fractionOf(first));
  return {a.index, b.index, touch, 0, FindHitSpeed(Mover(a), Mover(b), first), false, false};
}

void JudgeTouch(PairIndex index, const BodyStore& bodies, PairStore& pairs, const Clock& clock) {
  Pair& pair = pairs[index];
  const Body& a = bodies[pair.a];
  const Body& b = bodies[pair.b];
  const Manifolds manifolds = pairs.ReadContacts(pair);
  const Manifold* pusher = nullptr;
  float nearest = UNBOUNDED;
  float atEnd = UNBOUNDED;
  float hitSpeed = 0;
  bool bounced = false;
  for (const Manifold& manifold : manifolds) {
    pusher = manifold.pushed ? &manifold : pusher;
    atEnd = std::min(atEnd, manifold.separation);
    nearest = std::min({nearest, manifold.startSeparation, atEnd});
    hitSpeed = std::max(hitSpeed, manifold.hitSpeed);
    bounced = bounced || manifold.hit;
  }
  // Either an impulse or proximity starts a touch, since slow hits seldom overlap, and bodies that are created
  // overlapping may get no impulse.
  const bool touching =
      pusher != nullptr || (pair.IsTouching() ? nearest <= PARTING_SEPARATION
                                              : nearest <= TOUCH_SEPARATION && !IsAboutToHit(a, b, AsSpan(manifolds)));
  if (touching && (!pair.IsTouching() || bounced || atEnd > PARTING_SEPARATION)) {
    const Mover one(a);
    const Mover two(b);
    if (!pair.IsTouching() && !bounced) {
      hitSpeed = std::max(hitSpeed, FindHitSpeed(one, two, pusher != nullptr ? *pusher : manifolds[0]));
    }
    PairNotes& notes = pairs.NoteTouch(pair, Describe(one, two, AsSpan(manifolds)));
    notes.impactSpeed = std::max(notes.impactSpeed, hitSpeed);
  } else if (!touching && pair.IsTouching() && !manifolds.empty() && pairs.FindNotes(pair)->tick + 1 < clock.tick) {
    pairs.NoteTouch(pair, DescribeTouch(a, b, AsSpan(manifolds)));  // they were moved apart outside the solver
  }
  pairs.SetTouching(index, touching);
}

}  // namespace DaliDynamics::Internal
