#include <dali-dynamics/internal/collision/manifold.h>

namespace DaliDynamics::Internal {

void InheritForces(const Manifold& old, std::span<Manifold> found) {
  if (found.size() == 1 && found[0].count == 1 && old.count == 1 &&
      old.normal.Dot(found[0].normal) >= SAME_CONTACT_COSINE) {
    found[0].points[0].force += old.points[0].force;
    found[0].friction += old.friction;
    found[0].rolling += old.rolling;
    return;
  }
  Manifold* heir = nullptr;
  for (const ContactPoint& from : old.Points()) {
    ContactPoint* nearest = nullptr;
    float least = UNBOUNDED;
    for (Manifold& manifold : found) {
      ContactPoint& point = manifold.NearestTo(from);
      const float distance = (point.onB - from.onB).LengthSquared();
      if (distance < least && old.normal.Dot(manifold.normal) >= SAME_CONTACT_COSINE) {
        least = distance;
        nearest = &point;
        heir = &manifold;
      }
    }
    if (nearest != nullptr) {
      nearest->force += from.force;
    }
  }
  if (heir != nullptr) {
    heir->friction += old.friction;
    heir->twist += old.twist;
    heir->rolling += old.rolling;
  }
}

}  // namespace DaliDynamics::Internal
