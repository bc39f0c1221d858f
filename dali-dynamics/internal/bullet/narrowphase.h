#pragma once

#include <dali-dynamics/internal/collision/manifold.h>
#include <dali-dynamics/internal/solver/motions.h>

// Our contact algorithm for two whole bodies, convex part by convex part.
namespace DaliDynamics::Internal {

/// Finds the speculative contacts that a solid pair may need in this step, and gives its separation.
/// `scratch` is kept by the caller, since clearing a manifold costs as much as colliding two circles.
float FindManifolds(const ExpectedPath& a, const ExpectedPath& b, Manifold& scratch, Manifolds& found);

/// The same for two that press on each other, with normals and points as they will be halfway through the step, and
/// separations as of now. Those of its start would act late, which feeds whatever rocks: this is the leapfrog method.
float FindMidwayManifolds(const ExpectedPath& a, const ExpectedPath& b, Manifold& scratch, Manifolds& found);

/// The separation at this moment, if it is within that distance; otherwise more than that.
float MeasureSeparation(const Body& a, const Body& b, float distance, Manifold& nearest);

/// Whether a place lies in a body. `dot` is the geometry of a point.
bool Contains(const Body& body, const Geometry& dot, const btVector3& place);

/// Whether two bodies that were apart when the step began, and are now, touched on their way. If so, `manifold` says
/// where.
bool MetOnTheWay(const Body& a, const Body& b, Manifold& manifold);

}  // namespace DaliDynamics::Internal
