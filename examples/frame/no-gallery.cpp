#include "gallery.h"

namespace Examples {

void OpenGallery(const Example& /*first*/) {
  throw std::runtime_error("This build has no window, which needs the SDL2 adaptor. Use --output to record instead.");
}

}  // namespace Examples
