#pragma once

#include <string>

namespace DaliDynamics::Cairo {

/// Pango's list of font families, with commas between, as the value of CSS's font-family.
std::string ToCssFamilies(const std::string& families);

}  // namespace DaliDynamics::Cairo
