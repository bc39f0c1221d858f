#include "label.h"

namespace DaliDynamics::Cairo {
namespace {

// As a share of the font's size.
constexpr float MIDDLE_TO_BASELINE = 0.36F;

float FitFont(const std::vector<std::string>& lines, bool bold, const Vector2& room, Typesetter& typesetter) {
  constexpr float FILLED_SHARE = 0.84F;
  float size = 16;
  if (room.x > 0 && room.y > 0) {
    size = std::min(size, room.y * FILLED_SHARE / (LINE_HEIGHT * static_cast<float>(lines.size())));
    for (const std::string& line : lines) {
      size = std::min(size, room.x * FILLED_SHARE / std::max(typesetter.MeasureWidth(line, bold), 1.0F));
    }
  }
  return size;
}

Vector4 InkOn(const Vector4& color) {
  const float luma = 0.299F * color.r + 0.587F * color.g + 0.114F * color.b;
  return luma > 0.55F ? Vector4(0.08F, 0.09F, 0.15F, 1) : Color::WHITE;
}

}  // namespace

void AddLabel(const std::string& label, const Look& look, const LabelBox& box, const Bounds& area,
              Typesetter& typesetter, Drawing& drawing) {
  const cairo_matrix_t toStage = box.space.GetMatrix();
  const float largestFont = look.labelSize > 0 ? look.labelSize : 16;
  const float reach = box.size.x + 2 * largestFont * static_cast<float>(label.size());
  const Vector2 center = box.space.origin.GetVectorXY();
  if (!area.Overlaps({center, center}, 2 * reach * MostStretch(toStage))) {
    return;
  }

  const std::vector<std::string> lines = PrintableLines(label);
  const float size = look.labelSize > 0 ? look.labelSize : FitFont(lines, look.bold, box.size, typesetter);
  // A matrix that squashes text flat would put a Cairo context into its error state for good.
  const double fontArea = std::abs(Determinant(toStage)) * size * size;
  if (fontArea < 0.25 || !std::isfinite(fontArea)) {
    return;
  }
  Point pen(0, size * (MIDDLE_TO_BASELINE - LINE_HEIGHT * static_cast<float>(lines.size() - 1) / 2));
  if (look.alignment != Alignment::CENTER) {
    pen.x = box.size.x / (look.alignment == Alignment::LEFT ? -2.0F : 2.0F);
  }
  for (const std::string& line : lines) {
    drawing.emplace_back(Text{line, Chain({1, 0, 0, 1, pen.x, pen.y}, toStage), size,
                              look.labelColor.value_or(InkOn(box.behind)), look.alignment, look.bold});
    pen.y += size * LINE_HEIGHT;
  }
}

}  // namespace DaliDynamics::Cairo
