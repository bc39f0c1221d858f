#pragma once

#include <emscripten/val.h>

#include <array>
#include <cstdint>
#include <vector>

// What the core tells the page. It never calls JavaScript, so a handler can do anything; src/core.ts reads these.
namespace DaliDynamics::Web {

/// An event is its kind, the id of its subject, and EVENT_SIZE - 2 numbers that depend on the kind.
enum EventKind : std::uint8_t { COLLISION, GRAB, RELEASE, SETTLE, SNAP, BREAK };
constexpr std::size_t EVENT_SIZE = 11;

/// A placement is a body's id, its state, its pose in the world, and its move from its place in the layout.
enum PlacementState : std::uint8_t { AT_HOME, MOVED, LIFTED };
constexpr std::size_t PLACEMENT_SIZE = 8;

/// A queue of records of one size, which JavaScript reads in place.
template <std::size_t SIZE>
class Records {
 public:
  /// The numbers that are left out are 0.
  template <typename... Numbers>
  void Add(Numbers... numbers) {
    mQueued.push_back({static_cast<double>(numbers)...});
  }

  /// A Float64Array, which is valid until the next call into the module.
  emscripten::val Take() {
    mTaken.swap(mQueued);
    mQueued.clear();
    return emscripten::val(
        emscripten::typed_memory_view(SIZE * mTaken.size(), reinterpret_cast<const double*>(mTaken.data())));
  }

 private:
  std::vector<std::array<double, SIZE>> mQueued;
  std::vector<std::array<double, SIZE>> mTaken;
};

}  // namespace DaliDynamics::Web
