#include <dali-dynamics/internal/bullet/queries.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

constexpr float CAST_TOLERANCE = 0.005F;

// A probe on its way through a world.
class Journey {
 public:
  Journey(const World& world, const Probe& probe, const Vector3& way, float reach)
      : mWorld(world),
        mProbe(probe),
        mStart(ToBullet(probe.pose.orientation),
               ToBullet(probe.pose.centre + probe.pose.orientation.Rotate(probe.geometry.centreOfMass))),
        mReach(std::max(reach, 0.0F) + CAST_TOLERANCE) {
    const btVector3 freedoms(1, 1, world.GetSettings().planar ? 0 : 1);
    const Box bounds = probe.geometry.BoundsAt(mStart);
    mMotion = ToBullet(way) * freedoms;
    mFrom = Grown(Box::FromCE(bounds.Center() * freedoms, bounds.Extents()), mReach);
    mPath = Swept(mFrom, mMotion);
  }

  // Above 1 if it never gets there.
  float FractionAt(const Box& box) const {
    return Intersect(mPath, box) ? FindEntryFraction(mFrom, mMotion, box) : UNBOUNDED;
  }

  bool MayMeet(const Body& body) const {
    return (body.settings.filter.group & mProbe.groups) != 0 &&
           (!body.geometry->IsEnclosure() || body.geometry->WallsReach(mPath));
  }

  // `test` gives the fraction at which two parts meet, if they do, and leaves their manifold.
  template <typename Test>
  void Meet(Body& body, std::vector<ProbeHit>& hits, const Test& test) {
    if (mProbe.accept && !mProbe.accept(body)) {
      return;
    }
    const btTransform& place = mProbe.seesAhead ? body.GetQueryTransform() : body.getWorldTransform();
    btTransform level = mStart;
    if (mWorld.GetSettings().planar) {
      level.getOrigin().setZ(place.getOrigin().z());
    }
    ForEachPartPair(*body.geometry, place, mProbe.geometry, level, mMotion, mReach,
                    [&](std::uint32_t part, std::uint32_t own) {
                      const PartPair parts(body.geometry->parts[part], place, mProbe.geometry.parts[own], level);
                      if (const std::optional<float> fraction = test(parts, mMotion, mManifold)) {
                        hits.push_back({&body, part, FromBullet(place.getOrigin()) + mManifold.GetMiddle().first,
                                        mManifold.normal, mManifold.separation, *fraction});
                      }
                    });
  }

  template <typename Test>
  void MeetAll(std::vector<ProbeHit>& hits, const Test& test) {
    const bool isLong = mMotion.length2() > mFrom.Lengths().length2();
    boost::container::small_vector<Body*, 32> candidates;
    mWorld.GetBroadphase().Search(
        mProbe.groups, [&](const Box& box) { return isLong ? FractionAt(box) <= 1 : Intersect(mPath, box); },
        [&](Body& body) {
          if (MayMeet(body)) {
            candidates.push_back(&body);
          }
        });
    std::sort(candidates.begin(), candidates.end(), [](const Body* a, const Body* b) { return a->id < b->id; });
    for (Body* body : candidates) {
      Meet(*body, hits, test);
    }
  }

 private:
  const World& mWorld;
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

void FindNearby(const World& world, const Probe& probe, float reach, std::vector<ProbeHit>& hits) {
  Journey(world, probe, {}, reach)
      .MeetAll(hits, [reach](const PartPair& parts, const btVector3& /*motion*/, Manifold& manifold) {
        Collide(parts, reach, manifold);
        return manifold.count > 0 ? std::optional(0.0F) : std::nullopt;
      });
}

bool IsPierced(const Body& body, const Geometry& dot, const Vector3& through, const Vector3& direction) {
  const btTransform& place = body.getWorldTransform();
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

void Cast(const World& world, const Probe& probe, const Vector3& motion, float separation,
          std::vector<ProbeHit>& hits) {
  Journey(world, probe, motion, separation).MeetAll(hits, SweepingTo(separation));
}

void CastNearFirst(const World& world, const Probe& probe, const Vector3& motion,
                   const std::function<float(std::span<const ProbeHit>)>& take) {
  Journey journey(world, probe, motion, 0);
  std::vector<ProbeHit> hits;
  float limit = 1;
  world.GetBroadphase().SearchNearFirst(
      probe.groups, [&journey](const Box& box) { return journey.FractionAt(box); },
      [&](Body& body) {
        hits.clear();
        if (journey.MayMeet(body)) {
          journey.Meet(body, hits, SweepingTo(0));
        }
        limit = hits.empty() ? limit : take(hits);
        return limit;
      });
}

}  // namespace DaliDynamics::Internal
