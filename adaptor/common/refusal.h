#pragma once

#include <dali-dynamics/public-api/base-handle.h>
#include <dali-dynamics/public-api/dali-exception.h>
#include <dali-dynamics/public-api/message.h>

#include <cmath>
#include <cstdint>
#include <string_view>

// The argument checks of the adaptors.
namespace DaliDynamics::Adaptor {

template <typename... Parts>
[[noreturn]] void Refuse(std::string_view call, const Parts&... parts) {
  throw DaliException(std::string(call), Internal::Concat(parts...));
}

inline void RequireRange(std::string_view call, std::string_view argument, double value, double least, double most) {
  const bool inRange = value >= least && value <= most;  // false for NaN
  if (!inRange) {
    Refuse(call, argument, " is ", value, ", but must be from ", least, " to ", most);
  }
}

/// Also takes the negative numbers that JavaScript's bit operators give.
inline std::uint32_t ToBits(std::string_view call, std::string_view argument, double value) {
  if (!(value >= INT32_MIN && value <= UINT32_MAX) || value != std::trunc(value)) {
    Refuse(call, argument, " is ", value, ", but must be a whole number of 32 bits");
  }
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
}

inline void RequireHandle(std::string_view call, std::string_view argument, const BaseHandle& handle) {
  if (!handle) {
    Refuse(call, argument, " is an empty handle, but must refer to an object");
  }
}

}  // namespace DaliDynamics::Adaptor
