#pragma once

#include <dali-dynamics/public-api/export.h>

#include <boost/signals2/connection.hpp>
#include <vector>

namespace DaliDynamics {

/// One slot's link to one signal. Call `disconnect()` to end it.
using Connection = boost::signals2::connection;

/// Derive from it, or hold one: its connections end when it is destroyed.
class DALI_DYNAMICS_API ConnectionTracker {
 public:
  /// Starts with no connections.
  ConnectionTracker() = default;
  /// A copy starts with no connections, since the slots belong to the original.
  ConnectionTracker(const ConnectionTracker& /*other*/) {}
  /// Keeps its own connections.
  ConnectionTracker& operator=(const ConnectionTracker& /*other*/) { return *this; }
  virtual ~ConnectionTracker();

  /// Ends every connection now.
  void DisconnectAll();

 private:
  friend class SignalBase;

  std::vector<Connection> mConnections;
};

}  // namespace DaliDynamics
