#pragma once

#include <filesystem>
#include <ostream>

namespace Examples {

/// Writes pictures/NAME.gif for every example, and gallery.md, into the manual's folder.
void WriteGalleryPage(const std::filesystem::path& manual, std::ostream& progress);

}  // namespace Examples
