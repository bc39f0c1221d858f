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
  Pair* pair;
  Manifold* manifold;
  BodyPart own;
  BodyPart other;
  btVector3 outward;  // from the other
};
using SidedManifolds = boost::container::small_vector<SidedManifold, 32>;

void AddManifolds(BodyIndex body, Pair& pair, const BodyStore& bodies, SidedManifolds& found) {
  for (Manifold& manifold : pair.manifolds.All()) {
    if (pair.kind != PairKind::RIGID || manifold.partA == Manifold::NO_PART) {
      continue;
    }
    const BodyPart a{&bodies[pair.a], manifold.partA};
    const BodyPart b{&bodies[pair.b], manifold.partB};
    const SidedManifold sided = pair.b == body ? SidedManifold{&pair, &manifold, b, a, ToBullet(manifold.normal)}
                                               : SidedManifold{&pair, &manifold, a, b, -ToBullet(manifold.normal)};
    if (sided.other.Get().kind != Convex::WALL) {
      found.push_back(sided);
    }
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

void SuppressCovered(const SidedManifolds& manifolds) {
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

}  // namespace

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
