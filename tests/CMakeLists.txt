find_package(GTest REQUIRED)

# The time goes into compiling the tests, not into running their own code. So they are not optimised, and share a
# precompiled header, for which all must have the flags that any toolkit asks for.
set(test_options -O0 -fPIC -pthread)
add_library(test-headers OBJECT support/test-headers.cpp)
target_link_libraries(test-headers PRIVATE DaliDynamics::DaliDynamics GTest::gtest)
target_compile_options(test-headers PRIVATE ${test_options})
target_precompile_headers(test-headers PRIVATE support/test-headers.h)

function(compile_as_test target)
  target_compile_options(${target} PRIVATE ${test_options})
  target_precompile_headers(${target} REUSE_FROM test-headers)
endfunction()

# Makes one test program from the sources in the calling folder.
function(add_subject_tests)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME subject)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${subject}-tests ${sources})
  target_link_libraries(${subject}-tests PRIVATE DaliDynamics::DaliDynamics GTest::gtest_main ${ARGN})
  compile_as_test(${subject}-tests)
  set_target_properties(${subject}-tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  add_test(NAME ${subject} COMMAND ${subject}-tests --gtest_brief=1)
endfunction()

# Runs the calling folder's tests again in a stock world: those that match a GoogleTest filter, or else those of the
# guarantees that hold in both tunings.
function(add_stock_tests)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME subject)
  set(filter F1 F2 F3 F4 F5 E1 E2 E3 E4 E5 E6 E7 E8 E9 S2 S3 S4 T1 T2 T3 T4 T5 T6 B1 B4) # E1 takes in E11 and E12
  list(TRANSFORM filter REPLACE "(.+)" "*.\\1*")
  list(JOIN filter : filter)
  string(APPEND filter "-*.E10*")
  if(ARGC GREATER 0)
    set(filter ${ARGV0})
  endif()
  # A death test starts its program anew, which only the emulator could.
  if(CMAKE_CROSSCOMPILING AND filter MATCHES "-")
    string(APPEND filter ":*DeathTest*")
  elseif(CMAKE_CROSSCOMPILING)
    string(APPEND filter "-*DeathTest*")
  endif()
  add_test(NAME ${subject}-stock COMMAND ${subject}-tests --gtest_brief=1 --gtest_filter=${filter})
  set_tests_properties(${subject}-stock PROPERTIES ENVIRONMENT TEST_TUNING=stock FAIL_REGULAR_EXPRESSION "PASSED  . 0 tests")
endfunction()

if(TARGET DaliDynamics::Sdl)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(TestSdl2 REQUIRED IMPORTED_TARGET sdl2)
endif()

# Tests that move the pointer get a display of their own. Without -noreset it would restart whenever a test closes the
# last window, and drop the next test's connection.
find_program(XVFB_RUN xvfb-run)
find_program(XDOTOOL xdotool)
function(add_display_test name)
  if(NOT XVFB_RUN OR NOT XDOTOOL)
    message(WARNING "The test ${name} is left out: it needs xvfb, xauth and xdotool")
    return()
  endif()
  add_test(NAME ${name} COMMAND ${XVFB_RUN} --auto-servernum "--server-args=-noreset -screen 0 1280x960x24"
           ${CMAKE_COMMAND} -E env DALI_DYNAMICS_OWN_DISPLAY=1 --unset=GDK_SCALE --unset=WAYLAND_DISPLAY ${ARGN})
  set_tests_properties(${name} PROPERTIES RESOURCE_LOCK display TIMEOUT 300)
endfunction()

file(GLOB subjects CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(subject IN LISTS subjects)
  cmake_path(GET subject PARENT_PATH folder)
  add_subdirectory(${folder})
  # Lets `ctest -L` pick the tests of one folder.
  cmake_path(GET folder FILENAME label)
  set_property(DIRECTORY ${folder} PROPERTY LABELS ${label})
endforeach()
