#include "clip-drawing.h"

#include <utility>

namespace DaliDynamics::Cairo {
namespace {

// In pixels. FreeType refuses a font of 65,536, and Cairo then keeps that font's face in its error state for the whole
// process.
constexpr double LARGEST_FONT = 4096;

void AddClippedFigure(Figure figure, const View& view, Drawing& drawing) {
  const double reach = figure.stroke.a > 0 ? figure.strokeWidth / 2 / view.GetPixelSize() : 0;
  if (reach <= View::GUARD_BAND) {
    view.Clip(figure.contours, reach);
    drawing.emplace_back(std::move(figure));
    return;
  }
  Figure line{view.OutlineStroke(figure.contours, figure.strokeWidth), figure.stroke};
  AddClippedFigure({std::move(figure.contours), figure.fill}, view, drawing);
  AddClippedFigure(std::move(line), view, drawing);
}

}  // namespace

Drawing ClipDrawing(Drawing drawing, const View& view, Typesetter& typesetter) {
  Drawing clipped;
  clipped.reserve(drawing.size());
  for (auto& mark : drawing) {
    const auto* text = std::get_if<Text>(&mark);
    if (auto* figure = std::get_if<Figure>(&mark)) {
      AddClippedFigure(std::move(*figure), view, clipped);
    } else if (text != nullptr && text->size * MostStretch(Chain(text->matrix, view.GetMatrix())) > LARGEST_FONT) {
      AddClippedFigure({typesetter.Outline(*text), text->color}, view, clipped);
    } else {
      if (auto* clip = std::get_if<ClipStart>(&mark)) {
        view.Clip(clip->contours);
      }
      clipped.push_back(std::move(mark));
    }
  }
  return clipped;
}

}  // namespace DaliDynamics::Cairo
