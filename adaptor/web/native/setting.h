#pragma once

#include <dali-dynamics/public-api/spring.h>
#include <dali-dynamics/public-api/vector3.h>
#include <emscripten/val.h>

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace DaliDynamics::Web {

/// A named value from JavaScript. Each reading refuses a value of another type, by that name.
class Setting {
 public:
  Setting(const char* owner, std::string name, emscripten::val value)
      : mOwner(owner), mName(std::move(name)), mValue(std::move(value)) {}

  /// A property of this object.
  Setting operator[](const char* key) const;
  /// Whether it is neither null nor undefined.
  explicit operator bool() const { return !mValue.isNull() && !mValue.isUndefined(); }

  bool Flag() const;
  /// Any but NaN.
  double Number() const;
  float Within(double least, double most) const;
  float Finite() const;
  float Share() const { return Within(0, 1); }
  float Seconds() const { return Finite() / 1000; }  // from ms
  std::uint32_t Bits() const;
  Vector3 Point() const { return {(*this)["x"].Finite(), (*this)["y"].Finite(), 0}; }
  Spring ToSpring() const { return Spring::FromDuration((*this)["duration"].Seconds(), (*this)["bounce"].Finite()); }
  /// The index of this string among those.
  int OneOf(std::initializer_list<std::string_view> choices) const;
  std::vector<Setting> List() const;

 private:
  [[noreturn]] void RefuseType(std::string_view wanted) const;

  const char* mOwner;
  std::string mName;  // empty for an object of settings
  emscripten::val mValue;
};

}  // namespace DaliDynamics::Web
