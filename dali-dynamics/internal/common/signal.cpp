#include <dali-dynamics/internal/common/call.h>
#include <dali-dynamics/internal/common/dispose.h>
#include <dali-dynamics/public-api/signal.h>

#include <boost/signals2/dummy_mutex.hpp>
#include <boost/signals2/signal.hpp>
#include <unordered_map>

namespace DaliDynamics {
namespace Internal {

// Signals2's own combiner stops at the first slot that throws.
struct CallEverySlot {
  using result_type = std::exception_ptr;

  template <typename Iterator>
  std::exception_ptr operator()(Iterator slot, Iterator end) const {
    std::exception_ptr first;
    for (; slot != end; ++slot) {
      try {
        *slot;
      } catch (...) {
        first = first ? first : std::current_exception();
      }
    }
    return first;
  }
};

namespace {

// Appends a connection. If the list is full, the disconnected ones are dropped first.
Connection Remember(std::vector<Connection>& connections, const Connection& connection) {
  if (connections.size() == connections.capacity()) {
    std::erase_if(connections, [](const Connection& known) { return !known.connected(); });
    connections.reserve(2 * connections.size());
  }
  return connections.emplace_back(connection);
}

}  // namespace
}  // namespace Internal

struct SignalBase::Core {
  struct Method {
    std::any pointer;
    Connection connection;
  };
  using Signature = void(const Arguments&);
  // Makes sure that a slot is destroyed through Dispose(), however Signals2 comes to drop it.
  struct HeldSlot : Slot {
    HeldSlot() = default;
    HeldSlot(Slot slot) : Slot(std::move(slot)) {}
    HeldSlot(const HeldSlot&) = default;
    HeldSlot& operator=(const HeldSlot&) = default;
    ~HeldSlot() { Internal::Dispose(std::exchange<Slot>(*this, nullptr)); }
  };

  // A stage is used by one thread at a time, so its signals need no lock.
  boost::signals2::signal<Signature, Internal::CallEverySlot, int, std::less<int>, HeldSlot,
                          std::function<void(const Connection&, const Arguments&)>, boost::signals2::dummy_mutex>
      signal;
  std::unordered_multimap<std::uintptr_t, Method> methods;
  std::size_t sweepMethodsAt = 16;
  // For HasSlots(). Signals2's own empty() walks past every disconnected slot, and those are dropped only on emission.
  std::vector<Connection> connections;
};

SignalBase::~SignalBase() { DisconnectAll(); }

bool SignalBase::HasSlots() const {
  std::vector<Connection>& connections = mCore->connections;
  while (!connections.empty() && !connections.back().connected()) {
    connections.pop_back();
  }
  return !connections.empty();
}

std::size_t SignalBase::GetConnectionCount() const { return mCore ? mCore->signal.num_slots() : 0; }

void SignalBase::DisconnectAll() {
  // Dropping a slot may destroy this signal's owner.
  if (const auto core = std::move(mCore)) {
    core->signal.disconnect_all_slots();
  }
}

Connection SignalBase::Add(const Slot& slot, const BaseHandle& tracked) {
  if (!mCore) {
    mCore = std::make_shared<Core>();
  }
  decltype(Core::signal)::slot_type held(slot);
  if (tracked) {
    held.track_foreign(std::weak_ptr(Internal::HandleAccess::Pointer(tracked)));
  }
  return Internal::Remember(mCore->connections, mCore->signal.connect(held));
}

Connection SignalBase::FindMethod(std::uintptr_t object, const MethodTest& isMethod) const {
  if (mCore) {
    for (auto [entry, end] = mCore->methods.equal_range(object); entry != end; ++entry) {
      if (entry->second.connection.connected() && isMethod(entry->second.pointer)) {
        return entry->second.connection;
      }
    }
  }
  return {};
}

void SignalBase::RememberMethod(std::uintptr_t object, std::any method, const Connection& connection) {
  if (mCore->methods.size() >= mCore->sweepMethodsAt) {
    std::erase_if(mCore->methods, [](const auto& entry) { return !entry.second.connection.connected(); });
    mCore->sweepMethodsAt = 2 * mCore->methods.size() + 16;
  }
  mCore->methods.emplace(object, Core::Method{std::move(method), connection});
}

void SignalBase::Call(const Arguments& arguments) const {
  const auto core = mCore;  // a slot may destroy the signal
  if (const std::exception_ptr error = core->signal(arguments)) {
    std::rethrow_exception(error);
  }
}

void SignalBase::Track(ConnectionTracker& owner, const Connection& connection) {
  Internal::Remember(owner.mConnections, connection);
}

void SignalBase::Require(bool isSet, const char* argument) {
  if (!isSet) {
    Internal::Call("Signal::Connect").Refuse(std::string(argument) + " is null; it must be set");
  }
}

ConnectionTracker::~ConnectionTracker() { DisconnectAll(); }

void ConnectionTracker::DisconnectAll() {
  for (const Connection& connection : std::exchange(mConnections, {})) {
    connection.disconnect();
  }
}

}  // namespace DaliDynamics
