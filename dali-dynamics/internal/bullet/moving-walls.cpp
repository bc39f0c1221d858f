#include <dali-dynamics/internal/bullet/moving-walls.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/collision/collide.h>

#include <queue>
#include <ranges>
#include <unordered_map>

namespace DaliDynamics::Internal {
namespace {

// Finds longest paths in the graph of which body stands in the way of which. Dijkstra's method works here because a
// shove never grows along a row.
class Row {
 public:
  Row(const Body& boundary, const Convex& wall, const BodyStore& bodies, const PairCache& pairs, Broadphase& broadphase)
      : mBoundary(boundary), mWall(wall), mBodies(bodies), mPairs(pairs), mBroadphase(broadphase) {}

  std::vector<Shove> Solve() {
    FindOvertaken();
    while (!mQueue.empty()) {
      const auto [distance, id, index] = mQueue.top();
      mQueue.pop();
      if (!std::exchange(mPlaces[index].done, true)) {
        mOrder.push_back(index);
        PushOn(mBodies[index], distance);
      }
    }
    ShareOverlaps();
    mBodies.SortById(mOrder);
    std::vector<Shove> shoves;
    shoves.reserve(mOrder.size());
    for (const BodyIndex body : mOrder) {
      shoves.push_back({body, mPlaces[body].wanted});
    }
    return shoves;
  }

 private:
  struct Place {
    float least = 0;           // distance that clears the wall
    float wanted = 0;          // distance that also clears the bodies behind this one
    float free = UNBOUNDED;    // distance until this body meets an immovable obstacle
    float room = UNBOUNDED;    // distance until this body, or one that it pushes, meets such an obstacle
    std::uint32_t behind = 0;  // number of bodies between this one and the wall
    std::uint32_t ahead = 0;   // number of bodies between this one and that obstacle
    bool done = false;
  };
  struct Gap {
    BodyIndex from;
    BodyIndex to;
    float length;
  };

  bool MayPush(const Body& one, const Body& other) const {
    return one.index != other.index && !IsSensorPair(one.settings, other.settings) &&
           mPairs.Admits(one.index, other.index);
  }

  void Want(const Body& body, float distance, std::uint32_t behind) {
    if (Place& place = mPlaces[body.index]; distance > place.wanted && !place.done) {
      place.wanted = distance;
      place.behind = behind;
      mQueue.emplace(distance, body.id, body.index);
    }
  }

  void FindOvertaken() {
    const auto depthOf = [this](const btVector3& point) { return (mWall.frame.getOrigin() - point).dot(mWall.half); };
    mNear.clear();
    mBroadphase.Search(
        0xFFFFFFFF,
        [&](const Box& box) { return depthOf(box.Center()) + box.Extents().dot(mWall.half.absolute()) > 0; },
        [this](BodyIndex body) { mNear.push_back(body); });
    for (const BodyIndex index : mNear) {
      const Body& body = mBodies[index];
      if (!body.IsDynamic() || body.role == Role::GUEST) {
        continue;
      }
      float depth = 0;
      const btTransform pose = body.GetTransform();
      for (const Convex& part : body.geometry->parts) {
        depth = std::max(depth, depthOf(PlacedConvex(part, pose).Support(-mWall.half)) + part.radius);
      }
      if (depth > PARTING_SEPARATION && MayPush(body, mBoundary)) {
        mPlaces[index].least = depth;
        Want(body, depth, 0);
      }
    }
  }

  // How far `body` can move before it presses into `other` any more than it already does.
  std::optional<float> FindGap(const Body& body, const Body& other, float distance) const {
    const btVector3 motion = mWall.half * distance;
    const btTransform own = body.GetTransform();
    const btTransform pose = other.GetTransform();
    std::optional<float> gap;
    Manifold manifold;
    ForEachPartPair(
        *other.geometry, pose, *body.geometry, own, motion, 0, [&](std::uint32_t theirs, std::uint32_t ours) {
          const auto fraction =
              Sweep({other.geometry->parts[theirs], pose, body.geometry->parts[ours], own}, motion, {}, manifold);
          if (fraction && ToBullet(manifold.normal).dot(mWall.half) < -GRAZING_COSINE &&
              AreSolidAlong(other, body, manifold.normal)) {
            gap = std::min(gap.value_or(UNBOUNDED), *fraction * distance);
          }
        });
    return gap;
  }

  void PushOn(const Body& body, float distance) {
    const Box path = Swept(body.geometry->BoundsAt(body.GetTransform()), mWall.half * distance);
    mNear.clear();
    mBroadphase.SearchFor(body, path, [this](BodyIndex other) { mNear.push_back(other); });
    mBodies.SortById(mNear);
    for (const BodyIndex index : mNear) {
      const Body& other = mBodies[index];
      const std::optional<float> gap = MayPush(body, other) ? FindGap(body, other, distance) : std::nullopt;
      if (!gap) {
        continue;
      }
      Place& place = mPlaces[body.index];
      if (other.IsDynamic() && other.role != Role::GUEST) {
        mGaps.push_back({body.index, index, *gap});
        Want(other, distance - *gap, place.behind + 1);
      } else {
        place.room = place.free = std::min(place.free, *gap);
      }
    }
  }

  void ShareOverlaps() {
    for (const Gap& gap : mGaps | std::views::reverse) {
      Place& from = mPlaces[gap.from];
      if (const Place& to = mPlaces[gap.to]; to.room + gap.length < from.room) {
        from.room = to.room + gap.length;
        from.ahead = to.ahead + 1;
      }
    }
    for (const BodyIndex body : mOrder) {
      if (Place& place = mPlaces[body]; place.wanted > place.room) {
        const float share =
            static_cast<float>(place.behind) / static_cast<float>(std::max(1U, place.behind + place.ahead));
        place.wanted = std::max(place.least, std::min(place.free, std::lerp(place.wanted, place.room, share)));
      }
    }
  }

  const Body& mBoundary;
  const Convex& mWall;
  const BodyStore& mBodies;
  const PairCache& mPairs;
  Broadphase& mBroadphase;
  std::unordered_map<BodyIndex, Place> mPlaces;
  std::priority_queue<std::tuple<float, BodyId, BodyIndex>> mQueue;
  std::vector<BodyIndex> mOrder;
  std::vector<BodyIndex> mNear;
  std::vector<Gap> mGaps;
};

}  // namespace

std::vector<Shove> FindShoves(const Body& boundary, const Convex& wall, const BodyStore& bodies, const PairCache& pairs,
                              Broadphase& broadphase) {
  return Row(boundary, wall, bodies, pairs, broadphase).Solve();
}

}  // namespace DaliDynamics::Internal
