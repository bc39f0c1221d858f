#pragma once

#include <chrono>
#include <string>

namespace Benchmarks {

/// Says on the error stream what is going on: in one line on a terminal, and now and then in a log.
class Progress {
 public:
  explicit Progress(std::string subject);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void Show(const std::string& activity);

 private:
  std::string mSubject;
  bool mTerminal;
  std::chrono::steady_clock::time_point mLastLogged = std::chrono::steady_clock::now();
};

}  // namespace Benchmarks
