#pragma once

#include <dali-dynamics/dali-dynamics.h>

/// The whole library under DALi's 2014 spelling. The symbols stay in DaliDynamics, so they never clash at link time.
namespace Dali {
using namespace DaliDynamics;
}
