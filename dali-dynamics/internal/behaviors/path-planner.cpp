#include <dali-dynamics/internal/behaviors/path-planner.h>

#include <boost/container/small_vector.hpp>

namespace DaliDynamics::Internal {
namespace {

constexpr float GRAZE = PARTING_SEPARATION / 2;  // px of overlap that are no obstacle, so that seams do not catch
constexpr int MOST_CASTS = 4;
constexpr int PROJECTION_PASSES = 32;

/// Allows the motions whose part along the normal is at least `least`.
struct MotionLimit {
  Vector3 normal;
  float least;
  float push = 0;
};
using MotionLimits = boost::container::small_vector<MotionLimit, 16>;

// The allowed motion nearest to the wish, by Hildreth's method.
Vector3 KeepWithin(MotionLimits& limits, Vector3 motion) {
  for (MotionLimit& limit : limits) {
    limit.push = 0;
  }
  for (int pass = 0; pass < PROJECTION_PASSES; ++pass) {
    for (MotionLimit& limit : limits) {
      const float change = std::max(limit.least - limit.normal.Dot(motion), -limit.push);
      limit.push += change;
      motion += limit.normal * change;
    }
  }
  return motion;
}

void NoteWhatHoldsIt(const Body& body, Path& path, MotionLimits& limits) {
  for (const Joint* joint : body.joints) {
    const Body& other = joint->Other(body);
    path.unhindered = false;
    path.clearShare = 0;
    path.lightest = std::min(path.lightest, other.IsDynamic() ? other.settings.mass : UNBOUNDED);
  }
  for (const auto [other, pair] : body.links) {
    if (!pair->solid || !pair->touching) {
      continue;
    }
    path.unhindered = false;
    path.lightest = std::min(path.lightest, other->IsDynamic() ? other->settings.mass : UNBOUNDED);
    for (const Manifold& manifold : pair->manifolds.All()) {
      if (!other->IsDynamic() && !other->awake && !manifold.suppressed && manifold.separation <= PARTING_SEPARATION) {
        limits.push_back({pair->b == &body ? manifold.normal : -manifold.normal, -std::max(manifold.separation, 0.0F)});
      }
    }
  }
}

bool IsInTheWay(const Body& body, const ProbeHit& hit, const Vector3& motion) {
  const bool oneWay = body.settings.oneWay != Vector3::ZERO || hit.body->settings.oneWay != Vector3::ZERO;
  return hit.normal.Dot(motion) < -TOUCH_SEPARATION && !(oneWay && hit.fraction == 0) &&
         AreSolidAlong(*hit.body, body, hit.normal);
}

}  // namespace

Path PlanPath(WorldState& world, Body& body, const Vector3& wish, std::vector<ProbeHit>& hits) {
  Path path;
  MotionLimits limits;
  NoteWhatHoldsIt(body, path, limits);
  const auto isSolid = [&body](const Body& other) {
    return &other != &body && !other.lost && ShouldCollide(body.settings.filter, other.settings.filter) &&
           !IsSensorPair(body.settings, other.settings) && !AreJointedApart(body, other);
  };
  const Probe probe{*body.geometry, body.GetPose(), DynamicsBodyConfig::COLLISION_FILTER_ALL, isSolid, false};

  float reached = 0;
  for (int cast = 0; cast < MOST_CASTS && reached < 1; ++cast) {
    path.motion = KeepWithin(limits, wish);
    hits.clear();
    Cast(world.engine, probe, path.motion, -GRAZE, hits);
    std::erase_if(hits, [&](const ProbeHit& hit) { return !IsInTheWay(body, hit, path.motion); });
    path.unhindered = path.unhindered && hits.empty();
    const ProbeHit* first = nullptr;
    for (const ProbeHit& hit : hits) {
      first = !hit.body->IsDynamic() && (first == nullptr || hit.fraction < first->fraction) ? &hit : first;
    }
    reached = first != nullptr ? first->fraction : 1;
    if (first != nullptr) {
      limits.push_back({first->normal, std::min(0.0F, first->normal.Dot(path.motion) * reached - first->separation)});
    }
  }
  path.motion *= reached;
  const Body* last = nullptr;
  for (const ProbeHit& hit : hits) {
    if (hit.body->IsDynamic() && hit.fraction < reached) {
      path.pushed += std::exchange(last, hit.body) != hit.body ? 1 : 0;
      path.clearShare = std::min(path.clearShare, hit.fraction / reached);
      path.lightest = std::min(path.lightest, hit.body->settings.mass);
    }
  }
  return path;
}

}  // namespace DaliDynamics::Internal
