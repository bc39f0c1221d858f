#pragma once

#include <dali-dynamics/internal/geometry/convex.h>

namespace DaliDynamics::Internal {

/// Turns `part` into a facet: a point, a triangle or, in a planar world, a segment. Reusing a part allocates nothing.
void ShapeFacet(Convex& part, std::span<const btVector3> points, bool planar);

/// The barycentric weights of the place on a facet that is nearest to `point`.
btVector3 WeighCorners(std::span<const btVector3> points, const btVector3& point);

}  // namespace DaliDynamics::Internal
