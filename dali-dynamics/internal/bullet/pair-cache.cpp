#include <BulletCollision/BroadphaseCollision/btCollisionAlgorithm.h>
#include <BulletCollision/BroadphaseCollision/btDispatcher.h>
#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <dali-dynamics/internal/bullet/overcrowding.h>
#include <dali-dynamics/internal/bullet/pair-cache.h>
#include <dali-dynamics/internal/common/sort.h>

namespace DaliDynamics::Internal {
namespace {

// A boundary's box overlaps every other box, so its walls are tested instead.
bool IsClearOfWalls(const Body& a, const Body& b) {
  return (a.geometry->IsEnclosure() && !Reaches(a, b.GetBox())) ||
         (b.geometry->IsEnclosure() && !Reaches(b, a.GetBox()));
}

}  // namespace

PairCache::PairCache(BodyStore& bodies, const JointStore& joints, PairStore& pairs, ChangeLock& changeLock)
    : mBodies(bodies), mPairs(pairs), mChangeLock(changeLock), mOwnFilter(bodies, joints) {}

bool PairCache::needsBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const {
  const Body& a = mBodies[BodyStore::IndexOf(*first)];
  const Body& b = mBodies[BodyStore::IndexOf(*second)];
  if (a.IsLost() || b.IsLost() || Overcrowding::KeepsApart(a, b)) {
    return false;
  }
  // An object can ignore another only if the program has access to the Bullet objects.
  if (mBodies.WritesInFull() && !(a.object->checkCollideWith(b.object) && b.object->checkCollideWith(a.object))) {
    return false;
  }
  ++mFilterTests;
  if (UsesDefaultFilter()) {
    return mFilter->needBroadphaseCollision(first, second);
  }
  bool allowed = false;
  mChangeLock.RunLocked([&] { allowed = mFilter->needBroadphaseCollision(first, second); });
  return allowed;
}

bool PairCache::Admits(BodyIndex a, BodyIndex b) const {
  return needsBroadphaseCollision(mBodies.ObjectOf(a).getBroadphaseHandle(), mBodies.ObjectOf(b).getBroadphaseHandle());
}

void PairCache::setOverlapFilterCallback(btOverlapFilterCallback* callback) {
  mChangeLock.RequireUnlocked("btOverlappingPairCache::setOverlapFilterCallback");
  mFilter = callback != nullptr ? callback : &mOwnFilter;
  mFilterChanged = true;
  mChangeLock.listener.OnFrameNeeded();
}

void PairCache::BeginSearch(BodyIndex searcher) {
  mSearcher = searcher;
  if (++mSearch == 0) {
    mSeenInSearch.clear();
    mSearch = 1;
  }
  mSeenInSearch.resize(mBodies.motions.GetEndIndex());
  for (const ContactEdge& edge : mBodies[searcher].GetEdges()) {
    mSeenInSearch[static_cast<std::size_t>(edge.other)] = mSearch;
  }
}

// Returns null for a pair that already exists. The broadphase ignores the result, so looking the pair up would be
// wasted.
btBroadphasePair* PairCache::addOverlappingPair(btBroadphaseProxy* first, btBroadphaseProxy* second) {
  if (!IsCollecting()) {
    Call("btOverlappingPairCache::addOverlappingPair").Refuse("only the world's broadphase adds pairs");
  }
  const BodyIndex a = BodyStore::IndexOf(*first);
  const BodyIndex b = BodyStore::IndexOf(*second);
  if (std::exchange(mSeenInSearch[static_cast<std::size_t>(a == mSearcher ? b : a)], mSearch) == mSearch) {
    return nullptr;
  }
  // The tree may still hold the other body's box from before this step, so test the current boxes.
  if (!mBodies.motions.BoxesMeet(a, b) || IsClearOfWalls(mBodies[a], mBodies[b]) ||
      !needsBroadphaseCollision(first, second)) {
    return nullptr;
  }
  const PairIndex index = Add(a, b);
  if (!mBodies.motions.Of(a).dynamic && !mBodies.motions.Of(b).dynamic) {
    mPairs.Refresh(index);  // so it is tested even if both rest by the next step
  }
  return &GetBulletPair(index);
}

PairIndex PairCache::Add(BodyIndex a, BodyIndex b) {
  const PairIndex index = mPairs.Add(a, b);
  mPairs[index].placeInCache = static_cast<std::uint32_t>(mBulletPairs.size());
  mBulletPairs.push_back(
      btBroadphasePair(*mBodies.ObjectOf(a).getBroadphaseHandle(), *mBodies.ObjectOf(b).getBroadphaseHandle()));
  btBroadphasePair& proxies = GetBulletPair(index);
  proxies.m_internalTmpValue = static_cast<int>(index);
  for (const BodyIndex body : {a, b}) {
    mEnclosure = mBodies[body].geometry->IsEnclosure() ? body : mEnclosure;
  }
  if (mGhostCallback != nullptr) {
    mChangeLock.RunLocked([&] { mGhostCallback->addOverlappingPair(proxies.m_pProxy0, proxies.m_pProxy1); });
  }
  return index;
}

void PairCache::Refresh(PairIndex index) {
  const Pair& pair = mPairs[index];
  const Algorithm before = pair.algorithm;
  mPairs.Refresh(index);
  if (pair.algorithm != before || (pair.algorithm == Algorithm::BULLETS && !pair.IsSolid())) {
    FreeAlgorithm(GetBulletPair(index));
  }
}

void PairCache::SetEmbedded(PairIndex index, bool embedded) {
  if (std::exchange(mPairs[index].embedded, embedded) != embedded) {
    mPairs.DropContacts(index);
    Refresh(index);
  }
}

// Bullet's last pair takes the place of the removed pair.
void PairCache::Remove(PairIndex index) {
  DALI_ASSERT(!IsCollecting());
  btBroadphasePair& proxies = GetBulletPair(index);
  FreeAlgorithm(proxies);
  if (mGhostCallback != nullptr) {
    mChangeLock.RunLocked(
        [&] { mGhostCallback->removeOverlappingPair(proxies.m_pProxy0, proxies.m_pProxy1, mDispatcher); });
  }
  proxies = mBulletPairs[mBulletPairs.size() - 1];
  mPairs[static_cast<PairIndex>(proxies.m_internalTmpValue)].placeInCache = mPairs[index].placeInCache;
  mBulletPairs.pop_back();
  mPairs.Remove(index);
}

void PairCache::RemoveAll() {
  while (mPairs.Count() > 0) {
    const PairIndex last = GetPairs().back();
    mPairs.Interrupt(last);
    Remove(last);
  }
}

void PairCache::RemoveDistantPairs(const Body& body) {
  mParted.clear();
  mBodies.motions.ListPartedPairs(body, mParted);
  for (const auto [other, pair] : body.GetEdges().first(mEnclosure != BodyIndex::NONE ? body.edges.size() : 0)) {
    if ((other == mEnclosure || body.index == mEnclosure) && IsClearOfWalls(body, mBodies[other])) {
      mParted.push_back(pair);
    }
  }
  for (const PairIndex pair : mParted) {
    if (mPairs[pair].state == TouchState::APART) {
      Remove(pair);
    }
  }
}

void* PairCache::removeOverlappingPair(btBroadphaseProxy* /*first*/, btBroadphaseProxy* /*second*/,
                                       btDispatcher* /*dispatcher*/) {
  Call("btOverlappingPairCache::removeOverlappingPair").Refuse("only the world's broadphase removes pairs");
}

void PairCache::removeOverlappingPairsContainingProxy(btBroadphaseProxy* proxy, btDispatcher* /*dispatcher*/) {
  // Bullet calls this for a body that is being removed, which has no pairs left by then. Any other body keeps its
  // pairs, since they would only be made again.
  FreeAlgorithms(mBodies[BodyStore::IndexOf(*proxy)]);
}

btBroadphasePair* PairCache::findPair(btBroadphaseProxy* first, btBroadphaseProxy* second) {
  const PairIndex pair = mPairs.Find(BodyStore::IndexOf(*first), BodyStore::IndexOf(*second));
  return pair != PairIndex::NONE ? &GetBulletPair(pair) : nullptr;
}

void PairCache::FreeAlgorithm(btBroadphasePair& pair) {
  if (btCollisionAlgorithm* algorithm = std::exchange(pair.m_algorithm, nullptr)) {
    algorithm->~btCollisionAlgorithm();
    mDispatcher->freeCollisionAlgorithm(algorithm);
  }
}

void PairCache::FreeAlgorithms(const Body& body) {
  for (const ContactEdge& edge : body.GetEdges()) {
    FreeAlgorithm(GetBulletPair(edge.pair));
  }
}

void PairCache::RenewGhostPairs(const Body& body) {
  if (mGhostCallback == nullptr) {
    return;
  }
  mChangeLock.RunLocked([&] {
    for (const ContactEdge& edge : body.GetEdges()) {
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
    for (const PairIndex pair : GetPairs()) {
      ghosts.removeOverlappingPair(GetBulletPair(pair).m_pProxy0, GetBulletPair(pair).m_pProxy1, mDispatcher);
    }
  }
}

void PairCache::cleanOverlappingPair(btBroadphasePair& pair, btDispatcher* /*dispatcher*/) {
  mChangeLock.RequireUnlocked("btOverlappingPairCache::cleanOverlappingPair");
  FreeAlgorithm(pair);
}

void PairCache::cleanProxyFromPairs(btBroadphaseProxy* proxy, btDispatcher* /*dispatcher*/) {
  if (const Body& body = mBodies[BodyStore::IndexOf(*proxy)]; !body.edges.empty()) {
    mChangeLock.RequireUnlocked("btOverlappingPairCache::cleanProxyFromPairs");
    FreeAlgorithms(body);
  }
}

void PairCache::processAllOverlappingPairs(btOverlapCallback* callback, btDispatcher* /*dispatcher*/) {
  mChangeLock.RunLocked([&] {
    for (int place = 0; place < mBulletPairs.size(); ++place) {
      callback->processOverlap(mBulletPairs[place]);
    }
  });
}

void PairCache::SerializeEnds(BodyArchive& bodies, PairIndex& index) {
  const bool loading = bodies.archive.IsLoading();
  BodyIndex a = loading ? BodyIndex::NONE : mPairs[index].a;
  BodyIndex b = loading ? BodyIndex::NONE : mPairs[index].b;
  bodies.Index("a", a);
  bodies.Index("b", b);
  if (loading) {
    bodies.archive.Require(mBodies[a].id < mBodies[b].id, "b", "does not have the higher id");
    index = bodies.archive.IsFile() ? mPairs.Find(a, b) : PairIndex::NONE;
    index = index != PairIndex::NONE ? index : Add(a, b);
  }
}

// A file's model section has the pairs that touch or that a contact modifier has answered. The warm section has every
// pair, with its contacts.
void PairCache::Serialize(BodyArchive& bodies, std::vector<PairIndex>& outdated) {
  Archive& archive = bodies.archive;
  std::vector<PairIndex> all;
  all.reserve(mPairs.Count());
  std::ranges::copy_if(GetPairs(), std::back_inserter(all),
                       [&](PairIndex pair) { return bodies.IsSaved(mPairs[pair].b); });
  if (archive.IsFile()) {
    Sort(all, {}, [this](PairIndex pair) { return std::pair(mBodies[mPairs[pair].a].id, mBodies[mPairs[pair].b].id); });
    std::vector<PairIndex> touching = all;
    std::erase_if(touching, [this](PairIndex pair) {
      return mPairs[pair].state == TouchState::APART && !mPairs[pair].IsAnswered();
    });
    archive.Groups("contacts", touching, [&](PairIndex& index) {
      SerializeEnds(bodies, index);
      mPairs.SerializeTouch(archive, index);
    });
  }
  archive.Warm([&] {
    archive.Items("pairs", all, [&](PairIndex& index) {
      SerializeEnds(bodies, index);
      if (!mPairs.SerializeWhole(archive, index)) {
        outdated.push_back(index);
      }
    });
    archive.Require(all.size() == mPairs.Count(), "pairs", "lack a contact");
  });
}

void PairCache::Validate() const {
  DALI_ASSERT(static_cast<std::size_t>(mBulletPairs.size()) == mPairs.Count());
  std::size_t contacts = 0;
  for (const PairIndex index : GetPairs()) {
    const Pair& pair = mPairs[index];
    const btBroadphasePair& proxies = mBulletPairs[static_cast<int>(pair.placeInCache)];
    DALI_ASSERT(pair.Other(BodyStore::IndexOf(*proxies.m_pProxy0)) == BodyStore::IndexOf(*proxies.m_pProxy1));
    mPairs.Validate(index);
    contacts += WasReported(pair.state) ? 1 : 0;
  }
  DALI_ASSERT(contacts == mPairs.CountContacts());
}

}  // namespace DaliDynamics::Internal
