#pragma once

#include <dali-dynamics/internal/behaviors/field-state.h>
#include <dali-dynamics/internal/behaviors/pointer-router.h>
#include <dali-dynamics/internal/behaviors/wheel-router.h>

namespace DaliDynamics::Internal {

/// A queued signal. It is emitted after the tick or the pointer event, when the stage is consistent again.
struct Message {
  std::shared_ptr<Object> sender;
  void (*emit)(const Message&);
  Actor actor{};
  Vector3 vector{};
  PointerEvent event{};
  PanGesture pan{};
  int index = 0;
  /// Whether the signal reports what a finger did. Snapshots leave these messages out: they do not store fingers, so a
  /// restored signal would lack its counterpart, like a release without its start.
  bool ofFinger = false;

  template <typename T>
  T& Sender() const {
    return static_cast<T&>(*sender);
  }
};

/// A stage's animations, springs, gestures, fields and monitors.
class BehaviorService final : public StageService {
 public:
  static constexpr Kind KIND = BEHAVIORS;

  explicit BehaviorService(Scene& scene) : pointers(scene), wheel(scene), mScene(scene) {}

  Scene& GetScene() const { return mScene; }
  void Post(Message message) { mMessages.push_back(std::move(message)); }
  std::vector<Message> TakeMessages() { return std::exchange(mMessages, {}); }
  /// Lets snapshots find a behaviour that no actor holds, even while that behaviour is not enlisted.
  void Remember(Behavior& behavior);
  std::span<const std::weak_ptr<Behavior>> GetRemembered() const { return mRemembered; }
  /// Arranges for the behaviour's OnLastStageDying() to be called when this stage dies, whether or not the behaviour is
  /// enlisted then.
  void Introduce(Behavior& behavior);

  void Drive(float seconds) override;
  void Simulate(float seconds) override;
  void Emit() override;
  void EndFrame() override;
  void DeliverLastEvents() override { Emit(); }
  bool NeedsFrames() const override;
  double GetQuietSeconds() const override;
  void SkipTime(double seconds) override;
  void ListAwakeActors(std::vector<Actor>& actors) const override;
  void OnWorldRetired() override;
  void Shutdown() override;
  /// `behaviors` lists all the stage's behaviours, enlisted or not.
  void Serialize(StageArchive& archive, std::span<Behavior* const> behaviors);

  SlotList<Behavior, &Behavior::slot> enlisted;
  /// Delisted behaviours are kept alive until the end of the frame, because destroying them may run user code.
  std::vector<std::shared_ptr<Object>> delisted;
  PointerRouter pointers;
  WheelRouter wheel;
  FieldSet fields;
  std::uint32_t monitorCount = 0;  // how many region monitors have been driven in this tick

 private:
  template <typename Visitor>
  void ForEachEnlisted(const Visitor& visit) {
    enlisted.Sweep([&visit](Behavior& behavior) {
      visit(behavior);
      return true;
    });
  }

  Scene& mScene;
  std::vector<Message> mMessages;
  std::vector<std::weak_ptr<Behavior>> mRemembered;
  std::vector<std::weak_ptr<Behavior>> mIntroduced;
  bool mEmitting = false;
};

/// Queues a signal, and requests a frame, which will emit the signal if nothing does so sooner.
void Post(Scene& scene, Message message);

/// The `emit` of a Message for a signal whose only argument is its sender's handle.
template <typename Handle, typename State, Signal<void(Handle)> State::* SIGNAL>
void EmitHandle(const Message& message) {
  (message.Sender<State>().*SIGNAL).Emit(MakeHandle<Handle>(message.sender));
}

}  // namespace DaliDynamics::Internal
