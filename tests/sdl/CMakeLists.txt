if(NOT TARGET DaliDynamics::Sdl)
  return()
endif()

set(drivers SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0)
add_executable(sdl-tests application-test.cpp input-test.cpp)
target_link_libraries(sdl-tests PRIVATE DaliDynamics::Sdl PkgConfig::TestSdl2 GTest::gtest_main)
compile_as_test(sdl-tests)
add_display_test(sdl ${drivers} $<TARGET_FILE:sdl-tests> --gtest_brief=1)

if(TARGET example)
  add_dependencies(sdl-tests example)
  add_display_test(sdl-gallery ${drivers} bash ${CMAKE_CURRENT_SOURCE_DIR}/gallery.sh $<TARGET_FILE:example>)
endif()
