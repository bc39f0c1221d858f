if(NOT DALI_DYNAMICS_INSTALL)
  return()
endif()
option(DALI_DYNAMICS_TEST_PLAIN_BUILD "Compile the fetched library file by file, which takes minutes" OFF)

# The tests build these outside the checkout. This target only tells clang-tidy and editors how.
add_library(packaging-user OBJECT EXCLUDE_FROM_ALL user/collide.cpp user/use-bullet.cpp)
target_link_libraries(packaging-user PRIVATE DaliDynamics::Bullet)
set_target_properties(packaging-user PROPERTIES UNITY_BUILD OFF)

set(components "")
add_custom_target(packaging-tests ALL)
add_dependencies(packaging-tests DaliDynamics)
foreach(component Cairo Sdl Qt Gtk)
  if(TARGET DaliDynamics::${component})
    list(APPEND components ${component})
    add_dependencies(packaging-tests DaliDynamics${component})
    string(TOLOWER ${component} name)
    target_sources(packaging-user PRIVATE user/use-${name}.cpp)
    target_link_libraries(packaging-user PRIVATE DaliDynamics::${component})
  endif()
endforeach()
list(JOIN components " " components)

function(add_packaging_test name)
  add_test(NAME packaging-${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${ARGN})
  set_property(TEST packaging-${name} PROPERTY ENVIRONMENT
    "BUILD=${PROJECT_BINARY_DIR}" "COMPONENTS=${components}" "VERSION=${PROJECT_VERSION}"
    "LIBDIR=${CMAKE_INSTALL_LIBDIR}" "CXX=${CMAKE_CXX_COMPILER}" "CXXFLAGS=${CMAKE_CXX_FLAGS}"
    "CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}" "CMAKE_GENERATOR=${CMAKE_GENERATOR}")
  set_tests_properties(packaging-${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

add_packaging_test(find-package)
add_packaging_test(components)
add_packaging_test(pkg-config)
add_packaging_test(debian-packages)
add_packaging_test(headers)
if(DALI_DYNAMICS_TEST_PLAIN_BUILD)
  add_packaging_test(fetch-content -DCMAKE_UNITY_BUILD=OFF)
else()
  add_packaging_test(fetch-content)
endif()
# The longest goes first, so that the short ones fill the other processors meanwhile.
set_tests_properties(packaging-fetch-content PROPERTIES COST 1000)
