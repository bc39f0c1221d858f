#pragma once

#include <dali-dynamics/public-api/export.h>

#include <stdexcept>
#include <string>

namespace DaliDynamics {

/// Thrown for an invalid argument, or a call that is not allowed now. what() names the call, the argument, its value
/// and what is allowed. A refused call changes nothing.
class DALI_DYNAMICS_API DaliException : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  /// As in DALi. what() gives "location: condition".
  DaliException(const std::string& location, const std::string& condition)
      : runtime_error(location + ": " + condition), mLocation(location), mCondition(condition) {}

  std::string mLocation;            ///< the call that was refused, such as "Actor::SetSize"
  std::string mCondition = what();  ///< why it was refused
};

}  // namespace DaliDynamics
