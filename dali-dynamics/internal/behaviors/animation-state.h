#pragma once

#include <dali-dynamics/internal/behaviors/behavior.h>
#include <dali-dynamics/internal/behaviors/channel.h>
#include <dali-dynamics/public-api/animation.h>

namespace DaliDynamics::Internal {

/// The object behind an Animation. It is enlisted while it runs on a stage. While it is paused or waiting for a stage,
/// its actors' claims keep it alive.
class AnimationState final : public Behavior {
 public:
  ~AnimationState() override;
  StageContext* GetContext() override { return GetEnlistedScene(); }
  /// The stage of the first animated actor that is on a stage. For a timer (an animation without tracks), `timerStage`.
  Scene* FindStage() const;

  /// `stage` is null if none of the animated actors is on a stage.
  void Play(Scene* stage);
  void Pause();
  void Stop();
  Animation::State GetState() const { return mState; }
  float GetProgress() const;

  bool IsTimer() const { return mChannels.empty(); }

  const Channel& GetChannel(std::size_t channel) const { return mChannels[channel]; }
  /// How fast the channel's value is changing. The channel must have begun.
  Vector3 GetVelocity(std::size_t channel) const;
  /// Gives up these axes of the channel, because another driver has taken them. The caller must hold a reference to the
  /// animation, since the channel's claim may be the last thing that keeps it alive.
  void Yield(std::size_t channel, Axes axes);
  void OnActorStaged(Scene& scene);

  void Prepare(float seconds) override { BeginChannels(mElapsed + seconds); }
  void Drive(float seconds) override;
  bool NeedsFrames() const override;
  double GetQuietSeconds() const override;
  void SkipTime(double seconds) override { mElapsed += seconds; }
  void ListAwakeActors(std::vector<Actor>& actors) const override;
  void OnShutdown() override;
  void OnLastStageDying(const Scene& scene) override;
  void StopForRestore() override { Stop(); }
  void Serialize(StageArchive& archive) override;

  std::vector<Track> tracks;
  std::optional<std::weak_ptr<Scene>> timerStage;  // if unset, a timer runs on the current stage
  Easing defaultEasing = AlphaFunctions::Linear;
  float duration = 0;
  int loopCount = 1;
  bool autoReverse = false;
  bool essential = false;
  Signal<void(Animation)> signalFinished;
  Signal<void(Animation)> signalInterrupted;

 private:
  /// A point in the playback: which loop it is in, and where in that loop.
  struct Moment {
    double loop;
    bool backward;
    double seconds;  // the time at which to evaluate the channels; it counts down in a backward loop
  };

  void MakeChannels();
  Channel& ChooseChannel(const std::shared_ptr<Node>& node, const PropertyPart& part);
  /// Begins each channel that starts before that time. The channel takes its property over from the previous driver.
  void BeginChannels(double before);
  void MeasureLength();
  void DropClaim(std::size_t channel);
  void DropSlots();
  /// Whether reduced motion applies to this animation.
  bool IsReduced(const Scene& scene) const { return scene.reducedMotion && !essential && !IsTimer(); }
  bool HasFades() const;
  /// The elapsed time at which the animation finishes, or UNBOUNDED if it loops for ever.
  double FindEnd(const Scene& scene, const Moment& now) const;
  Moment Locate(double elapsed) const;
  /// Whether the animation has nothing to show on that stage: it is not a timer, and none of its actors is there.
  bool HasNoActorOn(const Scene& scene) const;
  /// The channel's actor. Null if the actor is dead or on another stage, or if the channel has lost its claim.
  static std::shared_ptr<Node> FindActor(const Channel& channel, const Scene& scene);
  /// Teleports each property whose value differs between the two times, as when a loop starts again.
  void JumpBack(Scene& scene, double from, double to);
  void Show(Scene& scene, const Moment& from, const Moment& to, bool ends);
  void Finish(Scene& scene);
  void SeparateOpacityFromColor();

  std::vector<Channel> mChannels;
  Animation::State mState = Animation::STOPPED;
  std::size_t mClaimedChannels = 0;  // how many channels have not been taken over by other drivers
  std::size_t mWaitingChannels = 0;  // an upper bound on how many channels have yet to begin
  double mShortestLoop = 0;          // `duration` as playback began, or 0 if every track is a spring
  double mLength = 0;                // the length of one loop, in seconds
  double mElapsed = 0;
  float mStoppedProgress = 0;
};

}  // namespace DaliDynamics::Internal
