#pragma once

#include <dali-dynamics/internal/collision/manifold.h>
#include <dali-dynamics/internal/solver/motions.h>

// Our contact algorithm for two whole bodies, convex part by convex part.
namespace DaliDynamics::Internal {

/// Finds the speculative contacts that a solid pair may need in this step, and returns the pair's separation. The
/// caller keeps `scratch`, since clearing a manifold costs as much as colliding two circles.
float FindManifolds(const ExpectedPath& a, const ExpectedPath& b, Manifold& scratch, Manifolds& found);

/// FindManifolds() for two bodies that press on each other. The normals and points are those of halfway through the
/// step, as in the leapfrog method, while the separations are those of its start. Normals and points from the start
/// would act late, which adds energy to a rocking body.
float FindMidwayManifolds(const ExpectedPath& a, const ExpectedPath& b, Manifold& scratch, Manifolds& found);

/// Returns the bodies' present separation if it is within `distance`, and otherwise some greater value.
float MeasureSeparation(const Body& a, const Body& b, float distance, Manifold& nearest);

/// Whether a point lies in a body. `dot` is the geometry of a point.
bool Contains(const Body& body, const Geometry& dot, const btVector3& place);

/// Whether two bodies that were apart at both the start and the end of the step touched in between. If so, `manifold`
/// says where.
bool MetOnTheWay(const Body& a, const Body& b, Manifold& manifold);

}  // namespace DaliDynamics::Internal
