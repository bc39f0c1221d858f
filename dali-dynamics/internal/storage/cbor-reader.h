#pragma once

#include <dali-dynamics/internal/common/format.h>
#include <dali-dynamics/internal/storage/cbor.h>

#include <optional>
#include <vector>

namespace DaliDynamics::Internal {

/// Reads values in the order in which they were written, so it builds no tree and never recurses.
class CborReader final : public Format {
 public:
  CborReader(std::string_view bytes, Layout layout) : mRest(bytes), mLayout(layout) {}

  void Flag(Key key, bool& value) override;
  void Floats(Key key, std::span<float> values, Range range) override;
  void Double(Key key, double& value, Range range) override;
  void Unsigned(Key key, std::uint64_t& value, std::uint64_t highest) override;
  void Signed(Key key, std::int64_t& value, std::int64_t lowest, std::int64_t highest) override;
  void Choice(Key key, std::size_t& value, std::span<const std::string_view> names) override;
  void Text(Key key, std::string& value) override;
  bool OpenGroup(Key key, bool present) override;
  void CloseGroup() override;
  std::size_t OpenList(Key key, std::size_t count) override;
  void CloseList() override { mPath.pop_back(); }
  [[noreturn]] void Refuse(Key key, const std::string& why) const override;

  void RequireEnd() const;

 private:
  /// A group or a list that is open.
  struct Level {
    Key key;
    std::size_t itemsBegun = 0;
  };

  /// Consumes the key. Returns false if the file omits this value.
  bool Begin(Key key);
  /// The Accept methods consume an item only if it is of the requested kind.
  bool Accept(Cbor::Mark mark);
  std::optional<std::uint64_t> AcceptHead(Key key, Cbor::Type type);
  std::optional<std::string_view> AcceptText(Key key);

  std::string_view Take(Key key, std::uint64_t count);
  std::uint64_t TakeBigEndian(Key key, unsigned byteCount);
  std::uint64_t TakeHead(Key key, Cbor::Type type);
  double TakeNumber(Key key);
  template <typename Number>
  void RequireWithin(Key key, Number value, Number lowest, Number highest) const;

  std::string_view mRest;
  Layout mLayout;
  std::vector<Level> mPath;
};

}  // namespace DaliDynamics::Internal
