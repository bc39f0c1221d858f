find_package(Qt6 6.4 QUIET COMPONENTS Quick OPTIONAL_COMPONENTS QuickPrivate)
find_file(private_headers private/qquickitem_p.h HINTS ${Qt6Quick_PRIVATE_INCLUDE_DIRS} NO_CACHE)
if(NOT Qt6_FOUND OR NOT TARGET Qt6::QuickPrivate OR NOT EXISTS "${private_headers}")
  message(STATUS "No Qt adaptor: it needs qt6-declarative-private-dev")
  return()
endif()

# Always shared, since the QML plugin loads it.
add_adaptor(Qt SHARED)
file(GLOB headers CONFIGURE_DEPENDS *.h)
target_sources(DaliDynamicsQt PRIVATE ${headers} ../common/host.cpp)
target_include_directories(DaliDynamicsQt PRIVATE .)
target_link_libraries(DaliDynamicsQt PUBLIC Qt6::Quick PRIVATE Qt6::QuickPrivate)
# A static core stays private, so that it cannot clash with a program's own. Handles may pass between the two.
target_link_options(DaliDynamicsQt PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

set(CMAKE_AUTOMOC ON)
set(module_folder ${PROJECT_BINARY_DIR}/qml/DaliDynamics)
set_target_properties(DaliDynamicsQt PROPERTIES AUTOMOC ON)
qt_add_qml_module(DaliDynamicsQt URI DaliDynamics VERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
                  PLUGIN_TARGET dali-dynamics-qml DEPENDENCIES QtQuick OUTPUT_DIRECTORY ${module_folder}
                  RESOURCE_PREFIX /qt-project.org/imports NO_LINT)
# What Qt generates stays out of the unity build.
file(GLOB own_sources *.cpp)
get_target_property(generated DaliDynamicsQt SOURCES)
list(REMOVE_ITEM generated ${own_sources})
set_source_files_properties(${generated} DaliDynamicsQt_autogen/mocs_compilation.cpp PROPERTIES
                            SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(dali-dynamics-qml PROPERTIES UNITY_BUILD OFF)

if(DALI_DYNAMICS_INSTALL)
  set(DALI_DYNAMICS_QML_FOLDER ${QT6_INSTALL_QML} CACHE STRING "Where QML modules go, below the prefix")
  set(destination ${DALI_DYNAMICS_QML_FOLDER}/DaliDynamics)
  cmake_path(ABSOLUTE_PATH destination BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE full_destination)
  file(RELATIVE_PATH to_libraries ${full_destination} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(dali-dynamics-qml PROPERTIES INSTALL_RPATH $ORIGIN/${to_libraries})
  install(TARGETS dali-dynamics-qml DESTINATION ${destination} COMPONENT Qt)
  install(FILES ${module_folder}/qmldir ${module_folder}/DaliDynamicsQt.qmltypes DESTINATION ${destination}
          COMPONENT Qt)
endif()
