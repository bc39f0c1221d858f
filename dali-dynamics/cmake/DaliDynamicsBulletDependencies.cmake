find_dependency(Bullet MODULE)
include(${CMAKE_CURRENT_LIST_DIR}/DaliDynamicsBulletLibraries.cmake)
