#pragma once

#include <dali-dynamics/public-api/actor.h>
#include <dali-dynamics/public-api/pointer-event.h>
#include <dali-dynamics/public-api/stage-snapshot.h>
#include <dali-dynamics/public-api/wheel-event.h>

#include <filesystem>
#include <iosfwd>
#include <span>
#include <string>
#include <vector>

namespace DaliDynamics {

class Animation;
class DynamicsWorld;
class DynamicsWorldConfig;
class Scroller;

/// A tree of actors and its clock. Stage space is in px from the top left corner; x points right, y down, and z at the
/// viewer. Stages share nothing, so each may live on its own thread; one stage is used by one thread at a time.
class DALI_DYNAMICS_API Stage : public BaseHandle {
 public:
  /// Which signals Restore() fires.
  enum RestoreEvents {
    DIFFERENCES,  ///< those for what it changes, such as contacts that end or start again
    NO_EVENTS     ///< none, for a program that rewinds its own state too
  };

  /// This thread's stage, made on first use.
  static Stage GetCurrent();
  /// An independent stage, which dies with its last handle.
  static Stage New();
  /// For DALi's pointer spelling.
  const Stage* operator->() const { return this; }
  /// Makes it empty.
  Stage& operator=(std::nullptr_t /*null*/) { return *this = Stage(); }
  /// Makes it this thread's stage. The thread then holds a handle to it.
  void MakeCurrent() const;

  /// In px. Default: 0 by 0.
  void SetSize(const Vector2& size) const;
  /// See SetSize().
  Vector2 GetSize() const;
  /// The top of the tree. It has the stage's size and is not drawn.
  Actor GetRootLayer() const;
  /// Adds an actor to the root layer.
  void Add(Actor actor) const;
  /// Removes an actor from the root layer.
  void Remove(Actor actor) const;

  /// Makes the stage's world. If it has one already, that one is returned unchanged.
  DynamicsWorld InitializeDynamics(DynamicsWorldConfig config) const;
  /// Empty before InitializeDynamics() and after TerminateDynamics().
  DynamicsWorld GetDynamicsWorld() const;
  /// Destroys the world: signals the end of every contact, then disconnects the world's slots. Actors keep their
  /// bodies, which join the next world. Does nothing without a world.
  void TerminateDynamics() const;

  /// The ticks (fixed time steps) in a second while it has no world. While it has a world, the world's tick rate
  /// applies instead. Default: 60.
  void SetTickRate(float hertz) const;
  /// See SetTickRate().
  float GetTickRate() const;
  /// At the start of each tick, after the world's SignalTick(). If a slot moves an actor or a scroller, another tick
  /// follows.
  Signal<void(Stage, float seconds)>& SignalTick() const;
  /// Asks for frames until one more tick has run. Call it from SignalTick() to go on.
  void RequestFrame() const;
  /// How long a host may sleep, unless SignalWake() fires: 0 while anything moves, the wait for the next timer, delay
  /// or long press otherwise, and infinity when idle. Update() then takes that whole time, past its usual cap.
  float GetSecondsToNextFrame() const;

  /// Advances by the time since the last frame, capped at 0.25 s: runs the ticks that are due, and
  /// interpolates the actors. Returns false when the stage is idle, so that you can stop drawing until SignalWake(). If
  /// slots throw, the frame is finished and the first exception is rethrown.
  bool Update(float seconds) const;
  /// The actors that were moved, resized, recoloured, shown, hidden, added or removed up to the last Update(), each
  /// once. A parent stands for its subtree. Valid until the next Update().
  std::span<const Actor> GetChangedActors() const;
  /// How many times Update() has run.
  std::uint64_t GetFrameCount() const;
  /// Whether the last Update() returned false and nothing has changed since.
  bool IsIdle() const;
  /// When the stage goes idle. It fires inside the Update() that finds everything at rest.
  Signal<void(Stage)>& SignalIdle() const;
  /// When a stage that was idle, or only waiting for a timer, needs Update() again. It fires inside the call that made
  /// the change.
  Signal<void(Stage)>& SignalWake() const;

  /// Passes in a touch or mouse event. Returns whether an actor consumed it.
  bool FeedPointer(const PointerEvent& event) const;
  /// Passes in a wheel or touchpad event. Returns whether a Scroller or a PanZoom under the mouse consumed it.
  bool FeedWheel(const WheelEvent& event) const;
  /// For the accessibility setting: snaps, DynamicsBody::GoHome() and animated movements jump to their ends. Fades, the
  /// momentum of a fling or a throw, gravity, fields and collisions are unchanged. Default: false.
  void SetReducedMotion(bool reduced) const;
  /// See SetReducedMotion().
  bool GetReducedMotion() const;

  /// Records the state of everything on the stage, in memory, for Restore(). It changes nothing.
  StageSnapshot TakeSnapshot() const;
  /// Rewinds this stage to one of its own snapshots, which can be restored any number of times. Handles and connections
  /// stay valid, and gestures in progress are cancelled. From a slot, it takes effect when the call that fired the
  /// signal returns.
  void Restore(StageSnapshot snapshot, RestoreEvents events = DIFFERENCES) const;
  /// Writes everything on the stage, except slots, for Load(). Returns a message for each thing that could not be
  /// saved, such as a custom field.
  std::vector<std::string> Save(std::ostream& out) const;
  /// The same, to a file, which is replaced atomically.
  std::vector<std::string> Save(const std::filesystem::path& path) const;
  /// Reads what Save() wrote into a new stage, which continues as the saved one would have. It reads nothing past the
  /// end of that data.
  static Stage Load(std::istream& in);
  /// The same, from a file.
  static Stage Load(const std::filesystem::path& path);
  /// The animations that are playing or paused on it. Saving and loading the stage keeps their order.
  std::vector<Animation> GetAnimations() const;
  /// The scrollers of its actors, and then those without a viewport. Saving and loading the stage keeps their order.
  std::vector<Scroller> GetScrollers() const;
};

}  // namespace DaliDynamics
