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

std::string Share(double share) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(3) << share;
  return text.str();
}

std::string Milliseconds(double seconds) { return Rounded(seconds * 1000); }

std::string MainTime(const BenchmarkResult& result, const EngineResult& engine) {
  return Milliseconds(engine.totalSeconds / (result.heading.timedAsWhole ? 1 : result.frames));
}

std::string WorstTime(const BenchmarkResult& result, const EngineResult& engine) {
  return result.heading.timedAsWhole ? "-" : Milliseconds(engine.worstFrameSeconds);
}

std::string Verdict(const BenchmarkResult& result) {
  if (const Figure* bad = result.FindBadFigure()) {
    return "BAD " + bad->name;
  }
  const std::optional<bool> met = result.IsTargetMet();
  if (!met) {
    return "-";
  }
  return *met ? "met" : "MISSED";
}

std::string Title(const Figure& figure) { return figure.name + (figure.unit.empty() ? "" : " " + figure.unit); }

std::string Goal(const Figure& figure) {
  if (figure.tolerance) {
    return "within " + Rounded(*figure.tolerance * 100) + "%";
  }
  return figure.limit ? "<= " + Rounded(*figure.limit) : "";
}

/// The target is against the reference, so it is not shown beside a ratio to another peer.
std::string Target(const BenchmarkResult& result) {
  return Ratio(result.FindPeer() == result.Find(result.heading.reference) ? result.target : std::nullopt);
}

std::string RatioToPeer(const BenchmarkResult& result, const EngineResult& engine) {
  const EngineResult* peer = result.FindPeer();
  return peer != nullptr ? Ratio(result.Speedup(engine.engine, peer->engine)) : "-";
}

std::string PeerTitle(const BenchmarkResult& result) {
  const EngineResult* peer = result.FindPeer();
  return NameOf(peer != nullptr ? peer->engine : result.heading.reference).title;
}

Row EngineRow(const BenchmarkResult& result, const EngineResult& engine) {
  Row row{NameOf(engine.engine).title, MainTime(result, engine), WorstTime(result, engine),
          RatioToPeer(result, engine)};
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
  const Setup& setup = results.setup;
  out << (setup.UsesWallClock() ? "Wall time" : "Processor time")
      << (setup.threads > 1 ? " with up to " + std::to_string(setup.threads) + " threads" : " of one thread") << " on "
      << results.processor << ", at scale " << setup.scale << " with seed " << setup.seed << ".\n"
      << (setup.runs > 1 ? "Each frame has its least time in " + std::to_string(setup.runs) + " runs.\n" : "")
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
  Row titles{"", heading.timedAsWhole ? "ms in all" : "ms/frame", "worst ms", "to " + PeerTitle(result)};
  Row goals{"Target", "", "", Target(result)};
  for (const Figure& figure : result.engines.front().figures) {
    titles.push_back(Title(figure));
    goals.push_back(Goal(figure));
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
  std::vector<Row> rows{{"", "peer", "ms", "peer's", "ratio", "target", "verdict", "worst ms", "peer's"}};
  for (const BenchmarkResult& result : results.benchmarks) {
    if (const EngineResult* ours = result.Find(EngineKind::DALI)) {
      const EngineResult* peer = result.FindPeer();
      rows.push_back({result.heading.name, peer != nullptr ? NameOf(peer->engine).key : "-", MainTime(result, *ours),
                      peer != nullptr ? MainTime(result, *peer) : "-", RatioToPeer(result, *ours), Target(result),
                      Verdict(result), WorstTime(result, *ours), peer != nullptr ? WorstTime(result, *peer) : "-"});
    }
  }
  if (rows.size() > 1) {
    out << "DaliDynamics, in short\n";
    PrintTable(out, rows);
  }
}

void PrintProfile(std::ostream& out, const Results& results) {
  Row titles{""};
  titles.insert(titles.end(), PHASE_NAMES.begin(), PHASE_NAMES.end());
  titles.insert(titles.end(), {"the rest", "in all", "allowed"});
  std::vector<Row> rows{titles};
  for (const BenchmarkResult& result : results.benchmarks) {
    const EngineResult* ours = result.Find(EngineKind::DALI);
    const EngineResult* peer = result.FindPeer();
    if (ours == nullptr || peer == nullptr || ours->phaseSeconds == Phases{}) {
      continue;
    }
    Row& row = rows.emplace_back(Row{result.heading.name});
    for (const double seconds : ours->phaseSeconds) {
      row.push_back(Share(seconds / peer->totalSeconds));
    }
    row.push_back(Share(ours->RestSeconds() / peer->totalSeconds));
    row.push_back(Share(ours->totalSeconds / peer->totalSeconds));
    row.push_back(result.IsTargetMet().has_value() ? Share(1 / *result.target) : "-");
  }
  if (rows.size() == 1) {
    out << "No scene stepped both DaliDynamics and its peer, so there is no profile.\n\n";
    return;
  }
  out << "Our phases, as shares of the peer's frame. The rest includes the read-back and the scene's own calls.\n";
  PrintTable(out, rows);
}

}  // namespace Benchmarks
