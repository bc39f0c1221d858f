#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/geometry/svg-path.h>
#include <dali-dynamics/internal/geometry/svg-scanner.h>

#include <algorithm>
#include <complex>
#include <numbers>

// The grammar, and the centre of an arc, are those of SVG 1.1, sections 8.3 and F.6.
namespace DaliDynamics::Internal {
namespace {

// Doubles, so that relative steps do not drift and a path far from the origin keeps its detail.
using PathPoint = std::complex<double>;

PathPoint Heading(double angle) { return {Elementary::Cos(angle), Elementary::Sin(angle)}; }
double LengthOf(const PathPoint& way) { return Elementary::Hypot(way.real(), way.imag()); }

class PathReader {
 public:
  PathReader(const Call& call, std::string_view path, double tolerance) : mScanner(call, path), mTolerance(tolerance) {}

  std::vector<std::vector<PathPoint>> Read() {
    for (char letter = mScanner.ReadLetter("Mm", "'M' or 'm'");;
         letter = mScanner.ReadLetter("MmLlHhVvCcSsQqTtAaZz", "a command")) {
      mRelative = letter >= 'a';
      const char command = mRelative ? static_cast<char>(letter - 'a' + 'A') : letter;
      ReadSegment(command);
      while (command != 'Z' && mScanner.IsAtNumber()) {
        ReadSegment(command == 'M' ? 'L' : command);
      }
      if (mScanner.IsAtEnd()) {
        StartRing(mPen);
        mRings.pop_back();
        return std::move(mRings);
      }
    }
  }

 private:
  PathPoint GetOrigin() const { return mRelative ? mPen : PathPoint(); }

  PathPoint ReadPoint() {
    const double x = mScanner.ReadNumber();
    return GetOrigin() + PathPoint(x, mScanner.ReadNumber());
  }

  // The reflection of the last control point if the last segment was one of `commands`, and otherwise the current
  // point.
  PathPoint Reflect(std::string_view commands) const {
    return commands.find(mLastCommand) != std::string_view::npos ? 2.0 * mPen - mControl : mPen;
  }

  void ReadSegment(char command) {
    mSegmentOffset = mScanner.GetOffset();
    switch (command) {
      case 'M':
        StartRing(ReadPoint());
        break;
      case 'Z':
        StartRing(mRings.back().front());
        break;
      case 'L':
        LineTo(ReadPoint());
        break;
      case 'H':
        LineTo({GetOrigin().real() + mScanner.ReadNumber(), mPen.imag()});
        break;
      case 'V':
        LineTo({mPen.real(), GetOrigin().imag() + mScanner.ReadNumber()});
        break;
      case 'C':
      case 'S': {
        const PathPoint first = command == 'C' ? ReadPoint() : Reflect("CS");
        mControl = ReadPoint();
        CurveTo(first, mControl, ReadPoint());
        break;
      }
      case 'Q':
      case 'T': {
        mControl = command == 'Q' ? ReadPoint() : Reflect("QT");
        const PathPoint end = ReadPoint();
        CurveTo((mPen + 2.0 * mControl) / 3.0, (end + 2.0 * mControl) / 3.0, end);
        break;
      }
      default:
        ReadArc();
    }
    mLastCommand = command;
  }

  void StartRing(PathPoint start) {
    if (!mRings.empty() && mRings.back().size() < 3) {
      mCount -= mRings.back().size();
      mRings.pop_back();
    }
    mRings.emplace_back();
    LineTo(start);
  }

  void LineTo(PathPoint end) {
    if (std::max(std::abs(end.real()), std::abs(end.imag())) > Limits::COORDINATE) {
      mScanner.Refuse(mSegmentOffset, "it goes beyond Limits::COORDINATE");
    }
    if (mRings.back().empty() || end != mPen) {
      mRings.back().push_back(end);
      if (++mCount > Limits::POLYGON_POINTS && mRings.back().size() > 2) {
        RefuseCount();
      }
    }
    mPen = end;
  }

  [[noreturn]] void RefuseCount() const {
    mScanner.Refuse(mSegmentOffset, "it has more than " + std::to_string(Limits::POLYGON_POINTS) +
                                        " points; a larger tolerance gives curves fewer");
  }

  // Approximates a curve, whose parameter runs from 0 to 1, by `lines` straight lines, rounded up.
  template <typename Curve>
  void Follow(const Curve& curve, double lines, PathPoint end) {
    if (lines > Limits::POLYGON_POINTS) {
      RefuseCount();
    }
    const int count = static_cast<int>(std::ceil(lines));
    for (int line = 1; line < count; ++line) {
      LineTo(curve(static_cast<double>(line) / count));
    }
    LineTo(end);
  }

  // Wang's bound gives the number of lines.
  void CurveTo(PathPoint first, PathPoint second, PathPoint end) {
    const PathPoint start = mPen;
    const double bend = std::max(LengthOf(start - 2.0 * first + second), LengthOf(first - 2.0 * second + end));
    const auto curve = [&](double t) {
      const double rest = 1 - t;
      return rest * rest * (rest * start + 3 * t * first) + t * t * (3 * rest * second + t * end);
    };
    Follow(curve, std::sqrt(0.75 * bend / mTolerance), end);
  }

  void ReadArc() {
    constexpr double HALF_TURN = std::numbers::pi;
    constexpr double SHORTEST = 1e-12;
    const double radiusX = std::abs(mScanner.ReadNumber());
    const double radiusY = std::abs(mScanner.ReadNumber());
    const PathPoint turn = Heading(mScanner.ReadNumber() * HALF_TURN / 180);
    const bool large = mScanner.ReadFlag();
    const bool clockwise = mScanner.ReadFlag();
    const PathPoint end = ReadPoint();
    const PathPoint start = mPen;
    if (std::min({radiusX, radiusY, LengthOf(end - start)}) < SHORTEST) {
      LineTo(end);
      return;
    }
    // Work in a space where the ellipse is the unit circle. An ellipse that is too small for its chord is scaled up.
    const PathPoint along = (end - start) * std::conj(turn) / 2.0;
    const PathPoint half(along.real() / radiusX, along.imag() / radiusY);
    const double growth = std::max(LengthOf(half), 1.0);
    const double shorter = 2 * Elementary::Asin(LengthOf(half) / growth);
    const double sweep = (large ? 2 * HALF_TURN - shorter : shorter) * (clockwise ? 1 : -1);
    const double first =
        Elementary::Atan2(half.imag(), half.real()) - sweep / 2 - (clockwise ? HALF_TURN : -HALF_TURN) / 2;
    const auto curve = [&](double t) {
      const PathPoint way = (Heading(first + sweep * t) - Heading(first)) * growth;
      return start + PathPoint(way.real() * radiusX, way.imag() * radiusY) * turn;
    };
    const double step = std::min(std::sqrt(8 * mTolerance / (std::max(radiusX, radiusY) * growth)), HALF_TURN / 2);
    Follow(curve, std::abs(sweep) / step, end);
  }

  SvgScanner mScanner;
  double mTolerance;
  std::vector<std::vector<PathPoint>> mRings;
  std::size_t mCount = 0;  // of the points in all rings
  std::size_t mSegmentOffset = 0;
  PathPoint mPen;
  PathPoint mControl;
  char mLastCommand = 'M';
  bool mRelative = false;
};

}  // namespace

namespace {

using PathRings = std::vector<std::vector<PathPoint>>;

std::pair<PathPoint, PathPoint> FindCorners(const PathRings& rings) {
  PathPoint lower = rings.empty() ? PathPoint() : rings[0][0];
  PathPoint upper = lower;
  for (const std::vector<PathPoint>& ring : rings) {
    for (const PathPoint& point : ring) {
      lower = {std::min(lower.real(), point.real()), std::min(lower.imag(), point.imag())};
      upper = {std::max(upper.real(), point.real()), std::max(upper.imag(), point.imag())};
    }
  }
  return {lower, upper};
}

// Reads a path with a tolerance that suits its size, which a first, coarse reading measures. Curves smaller than the
// coarse tolerance may enclose nothing in that reading, and a very fine one then measures the size.
PathRings ReadToScale(const Call& call, std::string_view path) {
  constexpr float COARSEST = 0.25F;  // since a large path may be drawn at its own size
  constexpr float FINEST = 1e-6F;
  constexpr float SHARE = 1.0F / 500;
  PathRings rings = PathReader(call, path, COARSEST).Read();
  const auto [lower, upper] =
      FindCorners(rings.empty() ? PathReader(call, path, COARSEST * SHARE * SHARE).Read() : rings);
  const auto size = static_cast<float>(std::max((upper - lower).real(), (upper - lower).imag()));
  return size * SHARE < COARSEST ? PathReader(call, path, std::max(size * SHARE, FINEST)).Read() : rings;
}

}  // namespace

std::vector<Outline> ReadSvgPath(const Call& call, std::string_view path, std::optional<float> tolerance,
                                 PathOrigin origin) {
  call.Integer("the length of the path", std::ssize(path), 0, Limits::SVG_PATH_BYTES);
  const PathRings rings =
      tolerance ? PathReader(call, path, call.Extent("tolerance", *tolerance)).Read() : ReadToScale(call, path);
  if (rings.empty()) {
    call.Refuse("the path has no area; it must enclose some");
  }
  const auto [lower, upper] = FindCorners(rings);
  const PathPoint zero = origin == PathOrigin::CENTRE_OF_BOX ? (lower + upper) / 2.0 : PathPoint();
  std::vector<Outline> outlines;
  for (const std::vector<PathPoint>& ring : rings) {
    Outline& outline = outlines.emplace_back();
    for (const PathPoint& point : ring) {
      const PathPoint offset = point - zero;
      outline.emplace_back(static_cast<float>(offset.real()), static_cast<float>(offset.imag()));
    }
  }
  return outlines;
}

}  // namespace DaliDynamics::Internal
