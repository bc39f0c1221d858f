#pragma once

#include <dali-dynamics/public-api/export.h>

#include <filesystem>
#include <string_view>

namespace DaliDynamics {

/// Writes a file whole or not at all, as Stage::Save() and the adaptors do: a full disk or a crash leaves the old one
/// as it was. It keeps the file's permissions, and its owner and group as far as the user may set them. A link is
/// followed only if the system would follow it. A failure throws a DaliException that names `caller`, the path and the
/// reason.
DALI_DYNAMICS_API void ReplaceFile(const std::filesystem::path& path, std::string_view bytes,
                                   const char* caller = "ReplaceFile");

}  // namespace DaliDynamics
