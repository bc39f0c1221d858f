#include <dali-dynamics/internal/dynamics/dynamics-service.h>
#include <dali-dynamics/internal/geometry/bullet-precision.h>
#include <dali-dynamics/public-api/stage.h>

namespace DaliDynamics {

using Internal::Call;
using Internal::Change;
using Internal::DynamicsService;
using Internal::Scene;

DynamicsWorld Stage::InitializeDynamics(DynamicsWorldConfig config) const {
  const Change call("Stage::InitializeDynamics");
  auto& scene = call.Edit<Scene>(*this);
  const Internal::WorldSettings& settings = call.Get<Internal::WorldConfigState>(config, "config").settings;
  auto& service = scene.Use<DynamicsService>();
  if (service.GetWorld() == nullptr) {
    if (settings.type == DynamicsWorldConfig::RIGID && scene.softBodyCount > 0) {
      call.Refuse("config is RIGID, but the stage has a soft body; its type must be SOFT");
    }
    if (settings.type == DynamicsWorldConfig::SOFT && !settings.IsTuned()) {
      call.Refuse("config is SOFT and STOCK, but soft bodies are solved by the tuned solver; its tuning must be TUNED");
    }
    Internal::RequireSinglePrecisionBullet(call);
    service.Initialize(settings);
  }
  return service.GetWorld()->Handle();
}

DynamicsWorld Stage::GetDynamicsWorld() const {
  return Internal::HandleTo<DynamicsWorld>(FindWorld(Call("Stage::GetDynamicsWorld").Get<Scene>(*this)));
}

void Stage::TerminateDynamics() const {
  const Change call("Stage::TerminateDynamics");
  const auto scene = Share(call.Edit<Scene>(*this));  // a slot may drop the last handle
  if (FindWorld(*scene) == nullptr) {
    return;
  }
  const auto terminate = [&scene] { scene->Use<DynamicsService>().Terminate(); };
  if (scene->IsUpdating()) {
    terminate();
  } else {
    scene->RunUpdate(terminate);
  }
}

}  // namespace DaliDynamics
