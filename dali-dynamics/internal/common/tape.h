#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <memory_resource>
#include <type_traits>
#include <utility>
#include <vector>

namespace DaliDynamics::Internal {

/// The storage of a snapshot: exact copies of values, in memory, which are played back in the order of recording.
class Tape {
 public:
  /// A position on the tape: how far it has been played, or where it ends.
  struct Place {
    std::size_t byte = 0;
    std::size_t object = 0;
  };
  /// Memory for trivially copyable values. A std::vector would zero the bytes that are about to be overwritten.
  struct Buffer {
    std::unique_ptr<std::byte[]> bytes;
    std::size_t capacity = 0;
  };

  Place GetEnd() const { return {mLength, mObjects.size()}; }
  /// Prepares an empty tape to be filled up to `end`. Takes over the spare buffer if that is of about the right size.
  void Reserve(const Place& end, Buffer& spare) {
    if (spare.capacity >= end.byte && spare.capacity / 2 <= end.byte) {
      mBuffer = std::exchange(spare, {});
    } else {
      Grow(end.byte + end.byte / 8);
    }
    mObjects.reserve(end.object + end.object / 8);
  }
  /// Empties the tape, and returns its buffer for reuse.
  Buffer Erase() {
    mLength = 0;
    Buffer buffer = std::exchange(mBuffer, {});
    mObjects.clear();
    return buffer;
  }

  template <typename... Values>
    requires(std::is_trivially_copyable_v<Values> && ...)
  void Record(const Values&... values) {
    const std::size_t end = mLength + (sizeof values + ...);
    if (end > mBuffer.capacity) [[unlikely]] {
      Grow(end + end / 2);
    }
    std::byte* to = &mBuffer.bytes[std::exchange(mLength, end)];
    ((std::memcpy(to, &values, sizeof values), to += sizeof values), ...);
  }
  template <typename T>
    requires(!std::is_trivially_copyable_v<T>)
  void Record(const T& value) {
    ObjectPointer object(std::pmr::polymorphic_allocator<>(&mArena).new_object<Holder<T>>(value));
    mObjects.push_back(std::move(object));
  }

  template <typename T>
  void Play(Place& place, T& value) const {
    if constexpr (std::is_trivially_copyable_v<T>) {
      std::memcpy(&value, &mBuffer.bytes[place.byte], sizeof value);
      place.byte += sizeof value;
    } else {
      value = dynamic_cast<const Holder<T>&>(*mObjects[place.object++]).value;
    }
  }

 private:
  struct Held {
    virtual ~Held() = default;
  };
  template <typename T>
  struct Holder final : Held {
    explicit Holder(T given) : value(std::move(given)) {}
    T value;
  };
  struct DestroyInPlace {
    void operator()(Held* held) const { std::destroy_at(held); }
  };
  using ObjectPointer = std::unique_ptr<Held, DestroyInPlace>;

  [[gnu::noinline]] void Grow(std::size_t capacity) {
    Buffer larger{std::make_unique_for_overwrite<std::byte[]>(capacity), capacity};
    std::copy_n(mBuffer.bytes.get(), mLength, larger.bytes.get());
    mBuffer = std::move(larger);
  }

  Buffer mBuffer;
  std::size_t mLength = 0;
  std::pmr::monotonic_buffer_resource mArena;
  std::vector<ObjectPointer> mObjects;
};

}  // namespace DaliDynamics::Internal
