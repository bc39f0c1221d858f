#pragma once

#include <dali-dynamics/public-api/base-handle.h>
#include <dali-dynamics/public-api/dali-exception.h>

#include <sstream>
#include <string_view>

// The argument checks of the adaptors.
namespace DaliDynamics::Adaptor {

template <typename... Parts>
[[noreturn]] void Refuse(std::string_view call, const Parts&... parts) {
  std::ostringstream message;
  (message << ... << parts);
  throw DaliException(std::string(call), message.str());
}

inline void RequireRange(std::string_view call, std::string_view argument, double value, double least, double most) {
  const bool inRange = value >= least && value <= most;  // false for NaN
  if (!inRange) {
    Refuse(call, argument, " is ", value, ", but must be from ", least, " to ", most);
  }
}

inline void RequireHandle(std::string_view call, std::string_view argument, const BaseHandle& handle) {
  if (!handle) {
    Refuse(call, argument, " is an empty handle, but must refer to an object");
  }
}

}  // namespace DaliDynamics::Adaptor
