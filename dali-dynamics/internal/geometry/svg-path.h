#pragma once

#include <dali-dynamics/internal/common/call.h>
#include <dali-dynamics/internal/geometry/outline.h>

#include <string_view>

namespace DaliDynamics::Internal {

/// The subpaths of SVG path data that can enclose something, with their curves cut into lines and their box centred on
/// the origin. It refuses in the call's name.
std::vector<Outline> ReadSvgPath(const Call& call, std::string_view path, float tolerance);

}  // namespace DaliDynamics::Internal
