#pragma once

#include "contour.h"

// A Cairo context's path and its errors.
namespace DaliDynamics::Cairo {

/// Adds the contours to the context's path.
void TraceContours(const std::vector<Contour>& contours, cairo_t* context);
/// Returns the context's path as contours, and clears the path.
std::vector<Contour> TakeContours(cairo_t* context);

/// Throws a DaliException that names the call and Cairo's error, if there is one.
void RequireCairoSuccess(const char* call, cairo_status_t status);

}  // namespace DaliDynamics::Cairo
