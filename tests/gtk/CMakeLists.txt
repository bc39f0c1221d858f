if(NOT TARGET DaliDynamics::Gtk)
  return()
endif()

add_executable(gtk-tests widgets-test.cpp)
target_link_libraries(gtk-tests PRIVATE DaliDynamics::Gtk GTest::gtest)
target_compile_definitions(gtk-tests PRIVATE EXAMPLE_FILE="${PROJECT_SOURCE_DIR}/examples/gtk/settings.ui")
target_compile_options(gtk-tests PRIVATE -O0)
add_display_test(gtk GDK_BACKEND=x11 GSK_RENDERER=cairo GTK_A11Y=none GTK_THEME=Default $<TARGET_FILE:gtk-tests>
                 --gtest_brief=1)
