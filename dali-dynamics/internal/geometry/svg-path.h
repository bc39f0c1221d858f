#pragma once

#include <dali-dynamics/internal/common/call.h>
#include <dali-dynamics/internal/geometry/outline.h>

#include <optional>
#include <string_view>

namespace DaliDynamics::Internal {

enum class PathOrigin : std::uint8_t { AS_WRITTEN, CENTRE_OF_BOX };

/// The subpaths of SVG path data that can enclose something, with their curves cut into lines. It refuses in the call's
/// name. Without a tolerance, that follows the path's size.
std::vector<Outline> ReadSvgPath(const Call& call, std::string_view path, std::optional<float> tolerance,
                                 PathOrigin origin);

}  // namespace DaliDynamics::Internal
