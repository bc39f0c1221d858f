#pragma once

// The precompiled header of the test programs.

#include <dali-dynamics/dali-dynamics.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <numbers>
#include <random>
#include <ranges>
#include <sstream>
#include <thread>
