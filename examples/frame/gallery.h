#pragma once

#include "example.h"

namespace Examples {

/// Shows every example in one window, starting with that one, until the window is closed.
void OpenGallery(const Example& first);

}  // namespace Examples
