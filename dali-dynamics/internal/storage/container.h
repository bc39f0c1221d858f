#pragma once

#include <dali-dynamics/internal/common/call.h>

#include <iosfwd>
#include <string>

namespace DaliDynamics::Internal {

inline constexpr std::uint32_t FORMAT_VERSION = 2;

/// What lies between a stage file's header and its checksum. docs/stage-file.md describes the format.
struct Sections {
  std::string model;
  std::string warm;  // empty if there is none that this engine can use
  std::uint32_t version = FORMAT_VERSION;
};

std::string Pack(const Sections& sections);
/// Refuses a file that is not a stage file, or is newer, truncated or damaged. Memory is allocated only for the bytes
/// that are really there, whatever the header claims.
Sections Unpack(const Call& call, std::istream& in);

}  // namespace DaliDynamics::Internal
