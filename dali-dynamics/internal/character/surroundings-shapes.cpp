#include <dali-dynamics/internal/character/surroundings.h>
#include <dali-dynamics/internal/character/tuning.h>
#include <dali-dynamics/internal/collision/way-out.h>

namespace DaliDynamics::Internal {
namespace {

void TakePlane(ContactPlane& contactPlane, const Manifold& manifold, const btTransform& pose) {
  contactPlane.normal = manifold.normal;
  contactPlane.separation = manifold.separation;
  contactPlane.point = FromBullet(pose.getOrigin()) + manifold.GetMiddle().first;
}

}  // namespace

template <typename Visitor>
void Surroundings::ForEachObstacle(const Box& region, bool sensors, const Visitor& visit) {
  if (!mRegion || !mRegion->Contain(region)) {
    Gather(Grown(region, mStature.radius / 2));
  }
  for (const Obstacle& obstacle : mScratch.obstacles) {
    if (Intersect(obstacle.bounds, region) && mScratch.neighbours[obstacle.neighbour].isSensor == sensors) {
      ContactPlane contactPlane;
      contactPlane.neighbour = obstacle.neighbour;
      contactPlane.part = obstacle.part;
      visit(contactPlane);
    }
  }
}

std::optional<ContactPlane> Surroundings::Measure(ContactPlane contactPlane, const Vector3& at, float reach) const {
  const btTransform& pose = GetNeighbour(contactPlane).pose;
  const btTransform own = Moved(mStature.pose, ToBullet(at));
  Manifold manifold;
  Collide({GetPart(contactPlane), pose, *mStature.shape, own}, reach, manifold);
  if (manifold.count == 0) {
    return std::nullopt;
  }
  TakePlane(contactPlane, manifold, pose);
  contactPlane.separation = std::abs(contactPlane.separation) > mRounding ? contactPlane.separation : 0;
  return contactPlane;
}

std::optional<Surroundings::Hit> Surroundings::Approach(ContactPlane contactPlane, const Convex& shape,
                                                        const btTransform& from, const Vector3& motion,
                                                        float separation) const {
  const btTransform& pose = GetNeighbour(contactPlane).pose;
  Manifold manifold;
  const auto fraction =
      Sweep({GetPart(contactPlane), pose, shape, from}, ToBullet(motion), {separation, ROUNDING_DISTANCE}, manifold);
  if (!fraction) {
    return std::nullopt;
  }
  TakePlane(contactPlane, manifold, pose);
  return Hit{contactPlane, *fraction};
}

bool Surroundings::Admits(const ContactPlane& contactPlane) {
  Neighbour& neighbour = mScratch.neighbours[contactPlane.neighbour];
  if (neighbour.isOneWay && !neighbour.isSensor) {
    if (const std::optional<Drop>& drop = mOutlook.drop) {
      const bool isDropped = GetKey(contactPlane) == drop->key;
      mDropIsNear = mDropIsNear || isDropped;
      if (isDropped || drop->normal.Dot(mOutlook.origin + contactPlane.point - drop->point) > -LEVEL_LEDGES) {
        neighbour.passed = true;
        return false;
      }
    }
    const float separationBefore =
        contactPlane.separation + std::max(0.0F, contactPlane.normal.Dot(neighbour.approach));
    if (!IsSolidToward(GetBody(neighbour), contactPlane.normal) || separationBefore < -SPECULATIVE_DISTANCE) {
      return false;
    }
  }
  const bool valid = !mArbiter.IsListening() || mArbiter.Validate(Describe(contactPlane));
  neighbour.passed = neighbour.passed || !valid;
  return valid;
}

ContactPlanes Surroundings::FindSolids(const Vector3& at, float reach) {
  ContactPlanes found;
  ForEachObstacle(Grown(GetBoundsAt(at), reach), false, [&](const ContactPlane& obstacle) {
    if (const auto contactPlane = Measure(obstacle, at, reach); contactPlane && Admits(*contactPlane)) {
      found.push_back(*contactPlane);
    }
  });
  return found;
}

ContactPlanes Surroundings::FindArrivals() {
  ContactPlanes found;
  ForEachObstacle(Grown(mStature.bounds, GRAZE), false, [&](const ContactPlane& obstacle) {
    std::optional<ContactPlane> contactPlane = Measure(obstacle, {}, GRAZE);
    const Vector3& approach = GetNeighbour(obstacle).approach;
    const float distance = approach.Length();
    if (distance > GRAZE && (distance > mStature.radius || (contactPlane && contactPlane->separation < -GRAZE))) {
      // The shortest way out may lie on the far side of a body that moves fast. A sweep finds the side that hit.
      auto hit = Approach(obstacle, *mStature.shape, Moved(mStature.pose, ToBullet(approach)), -approach, -GRAZE);
      const Vector3 side = hit ? hit->contactPlane.normal : Vector3::ZERO;
      if (side.Dot(approach) > GRAZE && (!contactPlane || side.Dot(contactPlane->normal) < 0.9F)) {
        hit->contactPlane.separation -= side.Dot(approach) * (1 - hit->fraction);
        contactPlane = hit->contactPlane;
      }
    }
    if (contactPlane && Admits(*contactPlane)) {
      found.push_back(*contactPlane);
    }
  });
  DropGhosts(found);
  return found;
}

void Surroundings::FindSensors(const Vector3& from, const Vector3& to, bool crossed, ContactPlanes& found) {
  const Box path = Grown(Swept(GetBoundsAt(to), ToBullet(from - to)), PARTING_SEPARATION);
  ForEachObstacle(path, true, [&](const ContactPlane& sensor) {
    if (std::ranges::any_of(found, [&sensor](const ContactPlane& known) { return known.IsWith(sensor); })) {
      return;
    }
    std::optional<ContactPlane> contactPlane;
    if (!crossed) {
      contactPlane = Measure(sensor, to, WasTouching(sensor) ? PARTING_SEPARATION : GRAZE);
    } else if (!WasTouching(sensor)) {
      // The sensor's own motion counts too, so that a fast sensor cannot skip the character.
      const Vector3 start = from + (from == Vector3::ZERO ? GetNeighbour(sensor).approach : Vector3::ZERO);
      const auto hit = Approach(sensor, *mStature.shape, Moved(mStature.pose, ToBullet(start)), to - start, 0);
      contactPlane = hit && hit->fraction > 0 ? std::optional(hit->contactPlane) : std::nullopt;
    }
    if (contactPlane && Admits(*contactPlane)) {
      found.push_back(*contactPlane);
    }
  });
}

std::optional<Surroundings::Hit> Surroundings::Cast(const Vector3& from, const Vector3& motion,
                                                    const ContactPlanes& planes) {
  const btTransform start = Moved(mStature.pose, ToBullet(from));
  std::optional<Hit> first;
  ForEachObstacle(Swept(GetBoundsAt(from), ToBullet(motion)), false, [&](const ContactPlane& obstacle) {
    const auto shields = [&](const ContactPlane& plane) { return plane.IsWith(obstacle) || IsBehind(obstacle, plane); };
    if (std::ranges::any_of(planes, shields)) {
      return;
    }
    const auto hit = Approach(obstacle, *mStature.shape, start, motion, -GRAZE);
    if (hit && hit->contactPlane.normal.Dot(motion) < 0 && (!first || hit->fraction < first->fraction) &&
        Admits(hit->contactPlane)) {
      first = hit;
    }
  });
  if (first) {
    ContactPlane& contactPlane = first->contactPlane;
    const float closing = -contactPlane.normal.Dot(motion);
    contactPlane.struck = true;
    contactPlane.tolerated = contactPlane.separation < -2 * GRAZE;
    contactPlane.separation = std::max(0.0F, contactPlane.separation + closing * first->fraction);
    first->fraction = std::min(1.0F, contactPlane.separation / closing);
  }
  return first;
}

std::optional<Vector3> Surroundings::FindWayOut(const ContactPlanes& planes, float longest) {
  std::vector<btVector3> hints{Zero()};
  for (const ContactPlane& plane : planes) {
    hints[0] += hints.emplace_back(ToBullet(plane.normal) * std::max(0.0F, -plane.separation));
  }
  std::vector<Surrounding> around;
  ForEachObstacle(Grown(mStature.bounds, longest), false, [&](const ContactPlane& obstacle) {
    const auto isWithIt = [&obstacle](const ContactPlane& plane) { return plane.neighbour == obstacle.neighbour; };
    const auto holds = [&](const ContactPlane& plane) { return isWithIt(plane) && plane.separation < -GRAZE; };
    const auto isTolerated = [&](const ContactPlane& plane) { return isWithIt(plane) && plane.tolerated; };
    const Neighbour& neighbour = GetNeighbour(obstacle);
    if (neighbour.precedence == Precedence::FIXED && !neighbour.isOneWay && !neighbour.passed &&
        std::ranges::none_of(planes, isTolerated)) {
      around.push_back({neighbour.geometry, obstacle.part, neighbour.pose, std::ranges::none_of(planes, holds)});
    }
  });
  const auto way = Internal::FindWayOut({mStature.shape, 1}, mStature.pose, around, hints, longest);
  return way ? std::optional(FromBullet(*way)) : std::nullopt;
}

bool Surroundings::WouldEnter(const ContactPlane& contactPlane, const Vector3& from, const Vector3& motion) const {
  return Approach(contactPlane, *mStature.shape, Moved(mStature.pose, ToBullet(from)), motion, -GRAZE).has_value();
}

std::optional<Vector3> Surroundings::CastRay(const Vector3& from, const Vector3& motion) {
  Convex& point = mScratch.point;
  point.kind = mPlanar ? Convex::POLYGON : Convex::ROUND;
  point.corners.resize(mPlanar ? 1 : 0);
  const btTransform start(btMatrix3x3::getIdentity(), ToBullet(from));
  std::optional<Hit> first;
  const Box path = Swept(Box::FromCE(start.getOrigin(), Splat(ROUNDING_DISTANCE)), ToBullet(motion));
  ForEachObstacle(path, false, [&](const ContactPlane& obstacle) {
    const auto hit = Approach(obstacle, point, start, motion, 0);
    if (hit && (!first || hit->fraction < first->fraction) && Admits(hit->contactPlane)) {
      first = hit;
    }
  });
  if (!first) {
    return std::nullopt;
  }
  return first->fraction > 0 ? first->contactPlane.normal : Vector3::ZERO;
}

float Surroundings::GetExtent(const ContactPlane& contactPlane, const Vector3& direction) const {
  const Convex& part = GetPart(contactPlane);
  const btTransform& pose = GetNeighbour(contactPlane).pose;
  if (part.kind == Convex::WALL) {
    const btVector3 normal = pose.getBasis() * part.half;
    return direction.Dot(FromBullet(normal)) > 0.999999F ? (pose * part.frame.getOrigin()).dot(normal) : UNBOUNDED;
  }
  return FromBullet(PlacedConvex(part, pose).Support(ToBullet(direction))).Dot(direction) + part.radius;
}

bool Surroundings::IsBehind(const ContactPlane& part, const ContactPlane& plane) const {
  return !plane.tolerated && GetExtent(part, plane.normal) <= GetExtent(plane, plane.normal) + CONTACT_TOLERANCE;
}

bool Surroundings::Hides(const ContactPlane& surface, const ContactPlane& ghost) const {
  return surface.normal != ghost.normal && IsBehind(ghost, surface) && !IsBehind(surface, ghost);
}

void Surroundings::DropGhosts(ContactPlanes& contactPlanes) const {
  for (auto ghost = contactPlanes.begin(); ghost != contactPlanes.end();) {
    const auto hides = [&](const ContactPlane& surface) { return Hides(surface, *ghost); };
    ghost = std::ranges::any_of(contactPlanes, hides) ? contactPlanes.erase(ghost) : std::next(ghost);
  }
}

}  // namespace DaliDynamics::Internal
