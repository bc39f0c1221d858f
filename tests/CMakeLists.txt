find_package(GTest REQUIRED)

# Makes one test program from the sources in the calling folder.
function(add_subject_tests)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME subject)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${subject}-tests ${sources})
  target_link_libraries(${subject}-tests PRIVATE DaliDynamics::DaliDynamics GTest::gtest_main ${ARGN})
  # The time goes into compiling the tests, not into running their own code.
  target_compile_options(${subject}-tests PRIVATE -O0)
  set_target_properties(${subject}-tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  add_test(NAME ${subject} COMMAND ${subject}-tests --gtest_brief=1)
endfunction()

file(GLOB subjects CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(subject IN LISTS subjects)
  cmake_path(GET subject PARENT_PATH folder)
  add_subdirectory(${folder})
  # Lets `ctest -L` pick the tests of one folder.
  cmake_path(GET folder FILENAME label)
  set_property(DIRECTORY ${folder} PROPERTY LABELS ${label})
endforeach()
