#include <dali-dynamics/internal/storage/cbor-reader.h>
#include <dali-dynamics/public-api/dali-exception.h>

#include <algorithm>
#include <bit>
#include <sstream>

namespace DaliDynamics::Internal {

void CborReader::Refuse(Key key, const std::string& why) const {
  std::string place;
  for (std::size_t depth = 1; depth <= mPath.size(); ++depth) {
    const Key name = depth < mPath.size() ? mPath[depth].key : key;
    if (name != ITEM) {
      place.append(place.empty() ? "" : ".").append(name);
    } else {
      place.append("[").append(std::to_string(std::max<std::size_t>(mPath[depth - 1].itemsBegun, 1) - 1)).append("]");
    }
  }
  throw DaliException((place.empty() ? "its content" : place) + " " + why);
}

template <typename Number>
void CborReader::RequireWithin(Key key, Number value, Number lowest, Number highest) const {
  if (!(value >= lowest && value <= highest)) {
    std::ostringstream why;
    why.imbue(std::locale::classic());
    why << "is " << value << "; it must be from " << lowest << " to " << highest;
    Refuse(key, why.str());
  }
}

void CborReader::RequireEnd() const {
  if (!mRest.empty()) {
    Refuse(ITEM, "goes on past its end");
  }
}

std::string_view CborReader::Take(Key key, std::uint64_t count) {
  if (count > mRest.size()) {
    Refuse(key, "runs past the end of its section");
  }
  const std::string_view taken = mRest.substr(0, count);
  mRest.remove_prefix(count);
  return taken;
}

std::uint64_t CborReader::TakeBigEndian(Key key, unsigned byteCount) {
  std::uint64_t number = 0;
  for (const char byte : Take(key, byteCount)) {
    number = number << 8U | static_cast<unsigned char>(byte);
  }
  return number;
}

bool CborReader::Accept(Cbor::Mark mark) {
  const bool found = mRest.starts_with(static_cast<char>(mark));
  mRest.remove_prefix(found ? 1 : 0);
  return found;
}

std::optional<std::uint64_t> CborReader::AcceptHead(Key key, Cbor::Type type) {
  const unsigned base = static_cast<unsigned>(type) << Cbor::TYPE_SHIFT;
  const unsigned number = mRest.empty() ? ~0U : static_cast<unsigned char>(mRest.front()) - base;
  if (number > Cbor::FIRST_LONG_NUMBER + 3) {
    return std::nullopt;
  }
  mRest.remove_prefix(1);
  return number < Cbor::FIRST_LONG_NUMBER ? number : TakeBigEndian(key, 1U << (number - Cbor::FIRST_LONG_NUMBER));
}

std::uint64_t CborReader::TakeHead(Key key, Cbor::Type type) {
  const std::optional<std::uint64_t> number = AcceptHead(key, type);
  if (!number) {
    Refuse(key, type == Cbor::Type::ARRAY ? "is not a list" : "is not a whole number within its range");
  }
  return *number;
}

std::optional<std::string_view> CborReader::AcceptText(Key key) {
  for (const Cbor::Type type : {Cbor::Type::TEXT, Cbor::Type::BYTES}) {
    if (const std::optional<std::uint64_t> length = AcceptHead(key, type)) {
      return Take(key, *length);
    }
  }
  return std::nullopt;
}

double CborReader::TakeNumber(Key key) {
  if (Accept(Cbor::Mark::FLOAT)) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(TakeBigEndian(key, sizeof(float))));
  }
  if (Accept(Cbor::Mark::DOUBLE)) {
    return std::bit_cast<double>(TakeBigEndian(key, sizeof(double)));
  }
  if (AcceptHead(key, Cbor::Type::UNSIGNED) != 0U) {
    Refuse(key, "is not a number");
  }
  return 0;
}

bool CborReader::Begin(Key key) {
  if (key == ITEM && !mPath.empty()) {
    ++mPath.back().itemsBegun;
  }
  if (mLayout == Layout::BARE || key == ITEM) {
    return true;
  }
  const std::string_view before = mRest;
  const bool found = AcceptText(key) == key;
  mRest = found ? mRest : before;
  return found;
}

void CborReader::Flag(Key key, bool& value) {
  const bool present = Begin(key);
  value = present && Accept(Cbor::Mark::YES);
  if (present && !value && !Accept(Cbor::Mark::NO)) {
    Refuse(key, "is neither true nor false");
  }
}

void CborReader::Floats(Key key, std::span<float> values, Range range) {
  const bool present = Begin(key);
  if (present && values.size() > 1 && TakeHead(key, Cbor::Type::ARRAY) != values.size()) {
    Refuse(key, "does not have " + std::to_string(values.size()) + " components");
  }
  for (float& value : values) {
    const double number = present ? TakeNumber(key) : 0;
    RequireWithin(key, number, range.lowest, range.highest);
    value = static_cast<float>(number);
  }
}

void CborReader::Double(Key key, double& value, Range range) {
  value = Begin(key) ? TakeNumber(key) : 0;
  RequireWithin(key, value, range.lowest, range.highest);
}

void CborReader::Unsigned(Key key, std::uint64_t& value, std::uint64_t highest) {
  value = Begin(key) ? TakeHead(key, Cbor::Type::UNSIGNED) : 0;
  RequireWithin<std::uint64_t>(key, value, 0, highest);
}

void CborReader::Signed(Key key, std::int64_t& value, std::int64_t lowest, std::int64_t highest) {
  value = 0;
  if (Begin(key)) {
    const std::optional<std::uint64_t> below = AcceptHead(key, Cbor::Type::NEGATIVE);
    const auto size = static_cast<std::int64_t>(
        std::min<std::uint64_t>(below ? *below : TakeHead(key, Cbor::Type::UNSIGNED), INT64_MAX));
    value = below ? -1 - size : size;
  }
  RequireWithin(key, value, lowest, highest);
}

void CborReader::Choice(Key key, std::size_t& value, std::span<const std::string_view> names) {
  if (!Begin(key)) {
    Refuse(key, "is missing");
  }
  value = mLayout == Layout::BARE ? TakeHead(key, Cbor::Type::UNSIGNED)
                                  : std::ranges::find(names, AcceptText(key).value_or("")) - names.begin();
  if (value >= names.size()) {
    Refuse(key, "is none of the known kinds");
  }
}

void CborReader::Text(Key key, std::string& value) {
  const std::optional<std::string_view> text = Begin(key) ? AcceptText(key) : "";
  if (!text) {
    Refuse(key, "is not text");
  }
  value = *text;
}

bool CborReader::OpenGroup(Key key, bool present) {
  if (mLayout == Layout::BARE) {
    Flag(key, present);
  } else {
    present = Begin(key) && !Accept(Cbor::Mark::NOTHING);
    if (present && !Accept(Cbor::Mark::OPEN_MAP)) {
      Refuse(key, "is not a map");
    }
  }
  if (present) {
    mPath.push_back({key});
  }
  return present;
}

void CborReader::CloseGroup() {
  const Key key = mPath.back().key;
  mPath.pop_back();
  if (mLayout == Layout::NAMED && !Accept(Cbor::Mark::CLOSE)) {
    Refuse(key, "has a key that is unknown or out of order");
  }
}

std::size_t CborReader::OpenList(Key key, std::size_t /*count*/) {
  const std::uint64_t count =
      Begin(key) ? TakeHead(key, mLayout == Layout::NAMED ? Cbor::Type::ARRAY : Cbor::Type::UNSIGNED) : 0;
  if (count > mRest.size()) {
    Refuse(key, "claims " + std::to_string(count) + " items, which is more than the file can hold");
  }
  mPath.push_back({key});
  return count;
}

}  // namespace DaliDynamics::Internal
