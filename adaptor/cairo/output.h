#pragma once

#include "style.h"

// The two ways to play a drawing back.
namespace DaliDynamics::Cairo {

void PaintDrawing(const Drawing& drawing, Style& style, cairo_t* context);
/// Cairo's own SVG surface would turn the labels into curves.
std::string MakeSvg(const Drawing& drawing, const Style& style, const Vector2& size);

void PaintContent(const Content& content, cairo_t* context);
std::string EncodePng(const char* call, const Image& image);

}  // namespace DaliDynamics::Cairo
