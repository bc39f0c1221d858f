#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/solver/level-islands.h>

#include <bitset>

namespace DaliDynamics::Internal {

namespace {

bool IsLevel(const Velocity& motion) {
  return motion.linear.z() == 0 && motion.angular.x() == 0 && motion.angular.y() == 0;
}

}  // namespace

bool MovesLevel(const Motions& motions, Slot slot) {
  if (!IsLevel(motions.GetVelocity(slot)) ||
      !IsLevel({motions.GetAcceleration(slot), motions.GetWrench(slot).angular})) {
    return false;
  }
  const Body& body = *motions[slot].body;
  const Drive* drive = body.FindDrive();
  const btVector3 aboutZ = body.GetInverseInertia()[2];
  return body.settings.surfaceVelocity.z == 0 &&
         (drive == nullptr || IsLevel({ToBullet(drive->velocity), ToBullet(drive->spin)})) && !body.IsJointed() &&
         body.FindSoft() == nullptr && aboutZ.x() == 0 && aboutZ.y() == 0;
}

bool ActsLevel(const Manifold& manifold, const Body& a, const Body& b) {
  const auto straddles = [&manifold](Vector3 ContactPoint::* arm) {
    const auto [least, most] =
        std::ranges::minmax(manifold.Points(), {}, [arm](const ContactPoint& point) { return (point.*arm).z; });
    return (least.*arm).z <= ROUNDING_DISTANCE && (most.*arm).z >= -ROUNDING_DISTANCE;
  };
  if (std::abs(manifold.normal.z) > ROUNDING_SHARE) {
    return false;
  }
  if (a.IsDynamic() && b.IsDynamic()) {
    return std::abs(a.GetCentre().z() - b.GetCentre().z()) <= ROUNDING_DISTANCE && straddles(&ContactPoint::onA);
  }
  const Body& fixed = a.IsDynamic() ? b : a;
  return straddles(a.IsDynamic() ? &ContactPoint::onA : &ContactPoint::onB) && IsLevel(fixed.GetVelocity()) &&
         fixed.settings.surfaceVelocity.z == 0;
}

void MakeLevel(Manifold& manifold) {
  manifold.normal.z = manifold.friction.z = 0;
  std::bitset<4> idle;
  for (std::size_t at = 1; at < manifold.count; ++at) {
    ContactPoint& point = manifold.points[at];
    for (std::size_t earlier = 0; earlier < at && !idle[at]; ++earlier) {
      ContactPoint& twin = manifold.points[earlier];
      if (!idle[earlier] && Elementary::Hypot(twin.onA.x - point.onA.x, twin.onA.y - point.onA.y) <
                                std::min(FLUSH_EDGE, std::abs(twin.onA.z - point.onA.z) / 100)) {
        twin.force += std::exchange(point.force, 0);
        idle[at] = true;
      }
    }
  }
  manifold.idlePoints = static_cast<std::uint8_t>(idle.to_ulong());
}

}  // namespace DaliDynamics::Internal
