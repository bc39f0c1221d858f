#include <BulletCollision/BroadphaseCollision/btCollisionAlgorithm.h>
#include <BulletCollision/BroadphaseCollision/btDispatcher.h>
#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <dali-dynamics/internal/bullet/pair-cache.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/common/assert.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

bool BoxesMeet(const Body& a, const Body& b) {
  return b.geometry->IsEnclosure() ? Reaches(b, a.box) : Reaches(a, b.box);
}

// Its algorithm for a moving mesh forgets its points in every step, so that what rests on one would wobble and sink.
bool SuitsBulletsAlgorithms(const Body& body) {
  const btCollisionShape* shape = body.geometry->FindBulletShape();
  return shape != nullptr && shape->getShapeType() != GIMPACT_SHAPE_PROXYTYPE;
}

// The solver follows the order of the pairs. In the order of their ids, each box of a wall would be pushed from the
// same side first, and the wall would lean until it fell. So they are scattered, by the finaliser of SplitMix64.
std::pair<std::uint64_t, BodyId> RankPair(BodyId one, BodyId two) {
  const BodyId lower = std::min(one, two);
  std::uint64_t mixed =
      static_cast<std::uint64_t>(lower) * 0x9E3779B97F4A7C15 + static_cast<std::uint64_t>(std::max(one, two));
  mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9;
  mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EB;
  return {mixed ^ (mixed >> 31U), lower};
}

PairReport MakeReport(const Pair& pair, const Touch& touch) {
  return {pair.a,
          pair.b,
          touch,
          pair.tickImpulse,
          pair.response.impactSpeed,
          pair.kind == PairKind::SENSOR,
          !WasReported(pair.state)};
}

}  // namespace

PairCache::PairCache(const WorldSettings& settings, BodyStore& bodies, const JointStore& joints, Gate& gate)
    : mTuned(settings.IsTuned()), mBodies(bodies), mGate(gate), mOwnFilter(bodies, joints) {}

std::optional<PairIndex> PairCache::Find(BodyIndex a, BodyIndex b) const {
  // A search asks about one A again and again, and a look at B would miss the cache.
  if (mBodies.EdgesOf(a).size() > FEW_EDGES && mBodies.EdgesOf(a).size() > mBodies.EdgesOf(b).size()) {
    std::swap(a, b);
  }
  const auto edges = mBodies.EdgesOf(a);
  const auto edge = std::ranges::find(edges, b, &ContactEdge::other);
  return edge != edges.end() ? std::optional(edge->pair) : std::nullopt;
}

bool PairCache::needsBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const {
  const Body& a = mBodies[BodyStore::IndexOf(*first)];
  const Body& b = mBodies[BodyStore::IndexOf(*second)];
  if (a.IsLost() || b.IsLost() || (a.IsDynamic() && b.IsDynamic() && (a.crushed || b.crushed))) {
    return false;
  }
  ++mFilterTests;
  if (HasOwnFilter()) {
    return mFilter->needBroadphaseCollision(first, second);
  }
  bool allowed = false;
  mGate.RunLocked([&] { allowed = mFilter->needBroadphaseCollision(first, second); });
  return allowed;
}

bool PairCache::Admits(BodyIndex a, BodyIndex b) const {
  return needsBroadphaseCollision(mBodies.ObjectOf(a).getBroadphaseHandle(), mBodies.ObjectOf(b).getBroadphaseHandle());
}

void PairCache::setOverlapFilterCallback(btOverlapFilterCallback* callback) {
  mGate.RequireOpen("btOverlappingPairCache::setOverlapFilterCallback");
  mFilter = callback != nullptr ? callback : &mOwnFilter;
  mFilterChanged = true;
  mGate.listener.OnFrameNeeded();
}

btBroadphasePair* PairCache::addOverlappingPair(btBroadphaseProxy* first, btBroadphaseProxy* second) {
  if (!IsCollecting()) {
    Call("btOverlappingPairCache::addOverlappingPair").Refuse("only the world's broadphase adds pairs");
  }
  const BodyIndex a = BodyStore::IndexOf(*first);
  const BodyIndex b = BodyStore::IndexOf(*second);
  if (const std::optional<PairIndex> known = b == mSearcher ? Find(b, a) : Find(a, b)) {
    return &GetBulletPair(*known);
  }
  // A tree may still have the box that the other had before this step.
  if (!BoxesMeet(mBodies[a], mBodies[b]) || !needsBroadphaseCollision(first, second)) {
    return nullptr;
  }
  mBulletPairs.push_back(btBroadphasePair(*first, *second));
  return &mBulletPairs[mBulletPairs.size() - 1];
}

void PairCache::AdoptNewPairs() {
  const auto known = static_cast<int>(Count());
  if (mBulletPairs.size() == known) {
    return;
  }
  const auto rankOf = [this](const btBroadphasePair& pair) {
    return RankPair(mBodies[BodyStore::IndexOf(*pair.m_pProxy0)].id, mBodies[BodyStore::IndexOf(*pair.m_pProxy1)].id);
  };
  std::ranges::sort(std::span(&mBulletPairs[known], static_cast<std::size_t>(mBulletPairs.size() - known)), {}, rankOf);
  while (static_cast<int>(Count()) < mBulletPairs.size()) {
    const PairIndex index = Count();
    const btBroadphasePair& proxies = GetBulletPair(index);
    Pair& pair = AppendSparingly(mPairs);
    pair.a = BodyStore::IndexOf(*proxies.m_pProxy0);
    pair.b = BodyStore::IndexOf(*proxies.m_pProxy1);
    if (mBodies[pair.a].id > mBodies[pair.b].id) {
      std::swap(pair.a, pair.b);
    }
    pair.edgeInA = static_cast<std::uint32_t>(mBodies.EdgesOf(pair.a).size());
    pair.edgeInB = static_cast<std::uint32_t>(mBodies.EdgesOf(pair.b).size());
    mBodies.LinksOf(pair.a).edges.push_back({pair.b, index});
    mBodies.LinksOf(pair.b).edges.push_back({pair.a, index});
    if (mGhostCallback != nullptr) {
      mGate.RunLocked([&] { mGhostCallback->addOverlappingPair(proxies.m_pProxy0, proxies.m_pProxy1); });
    }
    Refresh(index);
  }
  // Now, so that a frame in which no pair appears allocates nothing.
  mUnsettled.Reserve(mPairs.capacity());
  mSettling.reserve(mPairs.capacity());
}

PairKind PairCache::ChooseKind(const Body& a, const Body& b) const {
  const auto spares = [this](const Body& one, const Body& other) {
    return one.role == Role::CHARACTER && mBodies.LinksOf(one.index).Spares(other.id);
  };
  if (IsSensorPair(a.settings, b.settings)) {
    return PairKind::SENSOR;
  }
  const auto ignores = [&](const Body& one, const Body& other) {
    return b.role == Role::GUEST && !mBodies.ObjectOf(one.index).checkCollideWith(&mBodies.ObjectOf(other.index));
  };
  if ((!a.IsDynamic() && !b.IsDynamic()) || spares(a, b) || spares(b, a) || ignores(a, b) || ignores(b, a)) {
    return PairKind::REPORT_ONLY;
  }
  return a.FindSoft() != nullptr || b.FindSoft() != nullptr ? PairKind::SOFT : PairKind::RIGID;
}

PairIndex PairCache::Refresh(PairIndex index) {
  Pair& pair = mPairs[index];
  const Body& a = mBodies[pair.a];
  const Body& b = mBodies[pair.b];
  pair.kind = ChooseKind(a, b);
  if (!pair.IsAnswered()) {
    pair.response.friction = a.settings.friction * b.settings.friction;
    pair.response.elasticity = a.settings.elasticity * b.settings.elasticity;
    const bool modified = (a.settings.modifiesContacts || b.settings.modifiesContacts) && b.role != Role::GUEST;
    pair.terms = modified && pair.IsSolid() ? Terms::UNASKED : Terms::USUAL;
  } else if (pair.letThrough && pair.IsSolid()) {
    pair.kind = PairKind::SENSOR;
  }
  pair.selfContained = a.geometry->IsSelfContained() && b.geometry->IsSelfContained();
  pair.fixed = !a.IsDynamic() || !b.IsDynamic();
  pair.response.rolling = FindRollingLever(a, b);
  pair.conveys = a.settings.surfaceVelocity != b.settings.surfaceVelocity;
  const bool hasBulletShape = SuitsBulletsAlgorithms(a) || SuitsBulletsAlgorithms(b);
  const Algorithm algorithm =
      !mTuned || (hasBulletShape && pair.kind == PairKind::RIGID) ? Algorithm::BULLETS : Algorithm::OURS;
  if (std::exchange(pair.algorithm, algorithm) != algorithm || (!mTuned && !pair.IsSolid())) {
    FreeAlgorithm(GetBulletPair(index));
  }
  if (!pair.IsSolid()) {
    pair.lastTouch = pair.GetTouch(a, b);
    pair.manifolds.Clear();
    pair.response.impulse = pair.tickImpulse = 0;
  }
  pair.fresh = true;
  pair.Invalidate();
  return MakeLive(index);
}

void PairCache::SetTerms(PairIndex index, const ContactSettings& terms) {
  Pair& pair = mPairs[index];
  pair.terms = pair.IsTouching() ? Terms::MET : Terms::ANSWERED;
  pair.response.friction = terms.friction;
  pair.response.elasticity = terms.elasticity;
  pair.letThrough = !terms.solid;
  Refresh(index);
}

void PairCache::ForgetTerms(PairIndex index) {
  mPairs[index].terms = Terms::UNASKED;
  mPairs[index].letThrough = false;
  Refresh(index);
}

void PairCache::Relink(PairIndex index) {
  const Pair& pair = mPairs[index];
  mBodies.LinksOf(pair.a).edges[pair.edgeInA].pair = index;
  mBodies.LinksOf(pair.b).edges[pair.edgeInB].pair = index;
  if (IsSettled(pair.state)) {
    mUnsettled.Remove(index);
  } else {
    mUnsettled.Add(index);
  }
}

void PairCache::Swap(PairIndex one, PairIndex two) {
  if (one != two) {
    std::swap(mPairs[one], mPairs[two]);
    std::swap(GetBulletPair(one), GetBulletPair(two));
    Relink(one);
    Relink(two);
  }
}

PairIndex PairCache::MakeLive(PairIndex pair) {
  if (pair < mLiveCount) {
    return pair;
  }
  Swap(pair, mLiveCount);
  return mLiveCount++;
}

void PairCache::MakeDormant(PairIndex pair) {
  DALI_ASSERT(pair < mLiveCount);
  Swap(pair, --mLiveCount);
}

// The body's last edge takes the place of the one that goes.
void PairCache::Unlink(BodyIndex body, std::uint32_t edge) {
  auto& edges = mBodies.LinksOf(body).edges;
  Pair& last = mPairs[edges.back().pair];
  (last.a == body ? last.edgeInA : last.edgeInB) = edge;
  edges[edge] = edges.back();
  edges.pop_back();
}

void PairCache::Remove(PairIndex index) {
  DALI_ASSERT(!IsCollecting() && mPairs[index].state == TouchState::APART);
  btBroadphasePair& proxies = GetBulletPair(index);
  FreeAlgorithm(proxies);
  if (mGhostCallback != nullptr) {
    mGate.RunLocked([&] { mGhostCallback->removeOverlappingPair(proxies.m_pProxy0, proxies.m_pProxy1, mDispatcher); });
  }
  Unlink(mPairs[index].a, mPairs[index].edgeInA);
  Unlink(mPairs[index].b, mPairs[index].edgeInB);
  const auto fillFrom = [&](PairIndex from) {
    if (from != index) {
      mPairs[index] = std::move(mPairs[from]);
      GetBulletPair(index) = GetBulletPair(from);
      Relink(std::exchange(index, from));
    }
    mUnsettled.Remove(index);
  };
  if (index < mLiveCount) {
    fillFrom(--mLiveCount);
  }
  fillFrom(Count() - 1);
  mPairs.pop_back();
  mBulletPairs.pop_back();
}

void PairCache::RemoveDistantPairs(BodyIndex body) {
  for (std::size_t at = mBodies.EdgesOf(body).size(); at-- > 0;) {
    const auto [other, pair] = mBodies.EdgesOf(body)[at];
    if (!BoxesMeet(mBodies[body], mBodies[other]) && mPairs[pair].state == TouchState::APART) {
      Remove(pair);
    }
  }
}

void* PairCache::removeOverlappingPair(btBroadphaseProxy* /*first*/, btBroadphaseProxy* /*second*/,
                                       btDispatcher* /*dispatcher*/) {
  Call("btOverlappingPairCache::removeOverlappingPair").Refuse("only the world's broadphase removes pairs");
}

void PairCache::removeOverlappingPairsContainingProxy(btBroadphaseProxy* proxy, btDispatcher* /*dispatcher*/) {
  // Bullet calls this once a leaving body has no pairs left. For any other they would only be made again.
  FreeAlgorithms(BodyStore::IndexOf(*proxy));
}

btBroadphasePair* PairCache::findPair(btBroadphaseProxy* first, btBroadphaseProxy* second) {
  const std::optional<PairIndex> pair = Find(BodyStore::IndexOf(*first), BodyStore::IndexOf(*second));
  return pair ? &GetBulletPair(*pair) : nullptr;
}

void PairCache::FreeAlgorithm(btBroadphasePair& pair) {
  if (btCollisionAlgorithm* algorithm = std::exchange(pair.m_algorithm, nullptr)) {
    algorithm->~btCollisionAlgorithm();
    mDispatcher->freeCollisionAlgorithm(algorithm);
  }
}

void PairCache::FreeAlgorithms(BodyIndex body) {
  for (const ContactEdge& edge : mBodies.EdgesOf(body)) {
    FreeAlgorithm(GetBulletPair(edge.pair));
  }
}

void PairCache::RenewGhostPairs(BodyIndex body) {
  if (mGhostCallback == nullptr) {
    return;
  }
  mGate.RunLocked([this, body] {
    for (const ContactEdge& edge : mBodies.EdgesOf(body)) {
      const btBroadphasePair& proxies = GetBulletPair(edge.pair);
      mGhostCallback->removeOverlappingPair(proxies.m_pProxy0, proxies.m_pProxy1, mDispatcher);
      mGhostCallback->addOverlappingPair(proxies.m_pProxy0, proxies.m_pProxy1);
    }
  });
}

void PairCache::DropCallbacks() {
  mFilter = &mOwnFilter;
  if (std::exchange(mGhostCallback, nullptr) != nullptr) {
    btGhostPairCallback ghosts;
    for (PairIndex pair = 0; pair < Count(); ++pair) {
      ghosts.removeOverlappingPair(GetBulletPair(pair).m_pProxy0, GetBulletPair(pair).m_pProxy1, mDispatcher);
    }
  }
}

void PairCache::cleanOverlappingPair(btBroadphasePair& pair, btDispatcher* /*dispatcher*/) {
  mGate.RequireOpen("btOverlappingPairCache::cleanOverlappingPair");
  FreeAlgorithm(pair);
}

void PairCache::cleanProxyFromPairs(btBroadphaseProxy* proxy, btDispatcher* /*dispatcher*/) {
  if (const BodyIndex body = BodyStore::IndexOf(*proxy); !mBodies.EdgesOf(body).empty()) {
    mGate.RequireOpen("btOverlappingPairCache::cleanProxyFromPairs");
    FreeAlgorithms(body);
  }
}

void PairCache::processAllOverlappingPairs(btOverlapCallback* callback, btDispatcher* /*dispatcher*/) {
  mGate.RunLocked([&] {
    for (PairIndex pair = 0; pair < Count(); ++pair) {
      callback->processOverlap(GetBulletPair(pair));
    }
  });
}

void PairCache::Report(const Pair& pair, const Touch& touch, std::vector<PairReport>& reports) const {
  // Guests have the highest ids, so B is one if either is.
  if (mBodies[pair.b].role != Role::GUEST) {
    reports.push_back(MakeReport(pair, touch));
  }
}

void PairCache::Interrupt(PairIndex index) {
  Pair& pair = mPairs[index];
  mUnsettled.Remove(index);
  if (WasReported(std::exchange(pair.state, TouchState::APART))) {
    --mContactCount;
    if (mBodies[pair.b].role != Role::GUEST) {
      mGate.listener.OnInterrupted(MakeReport(pair, pair.GetTouch(mBodies[pair.a], mBodies[pair.b])));
    }
  }
}

void PairCache::TakeTransitions(std::vector<PairReport>& reports) {
  mUnsettled.MoveInto(mSettling);
  for (const PairIndex index : mSettling) {
    Pair& pair = mPairs[index];
    const bool wasReported = WasReported(std::exchange(pair.state, AfterTick(pair.state)));
    if (WasReported(pair.state) != wasReported) {
      mContactCount = wasReported ? mContactCount - 1 : mContactCount + 1;
      Report(pair, pair.lastTouch, reports);
    }
    if (!IsSettled(pair.state)) {
      mUnsettled.Add(index);
    }
  }
}

void PairCache::ReleaseScratch() {
  mUnsettled.ReleaseScratch();
  Release(mSettling);
  ShrinkSparingly(mPairs);
}

void PairCache::Validate() const {
  DALI_ASSERT(mBulletPairs.size() == static_cast<int>(Count()));
  std::size_t contacts = 0;
  for (PairIndex index = 0; index < Count(); ++index) {
    const Pair& pair = mPairs[index];
    const btBroadphasePair& proxies = mBulletPairs[static_cast<int>(index)];
    DALI_ASSERT(mBodies[pair.a].id < mBodies[pair.b].id);
    DALI_ASSERT(mBodies.EdgesOf(pair.a)[pair.edgeInA].pair == index &&
                mBodies.EdgesOf(pair.b)[pair.edgeInB].pair == index);
    DALI_ASSERT(pair.Other(BodyStore::IndexOf(*proxies.m_pProxy0)) == BodyStore::IndexOf(*proxies.m_pProxy1));
    DALI_ASSERT(mUnsettled.Contains(index) == !IsSettled(pair.state));
    const bool lost = mBodies[pair.a].IsLost() || mBodies[pair.b].IsLost();
    DALI_ASSERT(index < mLiveCount || lost || !(pair.fresh || mBodies.IsAwake(pair.a) || mBodies.IsAwake(pair.b)));
    contacts += WasReported(pair.state) ? 1 : 0;
  }
  DALI_ASSERT(contacts == mContactCount);
}

}  // namespace DaliDynamics::Internal
