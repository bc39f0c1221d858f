add_subject_tests(DaliDynamics::Bullet)
add_stock_tests(*.R2*:*.R5*)
target_compile_definitions(storage-tests PRIVATE SAMPLE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/samples")

# docs/contributing.md says how to run it. The tests give it a short, seeded run.
target_sources(storage-tests PRIVATE fuzz/stage-file-fuzzer.cpp)
if(DALI_DYNAMICS_FUZZ)
  add_executable(stage-file-fuzzer fuzz/stage-file-fuzzer.cpp)
  target_link_libraries(stage-file-fuzzer PRIVATE DaliDynamics::DaliDynamics -fsanitize=fuzzer)
endif()
