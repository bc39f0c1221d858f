#include <dali-dynamics/internal/bullet/contact-graph.h>
#include <dali-dynamics/internal/bullet/internal-edges.h>
#include <dali-dynamics/internal/bullet/tuning.h>

namespace DaliDynamics::Internal {
namespace {

void UniteFacesOf(Pair& pair, const Body& a, const Body& b) {
  if (pair.manifolds.All().size() > 1) {
    UniteFaces(pair.manifolds.All(), std::min(a.geometry->outerRadius, b.geometry->outerRadius), a.planar);
  }
}

// `count` is that of its manifolds with what cannot give way.
void SmoothFixedContacts(const Body& body, std::size_t count, const BodyStore& bodies, PairCache& pairs) {
  const std::span<const ContactEdge> edges = bodies.EdgesOf(body.index);
  if (count > 1) {
    SuppressInternalEdges(body.index, bodies, pairs);
  }
  if ((count > 1 || edges.size() > 1) && body.geometry->spinRadius > 0) {
    GlanceOffFlushCorners(body.index, bodies, pairs);
  }
  for (const auto [other, index] : edges.first(count > 1 ? edges.size() : 0)) {
    if (Pair& pair = pairs[index]; !bodies[other].IsDynamic()) {
      UniteFacesOf(pair, bodies[pair.a], bodies[pair.b]);
    }
  }
}

// A body's place tells that it is awake, without a look at it.
bool HasSleeper(const Pair& pair, const BodyStore& bodies) {
  const auto sleeps = [&bodies](BodyIndex body) { return !bodies.IsAwake(body) && bodies[body].IsDynamic(); };
  return sleeps(pair.a) || sleeps(pair.b);
}

inline void AddContacts(PairIndex index, Pair& pair, const BodyStore& bodies, ContactLists& lists) {
  for (Manifold& manifold : pair.manifolds.All()) {
    if (manifold.suppressed) {
      continue;
    }
    // In place, since the copy of a record that was just written field by field would stall.
    Contact& contact =
        lists.contacts.emplace_back(manifold, pair.response, bodies.PlaceOf(pair.a), bodies.PlaceOf(pair.b));
    contact.touching = pair.IsTouching();
    contact.soft = pair.kind == PairKind::SOFT;
    contact.conveys = pair.conveys;
    contact.grip = &pair.grip;
    lists.pairOf.push_back(index);
  }
}

void AddPair(PairIndex index, Pair& pair, const BodyStore& bodies, ContactLists& lists) {
  lists.solved.push_back(index);
  if (pair.initialPenetration > 0) {
    lists.penetrating.push_back(index);
  }
  if (pair.algorithm == Algorithm::BULLETS) {
    lists.bulletPairs.push_back(index);
  }
  if (pair.manifolds.All().size() > 1 && !pair.fixed) {
    SuppressInternalEdges(pair, bodies);
    UniteFacesOf(pair, bodies[pair.a], bodies[pair.b]);
  }
  for (Manifold& manifold : pair.manifolds.All()) {
    manifold.pushed = manifold.hit = false;
    if (!pair.IsTouching() && manifold.separation < TOUCH_SEPARATION && !manifold.suppressed &&
        std::abs(manifold.normal.Dot(bodies[pair.b].GetLinearVelocity() - bodies[pair.a].GetLinearVelocity())) <
            SLOWEST_CLOSING) {
      lists.setDown.push_back(index);
    }
  }
  if (pair.fixed) {
    lists.fixedPairs.push_back(index);
  } else {
    AddContacts(index, pair, bodies, lists);
  }
}

}  // namespace

void MoveToEnd(ContactLists& from, ContactLists& to) {
  MoveToEnd(from.contacts, to.contacts);
  for (const auto list : {&ContactLists::solved, &ContactLists::pairOf, &ContactLists::penetrating,
                          &ContactLists::bulletPairs, &ContactLists::fixedPairs, &ContactLists::setDown}) {
    MoveToEnd(from.*list, to.*list);
  }
}

void ContactGraph::AddJoints(const Body& body, const BodyStore& bodies, JointStore& joints) {
  for (const JointIndex index : bodies.JointsOf(body.index)) {
    JointRecord& record = joints[index];
    const Body& other = bodies[record.Other(body.index)];
    if (record.IsEnabled() && !other.IsSleeping() && (body.index == record.b || !other.IsDynamic())) {
      constraints.push_back({bodies.PlaceOf(record.a), bodies.PlaceOf(record.b),
                             record.IsGuest() ? nullptr : &record.joint, static_cast<std::uint32_t>(jointOf.size())});
      jointOf.push_back(index);
    }
  }
}

void ContactGraph::AddFixedContacts(BodyStore& bodies, PairCache& pairs) {
  mFixedCounts.assign(bodies.Awake().size(), 0);
  for (const PairIndex index : fixedPairs) {
    const Pair& pair = pairs[index];
    mFixedCounts[bodies.PlaceOf(bodies[pair.a].IsDynamic() ? pair.a : pair.b)] +=
        static_cast<std::uint32_t>(std::ranges::count(pair.manifolds.All(), false, &Manifold::suppressed));
  }
  for (std::size_t place = 0; place < mFixedCounts.size(); ++place) {
    if (const Body& body = bodies.All()[place]; mFixedCounts[place] > 0 && body.FindSoft() == nullptr) {
      SmoothFixedContacts(body, mFixedCounts[place], bodies, pairs);
    }
  }
  firstFixed = contacts.size();
  for (const PairIndex index : fixedPairs) {
    AddContacts(index, pairs[index], bodies, *this);
  }
  for (const Contact& contact : std::span(contacts).subspan(firstFixed)) {
    startSeparations.push_back(contact.manifold->separation);
  }
}

void ContactGraph::Collect(Findings& findings, BodyStore& bodies, JointStore& joints, PairCache& pairs,
                           std::uint32_t tick, const Workers& workers) {
  Clear(solved, contacts, pairOf, startSeparations, penetrating, bulletPairs, constraints, jointOf, fixedPairs);
  ClearWithRoom(setDown, findings.solid.size());
  std::erase_if(findings.soft, [&](const Findings::SoftPair& soft) { return HasSleeper(pairs[soft.pair], bodies); });
  const std::size_t least = findings.selfContained ? LEAST_PAIRS_IN_A_CHUNK : findings.solid.size() + 1;
  mGatherer.Run(workers, findings.solid.size(), least, *this, [&](const Chunk& chunk, ContactLists& lists) {
    const std::span<const PairIndex> own = chunk.From(std::span(findings.solid));
    for (std::size_t at = 0; at < own.size(); ++at) {
      pairs.PrefetchAhead(own, at);
      Pair& pair = pairs[own[at]];
      if (HasSleeper(pair, bodies)) {
        pair.Invalidate();  // it is not solved, so its separations would go stale
        continue;
      }
      pair.response.impulse = 0;
      pair.response.gripped = false;
      if (std::exchange(pair.solvedTick, tick) != tick) {
        pair.tickImpulse = pair.response.impactSpeed = 0;
      }
      AddPair(own[at], pair, bodies, lists);
    }
  });
  for (const PairIndex index : setDown) {
    bodies[pairs[index].a].ballistic = bodies[pairs[index].b].ballistic = false;
  }
  AddFixedContacts(bodies, pairs);
  for (const Body& body : bodies.Awake().first(joints.Count() > 0 ? bodies.Awake().size() : 0)) {
    if (body.jointCount > 0 && body.IsDynamic()) {
      AddJoints(body, bodies, joints);
    }
  }
}

}  // namespace DaliDynamics::Internal
