#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace DaliDynamics::Internal {

/// Counts how deeply calls of Dispose() are nested on this thread.
class Disposal {
 public:
  struct Waste {
    virtual ~Waste() = default;
    std::unique_ptr<Waste> next;
  };

  Disposal();
  Disposal(const Disposal&) = delete;
  Disposal& operator=(const Disposal&) = delete;
  /// The outermost Disposal destroys everything that was handed to PutOff().
  ~Disposal();

  bool IsTooDeep() const;
  void PutOff(std::unique_ptr<Waste> waste);

 private:
  Disposal* mOuter;
  Disposal* mOutermost;
  int mDepth;
  std::unique_ptr<Waste> mWaste;
};

/// Destroys a value that holds user callbacks. A callback may hold the last handle of an object that has callbacks of
/// its own, and so on. To keep such a chain from overflowing the stack, destruction past a certain depth is deferred
/// until the stack has unwound.
template <typename T>
  requires(!std::is_reference_v<T>)
void Dispose(T&& held) {
  struct Holder final : Disposal::Waste {
    explicit Holder(T&& given) : value(std::move(given)) {}
    T value;
  };
  Disposal disposal;
  if (disposal.IsTooDeep()) {
    disposal.PutOff(std::make_unique<Holder>(std::forward<T>(held)));
  } else {
    const T dropped = std::forward<T>(held);
  }
}

}  // namespace DaliDynamics::Internal
