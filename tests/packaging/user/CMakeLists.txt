# A user's project, which the tests copy out of the checkout.
cmake_minimum_required(VERSION 3.20)
project(User LANGUAGES CXX)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(DaliDynamics GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(DaliDynamics)
else()
  find_package(DaliDynamics 1 REQUIRED COMPONENTS Bullet ${COMPONENTS})
endif()

add_executable(collide collide.cpp)
target_link_libraries(collide PRIVATE DaliDynamics::DaliDynamics)

foreach(component IN LISTS COMPONENTS ITEMS Bullet)
  string(TOLOWER ${component} name)
  add_executable(use-${name} use-${name}.cpp)
  target_link_libraries(use-${name} PRIVATE DaliDynamics::${component})
endforeach()

if(HEADERS)
  add_library(headers OBJECT)
  list(TRANSFORM COMPONENTS PREPEND DaliDynamics::)
  target_link_libraries(headers PRIVATE DaliDynamics::DaliDynamics ${COMPONENTS})
  target_precompile_headers(headers PRIVATE <dali-dynamics/public-api/signal.h>)
  file(GLOB_RECURSE headers RELATIVE ${HEADERS} ${HEADERS}/*.h)
  list(REMOVE_ITEM headers dali-dynamics/bullet.h)  # use-bullet.cpp begins with it
  foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <${header}>\n")
    target_sources(headers PRIVATE ${PROJECT_BINARY_DIR}/${header}.cpp)
    # Boost.Signals2 is slow to read, so the headers that include it anyway get it precompiled.
    file(STRINGS ${HEADERS}/${header} reaches_signals REGEX "#include <dali-dynamics/(public-api/(signal|actor|stage)|dali-dynamics).h>")
    if(NOT reaches_signals)
      set_source_files_properties(${PROJECT_BINARY_DIR}/${header}.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
endif()
