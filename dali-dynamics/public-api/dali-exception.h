#pragma once

#include <dali-dynamics/public-api/export.h>

#include <stdexcept>

namespace DaliDynamics {

/// Every refusal. what() names the call, the argument, its value and what is allowed. A refused call changes nothing.
class DALI_DYNAMICS_API DaliException : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace DaliDynamics
