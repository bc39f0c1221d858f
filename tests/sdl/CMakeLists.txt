if(NOT TARGET DaliDynamics::Sdl)
  return()
endif()

find_program(XVFB_RUN xvfb-run)
find_program(XDOTOOL xdotool)
if(NOT XVFB_RUN OR NOT XDOTOOL)
  message(WARNING "No tests of the SDL2 adaptor: they need xvfb, xauth and xdotool")
  return()
endif()

# The tests move the pointer, so they get a display of their own. Without -noreset it would restart whenever a test
# closes the last window, and drop the next test's connection.
set(on_own_display ${XVFB_RUN} --auto-servernum "--server-args=-noreset -screen 0 1280x960x24"
    ${CMAKE_COMMAND} -E env SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
    DALI_DYNAMICS_OWN_DISPLAY=1 --unset=GDK_SCALE)
find_package(PkgConfig REQUIRED)
pkg_check_modules(TestSdl2 REQUIRED IMPORTED_TARGET sdl2)
add_executable(sdl-tests application-test.cpp)
target_link_libraries(sdl-tests PRIVATE DaliDynamics::Sdl PkgConfig::TestSdl2 GTest::gtest_main)
target_compile_options(sdl-tests PRIVATE -O0)
add_test(NAME sdl COMMAND ${on_own_display} $<TARGET_FILE:sdl-tests> --gtest_brief=1)
set_tests_properties(sdl PROPERTIES RESOURCE_LOCK display TIMEOUT 300)

if(TARGET example)
  add_dependencies(sdl-tests example)
  add_test(NAME sdl-gallery COMMAND ${on_own_display} bash ${CMAKE_CURRENT_SOURCE_DIR}/gallery.sh $<TARGET_FILE:example>)
  set_tests_properties(sdl-gallery PROPERTIES RESOURCE_LOCK display TIMEOUT 300)
endif()
