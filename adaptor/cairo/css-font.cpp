#include "css-font.h"

#include <glib.h>

#include <array>
#include <sstream>
#include <utility>

namespace DaliDynamics::Cairo {
namespace {

// Fontconfig's generic names, and CSS's keywords for them. In quotes, a keyword would name one font.
constexpr std::array<std::pair<const char*, const char*>, 11> GENERIC_FAMILIES{{{"sans-serif", "sans-serif"},
                                                                                {"sans serif", "sans-serif"},
                                                                                {"sans", "sans-serif"},
                                                                                {"serif", "serif"},
                                                                                {"monospace", "monospace"},
                                                                                {"mono", "monospace"},
                                                                                {"cursive", "cursive"},
                                                                                {"fantasy", "fantasy"},
                                                                                {"system-ui", "system-ui"},
                                                                                {"emoji", "emoji"},
                                                                                {"math", "math"}}};

std::string ToCssFamily(const std::string& family) {
  for (const auto& [name, keyword] : GENERIC_FAMILIES) {
    if (g_ascii_strcasecmp(family.c_str(), name) == 0) {
      return keyword;
    }
  }
  std::string quoted = "\"";
  for (const char byte : family) {
    if (byte == '"' || byte == '\\') {
      quoted += '\\';
    }
    quoted += byte;
  }
  return quoted + '"';
}

}  // namespace

std::string ToCssFamilies(const std::string& families) {
  constexpr const char* BLANKS = " \t";
  std::string css;
  std::istringstream list(families);
  for (std::string family; std::getline(list, family, ',');) {
    family.erase(family.find_last_not_of(BLANKS) + 1);
    family.erase(0, family.find_first_not_of(BLANKS));
    if (!family.empty()) {
      css += css.empty() ? "" : ", ";
      css += ToCssFamily(family);
    }
  }
  return css.empty() ? "sans-serif" : css;
}

}  // namespace DaliDynamics::Cairo
