#pragma once

#include <dali-dynamics/internal/geometry/convex.h>

#include <optional>

namespace DaliDynamics::Internal {

struct MassProperties {
  btVector3 centre;
  btMatrix3x3 inertia;  // of 1 kg, about the centre
};

/// For parts of uniform density: polygons count as plates, and other parts as solids. Returns nothing if the parts have
/// no area or volume.
std::optional<MassProperties> MeasureMass(std::span<const Convex> parts);

/// The area or volume of the parts. If they have none, that of `box` is used, with each side at least 1 px.
double MeasureContent(std::span<const Convex> parts, const Box& box, bool planar);

/// Of a plate: a rectangle with those half sides, padded by a radius.
MassProperties MeasureRoundedRectangle(const Vector2& half, float radius);
/// Of a filled box.
MassProperties MeasureMass(const Box& box);

}  // namespace DaliDynamics::Internal
