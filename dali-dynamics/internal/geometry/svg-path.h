#pragma once

#include <dali-dynamics/internal/common/call.h>
#include <dali-dynamics/internal/geometry/outline.h>

#include <optional>
#include <string_view>

namespace DaliDynamics::Internal {

enum class PathOrigin : std::uint8_t { AS_WRITTEN, CENTRE_OF_BOX };

/// The subpaths of SVG path data that can enclose an area, with their curves flattened into lines. If no tolerance is
/// given, one is chosen from the path's size. Errors are reported under the name of `call`.
std::vector<Outline> ReadSvgPath(const Call& call, std::string_view path, std::optional<float> tolerance,
                                 PathOrigin origin);

}  // namespace DaliDynamics::Internal
