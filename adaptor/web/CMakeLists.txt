# The WebAssembly module of the npm package. It is a project of its own, which `adaptor/web/build` runs under emcmake.
cmake_minimum_required(VERSION 3.20)
project(DaliDynamicsWeb LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(top ${PROJECT_SOURCE_DIR}/../..)
set(core ${top}/dali-dynamics/internal)
set(bullet $ENV{BULLET_SOURCE}/src)

# Only Boost's headers are used. The link keeps the rest of the system's headers from Emscripten.
find_path(BOOST_INCLUDE_DIR boost/version.hpp NO_CMAKE_FIND_ROOT_PATH HINTS /usr/include REQUIRED)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${BOOST_INCLUDE_DIR}/boost ${PROJECT_BINARY_DIR}/include/boost SYMBOLIC)
include_directories(SYSTEM ${bullet} ${PROJECT_BINARY_DIR}/include)
include_directories(${top})

# Before 1.81, Boost would use std::unary_function, which libc++ has dropped.
add_compile_definitions(NDEBUG DALI_DYNAMICS_SLIM BOOST_NO_CXX98_FUNCTION_BASE)
add_compile_options(-msimd128 -fwasm-exceptions -ffp-contract=off -fno-math-errno -fno-trapping-math
  -ffile-prefix-map=${top}/=)
# The linker drops the virtual functions that nothing calls, such as those that write snapshots.
add_compile_options(-Oz -flto -fvisibility=hidden -fwhole-program-vtables -fvirtual-function-elimination)
add_link_options(-flto -fwasm-exceptions -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -Wno-version-check)

add_library(bullet STATIC ${bullet}/btLinearMathAll.cpp ${bullet}/btBulletCollisionAll.cpp ${bullet}/btBulletDynamicsAll.cpp
  ${bullet}/BulletSoftBody/btSoftBody.cpp ${bullet}/BulletSoftBody/btSoftBodyHelpers.cpp
  ${bullet}/BulletSoftBody/btDefaultSoftBodySolver.cpp)
target_compile_options(bullet PRIVATE -w)

# The files that take most of a frame are compiled for speed, and the rest for size.
file(GLOB_RECURSE cold_sources CONFIGURE_DEPENDS ${core}/*.cpp)
foreach(source IN LISTS cold_sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME layer)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${layer})
endforeach()
set(hot_sources ${cold_sources})
string(JOIN "|" hot
  "solver/(kernels-portable|motions|solver|islands|contact-graph|contact-solver|bounce-solver)"
  "bullet/(broadphase|pair-cache|dispatcher|world-step|tuned-step)"
  "dynamics/(world-frame|contact-processor)"
  "common/(elementary|values)")
list(FILTER hot_sources INCLUDE REGEX "/(${hot})\\.cpp$")
list(REMOVE_ITEM cold_sources ${hot_sources})
add_library(hot OBJECT ${hot_sources})
target_compile_options(hot PRIVATE -O2)
add_library(core STATIC ${cold_sources} $<TARGET_OBJECTS:hot>)
target_link_libraries(core PRIVATE bullet)
set_target_properties(hot core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
add_executable(module ${sources} ../common/host.cpp)
set_target_properties(module PROPERTIES OUTPUT_NAME dali-dynamics UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(module PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast)
target_link_libraries(module PRIVATE core embind)
# Without dynamic execution it runs under a content security policy that forbids eval().
target_link_options(module PRIVATE -O2 --no-entry -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sEMBIND_AOT -sINCOMING_MODULE_JS_API=wasmBinary --emit-tsd=dali-dynamics.d.ts)

add_executable(replay-hashes EXCLUDE_FROM_ALL ${top}/tests/replay/hashes.cpp)
target_link_libraries(replay-hashes PRIVATE core)
target_link_options(replay-hashes PRIVATE -O1 -sNODERAWFS)
set_target_properties(replay-hashes PROPERTIES SUFFIX .cjs)
