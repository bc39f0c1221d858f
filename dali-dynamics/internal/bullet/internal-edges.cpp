#include <dali-dynamics/internal/bullet/internal-edges.h>
#include <dali-dynamics/internal/bullet/tuning.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// One part of a body.
struct BodyPart {
  const Convex& Get() const { return body->geometry->parts[number]; }
  // How far it reaches in a direction, from a point nearby.
  float GetHeight(const btVector3& direction, const btVector3& origin) const {
    return PlacedConvex(Get(), Moved(body->transform, -origin)).Support(direction).dot(direction) + Get().radius;
  }
  bool StaysBehind(const BodyPart& front, const btVector3& direction, const btVector3& origin) const {
    return (number == front.number && body == front.body) ||
           GetHeight(direction, origin) <= front.GetHeight(direction, origin) + FLUSH_EDGE;
  }

  const Body* body;
  std::uint32_t number;
};

// A manifold, as one of its bodies sees it.
struct SidedManifold {
  bool IsWithWall() const { return other.Get().kind == Convex::WALL; }
  // To its nearest points, from the centres of its own body and of the other.
  std::pair<btVector3, btVector3> GetArms() const {
    const auto [onA, onB] = manifold->GetMiddle();
    return {ToBullet(ownIsB ? onB : onA), ToBullet(ownIsB ? onA : onB)};
  }

  Pair* pair;
  Manifold* manifold;
  BodyPart own;
  BodyPart other;
  btVector3 outward;  // from the other
  bool ownIsB;
};
using SidedManifolds = boost::container::small_vector<SidedManifold, 32>;

void AddManifolds(BodyIndex body, Pair& pair, const BodyStore& bodies, SidedManifolds& found) {
  for (Manifold& manifold : pair.manifolds.All()) {
    if (pair.kind != PairKind::RIGID || manifold.partA == Manifold::NO_PART) {
      continue;
    }
    const BodyPart a{&bodies[pair.a], manifold.partA};
    const BodyPart b{&bodies[pair.b], manifold.partB};
    const SidedManifold sided = pair.b == body
                                    ? SidedManifold{&pair, &manifold, b, a, ToBullet(manifold.normal), true}
                                    : SidedManifold{&pair, &manifold, a, b, -ToBullet(manifold.normal), false};
    found.push_back(sided);
  }
}

// Whether the plane that separates the parts of `surface` separates those of `contact` too.
bool Covers(const SidedManifold& surface, const SidedManifold& contact) {
  const btVector3& origin = surface.own.body->transform.getOrigin();
  return !surface.manifold->suppressed && surface.outward.dot(contact.outward) < 0.999999F &&
         Intersect(Grown(surface.own.Get().bounds, FLUSH_EDGE), contact.own.Get().bounds) &&
         surface.other.body->expectedMotion.distance2(contact.other.body->expectedMotion) < FLUSH_EDGE * FLUSH_EDGE &&
         contact.other.StaysBehind(surface.other, surface.outward, origin) &&
         contact.own.StaysBehind(surface.own, -surface.outward, origin);
}

void SuppressCovered(SidedManifolds& manifolds) {
  manifolds.erase(std::remove_if(manifolds.begin(), manifolds.end(), std::mem_fn(&SidedManifold::IsWithWall)),
                  manifolds.end());
  for (const SidedManifold& contact : manifolds) {
    // Two that each cover the other are the same surface, and both carry the body.
    const auto hides = [&](const SidedManifold& surface) {
      return Covers(surface, contact) && !Covers(contact, surface);
    };
    const auto surface = std::find_if(manifolds.begin(), manifolds.end(), hides);
    if (surface != manifolds.end()) {
      contact.manifold->suppressed = true;
      if (surface->pair != contact.pair) {
        contact.pair->Invalidate();  // which lifts that, in case the other pair is gone by the next step
      }
    }
  }
}

// The face of the other part that looks most nearly the surface's way, of those that the contact only grazes.
std::optional<btVector3> FindGrazedFace(const SidedManifold& surface, const SidedManifold& contact) {
  const float tolerance = FLUSH_EDGE - std::clamp(surface.manifold->separation, -PARTING_SEPARATION, 0.0F);
  const auto [onOwn, onOther] = contact.GetArms();
  const btVector3& ownCentre = contact.own.body->transform.getOrigin();
  const btVector3& otherCentre = contact.other.body->transform.getOrigin();
  const auto isAtItsFoot = [&, arm = onOwn](const btVector3& up) {
    return contact.own.GetHeight(-up, ownCentre) + arm.dot(up) <= tolerance;
  };
  std::optional<btVector3> best;
  float facing = contact.outward.dot(surface.outward);
  if (facing > SAME_NORMAL || !isAtItsFoot(surface.outward)) {
    return best;
  }
  PlacedConvex(contact.other.Get(), contact.other.body->transform)
      .ForEachFace([&, arm = onOther](const btVector3& normal) {
        if (normal.dot(surface.outward) > facing && normal.dot(contact.outward) < SAME_NORMAL && isAtItsFoot(normal) &&
            contact.other.GetHeight(normal, otherCentre) - arm.dot(normal) <= tolerance) {
          facing = normal.dot(surface.outward);
          best = normal;
        }
      });
  return best;
}

// It keeps the points that are about as near as the nearest.
void TurnTo(const btVector3& outward, const SidedManifold& contact) {
  Manifold& manifold = *contact.manifold;
  const btVector3& origin = contact.own.body->transform.getOrigin();
  const float nearest = manifold.GetNearestSeparation();
  manifold.separation = -contact.own.GetHeight(-outward, origin) - contact.other.GetHeight(outward, origin);
  manifold.normal = FromBullet(contact.ownIsB ? outward : -outward);
  const Manifold before = manifold;
  manifold.count = 0;
  for (const ContactPoint& point : before.Points()) {
    if (point.separation <= nearest + PARTING_SEPARATION) {
      const float separation =
          manifold.separation + (point.separation - nearest) * std::max(0.0F, outward.dot(contact.outward));
      manifold.points[manifold.count++] = {point.onA, point.onB, separation, point.force};
    }
  }
}

}  // namespace

void GlanceOffFlushCorners(BodyIndex body, const BodyStore& bodies, PairCache& pairs) {
  SidedManifolds manifolds;
  for (const ContactEdge& edge : bodies.EdgesOf(body)) {
    AddManifolds(body, pairs[edge.pair], bodies, manifolds);
  }
  for (const SidedManifold& surface : manifolds) {
    if (surface.other.body->IsDynamic() || surface.manifold->suppressed) {
      continue;
    }
    for (SidedManifold& contact : manifolds) {
      if (contact.manifold->suppressed || contact.IsWithWall() || &contact == &surface) {
        continue;
      }
      if (const std::optional<btVector3> face = FindGrazedFace(surface, contact)) {
        TurnTo(*face, contact);
        contact.outward = *face;
      }
    }
  }
}

void SuppressInternalEdges(BodyIndex body, const BodyStore& bodies, PairCache& pairs) {
  SidedManifolds manifolds;
  for (const auto [other, pair] : bodies.EdgesOf(body)) {
    if (!bodies[other].IsDynamic()) {
      AddManifolds(body, pairs[pair], bodies, manifolds);
    }
  }
  SuppressCovered(manifolds);
}

void SuppressInternalEdges(Pair& pair, const BodyStore& bodies) {
  SidedManifolds manifolds;
  AddManifolds(pair.b, pair, bodies, manifolds);
  SuppressCovered(manifolds);
}

void RemoveInternalEdgePoints(btPersistentManifold& manifold, const btCollisionObject& terrain) {
  const bool onB = manifold.getBody1() == &terrain;
  const auto liesBehind = [onB](const btManifoldPoint& point, const btManifoldPoint& plane) {
    const btVector3 between =
        onB ? point.m_positionWorldOnB - plane.m_positionWorldOnB : plane.m_positionWorldOnA - point.m_positionWorldOnA;
    return between.dot(plane.m_normalWorldOnB) <= FLUSH_EDGE;
  };
  for (int at = manifold.getNumContacts(); at-- > 0;) {
    for (int other = 0; other < manifold.getNumContacts(); ++other) {
      const btManifoldPoint& point = manifold.getContactPoint(at);
      const btManifoldPoint& surface = manifold.getContactPoint(other);
      if (point.m_normalWorldOnB.dot(surface.m_normalWorldOnB) < SAME_NORMAL && liesBehind(point, surface) &&
          !liesBehind(surface, point)) {
        manifold.removeContactPoint(at);
        break;
      }
    }
  }
}

}  // namespace DaliDynamics::Internal
