#pragma once

#include <dali-dynamics/internal/geometry/outline.h>
#include <dali-dynamics/public-api/dynamics-shape.h>

// Boost.Polygon finds what rings enclose. It works on a grid, of about a millionth of their size.
namespace DaliDynamics::Internal {

/// The edges of the filled area, which do not cross: outer rings of positive area, and holes of negative area.
std::vector<Outline> Fill(std::span<const Outline> rings, DynamicsShape::FillRule rule);

/// The outlines of the areas that a ring encloses twice, or winds round against its main direction. A ring that only
/// touches itself has none.
std::vector<Outline> FindFolds(const Outline& ring);

}  // namespace DaliDynamics::Internal
