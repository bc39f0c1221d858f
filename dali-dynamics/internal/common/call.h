#pragma once

#include <dali-dynamics/internal/common/stage-context.h>
#include <dali-dynamics/public-api/dali-exception.h>
#include <dali-dynamics/public-api/limits.h>
#include <dali-dynamics/public-api/quaternion.h>
#include <dali-dynamics/public-api/spring.h>

#include <string>
#include <vector>

namespace DaliDynamics::Internal {

/// Checks the arguments of one public API call. To refuse an argument is to throw a DaliException that names the call.
/// Each check returns the accepted value.
class Call {
 public:
  explicit constexpr Call(const char* name) : mName(name) {}

  template <typename T>
  T& Get(const BaseHandle& handle, const char* argument = "the handle") const {
    T* object = Peek<T>(handle);
    if (object == nullptr) {
      Refuse(std::string(argument) + " is empty; it must refer to an object");
    }
    return *object;
  }

  float InRange(const char* argument, float value, float lowest, float highest) const {
    if (!(value >= lowest && value <= highest)) {
      RefuseNumber(argument, value, lowest, highest);
    }
    return value;
  }
  float Within(const char* argument, float value, float limit) const { return InRange(argument, value, -limit, limit); }
  float Finite(const char* argument, float value) const;
  /// Finite, then clamped to 0..1.
  float Share(const char* argument, float value) const;
  /// From 0 to the coordinate limit.
  float Length(const char* argument, float value) const { return InRange(argument, value, 0, Limits::COORDINATE); }
  /// A length above 0.
  float Extent(const char* argument, float value) const;
  long long Integer(const char* argument, long long value, long long lowest, long long highest) const;
  std::size_t Index(const char* argument, long long index, std::size_t count) const;

  Vector3 InRange(const char* argument, const Vector3& value, float lowest, float highest) const;
  Vector3 Within(const char* argument, const Vector3& value, float limit) const {
    return InRange(argument, value, -limit, limit);
  }
  Vector3 Point(const char* argument, const Vector3& value) const {
    return Within(argument, value, Limits::COORDINATE);
  }
  /// Not zero; returned with length 1.
  Vector3 Direction(const char* argument, const Vector3& value) const;
  /// Not zero; returned with length 1.
  Quaternion Orientation(const char* argument, const Quaternion& value) const;
  Spring ValidSpring(const Spring& spring) const;

  [[noreturn]] void Refuse(const std::string& why) const;

 private:
  [[noreturn]] void RefuseNumber(const char* argument, float value, float lowest, float highest) const;

  const char* mName;
};

/// A public API call that changes something. Its destructor emits SignalWake for the stages that the call woke.
class Change : public Call {
 public:
  explicit Change(const char* name);
  Change(const Change&) = delete;
  Change& operator=(const Change&) = delete;
  ~Change() noexcept(false);

  /// Like Get(), but refused while the object's stage is read-only.
  template <typename T>
  T& Edit(const BaseHandle& handle, const char* argument = "the handle") const {
    T& object = Get<T>(handle, argument);
    RequireWritable(object.GetContext());
    return object;
  }

  /// Makes the innermost Change on this thread emit the stage's SignalWake when it ends. Returns false if there is
  /// none.
  static bool AnnounceWakeOnExit(StageContext& context);

 private:
  void RequireWritable(const StageContext* context) const;

  Change* mOuter;
  std::vector<std::weak_ptr<Object>> mWoken;
  int mExceptionsAtFirstWake = 0;
};

}  // namespace DaliDynamics::Internal
