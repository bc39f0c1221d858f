#include "typesetter.h"

#include <pango/pangocairo.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <set>
#include <span>

#include "../common/refusal.h"
#include "context.h"

namespace DaliDynamics::Cairo {
namespace {

// Text is laid out at one size and then scaled, so that it does not reflow as an actor grows.
constexpr double LAYOUT_SIZE = 64;

// The scale at which glyphs are traced. Cairo's paths are in 256ths of a pixel, and it follows no curve more closely
// than that.
constexpr double MAGNIFICATION = 16;

PangoLayout* NewLayout(PangoFontMap* fonts) {
  const std::shared_ptr<PangoContext> context(pango_font_map_create_context(fonts), g_object_unref);
  const std::shared_ptr<cairo_font_options_t> options(cairo_font_options_create(), cairo_font_options_destroy);
  cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(context.get(), options.get());
  PangoLayout* layout = pango_layout_new(context.get());
  pango_layout_set_single_paragraph_mode(layout, 1);
  return layout;
}

double WidthOf(PangoLayoutLine* line) {
  PangoRectangle extents;
  pango_layout_line_get_extents(line, nullptr, &extents);
  return pango_units_to_double(extents.width);
}

// Cairo shares a font's face within the process, and leaves the face in its error state once any user has asked for too
// large a size.
bool HasSpoiltFont(const PangoLayoutLine* line) {
  for (const GSList* link = line->runs; link != nullptr; link = link->next) {
    PangoFont* font = static_cast<const PangoGlyphItem*>(link->data)->item->analysis.font;
    cairo_scaled_font_t* scaled = font != nullptr ? pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(font)) : nullptr;
    if (scaled != nullptr && cairo_font_face_status(cairo_scaled_font_get_font_face(scaled)) != CAIRO_STATUS_SUCCESS) {
      return true;
    }
  }
  return false;
}

// To the stage from the space of a line's layout, whose origin is the left end of the baseline.
cairo_matrix_t PlaceLine(const Text& text, PangoLayoutLine* line) {
  const double scale = text.size / LAYOUT_SIZE;
  const double shift = text.alignment == Alignment::CENTER ? 0.5 : 1;
  const double left = text.alignment == Alignment::LEFT ? 0 : -WidthOf(line) * shift;
  return Chain({scale, 0, 0, scale, left * scale, 0}, text.matrix);
}

// The bounding box of the line's ink and its origin.
Contour BoxOf(PangoLayoutLine* line) {
  PangoRectangle ink;
  pango_layout_line_get_extents(line, &ink, nullptr);
  const Point corner(pango_units_to_double(ink.x), pango_units_to_double(ink.y));
  Bounds box{{}, {}};
  box.Add(corner);
  box.Add(corner + Point(pango_units_to_double(ink.width), pango_units_to_double(ink.height)));
  return box.GetOutline();
}

gunichar Printable(gunichar character) {
  constexpr gunichar CONTROL_PICTURES = 0x2400;
  constexpr gunichar REPLACEMENT = 0xFFFD;
  if (character < ' ' && character != '\t') {
    return CONTROL_PICTURES + character;
  }
  return character == 0xFFFE || character == 0xFFFF || character > 0x10FFFF ? REPLACEMENT : character;
}

// Takes the context's path, with its curves cut into lines.
Rings TakeRings(cairo_t* context, double scale) {
  const std::shared_ptr<cairo_path_t> path(cairo_copy_path_flat(context), cairo_path_destroy);
  cairo_new_path(context);
  const std::span data(path->data, path->num_data);
  Rings rings;
  for (std::size_t at = 0; at < data.size(); at += data[at].header.length) {
    if (data[at].header.type == CAIRO_PATH_MOVE_TO) {
      rings.emplace_back();
    }
    if (data[at].header.type != CAIRO_PATH_CLOSE_PATH) {
      const auto [x, y] = data[at + 1].point;
      rings.back().emplace_back(static_cast<float>(x * scale), static_cast<float>(y * scale));
    }
  }
  std::erase_if(rings, [](const std::vector<Vector2>& ring) { return ring.size() < 3; });
  return rings;
}

// Colour glyphs are bitmaps, and have no path.
bool HasColour(const PangoGlyphString& glyphs) {
  return std::ranges::any_of(std::span(glyphs.glyphs, glyphs.num_glyphs),
                             [](const PangoGlyphInfo& glyph) { return glyph.attr.is_color != 0; });
}

bool HasColour(const PangoLayoutLine& line) {
  for (const GSList* link = line.runs; link != nullptr; link = link->next) {
    if (HasColour(*static_cast<const PangoGlyphItem*>(link->data)->glyphs)) {
      return true;
    }
  }
  return false;
}

// Outlines colour glyphs by drawing them into an image and tracing its alpha.
Rings TracePicture(PangoFont* font, PangoGlyphString& glyphs, double scale, float tolerance) {
  constexpr float PIXELS = 4;  // for each unit of the layout
  PangoRectangle ink;
  pango_glyph_string_extents(&glyphs, font, &ink, nullptr);
  pango_extents_to_pixels(&ink, nullptr);
  const Vector2 corner(static_cast<float>(ink.x - 1), static_cast<float>(ink.y - 1));
  const Vector2 size(static_cast<float>(ink.width + 2), static_cast<float>(ink.height + 2));
  const Image picture(size, PIXELS);
  cairo_move_to(picture.GetContext(), -corner.x, -corner.y);
  pango_cairo_show_glyph_string(picture.GetContext(), font, &glyphs);
  if (std::ranges::none_of(picture.GetPixels(), [](std::uint32_t pixel) { return pixel >> 24U >= 128; })) {
    return {};
  }
  const auto factor = static_cast<float>(scale);
  // The tolerance is at least two pixels of the image, to smooth away their jagged edges.
  Rings rings = NewImageShape(picture, {size.x * factor, size.y * factor, 1}, std::max(tolerance, 2 * factor / PIXELS))
                    .GetRings();
  Shift(rings, (corner + size / 2) * factor);
  return rings;
}

void RequireFont(const char* call, std::span<const PangoGlyphInfo> glyphs) {
  for (const PangoGlyphInfo& glyph : glyphs) {
    if ((glyph.glyph & PANGO_GLYPH_UNKNOWN_FLAG) != 0 &&
        g_unichar_isspace(glyph.glyph & ~PANGO_GLYPH_UNKNOWN_FLAG) == FALSE) {
      std::array<char, 16> code{};
      std::snprintf(code.data(), code.size(), "U+%04X", glyph.glyph & ~PANGO_GLYPH_UNKNOWN_FLAG);
      Adaptor::Refuse(call, "no installed font has the character ", code.data());
    }
  }
}

// The byte offsets of the grapheme boundaries, including both ends of the text.
std::set<int> FindGraphemeBounds(PangoLayout* layout) {
  int count = 0;
  const PangoLogAttr* attributes = pango_layout_get_log_attrs_readonly(layout, &count);
  const std::string_view text = pango_layout_get_text(layout);
  std::set<int> bounds{0, static_cast<int>(text.size())};
  const char* character = text.data();
  for (const PangoLogAttr& attribute : std::span(attributes, count - 1)) {
    if (attribute.is_cursor_position != 0) {
      bounds.insert(static_cast<int>(character - text.data()));
    }
    character = g_utf8_next_char(character);
  }
  return bounds;
}

}  // namespace

PangoLayoutLine* Typesetter::LayOut(const std::string& line, bool bold) {
  if (!mLayout) {
    mLayout.reset(NewLayout(pango_cairo_font_map_get_default()), g_object_unref);
  }
  const std::shared_ptr<PangoFontDescription> font(pango_font_description_new(), pango_font_description_free);
  pango_font_description_set_family(font.get(), families.c_str());
  pango_font_description_set_weight(font.get(), bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_absolute_size(font.get(), LAYOUT_SIZE * PANGO_SCALE);
  const auto layOut = [&] {
    pango_layout_set_font_description(mLayout.get(), font.get());
    pango_layout_set_text(mLayout.get(), line.c_str(), -1);
    return pango_layout_get_line_readonly(mLayout.get(), 0);
  };
  if (PangoLayoutLine* laid = layOut(); !HasSpoiltFont(laid)) {
    return laid;
  }
  // The fonts of a new map get new faces.
  const std::shared_ptr<PangoFontMap> fonts(pango_cairo_font_map_new(), g_object_unref);
  mLayout.reset(NewLayout(fonts.get()), g_object_unref);
  return layOut();
}

float Typesetter::MeasureWidth(const std::string& line, bool bold) {
  return static_cast<float>(WidthOf(LayOut(line, bold)) / LAYOUT_SIZE);
}

bool Typesetter::IsRightToLeft(const std::string& line) {
  return LayOut(line, false)->resolved_dir == PANGO_DIRECTION_RTL;
}

void Typesetter::Draw(const Text& text, const View& view, cairo_t* context) {
  constexpr double FARTHEST_GLYPH =
      1e6;  // pixels; Cairo skips the glyphs that are out of sight, until coordinates wrap
  PangoLayoutLine* line = LayOut(text.line, text.bold);
  const cairo_matrix_t matrix = PlaceLine(text, line);
  if (!(LeastStretch(Chain(matrix, view.GetMatrix())) * LAYOUT_SIZE >= View::THINNEST)) {
    return;
  }
  cairo_matrix_t total;
  cairo_get_matrix(context, &total);
  total = Chain(matrix, total);
  // Glyphs snap to pixels, which makes turned text wobble, and huge ones overflow their cache. Paths do neither, but
  // cannot show coloured emoji.
  const double turn = std::abs(total.xy) + std::abs(total.yx);
  const bool asGlyphs = (turn < 1e-3 || HasColour(*line)) && std::abs(total.xx) + std::abs(total.yy) + turn < 8;
  if ((!asGlyphs && HasColour(*line)) ||
      !view.IsWithin(Transformed(BoxOf(line), matrix), asGlyphs ? FARTHEST_GLYPH : View::GUARD_BAND)) {
    std::vector<Contour> contours = Outline(text);
    view.Clip(contours);
    TraceContours(contours, context);
    cairo_fill(context);
    return;
  }
  cairo_save(context);
  cairo_transform(context, &matrix);
  cairo_move_to(context, 0, 0);
  if (asGlyphs) {
    pango_cairo_show_layout_line(context, line);
  } else {
    pango_cairo_layout_line_path(context, line);
    cairo_fill(context);
  }
  cairo_new_path(context);
  cairo_restore(context);
}

std::vector<Contour> Typesetter::Outline(const Text& text) {
  const Image scratch({1, 1}, MAGNIFICATION);
  cairo_t* context = scratch.GetContext();
  PangoLayoutLine* line = LayOut(text.line, text.bold);
  const cairo_matrix_t matrix = PlaceLine(text, line);
  std::vector<Contour> contours;
  double pen = 0;
  for (const GSList* link = line->runs; link != nullptr; link = link->next) {
    const auto& run = *static_cast<const PangoGlyphItem*>(link->data);
    // Each glyph is traced at the origin, because a long line would exceed Cairo's coordinate range.
    for (PangoGlyphInfo& glyph : std::span(run.glyphs->glyphs, run.glyphs->num_glyphs)) {
      PangoGlyphString one{1, &glyph, run.glyphs->log_clusters, 0};
      cairo_move_to(context, 0, 0);
      if (!HasColour(one)) {
        pango_cairo_glyph_string_path(context, run.item->analysis.font, &one);
      }
      for (Contour& contour : TakeContours(context)) {
        contours.push_back(Transformed(std::move(contour), Chain({1, 0, 0, 1, pen, 0}, matrix)));
      }
      pen += pango_units_to_double(glyph.geometry.width);
    }
  }
  RequireCairoSuccess("Cairo::Painter", cairo_status(context));
  return contours;
}

std::vector<Cluster> Typesetter::Trace(const char* call, const std::string& line, bool bold, float size,
                                       float tolerance) {
  const double scale = size / LAYOUT_SIZE;
  const Image scratch({1, 1}, MAGNIFICATION);
  cairo_t* context = scratch.GetContext();
  cairo_set_tolerance(context, tolerance / scale * MAGNIFICATION);
  PangoLayoutLine* laid = LayOut(line, bold);
  const std::set<int> graphemes = FindGraphemeBounds(mLayout.get());
  std::vector<Cluster> clusters;
  std::pair<int, int> joined;  // the byte range of the last cluster
  double pen = -WidthOf(laid) / 2;
  for (const GSList* link = laid->runs; link != nullptr; link = link->next) {
    const auto& run = *static_cast<const PangoGlyphItem*>(link->data);
    const std::span glyphs(run.glyphs->glyphs, run.glyphs->num_glyphs);
    const std::span starts(run.glyphs->log_clusters, glyphs.size());
    const bool forward = run.item->analysis.level % 2 == 0;
    for (std::size_t first = 0, last = 0; first < glyphs.size(); first = last) {
      while (last < glyphs.size() && starts[last] == starts[first]) {
        ++last;
      }
      const bool atEnd = forward ? last == glyphs.size() : first == 0;
      const int end = atEnd ? run.item->length : starts[forward ? last : first - 1];
      // Whole graphemes, so that marks stay with their letters.
      const std::pair bytes(*std::prev(graphemes.upper_bound(run.item->offset + starts[first])),
                            *graphemes.lower_bound(run.item->offset + end));
      RequireFont(call, glyphs.subspan(first, last - first));
      PangoGlyphString part{static_cast<int>(last - first), &glyphs[first], &starts[first], 0};
      Rings rings;
      if (HasColour(part)) {
        rings = TracePicture(run.item->analysis.font, part, scale, tolerance);
      } else {
        cairo_move_to(context, 0, 0);
        pango_cairo_glyph_string_path(context, run.item->analysis.font, &part);
        rings = TakeRings(context, scale);
      }
      Shift(rings, {static_cast<float>(pen * scale), 0});
      pen += pango_units_to_double(pango_glyph_string_get_width(&part));
      if (!clusters.empty() && bytes.first < joined.second && joined.first < bytes.second) {
        joined = {std::min(joined.first, bytes.first), std::max(joined.second, bytes.second)};
      } else {
        joined = bytes;
        clusters.emplace_back();
      }
      clusters.back().text = line.substr(joined.first, joined.second - joined.first);
      clusters.back().rings.insert(clusters.back().rings.end(), rings.begin(), rings.end());
    }
  }
  RequireCairoSuccess(call, cairo_status(context));
  std::erase_if(clusters, [](const Cluster& cluster) { return cluster.rings.empty(); });
  return clusters;
}

void RequireFamilies(const char* call, const std::string& families) {
  if (families.empty() || PrintableLines(families)[0] != families) {
    Adaptor::Refuse(call, "families is \"", families, "\", but must be one line of UTF-8 that names a font");
  }
}

std::vector<std::string> PrintableLines(const std::string& label) {
  std::vector<std::string> lines(1);
  for (std::size_t at = 0; at < label.size();) {
    const auto rest = static_cast<gssize>(label.size() - at);
    const gunichar character = label[at] == 0 ? 0 : g_utf8_get_char_validated(&label[at], rest);
    at += g_unichar_validate(character) != 0 ? g_unichar_to_utf8(character, nullptr) : 1;
    if (character == '\n') {
      lines.emplace_back();
    } else if (character != '\r' || label[at] != '\n') {
      std::array<char, 6> bytes{};
      lines.back().append(bytes.data(), g_unichar_to_utf8(Printable(character), bytes.data()));
    }
  }
  return lines;
}

}  // namespace DaliDynamics::Cairo
