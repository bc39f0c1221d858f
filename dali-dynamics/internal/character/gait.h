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
  /// Sets the total velocity. `walk` is kept, and the velocities of flight and knock-back are replaced.
  void SetVelocity(const Vector3& velocity);
  /// Relative to the ground while the character stands on it; otherwise in simulation space.
  Vector3 GetVelocity() const { return walk + mKnock + mFlight; }
  /// Whether the character is walking, jumping or being knocked back, rather than merely falling.
  bool IsWilling() const { return walk + mKnock != Vector3::ZERO || mJump || mLaunched; }
  bool WantsToMove() const { return GetVelocity() != Vector3::ZERO || mJump; }

  /// The mean velocity of this tick, without the ground's.
  Vector3 BeginTick(const Moment& moment);
  /// `obstacles` are half-spaces of velocities: one for each surface that the character has run into.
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
  bool mLaunched = false;  // launched since the character last stood, which forfeits coyote time
};

}  // namespace DaliDynamics::Internal
