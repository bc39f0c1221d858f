# The window is painted by the Cairo component.
include(${CMAKE_CURRENT_LIST_DIR}/DaliDynamicsCairoDependencies.cmake)
if(DEFINED DaliDynamics_FOUND AND NOT DaliDynamics_FOUND)
  return()
endif()
include(${CMAKE_CURRENT_LIST_DIR}/DaliDynamicsCairoTargets.cmake)

pkg_check_modules(DaliDynamicsSdl2 QUIET IMPORTED_TARGET sdl2>=2.0.18)
if(NOT DaliDynamicsSdl2_FOUND)
  set(DaliDynamics_FOUND FALSE)
  set(DaliDynamics_NOT_FOUND_MESSAGE "The Sdl component needs libsdl2-dev")
endif()
