#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <dali-dynamics/internal/bullet/pair-cache.h>
#include <dali-dynamics/internal/bullet/tree-editor.h>

#include <map>

namespace DaliDynamics::Internal {

/// Bullet's tree broadphase, made to touch only the bodies that move. A filter that many bodies share gets a tree of
/// its own, which the bodies that it refuses never search.
class Broadphase : public btDbvtBroadphase {
 public:
  explicit Broadphase(PairCache& pairs) : btDbvtBroadphase(&pairs), mPairs(pairs) {}

  void Insert(Body& body);
  void Erase(Body& body);
  /// Makes its box cover a region, with room to go on as far again a few times. Returns whether the box changed.
  bool Cover(Body& body, const Box& region, const btVector3& motion);
  /// Makes the pairs that its box now calls for.
  void FindPairs(Body& body);
  /// Drops its pairs whose boxes have parted, unless they still owe an event.
  void DropDistantPairs(Body& body);
  /// Makes its box cover where it is, and where queries see it. Returns whether the box changed.
  bool CoverInPlace(Body& body);
  void ReleaseScratch() { mEditor.ReleaseScratch(); }

  /// Visits the bodies of those groups whose boxes pass a test, and any enclosure.
  template <typename Test, typename Visitor>
  void Search(std::uint32_t groups, const Test& test, const Visitor& visit) const {
    SearchTrees([groups](const CollisionFilter& filter) { return (filter.group & groups) != 0; }, test, visit);
    if (mEnclosure != nullptr) {
      visit(*mEnclosure);
    }
  }

  /// Visits the bodies that a filter may meet whose boxes reach a region, and others whose filters are yet to be
  /// tested.
  template <typename Visitor>
  void SearchFor(const CollisionFilter& own, const Box& region, const Visitor& visit) const {
    SearchTrees([&own](const CollisionFilter& filter) { return ShouldCollide(filter, own); },
                [&region](const Box& box) { return Intersect(region, box); }, visit);
    if (mEnclosure != nullptr && mEnclosure->geometry->WallsReach(region)) {
      visit(*mEnclosure);
    }
  }

 private:
  struct Layer {
    CollisionFilter filter;
    std::unique_ptr<btDbvt> tree;
  };

  template <typename Admits, typename Test, typename Visitor>
  void SearchTrees(const Admits& admits, const Test& test, const Visitor& visit) const {
    const auto visitLeaf = [&visit](const btDbvtNode& leaf) { visit(*static_cast<Body*>(leaf.data)); };
    SearchTree(m_sets[FIXED_SET], test, visitLeaf);
    SearchTree(m_sets[DYNAMIC_SET], test, visitLeaf);
    for (const Layer& layer : mLayers) {
      if (admits(layer.filter)) {
        SearchTree(*layer.tree, test, visitLeaf);
      }
    }
  }
  btDbvt& ChooseTree(const Body& body);

  PairCache& mPairs;
  TreeEditor mEditor;
  std::vector<Layer> mLayers;
  std::map<CollisionFilter, int> mArrivals;  // in the mixed tree, by filter
  Body* mEnclosure = nullptr;                // in no tree, since its walls have no ends
};

}  // namespace DaliDynamics::Internal
