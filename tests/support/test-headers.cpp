// CMake makes a precompiled header only for a target that has a source.
#include "test-headers.h"
