#include <dali-dynamics/internal/common/finite.h>
#include <dali-dynamics/internal/storage/cbor-writer.h>
#include <dali-dynamics/public-api/dali-exception.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace DaliDynamics::Internal {
namespace {

template <typename Real>
Real ClampedTo(Range range, Real value) {
  return std::clamp(IsNan(value) ? 0 : value, static_cast<Real>(range.lowest), static_cast<Real>(range.highest));
}

}  // namespace

void CborWriter::PutBigEndian(std::uint64_t number, unsigned byteCount) {
  while (byteCount-- > 0) {
    bytes.push_back(static_cast<char>(number >> (8 * byteCount)));
  }
}

void CborWriter::PutHead(Cbor::Type type, std::uint64_t number) {
  const unsigned first = static_cast<unsigned>(type) << Cbor::TYPE_SHIFT;
  if (number < Cbor::FIRST_LONG_NUMBER) {
    PutBigEndian(first + number, 1);
    return;
  }
  const unsigned byteCount = std::bit_ceil((static_cast<unsigned>(std::bit_width(number)) + 7) / 8);
  PutBigEndian(first + Cbor::FIRST_LONG_NUMBER + static_cast<unsigned>(std::countr_zero(byteCount)), 1);
  PutBigEndian(number, byteCount);
}

// CBOR text must be valid UTF-8, which a name need not be. So anything but ASCII is written as a byte string.
void CborWriter::PutText(std::string_view text) {
  const bool ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
  PutHead(ascii ? Cbor::Type::TEXT : Cbor::Type::BYTES, text.size());
  bytes += text;
}

bool CborWriter::Begin(Key key, bool isZero) {
  if (mLayout == Layout::BARE || key == ITEM) {
    return true;
  }
  if (!isZero) {
    PutText(key);
  }
  return !isZero;
}

void CborWriter::Flag(Key key, bool& value) {
  if (Begin(key, !value)) {
    Put(value ? Cbor::Mark::YES : Cbor::Mark::NO);
  }
}

void CborWriter::Floats(Key key, std::span<float> values, Range range) {
  const auto bitsOf = [range](float value) { return std::bit_cast<std::uint32_t>(ClampedTo(range, value)); };
  if (!Begin(key, std::ranges::all_of(values, [&](float value) { return bitsOf(value) == 0; }))) {
    return;
  }
  if (values.size() > 1) {
    PutHead(Cbor::Type::ARRAY, values.size());
  }
  for (const float value : values) {
    if (bitsOf(value) == 0) {
      PutHead(Cbor::Type::UNSIGNED, 0);
    } else {
      Put(Cbor::Mark::FLOAT);
      PutBigEndian(bitsOf(value), sizeof value);
    }
  }
}

void CborWriter::Double(Key key, double& value, Range range) {
  if (const auto bits = std::bit_cast<std::uint64_t>(ClampedTo(range, value)); Begin(key, bits == 0)) {
    Put(Cbor::Mark::DOUBLE);
    PutBigEndian(bits, sizeof bits);
  }
}

void CborWriter::Unsigned(Key key, std::uint64_t& value, std::uint64_t highest) {
  if (const std::uint64_t held = std::min(value, highest); Begin(key, held == 0)) {
    PutHead(Cbor::Type::UNSIGNED, held);
  }
}

void CborWriter::Signed(Key key, std::int64_t& value, std::int64_t lowest, std::int64_t highest) {
  if (const std::int64_t held = std::clamp(value, lowest, highest); Begin(key, held == 0)) {
    PutHead(held < 0 ? Cbor::Type::NEGATIVE : Cbor::Type::UNSIGNED,
            static_cast<std::uint64_t>(held < 0 ? -1 - held : held));
  }
}

void CborWriter::Choice(Key key, std::size_t& value, std::span<const std::string_view> names) {
  Begin(key, false);
  mLayout == Layout::NAMED ? PutText(names[value]) : PutHead(Cbor::Type::UNSIGNED, value);
}

void CborWriter::Text(Key key, std::string& value) {
  if (Begin(key, value.empty())) {
    PutText(value);
  }
}

bool CborWriter::OpenGroup(Key key, bool present) {
  if (mLayout == Layout::BARE) {
    Flag(key, present);
  } else if (Begin(key, !present)) {
    Put(present ? Cbor::Mark::OPEN_MAP : Cbor::Mark::NOTHING);
  }
  return present;
}

void CborWriter::CloseGroup() {
  if (mLayout == Layout::NAMED) {
    Put(Cbor::Mark::CLOSE);
  }
}

std::size_t CborWriter::OpenList(Key key, std::size_t count) {
  if (Begin(key, count == 0)) {
    PutHead(mLayout == Layout::NAMED ? Cbor::Type::ARRAY : Cbor::Type::UNSIGNED, count);
  }
  return count;
}

void CborWriter::Refuse(Key key, const std::string& why) const {
  throw DaliException("Stage::Save", std::string(key != ITEM ? key : "an item") + " " + why);
}

}  // namespace DaliDynamics::Internal
