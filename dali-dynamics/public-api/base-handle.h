#pragma once

#include <dali-dynamics/public-api/export.h>

#include <compare>
#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>

namespace DaliDynamics {

namespace Internal {
class Object;
struct HandleAccess;
}  // namespace Internal

/// A cheap shared reference that never dangles. Like a pointer, a const handle can change its object, and both
/// `handle.Call()` and `handle->Call()` work. A call on an empty handle throws.
class BaseHandle {
 public:
  /// Whether it refers to an object.
  explicit operator bool() const { return mObject != nullptr; }
  /// Whether both refer to the same object.
  bool operator==(const BaseHandle& other) const { return mObject == other.mObject; }
  /// Whether it is empty.
  bool operator==(std::nullptr_t /*null*/) const { return mObject == nullptr; }
  /// An order for sets and maps, which differs from run to run.
  std::strong_ordering operator<=>(const BaseHandle& other) const { return mObject <=> other.mObject; }
  /// Makes it empty.
  void Reset() { mObject.reset(); }
  /// What std::hash gives.
  std::size_t GetHash() const { return std::hash<Internal::Object*>()(mObject.get()); }

 private:
  friend struct Internal::HandleAccess;
  template <typename Handle>
  friend class WeakHandle;

  std::shared_ptr<Internal::Object> mObject;
};

/// Refers to an object without keeping it alive.
template <typename Handle>
class WeakHandle {
 public:
  /// Refers to nothing.
  WeakHandle() = default;
  /// Refers to the handle's object.
  explicit WeakHandle(const Handle& handle) : mObject(handle.BaseHandle::mObject) {}
  /// The object, or an empty handle once it has died.
  Handle GetHandle() const {
    Handle handle;
    handle.BaseHandle::mObject = mObject.lock();
    return handle;
  }
  /// Forgets the object.
  void Reset() { mObject.reset(); }

 private:
  std::weak_ptr<Internal::Object> mObject;
};

}  // namespace DaliDynamics

/// Lets every handle be the key of an unordered container.
template <std::derived_from<DaliDynamics::BaseHandle> Handle>
struct std::hash<Handle> {
  /// The hash of the object's identity.
  std::size_t operator()(const Handle& handle) const noexcept { return handle.GetHash(); }
};
