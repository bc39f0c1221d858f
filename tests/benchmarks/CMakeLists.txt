add_subdirectory(hosts)

find_package(Bullet REQUIRED MODULE)
find_package(Threads REQUIRED)
find_package(CLI11 QUIET CONFIG)
find_package(nlohmann_json QUIET CONFIG)
if(NOT (CLI11_FOUND AND nlohmann_json_FOUND))
  message(WARNING "The benchmarks are left out. They need CLI11 and nlohmann's JSON (libcli11-dev nlohmann-json3-dev).")
  return()
endif()

# Nothing here is timed, and it is slow to optimise.
file(GLOB report_sources CONFIGURE_DEPENDS report/*.cpp)
add_library(benchmark-report STATIC ${report_sources})
target_link_libraries(benchmark-report PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_options(benchmark-report PRIVATE -O0)

file(GLOB sources CONFIGURE_DEPENDS engines/*.cpp scenes/*.cpp)
add_executable(benchmarks main.cpp catalogue.cpp machine.cpp runner.cpp timeline.cpp ${sources})
target_include_directories(benchmarks SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_compile_options(benchmarks PRIVATE -O2)
# The report comes last, so that the linker takes the optimised copy of any template that both have.
target_link_libraries(benchmarks PRIVATE DaliDynamics::DaliDynamics ${BULLET_LIBRARIES} benchmark-report)
add_test(NAME benchmarks-smoke COMMAND benchmarks --smoke --json smoke.json --svg smoke.svg)

# These peers have no Debian packages. Each joins where CMake finds a copy, as by CMAKE_PREFIX_PATH.
find_package(box2d 3.2 QUIET CONFIG)
find_package(box3d QUIET CONFIG)
foreach(peer box2d box3d)
  if(${peer}_FOUND)
    string(TOUPPER HAS_${peer} has_peer)
    target_sources(benchmarks PRIVATE ${peer}/${peer}-engine.cpp)
    target_compile_definitions(benchmarks PRIVATE ${has_peer})
    target_link_libraries(benchmarks PRIVATE ${peer}::${peer} Threads::Threads)
  endif()
endforeach()

find_package(Jolt QUIET CONFIG)
if(Jolt_FOUND)
  # A library of its own, since Jolt's target asks for AVX2, and for definitions that match the build that it came from.
  add_library(benchmark-jolt STATIC jolt/jolt-engine.cpp)
  get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  get_target_property(jolt_builds Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if(jolt_builds STREQUAL "DISTRIBUTION")
    list(FILTER jolt_definitions EXCLUDE REGEX "CONFIG:|JPH_DISABLE")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions};NDEBUG")
  endif()
  target_link_libraries(benchmark-jolt PRIVATE DaliDynamics::DaliDynamics Jolt::Jolt)
  target_compile_options(benchmark-jolt PRIVATE -O2 -fno-rtti)
  target_compile_definitions(benchmarks PRIVATE HAS_JOLT)
  target_link_libraries(benchmarks PRIVATE benchmark-jolt)
endif()

add_executable(benchmarks-tests quality-test.cpp results-test.cpp timeline-test.cpp
  scenes/planar-overlap.cpp scenes/quality.cpp timeline.cpp)
target_link_libraries(benchmarks-tests PRIVATE DaliDynamics::DaliDynamics GTest::gtest_main)
compile_as_test(benchmarks-tests)
add_test(NAME benchmarks COMMAND benchmarks-tests --gtest_brief=1)

set_target_properties(benchmark-report benchmarks benchmarks-tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
