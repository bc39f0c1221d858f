#pragma once

#include <any>
#include <cstddef>
#include <cstring>
#include <type_traits>
#include <vector>

namespace DaliDynamics::Internal {

/// Values in memory, as they are, which come back in the order in which they went in.
class Tape {
 public:
  /// How far it has been played, or how long it is.
  struct Place {
    std::size_t byte = 0;
    std::size_t object = 0;
  };

  Place GetEnd() const { return {mLength, mObjects.size()}; }
  void Reserve(const Place& end) {
    mBytes.resize(end.byte);
    mObjects.reserve(end.object);
  }

  template <typename T>
  void Record(const T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      if (mLength + sizeof value > mBytes.size()) {
        mBytes.resize(mLength + mLength / 2 + sizeof value);
      }
      std::memcpy(&mBytes[mLength], &value, sizeof value);
      mLength += sizeof value;
    } else {
      mObjects.emplace_back(value);
    }
  }

  template <typename T>
  void Play(Place& place, T& value) const {
    if constexpr (std::is_trivially_copyable_v<T>) {
      std::memcpy(&value, &mBytes[place.byte], sizeof value);
      place.byte += sizeof value;
    } else {
      value = std::any_cast<const T&>(mObjects[place.object++]);
    }
  }

 private:
  std::vector<std::byte> mBytes;
  std::size_t mLength = 0;
  std::vector<std::any> mObjects;
};

}  // namespace DaliDynamics::Internal
