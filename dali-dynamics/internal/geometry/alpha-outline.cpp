#include <dali-dynamics/internal/geometry/boost-geometry.h>
#include <dali-dynamics/internal/geometry/shape-data.h>

namespace DaliDynamics {
namespace Internal {
namespace {

// Follows the edges between solid and clear pixels, keeping the solid ones on the right. Solid pixels that share only a
// corner count as connected.
class AlphaTracer {
 public:
  AlphaTracer(const Call& call, std::span<const std::uint8_t> alpha, int width, int height)
      : mCall(call), mAlpha(alpha), mWidth(width), mHeight(height), mTopTraced(alpha.size()) {}

  /// In pixels, from the top left corner. Outer rings run clockwise on the screen, and holes the other way.
  std::vector<Outline> Trace() {
    std::vector<Outline> rings;
    for (int y = 0; y < mHeight; ++y) {
      for (int x = 0; x < mWidth; ++x) {
        if (IsSolid(x, y) && !IsSolid(x, y - 1) && !mTopTraced[IndexOf(x, y)]) {
          rings.push_back(TraceRing(x, y));
        }
      }
    }
    return rings;
  }

 private:
  std::size_t IndexOf(int x, int y) const { return static_cast<std::size_t>(y) * mWidth + x; }
  bool IsSolid(int x, int y) const {
    return x >= 0 && y >= 0 && x < mWidth && y < mHeight && mAlpha[IndexOf(x, y)] >= 128;
  }

  Outline TraceRing(int startX, int startY) {
    Outline ring{{static_cast<float>(startX), static_cast<float>(startY)}};
    int x = startX;
    int y = startY;
    int alongX = 1;
    int alongY = 0;
    const auto isSolidAhead = [&](int side) {  // 1 is to the right
      return IsSolid(x + (alongX - side * alongY - 1) / 2, y + (alongY + side * alongX - 1) / 2);
    };
    while (true) {
      if (alongX == 1) {
        mTopTraced[IndexOf(x, y)] = true;
      }
      x += alongX;
      y += alongY;
      const int turn = isSolidAhead(-1) ? -1 : static_cast<int>(!isSolidAhead(1));
      if (turn == 0) {
        continue;
      }
      std::tie(alongX, alongY) = std::pair(-turn * alongY, turn * alongX);
      if (x == startX && y == startY && alongX == 1) {
        return ring;
      }
      if (++mCorners > Limits::PICTURE_CORNERS) {
        mCall.Refuse("the picture is too ragged; its pixels' outline may have up to " +
                     std::to_string(Limits::PICTURE_CORNERS) + " corners");
      }
      ring.emplace_back(static_cast<float>(x), static_cast<float>(y));
    }
  }

  const Call& mCall;
  std::span<const std::uint8_t> mAlpha;
  int mWidth;
  int mHeight;
  std::vector<bool> mTopTraced;
  int mCorners = 0;
};

// Simplifies by the method of Douglas and Peucker (1973). That can take n² time, so a long ring is done in stretches.
Outline SimplifyRing(const Outline& ring, float tolerance) {
  using Corner = boost::geometry::model::d2::point_xy<double>;
  constexpr std::size_t STRETCH = 2048;
  Outline simple;
  for (std::size_t first = 0; first < ring.size(); first += STRETCH) {
    boost::geometry::model::linestring<Corner> stretch;
    boost::geometry::model::linestring<Corner> kept;
    for (std::size_t at = first; at <= std::min(first + STRETCH, ring.size()); ++at) {
      stretch.emplace_back(ring[at % ring.size()].x, ring[at % ring.size()].y);
    }
    boost::geometry::simplify(stretch, kept, double{tolerance});
    for (std::size_t at = 0; at + 1 < kept.size(); ++at) {
      simple.emplace_back(static_cast<float>(kept[at].x()), static_cast<float>(kept[at].y()));
    }
  }
  return simple;
}

// Rings no larger than `speck` are dropped. The others keep most of their area, even if they are thinner than the
// tolerance.
std::vector<Outline> SimplifyRings(std::span<const Outline> rings, float tolerance, float speck) {
  std::vector<Outline> simple;
  for (const Outline& ring : rings) {
    if (const Vector3 size = GetExtents({&ring, 1}).Size(); std::max(size.x, size.y) <= speck) {
      continue;
    }
    const double area = GetTwiceArea(ring);
    Outline kept = SimplifyRing(ring, tolerance);
    for (int halvings = 1; halvings <= 16 && std::abs(GetTwiceArea(kept) - area) > std::abs(area) / 4; ++halvings) {
      kept = SimplifyRing(ring, std::ldexp(tolerance, -halvings));
    }
    simple.push_back(std::move(kept));
  }
  return simple;
}

// Twice the area over the perimeter, which for strokes is their width.
float MeasureThickness(std::span<const Outline> rings) {
  double twiceArea = 0;
  double perimeter = 0;
  for (const Outline& ring : rings) {
    twiceArea += GetTwiceArea(ring);
    for (std::size_t at = 0; at < ring.size(); ++at) {
      perimeter += (ring[at] - ring[(at + 1) % ring.size()]).Length();
    }
  }
  return static_cast<float>(twiceArea / perimeter);
}

std::size_t CountPoints(std::span<const Outline> rings) {
  std::size_t count = 0;
  for (const Outline& ring : rings) {
    count += ring.size();
  }
  return count;
}

}  // namespace
}  // namespace Internal

DynamicsShape DynamicsShape::NewFromAlpha(std::span<const std::uint8_t> alpha, int width, int height,
                                          const Vector3& size, float tolerance) {
  const Internal::Call call("DynamicsShape::NewFromAlpha");
  call.Integer("width", width, 1, Limits::PICTURE_SIDE);
  call.Integer("height", height, 1, Limits::PICTURE_SIDE);
  if (const auto pixels = static_cast<std::size_t>(width) * height; alpha.size() != pixels) {
    call.Refuse("alpha has " + std::to_string(alpha.size()) + " values; it must have one for each of the " +
                std::to_string(pixels) + " pixels");
  }
  const Vector2 pixel(call.Extent("size.x", size.x) / static_cast<float>(width),
                      call.Extent("size.y", size.y) / static_cast<float>(height));
  call.Extent("size.z", size.z);
  call.Extent("tolerance", tolerance);

  std::vector<Internal::Outline> rings = Internal::AlphaTracer(call, alpha, width, height).Trace();
  if (rings.empty()) {
    call.Refuse("the picture is empty; some pixel must have an alpha of 128 or more");
  }
  for (Internal::Outline& ring : rings) {
    for (Vector2& point : ring) {
      point = Vector2(point.x * pixel.x, point.y * pixel.y) - size.GetVectorXY() / 2;
    }
  }
  // Thin strokes get a smaller tolerance, so that their two sides do not cross. It stays large enough to smooth away
  // the pixels' staircase.
  const float gentle = std::min(tolerance, std::max(Internal::MeasureThickness(rings) / 4, std::max(pixel.x, pixel.y)));
  std::vector<Internal::Outline> simple = Internal::SimplifyRings(rings, gentle, gentle);
  if (simple.empty()) {
    simple = Internal::SimplifyRings(rings, gentle, 0);
  } else if (Internal::CountPoints(simple) > Limits::POLYGON_POINTS) {
    simple = Internal::SimplifyRings(rings, tolerance, tolerance);
  }
  if (Internal::CountPoints(simple) > Limits::POLYGON_POINTS) {
    call.Refuse("the outline has over " + std::to_string(Limits::POLYGON_POINTS) + " points; give a larger tolerance");
  }
  return MakePolygon(call, {Internal::PolygonSource::Kind::RINGS, std::move(simple), NON_ZERO, size.z});
}

}  // namespace DaliDynamics
