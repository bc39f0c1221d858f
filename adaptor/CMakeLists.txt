option(DALI_DYNAMICS_CAIRO "Build the Cairo adaptor if its packages are found" ON)
option(DALI_DYNAMICS_SDL "Build the SDL2 adaptor if its packages are found" ON)
option(DALI_DYNAMICS_QT "Build the Qt Quick adaptor if its packages are found" ON)
option(DALI_DYNAMICS_GTK "Build the GTK 4 adaptor if its packages are found" ON)

# Makes the library DaliDynamics::<component> from the calling folder, and installs it as that component.
# SHARED may follow the component.
function(add_adaptor component)
  set(target DaliDynamics${component})
  set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/DaliDynamics)
  string(TOLOWER ${component} name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(${target} ${ARGN} ${sources})
  add_library(DaliDynamics::${component} ALIAS ${target})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${component}
    OUTPUT_NAME dali-dynamics-${name}
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}
    INSTALL_RPATH $ORIGIN
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${target} PRIVATE ${exact_arithmetic})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PUBLIC DaliDynamics::DaliDynamics)

  if(NOT DALI_DYNAMICS_INSTALL)
    return()
  endif()
  install(TARGETS ${target} EXPORT ${target}Targets COMPONENT ${component})
  install(EXPORT ${target}Targets NAMESPACE DaliDynamics:: DESTINATION ${package_folder} COMPONENT ${component})
  install(DIRECTORY include/ TYPE INCLUDE COMPONENT ${component})
  install(FILES ${PROJECT_SOURCE_DIR}/docs/credits.md
          DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/libdali-dynamics-${name}-dev COMPONENT ${component})
  install(FILES ${target}Dependencies.cmake DESTINATION ${package_folder} COMPONENT ${component})
endfunction()

find_package(PkgConfig QUIET)
if(DALI_DYNAMICS_CAIRO)
  add_subdirectory(cairo)
endif()
if(DALI_DYNAMICS_SDL)
  add_subdirectory(sdl)
endif()
if(DALI_DYNAMICS_QT)
  add_subdirectory(qt)
endif()
if(DALI_DYNAMICS_GTK)
  add_subdirectory(gtk)
endif()
