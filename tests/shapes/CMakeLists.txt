add_subject_tests()
add_stock_tests()

# docs/contributing.md says how to run it. Without the option it is only compiled.
option(DALI_DYNAMICS_FUZZ "Link the fuzz targets with Clang's libFuzzer" OFF)
add_library(svg-path-fuzz-target OBJECT fuzz/svg-path-fuzzer.cpp)
target_link_libraries(svg-path-fuzz-target PUBLIC DaliDynamics::DaliDynamics)
if(DALI_DYNAMICS_FUZZ)
  add_executable(svg-path-fuzzer)
  target_link_libraries(svg-path-fuzzer PRIVATE svg-path-fuzz-target -fsanitize=fuzzer)
endif()
