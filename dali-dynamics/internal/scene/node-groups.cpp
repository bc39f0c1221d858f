#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/common/finite.h>
#include <dali-dynamics/internal/scene/scene.h>

#include <numbers>

namespace DaliDynamics::Internal {
namespace {

Vector3 FromZeroTo(float highest, const Vector3& vector) {
  const Vector3 tame = ClampedFinite(vector, highest);
  return {std::max(tame.x, 0.0F), std::max(tame.y, 0.0F), std::max(tame.z, 0.0F)};
}

std::size_t GetCustomNumber(PropertyGroup group) {
  return static_cast<std::size_t>(group) - static_cast<std::size_t>(PropertyGroup::FIRST_CUSTOM);
}

// Returns the orientation's angle about z, plus the number of whole turns that brings it closest to `near`.
float FindAngle(const Quaternion& orientation, float near) {
  const double angle = 2 * Elementary::Atan2(double{orientation.z}, double{orientation.w});
  return static_cast<float>(near + std::remainder(angle - near, 2 * std::numbers::pi));
}

}  // namespace

PropertyValue Node::Read(PropertyGroup group, const FrameTime& time) const {
  using enum PropertyGroup;
  switch (group) {
    case POSITION:
      return {mPosition.Shown(time)};
    case ORIENTATION:
      return {{}, mOrientation.Shown(time)};
    case SCALE:
      return {mScale.Shown(time)};
    case SIZE:
      return {mSize.Shown(time)};
    case COLOR: {
      const Vector4 color = mColor.Shown(time);
      return {{color.r, color.g, color.b}};
    }
    case ALPHA:
      return {{mColor.Shown(time).a, 0, 0}};
    case OPACITY:
      return {{mExtras ? mExtras->opacity.Shown(time) : 1, 0, 0}};
    case ANGLE:
      return {{0, 0, FindAngle(mOrientation.Shown(time), mExtras ? mExtras->angle : 0)}};
    default:
      break;
  }
  // Restoring a snapshot may have removed the custom property.
  const bool exists = mExtras && GetCustomNumber(group) < mExtras->properties.size();
  return {{exists ? mExtras->properties[GetCustomNumber(group)].value.Shown(time) : 0, 0, 0}};
}

void Node::Write(PropertyGroup group, const PropertyValue& value, Timing timing) {
  using enum PropertyGroup;
  const Vector4 color = mColor.Get();
  const Vector3 tame = WithinLimits(value.vector);
  const Vector3 shares = FromZeroTo(1, tame);
  switch (group) {
    case POSITION:
      return SetPosition(tame, timing);
    case ORIENTATION:
      return SetOrientation(value.orientation, timing);
    case SCALE:
      return SetScale(ClampedFinite(tame, Limits::SCALE), timing);
    case SIZE:
      return SetSize(FromZeroTo(Limits::COORDINATE, tame), timing);
    case COLOR:
      return SetColor({shares.x, shares.y, shares.z, color.a}, timing);
    case ALPHA:
      return SetColor({color.r, color.g, color.b, shares.x}, timing);
    case OPACITY:
      if (mExtras || shares.x != 1) {
        Assign(UseExtras().opacity, shares.x, timing);
      }
      return;
    case ANGLE: {
      const Quaternion& whole = mOrientation.Get();
      const Quaternion turn = Quaternion::FromRotationVector({0, 0, UseExtras().angle = tame.z});
      const bool tilted = whole.x != 0 || whole.y != 0;
      return SetOrientation(tilted ? (turn * TurnAboutZ(whole).Inverse() * whole).Normalized() : turn, timing);
    }
    default:
      if (mExtras && GetCustomNumber(group) < mExtras->properties.size()) {
        Assign(mExtras->properties[GetCustomNumber(group)].value, tame.x, timing);
      }
  }
}

StageBeat Node::GetBeat() const { return mScene != nullptr ? mScene->GetBeat() : StageBeat(); }

void Node::NoteChange(PropertyGroup group, const PropertyValue& before) {
  const PropertyValue after = Read(group);
  if (after == before) {
    return;
  }
  mScene->NoteMove();
  // The rates are allocated only for an actor that is changed in two consecutive beats.
  const StageBeat now = mScene->GetBeat();
  if (const std::uint32_t beats = now.GetNumber() + 2 - std::exchange(mSetInBeat, now.GetNumber() + 2); beats > 0) {
    mSetInARow = beats == 1;
  }
  if (mSetInARow && UseExtras().rates.NoteChange(group, before, after, now)) {
    // Without another beat, the actor would keep its measured velocity for as long as the stage is idle.
    mScene->RequestNextBeat();
  }
}

}  // namespace DaliDynamics::Internal
