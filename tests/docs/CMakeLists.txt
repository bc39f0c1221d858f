file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md
                                  ${PROJECT_SOURCE_DIR}/examples/README.md)
add_test(NAME docs-links COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/links.sh ${pages})
if(DOXYGEN)
  add_test(NAME docs-reference COMMAND ${make_reference})
endif()

list(REMOVE_ITEM pages ${PROJECT_SOURCE_DIR}/examples/README.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages} extract.awk)
set(extracted ${CMAKE_CURRENT_BINARY_DIR}/extracted)
file(REMOVE_RECURSE ${extracted})
file(MAKE_DIRECTORY ${extracted})
execute_process(COMMAND awk -f ${CMAKE_CURRENT_SOURCE_DIR}/extract.awk ${pages} INPUT_FILE /dev/null
                WORKING_DIRECTORY ${extracted} COMMAND_ERROR_IS_FATAL ANY)

# A fragment shows what a call gives without using it, and names things as the surrounding ones are named.
add_compile_options(-O0 -Wno-unused -Wno-unused-parameter -Wno-shadow)

# Each is named <component>.<name>.cpp
file(GLOB units RELATIVE ${extracted} ${extracted}/*.cpp)
foreach(unit IN LISTS units)
  string(REPLACE "." ";" parts ${unit})
  list(GET parts 0 component)
  list(GET parts 1 name)
  if(NOT TARGET DaliDynamics::${component})
    message(STATUS "The manual's ${name} is not compiled: there is no ${component} adaptor")
    continue()
  endif()

  configure_file(${extracted}/${unit} ${unit} COPYONLY)  # touches only what has changed
  set(target docs-${name})
  if(name MATCHES "^fragments")
    add_library(${target} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${unit})
  else()
    add_executable(${target} ${CMAKE_CURRENT_BINARY_DIR}/${unit})
    add_test(NAME ${target} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/program.sh ${component} $<TARGET_FILE:${target}>)
    set_tests_properties(${target} PROPERTIES TIMEOUT 120)
    if(component STREQUAL Gtk)
      set_tests_properties(${target} PROPERTIES RESOURCE_LOCK display)
    endif()
  endif()
  target_link_libraries(${target} PRIVATE DaliDynamics::${component})
  if(component STREQUAL Sdl)
    target_link_libraries(${target} PRIVATE PkgConfig::TestSdl2)
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
endforeach()
