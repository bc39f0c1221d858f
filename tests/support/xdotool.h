#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

namespace DaliDynamics::Testing {

/// Sends real X11 input.
inline void Xdotool(const std::string& commands) {
  ASSERT_NE(std::getenv("DALI_DYNAMICS_OWN_DISPLAY"), nullptr) << "These tests move the pointer: run them by ctest.";
  // NOLINTNEXTLINE(bugprone-command-processor): the tests' own words
  ASSERT_EQ(std::system(("xdotool " + commands).c_str()), 0) << commands;
}

/// The same, where "%1" stands for the window whose title is "under-test".
inline void User(const std::string& commands) { Xdotool("search --onlyvisible --name under-test " + commands); }

inline std::string MoveTo(int x, int y) {
  return " mousemove --window %1 " + std::to_string(x) + " " + std::to_string(y) + " ";
}

/// Moves in ten steps, a hundredth of a second apart.
inline std::string Glide(int fromX, int fromY, int toX, int toY) {
  std::string commands;
  for (int step = 1; step <= 10; ++step) {
    commands += " sleep 0.01" + MoveTo(fromX + (toX - fromX) * step / 10, fromY + (toY - fromY) * step / 10);
  }
  return commands;
}

}  // namespace DaliDynamics::Testing
