#pragma once

#include <dali-dynamics/internal/character/character-settings.h>
#include <dali-dynamics/internal/character/half-spaces.h>
#include <dali-dynamics/internal/common/archive.h>

namespace DaliDynamics::Internal {

/// Turns walking, jumping, knock-back and gravity into the velocity of a character that the stage drives.
class Gait {
 public:
  /// One tick, as the gait sees it.
  struct Moment {
    Vector3 up;
    Vector3 gravity;
    Vector3 groundVelocity;  // zero off the ground
    float seconds = 0;
    bool onGround = false;  // when the tick began
  };

  explicit Gait(const CharacterSettings& traits) : mTraits(traits) {}

  void Jump(float speed) { mJump = {speed, mTraits.jumpBufferTime}; }
  void CutJump(float share, const Vector3& up);
  void KnockBack(const Vector3& velocity, const Vector3& up);
  /// Replaces all but the walk.
  void SetVelocity(const Vector3& velocity);
  /// Over the ground while it stands on it; otherwise in simulation space.
  Vector3 GetVelocity() const { return walk + mKnock + mFlight; }
  /// Whether it walks, jumps or is knocked back, and does not merely fall.
  bool IsWilling() const { return walk + mKnock != Vector3::ZERO || mJump || mLaunched; }
  bool WantsToMove() const { return GetVelocity() != Vector3::ZERO || mJump; }

  /// The mean velocity of this tick, without the ground's.
  Vector3 BeginTick(const Moment& moment);
  /// `obstacles` are the velocities that what it has run into allows.
  void EndTick(const Moment& moment, bool onGround, const HalfSpaces& obstacles);
  void Serialize(Archive& archive);

  Vector3 walk;

 private:
  struct PendingJump {
    float speed;
    float secondsLeft;
  };

  const CharacterSettings& mTraits;
  Vector3 mFlight;  // from gravity, jumps and the ground that it left; it ends on landing
  Vector3 mKnock;
  std::optional<PendingJump> mJump;
  float mCoyoteLeft = 0;
  bool mJumping = false;
  bool mLaunched = false;  // since it last stood, which forfeits coyote time
};

}  // namespace DaliDynamics::Internal
