#include <dali-dynamics/internal/bullet/broadphase.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/solver/tuning.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// Past every body, and small enough for sums.
constexpr float ENDLESS = 8 * Limits::COORDINATE;

Box Padded(const Body& body, const Box& region, btVector3 motion) {
  if (body.geometry->IsEnclosure()) {
    return Box::FromCE(Zero(), Splat(ENDLESS));
  }
  motion *= STEPS_AHEAD;
  motion.setMin(Splat(FARTHEST_AHEAD));
  motion.setMax(Splat(-FARTHEST_AHEAD));
  Box box =
      Swept(Grown(region, body.motion == Motion::STATIC ? 0 : std::min(BOX_SLACK, body.geometry->outerRadius)), motion);
  if (body.planar) {
    box.tMins().setZ(-ENDLESS);
    box.tMaxs().setZ(ENDLESS);
  }
  return box;
}

[[gnu::always_inline]] inline bool Fits(const Body& body, const Box& region, const btVector3& motion) {
  const auto fitsAlong = [&](int axis) {
    const float below = region.Mins()[axis] - body.box.Mins()[axis];
    const float above = body.box.Maxs()[axis] - region.Maxs()[axis];
    // A box left large by a body that has slowed down only keeps pairs alive.
    return std::min(below, above) >= 0 && below + above < 4 * BOX_SLACK + 2 * STEPS_AHEAD * std::abs(motion[axis]);
  };
  return fitsAlong(0) && fitsAlong(1) && (body.planar || fitsAlong(2));
}

Box GetRestingBounds(const Body& body, const btTransform& shown) {
  Box box = body.geometry->BoundsAt(body.transform);
  if (body.motion == Motion::KINEMATIC) {
    Merge(box, body.geometry->BoundsAt(shown), box);
  }
  return Grown(box, SPECULATIVE_DISTANCE);
}

// btDbvtBroadphase keeps each proxy in the list of its stage, which tells it what set the proxy is in.
void SetStage(btDbvtBroadphase& broadphase, btDbvtProxy& proxy, int stage) {
  const auto [before, after] = proxy.links;
  (before != nullptr ? before->links[1] : broadphase.m_stageRoots[proxy.stage]) = after;
  if (after != nullptr) {
    after->links[0] = before;
  }
  proxy.stage = stage;
  proxy.links[0] = nullptr;
  proxy.links[1] = std::exchange(broadphase.m_stageRoots[stage], &proxy);
  if (proxy.links[1] != nullptr) {
    proxy.links[1]->links[0] = &proxy;
  }
}

}  // namespace

Broadphase::Kind Broadphase::Kind::Of(const Body& body) {
  const BodySettings& settings = body.settings;
  return {settings.filter, settings.sensor, body.crushed,
          body.motion == Motion::STATIC && !settings.sensor && settings.sensorMask == 0 && !body.ghost};
}

bool Broadphase::Kind::MayMeet(const Kind& other) const {
  return (!filter || !other.filter || ShouldCollide(*filter, *other.filter)) && !(sensor && other.sensor) &&
         !(crushed && other.crushed) && !(inert && other.inert);
}

Broadphase::Broadphase(BodyStore& bodies, PairCache& pairs, const Gate& gate, const Workers& workers)
    : btDbvtBroadphase(&pairs), mBodies(bodies), mPairs(pairs), mGate(gate), mWorkers(workers) {
  // Bullet then searches only when MoveAndFindPairs() asks it to.
  m_deferedcollide = true;
}

btDbvt& Broadphase::ChooseTree(const Body& body) {
  const Kind kind = Kind::Of(body);
  if (kind.inert) {
    return m_sets[FIXED_SET];
  }
  if (kind.MayMeet(kind)) {
    return m_sets[DYNAMIC_SET];
  }
  if (const auto crowd = std::ranges::find(mCrowds, kind, &Crowd::kind); crowd != mCrowds.end()) {
    return *crowd->tree;
  }
  if (mArrivals.size() > MOST_KINDS_COUNTED) {
    mArrivals.clear();
  }
  if (++mArrivals[kind] > ARRIVALS_FOR_A_CROWD) {
    std::erase_if(mCrowds, [](const Crowd& crowd) { return crowd.tree->empty(); });
    if (mCrowds.size() < MOST_CROWDS) {
      return *mCrowds.emplace_back(Crowd{kind, std::make_unique<btDbvt>()}).tree;
    }
  }
  return m_sets[DYNAMIC_SET];
}

void Broadphase::MoveToTree(BodyIndex body, btDbvt& tree) {
  btDbvtProxy& proxy = ProxyOf(body);
  if (TreeOf(body) != &tree) {
    std::exchange(TreeOf(body), &tree)->remove(proxy.leaf);
    proxy.leaf = tree.insert(mBodies[body].box, &proxy);
    SetStage(*this, proxy, &tree == &m_sets[FIXED_SET] ? STAGECOUNT : m_stageCurrent);
  }
  mBalancer.Tighten(tree, *proxy.leaf);
}

btBroadphaseProxy* Broadphase::createProxy(const btVector3& /*lower*/, const btVector3& /*upper*/, int shapeType,
                                           void* object, int group, int mask, btDispatcher* dispatcher) {
  if (changing == BodyIndex::NONE) {
    Call("btBroadphaseInterface::createProxy").Refuse("only the world makes proxies; add an object to it instead");
  }
  DestroyRetiredProxies();
  Body& body = mBodies[changing];
  body.box = Padded(body, GetRestingBounds(body, body.transform), Zero());
  m_gid = static_cast<int>(changing);  // the next id is one more
  btBroadphaseProxy* proxy =
      btDbvtBroadphase::createProxy(body.box.Mins(), body.box.Maxs(), shapeType, object, group, mask, dispatcher);
  mBodies.ObjectOf(changing).setBroadphaseHandle(proxy);
  mSeats.resize(std::max(mSeats.size(), static_cast<std::size_t>(changing) + 1));

  mSeats[static_cast<std::size_t>(changing)] = {&m_sets[DYNAMIC_SET], static_cast<btDbvtProxy*>(proxy)};
  MoveToTree(changing, ChooseTree(body));
  return proxy;
}

void Broadphase::destroyProxy(btBroadphaseProxy* proxy, btDispatcher* /*dispatcher*/) {
  if (changing == BodyIndex::NONE || proxy != &ProxyOf(changing)) {
    Call("btBroadphaseInterface::destroyProxy").Refuse("only the world destroys proxies; remove the object instead");
  }
  mRetired.push_back(changing);
}

// In the order in which they were made, which is mostly that of their memory and of their places in the trees.
void Broadphase::DestroyInOrder() {
  std::ranges::sort(mRetired);
  for (const BodyIndex body : mRetired) {
    btDbvtProxy& proxy = ProxyOf(body);
    if (TreeOf(body) != &m_sets[FIXED_SET] && TreeOf(body) != &m_sets[DYNAMIC_SET]) {
      TreeOf(body)->remove(proxy.leaf);
      proxy.leaf = m_sets[DYNAMIC_SET].insert(Box::FromMM(proxy.m_aabbMin, proxy.m_aabbMax),
                                              &proxy);  // where Bullet looks for it
    }
    btDbvtBroadphase::destroyProxy(&proxy, nullptr);
  }
  mRetired.clear();
}

void Broadphase::Reclassify(BodyIndex index) {
  DestroyRetiredProxies();
  Body& body = mBodies[index];
  btDbvtProxy& proxy = ProxyOf(index);
  std::tie(proxy.m_collisionFilterGroup, proxy.m_collisionFilterMask) = GetProxyBits(body.settings.filter);
  MoveToTree(index, ChooseTree(body));
}

bool Broadphase::Cover(Body& body, const Box& region, const btVector3& motion) {
  const bool fits = Fits(body, region, motion);
  if (!fits) {
    body.box = Padded(body, region, motion);
  }
  return !fits;
}

bool Broadphase::CoverInPlace(Body& body) const {
  const btTransform shown = mBodies.GetQueryTransform(body.index);
  return Cover(body, GetRestingBounds(body, shown), shown.getOrigin() - body.transform.getOrigin());
}

inline bool Broadphase::CoverPath(Body& body) const {
  const Geometry& geometry = *body.geometry;
  Box region =
      Swept(Grown(geometry.BoundsAt(body.transform), SPECULATIVE_DISTANCE + body.rotationTravel), body.expectedMotion);
  if (body.motion == Motion::KINEMATIC && mBodies.LinksOf(body.index).FindAhead() != nullptr) {
    Merge(region, geometry.BoundsAt(mBodies.GetQueryTransform(body.index)), region);
  }
  return Cover(body, region, body.expectedMotion);
}

void Broadphase::CoverPaths(std::size_t firstPlace) {
  // Those that wake in the middle of a step keep their pairs, since live ones must not move then.
  mRemovesPairs = firstPlace == 0;
  ClearWithRoom(mOutgrown, mBodies.Awake().size());
  const std::span<Body> awake = mBodies.Awake().subspan(firstPlace);
  mOutgrowing.Run(mWorkers, awake.size(), LEAST_BODIES_IN_A_CHUNK, mOutgrown, [&](const Chunk& chunk, auto& outgrown) {
    for (Body& body : chunk.From(awake)) {
      if (CoverPath(body)) {
        outgrown.push_back(body.index);
      }
    }
  });
}

// Bullet's own would also move every proxy that has stood still for two steps into the fixed set, which allocates, and
// reorder the trees by the addresses of their nodes.
void Broadphase::calculateOverlappingPairs(btDispatcher* /*dispatcher*/) {
  if (mPairs.IsCollecting()) {
    return;
  }
  for (const BodyIndex body : mOutgrown) {
    if (mRemovesPairs) {
      mPairs.RemoveDistantPairs(body);
    }
    MoveAndFindPairs(body);
  }
  mOutgrown.clear();
}

void Broadphase::Move(BodyIndex body) {
  DestroyRetiredProxies();
  btDbvtProxy& proxy = ProxyOf(body);
  Box box = mBodies[body].box;
  if (TreeOf(body) == &m_sets[DYNAMIC_SET]) {
    setAabbForceUpdate(&proxy, box.Mins(), box.Maxs(), nullptr);
  } else {
    TreeOf(body)->update(proxy.leaf, box);
    proxy.m_aabbMin = box.Mins();
    proxy.m_aabbMax = box.Maxs();
  }
  mBalancer.Balance(*TreeOf(body), *proxy.leaf);
}

void Broadphase::OfferPairs(const Body& body, const btDbvt& tree) {
  btDbvtProxy& own = ProxyOf(body.index);
  const auto offer = [&](const btDbvtNode& leaf) {
    if (&leaf != own.leaf) {
      mPairs.addOverlappingPair(&own, &ProxyOf(leaf));
    }
  };
  if (body.geometry->IsEnclosure()) {
    SearchTree(tree, [&body](const Box& box) { return body.geometry->WallsReach(box); }, offer);
  } else {
    SearchTree(tree, [box = body.box](const Box& other) { return Intersect(box, other); }, offer);
  }
}

void Broadphase::MoveAndFindPairs(BodyIndex index) {
  if (TreeOf(index) != &m_sets[DYNAMIC_SET]) {
    Move(index);
    FindPairs(index);
    return;
  }
  const Body& body = mBodies[index];
  mPairs.Collect(index, [&] {
    m_deferedcollide = false;
    Move(index);
    m_deferedcollide = true;
    ForEachCrowd(MetBy(body), [&](const btDbvt& tree) { OfferPairs(body, tree); });
  });
}

void Broadphase::FindPairs(BodyIndex index) {
  struct Offer : btBroadphaseAabbCallback {
    Offer(PairCache& cache, btBroadphaseProxy& proxy) : pairs(cache), own(proxy) {}
    bool process(const btBroadphaseProxy* other) override {
      if (other != &own) {
        pairs.addOverlappingPair(&own, const_cast<btBroadphaseProxy*>(other));
      }
      return true;
    }
    PairCache& pairs;
    btBroadphaseProxy& own;
  } offer(mPairs, ProxyOf(index));

  const Body& body = mBodies[index];
  const auto search = [&](const btDbvt& tree) { OfferPairs(body, tree); };
  DestroyRetiredProxies();
  mPairs.Collect(index, [&] {
    if (TreeOf(index) == &m_sets[DYNAMIC_SET]) {
      btDbvtBroadphase::aabbTest(body.box.Mins(), body.box.Maxs(), offer);
      ForEachCrowd(MetBy(body), search);
    } else {
      ForEachTree(MetBy(body), search);  // which leaves out the tree of its own kind
    }
  });
}

// Only the program calls this, as Bullet's own character controller does for its ghost.
void Broadphase::setAabb(btBroadphaseProxy* proxy, const btVector3& lower, const btVector3& upper,
                         btDispatcher* /*dispatcher*/) {
  mGate.RequireOpen("btBroadphaseInterface::setAabb");
  const Call call("btBroadphaseInterface::setAabb");
  call.Within("aabbMin", FromBullet(lower), BT_LARGE_FLOAT * 2);
  call.Within("aabbMax", FromBullet(upper), BT_LARGE_FLOAT * 2);
  Body& body = mBodies[BodyStore::IndexOf(*proxy)];
  Box region = GetRestingBounds(body, mBodies.GetQueryTransform(body.index));
  Merge(region, Box::FromMM(lower, upper), region);
  if (Cover(body, region, Zero())) {
    MoveAndFindPairs(body.index);
  }
}

void Broadphase::rayTest(const btVector3& from, const btVector3& to, btBroadphaseRayCallback& callback,
                         const btVector3& lower, const btVector3& upper) {
  DestroyRetiredProxies();
  btDbvtBroadphase::rayTest(from, to, callback, lower, upper);
  const Box start = Box::FromMM(from + lower, from + upper);
  for (const Crowd& crowd : mCrowds) {
    SearchTree(
        *crowd.tree, [&](const Box& box) { return FindEntryFraction(start, to - from, box) <= 1; },
        [&callback](const btDbvtNode& leaf) { callback.process(&ProxyOf(leaf)); });
  }
}

void Broadphase::aabbTest(const btVector3& lower, const btVector3& upper, btBroadphaseAabbCallback& callback) {
  DestroyRetiredProxies();
  btDbvtBroadphase::aabbTest(lower, upper, callback);
  const Box region = Box::FromMM(lower, upper);
  for (const Crowd& crowd : mCrowds) {
    SearchTree(
        *crowd.tree, [&region](const Box& box) { return Intersect(region, box); },
        [&callback](const btDbvtNode& leaf) { callback.process(&ProxyOf(leaf)); });
  }
}

void Broadphase::ReleaseScratch() {
  mBalancer = {};
  mOutgrowing = {};
  DestroyRetiredProxies();
  Release(mOutgrown, mRetired);
}

}  // namespace DaliDynamics::Internal
