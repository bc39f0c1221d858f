if(NOT TARGET DaliDynamics::Gtk)
  return()
endif()

add_executable(gtk-tests attached-test.cpp widgets-test.cpp)
target_link_libraries(gtk-tests PRIVATE DaliDynamics::Gtk GTest::gtest)
target_compile_definitions(gtk-tests PRIVATE EXAMPLE_FILE="${PROJECT_SOURCE_DIR}/examples/gtk/settings.ui")
compile_as_test(gtk-tests)
set(settings GDK_BACKEND=x11 GSK_RENDERER=cairo GTK_A11Y=none GTK_THEME=Default)
add_display_test(gtk ${settings} $<TARGET_FILE:gtk-tests> --gtest_brief=1)

if(DALI_DYNAMICS_INSTALL AND TARGET dali-dynamics-typelib)
  add_dependencies(gtk-tests dali-dynamics-typelib)
  # The system's own Python is the one that has PyGObject.
  find_program(SYSTEM_PYTHON python3 NO_SYSTEM_ENVIRONMENT_PATH)
  add_display_test(gtk-installed ${settings} bash ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${PROJECT_BINARY_DIR}
                   ${SYSTEM_PYTHON})
endif()
