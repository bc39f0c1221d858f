#include <dali-dynamics/internal/bullet/joint.h>
#include <dali-dynamics/internal/bullet/pair-cache.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

bool AreLinked(const Body& a, const Body& b) {
  const Body& fewer = a.links.size() < b.links.size() ? a : b;
  const Body* other = &fewer == &a ? &b : &a;
  return std::any_of(fewer.links.begin(), fewer.links.end(),
                     [other](const Body::Link& link) { return link.other == other; });
}

void Unlink(Body& body, std::uint32_t place) {
  const Body::Link last = body.links.back();
  (last.pair->a == &body ? last.pair->linkInA : last.pair->linkInB) = place;
  body.links[place] = last;
  body.links.pop_back();
}

}  // namespace

bool FilterCallback::needBroadphaseCollision(btBroadphaseProxy* first, btBroadphaseProxy* second) const {
  ++calls;
  const Body& a = *static_cast<const Body*>(first->m_clientObject);
  const Body& b = *static_cast<const Body*>(second->m_clientObject);
  if (!ShouldCollide(a.settings.filter, b.settings.filter) || a.lost || b.lost ||
      (a.settings.sensor && b.settings.sensor)) {
    return false;
  }
  if (a.motion == Motion::STATIC && b.motion == Motion::STATIC && !IsSensorPair(a.settings, b.settings)) {
    return false;
  }
  return !AreJointedApart(a, b);
}

bool PairCache::Admits(Body& a, Body& b) const {
  // A proxy for each body would only repeat its leaf.
  std::array<btBroadphaseProxy, 2> proxies;
  proxies[0].m_clientObject = &a;
  proxies[1].m_clientObject = &b;
  return needsBroadphaseCollision(&proxies.front(), &proxies.back());
}

void PairCache::Offer(Body& first, Body& second) {
  if (AreLinked(first, second) || !Admits(first, second)) {
    return;
  }
  Pair& pair = mPool.Take();
  // Now, so that a frame in which no pair appears allocates nothing.
  changed.Reserve(mPool.CountInUse());
  live.Reserve(mPool.CountInUse());
  pair.a = first.id < second.id ? &first : &second;
  pair.b = first.id < second.id ? &second : &first;
  pair.linkInA = static_cast<std::uint32_t>(pair.a->links.size());
  pair.linkInB = static_cast<std::uint32_t>(pair.b->links.size());
  first.links.push_back({&second, &pair});
  second.links.push_back({&first, &pair});
  Refresh(pair);
}

void PairCache::ReleaseScratch() {
  live.Sweep([](const Pair& pair) { return pair.fresh || pair.a->awake || pair.b->awake; });
  live.ReleaseScratch();
  changed.ReleaseScratch();
  mPool.ReleaseScratch();
}

void PairCache::Remove(Pair& pair) {
  Unlink(*pair.a, pair.linkInA);
  Unlink(*pair.b, pair.linkInB);
  live.Remove(pair);
  changed.Remove(pair);
  pair = Pair();
  mPool.Give(pair);
}

void PairCache::Refresh(Pair& pair) {
  const BodySettings& a = pair.a->settings;
  const BodySettings& b = pair.b->settings;
  pair.friction = a.friction * b.friction;
  pair.elasticity = a.elasticity * b.elasticity;
  pair.sensor = IsSensorPair(a, b);
  pair.solid = !pair.sensor && (pair.a->IsDynamic() || pair.b->IsDynamic()) && !pair.a->Spares(*pair.b) &&
               !pair.b->Spares(*pair.a);
  pair.soft = pair.solid && (pair.a->FindSoft() != nullptr || pair.b->FindSoft() != nullptr);
  if (!pair.solid) {
    pair.lastTouch = pair.GetTouch();
    pair.manifolds.Assign({});
    pair.impulse = 0;
  }
  pair.fresh = true;
  pair.Invalidate();
  live.Add(pair);
}

}  // namespace DaliDynamics::Internal
