#include <cmath>
#include <sstream>

#include "report.h"

namespace Benchmarks {
namespace {

constexpr int WIDTH = 790;
constexpr int MARGIN = 16;
constexpr int HEADER_HEIGHT = 80;
constexpr int ROW_PITCH = 19;
constexpr int BAR_HEIGHT = 13;
// The axis is logarithmic, so that twice as fast and twice as slow are equally far from the peer.
constexpr int AXIS_LEFT = 150;
constexpr int LEAST_DOUBLINGS = -2;
constexpr int MOST_DOUBLINGS = 4;
constexpr int DOUBLING_WIDTH = 75;
constexpr int RATIO_RIGHT = 660;
constexpr const char* FAINT = " fill='#57606a'";

double PlaceOf(double ratio) {
  const double doublings = std::clamp<double>(std::log2(ratio), LEAST_DOUBLINGS, MOST_DOUBLINGS);
  return AXIS_LEFT + (doublings - LEAST_DOUBLINGS) * DOUBLING_WIDTH;
}

void DrawText(std::ostream& out, double x, int y, const std::string& text, const char* style = "") {
  out << "<text x='" << x << "' y='" << y << "'" << style << ">" << text << "</text>\n";
}

void DrawBox(std::ostream& out, double x, int y, double width, int height, const char* colour) {
  out << "<rect x='" << Rounded(x) << "' y='" << y << "' width='" << Rounded(width) << "' height='" << height
      << "' fill='" << colour << "'/>\n";
}

void DrawAxis(std::ostream& out, int bottom) {
  for (int doublings = LEAST_DOUBLINGS; doublings <= MOST_DOUBLINGS; ++doublings) {
    const double ratio = std::exp2(doublings);
    DrawText(out, PlaceOf(ratio), HEADER_HEIGHT - 10, Rounded(ratio) + "×", " text-anchor='middle' fill='#57606a'");
    DrawBox(out, PlaceOf(ratio), HEADER_HEIGHT - 4, 1, bottom - HEADER_HEIGHT + 4,
            doublings == 0 ? "#57606a" : "#e1e4e8");
  }
}

void DrawRow(std::ostream& out, const BenchmarkResult& result, EngineKind peer, double ratio, int top) {
  const int baseline = top + BAR_HEIGHT - 2;
  const std::optional<bool> met = result.IsTargetMet();
  DrawText(out, MARGIN, baseline, result.heading.name);
  DrawBox(out, PlaceOf(std::min(ratio, 1.0)), top, std::max(1.0, std::abs(PlaceOf(ratio) - PlaceOf(1))), BAR_HEIGHT,
          met.value_or(true) ? "#1f6feb" : "#d9822b");
  if (met.has_value()) {
    DrawBox(out, PlaceOf(*result.target) - 1, top - 2, 2, BAR_HEIGHT + 4, "#24292f");
  }
  DrawText(out, RATIO_RIGHT, baseline, Rounded(ratio) + "×", " text-anchor='end'");
  DrawText(out, RATIO_RIGHT + 8, baseline, NameOf(peer).title, FAINT);
}

}  // namespace

void WriteChart(std::ostream& out, const Results& results) {
  std::ostringstream rows;
  int bottom = HEADER_HEIGHT;
  for (const BenchmarkResult& result : results.benchmarks) {
    const EngineResult* peer = result.FindPeer();
    if (const auto ratio = peer != nullptr ? result.Speedup(EngineKind::DALI, peer->engine) : std::nullopt) {
      DrawRow(rows, result, peer->engine, *ratio, bottom);
      bottom += ROW_PITCH;
    }
  }
  const int height = bottom + MARGIN;
  out << "<svg xmlns='http://www.w3.org/2000/svg' width='" << WIDTH << "' height='" << height << "' viewBox='0 0 "
      << WIDTH << " " << height << "' font-family='sans-serif' font-size='12' fill='#24292f'>\n"
      << "<rect width='100%' height='100%' fill='white'/>\n";
  DrawText(out, MARGIN, 26, "Speed as a multiple of each scene's peer's", " font-weight='bold' font-size='16'");
  if (bottom == HEADER_HEIGHT) {
    DrawText(out, MARGIN, 44, "No scene ran on both DaliDynamics and a peer, so there are no ratios.", FAINT);
  } else {
    DrawText(out, MARGIN, 44,
             "Right is faster. A black mark is a target, and an orange bar misses it in speed or in quality.", FAINT);
    DrawAxis(out, bottom);
  }
  out << rows.str() << "</svg>\n";
}

}  // namespace Benchmarks
