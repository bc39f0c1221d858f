#pragma once

#include <dali-dynamics/internal/behaviors/behavior.h>
#include <dali-dynamics/internal/behaviors/channel.h>
#include <dali-dynamics/public-api/animation.h>

namespace DaliDynamics::Internal {

/// The object behind an Animation. It is enlisted while it runs on a stage; its actors keep it alive while it waits.
class AnimationState final : public Behavior {
 public:
  ~AnimationState() override;
  StageContext* GetContext() override { return GetListingScene(); }
  /// The stage of its first actor that is on one, or a timer's.
  Scene* FindStage() const;

  /// `stage` is null while none of its actors is on one.
  void Play(Scene* stage);
  void Pause();
  void Stop();
  Animation::State GetState() const { return mState; }
  float GetProgress() const;

  bool IsTimer() const { return mChannels.empty(); }

  const Channel& GetChannel(std::size_t channel) const { return mChannels[channel]; }
  /// Of a channel that has begun.
  Vector3 GetVelocity(std::size_t channel) const;
  /// Another driver has taken those of a channel's numbers. The caller holds a reference.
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
  std::optional<std::weak_ptr<Scene>> timerStage;  // none for the current stage
  Easing defaultEasing = AlphaFunctions::Linear;
  float duration = 0;
  int loopCount = 1;
  bool autoReverse = false;
  bool essential = false;
  Signal<void(Animation)> signalFinished;
  Signal<void(Animation)> signalInterrupted;

 private:
  /// A time within the whole run.
  struct Moment {
    double loop;
    bool backward;
    double seconds;  // along the channels, so counting down in a loop that runs backward
  };

  void MakeChannels();
  Channel& ChooseChannel(const std::shared_ptr<Node>& node, const PropertyPart& part);
  /// Has those that start before then take their numbers over.
  void BeginChannels(double before);
  void MeasureLength();
  void DropClaim(std::size_t channel);
  void DropSlots();
  /// Whether reduced motion applies to it.
  bool IsReduced(const Scene& scene) const { return scene.reducedMotion && !essential && !IsTimer(); }
  bool HasFades() const;
  /// When its last loop ends.
  double FindEnd(const Scene& scene, const Moment& now) const;
  Moment Locate(double elapsed) const;
  /// Whether it would loop for ever with nothing to show.
  bool HasNoAudience(const Scene& scene) const;
  /// The channel's actor, unless it is gone, was taken over or is on another stage.
  static std::shared_ptr<Node> FindActor(const Channel& channel, const Scene& scene);
  /// Teleports the numbers that differ between the two times.
  void JumpBack(Scene& scene, double from, double to);
  void Show(Scene& scene, const Moment& from, const Moment& to, bool ends);
  void Finish(Scene& scene);
  void SeparateOpacityFromColor();

  std::vector<Channel> mChannels;
  Animation::State mState = Animation::STOPPED;
  std::size_t mHeldChannels = 0;     // that others have not taken over
  std::size_t mWaitingChannels = 0;  // at least those that have yet to begin
  double mShortestLoop = 0;          // its duration, unless it has only springs
  double mLength = 0;                // of a loop
  double mElapsed = 0;
  float mStoppedProgress = 0;
};

}  // namespace DaliDynamics::Internal
