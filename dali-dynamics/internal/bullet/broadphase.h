#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <dali-dynamics/internal/bullet/overcrowding.h>
#include <dali-dynamics/internal/bullet/pair-cache.h>
#include <dali-dynamics/internal/common/prefetch.h>
#include <dali-dynamics/internal/common/workers.h>

#include <map>

namespace DaliDynamics::Internal {

/// Bullet's tree broadphase. It makes every proxy, and finds the pairs of a moving one as it moves it. Static bodies
/// are in its fixed set and the others in its dynamic set. Beside those, each crowd that refuses its own kind has a
/// tree that its members never search.
class Broadphase final : public btDbvtBroadphase {
 public:
  Broadphase(BodyStore& bodies, PairCache& pairs, const ChangeLock& changeLock);
  Broadphase(const Broadphase&) = delete;
  Broadphase& operator=(const Broadphase&) = delete;
  ~Broadphase() override { UpdateTrees(); }

  /// Makes a body's box cover where it is, and where queries see it. Returns whether the box changed; if so its proxy
  /// must be moved.
  bool CoverInPlace(const Body& body) const;

  /// Gives new boxes to bodies whose expected paths have left theirs. The next calculateOverlappingPairs() moves their
  /// proxies.
  void CoverPaths(std::span<const BodyIndex> strayed);

  /// For a body that did not go as expected. It adds the pairs on its way.
  void CoverTakenPath(const Body& body);

  /// Moves its proxy to its box, and adds the pairs that the box calls for.
  void MoveAndFindPairs(BodyIndex index);
  void Move(BodyIndex body);
  void FindPairs(BodyIndex index);
  /// Takes on its changed filter or kind of motion.
  void Reclassify(BodyIndex index);

  /// Proxies enter and leave the trees only when those are next used, since many go faster together.
  void UpdateTrees() {
    if (!mArriving.empty()) {
      PlantArrivals();
    }
    if (!mRetired.empty()) {
      DestroyRetired();
    }
  }

  /// Visits the bodies that may be in those groups, and whose boxes pass a test.
  template <typename Test, typename Visitor>
  void Search(std::uint32_t groups, const Test& test, const Visitor& visit) {
    ForEachTree(InGroups{groups}, [&](const btDbvt& tree) {
      SearchTree(tree, test, [&visit](const btDbvtNode& leaf) { visit(BodyStore::IndexOf(ProxyOf(leaf))); });
    });
  }

  /// The same for boxes whose distance is at most 1, and at most what `visit` last returned. Near ones tend to come
  /// first.
  template <typename Distance, typename Visitor>
  void SearchNearFirst(std::uint32_t groups, const Distance& distanceTo, const Visitor& visit) {
    float limit = 1;
    ForEachTree(InGroups{groups}, [&](const btDbvt& tree) {
      limit = SearchTreeNearFirst(tree, limit, distanceTo, [&visit](const btDbvtNode& leaf) {
        return visit(BodyStore::IndexOf(ProxyOf(leaf)));
      });
    });
  }

  /// Visits the bodies whose boxes reach a region, but for crowds that a body cannot meet.
  template <typename Visitor>
  void SearchFor(const Body& body, const Box& region, const Visitor& visit) {
    ForEachTree(MetBy(body), [&](const btDbvt& tree) {
      SearchTree(
          tree, [&region](const Box& box) { return BoxesOverlap(region, box); },
          [&visit](const btDbvtNode& leaf) { visit(BodyStore::IndexOf(ProxyOf(leaf))); });
    });
  }

  /// Visits the bodies that may move, are not in a crowd that a body cannot meet or in a crush's, and whose boxes
  /// pass a test.
  template <typename Test, typename Visitor>
  void SearchPeers(const Body& body, const Test& test, const Visitor& visit) {
    const auto admits = [&body](const Kind& kind) {
      return !kind.inert && !kind.overcrowded && !kind.sensor &&
             (!kind.filter || ShouldCollide(body.settings.filter, *kind.filter));
    };
    ForEachTree(admits, [&](const btDbvt& tree) {
      SearchTree(tree, test, [&visit](const btDbvtNode& leaf) { visit(BodyStore::IndexOf(ProxyOf(leaf))); });
    });
  }

  /// The body that the world is adding or removing. A proxy is made or destroyed for no other.
  BodyIndex changing = BodyIndex::NONE;
  Overcrowding overcrowding;

  btBroadphaseProxy* createProxy(const btVector3& lower, const btVector3& upper, int shapeType, void* object, int group,
                                 int mask, btDispatcher* dispatcher) override;
  void destroyProxy(btBroadphaseProxy* proxy, btDispatcher* dispatcher) override;
  void setAabb(btBroadphaseProxy* proxy, const btVector3& lower, const btVector3& upper,
               btDispatcher* dispatcher) override;
  void calculateOverlappingPairs(btDispatcher* dispatcher) override;
  /// Bullet's own only renumbers the proxies of an empty world, for the sake of replay. Ours follow their bodies.
  void resetPool(btDispatcher* /*dispatcher*/) override {}
  void rayTest(const btVector3& from, const btVector3& to, btBroadphaseRayCallback& callback, const btVector3& lower,
               const btVector3& upper) override;
  void aabbTest(const btVector3& lower, const btVector3& upper, btBroadphaseAabbCallback& callback) override;

  void ReleaseScratch();

 private:
  /// What decides for many bodies at once that they cannot meet others.
  struct Kind {
    static Kind Of(const Body& body);
    bool MayMeet(const Kind& other) const;
    auto operator<=>(const Kind&) const = default;

    std::optional<CollisionFilter> filter;  // none for a tree of many filters
    std::optional<bool> movedByProgram{};   // none for what is static
    bool sensor = false;
    bool overcrowded = false;
    bool inert = false;  // static, and senses nothing
  };
  struct Crowd {
    Kind kind;
    std::unique_ptr<btDbvt> tree;
  };
  /// Where a body is, without a look at its object.
  struct Leaf {
    btDbvt* tree;
    btDbvtProxy* proxy;
  };
  struct InGroups {
    bool operator()(const Kind& kind) const { return !kind.filter || (kind.filter->group & groups) != 0; }
    std::uint32_t groups;
  };
  struct Meets {
    bool operator()(const Kind& kind) const { return !own || own->MayMeet(kind); }
    std::optional<Kind> own;  // none if it may meet all
  };

  static btDbvtProxy& ProxyOf(const btDbvtNode& leaf) { return *static_cast<btDbvtProxy*>(leaf.data); }
  btDbvtProxy& ProxyOf(BodyIndex body) const { return *mLeaves[static_cast<std::size_t>(body)].proxy; }
  btDbvt*& TreeOf(BodyIndex body) { return mLeaves[static_cast<std::size_t>(body)].tree; }
  Meets MetBy(const Body& body) const { return {mPairs.HasOwnFilter() ? std::optional(Kind::Of(body)) : std::nullopt}; }

  template <typename Admits, typename Visitor>
  void ForEachCrowd(const Admits& admits, const Visitor& visit) const {
    for (const Crowd& crowd : mCrowds) {
      if (admits(crowd.kind)) {
        visit(*crowd.tree);
      }
    }
  }
  template <typename Admits, typename Visitor>
  void ForEachTree(const Admits& admits, const Visitor& visit) {
    UpdateTrees();
    if (admits(Kind{.filter = std::nullopt, .inert = true})) {
      visit(m_sets[FIXED_SET]);
    }
    visit(m_sets[DYNAMIC_SET]);
    ForEachCrowd(admits, visit);
  }

  void PlantArrivals();
  void DestroyRetired();
  btDbvt& ChooseTree(const Body& body);
  void MoveToTree(BodyIndex body, btDbvt& tree);
  void OfferPairs(const Body& body, const btDbvt& tree);

  BodyStore& mBodies;
  PairCache& mPairs;
  const ChangeLock& mChangeLock;
  TreeBalancer mBalancer;
  std::vector<Leaf> mLeaves;  // by body
  std::vector<Crowd> mCrowds;
  std::map<Kind, std::size_t> mArrivals;  // in the dynamic set
  std::vector<BodyIndex> mOutgrown;
  std::vector<BodyIndex> mArriving;
  std::vector<BodyIndex> mRetired;
};

}  // namespace DaliDynamics::Internal
