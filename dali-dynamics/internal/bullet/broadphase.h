#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <dali-dynamics/internal/bullet/pair-cache.h>
#include <dali-dynamics/internal/bullet/tree-editor.h>

#include <map>
#include <optional>

namespace DaliDynamics::Internal {

/// Bullet's tree broadphase, made to touch only the bodies that move. Each kind of body that is common gets a tree of
/// its own, which the bodies that cannot meet it never search.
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
    SearchTrees(InGroups{groups}, test, visit);
    if (mEnclosure != nullptr) {
      visit(*mEnclosure);
    }
  }

  /// The same for boxes whose distance is at most 1, and at most what `visit` last returned. Near ones tend to come
  /// first.
  template <typename Distance, typename Visitor>
  void SearchNearFirst(std::uint32_t groups, const Distance& distanceTo, const Visitor& visit) const {
    float limit = mEnclosure != nullptr ? visit(*mEnclosure) : 1;
    ForEachTree(InGroups{groups}, [&](const btDbvt& tree) {
      limit = SearchTreeNearFirst(tree, limit, distanceTo,
                                  [&visit](const btDbvtNode& leaf) { return visit(BodyOf(leaf)); });
    });
  }

  /// Visits the bodies that a filter may meet whose boxes reach a region, and others whose filters are yet to be
  /// tested.
  template <typename Visitor>
  void SearchFor(const CollisionFilter& own, const Box& region, const Visitor& visit) const {
    SearchTrees([&own](const Kind& kind) { return !kind.filter || ShouldCollide(*kind.filter, own); },
                [&region](const Box& box) { return Intersect(region, box); }, visit);
    if (mEnclosure != nullptr && mEnclosure->geometry->WallsReach(region)) {
      visit(*mEnclosure);
    }
  }

 private:
  /// What decides for many bodies at once that they cannot meet others.
  struct Kind {
    static Kind Of(const Body& body);
    bool MayMeet(const Kind& other) const;
    auto operator<=>(const Kind&) const = default;

    std::optional<CollisionFilter> filter;  // none for a tree of many filters
    bool sensor = false;
    bool inert = false;  // static, and senses nothing
  };
  struct Layer {
    Kind kind;
    std::unique_ptr<btDbvt> tree;
  };
  struct InGroups {
    bool operator()(const Kind& kind) const { return !kind.filter || (kind.filter->group & groups) != 0; }
    std::uint32_t groups;
  };

  static Body& BodyOf(const btDbvtNode& leaf) { return *static_cast<Body*>(leaf.data); }

  template <typename Admits, typename Visitor>
  void ForEachTree(const Admits& admits, const Visitor& visit) const {
    if (admits(Kind{std::nullopt, false, true})) {
      visit(m_sets[FIXED_SET]);
    }
    visit(m_sets[DYNAMIC_SET]);
    for (const Layer& layer : mLayers) {
      if (admits(layer.kind)) {
        visit(*layer.tree);
      }
    }
  }
  template <typename Admits, typename Test, typename Visitor>
  void SearchTrees(const Admits& admits, const Test& test, const Visitor& visit) const {
    ForEachTree(admits, [&](const btDbvt& tree) {
      SearchTree(tree, test, [&visit](const btDbvtNode& leaf) { visit(BodyOf(leaf)); });
    });
  }
  btDbvt& ChooseTree(const Body& body);

  PairCache& mPairs;
  TreeEditor mEditor;
  std::vector<Layer> mLayers;
  std::map<Kind, int> mArrivals;  // in the mixed tree
  Body* mEnclosure = nullptr;     // in no tree, since its walls have no ends
};

}  // namespace DaliDynamics::Internal
