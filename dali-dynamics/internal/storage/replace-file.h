#pragma once

#include <dali-dynamics/internal/common/call.h>

#include <filesystem>
#include <string_view>

namespace DaliDynamics::Internal {

/// Writes a file beside it, and renames that once it is on the disk. So a failure, or a crash, leaves the old one
/// whole. A link is followed, and the permissions are kept.
void ReplaceFile(const Call& call, const std::filesystem::path& path, std::string_view bytes);

}  // namespace DaliDynamics::Internal
