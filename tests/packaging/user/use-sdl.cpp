#include <dali-dynamics/sdl/application.h>

int main() {
  const auto application = DaliDynamics::Sdl::Application::New({.title = "Installed", .size = {64, 64}});
  int status = 1;
  application.Post([&] {
    status = 0;
    application.Quit();
  });
  application.MainLoop();
  return status;
}
