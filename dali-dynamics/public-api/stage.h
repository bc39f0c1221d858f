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

/// A tree of actors and its clock. The origin is the top left corner; x points right, y down, z at the viewer.
/// Stages share nothing, so each may live on its own thread; one stage is used by one thread at a time.
class DALI_DYNAMICS_API Stage : public BaseHandle {
 public:
  /// What slots hear of a Restore().
  enum RestoreEvents {
    DIFFERENCES,  ///< ends for the pairs that no longer touch, and starts for those that do again
    NO_EVENTS     ///< nothing, for a program that rewinds its own state too
  };

  /// This thread's stage, made on first use.
  static Stage GetCurrent();
  /// An independent stage, which dies with its last handle.
  static Stage New();
  /// For DALi's pointer spelling.
  const Stage* operator->() const { return this; }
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
  /// Ends every contact, then drops the world and its slots. Bodies wait for the next world. Does nothing without one.
  void TerminateDynamics() const;

  /// Runs one frame; time beyond 0.25 s is dropped. Returns false when nothing will move until somebody acts.
  /// If slots throw, the frame is finished and the first exception is rethrown.
  bool Update(float seconds) const;
  /// The actors that were moved, resized, recoloured, shown, hidden, added or removed up to the last Update(), each
  /// once. A parent stands for its subtree. Valid until the next Update().
  std::span<const Actor> GetChangedActors() const;
  /// How often Update() has run.
  std::uint64_t GetFrameCount() const;
  /// Whether the last Update() returned false and nothing has changed since.
  bool IsIdle() const;
  /// Once, from the Update() that finds everything at rest.
  Signal<void(Stage)>& SignalIdle() const;
  /// Once, from the call that makes an idle stage need frames again.
  Signal<void(Stage)>& SignalWake() const;

  /// Hands it a finger or the mouse. Returns whether an actor consumed the event.
  bool FeedPointer(const PointerEvent& event) const;
  /// Hands it a wheel or a touchpad. Returns whether a Scroller under the mouse took the event.
  bool FeedWheel(const WheelEvent& event) const;
  /// Makes springs, flings and animations arrive at once. Default: false.
  void SetReducedMotion(bool reduced) const;
  /// See SetReducedMotion().
  bool GetReducedMotion() const;

  /// Notes all that is on the stage, and changes nothing.
  StageSnapshot TakeSnapshot() const;
  /// Puts this stage back as it was. Handles and connections keep their meaning, and a snapshot serves any number of
  /// times. From a slot, it takes effect as the call that runs the slot returns.
  void Restore(StageSnapshot snapshot, RestoreEvents events = DIFFERENCES) const;
  /// Writes all that is on the stage, but no slots. Returns a line for each thing that had to be left out, such as a
  /// custom field.
  std::vector<std::string> Save(std::ostream& out) const;
  /// The same, but it replaces the file whole, or not at all.
  std::vector<std::string> Save(const std::filesystem::path& path) const;
  /// A new stage that goes on as the saved one would. It reads no further than the end of what Save() wrote.
  static Stage Load(std::istream& in);
  /// The same, from a file.
  static Stage Load(const std::filesystem::path& path);
  /// Those that are playing or paused on it. A loaded stage lists them in the same order as the saved one.
  std::vector<Animation> GetAnimations() const;
  /// Likewise: those of its actors, and then those without a viewport.
  std::vector<Scroller> GetScrollers() const;
};

}  // namespace DaliDynamics
