#include <dali-dynamics/internal/character/deflection.h>

namespace DaliDynamics::Internal {

bool IsWedged(const ContactPlanes& planes, const Stature& stature) {
  HalfSpaces touched;
  for (const ContactPlane& plane : planes) {
    if (plane.separation <= GRAZE) {
      touched.push_back({plane.normal, 0});
    }
  }
  // The length of the slide is the sine of the slope of the groove.
  const float steepest = 1 - stature.leastUpward * stature.leastUpward;
  return touched.size() > 1 && FindNearestMove(-stature.up, touched).value_or(Vector3::ZERO).LengthSquared() < steepest;
}

Vector3 Deflect(const Vector3& wanted, const ContactPlanes& planes, const Stature& stature) {
  const Vector3& up = stature.up;
  float rise = wanted.Dot(up);
  HalfSpaces spaces;
  for (const ContactPlane& plane : planes) {
    const float upward = plane.normal.Dot(up);
    if (upward > -GRAZING_COSINE && !IsGentle(plane.normal, stature)) {
      const Vector3 outward = Sideways(plane.normal, up);
      const float room = std::max(plane.separation, 0.0F) + std::max(rise, 0.0F) * std::max(upward, 0.0F);
      spaces.push_back({outward.Normalized(), room / outward.Length()});
    }
  }
  const Vector3 sideways = FindNearestMove(Sideways(wanted, up), spaces).value_or(Vector3::ZERO);

  bool stands = false;
  for (const ContactPlane& plane : planes) {
    if (plane.footing) {
      const float separation = IsGentle(plane.normal, stature) ? plane.separation : std::max(plane.separation, 0.0F);
      rise = std::max(rise, -(separation + plane.normal.Dot(sideways)) / plane.normal.Dot(up));
      stands = true;
    }
  }
  if (!stands && rise < 0 && IsWedged(planes, stature)) {
    rise = 0;
  }
  spaces.assign(planes.begin(), planes.end());
  return FindNearestMove(sideways + up * rise, spaces).value_or(Vector3::ZERO);
}

}  // namespace DaliDynamics::Internal
