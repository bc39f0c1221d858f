#include <dali-dynamics/internal/character/deflection.h>
#include <dali-dynamics/internal/character/tuning.h>
#include <dali-dynamics/internal/character/walker.h>

namespace DaliDynamics::Internal {

void Walker::AimSteps() {
  // A round foot that is perched on an edge hangs below that edge, so steps are measured from the contact point.
  const float base = mGround.Holds() ? std::max(mStature.feet, mGround.point.Dot(mStature.up)) : mStature.feet;
  mHighestStep = mAt.Dot(mStature.up) + base + mStature.stepHeight + GRAZE;
}

void Walker::NoteFooting(ContactPlane& contactPlane) {
  contactPlane.footing = IsGentle(contactPlane.normal, mStature) || (mWalking && IsEdgeOfTread(contactPlane));
}

// A dynamic body is pushed first, and stepped onto only if it stays.
bool Walker::IsPushedAside(const ContactPlane& contactPlane) const {
  const Neighbour& neighbour = mSurroundings.GetNeighbour(contactPlane);
  const Vector3 outward = Sideways(contactPlane.normal, mStature.up).Normalized();
  return neighbour.isDynamic && neighbour.id != mGround.body &&
         (!mSurroundings.WasTouching(contactPlane) ||
          (neighbour.velocity.linear - mCarried).Dot(outward) < -SLIGHT_SPEED);
}

// A round foot meets the edge of a step at a steep angle. What counts is the ground just beyond the edge.
bool Walker::IsEdgeOfTread(const ContactPlane& contactPlane) {
  const Vector3& up = mStature.up;
  const float headroom = mHighestStep - contactPlane.point.Dot(up);
  if (contactPlane.normal.Dot(up) < GRAZING_COSINE || headroom < 0 || mStature.stepHeight == 0 ||
      IsPushedAside(contactPlane)) {
    return false;
  }
  const Vector3 inward = -Sideways(contactPlane.normal, up).Normalized();
  const auto isTread = [&](float inset, float dip) {
    const auto normal =
        mSurroundings.CastRay(contactPlane.point + inward * inset + up * headroom, up * -(headroom + dip));
    return normal && IsGentle(*normal, mStature);
  };
  // The second ray, farther in, gets past a rounded or bevelled edge.
  return isTread(PARTING_SEPARATION, 2 * PARTING_SEPARATION) || isTread(mStature.radius, GRAZE);
}

bool Walker::IsLeaving(const ContactPlane& contactPlane) {
  if (mWalking || mVelocity + mCarried == Vector3::ZERO) {
    return false;
  }
  const Vector3 velocity =
      mGround.Holds() ? mVelocity : mVelocity + mCarried - mSurroundings.Describe(contactPlane).velocity;
  return velocity.Dot(mStature.up) > ROUNDING_SPEED && velocity.Dot(contactPlane.normal) > ROUNDING_SPEED;
}

void Walker::FindTouches(float groundReach) {
  mTouches = mSurroundings.FindSolids(mAt, PARTING_SEPARATION + groundReach);
  const auto isApart = [&](const ContactPlane& contactPlane) {
    const float reach = mSurroundings.GetNeighbour(contactPlane).id == mGround.body ? groundReach : 0;
    return contactPlane.separation > GRAZE && (contactPlane.separation > PARTING_SEPARATION + reach ||
                                               !mSurroundings.WasTouching(contactPlane) || IsLeaving(contactPlane));
  };
  EraseIf(mTouches, isApart);
  mSurroundings.DropGhosts(mTouches);
  for (ContactPlane& touch : mTouches) {
    NoteFooting(touch);
  }
}

void Walker::FindGround() {
  const Vector3& up = mStature.up;
  const auto rank = [&up](const ContactPlane& touch) { return std::pair(touch.footing, touch.normal.Dot(up)); };
  const ContactPlane* best = nullptr;
  Vector3 normals;
  for (const ContactPlane& touch : mTouches) {
    if (touch.normal.Dot(up) >= GRAZING_COSINE && !IsLeaving(touch)) {
      best = best == nullptr || rank(touch) > rank(*best) ? &touch : best;
      normals += touch.normal;
    }
  }
  mGround = {};
  if (best == nullptr) {
    mGround.state = mTouches.empty() ? DynamicsCharacter::IN_AIR : DynamicsCharacter::NOT_SUPPORTED;
    return;
  }
  const bool wedged = !best->footing && IsWedged(mTouches, mStature);
  mGround = {best->footing || wedged ? DynamicsCharacter::ON_GROUND : DynamicsCharacter::ON_STEEP_GROUND,
             mSurroundings.GetNeighbour(*best).id,
             best->part,
             best->point - mAt,
             wedged ? normals.Normalized() : best->normal,
             FindChordVelocity(best->neighbour, best->point, 0)};
}

// The ground's velocity along the chord of the arc that a point on it follows. With the tangential velocity, the
// character would spiral off a rotating platform.
Vector3 Walker::FindChordVelocity(std::uint32_t neighbour, const Vector3& point, float secondsAgo) {
  const BodyVelocity& velocity = mSurroundings.GetAdjustedVelocity(neighbour);
  if (velocity.angular == Vector3::ZERO) {
    return velocity.linear;
  }
  const Neighbour& ground = mSurroundings.GetNeighbours()[neighbour];
  const float seconds = mSurroundings.GetOutlook().seconds > 0 ? mSurroundings.GetOutlook().seconds : mTick;
  const Vector3 arm = point - (FromBullet(ground.pose.getOrigin()) - ground.velocity.linear * secondsAgo);
  // This is turn.Rotate(arm) - arm, written so as to avoid the cancellation error.
  const Quaternion turn = Quaternion::FromRotationVector(velocity.angular * seconds);
  const Vector3 axis(turn.x, turn.y, turn.z);
  const Vector3 twice = axis.Cross(arm) * 2;
  return velocity.linear + (twice * turn.w + axis.Cross(twice)) / seconds;
}

Vector3 Walker::FindCarryingVelocity() {
  const std::optional<std::uint32_t> ground =
      mGround.Holds() ? mSurroundings.FindNeighbour(mGround.body) : std::nullopt;
  return ground ? FindChordVelocity(*ground, mGround.point, mSurroundings.GetOutlook().seconds) : Vector3::ZERO;
}

void Walker::LookAround(float secondsLater) {
  // Between two updates, ground that sinks gets ahead of what rides on it.
  float groundReach = 0;
  if (const auto ground = mGround.Holds() ? mSurroundings.FindNeighbour(mGround.body) : std::nullopt) {
    const Neighbour& neighbour = mSurroundings.GetNeighbours()[*ground];
    const auto sinking = [this](const Vector3& motion) { return std::max(0.0F, -motion.Dot(mGround.normal)); };
    groundReach = sinking(neighbour.velocity.linear) * std::clamp(secondsLater, mTick, std::max(mTick, LONGEST_LEAD)) +
                  sinking(neighbour.lead);
  }
  mWalking = mGround.Holds();
  AimSteps();
  FindTouches(groundReach);
  FindGround();
  mSurroundings.FindSensors(mAt, mAt, false, mSensors);
}

// Tries to climb a step: moves up, then forward by the distance that was blocked, and then down again.
void Walker::StepUp(const Vector3& wanted, const Vector3& achieved, const ContactPlanes& planes) {
  const Vector3& up = mStature.up;
  const Vector3 whole = Sideways(wanted, up);
  const Vector3 lacking = whole - Sideways(achieved, up);
  const float distance = std::min(lacking.Length(), whole.Length());
  const auto blocks = [&](const ContactPlane& plane) {
    return plane.separation <= GRAZE && plane.normal.Dot(lacking) < 0 && !IsGentle(plane.normal, mStature) &&
           !IsPushedAside(plane);
  };
  if (mStature.stepHeight == 0 || distance < mStature.radius * 1e-4F || lacking.Dot(whole) <= 0 ||
      std::ranges::none_of(planes, blocks)) {
    return;
  }
  AimSteps();
  const Vector3 lift = up * (mHighestStep - mAt.Dot(up) - mStature.feet);
  const auto ceiling = mSurroundings.Cast(mAt, lift, {});
  const Vector3 raised = mAt + lift * (ceiling ? ceiling->fraction : 1);
  const Vector3 forward = lacking.Normalized();
  ContactPlanes met;
  const Vector3 ahead = Slide(raised, forward * std::max(distance, FLUSH_EDGE), met);
  const float covered = Sideways(achieved + ahead - mAt, up).Length();
  if ((ahead - raised).Dot(forward) < GRAZE || covered > whole.Length() + FLUSH_EDGE) {
    return;
  }
  const Vector3 drop = up * (mAt - ahead).Dot(up);
  std::optional<Surroundings::Hit> tread = mSurroundings.Cast(ahead, drop, {});
  if (tread && tread->contactPlane.point.Dot(up) <= mHighestStep) {
    NoteFooting(tread->contactPlane);
    mAt = tread->contactPlane.footing ? ahead + drop * tread->fraction : mAt;
  }
}

bool Walker::StickToFloor() {
  const auto stands = [](const ContactPlane& touch) { return touch.footing && touch.separation <= 0; };
  if (mStature.stickDistance == 0 || std::ranges::any_of(mTouches, stands)) {
    return false;
  }
  const Vector3& up = mStature.up;
  const Vector3 drop = up * -(mStature.stickDistance + GRAZE);
  std::optional<Surroundings::Hit> floor = mSurroundings.Cast(mAt, drop, {});
  if (!floor) {
    return false;
  }
  NoteFooting(floor->contactPlane);
  const Vector3 landed = mAt + drop * floor->fraction;
  // With no floor beneath the character, following the curve of its round foot would yank it round the edge of a ledge.
  const auto hasFloorBeneath = [&] {
    return mSurroundings.CastRay(landed, up * (mStature.feet - mStature.radius) + drop).has_value();
  };
  if (!floor->contactPlane.footing ||
      (floor->contactPlane.normal.Dot(mGround.normal) < SAME_NORMAL && !hasFloorBeneath())) {
    return false;
  }
  mAt = landed;
  return true;
}

}  // namespace DaliDynamics::Internal
