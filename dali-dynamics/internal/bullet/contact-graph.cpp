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

}  // namespace

void ContactGraph::AddPair(PairIndex index, Pair& pair, BodyStore& bodies) {
  const std::uint32_t placeA = bodies.PlaceOf(pair.a);
  const std::uint32_t placeB = bodies.PlaceOf(pair.b);
  Body& a = bodies.All()[placeA];
  Body& b = bodies.All()[placeB];
  const bool fixed = pair.fixed;
  if (pair.initialPenetration > 0) {
    penetrating.push_back(index);
  }
  if (pair.algorithm == Algorithm::BULLETS) {
    bulletPairs.push_back(index);
  }
  if (pair.manifolds.All().size() > 1 && !fixed) {
    SuppressInternalEdges(pair, bodies);
    UniteFacesOf(pair, a, b);
  }
  for (Manifold& manifold : pair.manifolds.All()) {
    manifold.pushed = manifold.hit = false;
    if (manifold.suppressed) {
      continue;
    }
    (fixed ? mFixed : contacts)
        .push_back({.manifold = &manifold,
                    .response = &pair.response,
                    .placeA = placeA,
                    .placeB = placeB,
                    .friction = pair.response.friction,
                    .elasticity = pair.response.elasticity,
                    .touching = pair.IsTouching(),
                    .soft = pair.kind == PairKind::SOFT,
                    .conveys = pair.conveys,
                    .resistsRolling = pair.response.rolling > 0,
                    .grip = &pair.grip});
    (fixed ? mFixedPairs : pairOf).push_back(index);
    if (fixed) {
      ++mFixedCounts[a.IsDynamic() ? placeA : placeB];
    }
    // A body that was set down on another has not been falling.
    if (!pair.IsTouching() && manifold.separation < TOUCH_SEPARATION &&
        std::abs(manifold.normal.Dot(b.GetLinearVelocity() - a.GetLinearVelocity())) < SLOWEST_CLOSING) {
      a.ballistic = b.ballistic = false;
    }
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

void ContactGraph::Collect(Findings& findings, BodyStore& bodies, JointStore& joints, PairCache& pairs,
                           std::uint32_t tick) {
  Clear(contacts, pairOf, startSeparations, penetrating, bulletPairs, constraints, jointOf, mFixed, mFixedPairs);
  const std::span<const Body> awake = bodies.Awake();
  mFixedCounts.assign(awake.size(), 0);
  // A body's place tells that it is awake, without a look at it.
  const auto sleeps = [&](BodyIndex body) { return !bodies.IsAwake(body) && bodies[body].IsDynamic(); };
  const auto hasSleeper = [&](const Pair& pair) { return sleeps(pair.a) || sleeps(pair.b); };
  std::erase_if(findings.soft, [&](const Findings::SoftPair& soft) { return hasSleeper(pairs[soft.pair]); });
  std::size_t visited = 0;
  std::erase_if(findings.solid, [&](PairIndex index) {
    pairs.PrefetchAhead(findings.solid, visited++);
    Pair& pair = pairs[index];
    if (hasSleeper(pair)) {
      pair.Invalidate();  // it is not solved, so its separations would go stale
      return true;
    }
    pair.response.impulse = 0;
    pair.response.gripped = false;
    if (std::exchange(pair.solvedTick, tick) != tick) {
      pair.tickImpulse = pair.response.impactSpeed = 0;
    }
    AddPair(index, pair, bodies);
    return false;
  });

  for (std::size_t place = 0; place < awake.size(); ++place) {
    const Body& body = awake[place];
    if (mFixedCounts[place] > 0 && body.FindSoft() == nullptr) {
      SmoothFixedContacts(body, mFixedCounts[place], bodies, pairs);
    }
    if (body.jointCount > 0 && body.IsDynamic()) {
      AddJoints(body, bodies, joints);
    }
  }
  firstFixed = contacts.size();
  for (std::size_t at = 0; at < mFixed.size(); ++at) {
    if (!mFixed[at].manifold->suppressed) {
      contacts.push_back(mFixed[at]);
      pairOf.push_back(mFixedPairs[at]);
      startSeparations.push_back(mFixed[at].manifold->separation);
    }
  }
}

}  // namespace DaliDynamics::Internal
