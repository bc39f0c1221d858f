#pragma once

#include <dali-dynamics/internal/common/call.h>

#include <string_view>

namespace DaliDynamics::Internal {

/// The tokens of SVG path data, whatever the locale. It refuses in the call's name, with the offset.
class SvgScanner {
 public:
  SvgScanner(const Call& call, std::string_view text) : mCall(call), mText(text) { Skip(SPACE); }

  bool IsAtEnd() const { return mOffset == mText.size(); }
  bool IsAtNumber() const { return IsAt(DIGITS) || IsAt("+-."); }
  std::size_t GetOffset() const { return mOffset; }
  /// One of those letters. `expected` names them for the message.
  char ReadLetter(std::string_view letters, const char* expected);
  double ReadNumber();
  /// A single digit, which needs nothing after it.
  bool ReadFlag();

  [[noreturn]] void Refuse(std::size_t offset, const std::string& why) const;

 private:
  static constexpr std::string_view SPACE = " \t\n\r\f";
  static constexpr std::string_view DIGITS = "0123456789";

  bool IsAt(std::string_view characters) const;
  bool Take(std::string_view characters);
  /// Whether there were any.
  bool Skip(std::string_view characters);
  void SkipSeparator();
  [[noreturn]] void RefuseUnexpected(const char* expected) const;

  const Call& mCall;
  std::string_view mText;
  std::size_t mOffset = 0;
};

}  // namespace DaliDynamics::Internal
