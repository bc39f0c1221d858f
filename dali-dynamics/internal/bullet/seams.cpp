#include <dali-dynamics/internal/bullet/narrowphase.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// A part that stands out by less than this counts as flush.
constexpr float FLUSH = 0.1F;

// One part of a body.
struct Side {
  // How far it reaches in a direction, from a point nearby.
  float Height(const btVector3& direction, const btVector3& origin) const {
    return PlacedConvex(*part, Moved(body->getWorldTransform(), -origin)).Support(direction).dot(direction) +
           part->radius;
  }
  bool StaysBehind(const Side& front, const btVector3& direction, const btVector3& origin) const {
    return (part == front.part && body == front.body) ||
           Height(direction, origin) <= front.Height(direction, origin) + FLUSH;
  }

  const Body* body;
  const Convex* part;
};

// A manifold, as one of its bodies sees it.
struct Meeting {
  Pair* pair;
  Manifold* manifold;
  Side own;
  Side other;
  btVector3 outward;  // from the other
};
using Meetings = boost::container::small_vector<Meeting, 32>;

void AddMeetings(const Body& body, Pair& pair, Meetings& meetings) {
  for (Manifold& manifold : pair.manifolds.All()) {
    const Side a{pair.a, &pair.a->geometry->parts[manifold.partA]};
    const Side b{pair.b, &pair.b->geometry->parts[manifold.partB]};
    const Meeting meeting = pair.b == &body ? Meeting{&pair, &manifold, b, a, ToBullet(manifold.normal)}
                                            : Meeting{&pair, &manifold, a, b, -ToBullet(manifold.normal)};
    if (meeting.other.part->kind != Convex::WALL) {
      meetings.push_back(meeting);
    }
  }
}

// Whether the plane that parts the parts of `surface` parts those of `contact` too.
bool Covers(const Meeting& surface, const Meeting& contact) {
  const btVector3& origin = surface.own.body->getWorldTransform().getOrigin();
  return !surface.manifold->suppressed && surface.outward.dot(contact.outward) < 0.999999F &&
         Intersect(Grown(surface.own.part->bounds, FLUSH), contact.own.part->bounds) &&
         surface.other.body->Expected().distance2(contact.other.body->Expected()) < FLUSH * FLUSH &&
         contact.other.StaysBehind(surface.other, surface.outward, origin) &&
         contact.own.StaysBehind(surface.own, -surface.outward, origin);
}

void MuteCovered(const Meetings& meetings) {
  for (const Meeting& contact : meetings) {
    // Two that each cover the other are the same surface, and both carry the body.
    const auto hides = [&](const Meeting& surface) { return Covers(surface, contact) && !Covers(contact, surface); };
    const auto surface = std::find_if(meetings.begin(), meetings.end(), hides);
    if (surface != meetings.end()) {
      contact.manifold->suppressed = true;
      if (surface->pair != contact.pair) {
        contact.pair->Invalidate();  // which unmutes it, in case the other pair is gone by the next step
      }
    }
  }
}

}  // namespace

void MuteSeams(Body& body) {
  Meetings meetings;
  for (const auto [other, pair] : body.links) {
    if (!other->IsDynamic()) {
      AddMeetings(body, *pair, meetings);
    }
  }
  MuteCovered(meetings);
}

void MuteSeams(Pair& pair) {
  Meetings meetings;
  AddMeetings(*pair.b, pair, meetings);
  MuteCovered(meetings);
}

}  // namespace DaliDynamics::Internal
