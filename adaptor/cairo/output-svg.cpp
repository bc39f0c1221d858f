#include <cairo-svg.h>

#include <iomanip>
#include <locale>
#include <map>
#include <sstream>

#include "context.h"
#include "css-font.h"
#include "output-file.h"
#include "output.h"
#include "picture.h"

namespace DaliDynamics::Cairo {
namespace {

std::string EscapeXml(const std::string& text) {
  const std::unique_ptr<char, decltype(&g_free)> escaped(g_markup_escape_text(text.c_str(), -1), g_free);
  return escaped.get();
}

void WritePoint(std::ostream& svg, const Point& point) {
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

void StartPath(std::ostream& svg, const std::vector<Contour>& contours) {
  svg << "<path d='";
  for (const Contour& contour : contours) {
    WriteContour(svg, contour);
  }
  svg << '\'';
}

void WriteFigure(std::ostream& svg, const Figure& figure) {
  StartPath(svg, figure.contours);
  WritePaint(svg, "fill", figure.fill);
  if (figure.stroke.a > 0) {
    WritePaint(svg, "stroke", figure.stroke);
    svg << " stroke-width='" << figure.strokeWidth << '\'';
  }
  svg << "/>\n";
}

void WriteText(std::ostream& svg, const Text& text, bool rightToLeft) {
  const cairo_matrix_t& matrix = text.matrix;
  svg << "<text transform='matrix(" << matrix.xx << ' ' << matrix.yx << ' ' << matrix.xy << ' ' << matrix.yy;
  WritePoint(svg, {matrix.x0, matrix.y0});
  svg << ")' font-size='" << text.size << '\'' << (text.bold ? " font-weight='bold'" : "");
  // Pango takes a line's direction from its first letter. SVG must be told, and its anchors then change sides.
  if (rightToLeft) {
    svg << " direction='rtl' unicode-bidi='embed'";
  }
  if (text.alignment != (rightToLeft ? Alignment::RIGHT : Alignment::LEFT)) {
    svg << " text-anchor='" << (text.alignment == Alignment::CENTER ? "middle" : "end") << '\'';
  }
  WritePaint(svg, "fill", text.color);
  svg << " xml:space='preserve'>" << EscapeXml(text.line) << "</text>\n";
}

void WriteImage(std::ostream& svg, const Vector2& size, const char* type, const std::string& bytes) {
  const std::unique_ptr<char, decltype(&g_free)> encoded(
      g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()), g_free);
  svg << " width='" << size.x << "' height='" << size.y << "' xlink:href='data:image/" << type << ";base64,"
      << encoded.get() << "'/>";
}

// Writes the marks of one file, and each of its images once.
class MarkWriter {
 public:
  MarkWriter(std::ostream& svg, const Vector2& size, Typesetter& typesetter)
      : mSvg(svg), mSize(size), mTypesetter(typesetter) {}

  void operator()(const Figure& figure) const { WriteFigure(mSvg, figure); }
  void operator()(const Text& text) const { WriteText(mSvg, text, mTypesetter.IsRightToLeft(text.line)); }
  void operator()(const ClipEnd& /*end*/) const { mSvg << "</g>\n"; }

  void operator()(const ClipStart& clip) {
    mSvg << "<clipPath id='clip" << ++mClipCount << "'>";
    StartPath(mSvg, clip.contours);
    mSvg << "/></clipPath>\n<g clip-path='url(#clip" << mClipCount << ")'>\n";
  }

  void operator()(const Picture& picture) {
    // SVG viewers that use Cairo cannot place an image that is much larger than a screen, so only its visible part is
    // written.
    constexpr double FARTHEST = 30000;
    const bool fitsAnImage = std::min(mSize.x, mSize.y) >= 1 && std::max(mSize.x, mSize.y) <= Image::MAX_SIDE;
    if (fitsAnImage && !View(mSize).IsWithin(OutlinePicture(picture), FARTHEST)) {
      const Image shown(mSize);
      PaintPicture(picture, View(mSize), shown.GetContext());
      RequireCairoSuccess("Painter::WriteSvg", cairo_status(shown.GetContext()));
      WriteImage(mSvg << "<image", mSize, "png", EncodePng("Painter::WriteSvg", shown));
      mSvg << '\n';
      return;
    }
    const auto& [image, matrix, opacity] = picture;
    const auto [known, fresh] = mImages.emplace(image.GetContext(), mImages.size() + 1);
    if (fresh) {
      mSvg << "<defs><image id='image" << known->second << '\'';
      WriteImage(mSvg, {static_cast<float>(image.GetWidth()), static_cast<float>(image.GetHeight())}, "png",
                 EncodePng("Painter::WriteSvg", image));
      mSvg << "</defs>\n";
    }
    mSvg << "<use xlink:href='#image" << known->second << "' opacity='" << opacity << "' transform='matrix("
         << matrix.xx << ' ' << matrix.yx << ' ' << matrix.xy << ' ' << matrix.yy << ' ' << matrix.x0 << ' '
         << matrix.y0 << ")'/>\n";
  }

  // Custom drawing is embedded as a separate SVG document from Cairo. That keeps it as vectors, and keeps its ids from
  // clashing with this file's.
  void operator()(const Content& content) const {
    std::string bytes;
    {
      const std::shared_ptr<cairo_surface_t> surface(
          cairo_svg_surface_create_for_stream(AppendBytes<cairo_status_t, unsigned>, &bytes, mSize.x, mSize.y),
          cairo_surface_destroy);
      cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PX);
      const std::shared_ptr<cairo_t> context(cairo_create(surface.get()), cairo_destroy);
      cairo_set_line_join(context.get(), CAIRO_LINE_JOIN_ROUND);
      PaintContent(content, context.get());
      cairo_surface_finish(surface.get());
      RequireCairoSuccess("Painter::WriteSvg", cairo_surface_status(surface.get()));
    }
    WriteImage(mSvg << "<image", mSize, "svg+xml", bytes);
    mSvg << '\n';
  }

 private:
  std::ostream& mSvg;
  Vector2 mSize;
  Typesetter& mTypesetter;
  std::map<const cairo_t*, std::size_t> mImages;
  std::size_t mClipCount = 0;
};

}  // namespace

std::string MakeSvg(const Drawing& drawing, Style& style, const Vector2& size) {
  std::ostringstream svg;
  svg.imbue(std::locale::classic());
  svg << std::setprecision(7) << "<?xml version='1.0' encoding='UTF-8'?>\n"
      << "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' width='" << size.x
      << "' height='" << size.y << "' viewBox='0 0 " << size.x << ' ' << size.y
      << "' stroke-linejoin='round' font-family='" << EscapeXml(ToCssFamilies(style.typesetter.families))
      << "'>\n<rect width='100%' height='100%'";
  WritePaint(svg, "fill", style.background);
  svg << "/>\n";
  MarkWriter writer(svg, size, style.typesetter);
  for (const auto& mark : drawing) {
    std::visit(writer, mark);
  }
  svg << "</svg>\n";
  return svg.str();
}

}  // namespace DaliDynamics::Cairo
