#include <dali-dynamics/internal/bullet/broadphase.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/solver/tuning.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

Box GetRestingBounds(const Body& body) {
  Box box = body.geometry->BoundsAt(body.GetTransform());
  if (body.motion == Motion::KINEMATIC) {
    Merge(box, body.geometry->BoundsAt(body.GetQueryTransform()), box);
  }
  return Grown(box, SPECULATIVE_DISTANCE);
}

// btDbvtBroadphase keeps each proxy in a linked list for its "stage", and uses the stage to tell which set holds the
// proxy.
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
  return {settings.filter, body.motion != Motion::STATIC ? std::optional(settings.kinematic) : std::nullopt,
          settings.sensor, body.overcrowded,
          body.motion == Motion::STATIC && !settings.sensor && settings.sensorMask == 0 && !body.ghost};
}

bool Broadphase::Kind::MayMeet(const Kind& other) const {
  return (!filter || !other.filter || ShouldCollide(*filter, *other.filter)) && !(sensor && other.sensor) &&
         !(overcrowded && other.overcrowded) &&
         !((overcrowded || other.overcrowded) && movedByProgram == other.movedByProgram) && !(inert && other.inert);
}

Broadphase::Broadphase(BodyStore& bodies, PairCache& pairs, const ChangeLock& changeLock)
    : btDbvtBroadphase(&pairs), overcrowding(bodies, *this), mBodies(bodies), mPairs(pairs), mChangeLock(changeLock) {
  // With this set, Bullet searches for pairs only when MoveAndFindPairs() asks it to.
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
  // Bound the counts, or a program that gives each body a filter of its own would fill memory.
  if (mArrivals.size() > MOST_CROWDS * MOST_CROWDS) {
    mArrivals.clear();
  }
  if (++mArrivals[kind] > MOST_CROWDS) {
    std::erase_if(mCrowds, [this](const Crowd& crowd) { return crowd.tree->empty() && mArriving.empty(); });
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
    proxy.leaf = tree.insert(mBodies[body].GetBox(), &proxy);
    SetStage(*this, proxy, &tree == &m_sets[FIXED_SET] ? STAGECOUNT : m_stageCurrent);
  }
  mBalancer.Tighten(tree, *proxy.leaf);
}

btBroadphaseProxy* Broadphase::createProxy(const btVector3& /*lower*/, const btVector3& /*upper*/, int shapeType,
                                           void* object, int group, int mask, btDispatcher* dispatcher) {
  if (changing == BodyIndex::NONE) {
    Call("btBroadphaseInterface::createProxy").Refuse("only the world makes proxies; add an object to it instead");
  }
  if (!mRetired.empty()) {
    UpdateTrees();  // a retired proxy may have had this body index
  }
  const Body& body = mBodies[changing];
  CoverInPlace(body);
  const Box box = body.GetBox();
  m_gid = static_cast<int>(changing);  // Bullet adds 1 to make the proxy's id

  // Hide the root, so that Bullet inserts the leaf into what seems an empty set. The leaf then stays out of the real
  // tree until InsertPending().
  btDbvt& set = m_sets[DYNAMIC_SET];
  btDbvtNode* const root = std::exchange(set.m_root, nullptr);
  auto* proxy = static_cast<btDbvtProxy*>(
      btDbvtBroadphase::createProxy(box.Mins(), box.Maxs(), shapeType, object, group, mask, dispatcher));
  set.m_root = root;
  --set.m_leaves;

  mBodies.ObjectOf(changing).setBroadphaseHandle(proxy);
  mLeaves.resize(std::max(mLeaves.size(), static_cast<std::size_t>(changing) + 1));
  mLeaves[static_cast<std::size_t>(changing)] = {&ChooseTree(body), proxy};
  if (TreeOf(changing) == &m_sets[FIXED_SET]) {
    SetStage(*this, *proxy, STAGECOUNT);
  }
  mArriving.push_back(changing);
  return proxy;
}

// Inserts the new proxies into their trees. If a tree gets many at once it is rebuilt from the top down, which is
// faster and gives tighter boxes.
void Broadphase::InsertPending() {
  std::vector<btDbvtNode*> leaves;
  for (std::span<BodyIndex> rest = mArriving; !rest.empty();) {
    btDbvt& tree = *TreeOf(rest[0]);
    const auto others = std::ranges::partition(rest, [&](BodyIndex body) { return TreeOf(body) == &tree; });
    const std::span<BodyIndex> own(rest.begin(), others.begin());
    rest = others;
    if (std::ssize(own) > tree.m_leaves / 2 + 1) {
      leaves.clear();
      std::ranges::transform(own, std::back_inserter(leaves), [this](BodyIndex body) { return ProxyOf(body).leaf; });
      mBalancer.Rebuild(tree, leaves);
      continue;
    }
    for (const BodyIndex body : own) {
      btDbvtProxy& proxy = ProxyOf(body);
      btAlignedFree(std::exchange(proxy.leaf, tree.insert(proxy.leaf->volume, &proxy)));
      mBalancer.Tighten(tree, *proxy.leaf);
    }
  }
  mArriving.clear();
}

void Broadphase::destroyProxy(btBroadphaseProxy* proxy, btDispatcher* /*dispatcher*/) {
  if (changing == BodyIndex::NONE || proxy != &ProxyOf(changing)) {
    Call("btBroadphaseInterface::destroyProxy").Refuse("only the world destroys proxies; remove the object instead");
  }
  mRetired.push_back(changing);
}

// Proxies are destroyed by body index. That is mostly their order of creation, and so their order in memory and in the
// trees.
void Broadphase::DestroyRetired() {
  Sort(mRetired);
  for (const BodyIndex body : mRetired) {
    btDbvtProxy& proxy = ProxyOf(body);
    if (TreeOf(body) != &m_sets[FIXED_SET] && TreeOf(body) != &m_sets[DYNAMIC_SET]) {
      TreeOf(body)->remove(proxy.leaf);
      proxy.leaf = m_sets[DYNAMIC_SET].insert(Box::FromMM(proxy.m_aabbMin, proxy.m_aabbMax),
                                              &proxy);  // the set that Bullet removes it from
    }
    btDbvtBroadphase::destroyProxy(&proxy, nullptr);
  }
  mRetired.clear();
}

void Broadphase::Reclassify(BodyIndex index) {
  UpdateTrees();
  Body& body = mBodies[index];
  btDbvtProxy& proxy = ProxyOf(index);
  std::tie(proxy.m_collisionFilterGroup, proxy.m_collisionFilterMask) = GetProxyBits(body.settings.filter);
  MoveToTree(index, ChooseTree(body));
}

bool Broadphase::CoverInPlace(const Body& body) const {
  const btVector3 lead = body.FindAhead() != nullptr ? body.GetQueryTransform().getOrigin() - body.GetCentre() : Zero();
  return mBodies.motions.Cover(body, GetRestingBounds(body), lead);
}

void Broadphase::CoverPaths(std::span<const BodyIndex> strayed) {
  ClearWithRoom(mOutgrown, mBodies.CountAwake());
  for (const BodyIndex index : strayed) {
    if (const Body& body = mBodies[index]; body.IsAwake() && !body.geometry->IsEnclosure()) {
      mBodies.motions.CoverPath(body);
      mOutgrown.push_back(index);
    }
  }
}

void Broadphase::CoverTakenPath(const Body& body) {
  if (mBodies.motions.CoverTakenPath(body)) {
    MoveAndFindPairs(body.index);
  }
}

// Bullet's version would also move every proxy that has stood still for two steps into the fixed set, which allocates.
// And it would reorder the trees by the addresses of their nodes.
void Broadphase::calculateOverlappingPairs(btDispatcher* /*dispatcher*/) {
  if (mPairs.IsCollecting()) {
    return;
  }
  for (const BodyIndex body : mOutgrown) {
    mPairs.RemoveDistantPairs(mBodies[body]);
    MoveAndFindPairs(body);
  }
  mOutgrown.clear();
}

void Broadphase::Move(BodyIndex body) {
  UpdateTrees();
  btDbvtProxy& proxy = ProxyOf(body);
  Box box = mBodies[body].GetBox();
  // If the new box overlaps the old one, reinsert the leaf from just above its old branch instead of from the root.
  TreeOf(body)->m_lkhd = Intersect(box, proxy.leaf->volume) ? 1 : -1;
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
    SearchTree(tree, [box = body.GetBox()](const Box& other) { return BoxesOverlap(box, other); }, offer);
  }
}

void Broadphase::MoveAndFindPairs(BodyIndex index) {
  const Body& body = mBodies[index];
  if (body.motion == Motion::KINEMATIC) {
    overcrowding.ReviewPath(body);
  }
  if (TreeOf(index) != &m_sets[DYNAMIC_SET]) {
    Move(index);
    FindPairs(index);
    return;
  }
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
  UpdateTrees();
  mPairs.Collect(index, [&] {
    if (TreeOf(index) == &m_sets[DYNAMIC_SET]) {
      const Box box = body.GetBox();
      btDbvtBroadphase::aabbTest(box.Mins(), box.Maxs(), offer);
      ForEachCrowd(MetBy(body), search);
    } else {
      ForEachTree(MetBy(body), search);  // this skips the trees that the body cannot collide with
    }
  });
}

// Only the program calls this, as Bullet's own character controller does for its ghost.
void Broadphase::setAabb(btBroadphaseProxy* proxy, const btVector3& lower, const btVector3& upper,
                         btDispatcher* /*dispatcher*/) {
  mChangeLock.RequireUnlocked("btBroadphaseInterface::setAabb");
  const Call call("btBroadphaseInterface::setAabb");
  call.Within("aabbMin", FromBullet(lower), BT_LARGE_FLOAT * 2);
  call.Within("aabbMax", FromBullet(upper), BT_LARGE_FLOAT * 2);
  Body& body = mBodies[BodyStore::IndexOf(*proxy)];
  Box region = GetRestingBounds(body);
  Merge(region, Box::FromMM(lower, upper), region);
  if (mBodies.motions.Cover(body, region, Zero())) {
    MoveAndFindPairs(body.index);
  }
}

void Broadphase::rayTest(const btVector3& from, const btVector3& to, btBroadphaseRayCallback& callback,
                         const btVector3& lower, const btVector3& upper) {
  UpdateTrees();
  btDbvtBroadphase::rayTest(from, to, callback, lower, upper);
  const BoxCast cast(Box::FromMM(from + lower, from + upper), to - from);
  for (const Crowd& crowd : mCrowds) {
    SearchTree(
        *crowd.tree, [&](const Box& box) { return cast.FindEntry(box) <= 1; },
        [&callback](const btDbvtNode& leaf) { callback.process(&ProxyOf(leaf)); });
  }
}

void Broadphase::aabbTest(const btVector3& lower, const btVector3& upper, btBroadphaseAabbCallback& callback) {
  UpdateTrees();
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
  UpdateTrees();
  Release(mOutgrown, mArriving, mRetired);
}

}  // namespace DaliDynamics::Internal
