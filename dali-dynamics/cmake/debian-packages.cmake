# `cpack` makes one .deb for the core and one for each adaptor that is built.
set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_PACKAGE_CONTACT "The DaliDynamics project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)

macro(describe_package component name description)
  set(CPACK_DEBIAN_${component}_PACKAGE_NAME ${name})
  set(CPACK_DEBIAN_${component}_DESCRIPTION ${description})
  string(JOIN ", " CPACK_DEBIAN_${component}_PACKAGE_DEPENDS ${ARGN})
endmacro()

# Boost's and Bullet's inline code is compiled into the library, so it works only with the versions it was built with.
find_package(Boost REQUIRED CONFIG)
# Bullet's own BT_BULLET_VERSION will not do: it is 305 in Bullet 3.06.
include(${CMAKE_CURRENT_LIST_DIR}/debian-release.cmake)
depend_on_installed_release(libbullet-dev same_bullet)
describe_package(CORE libdali-dynamics-dev "The C++20 library and its headers."
  libboost${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev ${same_bullet})
if(uses_tbb)
  string(APPEND CPACK_DEBIAN_CORE_PACKAGE_DEPENDS ", libtbb-dev (>= 2021)")
endif()

set(same_version "(= ${PROJECT_VERSION})")
describe_package(CAIRO libdali-dynamics-cairo-dev "Paints a stage with Cairo, and writes PNG, SVG and GIF files."
  "libdali-dynamics-dev ${same_version}" pkg-config libcairo2-dev libpango1.0-dev libcgif-dev librsvg2-dev)
describe_package(SDL libdali-dynamics-sdl-dev "Shows a stage in an SDL2 window."
  "libdali-dynamics-cairo-dev ${same_version}" "libsdl2-dev (>= 2.0.18)")
describe_package(QT libdali-dynamics-qt-dev "Gives Qt Quick items physics."
  "libdali-dynamics-dev ${same_version}" qt6-declarative-dev qml6-module-qtquick qml6-module-qtqml-workerscript)
describe_package(GTK libdali-dynamics-gtk-dev "Gives GTK 4 widgets physics."
  "libdali-dynamics-dev ${same_version}" pkg-config "libgtk-4-dev (>= 4.6)")

include(CPack)
