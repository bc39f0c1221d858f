#include <dali-dynamics/internal/bullet/internal-edges.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/common/sort.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// One part of a body.
struct BodyPart {
  const Convex& Get() const { return body->geometry->parts[number]; }
  // How far the part reaches along `direction`, measured from `origin`, a nearby point.
  float GetHeight(const btVector3& direction, const btVector3& origin) const {
    return PlacedConvex(Get(), Moved(body->transform, -origin)).Support(direction).dot(direction) + Get().radius;
  }
  bool StaysBehind(const BodyPart& front, const btVector3& direction, const btVector3& origin) const {
    return (number == front.number && body == front.body) ||
           GetHeight(direction, origin) <= front.GetHeight(direction, origin) + FLUSH_EDGE;
  }

  const ExpectedPath* body;
  std::uint32_t number;
};

// A manifold, as one of its bodies sees it.
struct SidedManifold {
  bool IsWithWall() const { return other.Get().kind == Convex::WALL; }
  // The offsets of the contact from the centre of the own body, and from the centre of the other body.
  std::pair<btVector3, btVector3> GetArms() const {
    const auto [onA, onB] = manifold->GetMiddle();
    return {ToBullet(ownIsB ? onB : onA), ToBullet(ownIsB ? onA : onB)};
  }

  Manifold* manifold;
  BodyPart own;
  BodyPart other;
  btVector3 outward;  // the normal, pointing away from the other body
  bool ownIsB;
  bool fixed;           // the other body is not dynamic
  bool hidden = false;  // suppressed because of a contact with a third body
};
using SidedManifolds = boost::container::small_vector<SidedManifold, 32>;

void AddManifolds(const ExpectedPath& own, const ExpectedPath& other, bool ownIsB, bool fixed,
                  std::span<Manifold> manifolds, SidedManifolds& found) {
  for (Manifold& manifold : manifolds) {
    if (manifold.partA != Manifold::NO_PART) {
      found.push_back({&manifold,
                       {&own, ownIsB ? manifold.partB : manifold.partA},
                       {&other, ownIsB ? manifold.partA : manifold.partB},
                       ToBullet(ownIsB ? manifold.normal : -manifold.normal),
                       ownIsB,
                       fixed});
    }
  }
}

// Whether the plane that separates the parts of `surface` separates those of `contact` too.
bool Covers(const SidedManifold& surface, const SidedManifold& contact) {
  const btVector3& origin = surface.own.body->transform.getOrigin();
  return !surface.manifold->suppressed && surface.outward.dot(contact.outward) < 0.999999F &&
         Intersect(Grown(surface.own.Get().bounds, FLUSH_EDGE), contact.own.Get().bounds) &&
         surface.other.body->motion.distance2(contact.other.body->motion) < FLUSH_EDGE * FLUSH_EDGE &&
         contact.other.StaysBehind(surface.other, surface.outward, origin) &&
         contact.own.StaysBehind(surface.own, -surface.outward, origin);
}

void SuppressCovered(SidedManifolds& manifolds) {
  const auto isTile = [](const SidedManifold& contact) { return contact.fixed && !contact.IsWithWall(); };
  for (SidedManifold& contact : manifolds | std::views::filter(isTile)) {
    // Two contacts that cover each other are on the same surface, and both carry the body.
    const auto hides = [&](const SidedManifold& surface) {
      return isTile(surface) && Covers(surface, contact) && !Covers(contact, surface);
    };
    if (const auto surface = std::find_if(manifolds.begin(), manifolds.end(), hides); surface != manifolds.end()) {
      contact.manifold->suppressed = true;
      contact.hidden = surface->other.body != contact.other.body;
    }
  }
}

// Among the faces of the other body's part that `contact` only grazes, returns the normal that is closest to the normal
// of `surface`.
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

// Gives a contact a new normal. It keeps only the points whose separation is close to the smallest.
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

void GlanceOffFlushCorners(SidedManifolds& manifolds) {
  for (const SidedManifold& surface : manifolds) {
    if (!surface.fixed || surface.manifold->suppressed) {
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

}  // namespace

void SuppressInternalEdges(const ExpectedPath& a, const ExpectedPath& b, bool ofB, std::span<Manifold> manifolds) {
  SidedManifolds sided;
  AddManifolds(ofB ? b : a, ofB ? a : b, ofB, true, manifolds, sided);
  SuppressCovered(sided);
}

void Seams::Smooth() {
  for (const AwakeBody& body : mBodies.motions.Awake()) {
    if (const std::uint64_t fixed = ContactGraph::GetFixedColours(body);
        fixed != 0 && ((fixed & (fixed - 1)) != 0 || body.body->edges.size() > 1)) {
      Smooth(*body.body);
    }
  }
}

void Seams::Smooth(const Body& body) {
  // A ball rolls over any corner, so it needs no glancing. And a dynamic box has no thin corner, so it is never treated
  // as a ramp.
  const bool glances = body.geometry->spinRadius > 0;
  int tiles = 0;
  int ramps = 0;
  mEdges.clear();
  for (const ContactEdge& edge : body.GetEdges()) {
    const Body& other = mBodies[edge.other];
    const bool fixed = !other.IsDynamic();
    const bool wall = other.geometry->IsEnclosure();
    tiles += fixed && !wall ? 1 : 0;
    if ((fixed || (glances && !other.geometry->roundedBox)) && mPairs[edge.pair].IsSolved()) {
      mEdges.push_back(edge);
      ramps += wall ? 0 : 1;
    }
  }
  if (ramps == 0 ||
      (mEdges.size() == 1 && tiles == 1 && (!glances || mBodies[mEdges[0].other].geometry->IsOnePart()))) {
    return;
  }
  Sort(mEdges, {}, [this](const ContactEdge& edge) { return mBodies[edge.other].serial; });
  mNeighbours.resize(std::max(mNeighbours.size(), mEdges.size()));
  const ExpectedPath own = mBodies.motions.GetExpectedPath(body);
  SidedManifolds sided;
  for (std::size_t at = 0; at < mEdges.size(); ++at) {
    const Body& other = mBodies[mEdges[at].other];
    const Pair& pair = mPairs[mEdges[at].pair];
    Neighbour& neighbour = mNeighbours[at];
    neighbour.path = mBodies.motions.GetExpectedPath(other);
    mPairs.graph.Read(pair.contacts, neighbour.manifolds);
    AddManifolds(own, neighbour.path, pair.b == body.index, !other.IsDynamic(), AsSpan(neighbour.manifolds), sided);
  }
  SuppressCovered(sided);
  if (glances) {
    GlanceOffFlushCorners(sided);
  }
  for (std::size_t at = 0; at < mEdges.size(); ++at) {
    const ContactIndex contacts = mPairs[mEdges[at].pair].contacts;
    mPairs.graph.Overwrite(contacts, AsSpan(mNeighbours[at].manifolds), std::nullopt);
    // Seams are detected by comparing the tiles' contacts, so all of them must be found at the same moment of the step.
    if (tiles > 1 && own.GetTravel() >= PARTING_SEPARATION && !mBodies[mEdges[at].other].IsDynamic()) {
      mPairs.graph.Mark(contacts, LAGGING);
    }
    const auto isHidden = [&](const SidedManifold& contact) {
      return contact.hidden && contact.other.body == &mNeighbours[at].path;
    };
    if (std::ranges::any_of(sided, isHidden)) {
      mPairs.graph.Invalidate(contacts);  // ends the suppression, in case the other pair is gone by the next step
    }
  }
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
