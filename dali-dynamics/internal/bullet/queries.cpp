#include <dali-dynamics/internal/bullet/queries.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

constexpr float CAST_TOLERANCE = 0.005F;

// `test` gives the fraction at which two pieces meet, if they do, and leaves their manifold.
template <typename Test>
void Explore(const World& world, const Probe& probe, const Vector3& way, float reach, std::vector<ProbeHit>& hits,
             const Test& test) {
  const btVector3 freedoms(1, 1, world.GetSettings().planar ? 0 : 1);
  const btVector3 motion = ToBullet(way) * freedoms;
  const Pose& pose = probe.pose;
  const btTransform start(ToBullet(pose.orientation),
                          ToBullet(pose.centre + pose.orientation.Rotate(probe.geometry.centreOfMass)));
  const Box bounds = probe.geometry.BoundsAt(start);
  const Box from =
      Grown(Box::FromCE(bounds.Center() * freedoms, bounds.Extents()), std::max(reach, 0.0F) + CAST_TOLERANCE);
  const Box path = Swept(from, motion);
  const bool isLong = motion.length2() > from.Lengths().length2();

  boost::container::small_vector<Body*, 32> candidates;
  world.GetBroadphase().Search(
      probe.groups,
      [&](const Box& box) { return Intersect(path, box) && (!isLong || FirstMeeting(from, motion, box) <= 1); },
      [&](Body& body) {
        if ((body.settings.filter.group & probe.groups) != 0 &&
            (!body.geometry->IsEnclosure() || body.geometry->WallsReach(path))) {
          candidates.push_back(&body);
        }
      });
  std::sort(candidates.begin(), candidates.end(), [](const Body* a, const Body* b) { return a->id < b->id; });

  Manifold manifold;
  for (Body* body : candidates) {
    if (probe.accept && !probe.accept(*body)) {
      continue;
    }
    const btTransform& place = probe.seesAhead ? body->GetQueryTransform() : body->getWorldTransform();
    btTransform level = start;
    if (world.GetSettings().planar) {
      level.getOrigin().setZ(place.getOrigin().z());
    }
    ForEachPiecePair(*body->geometry, place, probe.geometry, level, motion, std::max(reach, 0.0F) + CAST_TOLERANCE,
                     [&](std::uint32_t piece, std::uint32_t own) {
                       if (const std::optional<float> fraction =
                               test(PiecePair(body->geometry->pieces[piece], place, probe.geometry.pieces[own], level),
                                    motion, manifold)) {
                         hits.push_back({body, piece, FromBullet(place.getOrigin()) + manifold.GetMiddle().first,
                                         manifold.normal, manifold.gap, *fraction});
                       }
                     });
  }
}

}  // namespace

void FindNearby(const World& world, const Probe& probe, float reach, std::vector<ProbeHit>& hits) {
  Explore(world, probe, {}, reach, hits,
          [reach](const PiecePair& pieces, const btVector3& /*motion*/, Manifold& manifold) {
            Collide(pieces, reach, manifold);
            return manifold.count > 0 ? std::optional(0.0F) : std::nullopt;
          });
}

bool IsPierced(const Body& body, const Geometry& dot, const Vector3& through, const Vector3& direction) {
  const btTransform& place = body.getWorldTransform();
  const btVector3 along = body.planar ? btVector3(0, 0, 1) : ToBullet(direction);
  const btVector3 nearest = ToBullet(through) - along * along.dot(ToBullet(through) - place.getOrigin());
  const btVector3 half = body.planar ? Zero() : along * (body.geometry->outerRadius + CONTACT_MARGIN);
  const btTransform start(btMatrix3x3::getIdentity(), nearest - half);
  bool pierced = false;
  Manifold manifold;
  ForEachPiecePair(*body.geometry, place, dot, start, half * 2, CAST_TOLERANCE,
                   [&](std::uint32_t piece, std::uint32_t own) {
                     pierced = pierced || Sweep({body.geometry->pieces[piece], place, dot.pieces[own], start}, half * 2,
                                                {0, CAST_TOLERANCE}, manifold);
                   });
  return pierced;
}

void Cast(const World& world, const Probe& probe, const Vector3& motion, float gap, std::vector<ProbeHit>& hits) {
  Explore(world, probe, motion, gap, hits, [gap](const PiecePair& pieces, const btVector3& way, Manifold& manifold) {
    return Sweep(pieces, way, {gap, CAST_TOLERANCE}, manifold);
  });
}

}  // namespace DaliDynamics::Internal
