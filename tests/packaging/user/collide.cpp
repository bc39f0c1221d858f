#include <dali-dynamics/dali.h>

#include <bit>
#include <cmath>
#include <iostream>

namespace {

Dali::Actor AddBody(const char* name, float y, float mass) {
  const Dali::DynamicsBodyConfig config = Dali::DynamicsBodyConfig::New();
  config.SetMass(mass);
  config.SetElasticity(0);
  Dali::Actor actor = Dali::Actor::New();
  actor.SetName(name);
  actor.SetSize(50, 50, 50);
  actor.SetPosition(0, y);
  actor.EnableDynamics(config);
  Dali::Stage::GetCurrent().Add(actor);
  return actor;
}

struct Listener : Dali::ConnectionTracker {
  void OnCollision(const Dali::DynamicsWorld& /*world*/, const Dali::DynamicsCollision& collision) {
    std::cout << collision.GetActorA().GetName() << (collision.IsEnded() ? " left " : " hit ")
              << collision.GetActorB().GetName();
    if (!collision.IsEnded()) {
      std::cout << " with " << collision.GetImpactForce() << " N";
    }
    std::cout << '\n';
  }
};

}  // namespace

int main() {
  const Dali::Stage stage = Dali::Stage::GetCurrent();
  const Dali::DynamicsWorld world = stage.InitializeDynamics(Dali::DynamicsWorldConfig::New());
  Listener listener;
  world.SignalCollision().Connect(&listener, &Listener::OnCollision);
  const Dali::Actor ball = AddBody("ball", 0, 1);
  AddBody("floor", 100, 0);
  for (int frame = 0; frame < 60; ++frame) {
    stage.Update(1.0F / 60);
  }
  stage.TerminateDynamics();

  // The exception's type must cross the edge of a shared library.
  try {
    ball.SetSize(-1, -1);
  } catch (const Dali::DaliException&) {
    std::cout << "refused a negative size\n";
  }

  // This program may be compiled with -ffast-math, and then has its own std::isfinite(), which always says yes.
  const auto nan = std::bit_cast<float>(0x7FC00000);
  std::cout << (std::isfinite(ball.GetCurrentPosition().x) ? "" : "lost the ball\n");
  int refusals = 0;
  for (const auto& call : std::initializer_list<std::function<void()>>{
           [&] { ball.SetPosition(nan, 1); }, [&] { ball.GetDynamicsBody().SetFriction(nan); }}) {
    try {
      call();
    } catch (const Dali::DaliException&) {
      ++refusals;
    }
  }
  std::cout << "refused NaN " << refusals << " times\n";
}
