#include <dali-dynamics/internal/bullet/deep-overlaps.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/collision/way-out.h>

namespace DaliDynamics::Internal {
namespace {

bool HasOwnContacts(const Pair& pair) {
  return pair.kind == PairKind::RIGID && pair.algorithm == Algorithm::OURS && !pair.manifolds.Empty();
}

// Takes a search from what is left for the step. Those that get none go by their own contacts, until others are done.
bool Afford(std::size_t partPairs, std::size_t& budget) {
  const std::size_t cost = std::max(partPairs, CHEAPEST_WAY_OUT);
  const bool affordable = cost <= budget;
  budget -= affordable ? cost : std::min(budget, CHEAPEST_WAY_OUT);
  return affordable;
}

// What the contacts of a body say about its way out.
struct Overlap {
  void Add(const Pair& pair, BodyIndex body) {
    for (const Manifold& manifold : pair.manifolds.All()) {
      ++contacts;
      if (manifold.separation < 0) {
        const btVector3 outward = ToBullet(pair.b == body ? manifold.normal : -manifold.normal);
        hints[0] -= outward * manifold.separation;
        hints.push_back(outward);
        depth = std::max(depth, -manifold.separation);
      }
    }
  }

  // Whether its only contact does that well.
  bool LeadsOut(const btVector3& way) const { return contacts == 1 && way.length() < depth + 2 * WAY_OUT_TOLERANCE; }

  std::vector<btVector3> hints{Zero()};  // their sum comes first
  float depth = 0;
  std::size_t contacts = 0;
};

void AddSurroundings(const Body& other, const Box& region, bool barrier, std::vector<Surrounding>& surroundings) {
  Box local = Transformed(region, other.transform.inverse());
  if (other.planar) {
    local.tMins().setZ(0);
    local.tMaxs().setZ(0);
  }
  other.geometry->ForEachPart(
      local, [&](std::uint32_t part) { surroundings.push_back({other.geometry, part, other.transform, barrier}); });
}

// The contact acts at the body's centre, so that it does not tumble on the way.
void Aim(Pair& pair, const Body& body, const Body& other, const btVector3& way) {
  Manifold manifold = pair.manifolds.All()[0];
  const Vector3 outward = FromBullet(UnitOr(way, {0, -1, 0}));
  const Vector3 arm = FromBullet((body.transform.getOrigin() - other.transform.getOrigin()) * body.GetLinearFactor());
  const bool isB = pair.b == body.index;
  manifold.normal = isB ? outward : -outward;
  manifold.separation = pair.separation = -way.length();
  manifold.friction = {};
  manifold.twist = 0;
  manifold.suppressed = false;
  manifold.count = 1;
  manifold.points[0] = {isB ? arm : Vector3::ZERO, isB ? Vector3::ZERO : arm, manifold.separation, 0};
  manifold.partA = manifold.partB = Manifold::NO_PART;
  pair.manifolds.Assign({&manifold, 1});
  pair.initialPenetration = way.length();
  pair.Invalidate();
}

void AimOutOfDynamicBody(Pair& pair, const Body& a, const Body& b, std::size_t& budget) {
  const bool movesB = b.geometry->outerRadius <= a.geometry->outerRadius;
  const Body& body = movesB ? b : a;
  const Body& other = movesB ? a : b;
  Overlap overlap;
  overlap.Add(pair, body.index);
  const float longest = 2 * (a.geometry->outerRadius + b.geometry->outerRadius);
  // Most of their parts lie in each other's way, where few of a large static body's do.
  if (!Afford(LOOSE_PARTS_COST * a.geometry->parts.size() * b.geometry->parts.size(), budget)) {
    return;
  }
  std::vector<Surrounding> surroundings;
  AddSurroundings(other, Grown(body.geometry->BoundsAt(body.transform), longest), false, surroundings);
  if (const auto way = FindWayOut(body.geometry->parts, body.transform, surroundings, overlap.hints, longest);
      way && !overlap.LeadsOut(*way)) {
    Aim(pair, body, other, *way);
  }
}

// The way of one body out of all that cannot give way.
class Escape {
 public:
  Escape(const Body& body, const BodyStore& bodies, PairCache& pairs, Broadphase& broadphase, std::size_t& budget)
      : mBody(body), mBodies(bodies), mPairs(pairs), mBroadphase(broadphase), mBudget(budget) {}

  void Run() {
    ForEachFixedPair([this](const Pair& pair, const Body& /*other*/) { mOverlap.Add(pair, mBody.index); });
    const std::optional<btVector3> way = ChooseWay();
    if (!way || mOverlap.LeadsOut(*way)) {
      return;
    }
    ForEachFixedPair([&](Pair& pair, const Body& other) {
      const Vector3 toB = FromBullet(pair.b == mBody.index ? *way : -*way).Normalized();
      const auto isInTheWay = [&toB](const Manifold& manifold) { return manifold.normal.Dot(toB) < -GRAZING_COSINE; };
      if (!other.geometry->IsEnclosure() &&
          (IsInside(pair) || (mCrosses && std::ranges::any_of(pair.manifolds.All(), isInTheWay)))) {
        Aim(pair, mBody, other, *way);
      }
    });
  }

 private:
  static bool IsInside(const Pair& pair) { return pair.separation < -PARTING_SEPARATION; }

  template <typename Visitor>
  void ForEachFixedPair(const Visitor& visit) {
    for (const auto [other, pair] : mBodies.EdgesOf(mBody.index)) {
      if (!mBodies[other].IsDynamic() && HasOwnContacts(mPairs[pair])) {
        visit(mPairs[pair], mBodies[other]);
      }
    }
  }

  // A body that is only squeezed stays where it is, rather than go far. One that is buried goes as far as it must, and
  // through other bodies, as in a floor of tiles, if that is much shorter.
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
    if (mBudget == 0) {
      return std::nullopt;
    }
    const Box region = Grown(mBody.geometry->BoundsAt(mBody.transform), longest);
    std::vector<BodyIndex> near;
    mBroadphase.SearchFor(mBody, region, [&](BodyIndex index) {
      const Body& other = mBodies[index];
      if (!other.IsDynamic() && !IsOneWay(other) && !IsSensorPair(mBody.settings, other.settings)) {
        near.push_back(index);
      }
    });
    mBodies.SortById(near);
    std::vector<Surrounding> surroundings;
    for (const BodyIndex index : near) {
      const std::optional<PairIndex> pair = mPairs.Find(mBody.index, index);
      const Body& other = mBodies[index];
      if (pair ? mPairs[*pair].IsSolid() : mPairs.Admits(mBody.index, index)) {
        const bool passable = !other.geometry->IsEnclosure() && (mayCross || (pair && IsInside(mPairs[*pair])));
        AddSurroundings(other, region, !passable, surroundings);
      }
    }
    if (!Afford(surroundings.size() * mBody.geometry->parts.size(), mBudget)) {
      return std::nullopt;
    }
    return FindWayOut(mBody.geometry->parts, mBody.transform, surroundings, mOverlap.hints, longest);
  }

  const Body& mBody;
  const BodyStore& mBodies;
  PairCache& mPairs;
  Broadphase& mBroadphase;
  std::size_t& mBudget;
  Overlap mOverlap;
  bool mCrosses = false;
};

}  // namespace

void AimOutOfDeepOverlaps(std::span<const PairIndex> deep, BodyStore& bodies, PairCache& pairs,
                          Broadphase& broadphase) {
  std::vector<BodyIndex> escaping;
  std::size_t budget = MOST_PARTS_ON_WAYS_OUT;
  for (const PairIndex index : deep) {
    Pair& pair = pairs[index];
    const Body& a = bodies[pair.a];
    const Body& b = bodies[pair.b];
    if (!HasOwnContacts(pair) || IsOneWay(a) || IsOneWay(b)) {
      continue;
    }
    if (!a.IsDynamic() || !b.IsDynamic()) {
      escaping.push_back(a.IsDynamic() ? pair.a : pair.b);
    } else if (!a.geometry->IsOnePart() || !b.geometry->IsOnePart()) {
      AimOutOfDynamicBody(pair, a, b, budget);
    }
  }
  bodies.SortById(escaping);
  budget = MOST_PARTS_ON_WAYS_OUT;
  for (const BodyIndex body : escaping) {
    Escape(bodies[body], bodies, pairs, broadphase, budget).Run();
  }
}

}  // namespace DaliDynamics::Internal
