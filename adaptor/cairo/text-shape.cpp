#include <dali-dynamics/cairo/text-shape.h>
#include <dali-dynamics/public-api/limits.h>

#include "../common/refusal.h"
#include "typesetter.h"

namespace DaliDynamics::Cairo {
namespace {

constexpr double MOST_TEXT_BYTES = 10000;

Bounds GetBounds(const Rings& rings, Bounds bounds = {}) {
  for (const std::vector<Vector2>& ring : rings) {
    for (const Vector2& point : ring) {
      bounds.Add(point);
    }
  }
  return bounds;
}

Vector2 GetCentre(const Bounds& bounds) {
  const Point centre = bounds.GetCenter();
  return {static_cast<float>(centre.x), static_cast<float>(centre.y)};
}

// Traces the text's clusters, with their common bounding box centred on the origin.
std::vector<Cluster> TraceText(const char* call, const std::string& text, const Font& font, float depth,
                               float tolerance) {
  RequireFamilies(call, font.families);
  Adaptor::RequireRange(call, "the length of the text", static_cast<double>(text.size()), 0, MOST_TEXT_BYTES);
  Adaptor::RequireRange(call, "font.size", font.size, 1, Image::MAX_SIDE);
  Adaptor::RequireRange(call, "depth", depth, std::numeric_limits<float>::min(), Limits::COORDINATE);
  Adaptor::RequireRange(call, "tolerance", tolerance, 1e-3, Limits::COORDINATE);
  Typesetter typesetter;
  typesetter.families = font.families;
  std::vector<Cluster> clusters;
  Bounds bounds;
  Vector2 pen;
  for (const std::string& line : PrintableLines(text)) {
    for (Cluster& cluster : typesetter.Trace(call, line, font.bold, font.size, tolerance)) {
      Shift(cluster.rings, pen);
      bounds = GetBounds(cluster.rings, bounds);
      clusters.push_back(std::move(cluster));
    }
    pen.y += LINE_HEIGHT * font.size;
  }
  for (Cluster& cluster : clusters) {
    Shift(cluster.rings, -GetCentre(bounds));
  }
  return clusters;
}

DynamicsShape CutOut(const char* call, const Rings& rings, float depth) {
  try {
    return DynamicsShape::NewOutline(rings, depth);
  } catch (const DaliException& refusal) {
    Adaptor::Refuse(call, "the text gives no shape: ", refusal.what());
  }
}

}  // namespace

DynamicsShape NewTextShape(const std::string& text, const Font& font, float depth, float tolerance) {
  constexpr const char* CALL = "Cairo::NewTextShape";
  Rings rings;
  std::size_t points = 0;
  const std::vector<Cluster> clusters = TraceText(CALL, text, font, depth, tolerance);
  for (const Cluster& cluster : clusters) {
    for (const std::vector<Vector2>& ring : cluster.rings) {
      points += rings.emplace_back(ring).size();
    }
  }
  if (rings.empty()) {
    Adaptor::Refuse(CALL, "the text has no outline; it needs at least one visible character");
  }
  if (points <= Limits::POLYGON_POINTS) {
    return CutOut(CALL, rings, depth);
  }
  std::vector<DynamicsShape::Part> parts;
  parts.reserve(clusters.size());
  for (const Cluster& cluster : clusters) {
    parts.push_back({CutOut(CALL, cluster.rings, depth)});
  }
  return DynamicsShape::NewCompound(parts);
}

std::vector<Letter> NewLetters(const std::string& text, const Font& font, float depth, float tolerance) {
  constexpr const char* CALL = "Cairo::NewLetters";
  std::vector<Letter> letters;
  for (Cluster& cluster : TraceText(CALL, text, font, depth, tolerance)) {
    const Vector2 centre = GetCentre(GetBounds(cluster.rings));
    Shift(cluster.rings, -centre);
    letters.push_back({cluster.text, CutOut(CALL, cluster.rings, depth), centre});
  }
  return letters;
}

}  // namespace DaliDynamics::Cairo
