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

  /// Another animation has taken that channel's property.
  void Yield(std::size_t channel) { mChannels[channel].node.reset(); }
  void OnActorStaged(Scene& scene);

  void Drive(float seconds) override;
  bool NeedsFrames() const override;
  void ListAwakeActors(std::vector<Actor>& actors) const override;
  void OnShutdown() override;
  void OnLastStageDying(const Scene& scene) override;

  std::vector<Track> tracks;
  std::optional<std::weak_ptr<Scene>> timerStage;  // none for the current stage
  Easing defaultEasing = AlphaFunctions::Linear;
  float duration = 0;
  int loopCount = 1;
  bool autoReverse = false;
  Signal<void(Animation)> signalFinished;

 private:
  friend struct Keeper;

  /// A time within the whole run.
  struct Moment {
    double loop;
    double seconds;  // along the channels, so counting down in a loop that runs backward
  };

  void Begin();
  Moment Locate(double elapsed) const;
  bool IsTimer() const { return mChannels.empty(); }
  /// Whether it would loop for ever with nothing to show.
  bool HasNoAudience(const Scene& scene) const;
  /// The channel's actor, unless it is gone, was taken over or is on another stage.
  static std::shared_ptr<Node> FindActor(const Channel& channel, const Scene& scene);
  /// Teleports the properties that differ between the two times.
  void Jump(Scene& scene, double from, double to);
  void Show(Scene& scene, const Moment& from, const Moment& to, float seconds);
  void Finish(Scene& scene);

  std::vector<Channel> mChannels;
  Animation::State mState = Animation::STOPPED;
  double mLength = 0;  // of a loop
  double mElapsed = 0;
  float mStoppedProgress = 0;
};

}  // namespace DaliDynamics::Internal
