#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/bullet/world.h>
#include <dali-dynamics/internal/collision/collide.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// A probe on its way through a world.
class ProbePath {
 public:
  ProbePath(World& world, const Probe& probe, const Vector3& way, float reach)
      : mWorld(world),
        mProbe(probe),
        mStart(ToBullet(probe.pose.orientation),
               ToBullet(probe.pose.centre + probe.pose.orientation.Rotate(probe.geometry.centreOfMass))),
        mReach(std::max(reach, 0.0F) + CAST_TOLERANCE) {
    const btVector3 freedoms(1, 1, world.settings.planar ? 0 : 1);
    const Box bounds = probe.geometry.BoundsAt(mStart);
    mMotion = ToBullet(way) * freedoms;
    mFrom = Grown(Box::FromCE(bounds.Center() * freedoms, bounds.Extents()), mReach);
    mPath = Swept(mFrom, mMotion);
  }

  // Above 1 if it never gets there.
  float FractionAt(const Box& box) const {
    return Intersect(mPath, box) ? FindEntryFraction(mFrom, mMotion, box) : UNBOUNDED;
  }

  bool MayMeet(BodyIndex index) const {
    const Body& body = mWorld.bodies[index];
    return (body.settings.filter.group & mProbe.groups) != 0 &&
           (!body.geometry->IsEnclosure() || body.geometry->WallsReach(mPath));
  }

  // `test` gives the fraction at which two parts meet, if they do, and leaves their manifold.
  template <typename Test>
  void Meet(BodyIndex index, std::vector<ProbeHit>& hits, const Test& test) {
    if (mProbe.accept && !mProbe.accept(index)) {
      return;
    }
    const Body& body = mWorld.bodies[index];
    const btTransform place = mProbe.seesAhead ? mWorld.bodies.GetQueryTransform(index) : body.transform;
    btTransform level = mStart;
    if (mWorld.settings.planar) {
      level.getOrigin().setZ(place.getOrigin().z());
    }
    ForEachPartPair(
        *body.geometry, place, mProbe.geometry, level, mMotion, mReach, [&](std::uint32_t part, std::uint32_t own) {
          const PartPair parts(body.geometry->parts[part], place, mProbe.geometry.parts[own], level);
          if (const std::optional<float> fraction = test(parts, mMotion, mManifold)) {
            hits.push_back({index, body.id, part, FromBullet(place.getOrigin()) + mManifold.GetMiddle().first,
                            mManifold.normal, mManifold.separation, *fraction});
          }
        });
  }

  template <typename Test>
  void MeetAll(std::vector<ProbeHit>& hits, const Test& test) {
    const bool isLong = mMotion.length2() > mFrom.Lengths().length2();
    boost::container::small_vector<std::pair<BodyId, BodyIndex>, 32> candidates;
    mWorld.broadphase.Search(
        mProbe.groups, [&](const Box& box) { return isLong ? FractionAt(box) <= 1 : Intersect(mPath, box); },
        [&](BodyIndex body) {
          if (MayMeet(body)) {
            candidates.emplace_back(mWorld.bodies[body].id, body);
          }
        });
    std::sort(candidates.begin(), candidates.end());
    for (const auto& [id, body] : candidates) {
      Meet(body, hits, test);
    }
  }

 private:
  World& mWorld;
  const Probe& mProbe;
  btTransform mStart;
  float mReach;
  btVector3 mMotion;
  Box mFrom;
  Box mPath;
  Manifold mManifold;
};

auto SweepingTo(float separation) {
  return [separation](const PartPair& parts, const btVector3& motion, Manifold& manifold) {
    return Sweep(parts, motion, {separation, CAST_TOLERANCE}, manifold);
  };
}

}  // namespace

void Engine::FindBodies(std::uint32_t groups, const std::function<bool(const Box&)>& test,
                        std::vector<BodyIndex>& found) const {
  const btVector3 freedoms(1, 1, GetSettings().planar ? 0 : 1);
  mWorld->broadphase.Search(
      groups, [&](const Box& box) { return test(Box::FromMM(box.Mins() * freedoms, box.Maxs() * freedoms)); },
      [&found](BodyIndex body) { found.push_back(body); });
}

void Engine::FindOverlaps(const Probe& probe, std::vector<ProbeHit>& hits) const {
  ProbePath(*mWorld, probe, {}, 0)
      .MeetAll(hits, [](const PartPair& parts, const btVector3& /*motion*/, Manifold& manifold) {
        Collide(parts, 0, manifold);
        return manifold.count > 0 ? std::optional(0.0F) : std::nullopt;
      });
}

bool Engine::IsPierced(BodyIndex index, const Geometry& dot, const Vector3& through, const Vector3& direction) const {
  const Body& body = GetBody(index);
  const btTransform& place = body.transform;
  const btVector3 along = body.planar ? btVector3(0, 0, 1) : ToBullet(direction);
  const btVector3 nearest = ToBullet(through) - along * along.dot(ToBullet(through) - place.getOrigin());
  const btVector3 half = body.planar ? Zero() : along * (body.geometry->outerRadius + SPECULATIVE_DISTANCE);
  const btTransform start(btMatrix3x3::getIdentity(), nearest - half);
  bool pierced = false;
  Manifold manifold;
  ForEachPartPair(*body.geometry, place, dot, start, half * 2, CAST_TOLERANCE,
                  [&](std::uint32_t part, std::uint32_t own) {
                    pierced = pierced || Sweep({body.geometry->parts[part], place, dot.parts[own], start}, half * 2,
                                               {0, CAST_TOLERANCE}, manifold);
                  });
  return pierced;
}

void Engine::Cast(const Probe& probe, const Vector3& motion, float separation, std::vector<ProbeHit>& hits) const {
  ProbePath(*mWorld, probe, motion, separation).MeetAll(hits, SweepingTo(separation));
}

void Engine::CastNearFirst(const Probe& probe, const Vector3& motion,
                           const std::function<float(std::span<const ProbeHit>)>& take) const {
  ProbePath path(*mWorld, probe, motion, 0);
  std::vector<ProbeHit> hits;
  float limit = 1;
  mWorld->broadphase.SearchNearFirst(
      probe.groups, [&path](const Box& box) { return path.FractionAt(box); },
      [&](BodyIndex body) {
        hits.clear();
        if (path.MayMeet(body)) {
          path.Meet(body, hits, SweepingTo(0));
        }
        limit = hits.empty() ? limit : take(hits);
        return limit;
      });
}

}  // namespace DaliDynamics::Internal
