#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/bullet/world.h>
#include <dali-dynamics/internal/collision/collide.h>
#include <dali-dynamics/internal/collision/ray-cast.h>
#include <dali-dynamics/internal/common/sort.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// A probe on its way through a world.
class ProbePath {
 public:
  ProbePath(World& world, const Probe& probe, const Vector3& way, float reach)
      : mWorld(world),
        mProbe(probe),
        mFreedoms(1, 1, world.settings.planar ? 0 : 1),
        mStart(ToBullet(probe.pose.orientation),
               ToBullet(probe.pose.centre + probe.pose.orientation.Rotate(probe.geometry.centreOfMass))),
        mReach(std::max(reach, 0.0F) + ROUNDING_DISTANCE),
        mMotion(ToBullet(way) * mFreedoms),
        mBounds(Flattened(probe.geometry.BoundsAt(mStart))),
        mCast(Grown(mBounds, mReach), mMotion) {}

  // The fraction of the motion at which the probe's bounds enter `box`. Above 1 if they never do.
  float FractionAt(const Box& box) const { return mCast.FindEntry(box); }

  bool MayMeet(const Body& body) const {
    return (body.settings.filter.group & mProbe.groups) != 0 &&
           (!body.geometry->IsEnclosure() || body.geometry->WallsReach(mCast.GetPath())) &&
           (!mProbe.accept || mProbe.accept(body.index));
  }

  // The bodies whose boxes the probe meets, sorted by id.
  auto FindCandidates() const {
    boost::container::small_vector<std::pair<BodyId, BodyIndex>, 64> candidates;
    const auto add = [&](BodyIndex body) { candidates.emplace_back(mWorld.bodies[body].id, body); };
    if (mMotion.isZero()) {
      mWorld.broadphase.Search(
          mProbe.groups, [path = mCast.GetPath()](const Box& box) { return BoxesOverlap(path, box); }, add);
    } else {
      mWorld.broadphase.Search(mProbe.groups, [this](const Box& box) { return FractionAt(box) <= 1; }, add);
    }
    Sort(candidates);
    return candidates;
  }

  bool Touches(const Body& body) {
    const btTransform place = GetPlace(body);
    // Shortcut: an axis-aligned box touches any convex body whose centre it contains.
    const std::optional<RoundedBox>& box = mProbe.geometry.roundedBox;
    bool touches = box && box->radius == 0 && mProbe.pose.orientation == Quaternion::IDENTITY &&
                   body.geometry->roundedBox &&
                   BoxesOverlap(mBounds, Flattened(Box::FromCE(place.getOrigin(), Zero())));
    ForEachPartPairWith(body, place, [&](std::uint32_t /*part*/, const PartPair& parts) {
      if (!touches) {
        Collide(parts, 0, mManifold);
        touches = mManifold.count > 0;
      }
    });
    return touches;
  }

  // Appends a hit for each of the body's parts, where the probe first comes within `separation` of that part.
  template <typename Hits>
  void SweepAgainst(const Body& body, float separation, Hits& hits) {
    const btTransform place = GetPlace(body);
    const bool isRay = mProbe.geometry.outerRadius == 0 && separation == 0;
    ForEachPartPairWith(body, place, [&](std::uint32_t part, const PartPair& parts) {
      if (const std::optional<float> fraction =
              isRay ? CastRay(parts, mMotion, ROUNDING_DISTANCE, mManifold)
                    : Sweep(parts, mMotion, {separation, ROUNDING_DISTANCE}, mManifold)) {
        hits.push_back({body.index, body.id, part, FromBullet(place.getOrigin()) + mManifold.GetMiddle().first,
                        mManifold.normal, mManifold.separation, *fraction});
      }
    });
  }

 private:
  Box Flattened(const Box& box) const { return Box::FromMM(box.Mins() * mFreedoms, box.Maxs() * mFreedoms); }
  btTransform GetPlace(const Body& body) const {
    return mProbe.seesAhead ? body.GetQueryTransform() : body.GetTransform();
  }

  template <typename Visitor>
  void ForEachPartPairWith(const Body& body, const btTransform& place, const Visitor& visit) {
    if (mWorld.settings.planar) {
      mStart.getOrigin().setZ(place.getOrigin().z());
    }
    ForEachPartPair(*body.geometry, place, mProbe.geometry, mStart, mMotion, mReach,
                    [&](std::uint32_t part, std::uint32_t own) {
                      visit(part, PartPair(body.geometry->parts[part], place, mProbe.geometry.parts[own], mStart));
                    });
  }

  World& mWorld;
  const Probe& mProbe;
  btVector3 mFreedoms;
  btTransform mStart;
  float mReach;
  btVector3 mMotion;
  Box mBounds;
  BoxCast mCast;
  Manifold mManifold;
};

}  // namespace

void Engine::FindBodies(std::uint32_t groups, const std::function<bool(const Box&)>& test,
                        std::vector<BodyIndex>& found) const {
  const btVector3 freedoms(1, 1, GetSettings().planar ? 0 : 1);
  mWorld->broadphase.Search(
      groups, [&](const Box& box) { return test(Box::FromMM(box.Mins() * freedoms, box.Maxs() * freedoms)); },
      [&found](BodyIndex body) { found.push_back(body); });
}

void Engine::FindOverlaps(const Probe& probe, FoundBodies& found) const {
  ProbePath path(*mWorld, probe, {}, 0);
  for (const auto& [id, index] : path.FindCandidates()) {
    if (const Body& body = GetBody(index); path.MayMeet(body) && path.Touches(body)) {
      found.push_back(index);
    }
  }
}

bool Engine::IsPierced(BodyIndex index, const Geometry& dot, const Vector3& through, const Vector3& direction) const {
  const Body& body = GetBody(index);
  const btTransform place = body.GetTransform();
  const btVector3 along = body.planar ? btVector3(0, 0, 1) : ToBullet(direction);
  const btVector3 nearest = ToBullet(through) - along * along.dot(ToBullet(through) - place.getOrigin());
  const btVector3 half = body.planar ? Zero() : along * (body.geometry->outerRadius + SPECULATIVE_DISTANCE);
  const btTransform start(btMatrix3x3::getIdentity(), nearest - half);
  bool pierced = false;
  Manifold manifold;
  ForEachPartPair(*body.geometry, place, dot, start, half * 2, ROUNDING_DISTANCE,
                  [&](std::uint32_t part, std::uint32_t own) {
                    pierced = pierced || Sweep({body.geometry->parts[part], place, dot.parts[own], start}, half * 2,
                                               {0, ROUNDING_DISTANCE}, manifold);
                  });
  return pierced;
}

void Engine::Cast(const Probe& probe, const Vector3& motion, float separation, std::vector<ProbeHit>& hits) const {
  ProbePath path(*mWorld, probe, motion, separation);
  for (const auto& [id, index] : path.FindCandidates()) {
    if (const Body& body = GetBody(index); path.MayMeet(body)) {
      path.SweepAgainst(body, separation, hits);
    }
  }
}

void Engine::CastNearFirst(const Probe& probe, const Vector3& motion,
                           const std::function<float(std::span<const ProbeHit>)>& take) const {
  ProbePath path(*mWorld, probe, motion, 0);
  boost::container::small_vector<ProbeHit, 8> hits;
  float limit = 1;
  mWorld->broadphase.SearchNearFirst(
      probe.groups, [&path](const Box& box) { return path.FractionAt(box); },
      [&](BodyIndex index) {
        hits.clear();
        if (const Body& body = GetBody(index); path.MayMeet(body)) {
          path.SweepAgainst(body, 0, hits);
        }
        limit = hits.empty() ? limit : take({hits.data(), hits.size()});
        return limit;
      });
}

}  // namespace DaliDynamics::Internal
