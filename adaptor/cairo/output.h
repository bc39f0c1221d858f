#pragma once

#include "style.h"
#include "view.h"

// The two ways to play a drawing back.
namespace DaliDynamics::Cairo {

/// Stops at Cairo's first error, which stays in the context.
void PaintDrawing(const Drawing& drawing, const View& view, Style& style, cairo_t* context);
/// Writes the SVG directly, because Cairo's SVG surface would turn the labels into curves.
std::string MakeSvg(const Drawing& drawing, Style& style, const Vector2& size);

void PaintContent(const Content& content, cairo_t* context);
std::string EncodePng(const char* call, const Image& image);

}  // namespace DaliDynamics::Cairo
