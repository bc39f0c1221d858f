#pragma once

#include <dali-dynamics/internal/geometry/convex.h>

#include <optional>

namespace DaliDynamics::Internal {

struct MassProperties {
  btVector3 centre;
  btMatrix3x3 inertia;  // of 1 kg, about the centre
};

/// Of parts filled evenly: plates where they are polygons, solids otherwise. Nothing if they are all hollow.
std::optional<MassProperties> MeasureMass(std::span<const Convex> parts);

/// The area or volume of the parts. Where they are hollow it is that of their box, which counts as at least 1 px thick.
double MeasureContent(std::span<const Convex> parts, const Box& box, bool planar);

/// Of a plate: a rectangle with those half sides, padded by a radius.
MassProperties MeasureRoundedRectangle(const Vector2& half, float radius);
/// Of a filled box.
MassProperties MeasureMass(const Box& box);

}  // namespace DaliDynamics::Internal
