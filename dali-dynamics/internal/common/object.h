#pragma once

#include <dali-dynamics/public-api/base-handle.h>

#include <memory>
#include <utility>

#include <vector>

namespace DaliDynamics::Internal {

class StageContext;

/// What a handle refers to.
class Object : public std::enable_shared_from_this<Object> {
 public:
  Object() = default;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object() = default;

  /// The stage that a change to this object would touch, if any.
  virtual StageContext* GetContext() { return nullptr; }
};

struct HandleAccess {
  static std::shared_ptr<Object>& Pointer(BaseHandle& handle) { return handle.mObject; }
  static const std::shared_ptr<Object>& Pointer(const BaseHandle& handle) { return handle.mObject; }
};

template <typename Handle>
Handle MakeHandle(std::shared_ptr<Object> object) {
  Handle handle;
  HandleAccess::Pointer(handle) = std::move(object);
  return handle;
}

/// Empty for null, and for an object that is being destroyed.
template <typename Handle>
Handle HandleTo(Object* object) {
  return object != nullptr ? MakeHandle<Handle>(object->weak_from_this().lock()) : Handle();
}

template <typename T>
std::shared_ptr<T> Share(T& object) {
  return std::static_pointer_cast<T>(object.shared_from_this());
}

/// Appends a weak pointer. If the list is full, its expired pointers are dropped first.
template <typename T>
void AppendWeakly(std::vector<std::weak_ptr<T>>& list, const std::shared_ptr<T>& object) {
  if (list.size() == list.capacity()) {
    std::erase_if(list, [](const std::weak_ptr<T>& known) { return known.expired(); });
    list.reserve(2 * list.size());
  }
  list.push_back(object);
}

/// The object behind a handle, or null.
template <typename T>
T* Peek(const BaseHandle& handle) {
  return static_cast<T*>(HandleAccess::Pointer(handle).get());
}

}  // namespace DaliDynamics::Internal
