#include <dali-dynamics/internal/bullet/contacts/collide.h>
#include <dali-dynamics/internal/bullet/pair.h>
#include <dali-dynamics/internal/character/surroundings.h>

namespace DaliDynamics::Internal {
namespace {

constexpr float FLUSH_SEAM = GRAZE / 2;  // a piece that stands out by less counts as level
constexpr float SWEEP_TOLERANCE = GRAZE / 5;
constexpr float LEVEL_LEDGES = 2;  // px

Convex MakePoint(bool planar) {
  Convex point;
  point.kind = planar ? Convex::POLYGON : Convex::ROUND;
  point.corners.resize(planar ? 1 : 0);
  return point;
}

void TakePlane(Encounter& encounter, const Manifold& manifold, const btTransform& pose) {
  encounter.normal = manifold.normal;
  encounter.gap = manifold.gap;
  encounter.point = FromBullet(pose.getOrigin()) + manifold.GetMiddle().first;
}

}  // namespace

template <typename Visitor>
void Surroundings::ForEachObstacle(const Box& region, bool sensors, const Visitor& visit) {
  if (!mRegion || !mRegion->Contain(region)) {
    Gather(Grown(region, mStature.radius / 2));
  }
  for (const Obstacle& obstacle : mScratch.obstacles) {
    if (Intersect(obstacle.bounds, region) && mScratch.neighbours[obstacle.neighbour].isSensor == sensors) {
      Encounter encounter;
      encounter.neighbour = obstacle.neighbour;
      encounter.piece = obstacle.piece;
      visit(encounter);
    }
  }
}

std::optional<Encounter> Surroundings::Measure(Encounter encounter, const Vector3& at, float reach) const {
  const btTransform& pose = GetNeighbour(encounter).pose;
  const btTransform own = Moved(mStature.pose, ToBullet(at));
  Manifold manifold;
  Collide({GetPiece(encounter), pose, *mStature.shape, own}, reach, manifold);
  if (manifold.count == 0) {
    return std::nullopt;
  }
  TakePlane(encounter, manifold, pose);
  encounter.gap = std::abs(encounter.gap) > mRounding ? encounter.gap : 0;
  return encounter;
}

std::optional<Surroundings::Hit> Surroundings::Approach(Encounter encounter, const Convex& shape,
                                                        const btTransform& from, const Vector3& motion,
                                                        float gap) const {
  const btTransform& pose = GetNeighbour(encounter).pose;
  Manifold manifold;
  const auto fraction =
      Sweep({GetPiece(encounter), pose, shape, from}, ToBullet(motion), {gap, SWEEP_TOLERANCE}, manifold);
  if (!fraction) {
    return std::nullopt;
  }
  TakePlane(encounter, manifold, pose);
  return Hit{encounter, *fraction};
}

bool Surroundings::Admits(const Encounter& encounter) {
  Neighbour& neighbour = mScratch.neighbours[encounter.neighbour];
  if (neighbour.body->settings.oneWay != Vector3::ZERO && !neighbour.isSensor) {
    if (const std::optional<Drop>& drop = mOutlook.drop) {
      const bool isDropped = GetKey(encounter) == drop->key;
      mDropIsNear = mDropIsNear || isDropped;
      if (isDropped || drop->normal.Dot(mOutlook.origin + encounter.point - drop->point) > -LEVEL_LEDGES) {
        neighbour.passed = true;
        return false;
      }
    }
    const float gapBefore = encounter.gap + std::max(0.0F, encounter.normal.Dot(neighbour.approach));
    if (!IsSolidToward(*neighbour.body, encounter.normal) || gapBefore < -CONTACT_MARGIN) {
      return false;
    }
  }
  const bool valid = !mArbiter.IsListening() || mArbiter.Validate(Describe(encounter));
  neighbour.passed = neighbour.passed || !valid;
  return valid;
}

Encounters Surroundings::FindSolids(const Vector3& at, float reach) {
  Encounters found;
  ForEachObstacle(Grown(GetBoundsAt(at), reach), false, [&](const Encounter& obstacle) {
    if (const auto encounter = Measure(obstacle, at, reach); encounter && Admits(*encounter)) {
      found.push_back(*encounter);
    }
  });
  return found;
}

Encounters Surroundings::FindArrivals() {
  Encounters found;
  ForEachObstacle(Grown(mStature.bounds, GRAZE), false, [&](const Encounter& obstacle) {
    std::optional<Encounter> encounter = Measure(obstacle, {}, GRAZE);
    const Vector3& approach = GetNeighbour(obstacle).approach;
    const float distance = approach.Length();
    if (distance > GRAZE && (distance > mStature.radius || (encounter && encounter->gap < -GRAZE))) {
      // The shortest way out may lie on the far side of it.
      auto hit = Approach(obstacle, *mStature.shape, Moved(mStature.pose, ToBullet(approach)), -approach, -GRAZE);
      const Vector3 side = hit ? hit->encounter.normal : Vector3::ZERO;
      if (side.Dot(approach) > GRAZE && (!encounter || side.Dot(encounter->normal) < 0.9F)) {
        hit->encounter.gap -= side.Dot(approach) * (1 - hit->fraction);
        encounter = hit->encounter;
      }
    }
    if (encounter && Admits(*encounter)) {
      found.push_back(*encounter);
    }
  });
  DropGhosts(found);
  return found;
}

void Surroundings::FindSensors(const Vector3& from, const Vector3& to, bool crossed, Encounters& found) {
  const Box path = Grown(Swept(GetBoundsAt(to), ToBullet(from - to)), PARTING_GAP);
  ForEachObstacle(path, true, [&](const Encounter& sensor) {
    if (std::ranges::any_of(found, [&sensor](const Encounter& known) { return known.IsWith(sensor); })) {
      return;
    }
    std::optional<Encounter> encounter;
    if (!crossed) {
      encounter = Measure(sensor, to, WasTouching(sensor) ? PARTING_GAP : GRAZE);
    } else if (!WasTouching(sensor)) {
      // Its own motion counts too, so that a fast sensor cannot skip the character.
      const Vector3 start = from + (from == Vector3::ZERO ? GetNeighbour(sensor).approach : Vector3::ZERO);
      const auto hit = Approach(sensor, *mStature.shape, Moved(mStature.pose, ToBullet(start)), to - start, 0);
      encounter = hit && hit->fraction > 0 ? std::optional(hit->encounter) : std::nullopt;
    }
    if (encounter && Admits(*encounter)) {
      found.push_back(*encounter);
    }
  });
}

std::optional<Surroundings::Hit> Surroundings::Cast(const Vector3& from, const Vector3& motion,
                                                    const Encounters& planes) {
  const btTransform start = Moved(mStature.pose, ToBullet(from));
  std::optional<Hit> first;
  ForEachObstacle(Swept(GetBoundsAt(from), ToBullet(motion)), false, [&](const Encounter& obstacle) {
    const auto shields = [&](const Encounter& plane) { return plane.IsWith(obstacle) || IsBehind(obstacle, plane); };
    if (std::ranges::any_of(planes, shields)) {
      return;
    }
    const auto hit = Approach(obstacle, *mStature.shape, start, motion, -GRAZE);
    if (hit && hit->encounter.normal.Dot(motion) < 0 && (!first || hit->fraction < first->fraction) &&
        Admits(hit->encounter)) {
      first = hit;
    }
  });
  if (first) {
    Encounter& encounter = first->encounter;
    const float closing = -encounter.normal.Dot(motion);
    encounter.struck = true;
    encounter.tolerated = encounter.gap < -2 * GRAZE;
    encounter.gap = std::max(0.0F, encounter.gap + closing * first->fraction);
    first->fraction = std::min(1.0F, encounter.gap / closing);
  }
  return first;
}

std::optional<Vector3> Surroundings::CastRay(const Vector3& from, const Vector3& motion) {
  static const std::array<Convex, 2> POINTS{MakePoint(false), MakePoint(true)};
  const btTransform start(btMatrix3x3::getIdentity(), ToBullet(from));
  std::optional<Hit> first;
  const Box path = Swept(Box::FromCE(start.getOrigin(), Splat(SWEEP_TOLERANCE)), ToBullet(motion));
  ForEachObstacle(path, false, [&](const Encounter& obstacle) {
    const auto hit = Approach(obstacle, POINTS[mSelf.planar ? 1 : 0], start, motion, 0);
    if (hit && (!first || hit->fraction < first->fraction) && Admits(hit->encounter)) {
      first = hit;
    }
  });
  if (!first) {
    return std::nullopt;
  }
  return first->fraction > 0 ? first->encounter.normal : Vector3::ZERO;
}

float Surroundings::GetExtent(const Encounter& encounter, const Vector3& direction) const {
  const Convex& piece = GetPiece(encounter);
  const btTransform& pose = GetNeighbour(encounter).pose;
  if (piece.kind == Convex::WALL) {
    const bool facing = direction.Dot(FromBullet(piece.half)) > 0.999999F;
    return facing ? (pose * piece.frame.getOrigin()).dot(piece.half) : UNBOUNDED;
  }
  return FromBullet(PlacedConvex(piece, pose).Support(ToBullet(direction))).Dot(direction) + piece.radius;
}

bool Surroundings::IsBehind(const Encounter& piece, const Encounter& plane) const {
  return !plane.tolerated && GetExtent(piece, plane.normal) <= GetExtent(plane, plane.normal) + FLUSH_SEAM;
}

bool Surroundings::Hides(const Encounter& surface, const Encounter& ghost) const {
  return surface.normal != ghost.normal && IsBehind(ghost, surface) && !IsBehind(surface, ghost);
}

void Surroundings::DropGhosts(Encounters& encounters) const {
  for (auto ghost = encounters.begin(); ghost != encounters.end();) {
    const auto hides = [&](const Encounter& surface) { return Hides(surface, *ghost); };
    ghost = std::ranges::any_of(encounters, hides) ? encounters.erase(ghost) : std::next(ghost);
  }
}

}  // namespace DaliDynamics::Internal
