#pragma once

#include <memory>
#include <utility>

namespace DaliDynamics::Internal {

/// An object that disconnects the slots (callbacks) of its signals when it ends, so that handles captured in them
/// cannot keep it alive. Restoring a snapshot may bring the object back, so the slots stay connected while a snapshot
/// holds a Pin on it.
class SlotOwner {
 public:
  class Pin {
   public:
    explicit Pin(std::shared_ptr<SlotOwner> owner) : mOwner(std::move(owner)) { ++mOwner->mPins; }
    Pin(Pin&&) noexcept = default;
    Pin& operator=(Pin&&) = delete;
    ~Pin() {
      if (mOwner && --mOwner->mPins == 0 && std::exchange(mOwner->mRetired, false)) {
        mOwner->DisconnectSlots();
      }
    }

    /// Cancels the pending disconnection, because a restore has brought the owner back.
    void Revive() const { mOwner->mRetired = false; }

   private:
    std::shared_ptr<SlotOwner> mOwner;
  };

  virtual ~SlotOwner() = default;

  /// Call when the object ends. Disconnects its slots at once, or when the last Pin is released.
  void RetireSlots() {
    mRetired = mPins > 0;
    if (!mRetired) {
      DisconnectSlots();
    }
  }
  /// Disconnects the slots at once, even if the object is pinned.
  virtual void DisconnectSlots() = 0;

 private:
  int mPins = 0;
  bool mRetired = false;
};

}  // namespace DaliDynamics::Internal
