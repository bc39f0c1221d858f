#pragma once

#ifndef __GNUC__
#error "DaliDynamics needs GCC or Clang."
#endif

#include <version>

// libc++ has dropped std::unary_function, which older Boost uses unless this macro is defined.
#if defined(_LIBCPP_VERSION) && !defined(BOOST_NO_CXX98_FUNCTION_BASE)
#define BOOST_NO_CXX98_FUNCTION_BASE
#endif

/// Marks what a shared build exports.
#define DALI_DYNAMICS_API __attribute__((visibility("default")))
