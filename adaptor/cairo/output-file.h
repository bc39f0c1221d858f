#pragma once

#include <dali-dynamics/public-api/replace-file.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "../common/refusal.h"

namespace DaliDynamics::Cairo {

inline std::string Quoted(const std::filesystem::path& path) { return '"' + path.string() + '"'; }

/// Replaces a file safely. A device or a pipe, such as /dev/stdout, has nothing to lose, and takes the bytes directly.
inline void WriteOutput(const char* call, const std::filesystem::path& path, const std::string& bytes) {
  std::error_code ignored;
  if (const auto status = std::filesystem::status(path, ignored); !exists(status) || is_regular_file(status)) {
    ReplaceFile(path, bytes, call);
  } else if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush)) {
    const std::string reason = std::generic_category().message(errno);
    Adaptor::Refuse(call, Quoted(path), " was not written: ", reason);
  }
}

/// A write callback for Cairo and cgif, which gathers their output in a std::string.
template <typename Status, typename Size>
Status AppendBytes(void* string, const unsigned char* bytes, Size count) {
  static_cast<std::string*>(string)->append(bytes, bytes + count);
  return Status{};
}

}  // namespace DaliDynamics::Cairo
