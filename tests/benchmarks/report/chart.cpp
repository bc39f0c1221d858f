#include <sstream>

#include "report.h"

namespace Benchmarks {
namespace {

// Two columns of panels, one for each scene.
constexpr int PANEL_WIDTH = 380;
constexpr int PANEL_HEIGHT = 100;
constexpr int MARGIN = 16;
constexpr int HEADER_HEIGHT = 60;
constexpr int LABEL_WIDTH = 92;
constexpr int LONGEST_BAR = 210;
constexpr int BAR_PITCH = 17;

void DrawText(std::ostream& out, double x, int y, const std::string& text, const char* style = "") {
  out << "<text x='" << x << "' y='" << y << "'" << style << ">" << text << "</text>\n";
}

/// Ratios run from below 1 to the thousands, so each panel has its own scale, and its bars start at 0.
void DrawPanel(std::ostream& out, const BenchmarkResult& result, int left, int top) {
  const auto ratio = [&](const EngineResult& engine) {
    return result.Speedup(engine.engine, EngineKind::BULLET).value_or(0);
  };
  double greatest = 1;
  for (const EngineResult& engine : result.engines) {
    greatest = std::max(greatest, ratio(engine));
  }
  DrawText(out, left, top + 12, result.heading.name, " font-weight='bold' font-size='13'");
  int y = top + 19;
  for (const EngineResult& engine : result.engines) {
    const double length = std::max(1.0, LONGEST_BAR * ratio(engine) / greatest);
    DrawText(out, left, y + 11, NameOf(engine.engine).title);
    out << "<rect x='" << left + LABEL_WIDTH << "' y='" << y << "' width='" << Rounded(length) << "' height='13' fill='"
        << (engine.engine == EngineKind::DALI ? "#1f6feb" : "#aab2bd") << "'/>\n";
    DrawText(out, left + LABEL_WIDTH + length + 5, y + 11, Rounded(ratio(engine)) + "×");
    y += BAR_PITCH;
  }
}

}  // namespace

void WriteChart(std::ostream& out, const Results& results) {
  std::ostringstream panels;
  int count = 0;
  for (const BenchmarkResult& result : results.benchmarks) {
    if (result.Find(EngineKind::BULLET) != nullptr) {
      DrawPanel(panels, result, MARGIN + count % 2 * PANEL_WIDTH, HEADER_HEIGHT + count / 2 * PANEL_HEIGHT);
      ++count;
    }
  }
  const int width = 2 * (MARGIN + PANEL_WIDTH);
  const int height = HEADER_HEIGHT + (count + 1) / 2 * PANEL_HEIGHT;
  out << "<svg xmlns='http://www.w3.org/2000/svg' width='" << width << "' height='" << height << "' viewBox='0 0 "
      << width << " " << height << "' font-family='sans-serif' font-size='12' fill='#24292f'>\n"
      << "<rect width='100%' height='100%' fill='white'/>\n";
  DrawText(out, MARGIN, 26, "Speed as a multiple of stock Bullet's", " font-weight='bold' font-size='16'");
  DrawText(out, MARGIN, 44,
           count > 0 ? "Longer is faster. Each scene has its own scale."
                     : "Stock Bullet did not run, so there are no ratios.",
           " fill='#57606a'");
  out << panels.str() << "</svg>\n";
}

}  // namespace Benchmarks
