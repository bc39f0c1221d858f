#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace DaliDynamics::Internal {

/// Counts how deep the destruction of users' objects is nested on this thread.
class Disposal {
 public:
  struct Waste {
    virtual ~Waste() = default;
    std::unique_ptr<Waste> next;
  };

  Disposal();
  Disposal(const Disposal&) = delete;
  Disposal& operator=(const Disposal&) = delete;
  /// The outermost one destroys all that was put off.
  ~Disposal();

  bool IsTooDeep() const;
  void PutOff(std::unique_ptr<Waste> waste);

 private:
  Disposal* mOuter;
  Disposal* mOutermost;
  int mDepth;
  std::unique_ptr<Waste> mWaste;
};

/// Destroys something that holds users' functions. One of them may hold the last handle of an object with such a
/// function, and so on without end, so past some depth it waits until the stack has unwound.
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
