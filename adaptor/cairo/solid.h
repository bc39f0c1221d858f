#pragma once

#include "convex-hull.h"
#include "space.h"

namespace DaliDynamics::Cairo {

using Face = std::vector<Vector3>;

/// A part of a shape that can be painted in one go: a convex body, or one flat face of a body that is not convex.
struct Solid {
  std::vector<Vector3> points;
  std::vector<Face> faces;  // none for a smooth body, which is shaded from its silhouette
  Space space;
  bool isSheet = false;       // one face, seen from both sides
  std::vector<Face> rings{};  // a polygon cap's outlines; its face joins them by edges that must not show
};

/// Of length 1, for either winding; zero for a face with no area.
Vector3 NormalOf(const Face& face);
Vector3 MeanOf(const std::vector<Vector3>& points);
/// The outline of a rectangle about the origin, with its corners' arcs cut into lines.
std::vector<Vector2> RoundedOutline(const Vector2& size, float radius);

Solid MakeSheet(const std::vector<Vector2>& outline, const Space& space);
/// One sheet for each triangle, in order.
std::vector<Solid> MakeSheets(const std::vector<Vector3>& vertices, const Mesh& mesh, const Space& space);
std::vector<Solid> MakeSolids(const DynamicsShape& shape, const Space& space);

}  // namespace DaliDynamics::Cairo
