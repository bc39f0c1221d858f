#include <dali-dynamics/internal/behaviors/path-planner.h>
#include <dali-dynamics/internal/behaviors/tuning.h>

#include <boost/container/small_vector.hpp>

namespace DaliDynamics::Internal {
namespace {

/// A half-space that allows the motions whose component along `normal` is at least `least`.
struct MotionLimit {
  Vector3 normal;
  float least;
  float push = 0;
};
using MotionLimits = boost::container::small_vector<MotionLimit, 16>;

// Returns the motion nearest to `motion` that all the limits allow, by Hildreth's method.
Vector3 KeepWithin(MotionLimits& limits, Vector3 motion) {
  for (MotionLimit& limit : limits) {
    limit.push = 0;
  }
  for (int pass = 0; pass < MOST_ITERATIONS; ++pass) {
    for (MotionLimit& limit : limits) {
      const float change = std::max(limit.least - limit.normal.Dot(motion), -limit.push);
      limit.push += change;
      motion += limit.normal * change;
    }
  }
  return motion;
}

void NoteRestraints(const Engine& engine, std::span<const Restraint> restraints, Path& path, MotionLimits& limits) {
  for (const Restraint& restraint : restraints) {
    const Body& other = engine.GetBody(restraint.other);
    path.unhindered = false;
    path.clearShare = restraint.jointed ? 0 : path.clearShare;
    path.lightest = std::min(path.lightest, other.IsDynamic() ? other.settings.mass : UNBOUNDED);
    if (!other.IsDynamic() && !other.IsAwake() && restraint.separation <= PARTING_SEPARATION) {
      limits.push_back({restraint.normal, -std::max(restraint.separation, 0.0F)});
    }
  }
}

bool IsInTheWay(const Body& body, const Body& other, const ProbeHit& hit, const Vector3& motion) {
  return hit.normal.Dot(motion) < -TOUCH_SEPARATION && !((IsOneWay(body) || IsOneWay(other)) && hit.fraction == 0) &&
         AreSolidAlong(other, body, hit.normal);
}

// Returns the largest mass among the bodies that are pushed directly, and the first few that they push in turn.
float FindHeaviestLoad(const Engine& engine, const Vector3& motion, PathScratch& scratch) {
  auto& [restraints, hits, pushed] = scratch;
  const std::size_t most = pushed.size() + LARGEST_CROWD;
  float heaviest = 0;
  for (std::size_t at = 0; at < pushed.size(); ++at) {
    heaviest = std::max(heaviest, engine.GetBody(pushed[at]).settings.mass);
    restraints.clear();
    if (at < most) {
      engine.ListRestraints(pushed[at], restraints);
    }
    for (const Restraint& restraint : restraints) {
      const Body& next = engine.GetBody(restraint.other);
      if (next.IsDynamic() && !next.weightless && restraint.normal.Dot(motion) < -motion.Length() / 2 &&
          std::ranges::find(pushed, restraint.other) == pushed.end()) {
        pushed.push_back(restraint.other);
      }
    }
  }
  return heaviest;
}

}  // namespace

Path PlanPath(const Engine& engine, const Body& body, const Vector3& wish, PathScratch& scratch) {
  Path path;
  MotionLimits limits;
  auto& [restraints, hits, pushed] = scratch;
  restraints.clear();
  engine.ListRestraints(body.index, restraints);
  NoteRestraints(engine, restraints, path, limits);
  const auto isSolid = [&](BodyIndex other) {
    return other != body.index && !IsSensorPair(body.settings, engine.GetBody(other).settings) &&
           engine.MayMeet(body.index, other);
  };
  const Probe probe{*body.geometry, body.GetPose(), DynamicsBodyConfig::COLLISION_FILTER_ALL, isSolid, false};

  float reached = 0;
  for (int cast = 0; cast < MOST_DEFLECTIONS && reached < 1; ++cast) {
    path.motion = KeepWithin(limits, wish);
    hits.clear();
    engine.Cast(probe, path.motion, -SLIGHT_DISTANCE, hits);
    std::erase_if(hits,
                  [&](const ProbeHit& hit) { return !IsInTheWay(body, engine.GetBody(hit.body), hit, path.motion); });
    path.unhindered = path.unhindered && hits.empty();
    const ProbeHit* first = nullptr;
    for (const ProbeHit& hit : hits) {
      first =
          !engine.GetBody(hit.body).IsDynamic() && (first == nullptr || hit.fraction < first->fraction) ? &hit : first;
    }
    reached = first != nullptr ? first->fraction : 1;
    if (first != nullptr) {
      limits.push_back({first->normal, std::min(0.0F, first->normal.Dot(path.motion) * reached - first->separation)});
    }
  }
  path.motion *= reached;
  pushed.clear();
  for (const ProbeHit& hit : hits) {
    if (engine.GetBody(hit.body).IsDynamic() && hit.fraction < reached) {
      if (pushed.empty() || pushed.back() != hit.body) {
        pushed.push_back(hit.body);
      }
      path.clearShare = std::min(path.clearShare, hit.fraction / reached);
      path.lightest = std::min(path.lightest, engine.GetBody(hit.body).settings.mass);
    }
  }
  path.pushed = static_cast<int>(pushed.size());
  path.heaviest = FindHeaviestLoad(engine, path.motion, scratch);
  return path;
}

}  // namespace DaliDynamics::Internal
