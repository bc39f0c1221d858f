#include <dali-dynamics/internal/bullet/contacts/collide.h>
#include <dali-dynamics/internal/bullet/pair.h>
#include <dali-dynamics/internal/character/surroundings.h>

namespace DaliDynamics::Internal {
namespace {

constexpr float FLUSH_SEAM = GRAZE / 2;  // a piece that stands out by less counts as level
constexpr float SWEEP_TOLERANCE = GRAZE / 5;
constexpr float LEVEL_LEDGES = 2;  // px

void TakePlane(Meeting& meeting, const Manifold& manifold, const btTransform& pose) {
  meeting.normal = manifold.normal;
  meeting.gap = manifold.gap;
  meeting.point = FromBullet(pose.getOrigin()) + manifold.GetMiddle().first;
}

}  // namespace

template <typename Visitor>
void Surroundings::ForEachObstacle(const Box& region, bool sensors, const Visitor& visit) {
  if (!mRegion || !mRegion->Contain(region)) {
    Gather(Grown(region, mStature.radius / 2));
  }
  for (const Obstacle& obstacle : mScratch.obstacles) {
    if (Intersect(obstacle.bounds, region) && mScratch.neighbours[obstacle.neighbour].isSensor == sensors) {
      Meeting meeting;
      meeting.neighbour = obstacle.neighbour;
      meeting.piece = obstacle.piece;
      visit(meeting);
    }
  }
}

std::optional<Meeting> Surroundings::Measure(Meeting meeting, const Vector3& at, float reach) const {
  const btTransform& pose = GetNeighbour(meeting).pose;
  const btTransform own = Moved(mStature.pose, ToBullet(at));
  Manifold manifold;
  Collide({GetPiece(meeting), pose, *mStature.shape, own}, reach, manifold);
  if (manifold.count == 0) {
    return std::nullopt;
  }
  TakePlane(meeting, manifold, pose);
  meeting.gap = std::abs(meeting.gap) > mRounding ? meeting.gap : 0;
  return meeting;
}

std::optional<Surroundings::Hit> Surroundings::Approach(Meeting meeting, const Convex& shape, const btTransform& from,
                                                        const Vector3& motion, float gap) const {
  const btTransform& pose = GetNeighbour(meeting).pose;
  Manifold manifold;
  const auto fraction =
      Sweep({GetPiece(meeting), pose, shape, from}, ToBullet(motion), {gap, SWEEP_TOLERANCE}, manifold);
  if (!fraction) {
    return std::nullopt;
  }
  TakePlane(meeting, manifold, pose);
  return Hit{meeting, *fraction};
}

bool Surroundings::Admits(const Meeting& meeting) {
  Neighbour& neighbour = mScratch.neighbours[meeting.neighbour];
  if (neighbour.body->settings.oneWay != Vector3::ZERO && !neighbour.isSensor) {
    if (const std::optional<Drop>& drop = mOutlook.drop) {
      const bool isDropped = GetKey(meeting) == drop->key;
      mDropIsNear = mDropIsNear || isDropped;
      if (isDropped || drop->normal.Dot(mOutlook.origin + meeting.point - drop->point) > -LEVEL_LEDGES) {
        neighbour.passed = true;
        return false;
      }
    }
    const float gapBefore = meeting.gap + std::max(0.0F, meeting.normal.Dot(neighbour.approach));
    if (!IsSolidToward(*neighbour.body, meeting.normal) || gapBefore < -CONTACT_MARGIN) {
      return false;
    }
  }
  const bool valid = !mArbiter.IsListening() || mArbiter.Validate(Describe(meeting));
  neighbour.passed = neighbour.passed || !valid;
  return valid;
}

Meetings Surroundings::FindSolids(const Vector3& at, float reach) {
  Meetings found;
  ForEachObstacle(Grown(GetBoundsAt(at), reach), false, [&](const Meeting& obstacle) {
    if (const auto meeting = Measure(obstacle, at, reach); meeting && Admits(*meeting)) {
      found.push_back(*meeting);
    }
  });
  return found;
}

Meetings Surroundings::FindArrivals() {
  Meetings found;
  ForEachObstacle(Grown(mStature.bounds, GRAZE), false, [&](const Meeting& obstacle) {
    std::optional<Meeting> meeting = Measure(obstacle, {}, GRAZE);
    const Vector3& approach = GetNeighbour(obstacle).approach;
    const float distance = approach.Length();
    if (distance > GRAZE && (distance > mStature.radius || (meeting && meeting->gap < -GRAZE))) {
      // The shortest way out may lie on the far side of it.
      auto hit = Approach(obstacle, *mStature.shape, Moved(mStature.pose, ToBullet(approach)), -approach, -GRAZE);
      const Vector3 side = hit ? hit->meeting.normal : Vector3::ZERO;
      if (side.Dot(approach) > GRAZE && (!meeting || side.Dot(meeting->normal) < 0.9F)) {
        hit->meeting.gap -= side.Dot(approach) * (1 - hit->fraction);
        meeting = hit->meeting;
      }
    }
    if (meeting && Admits(*meeting)) {
      found.push_back(*meeting);
    }
  });
  DropGhosts(found);
  return found;
}

void Surroundings::FindSensors(const Vector3& from, const Vector3& to, bool crossed, Meetings& found) {
  const Box path = Grown(Swept(GetBoundsAt(to), ToBullet(from - to)), PARTING_GAP);
  ForEachObstacle(path, true, [&](const Meeting& sensor) {
    if (std::ranges::any_of(found, [&sensor](const Meeting& known) { return known.IsWith(sensor); })) {
      return;
    }
    std::optional<Meeting> meeting;
    if (!crossed) {
      meeting = Measure(sensor, to, WasTouching(sensor) ? PARTING_GAP : GRAZE);
    } else if (!WasTouching(sensor)) {
      // Its own motion counts too, so that a fast sensor cannot skip the character.
      const Vector3 start = from + (from == Vector3::ZERO ? GetNeighbour(sensor).approach : Vector3::ZERO);
      const auto hit = Approach(sensor, *mStature.shape, Moved(mStature.pose, ToBullet(start)), to - start, 0);
      meeting = hit && hit->fraction > 0 ? std::optional(hit->meeting) : std::nullopt;
    }
    if (meeting && Admits(*meeting)) {
      found.push_back(*meeting);
    }
  });
}

std::optional<Surroundings::Hit> Surroundings::Cast(const Vector3& from, const Vector3& motion,
                                                    const Meetings& planes) {
  const btTransform start = Moved(mStature.pose, ToBullet(from));
  std::optional<Hit> first;
  ForEachObstacle(Swept(GetBoundsAt(from), ToBullet(motion)), false, [&](const Meeting& obstacle) {
    const auto shields = [&](const Meeting& plane) { return plane.IsWith(obstacle) || IsBehind(obstacle, plane); };
    if (std::ranges::any_of(planes, shields)) {
      return;
    }
    const auto hit = Approach(obstacle, *mStature.shape, start, motion, -GRAZE);
    if (hit && hit->meeting.normal.Dot(motion) < 0 && (!first || hit->fraction < first->fraction) &&
        Admits(hit->meeting)) {
      first = hit;
    }
  });
  if (first) {
    Meeting& meeting = first->meeting;
    const float closing = -meeting.normal.Dot(motion);
    meeting.struck = true;
    meeting.tolerated = meeting.gap < -2 * GRAZE;
    meeting.gap = std::max(0.0F, meeting.gap + closing * first->fraction);
    first->fraction = std::min(1.0F, meeting.gap / closing);
  }
  return first;
}

bool Surroundings::WouldEnter(const Meeting& meeting, const Vector3& from, const Vector3& motion) const {
  return Approach(meeting, *mStature.shape, Moved(mStature.pose, ToBullet(from)), motion, -GRAZE).has_value();
}

std::optional<Vector3> Surroundings::CastRay(const Vector3& from, const Vector3& motion) {
  Convex& point = mScratch.point;
  point.kind = mSelf.planar ? Convex::POLYGON : Convex::ROUND;
  point.corners.resize(mSelf.planar ? 1 : 0);
  const btTransform start(btMatrix3x3::getIdentity(), ToBullet(from));
  std::optional<Hit> first;
  const Box path = Swept(Box::FromCE(start.getOrigin(), Splat(SWEEP_TOLERANCE)), ToBullet(motion));
  ForEachObstacle(path, false, [&](const Meeting& obstacle) {
    const auto hit = Approach(obstacle, point, start, motion, 0);
    if (hit && (!first || hit->fraction < first->fraction) && Admits(hit->meeting)) {
      first = hit;
    }
  });
  if (!first) {
    return std::nullopt;
  }
  return first->fraction > 0 ? first->meeting.normal : Vector3::ZERO;
}

float Surroundings::GetExtent(const Meeting& meeting, const Vector3& direction) const {
  const Convex& piece = GetPiece(meeting);
  const btTransform& pose = GetNeighbour(meeting).pose;
  if (piece.kind == Convex::WALL) {
    const bool facing = direction.Dot(FromBullet(piece.half)) > 0.999999F;
    return facing ? (pose * piece.frame.getOrigin()).dot(piece.half) : UNBOUNDED;
  }
  return FromBullet(PlacedConvex(piece, pose).Support(ToBullet(direction))).Dot(direction) + piece.radius;
}

bool Surroundings::IsBehind(const Meeting& piece, const Meeting& plane) const {
  return !plane.tolerated && GetExtent(piece, plane.normal) <= GetExtent(plane, plane.normal) + FLUSH_SEAM;
}

bool Surroundings::Hides(const Meeting& surface, const Meeting& ghost) const {
  return surface.normal != ghost.normal && IsBehind(ghost, surface) && !IsBehind(surface, ghost);
}

void Surroundings::DropGhosts(Meetings& meetings) const {
  for (auto ghost = meetings.begin(); ghost != meetings.end();) {
    const auto hides = [&](const Meeting& surface) { return Hides(surface, *ghost); };
    ghost = std::ranges::any_of(meetings, hides) ? meetings.erase(ghost) : std::next(ghost);
  }
}

}  // namespace DaliDynamics::Internal
