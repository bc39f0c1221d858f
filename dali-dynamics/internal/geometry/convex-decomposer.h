#pragma once

#include <dali-dynamics/internal/geometry/bullet-shapes.h>
#include <dali-dynamics/internal/geometry/convex.h>
#include <dali-dynamics/internal/geometry/shape-data.h>

namespace DaliDynamics::Internal {

/// Cuts shapes into convex parts: solids, or in a planar world their outlines as seen along z.
class ConvexDecomposer {
 public:
  explicit ConvexDecomposer(bool planar) : mPlanar(planar) {}

  /// `map` takes the shape into the body, and may scale and shear.
  void Add(const Primitive& primitive, btTransform map);
  void Add(const ShapeData& shape, const btTransform& map);
  void Add(const btCollisionShape& shape, const btTransform& map);
  void AddTriangle(const TriangleCorners& corners) { AddExtrusion(corners, Zero()); }
  void AddWall(const btVector3& point, const btVector3& normal);

  std::vector<Convex> parts;

 private:
  void AddSolid(Convex solid);
  void AddOutline(std::vector<Vector2> points, float radius);
  void AddExtrusion(std::span<const btVector3> ring, const btVector3& half);
  void AddHull(Hull hull);
  /// Adds the convex hull of the points.
  void AddPoints(const std::vector<btVector3>& points);
  void AddConvex(const btConvexShape& shape, const btTransform& map);

  bool mPlanar;
};

}  // namespace DaliDynamics::Internal
