#include <dali-dynamics/internal/storage/container.h>

#include <boost/crc.hpp>
#include <istream>

namespace DaliDynamics::Internal {
namespace {

// As in PNG, these bytes reveal a transfer that has changed line endings or dropped the eighth bit.
constexpr std::string_view MAGIC =
    "\x89"
    "DDS\r\n\x1a\n";
// Raise this with any change to what is kept in Archive::Warm(). Earlier files then load without that section.
constexpr std::uint32_t WARM_LAYOUT = 3;
constexpr std::size_t HEADER_BYTES = 36;
constexpr std::size_t CHECKSUM_BYTES = 4;

std::uint32_t Checksum(std::initializer_list<std::string_view> pieces) {
  boost::crc_32_type crc;
  for (const std::string_view piece : pieces) {
    crc.process_bytes(piece.data(), piece.size());
  }
  return crc.checksum();
}

template <typename Number>
void AppendLittleEndian(std::string& bytes, Number number) {
  for (std::size_t at = 0; at < sizeof number; ++at) {
    bytes.push_back(static_cast<char>(number >> (8 * at)));
  }
}

template <typename Number>
Number TakeLittleEndian(std::string_view& bytes) {
  Number number = 0;
  for (std::size_t at = 0; at < sizeof number; ++at) {
    number |= Number{static_cast<unsigned char>(bytes[at])} << (8 * at);
  }
  bytes.remove_prefix(sizeof number);
  return number;
}

// Reads `count` bytes, or fewer if the stream ends first.
std::string ReadUpTo(const Call& call, std::istream& in, std::uint64_t count) {
  constexpr std::uint64_t CHUNK = 1U << 16U;
  std::string bytes;
  while (bytes.size() < count && in.good()) {
    const std::size_t known = bytes.size();
    bytes.resize(known + std::min(count - known, CHUNK));
    try {
      in.read(&bytes[known], static_cast<std::streamsize>(bytes.size() - known));
    } catch (const std::ios_base::failure&) {  // NOLINT(bugprone-empty-catch): the stream's state says what happened
    }
    bytes.resize(known + static_cast<std::size_t>(in.gcount()));
  }
  if (in.bad() || (in.fail() && !in.eof())) {
    call.Refuse("the file could not be read");
  }
  return bytes;
}

std::string ReadWhole(const Call& call, std::istream& in, std::uint64_t count) {
  std::string bytes = ReadUpTo(call, in, count);
  if (bytes.size() < count) {
    call.Refuse("the file is truncated; it ends before all that its header announces");
  }
  return bytes;
}

}  // namespace

std::string Pack(const Sections& sections) {
  std::string bytes(MAGIC);
  bytes.reserve(HEADER_BYTES + sections.model.size() + sections.warm.size() + CHECKSUM_BYTES);
  AppendLittleEndian(bytes, sections.version);
  AppendLittleEndian(bytes, WARM_LAYOUT);
  AppendLittleEndian<std::uint64_t>(bytes, sections.model.size());
  AppendLittleEndian<std::uint64_t>(bytes, sections.warm.size());
  AppendLittleEndian(bytes, Checksum({bytes}));
  bytes += sections.model;
  bytes += sections.warm;
  AppendLittleEndian(bytes, Checksum({sections.model, sections.warm}));
  return bytes;
}

Sections Unpack(const Call& call, std::istream& in) {
  const std::string header = ReadUpTo(call, in, HEADER_BYTES);
  if (!MAGIC.starts_with(std::string_view(header).substr(0, MAGIC.size()))) {
    call.Refuse("the file is not a DaliDynamics stage file");
  }
  if (header.size() < HEADER_BYTES) {
    call.Refuse(header.empty() ? "the file is truncated; it is empty"
                               : "the file is truncated; it ends within its header");
  }
  std::string_view rest = std::string_view(header).substr(MAGIC.size());
  const auto version = TakeLittleEndian<std::uint32_t>(rest);
  const auto warmLayout = TakeLittleEndian<std::uint32_t>(rest);
  const auto modelBytes = TakeLittleEndian<std::uint64_t>(rest);
  const auto warmBytes = TakeLittleEndian<std::uint64_t>(rest);
  if (TakeLittleEndian<std::uint32_t>(rest) !=
          Checksum({std::string_view(header).substr(0, HEADER_BYTES - CHECKSUM_BYTES)}) ||
      version == 0) {
    call.Refuse("the file is damaged; its header does not match its checksum");
  }
  if (version > FORMAT_VERSION) {
    call.Refuse("the file is newer than this library; it has format version " + std::to_string(version) +
                ", and the latest known is " + std::to_string(FORMAT_VERSION));
  }
  Sections sections{ReadWhole(call, in, modelBytes), ReadWhole(call, in, warmBytes), version};
  const std::string trailer = ReadWhole(call, in, CHECKSUM_BYTES);
  rest = trailer;
  if (TakeLittleEndian<std::uint32_t>(rest) != Checksum({sections.model, sections.warm})) {
    call.Refuse("the file is damaged; its content does not match its checksum");
  }
  if (warmLayout != WARM_LAYOUT) {
    sections.warm.clear();
  }
  return sections;
}

}  // namespace DaliDynamics::Internal
