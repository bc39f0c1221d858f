#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace DaliDynamics::Internal {

/// The name of a value in a file. The items of a list have none.
using Key = const char*;
inline constexpr Key ITEM = nullptr;

struct Range {
  double lowest;
  double highest;
};

/// Writes values into one section of a file, or reads them from it. A reader refuses what is out of range. A writer
/// clamps it, so that whatever was saved can be loaded.
class Format {
 public:
  virtual ~Format() = default;

  virtual void Flag(Key key, bool& value) = 0;
  /// One number, or a vector.
  virtual void Floats(Key key, std::span<float> values, Range range) = 0;
  virtual void Double(Key key, double& value, Range range) = 0;
  virtual void Unsigned(Key key, std::uint64_t& value, std::uint64_t highest) = 0;
  virtual void Signed(Key key, std::int64_t& value, std::int64_t lowest, std::int64_t highest) = 0;
  virtual void Choice(Key key, std::size_t& value, std::span<const std::string_view> names) = 0;
  virtual void Text(Key key, std::string& value) = 0;
  /// Returns whether the group is present. Call CloseGroup() only if it is.
  virtual bool OpenGroup(Key key, bool present) = 0;
  virtual void CloseGroup() = 0;
  /// Gives the number of items.
  virtual std::size_t OpenList(Key key, std::size_t count) = 0;
  virtual void CloseList() = 0;
  /// Throws a DaliException that says where in the file the fault is.
  [[noreturn]] virtual void Refuse(Key key, const std::string& why) const = 0;
};

}  // namespace DaliDynamics::Internal
