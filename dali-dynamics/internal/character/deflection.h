#pragma once

#include <dali-dynamics/internal/character/contact-plane.h>
#include <dali-dynamics/internal/character/tuning.h>

// How the planes that a character has met bend its move.
namespace DaliDynamics::Internal {

inline Vector3 Sideways(const Vector3& vector, const Vector3& up) { return vector - up * vector.Dot(up); }
inline bool IsGentle(const Vector3& normal, const Stature& stature) {
  return normal.Dot(stature.up) >= stature.leastUpward;
}

/// Whether the planes that the character touches hold it up between them, though none is gentle enough to stand on.
bool IsWedged(const ContactPlanes& planes, const Stature& stature);

/// The part of a wanted move that the planes allow. Walkable ground lifts the character straight up, so that it neither
/// creeps nor slows on a slope. Steep ground gives it no height, and it slides along everything else.
Vector3 Deflect(const Vector3& wanted, const ContactPlanes& planes, const Stature& stature);

}  // namespace DaliDynamics::Internal
