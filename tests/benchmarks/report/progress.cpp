#include "progress.h"

#include <unistd.h>

#include <iostream>

namespace Benchmarks {
namespace {

constexpr const char* CLEAR_LINE = "\r\033[K";
constexpr std::chrono::seconds LOG_INTERVAL(5);

}  // namespace

Progress::Progress(std::string subject) : mSubject(std::move(subject)), mTerminal(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (mTerminal) {
    std::cerr << CLEAR_LINE;
  }
}

void Progress::Show(const std::string& activity) {
  const auto now = std::chrono::steady_clock::now();
  if (mTerminal) {
    std::cerr << CLEAR_LINE << mSubject << ": " << activity;
  } else if (now - mLastLogged >= LOG_INTERVAL) {
    std::cerr << mSubject << ": " << activity << '\n';
    mLastLogged = now;
  }
}

}  // namespace Benchmarks
