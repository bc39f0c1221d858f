#include <dali-dynamics/bullet.h>
#include <dali-dynamics/internal/dynamics/world-state.h>
#include <dali-dynamics/internal/geometry/bullet-shapes.h>

namespace DaliDynamics::Bullet {

using Internal::BodyState;
using Internal::Change;
using Internal::WorldState;

btDiscreteDynamicsWorld& GetWorld(DynamicsWorld world) {
  const Change call("Bullet::GetWorld");
  auto& state = call.Get<WorldState>(world, "world");
  if (!state.IsOpen()) {
    call.Refuse("the world was terminated; it must be the stage's present one");
  }
  state.Flush();
  state.RequestFrame();
  return state.engine.HandOutWorld();
}

btRigidBody& GetBody(DynamicsBody body) {
  const Change call("Bullet::GetBody");
  auto& state = call.Get<BodyState>(body, "body");
  if (!state.Flushed().IsInWorld()) {
    call.Refuse("the body is in no world; its actor must be on a stage that has one, below the simulation's root");
  }
  state.GetWorld()->RequestFrame();
  return *(state.EditExtras().handedOut = state.GetWorld()->engine.HandOutBody(state.GetIndex()));
}

Actor FindActor(const btCollisionObject& object) {
  const auto [listener, index] = Internal::Engine::Identify(object);
  const BodyState* owner = listener != nullptr ? static_cast<WorldState*>(listener)->owners.Find(index) : nullptr;
  return Internal::HandleTo<Actor>(owner != nullptr ? owner->GetActor() : nullptr);
}

DynamicsShape NewShape(std::shared_ptr<btCollisionShape> shape) {
  return Internal::WrapBulletShape("Bullet::NewShape", std::move(shape));
}

}  // namespace DaliDynamics::Bullet
