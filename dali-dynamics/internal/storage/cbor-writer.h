#pragma once

#include <dali-dynamics/internal/common/format.h>
#include <dali-dynamics/internal/storage/cbor.h>

namespace DaliDynamics::Internal {

class CborWriter final : public Format {
 public:
  explicit CborWriter(Layout layout) : mLayout(layout) {}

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
  void CloseList() override {}
  [[noreturn]] void Refuse(Key key, const std::string& why) const override;

  std::string bytes;

 private:
  /// Writes the key. Gives false if the value is to be left out.
  bool Begin(Key key, bool isZero);
  void Put(Cbor::Mark mark) { bytes.push_back(static_cast<char>(mark)); }
  void PutBigEndian(std::uint64_t number, unsigned byteCount);
  void PutHead(Cbor::Type type, std::uint64_t number);
  void PutText(std::string_view text);

  Layout mLayout;
};

}  // namespace DaliDynamics::Internal
