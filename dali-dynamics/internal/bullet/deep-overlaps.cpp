#include <dali-dynamics/internal/bullet/deep-overlaps.h>
#include <dali-dynamics/internal/bullet/touches.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/collision/way-out.h>

namespace DaliDynamics::Internal {
namespace {

bool HasOwnContacts(const Pair& pair) { return pair.IsSolved() && pair.algorithm == Algorithm::OURS; }

// Charges a search to the step's budget, and returns whether it was affordable. A body that gets no search keeps its
// ordinary contacts until a later step has budget to spare.
bool Afford(std::size_t partPairs, std::size_t& budget) {
  const std::size_t cost = std::max(partPairs, CHEAPEST_WAY_OUT);
  const bool affordable = cost <= budget;
  budget -= affordable ? cost : std::min(budget, CHEAPEST_WAY_OUT);
  return affordable;
}

// A summary of a body's contacts, which gives the search for a way out its starting directions.
struct Overlap {
  void Add(const Pair& pair, const Manifolds& manifolds, BodyIndex body) {
    for (const Manifold& manifold : manifolds) {
      ++contacts;
      if (manifold.separation < 0) {
        const btVector3 outward = ToBullet(pair.b == body ? manifold.normal : -manifold.normal);
        hints[0] -= outward * manifold.separation;
        hints.push_back(outward);
        depth = std::max(depth, -manifold.separation);
      }
    }
  }

  // Whether the body has a single contact, and that contact leads out about as directly as `way`.
  bool LeadsOut(const btVector3& way) const { return contacts == 1 && way.length() < depth + 2 * UNSEEN_DISTANCE; }

  std::vector<btVector3> hints{Zero()};  // directions to try; the first is their sum, weighted by depth
  float depth = 0;
  std::size_t contacts = 0;
};

void AddSurroundings(const Body& other, const Box& region, bool barrier, std::vector<Surrounding>& surroundings) {
  const btTransform pose = other.GetTransform();
  Box local = Transformed(region, pose.inverse());
  if (other.planar) {
    local.tMins().setZ(0);
    local.tMaxs().setZ(0);
  }
  other.geometry->ForEachPart(
      local, [&](std::uint32_t part) { surroundings.push_back({other.geometry, part, pose, barrier}); });
}

// What the searches of one step share.
struct SearchContext {
  const BodyStore& bodies;
  PairStore& pairs;
  const PairCache& cache;
  Broadphase& broadphase;
  std::vector<PairIndex>& penetrating;
  std::size_t budget = MOST_PARTS_ON_WAYS_OUT;
};

// Replaces a pair's contacts with one contact along `way`. The contact acts at the body's centre, so that the body does
// not tumble as it leaves.
void Aim(SearchContext& context, PairIndex index, const Body& body, const btVector3& way) {
  Pair& pair = context.pairs[index];
  const Body& other = context.bodies[pair.Other(body.index)];
  const Vector3 outward = FromBullet(UnitOr(way, {0, -1, 0}));
  const Vector3 arm = FromBullet((body.GetCentre() - other.GetCentre()) * body.GetLinearFactor());
  const bool isB = pair.b == body.index;
  Manifold manifold;
  manifold.normal = isB ? outward : -outward;
  manifold.slack = way.length();
  manifold.touching = pair.IsTouching();
  manifold.tickImpulse = SumTickImpulses(AsSpan(context.pairs.ReadContacts(pair)));
  manifold.count = 1;
  manifold.points[0] = {isB ? arm : Vector3::ZERO, isB ? Vector3::ZERO : arm, -manifold.slack, 0};
  manifold.partA = manifold.partB = Manifold::NO_PART;
  context.pairs.AssignContacts(index, {&manifold, 1}, {});
  pair.aimed = true;
  if (!std::exchange(pair.penetrating, true)) {
    context.penetrating.push_back(index);
  }
}

void AimOutOfDynamicBody(SearchContext& context, PairIndex index, const Body& a, const Body& b) {
  const bool movesB = b.geometry->outerRadius <= a.geometry->outerRadius;
  const Body& body = movesB ? b : a;
  // Two dynamic bodies cost more: most of their parts lie in each other's way, whereas few of a large static body's do.
  const std::size_t cost = body.geometry->IsOnePart() ? 1 : LOOSE_PARTS_COST;
  if (!Afford(cost * a.geometry->parts.size() * b.geometry->parts.size(), context.budget)) {
    return;
  }
  Overlap overlap;
  overlap.Add(context.pairs[index], context.pairs.ReadContacts(context.pairs[index]), body.index);
  const float longest = 2 * (a.geometry->outerRadius + b.geometry->outerRadius);
  const btTransform pose = body.GetTransform();
  std::vector<Surrounding> surroundings;
  AddSurroundings(movesB ? a : b, Grown(body.geometry->BoundsAt(pose), longest), false, surroundings);
  if (const auto way = FindWayOut(body.geometry->parts, pose, surroundings, overlap.hints, longest);
      way && !overlap.LeadsOut(*way)) {
    Aim(context, index, body, *way);
  }
}

// Finds one body's way out of all the static and kinematic bodies that it overlaps.
class Escape {
 public:
  Escape(const Body& body, SearchContext& context)
      : mBody(body), mContext(context), mBodies(context.bodies), mPairs(context.pairs) {}

  void Run() {
    std::vector<PairIndex> fixed;
    for (const auto [other, pair] : mBody.GetEdges()) {
      if (!mBodies[other].IsDynamic() && HasOwnContacts(mPairs[pair])) {
        fixed.push_back(pair);
      }
    }
    mPairs.SortByRank(fixed);
    for (const PairIndex index : fixed) {
      mOverlap.Add(mPairs[index], mPairs.ReadContacts(mPairs[index]), mBody.index);
    }
    const std::optional<btVector3> way = ChooseWay();
    if (!way || mOverlap.LeadsOut(*way)) {
      return;
    }
    for (const PairIndex index : fixed) {
      const Pair& pair = mPairs[index];
      const Vector3 toB = FromBullet(pair.b == mBody.index ? *way : -*way).Normalized();
      const auto isInTheWay = [&toB](const Manifold& manifold) { return manifold.normal.Dot(toB) < -GRAZING_COSINE; };
      if (!mBodies[pair.Other(mBody.index)].geometry->IsEnclosure() &&
          (IsInside(pair) || (mCrosses && std::ranges::any_of(mPairs.ReadContacts(pair), isInTheWay)))) {
        Aim(mContext, index, mBody, *way);
      }
    }
  }

 private:
  bool IsInside(const Pair& pair) const {
    return std::ranges::any_of(mPairs.ReadContacts(pair),
                               [](const Manifold& manifold) { return manifold.separation < -PARTING_SEPARATION; });
  }

  // A body that is only squeezed stays where it is, rather than move far. A buried body goes as far as it must. It may
  // also pass through other bodies, as in a floor of tiles, if that way is much shorter.
  std::optional<btVector3> ChooseWay() {
    const bool buried = mOverlap.depth >= mBody.geometry->innerRadius;
    for (int widening = 0; widening < (buried ? WAY_OUT_WIDENINGS : 1); ++widening) {
      const float longest = std::ldexp(LONGEST_WAY_OUT * mOverlap.depth, 2 * widening);
      const std::optional<btVector3> clear = Search(longest, false);
      const std::optional<btVector3> crossing =
          buried ? Search((clear ? clear->length() : longest) / CROSSING_PENALTY, true) : std::nullopt;
      if (clear || crossing) {
        mCrosses = crossing.has_value();
        return mCrosses ? crossing : clear;
      }
    }
    return std::nullopt;
  }

  std::optional<btVector3> Search(float longest, bool mayCross) {
    if (mContext.budget == 0) {
      return std::nullopt;
    }
    const btTransform pose = mBody.GetTransform();
    const Box region = Grown(mBody.geometry->BoundsAt(pose), longest);
    std::vector<BodyIndex> near;
    mContext.broadphase.SearchFor(mBody, region, [&](BodyIndex index) {
      const Body& other = mBodies[index];
      if (!other.IsDynamic() && !IsOneWay(other) && !IsSensorPair(mBody.settings, other.settings)) {
        near.push_back(index);
      }
    });
    mBodies.SortById(near);
    std::vector<Surrounding> surroundings;
    for (const BodyIndex index : near) {
      const PairIndex pair = mPairs.Find(mBody.index, index);
      const bool paired = pair != PairIndex::NONE;
      const Body& other = mBodies[index];
      if (paired ? mPairs[pair].IsSolid() : mContext.cache.Admits(mBody.index, index)) {
        const bool passable = !other.geometry->IsEnclosure() && (mayCross || (paired && IsInside(mPairs[pair])));
        AddSurroundings(other, region, !passable, surroundings);
      }
    }
    if (!Afford(surroundings.size() * mBody.geometry->parts.size(), mContext.budget)) {
      return std::nullopt;
    }
    return FindWayOut(mBody.geometry->parts, pose, surroundings, mOverlap.hints, longest);
  }

  const Body& mBody;
  SearchContext& mContext;
  const BodyStore& mBodies;
  PairStore& mPairs;
  Overlap mOverlap;
  bool mCrosses = false;
};

}  // namespace

void AimOutOfDeepOverlaps(std::span<const PairIndex> deep, const BodyStore& bodies, PairStore& pairs,
                          const PairCache& cache, Broadphase& broadphase, std::vector<PairIndex>& penetrating) {
  SearchContext context{bodies, pairs, cache, broadphase, penetrating};
  std::vector<BodyIndex> escaping;
  for (const PairIndex index : deep) {
    const Body& a = bodies[pairs[index].a];
    const Body& b = bodies[pairs[index].b];
    if (IsOneWay(a) || IsOneWay(b)) {
      continue;
    }
    if (!a.IsDynamic() || !b.IsDynamic()) {
      escaping.push_back(a.IsDynamic() ? a.index : b.index);
    } else if (!a.geometry->IsOnePart() || !b.geometry->IsOnePart()) {
      AimOutOfDynamicBody(context, index, a, b);
    }
  }
  bodies.SortById(escaping);
  context.budget = MOST_PARTS_ON_WAYS_OUT;
  for (const BodyIndex body : escaping) {
    Escape(bodies[body], context).Run();
  }
}

}  // namespace DaliDynamics::Internal
