# Names what FindBullet found, so that an installed static library refers to no path of the machine that built it.
if(NOT TARGET DaliDynamics::BulletLibraries)
  add_library(DaliDynamics::BulletLibraries INTERFACE IMPORTED)
  target_include_directories(DaliDynamics::BulletLibraries INTERFACE ${BULLET_INCLUDE_DIRS})
  # In the order that a static Bullet needs, which is not that of BULLET_LIBRARIES.
  target_link_libraries(DaliDynamics::BulletLibraries INTERFACE
    ${BULLET_SOFTBODY_LIBRARY} ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})
endif()
