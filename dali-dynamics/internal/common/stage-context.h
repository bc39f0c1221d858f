#pragma once

#include <dali-dynamics/internal/common/object.h>

#include <exception>
#include <utility>

namespace DaliDynamics::Internal {

/// The stage's state that all folders share: the wake request, the read-only flag and the frame's first exception.
class StageContext : public Object {
 public:
  /// A scope in which public calls that would change the stage are refused. It keeps the stage alive.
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

  /// Ends idleness or waiting. SignalWake is deferred to the end of the current public call, when the state is
  /// consistent.
  void RequestFrame() {
    if (mRest != Rest::BUSY) {
      LeaveIdle();
    }
  }

  /// Emits SignalWake if one is pending.
  void AnnounceWake();

  /// Runs user code. The first exception is kept until the end of the frame, so that the remaining events are still
  /// delivered.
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
    WAITING,  // nothing but a timer is pending, so the host may have stopped drawing frames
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
