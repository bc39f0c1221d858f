#include <dali-dynamics/internal/bullet/joint.h>
#include <dali-dynamics/internal/bullet/pair-cache.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

bool AreJointedApart(const Body& a, const Body& b) {
  const Body& fewer = a.joints.size() < b.joints.size() ? a : b;
  const Body& other = &fewer == &a ? b : a;
  return std::any_of(fewer.joints.begin(), fewer.joints.end(),
                     [&](const Joint* joint) { return !joint->settings.collide && &joint->Other(fewer) == &other; });
}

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
  const Body& a = static_cast<Proxy*>(first)->GetBody();
  const Body& b = static_cast<Proxy*>(second)->GetBody();
  if (!ShouldCollide(a.settings.filter, b.settings.filter) || a.lost || b.lost ||
      (a.settings.sensor && b.settings.sensor)) {
    return false;
  }
  if (a.motion == Motion::STATIC && b.motion == Motion::STATIC && !IsSensorPair(a.settings, b.settings)) {
    return false;
  }
  return !AreJointedApart(a, b);
}

btBroadphasePair* PairCache::addOverlappingPair(btBroadphaseProxy* first, btBroadphaseProxy* second) {
  Body* a = &static_cast<Proxy*>(first)->GetBody();
  Body* b = &static_cast<Proxy*>(second)->GetBody();
  if (AreLinked(*a, *b) || !needsBroadphaseCollision(first, second)) {
    return nullptr;
  }
  if (mFree.empty()) {
    mFree.push_back(&mPool.emplace_back());
    // Now, so that a frame in which no pair appears allocates nothing.
    mFree.reserve(std::bit_ceil(mPool.size()));
    changed.Reserve(mPool.size());
    live.Reserve(mPool.size());
  }
  Pair& pair = *mFree.back();
  mFree.pop_back();
  pair.a = a->id < b->id ? a : b;
  pair.b = a->id < b->id ? b : a;
  pair.linkInA = static_cast<std::uint32_t>(pair.a->links.size());
  pair.linkInB = static_cast<std::uint32_t>(pair.b->links.size());
  a->links.push_back({b, &pair});
  b->links.push_back({a, &pair});
  Refresh(pair);
  return nullptr;
}

void PairCache::Remove(Pair& pair) {
  Unlink(*pair.a, pair.linkInA);
  Unlink(*pair.b, pair.linkInB);
  live.Remove(pair);
  changed.Remove(pair);
  pair = Pair();
  mFree.push_back(&pair);
}

void PairCache::Refresh(Pair& pair) {
  const BodySettings& a = pair.a->settings;
  const BodySettings& b = pair.b->settings;
  pair.friction = a.friction * b.friction;
  pair.elasticity = a.elasticity * b.elasticity;
  pair.sensor = IsSensorPair(a, b);
  pair.solid = !pair.sensor && (pair.a->IsDynamic() || pair.b->IsDynamic());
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
