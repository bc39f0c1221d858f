#include <dali-dynamics/internal/geometry/svg-scanner.h>

#include <sstream>

namespace DaliDynamics::Internal {

bool SvgScanner::IsAt(std::string_view characters) const {
  return !IsAtEnd() && characters.find(mText[mOffset]) != std::string_view::npos;
}

bool SvgScanner::Take(std::string_view characters) {
  const bool found = IsAt(characters);
  mOffset += found ? 1 : 0;
  return found;
}

bool SvgScanner::Skip(std::string_view characters) {
  const std::size_t start = mOffset;
  mOffset = std::min(mText.find_first_not_of(characters, start), mText.size());
  return mOffset > start;
}

void SvgScanner::SkipSeparator() {
  Skip(SPACE);
  Take(",");
  Skip(SPACE);
}

char SvgScanner::ReadLetter(std::string_view letters, const char* expected) {
  if (!Take(letters)) {
    RefuseUnexpected(expected);
  }
  const char letter = mText[mOffset - 1];
  Skip(SPACE);
  return letter;
}

double SvgScanner::ReadNumber() {
  const std::size_t start = mOffset;
  const bool negative = IsAt("-");
  Take("+-");
  const std::size_t first = mOffset;
  const bool whole = Skip(DIGITS);
  const bool fraction = Take(".") && Skip(DIGITS);
  if (!whole && !fraction) {
    RefuseUnexpected("a number");
  }
  bool shrunk = false;
  if (Take("eE")) {
    shrunk = IsAt("-");
    Take("+-");
    if (!Skip(DIGITS)) {
      RefuseUnexpected("an exponent");
    }
  }
  // libc++ has no std::from_chars() for doubles before version 20.
  std::istringstream digits{std::string(mText.substr(first, mOffset - first))};
  digits.imbue(std::locale::classic());
  double value = 0;
  const bool held = static_cast<bool>(digits >> value);
  if ((!held && !shrunk) || value > 2 * Limits::COORDINATE) {
    Refuse(start, "the number is too large");
  }
  SkipSeparator();
  return negative ? -value : value;
}

bool SvgScanner::ReadFlag() {
  const bool flag = ReadLetter("01", "a flag, 0 or 1") == '1';
  SkipSeparator();
  return flag;
}

void SvgScanner::Refuse(std::size_t offset, const std::string& why) const {
  mCall.Refuse("at offset " + std::to_string(offset) + " of the path, " + why);
}

void SvgScanner::RefuseUnexpected(const char* expected) const {
  std::string found = "the end";
  if (!IsAtEnd()) {
    const auto byte = static_cast<unsigned char>(mText[mOffset]);
    found = byte >= ' ' && byte <= '~' ? std::string{'\'', mText[mOffset], '\''} : "byte " + std::to_string(byte);
  }
  Refuse(mOffset, "there is " + found + " where there must be " + expected);
}

}  // namespace DaliDynamics::Internal
