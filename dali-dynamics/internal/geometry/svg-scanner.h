#pragma once

#include <dali-dynamics/internal/common/call.h>

#include <string_view>

namespace DaliDynamics::Internal {

/// Reads the tokens of SVG path data, whatever the locale. Errors give the name of `call` and the offset in the text.
class SvgScanner {
 public:
  SvgScanner(const Call& call, std::string_view text) : mCall(call), mText(text) { Skip(SPACE); }

  bool IsAtEnd() const { return mOffset == mText.size(); }
  bool IsAtNumber() const { return IsAt(DIGITS) || IsAt("+-."); }
  std::size_t GetOffset() const { return mOffset; }
  /// Reads one of `letters`. `expected` describes them for the error message.
  char ReadLetter(std::string_view letters, const char* expected);
  double ReadNumber();
  /// Reads an arc's flag: a single digit, which needs no separator after it.
  bool ReadFlag();

  [[noreturn]] void Refuse(std::size_t offset, const std::string& why) const;

 private:
  static constexpr std::string_view SPACE = " \t\n\r\f";
  static constexpr std::string_view DIGITS = "0123456789";

  bool IsAt(std::string_view characters) const;
  bool Take(std::string_view characters);
  /// Skips a run of those characters, and returns whether there were any.
  bool Skip(std::string_view characters);
  void SkipSeparator();
  [[noreturn]] void RefuseUnexpected(const char* expected) const;

  const Call& mCall;
  std::string_view mText;
  std::size_t mOffset = 0;
};

}  // namespace DaliDynamics::Internal
