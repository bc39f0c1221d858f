#pragma once

#include <memory>
#include <utility>

namespace DaliDynamics::Internal {

/// Something that drops its slots when it ends, so that they cannot keep it alive. A snapshot may bring it back, so
/// while one pins it, the slots stay.
class SlotOwner {
 public:
  class Pin {
   public:
    explicit Pin(std::shared_ptr<SlotOwner> owner) : mOwner(std::move(owner)) { ++mOwner->mPins; }
    Pin(Pin&&) noexcept = default;
    Pin& operator=(Pin&&) = delete;
    ~Pin() {
      if (mOwner && --mOwner->mPins == 0 && std::exchange(mOwner->mRetired, false)) {
        mOwner->Silence();
      }
    }

    /// It has come back.
    void Revive() const { mOwner->mRetired = false; }

   private:
    std::shared_ptr<SlotOwner> mOwner;
  };

  virtual ~SlotOwner() = default;

  /// It has ended.
  void RetireSlots() {
    mRetired = mPins > 0;
    if (!mRetired) {
      Silence();
    }
  }
  /// Drops its slots now.
  virtual void Silence() = 0;

 private:
  int mPins = 0;
  bool mRetired = false;
};

}  // namespace DaliDynamics::Internal
