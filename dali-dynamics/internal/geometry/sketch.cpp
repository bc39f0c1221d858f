#include <dali-dynamics/internal/geometry/sketch.h>
#include <dali-dynamics/internal/geometry/tuning.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

constexpr float COARSE_CURVE_STEP = SIMD_PI / 4;  // eight lines to a circle, which still reads as round

}  // namespace

void Sketch::Use(const Vector4& color, const btTransform& frame) {
  mColor = color;
  mFrame = frame;
}

void Sketch::AddPlacedLine(const btVector3& from, const btVector3& to) {
  if (from.distance2(to) > 1e-8F) {
    lines.push_back({mToStage.Apply(FromBullet(from)), mToStage.Apply(FromBullet(to)), mColor});
  }
}

void Sketch::AddLine(const btVector3& from, const btVector3& to) { AddPlacedLine(mFrame * from, mFrame * to); }

void Sketch::AddNormal(const btVector3& point, const btVector3& normal) {
  const btVector3 placed = mFrame * point;
  AddPlacedLine(placed, placed + UnitOr(normal * mFrame.getBasis().inverse(), Zero()) * MARK);
}

void Sketch::AddCross(const btVector3& point) {
  for (const btVector3& arm : {btVector3(NOTCH, NOTCH, 0), btVector3(NOTCH, -NOTCH, 0)}) {
    AddLine(point - arm, point + arm);
  }
}

void Sketch::AddArc(const Arc& arc) {
  const float radius =
      arc.radius * std::max((mFrame.getBasis() * arc.first).length(), (mFrame.getBasis() * arc.second).length());
  if (!(radius > 0)) {
    return;
  }
  // A chord over an angle a lies r·a²/8 inside its arc.
  const float step =
      coarse ? COARSE_CURVE_STEP : std::clamp(std::sqrt(8 * SLIGHT_DISTANCE / radius), SIMD_PI / 64, SIMD_PI / 8);
  const float sweep = std::min(arc.to - arc.from, SIMD_2_PI);
  const int count = static_cast<int>(std::ceil(sweep / step - 1e-3F));
  const auto corner = [&](int index) {
    return arc.At(arc.from + sweep * static_cast<float>(index) / static_cast<float>(count));
  };
  for (int index = 0; index < count; ++index) {
    AddLine(corner(index), corner(index + 1));
  }
}

void Sketch::AddBox(const Box& box) {
  // One bit for each axis along which the box has a size, so that a flat box is four lines.
  unsigned open = 0;
  for (unsigned axis = 0; axis < 3; ++axis) {
    open |= box.Lengths()[axis] > 0 ? 1U << axis : 0;
  }
  const auto corner = [&box](unsigned bits) {
    const auto side = [&](unsigned axis) { return ((bits >> axis & 1U) != 0 ? box.Maxs() : box.Mins())[axis]; };
    return btVector3(side(0), side(1), side(2));
  };
  for (unsigned bits = 0; bits < 8; ++bits) {
    for (const unsigned along : {1U, 2U, 4U}) {
      if ((bits & ~open) == 0 && (bits & along) == 0) {
        AddLine(corner(bits), corner(bits | along));
      }
    }
  }
}

}  // namespace DaliDynamics::Internal
