#pragma once

#include <dali-dynamics/internal/common/object.h>

#include <exception>
#include <utility>

namespace DaliDynamics::Internal {

/// What every room shares with its stage: the wake request, the "no changes now" flag and the frame's first exception.
class StageContext : public Object {
 public:
  /// While one lives, public calls that would change the stage are refused. It keeps the stage alive.
  class ReadOnly {
   public:
    explicit ReadOnly(StageContext& context) : mContext(Share(context)) { ++mContext->mReadOnly; }
    ReadOnly(const ReadOnly&) = delete;
    ReadOnly& operator=(const ReadOnly&) = delete;
    ~ReadOnly() { --mContext->mReadOnly; }

   private:
    std::shared_ptr<StageContext> mContext;
  };

  StageContext* GetContext() override { return this; }

  bool IsReadOnly() const { return mReadOnly > 0; }
  bool IsUpdating() const { return mUpdating; }
  bool IsIdle() const { return mRest == Rest::IDLE; }

  /// Ends idleness or waiting. SignalWake waits until the public call in progress has left everything in order.
  void RequestFrame() {
    if (mRest != Rest::BUSY) {
      LeaveIdle();
    }
  }

  /// Emits SignalWake if it is owed.
  void AnnounceWake();

  /// Runs users' code. Its exception is kept for the end of the frame, so that it robs nobody of an event.
  template <typename Function>
  void Guard(Function&& function) {
    try {
      std::forward<Function>(function)();
    } catch (...) {
      if (!mFirstError) {
        mFirstError = std::current_exception();
      }
    }
  }

  /// Runs work that emits signals, during which a nested Update is refused, then rethrows what Guard() kept.
  template <typename Function>
  void RunUpdate(Function&& function) {
    mUpdating = true;
    Guard(std::forward<Function>(function));
    Guard([this] { DeliverLastEvents(); });
    mUpdating = false;
    Guard([this] { AnnounceWake(); });
    if (mFirstError) {
      std::rethrow_exception(std::exchange(mFirstError, nullptr));
    }
  }

 protected:
  enum class Rest : std::uint8_t {
    BUSY,
    WAITING,  // only for a timer, so its host may be asleep
    IDLE,
  };

  Rest mRest = Rest::BUSY;

 private:
  virtual void EmitWake() = 0;
  virtual void DeliverLastEvents() = 0;
  void LeaveIdle();

  std::exception_ptr mFirstError;
  int mReadOnly = 0;
  bool mWakeOwed = false;
  bool mUpdating = false;
};

}  // namespace DaliDynamics::Internal
