#include <cmath>
#include <iomanip>
#include <sstream>

#include "report.h"

namespace Benchmarks {
namespace {

using Row = std::vector<std::string>;

void PrintTable(std::ostream& out, const std::vector<Row>& rows) {
  std::vector<int> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], static_cast<int>(row[column].size()));
    }
  }
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      out << "  " << (column == 0 ? std::left : std::right) << std::setw(widths[column]) << row[column];
    }
    out << '\n';
  }
  out << std::endl;
}

std::string Ratio(const std::optional<double>& ratio) { return ratio ? Rounded(*ratio) + "x" : "-"; }

std::string Milliseconds(double seconds) { return Rounded(seconds * 1000); }

std::string MainTime(const BenchmarkResult& result, const EngineResult& engine) {
  return Milliseconds(engine.totalSeconds / (result.heading.timedAsWhole ? 1 : result.frames));
}

std::string Target(const Heading& heading) {
  return heading.target ? Ratio(heading.target) + " " + NameOf(heading.reference).title : "-";
}

std::string Verdict(const BenchmarkResult& result) {
  if (!result.IsQualityMet()) {
    return "QUALITY MISSED";
  }
  const std::optional<bool> met = result.IsTargetMet();
  if (!met) {
    return "-";
  }
  return *met ? "met" : "MISSED";
}

std::string Title(const Figure& figure) { return figure.name + (figure.unit.empty() ? "" : " " + figure.unit); }

Row EngineRow(const BenchmarkResult& result, const EngineResult& engine) {
  Row row{NameOf(engine.engine).title, MainTime(result, engine),
          result.heading.timedAsWhole ? "-" : Milliseconds(engine.worstFrameSeconds),
          Ratio(result.Speedup(engine.engine, EngineKind::BULLET))};
  if (result.heading.reference != EngineKind::BULLET) {
    row.push_back(Ratio(result.Speedup(engine.engine, result.heading.reference)));
  }
  for (const Figure& figure : engine.figures) {
    row.push_back(Rounded(figure.value));
  }
  return row;
}

}  // namespace

std::string Rounded(double value) {
  const int decimals = value == 0 ? 0 : std::clamp(2 - static_cast<int>(std::floor(std::log10(std::abs(value)))), 0, 5);
  std::ostringstream stream;
  stream << std::fixed << std::setprecision(decimals) << value;
  std::string text = stream.str();
  if (decimals > 0) {
    text.erase(text.find_last_not_of('0') + 1);
    text.erase(text.find_last_not_of('.') + 1);
  }
  return text;
}

void PrintPreface(std::ostream& out, const Results& results) {
  out << (results.setup.threads > 1 ? "Wall time with up to " + std::to_string(results.setup.threads) + " threads"
                                    : "Processor time of one thread")
      << " on " << results.processor << ", at scale " << results.setup.scale << " with seed " << results.setup.seed
      << ".\n"
      << "Ratios are speeds, so more is better. 1 px is 10 mm.\n"
      << std::endl;
}

void PrintBenchmark(std::ostream& out, const BenchmarkResult& result) {
  const Heading& heading = result.heading;
  out << heading.name << ": " << heading.description << '\n';
  if (result.engines.empty()) {
    out << "  None of the chosen engines can run it.\n\n";
    return;
  }
  Row titles{"", heading.timedAsWhole ? "ms in all" : "ms/frame", "worst ms", "to Bullet"};
  Row goals{"Target", "", "", Ratio(heading.target)};
  if (heading.reference != EngineKind::BULLET) {
    titles.push_back(std::string("to ") + NameOf(heading.reference).title);
    goals.insert(goals.end() - 1, "");
  }
  for (const Figure& figure : result.engines.front().figures) {
    titles.push_back(Title(figure));
    goals.push_back(figure.limit ? "<= " + Rounded(*figure.limit) : "");
  }
  while (goals.back().empty()) {
    goals.pop_back();
  }
  std::vector<Row> rows{titles};
  for (const EngineResult& engine : result.engines) {
    rows.push_back(EngineRow(result, engine));
  }
  rows.push_back(goals);
  PrintTable(out, rows);
}

void PrintSummary(std::ostream& out, const Results& results) {
  std::vector<Row> rows{{"", "ms", "to Bullet", "to Box2D", "to Box3D", "to Jolt", "target", "verdict"}};
  for (const BenchmarkResult& result : results.benchmarks) {
    if (const EngineResult* ours = result.Find(EngineKind::DALI)) {
      const auto over = [&](EngineKind peer) { return Ratio(result.Speedup(EngineKind::DALI, peer)); };
      rows.push_back({result.heading.name, MainTime(result, *ours), over(EngineKind::BULLET), over(EngineKind::BOX2D),
                      over(EngineKind::BOX3D), over(EngineKind::JOLT), Target(result.heading), Verdict(result)});
    }
  }
  if (rows.size() > 1) {
    out << "DaliDynamics, in short\n";
    PrintTable(out, rows);
  }
}

}  // namespace Benchmarks
