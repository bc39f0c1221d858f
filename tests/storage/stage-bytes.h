#pragma once

#include <dali-dynamics/dali-dynamics.h>

#include <boost/crc.hpp>
#include <sstream>
#include <string>

namespace DaliDynamics::Testing {

inline std::string Saved(const Stage& stage) {
  std::ostringstream out;
  stage.Save(out);
  return out.str();
}

inline Stage Loaded(const std::string& bytes) {
  std::istringstream in(bytes);
  return Stage::Load(in);
}

/// A file's parts, as docs/stage-file.md describes them, and without the library's help.
struct StageFile {
  static constexpr std::size_t HEADER = 36;

  static std::uint64_t NumberAt(std::string_view bytes, std::size_t offset, std::size_t size) {
    std::uint64_t number = 0;
    for (std::size_t at = size; at-- > 0;) {
      number = number * 256 + static_cast<unsigned char>(bytes[offset + at]);
    }
    return number;
  }
  static std::string LittleEndian(std::uint64_t number, std::size_t size) {
    std::string bytes;
    for (; bytes.size() < size; number /= 256) {
      bytes += static_cast<char>(number % 256);
    }
    return bytes;
  }
  static std::string Crc(const std::string& bytes) {
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    return LittleEndian(crc.checksum(), 4);
  }

  static StageFile Split(const std::string& bytes) {
    const std::uint64_t modelSize = NumberAt(bytes, 16, 8);
    return {bytes.substr(HEADER, modelSize), bytes.substr(HEADER + modelSize, NumberAt(bytes, 24, 8)),
            NumberAt(bytes, 12, 4), NumberAt(bytes, 8, 4)};
  }
  std::string GetHeader(std::uint64_t modelSize) const {
    const std::string header = "\211DDS\r\n\032\n" + LittleEndian(version, 4) + LittleEndian(warmLayout, 4) +
                               LittleEndian(modelSize, 8) + LittleEndian(warm.size(), 8);
    return header + Crc(header);
  }
  /// With checksums that match.
  std::string Join() const { return GetHeader(model.size()) + model + warm + Crc(model + warm); }

  std::string model;
  std::string warm;
  std::uint64_t warmLayout = 1;
  std::uint64_t version = 1;
};

}  // namespace DaliDynamics::Testing
