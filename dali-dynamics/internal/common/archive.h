#pragma once

#include <dali-dynamics/internal/common/object.h>
#include <dali-dynamics/internal/common/ranges.h>
#include <dali-dynamics/internal/common/tape.h>
#include <dali-dynamics/public-api/quaternion.h>
#include <dali-dynamics/public-api/vector4.h>

#include <any>
#include <array>
#include <bit>
#include <initializer_list>
#include <optional>
#include <unordered_map>
#include <utility>

namespace DaliDynamics::Internal {

/// Saves or loads values, using either a tape (the in-memory copy that a snapshot holds) or a file. So each class lists
/// its state once, in its Serialize(), to take a snapshot, restore one, save a file and load one. A tape takes plain
/// copies, while a file takes named, range-checked values. Saving never changes the values that it is given.
class Archive {
 public:
  using Names = std::initializer_list<std::string_view>;
  enum class Way : std::uint8_t { SAVING, LOADING };

  explicit Archive(Tape& tape) : mRecording(&tape) {}
  explicit Archive(const Tape& tape) : mPlaying(&tape), mLoading(true) {}
  /// For a file, which has two sections: `model` describes the stage, and `warm` is explained at Warm(). `warm` is null
  /// if the file is loaded without that section.
  Archive(Way way, Format& model, Format* warm) : mFormat(&model), mWarm(warm), mLoading(way == Way::LOADING) {}

  bool IsLoading() const { return mLoading; }
  bool IsFile() const { return mFormat != nullptr; }
  bool IsReadingFile() const { return IsFile() && mLoading; }

  /// Copies the whole value to or from the tape, and returns true. For a file it does nothing and returns false, and
  /// the caller must then list the value's fields.
  template <typename T>
  bool Copies(T& value) {
    if (mRecording != nullptr) {
      mRecording->Record(value);
      return true;
    }
    if (mPlaying != nullptr) {
      if constexpr (!std::is_trivially_destructible_v<T>) {
        Discard(value);
      }
      mPlaying->Play(mPlace, value);
    }
    return !IsFile();
  }

  /// Copies() for several trivially copyable values, at the cost of one call.
  template <typename... Values>
  bool CopiesAll(Values&... values) {
    if (mRecording != nullptr) {
      mRecording->Record(values...);
    } else if (mPlaying != nullptr) {
      (mPlaying->Play(mPlace, values), ...);
    }
    return !IsFile();
  }

  /// Resets a value. The old value is not destroyed until the archive is.
  template <typename T>
  void Discard(T& value) {
    mReplaced.emplace_back(std::exchange(value, T()));
  }

  // These methods are inline, since a snapshot spends most of its time in them.
  void Flag(Key key, bool& value) {
    if (!Copies(value)) {
      mFormat->Flag(key, value);
    }
  }
  void Number(Key key, float& value, Range range = Ranges::FINITE) {
    if (!Copies(value)) {
      mFormat->Floats(key, {&value, 1}, range);
    }
  }
  void Number(Key key, double& value, Range range = Ranges::FINITE) {
    if (!Copies(value)) {
      mFormat->Double(key, value, range);
    }
  }
  void Number(Key key, Vector2& value, Range range = Ranges::FINITE);
  void Number(Key key, Vector3& value, Range range = Ranges::FINITE);
  void Number(Key key, Vector4& value, Range range = Ranges::FINITE);

  /// One of Bullet's vectors.
  template <typename Vector>
    requires requires(Vector& vector) { vector.setValue(vector.x(), vector.y(), vector.z()); }
  void Number(Key key, Vector& value, Range range = Ranges::FINITE) {
    Vector3 plain(value.x(), value.y(), value.z());
    Number(key, plain, range);
    if (mLoading) {
      value.setValue(plain.x, plain.y, plain.z);
    }
  }
  /// A unit vector, or zero.
  void Direction(Key key, Vector3& value);
  void Turn(Key key, Quaternion& value);
  void Text(Key key, std::string& value);

  /// A count, a set of bits or an id.
  template <typename T>
  void Count(Key key, T& value, std::uint64_t highest = ~std::uint64_t{0}) {
    if (!Copies(value)) {
      auto wide = static_cast<std::uint64_t>(value);
      mFormat->Unsigned(key, wide, std::min(highest, ~std::uint64_t{0} >> (64 - 8 * sizeof(T))));
      value = static_cast<T>(wide);
    }
  }
  /// Values without keys, for the warm section. Plain() takes structs that hold only floats, and Counts() takes counts
  /// and flags.
  template <typename... Records>
  void Plain(Range range, Records&... records) {
    if (!CopiesAll(records...)) {
      (FloatsOf(records, range), ...);
    }
  }
  template <typename... Values>
  void Counts(Values&... values) {
    if (!CopiesAll(values...)) {
      (Count(ITEM, values, std::is_same_v<Values, bool> ? 1 : ~std::uint64_t{0}), ...);
    }
  }

  void Integer(Key key, int& value, int lowest, int highest);
  /// An enumerator, by its name, so that files do not depend on its number.
  template <typename T>
  void Choice(Key key, T& value, Names names) {
    if (!Copies(value)) {
      auto number = static_cast<std::size_t>(value);
      mFormat->Choice(key, number, names);
      value = static_cast<T>(number);
    }
  }

  /// An optional group. Returns whether it is present.
  template <typename Parts>
  bool Maybe(Key key, bool present, const Parts& parts) {
    if (!Copies(present)) {
      present = mFormat->OpenGroup(key, present);
    }
    if (present) {
      parts();
      if (IsFile()) {
        mFormat->CloseGroup();
      }
    }
    return present;
  }
  template <typename Parts>
  void Group(Key key, const Parts& parts) {
    if (IsFile()) {
      Require(Maybe(key, true, parts), key, "is missing");
    } else {
      parts();
    }
  }
  /// A group for a value that a tape can take whole.
  template <typename T, typename Parts>
  void Record(Key key, T& value, const Parts& parts) {
    if (!Copies(value)) {
      Group(key, parts);
    }
  }
  template <typename T, typename Parts>
  void Optional(Key key, std::optional<T>& value, const Parts& parts) {
    if (!Maybe(key, value.has_value(), [&] { parts(value ? *value : value.emplace(T{})); })) {
      value.reset();
    }
  }
  template <typename T>
  void OptionalNumber(Key key, std::optional<T>& value, Range range = Ranges::FINITE) {
    Optional(key, value, [&](T& number) { Number("value", number, range); });
  }

  /// Calls `item` with each index below the count, and returns the count. When loading, the stored count replaces
  /// `count`.
  template <typename Item>
  std::size_t List(Key key, std::size_t count, const Item& item) {
    if (!Copies(count)) {
      count = mFormat->OpenList(key, count);
    }
    for (std::size_t at = 0; at < count; ++at) {
      item(at);
    }
    if (IsFile()) {
      mFormat->CloseList();
    }
    return count;
  }
  /// When loading, the vector grows one item at a time, so that a false count in a file cannot force a large
  /// allocation.
  template <typename T, typename Item>
  void Items(Key key, std::vector<T>& items, const Item& item) {
    if (mLoading) {
      items.clear();
    }
    List(key, items.size(), [&](std::size_t at) { item(mLoading ? items.emplace_back() : items[at]); });
  }
  /// Items(), with each item in a group of its own.
  template <typename T, typename Parts>
  void Groups(Key key, std::vector<T>& items, const Parts& parts) {
    Items(key, items, [&](T& item) { Group(ITEM, [&] { parts(item); }); });
  }
  /// A group for each of `things`, which exist before loading too. A file must have exactly that many groups.
  template <typename Things, typename Parts>
  void ForEach(Key key, const Things& things, const Parts& parts) {
    const std::size_t count = List(key, things.size(), [&](std::size_t at) {
      Require(at < things.size(), ITEM, "refers to an object that the file does not list");
      Group(ITEM, [&] { parts(things[at]); });
    });
    Require(count == things.size(), key, "has fewer items than the file lists objects");
  }

  /// Puts `parts` in the warm section: state that is needed only for this version of the engine to continue bit for
  /// bit. Returns false if a file is being loaded without that section.
  template <typename Parts>
  bool Warm(const Parts& parts) {
    if (!HasWarm()) {
      return false;
    }
    Format* const outer = std::exchange(mFormat, mWarm);
    parts();
    mFormat = outer;
    return true;
  }
  bool HasWarm() const { return !IsFile() || mWarm != nullptr; }

  /// Gives an object the next number, by which a file refers to it.
  void Enrol(std::shared_ptr<Object> object);
  /// A reference to another object. A file stores the number from Enrol(), or a null reference if the object has none.
  template <typename T>
  void Link(Key key, std::weak_ptr<T>& link) {
    if (Copies(link)) {
      return;
    }
    const std::shared_ptr<Object> object = LinkByNumber(key, link.lock().get());
    if (mLoading) {
      link = std::dynamic_pointer_cast<T>(object);
      Require(!object || !link.expired(), key, "refers to another kind of thing");
    }
  }
  template <typename T>
  void Links(Key key, std::vector<std::weak_ptr<T>>& links) {
    Items(key, links, [this](std::weak_ptr<T>& link) { Link(ITEM, link); });
  }

  /// Rejects the file that is being read unless the condition holds. Does nothing for a tape, or when saving.
  void Require(bool holds, Key key, const char* why) const {
    if (!holds && IsReadingFile()) {
      mFormat->Refuse(key, why);
    }
  }

 private:
  template <typename T>
  void FloatsOf(T& record, Range range) {
    constexpr std::size_t BYTES = sizeof(T);
    auto floats = std::bit_cast<std::array<float, BYTES / sizeof(float)>>(record);
    for (float& number : floats) {
      mFormat->Floats(ITEM, {&number, 1}, range);
    }
    if (mLoading) {
      record = std::bit_cast<T>(floats);
    }
  }

  template <std::size_t COUNT>
  void Components(Key key, const std::array<float*, COUNT>& components, Range range);
  std::shared_ptr<Object> LinkByNumber(Key key, const Object* object);

  Tape* mRecording = nullptr;
  const Tape* mPlaying = nullptr;
  Tape::Place mPlace;
  std::vector<std::any> mReplaced;  // kept until the stage is consistent, since their destructors may run user code
  Format* mFormat = nullptr;
  Format* mWarm = nullptr;
  std::vector<std::shared_ptr<Object>> mObjects;
  std::unordered_map<const Object*, std::uint64_t> mNumbers;
  bool mLoading = false;
};

}  // namespace DaliDynamics::Internal
