#include <dali-dynamics/bullet.h>

using namespace DaliDynamics;

// A ball of Bullet's own shape is thrown, and found, through Bullet's own objects.
int main() {
  const Stage stage = Stage::New();
  const DynamicsWorld world = stage.InitializeDynamics(DynamicsWorldConfig::New());
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetShape(Bullet::NewShape(std::make_shared<btSphereShape>(10)));
  const Actor ball = Actor::New();
  stage.Add(ball);
  Bullet::GetBody(ball.EnableDynamics(config)).setLinearVelocity({600, 0, 0});
  stage.Update(0.1F);

  btCollisionWorld::ClosestRayResultCallback hit({60, -100, 0}, {60, 100, 0});
  Bullet::GetWorld(world).rayTest(hit.m_rayFromWorld, hit.m_rayToWorld, hit);
  return hit.hasHit() && Bullet::FindActor(*hit.m_collisionObject) == ball ? 0 : 1;
}
