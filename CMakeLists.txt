cmake_minimum_required(VERSION 3.20)
project(DaliDynamics VERSION 1.1.0 DESCRIPTION "Physics for the actors of a UI scene graph" LANGUAGES CXX)

if(MSVC OR NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang|LLVM")
  message(FATAL_ERROR "DaliDynamics needs GCC or Clang, and this is ${CMAKE_CXX_COMPILER_ID}.")
endif()

set(top_level OFF)
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(top_level ON)
  option(BUILD_TESTING "Build the tests" ON)
  option(BUILD_SHARED_LIBS "Build shared libraries" OFF)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

option(DALI_DYNAMICS_EXAMPLES "Build the examples" ${top_level})
option(DALI_DYNAMICS_INSTALL "Install the libraries, their headers and their package files" ${top_level})
option(DALI_DYNAMICS_THREADS "Let a tick use more than one thread, if oneTBB is there" ON)
option(DALI_DYNAMICS_STRICT "Treat strict warnings as errors" OFF)
option(DALI_DYNAMICS_ASSERTIONS "Check the engine's invariants as it runs" OFF)

# File by file, most of the time would go into reading the same headers. This does not reach a parent project.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
if(DALI_DYNAMICS_STRICT)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
                      -Wnon-virtual-dtor -Werror)
  # Clang 19 blames each std::stable_sort for a deprecated call inside libstdc++ 12. GCC still checks ours.
  add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endif()

# For the libraries. A parent project's -ffast-math would remove the checks for NaN, and fused multiply-adds would make
# results depend on the processor.
set(exact_arithmetic -fno-fast-math -ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  # With -march=native, GCC 12's vectoriser fuses the products of quaternions in spite of that.
  list(APPEND exact_arithmetic -mno-fma -mno-fma4 -mno-avx512f)
endif()

include(GNUInstallDirs)
add_subdirectory(dali-dynamics)
if(DALI_DYNAMICS_INSTALL)
  add_subdirectory(adaptor)
else()
  # Builds only the adaptors that the parent project links.
  add_subdirectory(adaptor EXCLUDE_FROM_ALL)
endif()
if(DALI_DYNAMICS_EXAMPLES)
  add_subdirectory(examples)
endif()
if(NOT top_level)
  return()
endif()

if(DALI_DYNAMICS_INSTALL)
  include(dali-dynamics/cmake/debian-packages.cmake)
endif()
find_program(DOXYGEN doxygen)
if(DOXYGEN)
  set(make_reference ${CMAKE_COMMAND} -E chdir ${PROJECT_SOURCE_DIR} ${CMAKE_COMMAND} -E env
      OUTPUT=${PROJECT_BINARY_DIR} VERSION=${PROJECT_VERSION} ${DOXYGEN} docs/Doxyfile)
  add_custom_target(reference COMMAND ${make_reference} COMMENT "Writing reference/index.html" VERBATIM)
endif()
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
