#include <dali-dynamics/internal/storage/pass.h>

namespace DaliDynamics::Internal {

// The model has the pairs that touch. The warm section has all of them again, in their order and with their manifolds.
void Keeper::Pass::KeepPairs() {
  World& engine = GetEngine();
  PairCache& pairs = engine.pairs;
  if (mArchive.IsFile()) {
    std::vector<PairIndex> contacts;
    for (PairIndex index = 0; index < pairs.Count(); ++index) {
      if ((pairs[index].state != TouchState::APART || pairs[index].IsAnswered()) && IsOurs(pairs[index].b)) {
        contacts.push_back(index);
      }
    }
    mArchive.Groups("contacts", contacts, [&](PairIndex& index) {
      index = KeepEnds(index);
      Pair& pair = pairs[index];
      Touch touch = pair.GetTouch(engine.bodies[pair.a], engine.bodies[pair.b]);
      KeepContact(index, mArchive.IsLoading() ? pair.lastTouch : touch);
      if (mArchive.IsLoading()) {
        pairs.Refresh(index);
      }
    });
  }
  mArchive.Warm([this] { KeepAllPairs(); });
  if (mArchive.IsLoading()) {
    pairs.mContactCount = std::ranges::count_if(pairs.mPairs, WasReported, &Pair::state);
  }
}

PairIndex Keeper::Pass::KeepEnds(PairIndex index) {
  PairCache& pairs = GetEngine().pairs;
  BodyIndex a = mArchive.IsLoading() ? BodyIndex::NONE : pairs[index].a;
  BodyIndex b = mArchive.IsLoading() ? BodyIndex::NONE : pairs[index].b;
  KeepIndex("a", a);
  KeepIndex("b", b);
  if (!mArchive.IsLoading()) {
    return index;
  }
  const BodyStore& bodies = GetEngine().bodies;
  mArchive.Require(bodies[a].id < bodies[b].id, "b", "does not have the higher id");
  if (const std::optional<PairIndex> known = mArchive.IsFile() ? pairs.Find(a, b) : std::nullopt) {
    return *known;
  }
  pairs.mBulletPairs.push_back(
      btBroadphasePair(*bodies.ObjectOf(a).getBroadphaseHandle(), *bodies.ObjectOf(b).getBroadphaseHandle()));
  pairs.AdoptNewPairs();
  return pairs.Count() - 1;
}

void Keeper::Pass::KeepContact(PairIndex index, Touch& touch) {
  Pair& pair = GetEngine().pairs[index];
  mArchive.Choice("state", pair.state,
                  {"apart", "started", "brushed", "touching", "parted", "rejoined", "rejoinedAndParted"});
  Keep(mArchive, "touch", touch);
  mArchive.Number("impulse", pair.tickImpulse);
  mArchive.Choice("terms", pair.terms, {"usual", "unasked", "answered", "met"});
  mArchive.Record("response", pair.response, [&] {
    mArchive.Number("speed", pair.response.impactSpeed);
    mArchive.Number("friction", pair.response.friction, Ranges::UpTo(Limits::CONTACT_FACTOR));
    mArchive.Number("elasticity", pair.response.elasticity, Ranges::UpTo(Limits::CONTACT_FACTOR));
  });
  mArchive.Flag("letThrough", pair.letThrough);
  mArchive.Flag("passing", pair.passing);
  mArchive.Flag("heldByCharacter", pair.heldByCharacter);
  if (mArchive.IsLoading()) {
    GetEngine().pairs.Relink(index);
  }
}

void Keeper::Pass::KeepManifold(const Pair& pair, Manifold& manifold) {
  mArchive.Record(ITEM, manifold, [&] {
    mArchive.Number("normal", manifold.normal, Ranges::UNIT);
    mArchive.Number("separation", manifold.separation, Ranges::ANY);
    mArchive.Number("friction", manifold.friction);
    mArchive.Number("twist", manifold.twist);
    mArchive.Number("rolling", manifold.rolling);
    mArchive.Count("partA", manifold.partA);
    mArchive.Count("partB", manifold.partB);
    const BodyStore& bodies = GetEngine().bodies;
    mArchive.Require((manifold.partA == Manifold::NO_PART && manifold.partB == Manifold::NO_PART) ||
                         (manifold.partA < bodies[pair.a].geometry->parts.size() &&
                          manifold.partB < bodies[pair.b].geometry->parts.size()),
                     "partB", "is no part of its body");
    mArchive.Flag("suppressed", manifold.suppressed);
    mArchive.Flag("pushed", manifold.pushed);
    mArchive.Flag("hit", manifold.hit);
    mArchive.Count("count", manifold.count, manifold.points.size());
    mArchive.Require(manifold.count > 0, "count", "is 0");
    for (ContactPoint& point : manifold.Points()) {
      mArchive.Number("onA", point.onA);
      mArchive.Number("onB", point.onB);
      mArchive.Number("separation", point.separation, Ranges::ANY);
      mArchive.Number("force", point.force);
    }
  });
}

void Keeper::Pass::KeepPairParts(PairIndex index) {
  Pair& pair = GetEngine().pairs[index];
  KeepContact(index, pair.lastTouch);
  mArchive.Choice("kind", pair.kind, {"rigid", "soft", "sensor", "reportOnly"});
  mArchive.Number("rolling", pair.response.rolling, Ranges::NOT_NEGATIVE);
  mArchive.Number("stepImpulse", pair.response.impulse);
  mArchive.Flag("gripped", pair.response.gripped);
  mArchive.Number("validUntil", pair.validUntil, Ranges::ANY);
  mArchive.Number("separation", pair.separation, Ranges::ANY);
  mArchive.Number("initialPenetration", pair.initialPenetration);
  mArchive.Count("solvedTick", pair.solvedTick);
  mArchive.Flag("fresh", pair.fresh);
  mArchive.Flag("displaced", pair.displaced);
  mArchive.Group("grip", [&] {
    mArchive.Number("slip", pair.grip.slip);
    mArchive.Number("twist", pair.grip.twist);
    mArchive.Flag("sliding", pair.grip.sliding);
  });
}

void Keeper::Pass::KeepPairState(PairIndex index) {
  World& engine = GetEngine();
  Pair& pair = engine.pairs[index];
  const PairKind present = pair.kind;
  const bool solid = pair.IsSolid();
  // Pairs are most of a snapshot, so a tape takes all that KeepPairParts() names in one go.
  if (!mArchive.CopiesAll(pair.state, pair.lastTouch, pair.tickImpulse, pair.terms, pair.response, pair.letThrough,
                          pair.passing, pair.heldByCharacter, pair.kind, pair.validUntil, pair.separation,
                          pair.initialPenetration, pair.solvedTick, pair.fresh, pair.displaced, pair.grip)) {
    KeepPairParts(index);
  }
  if (mArchive.IsLoading()) {
    engine.pairs.Relink(index);
    const PairKind due = pair.letThrough && solid ? PairKind::SENSOR : present;
    // Only that of a changed body can be out of date, and the next tick sees to that before it steps.
    if (pair.kind != due && !engine.editor.IsChanged(pair.a) && !engine.editor.IsChanged(pair.b)) {
      engine.editor.MarkChanged(pair.a);
    }
  }
  mManifolds.clear();
  mArchive.List("manifolds", pair.manifolds.All().size(), [&](std::size_t at) {
    KeepManifold(pair, mArchive.IsLoading() ? mManifolds.emplace_back() : pair.manifolds.All()[at]);
  });
  if (mArchive.IsLoading()) {
    pair.manifolds.Assign(mManifolds);
    // Bullet's own contacts are not kept.
    if (pair.algorithm == Algorithm::BULLETS) {
      pair.Invalidate();
    }
  }
}

void Keeper::Pass::KeepAllPairs() {
  BodyStore& bodies = GetEngine().bodies;
  PairCache& pairs = GetEngine().pairs;
  std::vector<PairIndex> order;
  std::uint32_t live = 0;
  order.reserve(pairs.Count());
  for (PairIndex index = 0; index < pairs.Count(); ++index) {
    if (IsOurs(pairs[index].b)) {
      order.push_back(index);
      live += index < pairs.CountLive() ? 1 : 0;
    }
  }
  std::vector<std::array<std::uint32_t, 2>> ranks;  // of each pair among the edges of its two bodies
  mArchive.Items("pairs", order, [&](PairIndex& index) {
    index = KeepEnds(index);
    std::array rank{pairs[index].edgeInA, pairs[index].edgeInB};
    mArchive.Count("rankInA", rank[0]);
    mArchive.Count("rankInB", rank[1]);
    if (mArchive.IsLoading()) {
      mArchive.Require(index >= ranks.size(), "b", "is listed twice");
      pairs.Swap(std::exchange(index, static_cast<PairIndex>(ranks.size())), static_cast<PairIndex>(ranks.size()));
      ranks.push_back(rank);
    }
    KeepPairState(index);
  });
  mArchive.Count("live", live, order.size());
  if (!mArchive.IsLoading()) {
    return;
  }
  mArchive.Require(ranks.size() == pairs.Count(), "pairs", "lack a contact");
  for (const Body& body : bodies.All()) {
    auto& edges = bodies.LinksOf(body.index).edges;
    const auto isA = [&](const ContactEdge& edge) { return pairs[edge.pair].a == body.index; };
    std::ranges::sort(
        edges, {}, [&](const ContactEdge& edge) { return std::pair(ranks[edge.pair][isA(edge) ? 0 : 1], edge.pair); });
    for (std::uint32_t at = 0; at < edges.size(); ++at) {
      (isA(edges[at]) ? pairs[edges[at].pair].edgeInA : pairs[edges[at].pair].edgeInB) = at;
    }
  }
  pairs.mLiveCount = live;
  for (const Pair& pair : std::span(pairs.mPairs).subspan(live)) {
    const bool lost = bodies[pair.a].IsLost() || bodies[pair.b].IsLost();
    mArchive.Require(lost || !(pair.fresh || bodies.IsAwake(pair.a) || bodies.IsAwake(pair.b)), "live",
                     "leaves out a pair that is");
  }
}

}  // namespace DaliDynamics::Internal
