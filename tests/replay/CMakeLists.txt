add_executable(replay-hashes hashes.cpp)
target_link_libraries(replay-hashes PRIVATE DaliDynamics::DaliDynamics)
target_compile_options(replay-hashes PRIVATE -O0 -ffp-contract=off)
# It leaves hashes.txt, which .ci/run compares between its builds.
add_test(NAME replay COMMAND replay-hashes hashes.txt)
