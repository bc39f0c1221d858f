#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <dali-dynamics/internal/bullet/overcrowding.h>
#include <dali-dynamics/internal/bullet/pair-cache.h>
#include <dali-dynamics/internal/common/prefetch.h>
#include <dali-dynamics/internal/common/workers.h>

#include <map>

namespace DaliDynamics::Internal {

/// Bullet's dynamic tree broadphase. It creates every proxy, and finds a proxy's new pairs as it moves the proxy. A
/// proxy's box is larger than its body, and is moved only when the body leaves it.
///
/// Static bodies that sense nothing are in Bullet's fixed set, and the others are in its dynamic set. The exception is
/// a "crowd": many bodies of one Kind that cannot collide with each other. A crowd gets its own tree, which its members
/// never search, so confetti that ignores itself makes no pairs at all.
class Broadphase final : public btDbvtBroadphase {
 public:
  Broadphase(BodyStore& bodies, PairCache& pairs, const ChangeLock& changeLock);
  Broadphase(const Broadphase&) = delete;
  Broadphase& operator=(const Broadphase&) = delete;
  ~Broadphase() override { UpdateTrees(); }

  /// Makes a body's box cover both its simulated pose and the pose at which queries see it. Returns whether the box
  /// changed, in which case the caller must move the proxy.
  bool CoverInPlace(const Body& body) const;

  /// Gives new boxes to the bodies whose expected paths have left their old boxes. The next calculateOverlappingPairs()
  /// moves their proxies.
  void CoverPaths(std::span<const BodyIndex> strayed);

  /// Makes a body's box cover the path that it actually took in this step, and adds the pairs along that path.
  void CoverTakenPath(const Body& body);

  /// Moves a body's proxy to the body's current box, and adds the pairs that overlap that box.
  void MoveAndFindPairs(BodyIndex index);
  void Move(BodyIndex body);
  void FindPairs(BodyIndex index);
  /// Updates a body's proxy bits and its tree, after its filter, motion type or overcrowding has changed.
  void Reclassify(BodyIndex index);

  /// Applies the pending insertions and removals of proxies. They are deferred until the trees are next used, since a
  /// batch is faster than one proxy at a time.
  void UpdateTrees() {
    if (!mArriving.empty()) {
      InsertPending();
    }
    if (!mRetired.empty()) {
      DestroyRetired();
    }
  }

  /// Visits the bodies whose boxes pass `test`. It skips crowds outside `groups`, but the caller must still test each
  /// body's group.
  template <typename Test, typename Visitor>
  void Search(std::uint32_t groups, const Test& test, const Visitor& visit) {
    ForEachTree(InGroups{groups}, [&](const btDbvt& tree) {
      SearchTree(tree, test, [&visit](const btDbvtNode& leaf) { visit(BodyStore::IndexOf(ProxyOf(leaf))); });
    });
  }

  /// Like Search(), for boxes whose distance is at most 1, and at most what `visit` last returned. Near boxes tend to
  /// come first.
  template <typename Distance, typename Visitor>
  void SearchNearFirst(std::uint32_t groups, const Distance& distanceTo, const Visitor& visit) {
    float limit = 1;
    ForEachTree(InGroups{groups}, [&](const btDbvt& tree) {
      limit = SearchTreeNearFirst(tree, limit, distanceTo, [&visit](const btDbvtNode& leaf) {
        return visit(BodyStore::IndexOf(ProxyOf(leaf)));
      });
    });
  }

  /// Visits the bodies whose boxes overlap `region`, skipping the trees whose bodies cannot collide with `body`.
  template <typename Visitor>
  void SearchFor(const Body& body, const Box& region, const Visitor& visit) {
    ForEachTree(MetBy(body), [&](const btDbvt& tree) {
      SearchTree(
          tree, [&region](const Box& box) { return BoxesOverlap(region, box); },
          [&visit](const btDbvtNode& leaf) { visit(BodyStore::IndexOf(ProxyOf(leaf))); });
    });
  }

  /// Visits the bodies whose boxes pass `test`. It skips the fixed set, and the crowds that are sensors, are
  /// overcrowded, or are excluded by the filter of `body`.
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

  /// The body that the world is adding or removing. Creating or destroying a proxy for any other body is refused.
  BodyIndex changing = BodyIndex::NONE;
  Overcrowding overcrowding;

  btBroadphaseProxy* createProxy(const btVector3& lower, const btVector3& upper, int shapeType, void* object, int group,
                                 int mask, btDispatcher* dispatcher) override;
  void destroyProxy(btBroadphaseProxy* proxy, btDispatcher* dispatcher) override;
  void setAabb(btBroadphaseProxy* proxy, const btVector3& lower, const btVector3& upper,
               btDispatcher* dispatcher) override;
  void calculateOverlappingPairs(btDispatcher* dispatcher) override;
  /// Bullet's version only renumbers the proxies of an empty world, so that a run can be replayed. Here a proxy's id
  /// comes from its body's index, so there is nothing to do.
  void resetPool(btDispatcher* /*dispatcher*/) override {}
  void rayTest(const btVector3& from, const btVector3& to, btBroadphaseRayCallback& callback, const btVector3& lower,
               const btVector3& upper) override;
  void aabbTest(const btVector3& lower, const btVector3& upper, btBroadphaseAabbCallback& callback) override;

  void ReleaseScratch();

 private:
  /// The properties of a body that can rule out collisions with a whole tree of other bodies at once.
  struct Kind {
    static Kind Of(const Body& body);
    bool MayMeet(const Kind& other) const;
    auto operator<=>(const Kind&) const = default;

    std::optional<CollisionFilter> filter;  // empty for a tree whose bodies have different filters
    std::optional<bool> movedByProgram{};   // whether it is set to be kinematic; empty for a static body
    bool sensor = false;
    bool overcrowded = false;
    bool inert = false;  // static, and senses nothing
  };
  struct Crowd {
    Kind kind;
    std::unique_ptr<btDbvt> tree;
  };
  /// A body's tree and proxy, kept here to avoid reading its Bullet object.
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
    std::optional<Kind> own;  // empty if every tree must be searched
  };

  static btDbvtProxy& ProxyOf(const btDbvtNode& leaf) { return *static_cast<btDbvtProxy*>(leaf.data); }
  btDbvtProxy& ProxyOf(BodyIndex body) const { return *mLeaves[static_cast<std::size_t>(body)].proxy; }
  btDbvt*& TreeOf(BodyIndex body) { return mLeaves[static_cast<std::size_t>(body)].tree; }
  Meets MetBy(const Body& body) const {
    return {mPairs.UsesDefaultFilter() ? std::optional(Kind::Of(body)) : std::nullopt};
  }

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

  void InsertPending();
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
  std::map<Kind, std::size_t> mArrivals;  // how many bodies of each kind have asked for a crowd's tree
  std::vector<BodyIndex> mOutgrown;
  std::vector<BodyIndex> mArriving;
  std::vector<BodyIndex> mRetired;
};

}  // namespace DaliDynamics::Internal
