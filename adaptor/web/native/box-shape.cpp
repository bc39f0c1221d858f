#include "box-shape.h"

#include <cmath>
#include <numbers>

#include "../../common/rectangle.h"

namespace DaliDynamics::Web {
namespace {

constexpr float TOLERANCE = 0.25F;  // px between a curve and its polygon

// CSS Backgrounds 3, "Overlapping Curves": all radii shrink alike until the curves on every side fit.
void ShrinkToFit(CornerRadii& radii, const Vector2& size) {
  const float across = std::max(radii[0].x + radii[1].x, radii[2].x + radii[3].x) / size.x;
  const float down = std::max(radii[0].y + radii[3].y, radii[1].y + radii[2].y) / size.y;
  for (Vector2& radius : radii) {
    radius = radius.x > 0 && radius.y > 0 ? radius / std::max({1.0F, across, down}) : Vector2();
  }
}

std::vector<Vector2> TraceOutline(const CornerRadii& radii, const Vector2& size) {
  constexpr float QUARTER_TURN = std::numbers::pi_v<float> / 2;
  constexpr std::array<Vector2, 4> SIDES{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
  std::vector<Vector2> outline;
  for (std::size_t corner = 0; corner < radii.size(); ++corner) {
    const Vector2& radius = radii[corner];
    const Vector2 center(SIDES[corner].x * (size.x / 2 - radius.x), SIDES[corner].y * (size.y / 2 - radius.y));
    // A chord over the angle a lies r a² / 8 inside its arc.
    const int chords = 1 + static_cast<int>(QUARTER_TURN * std::sqrt(std::max(radius.x, radius.y) / (8 * TOLERANCE)));
    for (int step = 0; step <= chords; ++step) {
      const float angle =
          QUARTER_TURN * (static_cast<float>(corner + 2) + static_cast<float>(step) / static_cast<float>(chords));
      const Vector2 point = center + Vector2(radius.x * std::cos(angle), radius.y * std::sin(angle));
      const auto isApart = [&point](const Vector2& other) { return (point - other).Length() > TOLERANCE / 10; };
      if (outline.empty() || (isApart(outline.back()) && isApart(outline.front()))) {
        outline.push_back(point);
      }
    }
  }
  return outline;
}

}  // namespace

void FitBox(const DynamicsBody& body, CornerRadii radii) {
  const Vector2 size = body.GetActor().GetCurrentSize().GetVectorXY();
  ShrinkToFit(radii, size);
  const float first = radii[0].x;
  const auto isLikeFirst = [first](const Vector2& radius) {
    return std::abs(radius.x - first) < TOLERANCE && std::abs(radius.y - first) < TOLERANCE;
  };
  if (std::ranges::all_of(radii, isLikeFirst)) {
    const bool fullyRound = first > std::min(size.x, size.y) / 2 - TOLERANCE;
    Adaptor::FitRectangle(body, fullyRound ? size.x : first);
  } else {
    body.SetShape(DynamicsShape::NewPolygon(TraceOutline(radii, size), 1));
  }
}

}  // namespace DaliDynamics::Web
