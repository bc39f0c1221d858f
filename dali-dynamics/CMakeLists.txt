find_package(Bullet REQUIRED MODULE)
# FindBullet reports no version. Bullet 3.06 is the oldest that we support, and some builds of it call themselves 305.
file(STRINGS ${BULLET_INCLUDE_DIR}/LinearMath/btScalar.h bullet_version REGEX "^#define BT_BULLET_VERSION")
string(REGEX MATCH "[0-9]+" bullet_version "${bullet_version}")
if(bullet_version LESS 305)
  message(FATAL_ERROR "DaliDynamics needs Bullet 3.06 or later, and ${BULLET_INCLUDE_DIR} has version ${bullet_version}")
endif()
include(cmake/DaliDynamicsBulletLibraries.cmake)
find_package(Boost 1.74 REQUIRED CONFIG)

add_library(DaliDynamics)
add_library(DaliDynamics::DaliDynamics ALIAS DaliDynamics)

# A unity build has three units. Layers that read the same large headers share one, since reading those takes longer than
# compiling a layer.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS internal/*.cpp)
foreach(source IN LISTS sources)
  set(unit stage)
  if(source MATCHES "/(common|geometry|collision)/[^/]+$")
    set(unit geometry)
  elseif(source MATCHES "/(solver|soft|bullet)/[^/]+$")
    set(unit engine)
  endif()
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
endforeach()
target_sources(DaliDynamics PRIVATE ${sources})

# Boost.Polygon is slow to compile, and only this file uses it.
set_source_files_properties(internal/geometry/fill.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  # Only this file may use AVX2, and it runs only where the processor has it.
  set_source_files_properties(internal/solver/kernels-avx2.cpp PROPERTIES
    COMPILE_OPTIONS -mavx2 SKIP_UNITY_BUILD_INCLUSION ON)
endif()

set_target_properties(DaliDynamics PROPERTIES
  OUTPUT_NAME dali-dynamics
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  UNITY_BUILD_MODE GROUP)
target_compile_features(DaliDynamics PUBLIC cxx_std_20)
target_compile_options(DaliDynamics PRIVATE ${exact_arithmetic} -fno-math-errno -fno-trapping-math)
target_include_directories(DaliDynamics PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(DaliDynamics PUBLIC Boost::headers PRIVATE DaliDynamics::BulletLibraries)
if(DALI_DYNAMICS_THREADS)
  find_package(TBB 2021 QUIET CONFIG)
endif()
if(DALI_DYNAMICS_THREADS AND TBB_FOUND)
  set(uses_tbb ON PARENT_SCOPE)
  set(uses_tbb ON)
  target_link_libraries(DaliDynamics PRIVATE TBB::tbb)
  # oneTBB's library is built without ThreadSanitizer, which would take its inline half for races.
  set_source_files_properties(internal/common/scheduler.cpp PROPERTIES
    COMPILE_DEFINITIONS DALI_DYNAMICS_TBB COMPILE_OPTIONS -fno-sanitize=thread SKIP_UNITY_BUILD_INCLUSION ON)
elseif(DALI_DYNAMICS_THREADS)
  message(STATUS "DaliDynamics will use one thread. For more it needs oneTBB (libtbb-dev).")
endif()
if(DALI_DYNAMICS_ASSERTIONS)
  target_compile_definitions(DaliDynamics PRIVATE DALI_DYNAMICS_ASSERTIONS)
endif()

# For programs that include <dali-dynamics/bullet.h>.
add_library(DaliDynamicsBullet INTERFACE)
add_library(DaliDynamics::Bullet ALIAS DaliDynamicsBullet)
set_target_properties(DaliDynamicsBullet PROPERTIES EXPORT_NAME Bullet)
target_link_libraries(DaliDynamicsBullet INTERFACE DaliDynamics DaliDynamics::BulletLibraries)

if(BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/cmake/exports.map)
  target_link_options(DaliDynamics PRIVATE LINKER:--version-script=${exports})
  set_target_properties(DaliDynamics PROPERTIES LINK_DEPENDS ${exports})
endif()

if(DALI_DYNAMICS_INSTALL)
  include(cmake/install.cmake)
endif()
