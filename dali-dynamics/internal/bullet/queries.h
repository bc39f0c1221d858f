#pragma once

#include <dali-dynamics/internal/bullet/world.h>

#include <functional>
#include <span>

namespace DaliDynamics::Internal {

/// A shape that is held into the world, to see what it meets.
struct Probe {
  const Geometry& geometry;
  Pose pose;
  std::uint32_t groups = 0xFFFFFFFF;
  /// If set, asked once about each body of those groups that is near enough to matter.
  std::function<bool(const Body&)> accept{};
  /// Whether kinematic bodies count where their actors are, rather than where the simulation has them.
  bool seesAhead = true;
};

/// One part of a body that a probe meets.
struct ProbeHit {
  Body* body;
  std::uint32_t part;
  Vector3 point;     // on the body
  Vector3 normal;    // out of the body
  float separation;  // negative in overlap
  float fraction;    // of a cast's motion
};

/// Appends every part within `reach` px of the probe, by body id.
void FindNearby(const World& world, const Probe& probe, float reach, std::vector<ProbeHit>& hits);

/// Whether an endless line meets a body, where the simulation has it. `dot` is the geometry of a point. A planar world
/// looks along z.
bool IsPierced(const Body& body, const Geometry& dot, const Vector3& through, const Vector3& direction);

/// Appends, for every part, the place where the moving probe first comes within `separation` px of it, to 0.005 px and
/// never nearer. One that is that near at the start is hit at fraction 0. They come by body id.
void Cast(const World& world, const Probe& probe, const Vector3& motion, float separation, std::vector<ProbeHit>& hits);

/// Casts with no separation, and hands `take` the hits on one body at a time, tending from near to far. It returns the
/// fraction beyond which it wants no more bodies.
void CastNearFirst(const World& world, const Probe& probe, const Vector3& motion,
                   const std::function<float(std::span<const ProbeHit>)>& take);

}  // namespace DaliDynamics::Internal
