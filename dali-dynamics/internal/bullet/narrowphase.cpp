#include <dali-dynamics/internal/bullet/narrowphase.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// How far bodies may travel on old manifolds, whose separations the solver keeps up to date in between.
constexpr float MOST_REUSE = 0.25F;
constexpr float REUSE_SHARE_OF_SIZE = 0.02F;
// Parts are looked for this much beyond reach, so that a pair that finds none can be left alone for a while.
constexpr float SEARCH_SLACK = 2;
constexpr float MOST_TURNING_STEPS = 128;

// Whether the parts really meet in this step. If so the manifold becomes the one where they do, with separations as of
// now. The nearest features at the start would deflect a fast body wrongly, and stop one that only passes close by.
bool LookAhead(const PartPair& parts, const btVector3& motion, float spin, Manifold& manifold) {
  const float closing = -manifold.normal.Dot(FromBullet(motion));
  if (manifold.separation > SPECULATIVE_DISTANCE + spin + std::max(closing, 0.0F)) {
    return false;
  }
  if (closing <= 0 || motion.length2() < SPECULATIVE_DISTANCE * SPECULATIVE_DISTANCE) {
    return true;
  }
  // Its points reach well beyond the first to land, since that hit may swing the others in.
  Manifold ahead = manifold;
  const btVector3 farther = motion * (1 + SPECULATIVE_DISTANCE / motion.length());
  const auto fraction = Sweep(parts, farther, {0, 0.02F, spin, SPECULATIVE_DISTANCE + spin + 2 * closing}, ahead);
  if (!fraction) {
    return false;
  }
  const float closed = -ahead.normal.Dot(FromBullet(farther)) * *fraction;
  if (closed > 0) {
    manifold = ahead;
    manifold.separation += closed;
    for (ContactPoint& point : manifold.Points()) {
      point.separation += closed;
    }
  }
  return true;
}

// Each old point hands its force to the new one nearest to it, which keeps the total.
void InheritForces(const Manifold& old, std::span<Manifold> found) {
  if (found.size() == 1 && found[0].count == 1 && old.count == 1 && old.normal.Dot(found[0].normal) >= 0.9F) {
    found[0].points[0].force += old.points[0].force;
    found[0].friction += old.friction;
    return;
  }
  Manifold* heir = nullptr;
  for (const ContactPoint& from : old.Points()) {
    ContactPoint* nearest = nullptr;
    float least = UNBOUNDED;
    for (Manifold& manifold : found) {
      ContactPoint& point = manifold.NearestTo(from);
      const float distance = (point.onB - from.onB).LengthSquared();
      if (distance < least && old.normal.Dot(manifold.normal) >= 0.9F) {
        least = distance;
        nearest = &point;
        heir = &manifold;
      }
    }
    if (nearest != nullptr) {
      nearest->force += from.force;
    }
  }
  if (heir != nullptr) {
    heir->friction += old.friction;
    heir->twist += old.twist;
  }
}

// Beyond a boundary there is nothing to ease: the body is put back at once.
float FindGivenOverlap(const Pair& pair, float separation) {
  const float added = pair.displaced ? std::min(pair.separation, 0.0F) - separation : 0;
  const float overlap = std::min(pair.givenOverlap + added, -separation);
  return overlap < SLIGHTEST_OVERLAP || pair.a->geometry->IsEnclosure() || pair.b->geometry->IsEnclosure() ? 0
                                                                                                           : overlap;
}

bool SweepsInto(const Pair& pair, const btTransform& poseB, const btVector3& motion, Manifold& manifold) {
  const Geometry& a = *pair.a->geometry;
  const Geometry& b = *pair.b->geometry;
  const btTransform& poseA = pair.a->GetStartTransform();
  bool hit = false;
  ForEachPartPair(a, poseA, b, poseB, motion, TOUCH_SEPARATION, [&](std::uint32_t partA, std::uint32_t partB) {
    hit = hit || Sweep({a.parts[partA], poseA, b.parts[partB], poseB}, motion, {}, manifold).value_or(0) > 0;
  });
  return hit;
}

float MeasureSeparationAt(const Pair& pair, const btTransform& poseA, const btTransform& poseB, float reach,
                          float search, Manifold& nearest) {
  const Geometry& a = *pair.a->geometry;
  const Geometry& b = *pair.b->geometry;
  float separation = a.parts.size() == 1 && b.parts.size() == 1 ? UNBOUNDED : search;
  Manifold manifold;
  ForEachPartPair(a, poseA, b, poseB, Zero(), search, [&](std::uint32_t partA, std::uint32_t partB) {
    Collide({a.parts[partA], poseA, b.parts[partB], poseB}, reach, manifold);
    if (manifold.separation < separation) {
      separation = manifold.separation;
      nearest = manifold;
    }
  });
  return separation;
}

// Follows both through the step with their turns, each time by as much as their separation allows.
bool TurnsInto(const Pair& pair, float motion, Manifold& manifold) {
  const auto poseAt = [](const Body& body, float fraction) {
    const btTransform& start = body.GetStartTransform();
    return btTransform(start.getRotation().slerp(body.getWorldTransform().getRotation(), fraction),
                       start.getOrigin() + body.GetDisplacement() * fraction);
  };
  const auto rimWay = [](const Body& body) {
    return body.GetStartTransform().getRotation().angleShortestPath(body.getWorldTransform().getRotation()) *
           body.geometry->spinRadius;
  };
  const float way = motion + rimWay(*pair.a) + rimWay(*pair.b);
  const float shortest = std::max(PARTING_SEPARATION, way / MOST_TURNING_STEPS);
  for (float gone = shortest; gone < way;) {
    const float separation = MeasureSeparationAt(pair, poseAt(*pair.a, gone / way), poseAt(*pair.b, gone / way),
                                                 TOUCH_SEPARATION, way / 4, manifold);
    if (separation <= TOUCH_SEPARATION) {
      return true;
    }
    gone += std::max(separation, shortest);
  }
  return false;
}

}  // namespace

void Narrowphase::UpdateManifolds(Pair& pair) {
  const Geometry& a = *pair.a->geometry;
  const Geometry& b = *pair.b->geometry;
  const btTransform& poseA = pair.a->getWorldTransform();
  const btTransform& poseB = pair.b->getWorldTransform();
  const btVector3 motion = pair.b->Expected() - pair.a->Expected();
  const float spin = pair.a->rotationTravel + pair.b->rotationTravel;
  const float reach = SPECULATIVE_DISTANCE + spin + motion.length();
  const bool whole = a.parts.size() == 1 && b.parts.size() == 1;
  float separation = whole || a.IsEnclosure() || b.IsEnclosure() ? UNBOUNDED : SPECULATIVE_DISTANCE + SEARCH_SLACK;
  const auto old = pair.manifolds.All();
  mFound.clear();
  Manifold& manifold = mLatest;
  ForEachPartPair(a, poseA, b, poseB, motion, SPECULATIVE_DISTANCE + spin + SEARCH_SLACK,
                  [&](std::uint32_t partA, std::uint32_t partB) {
                    const PartPair parts(a.parts[partA], poseA, b.parts[partB], poseB);
                    Collide(parts, reach, manifold);
                    separation = std::min(separation, manifold.separation);
                    if (manifold.count == 0 ||
                        (manifold.separation > SPECULATIVE_DISTANCE && !LookAhead(parts, motion, spin, manifold))) {
                      return;
                    }
                    Manifold& kept = mFound.emplace_back(manifold);
                    kept.partA = partA;
                    kept.partB = partB;
                  });
  for (const Manifold& known : old) {
    if (!known.suppressed) {
      InheritForces(known, mFound);
    }
  }
  pair.givenOverlap = pair.displaced || pair.givenOverlap > 0 ? FindGivenOverlap(pair, separation) : 0;
  pair.displaced = false;
  pair.separation = separation;
  const bool oneWay = pair.a->settings.oneWay != Vector3::ZERO || pair.b->settings.oneWay != Vector3::ZERO;
  pair.passing = pair.passing && oneWay;
  if (oneWay) {
    KeepSolidSide(pair);
  }
  if (pair.touching && (mFound.empty() || separation > PARTING_SEPARATION) && !old.empty() && !old[0].hit) {
    pair.lastTouch = pair.DescribeTouch(old);
  }
  pair.manifolds.Assign(mFound);
  const float slack = separation > SPECULATIVE_DISTANCE
                          ? (mFound.empty() ? separation - SPECULATIVE_DISTANCE : 0)
                          : std::min(MOST_REUSE, REUSE_SHARE_OF_SIZE * std::min(a.innerRadius, b.innerRadius));
  pair.validUntil = pair.a->travel + pair.b->travel + slack;
}

void Narrowphase::KeepSolidSide(Pair& pair) {
  pair.passing = pair.passing && pair.separation <= TOUCH_SEPARATION;
  std::erase_if(mFound, [&pair](const Manifold& manifold) {
    const bool arrived = pair.touching || manifold.separation > -SPECULATIVE_DISTANCE;
    return pair.passing || !arrived || !AreSolidAlong(*pair.a, *pair.b, manifold.normal);
  });
  pair.passing = mFound.empty() && pair.separation <= TOUCH_SEPARATION;
}

float Narrowphase::MeasureSeparation(const Pair& pair, float reach, Manifold& nearest) {
  return MeasureSeparationAt(pair, pair.a->getWorldTransform(), pair.b->getWorldTransform(), reach,
                             reach + SEARCH_SLACK, nearest);
}

Narrowphase::Overlap Narrowphase::TestOverlap(Pair& pair) {
  const Body& a = *pair.a;
  const Body& b = *pair.b;
  const float threshold = pair.touching ? PARTING_SEPARATION : TOUCH_SEPARATION;
  Manifold manifold;
  const float separationBefore = std::exchange(pair.separation, MeasureSeparation(pair, threshold, manifold));
  Overlap overlap{pair.separation <= threshold, false};
  pair.validUntil = a.travel + b.travel + (overlap.now ? TOUCH_SEPARATION : pair.separation - TOUCH_SEPARATION);

  const btVector3 motion = b.GetDisplacement() - a.GetDisplacement();
  const btVector3 bend = b.bounced == a.bounced ? motion / 2 : (b.bounced ? b.ToBounce() : -a.ToBounce());
  if (!overlap.now && !pair.touching && separationBefore > TOUCH_SEPARATION) {
    const bool turns = a.rotationTravel + b.rotationTravel > SPECULATIVE_DISTANCE;
    overlap.onTheWay = turns && TurnsInto(pair, motion.length(), manifold);
    if (!overlap.onTheWay && bend.length() + motion.distance(bend) > PARTING_SEPARATION) {
      overlap.onTheWay = SweepsInto(pair, b.GetStartTransform(), bend, manifold) ||
                         SweepsInto(pair, Moved(b.GetStartTransform(), bend), motion - bend, manifold);
    }
  }
  if (overlap.now || overlap.onTheWay) {
    pair.lastTouch = pair.DescribeTouch({&manifold, 1});
    const btVector3 closing = a.getInterpolationLinearVelocity() - b.getInterpolationLinearVelocity();
    pair.speed = std::max(0.0F, FromBullet(closing).Dot(manifold.normal));
  }
  return overlap;
}

}  // namespace DaliDynamics::Internal
