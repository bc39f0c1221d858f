#pragma once

#include <dali-dynamics/sdl/application.h>

#include <cstdlib>

#include "../support/scene-fixture.h"
#include "../support/xdotool.h"

namespace DaliDynamics::Testing {

/// A window of 400 by 300 px on a planar world, with a log of its input, and xdotool for a user.
struct WindowTest : ::testing::Test, TestScene {
  WindowTest() : TestScene(true) {}

  void SetUp() override {
    ASSERT_NE(std::getenv("DALI_DYNAMICS_OWN_DISPLAY"), nullptr) << "These tests move the pointer: run them by ctest.";
    Open({});
  }

  void Open(Sdl::WindowSettings settings) {
    settings.title = "under-test";
    settings.size = {400, 300};
    application.reset();
    application = Sdl::Application::New(settings);
    application->SetStage(stage);
    application->SignalPointer().Connect([this](const Sdl::Application&, const PointerEvent& event, bool consumed) {
      pointers.push_back(event);
      consumedCount += consumed ? 1 : 0;
    });
    application->SignalKey().Connect([this](const Sdl::Application&, const Sdl::KeyEvent& key) {
      keys.push_back(key.name + (key.state == Sdl::KeyEvent::UP ? " up" : " down"));
    });
    RunUntil([this] { return application->GetFrameCount() > 0; });
  }

  void RunFor(float seconds) const {
    application->Post([this] { application->Quit(); }, seconds);
    application->MainLoop();
  }

  /// Runs one main loop until the condition holds, and fails if that takes half a minute.
  void RunUntil(const std::function<bool()>& condition) const {
    int triesLeft = 3000;
    std::function<void()> check = [&] {
      if (condition() || --triesLeft == 0) {
        application->Quit();
      } else {
        application->Post(check, 0.01F);
      }
    };
    application->Post(check);
    application->MainLoop();
    ASSERT_GT(triesLeft, 0) << "what was waited for never happened";
  }

  bool Lifted() const { return !pointers.empty() && pointers.back().state == PointerEvent::UP; }

  std::optional<Sdl::Application> application;
  std::vector<PointerEvent> pointers;
  int consumedCount = 0;
  Log keys;
};

}  // namespace DaliDynamics::Testing
