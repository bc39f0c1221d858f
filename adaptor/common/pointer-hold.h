#pragma once

#include <dali-dynamics/public-api/drag-behavior.h>
#include <dali-dynamics/public-api/stage.h>

#include <utility>
#include <vector>

namespace DaliDynamics::Adaptor {

/// One pointer's hold on a draggable widget. The toolkit decides what a press is for, so a DragBehavior is enabled only
/// while it is held. Motions wait until the press proves to be a drag, so that a click moves and throws nothing. Any
/// method may run slots, which may end the hold.
class PointerHold {
 public:
  PointerHold(Stage stage, DragBehavior drag) : mStage(std::move(stage)), mDrag(std::move(drag)) {}

  /// Starts the hold with a press. Returns false if the point is not on the body's shape.
  bool Begin(const PointerEvent& down) {
    for (Actor step = mDrag.GetActor(); step.GetParent(); step = step.GetParent()) {
      step.RaiseToTop();
    }
    mDrag.SetEnabled(true);
    mLast = down;
    mState = State::PRESSED;
    if (!mStage.FeedPointer(down)) {
      Interrupt();
    }
    return IsOn();
  }

  void Move(const Vector2& position, double seconds) {
    mWaiting.push_back({mLast.id, PointerEvent::MOTION, position, seconds});
    if (mState == State::DRAGGING) {
      Commit();
    }
  }

  /// Treats the press as a drag from now on, and feeds the stage the motions that were held back.
  void Commit() {
    mState = IsOn() ? State::DRAGGING : mState;
    for (const PointerEvent& motion : std::exchange(mWaiting, {})) {
      if (IsOn()) {
        mStage.FeedPointer(mLast = motion);
      }
    }
  }

  void Lift(const Vector2& position, double seconds) {
    End({mLast.id, PointerEvent::UP, mState == State::DRAGGING ? position : mLast.position, seconds});
  }
  void Interrupt() { End({mLast.id, PointerEvent::INTERRUPTED, mLast.position, mLast.seconds}); }

  bool IsOn() const { return mState != State::OFF; }
  bool IsCommitted() const { return mState == State::DRAGGING; }

 private:
  enum class State : std::uint8_t { OFF, PRESSED, DRAGGING };

  void End(const PointerEvent& event) {
    if (std::exchange(mState, State::OFF) != State::OFF) {
      mStage.FeedPointer(event);
      // Another finger may have taken over.
      if (!mDrag.IsDragging()) {
        mDrag.SetEnabled(false);
      }
    }
  }

  Stage mStage;
  DragBehavior mDrag;
  State mState = State::OFF;
  PointerEvent mLast;  // the last event that was fed to the stage
  std::vector<PointerEvent> mWaiting;
};

}  // namespace DaliDynamics::Adaptor
