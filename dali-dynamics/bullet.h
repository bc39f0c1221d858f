#pragma once

// Direct access to the Bullet world that a DynamicsWorld wraps. Link the CMake target DaliDynamics::Bullet.
#include <btBulletDynamicsCommon.h>
#include <dali-dynamics/dali-dynamics.h>

#include <memory>

#ifdef BT_USE_DOUBLE_PRECISION
#error "DaliDynamics uses single-precision Bullet. Do not define BT_USE_DOUBLE_PRECISION."
#endif

/// Bullet's own objects. Its world is simulation space, in px, kg and s. What a program adds to it, the program owns,
/// and removes before destroying. docs/bullet.md lists what may be done there.
namespace DaliDynamics::Bullet {

/// The world that every tick steps. It is valid until the world is terminated, and throws after that. It asks for a
/// frame, so call it again for each change to an idle stage.
DALI_DYNAMICS_API btDiscreteDynamicsWorld& GetWorld(DynamicsWorld world);

/// A body's btRigidBody, whose transform is that of its centre of mass. It is valid while the body is in a world, and
/// throws if it is in none. It asks for a frame, so call it again for each change to an idle stage.
DALI_DYNAMICS_API btRigidBody& GetBody(DynamicsBody body);

/// The actor whose body, character or boundary that is. Empty for an object that is not ours.
DALI_DYNAMICS_API Actor FindActor(const btCollisionObject& object);

/// Any convex, concave or compound shape of Bullet's, in px. It must not change afterwards. A shape that Bullet allows
/// only on static bodies, such as a heightfield, is refused on a dynamic one.
DALI_DYNAMICS_API DynamicsShape NewShape(std::shared_ptr<btCollisionShape> shape);

}  // namespace DaliDynamics::Bullet
