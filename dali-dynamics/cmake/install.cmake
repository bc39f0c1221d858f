# Installs the core as the component Core. No installed file holds the prefix, so an installed copy may be moved.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/DaliDynamics)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/package)
get_target_property(library_type DaliDynamics TYPE)

install(TARGETS DaliDynamics EXPORT DaliDynamicsTargets COMPONENT Core)
install(TARGETS DaliDynamicsBullet EXPORT DaliDynamicsBulletTargets COMPONENT Core)
install(FILES bullet.h dali-dynamics.h dali.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/dali-dynamics COMPONENT Core)
install(DIRECTORY public-api DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/dali-dynamics COMPONENT Core)
install(FILES ../docs/credits.md DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/libdali-dynamics-dev COMPONENT Core)

configure_file(cmake/DaliDynamicsConfig.cmake.in ${generated}/DaliDynamicsConfig.cmake @ONLY)
write_basic_package_version_file(${generated}/DaliDynamicsConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT DaliDynamicsTargets NAMESPACE DaliDynamics:: DESTINATION ${package_folder} COMPONENT Core)
install(EXPORT DaliDynamicsBulletTargets NAMESPACE DaliDynamics:: DESTINATION ${package_folder} COMPONENT Core)
install(FILES ${generated}/DaliDynamicsConfig.cmake ${generated}/DaliDynamicsConfigVersion.cmake
              cmake/DaliDynamicsBulletDependencies.cmake cmake/DaliDynamicsBulletLibraries.cmake
        DESTINATION ${package_folder} COMPONENT Core)

file(RELATIVE_PATH libdir_to_includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(library_type STREQUAL "STATIC_LIBRARY")
  set(requirement Requires)
else()
  set(requirement Requires.private)
endif()
set(required bullet)
if(uses_tbb)
  string(APPEND required ", tbb")
endif()
configure_file(cmake/dali-dynamics.pc.in ${generated}/dali-dynamics.pc @ONLY)
install(FILES ${generated}/dali-dynamics.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT Core)
