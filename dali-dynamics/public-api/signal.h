#pragma once

#include <dali-dynamics/public-api/base-handle.h>
#include <dali-dynamics/public-api/connection-tracker.h>

#include <any>
#include <cstdint>
#include <functional>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>

namespace DaliDynamics {

/// What all signals share. One Boost.Signals2 signal lies underneath, made when the first slot connects.
class DALI_DYNAMICS_API SignalBase {
 public:
  /// Has no slots.
  SignalBase() = default;
  SignalBase(const SignalBase&) = delete;
  SignalBase& operator=(const SignalBase&) = delete;
  ~SignalBase();

  /// Whether no slot is connected.
  bool Empty() const { return !mCore || !HasSlots(); }
  /// How many slots are connected.
  std::size_t GetConnectionCount() const;
  /// Disconnects every slot.
  void DisconnectAll();

 private:
  template <typename Signature>
  friend class Signal;

  // Erasing the argument types here compiles Signals2 once, rather than in every file for every signature.
  struct Arguments {};
  using Slot = std::function<void(const Arguments&)>;
  using MethodTest = std::function<bool(const std::any&)>;
  struct Core;

  bool HasSlots() const;
  /// If `tracked` is not empty, the slot is disconnected when that object dies.
  Connection Add(const Slot& slot, const BaseHandle& tracked = {});
  Connection FindMethod(std::uintptr_t object, const MethodTest& isMethod) const;
  void RememberMethod(std::uintptr_t object, std::any method, const Connection& connection);
  void Call(const Arguments& arguments) const;
  static void Track(ConnectionTracker& owner, const Connection& connection);
  static void Require(bool isSet, const char* argument);

  std::shared_ptr<Core> mCore;
};

/// Only `void(Args...)` signatures exist.
template <typename Signature>
class Signal;

/// Calls its slots in the order in which they connected. A slot may connect, disconnect or throw.
template <typename... Args>
class Signal<void(Args...)> : public SignalBase {
 public:
  /// Connects a method, unless it is already connected. An object that derives from ConnectionTracker is disconnected
  /// when it dies; any other must outlive the connection.
  template <typename T, typename Method>
    requires std::is_member_function_pointer_v<Method>
  Connection Connect(T* object, Method method) {
    Require(object != nullptr, "object");
    Require(method != nullptr, "method");
    Connection connection = Find(object, method);
    if (!connection.connected()) {
      connection =
          Connect([object, method](Args... args) { std::invoke(method, object, std::forward<Args>(args)...); });
      RememberMethod(Identify(object, method), method, connection);
      if constexpr (std::is_convertible_v<std::remove_const_t<T>*, ConnectionTracker*>) {
        Track(*const_cast<std::remove_const_t<T>*>(object), connection);
      }
    }
    return connection;
  }

  /// Disconnects a method; does nothing if it is not connected.
  template <typename T, typename Method>
  void Disconnect(T* object, Method method) {
    Find(object, method).disconnect();
  }

  /// Connects a function or lambda.
  Connection Connect(std::function<void(Args...)> slot) {
    Require(slot != nullptr, "slot");
    return Add([slot = std::move(slot)](const Arguments& arguments) {
      std::apply(slot, static_cast<const Packed&>(arguments).values);
    });
  }

  /// Connects a function or lambda for as long as its owner lives.
  Connection Connect(ConnectionTracker* owner, std::function<void(Args...)> slot) {
    Require(owner != nullptr, "owner");
    Connection connection = Connect(std::move(slot));
    Track(*owner, connection);
    return connection;
  }

  /// Connects a method of a handle, as in `Connect(card, &Actor::Unparent)`, or a function that takes the handle first.
  /// Either may take the signal's arguments too. Unlike a lambda that captures the handle, this does not keep the
  /// object alive, and it is disconnected when that dies.
  template <std::derived_from<BaseHandle> Handle, typename Function>
    requires std::invocable<Function&, Handle> || std::invocable<Function&, Handle, const Args&...>
  Connection Connect(const Handle& handle, Function function) {
    Require(handle != nullptr, "handle");
    if constexpr (requires { function == nullptr; } && !std::is_empty_v<Function>) {
      Require(function != nullptr, "function");
    }
    const auto slot = [weak = WeakHandle(handle),
                       function = std::move(function)]([[maybe_unused]] const Arguments& arguments) mutable {
      if constexpr (std::invocable<Function&, Handle>) {
        std::invoke(function, weak.GetHandle());
      } else {
        std::apply(function,
                   std::tuple_cat(std::tuple(weak.GetHandle()), static_cast<const Packed&>(arguments).values));
      }
    };
    return Add(slot, handle);
  }

  /// Calls every slot, also after one has thrown, then rethrows the first exception.
  void Emit(const Args&... args) const {
    if (mCore) {
      Call(Packed{{}, {args...}});
    }
  }

 private:
  struct Packed : Arguments {
    std::tuple<const Args&...> values;
  };

  // The address of the part of the object that has the method, which is the same through any pointer type.
  template <typename T, typename Function, typename Class>
  static std::uintptr_t Identify(T* object, Function Class::* /*method*/) {
    return reinterpret_cast<std::uintptr_t>(static_cast<const Class*>(object));
  }

  template <typename T, typename Method>
  Connection Find(T* object, Method method) const {
    return FindMethod(Identify(object, method), [method](const std::any& known) {
      const auto* candidate = std::any_cast<Method>(&known);
      return candidate != nullptr && *candidate == method;
    });
  }
};

}  // namespace DaliDynamics
