#pragma once

#include <dali-dynamics/internal/geometry/convex.h>

namespace DaliDynamics::Internal {

/// Makes a part a point, a triangle or, in a planar world, a segment. Doing so again allocates nothing.
void ShapeFacet(Convex& part, std::span<const btVector3> points, bool planar);

/// The shares of the corners in the place on such a facet that is nearest to a point.
btVector3 WeighCorners(std::span<const btVector3> points, const btVector3& point);

}  // namespace DaliDynamics::Internal
