#include <iomanip>
#include <locale>
#include <sstream>

#include "output.h"

namespace DaliDynamics::Cairo {
namespace {

std::string EscapeXml(const std::string& text) {
  const std::unique_ptr<char, decltype(&g_free)> escaped(g_markup_escape_text(text.c_str(), -1), g_free);
  return escaped.get();
}

void WritePoint(std::ostream& svg, const Vector2& point) {
  svg << ' ' << std::round(point.x * 100.0) / 100 << ' ' << std::round(point.y * 100.0) / 100;
}

void WritePaint(std::ostream& svg, const char* attribute, const Vector4& color) {
  svg << ' ' << attribute << "='";
  if (color.a <= 0) {
    svg << "none'";
    return;
  }
  svg << '#' << std::hex << std::setfill('0');
  for (const float channel : {color.r, color.g, color.b}) {
    svg << std::setw(2) << std::lround(std::clamp(channel, 0.0F, 1.0F) * 255);
  }
  svg << std::dec << '\'';
  if (color.a < 1) {
    svg << ' ' << attribute << "-opacity='" << color.a << '\'';
  }
}

void WriteContour(std::ostream& svg, const Contour& contour) {
  if (contour.empty()) {
    return;
  }
  const Knot* from = &contour.back();
  WritePoint(svg << 'M', from->point);
  for (const Knot& to : contour) {
    if (IsStraight(*from, to)) {
      svg << 'L';
    } else {
      WritePoint(svg << 'C', from->after);
      WritePoint(svg, to.before);
    }
    WritePoint(svg, to.point);
    from = &to;
  }
  svg << 'Z';
}

void WriteMark(std::ostream& svg, const Figure& figure) {
  svg << "<path d='";
  for (const Contour& contour : figure.contours) {
    WriteContour(svg, contour);
  }
  svg << '\'';
  WritePaint(svg, "fill", figure.fill);
  if (figure.stroke.a > 0) {
    WritePaint(svg, "stroke", figure.stroke);
    svg << " stroke-width='" << figure.strokeWidth << '\'';
  }
  svg << "/>\n";
}

void WriteMark(std::ostream& svg, const Text& text) {
  svg << "<text transform='matrix(" << text.xAxis.x << ' ' << text.xAxis.y << ' ' << text.yAxis.x << ' '
      << text.yAxis.y;
  WritePoint(svg, text.origin);
  svg << ")' font-size='" << text.size << '\'' << (text.bold ? " font-weight='bold'" : "");
  if (text.alignment != Alignment::LEFT) {
    svg << " text-anchor='" << (text.alignment == Alignment::CENTER ? "middle" : "end") << '\'';
  }
  WritePaint(svg, "fill", text.color);
  svg << " xml:space='preserve'>" << EscapeXml(text.line) << "</text>\n";
}

}  // namespace

std::string MakeSvg(const Drawing& drawing, const Style& style, const Vector2& size) {
  std::ostringstream svg;
  svg.imbue(std::locale::classic());
  svg << std::setprecision(7) << "<?xml version='1.0' encoding='UTF-8'?>\n"
      << "<svg xmlns='http://www.w3.org/2000/svg' width='" << size.x << "' height='" << size.y << "' viewBox='0 0 "
      << size.x << ' ' << size.y << "' stroke-linejoin='round' font-family='" << EscapeXml(style.typesetter.families)
      << "'>\n<rect width='100%' height='100%'";
  WritePaint(svg, "fill", style.background);
  svg << "/>\n";
  for (const auto& mark : drawing) {
    std::visit([&](const auto& kind) { WriteMark(svg, kind); }, mark);
  }
  svg << "</svg>\n";
  return svg.str();
}

}  // namespace DaliDynamics::Cairo
