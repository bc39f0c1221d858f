#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "../refusal.h"

namespace DaliDynamics::Cairo {

/// A file whose failures, a full disk among them, are refusals that name the call, the path and the reason.
class OutputFile {
 public:
  OutputFile(const char* call, const std::filesystem::path& path) : mPath(path), mStream(path, std::ios::binary) {
    RequireSuccess(call);
  }

  void WriteAndClose(const char* call, const std::string& bytes) {
    mStream << bytes;
    mStream.close();
    RequireSuccess(call);
  }

 private:
  void RequireSuccess(const char* call) const {
    if (!mStream) {
      const std::string reason = std::generic_category().message(errno);
      Adaptor::Refuse(call, "cannot write ", mPath, ": ", reason);
    }
  }

  std::filesystem::path mPath;
  std::ofstream mStream;
};

/// The shape of the write callbacks of Cairo and cgif, for gathering their output in a std::string.
template <typename Status, typename Size>
Status AppendBytes(void* string, const unsigned char* bytes, Size count) {
  static_cast<std::string*>(string)->append(bytes, bytes + count);
  return Status{};
}

}  // namespace DaliDynamics::Cairo
