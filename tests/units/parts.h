#pragma once

#include <dali-dynamics/internal/geometry/geometry.h>
#include <gtest/gtest.h>

#include <numbers>

namespace DaliDynamics::Internal {

inline Geometry MakeGeometry(const DynamicsShape& shape, bool planar, const Vector3& scale = Vector3::ONE) {
  return {GeometryRecipe{shape, {}, scale}, planar};
}

inline btTransform At(float x, float y, float degrees = 0) {
  return btTransform(btQuaternion({0, 0, 1}, btRadians(degrees)), {x, y, 0});
}

/// Runs each of its tests on solids and on polygons.
struct SolidsAndPolygons : ::testing::TestWithParam<bool> {
  static bool Planar() { return GetParam(); }

  const Geometry ball = MakeGeometry(DynamicsShape::NewSphere(10), Planar());
  const Geometry box = MakeGeometry(DynamicsShape::NewCube({20, 20, 20}), Planar());
  const Geometry slab = MakeGeometry(DynamicsShape::NewCube({200, 20, 200}), Planar());
};

#define TEST_ON_SOLIDS_AND_POLYGONS(Suite)             \
  struct Suite : SolidsAndPolygons {};                 \
  INSTANTIATE_TEST_SUITE_P(, Suite, ::testing::Bool(), \
                           [](const auto& test) { return test.param ? "planar" : "spatial"; })

}  // namespace DaliDynamics::Internal
