if(TARGET DaliDynamics::Gtk)
  add_executable(example-gtk gtk/settings.cpp)
  target_link_libraries(example-gtk PRIVATE DaliDynamics::Gtk)
endif()

if(NOT TARGET DaliDynamics::Cairo)
  message(STATUS "No examples: they need the Cairo adaptor")
  return()
endif()

# Each file here is a scene that registers itself, so the scenes are linked as objects. They are compiled one by one,
# so that they may use the same names.
file(GLOB scenes CONFIGURE_DEPENDS *.cpp)
set_source_files_properties(${scenes} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_library(example-scenes OBJECT ${scenes} frame/example.cpp frame/playback.cpp frame/recording.cpp frame/scene.cpp
                                  frame/script.cpp)
target_include_directories(example-scenes PUBLIC .)
target_precompile_headers(example-scenes PRIVATE frame/example.h)
target_compile_definitions(example-scenes PRIVATE ICON_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/icons")
target_link_libraries(example-scenes PUBLIC DaliDynamics::Cairo DaliDynamics::Bullet)

add_executable(example frame/main.cpp frame/gallery-page.cpp)
target_link_libraries(example PRIVATE example-scenes)
if(TARGET DaliDynamics::Sdl)
  target_sources(example PRIVATE frame/gallery.cpp frame/gallery-panel.cpp)
  target_link_libraries(example PRIVATE DaliDynamics::Sdl)
else()
  target_sources(example PRIVATE frame/no-gallery.cpp)
endif()
