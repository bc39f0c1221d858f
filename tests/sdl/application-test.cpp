#include <SDL.h>
#include <sys/resource.h>

#include <thread>

#include "window-fixture.h"

namespace DaliDynamics::Testing {
namespace {

using Sdl::Application;

struct Window : WindowTest {
  Actor Draggable(const Vector2& position) const {
    world.SetGravity({});
    Actor box = Box("box", Vector3(position), {40, 40, 40});
    DragBehavior::New(box);
    return box;
  }

  // Presses there and moves, waits for the actor to follow to a point of the stage, and lets go.
  void ExpectDrag(const std::string& from, const std::string& to, const Actor& actor, const Vector3& goal) {
    User(from + "mousedown 1" + to);
    RunUntil([&] { return (actor.GetCurrentPosition() - goal).Length() < 1; });
    User("mouseup 1");
    RunUntil([&] { return Lifted(); });
  }

  // Xvfb has no touch screen, so fingers are put into SDL's queue.
  static void Touch(Uint32 type, SDL_FingerID finger, float x, float y) {
    SDL_Event event{};
    event.tfinger.type = type;
    event.tfinger.touchId = 7;
    event.tfinger.fingerId = finger;
    event.tfinger.x = x;
    event.tfinger.y = y;
    SDL_PushEvent(&event);
  }

  static long CountWakeUps() {
    rusage usage{};
    getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_nvcsw;
  }
};

TEST_F(Window, AnIdleWindowDrawsNoFramesAndSleeps) {
  Floor(300);
  Ball("ball", {200, 270, 0});
  std::uint64_t frames = 0;
  long wakeUps = 0;
  stage.SignalIdle().Connect([&](const Stage&) {
    application->Post([&] {
      frames = application->GetFrameCount();
      wakeUps = CountWakeUps();
      application->Post([&] { application->Quit(); }, 1);
    });
  });
  application->MainLoop();
  EXPECT_GT(frames, 2U);
  EXPECT_EQ(application->GetFrameCount() - frames, 0U);
  EXPECT_LT(CountWakeUps() - wakeUps, 10);  // polling once a frame would make 60
}

TEST_F(Window, ItSleepsThroughATimer) {
  const Animation timer = Animation::New(stage, 1);
  timer.SignalFinished().Connect([&](const Animation&) { application->Quit(); });
  timer.Play();
  const std::uint64_t frames = application->GetFrameCount();
  const auto start = std::chrono::steady_clock::now();
  application->MainLoop();
  EXPECT_GT(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(900));
  EXPECT_LT(application->GetFrameCount() - frames, 8U);
}

TEST_F(Window, AWakeResumesItWithoutCatchingUp) {
  Floor(300);
  const Actor ball = Ball("ball", {200, 290, 0});
  std::vector<float> steps;
  int idles = 0;
  stage.SignalIdle().Connect([&](const Stage&) {
    if (++idles == 2) {
      application->Quit();
      return;
    }
    application->Post(
        [&] {
          application->SignalUpdate().Connect([&](const Application&, float seconds) { steps.push_back(seconds); });
          ball.SetPosition(100, 270);
        },
        0.2F);
  });
  application->MainLoop();
  EXPECT_NEAR(ball.GetCurrentPosition().y, 290, 0.5F);
  EXPECT_FLOAT_EQ(steps.at(0), TICK);
}

TEST_F(Window, TheMouseDragsABodyThatSleeps) {
  const Actor box = Draggable({100, 100});
  RunUntil([&] { return stage.IsIdle(); });
  ExpectDrag(MoveTo(100, 100), MoveTo(300, 200), box, {300, 200, 0});
  EXPECT_EQ(pointers.front().position, Vector2(100, 100));
  EXPECT_EQ(pointers.back().position, Vector2(300, 200));
  EXPECT_GT(pointers.back().seconds, pointers.front().seconds);
  EXPECT_GE(consumedCount, 2);
}

TEST_F(Window, HoveringAndOtherButtonsAreNoGesture) {
  User(MoveTo(10, 10) + MoveTo(20, 20) + "click 3 click 1");
  RunUntil([&] { return Lifted(); });
  EXPECT_EQ(pointers.size(), 2U);
  EXPECT_EQ(consumedCount, 0);
}

TEST_F(Window, AViewportMapsThePointerAndLeavesTheStagesSize) {
  application->SetViewport(Sdl::Viewport{{100, 50}, 0.5F});
  stage.SetSize({500, 400});
  ExpectDrag(MoveTo(150, 100), MoveTo(250, 150), Draggable({100, 100}), {300, 200, 0});
  EXPECT_EQ(stage.GetSize(), Vector2(500, 400));
}

TEST_F(Window, AHighDpiWindowHasMorePixelsAndTheSamePx) {
  setenv("GDK_SCALE", "2", 1);
  Open({});
  unsetenv("GDK_SCALE");
  EXPECT_EQ(application->GetPixelRatio(), 2);
  EXPECT_EQ(stage.GetSize(), Vector2(400, 300));
  std::uint32_t shown = 0;
  application->SignalPaint().Connect([&](const Application&, cairo_t* context) {
    cairo_surface_t* surface = cairo_get_target(context);
    ASSERT_EQ(cairo_image_surface_get_width(surface), 800);
    cairo_surface_flush(surface);
    shown = reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(surface))[400 * 800 + 600];
  });
  const Actor box = Draggable({100, 100});
  box.SetColor(Color::RED);
  ExpectDrag(MoveTo(200, 200), MoveTo(600, 400), box, {300, 200, 0});
  EXPECT_EQ(shown, 0xFFFF0000);
}

TEST_F(Window, FingersHaveTheirOwnIdsAndLosingFocusInterruptsThem) {
  const Actor left = Draggable({100, 150});
  const Actor right = Draggable({300, 150});
  Touch(SDL_FINGERDOWN, 9000000001, 0.25F, 0.5F);
  Touch(SDL_FINGERDOWN, 9000000002, 0.75F, 0.5F);
  Touch(SDL_FINGERMOTION, 9000000001, 0.25F, 0.25F);
  Touch(SDL_FINGERMOTION, 9000000002, 0.75F, 0.75F);
  RunUntil([&] { return left.GetCurrentPosition().y < 76 && right.GetCurrentPosition().y > 224; });
  Touch(SDL_FINGERUP, 9000000001, 0.25F, 0.25F);
  SDL_Event focusLost{};
  focusLost.window.type = SDL_WINDOWEVENT;
  focusLost.window.event = SDL_WINDOWEVENT_FOCUS_LOST;
  SDL_PushEvent(&focusLost);
  RunUntil([&] { return pointers.size() == 6; });
  EXPECT_EQ(pointers[4].id, 1);
  EXPECT_EQ(pointers[4].state, PointerEvent::UP);
  EXPECT_EQ(pointers[5].id, 2);
  EXPECT_EQ(pointers[5].state, PointerEvent::INTERRUPTED);
}

TEST_F(Window, KeysArriveByName) {
  User("windowfocus --sync %1");
  RunFor(0.3F);  // SDL takes the focus after a delay
  Xdotool("key Left key space key a");
  RunUntil([&] { return keys.size() == 6; });
  EXPECT_EQ(keys, (Log{"Left down", "Left up", "Space down", "Space up", "A down", "A up"}));
}

TEST_F(Window, TheStageAndItsBoundaryFollowAResize) {
  world.SetBoundary(stage.GetRootLayer());
  const Actor ball = Ball("ball", {200, 290, 0});
  Vector2 announced;
  application->SignalResize().Connect([&](const Application&, const Vector2& size) { announced = size; });
  User("windowsize %1 500 350");
  RunUntil([&] { return announced != Vector2() && stage.IsIdle(); });
  EXPECT_EQ(announced, Vector2(500, 350));
  EXPECT_EQ(stage.GetSize(), announced);
  EXPECT_NEAR(ball.GetCurrentPosition().y, 340, 0.5F);
}

TEST_F(Window, PausedItDrawsNothingAndAStepIsOneTick) {
  Ball("ball", {200, 0, 0});
  int ticks = 0;
  world.SignalTick().Connect([&](const DynamicsWorld&, float) { ++ticks; });
  application->SetPaused(true);
  const std::uint64_t frames = application->GetFrameCount();
  RunFor(0.3F);
  EXPECT_EQ(ticks, 0);
  EXPECT_LE(application->GetFrameCount(), frames + 2);  // the loop's first, and the window's first exposure
  application->Step();
  application->Step();
  RunUntil([&] { return ticks > 0; });
  RunFor(0.1F);
  EXPECT_EQ(ticks, 2);
  application->SetPaused(false);
  RunUntil([&] { return ticks > 5; });
}

TEST_F(Window, AnotherThreadCanUnblockIt) {
  Log order;
  application->SignalInit().Connect([&](const Application&) { order.emplace_back("init"); });
  application->SignalTerminate().Connect([&](const Application&) { order.emplace_back("terminate"); });
  std::thread worker([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    application->Post([&] {
      order.emplace_back("task");
      application->Quit();
    });
  });
  application->MainLoop();
  worker.join();
  EXPECT_EQ(order, (Log{"init", "task", "terminate"}));
}

TEST_F(Window, ClosingItEndsTheLoopAndSoDoesAnException) {
  application->Post([&] { application->MainLoop(); });
  EXPECT_THROW(application->MainLoop(), DaliException);
  SDL_Event close{};
  close.type = SDL_QUIT;
  SDL_PushEvent(&close);
  EXPECT_NO_THROW(application->MainLoop());
}

TEST_F(Window, BadInputIsRefused) {
  EXPECT_THROW(application->SetStage({}), DaliException);
  EXPECT_THROW(application->Post({}), DaliException);
  EXPECT_THROW(application->Post([] {}, NAN), DaliException);
  EXPECT_THROW(application->SetViewport(Sdl::Viewport{{}, 0}), DaliException);
  EXPECT_FALSE(application->GetViewport());
  application.reset();
  EXPECT_THROW(Application::New({.size = {0, 100}}), DaliException);
  EXPECT_THROW(Application::New({.zoom = -1}), DaliException);
}

TEST_F(Window, WhereSdlCannotWaitAnIdleWindowLooksTwentyTimesASecond) {
  setenv("SDL_VIDEODRIVER", "dummy", 1);
  Open({});
  setenv("SDL_VIDEODRIVER", "x11", 1);
  RunUntil([&] { return stage.IsIdle(); });
  const long before = CountWakeUps();
  RunFor(2);
  EXPECT_LT(CountWakeUps() - before, 100);  // 32 in the first quarter of a second and 35 after it; SDL would make 2,000
}

TEST_F(Window, AThrowThatLeavesTheWindowGoesOnInSlowFrames) {
  SDL_SetHint("SDL_MOUSE_AUTO_CAPTURE", "0");  // as before SDL 2.0.22
  User("windowfocus --sync %1");
  RunFor(0.3F);
  Vector3 thrown;
  DragBehavior::New(Draggable({300, 100})).SignalReleased().Connect([&](const DragBehavior&, const Vector3& velocity) {
    thrown = velocity;
  });
  application->SignalPaint().Connect([](const Application&, cairo_t*) { SDL_Delay(100); });
  std::string stroke = MoveTo(300, 100) + "mousedown 1";
  for (int x = 305; x <= 600; x += 5) {
    stroke += MoveTo(x, 100) + "sleep 0.008";
  }
  const std::jthread user([&] { User(stroke + " mouseup 1"); });
  RunUntil([&] { return Lifted(); });
  SDL_SetHint("SDL_MOUSE_AUTO_CAPTURE", "1");
  EXPECT_EQ(pointers.back().position, Vector2(600, 100));
  EXPECT_GT(thrown.x, 0);
  EXPECT_EQ(SDL_GetWindowFlags(SDL_GetKeyboardFocus()) & SDL_WINDOW_MOUSE_CAPTURE, 0U);
}

TEST_F(Window, OtherButtonsAndTheWheelArriveWithTheirModifiers) {
  User("windowfocus --sync %1");
  RunFor(0.3F);
  std::vector<Sdl::ButtonEvent> buttons;
  std::vector<Sdl::Modifiers> held;
  std::optional<WheelEvent> wheel;
  application->SignalButton().Connect([&](const Application& sender, const Sdl::ButtonEvent& button) {
    buttons.push_back(button);
    held.push_back(sender.GetModifiers());
  });
  application->SignalWheel().Connect([&](const Application& sender, const WheelEvent& event, bool consumed) {
    wheel = event;
    held.push_back(sender.GetModifiers());
    EXPECT_FALSE(consumed);
  });
  User(MoveTo(30, 40));
  Xdotool("keydown shift mousedown 3 keyup shift mouseup 3 keydown ctrl click 5 keyup ctrl");
  RunUntil([&] { return keys.size() == 4; });
  ASSERT_EQ(buttons.size(), 2U);
  EXPECT_EQ(buttons[0].button, Sdl::ButtonEvent::RIGHT);
  EXPECT_TRUE(buttons[0].pressed && !buttons[1].pressed);
  EXPECT_EQ(buttons[0].position, Vector2(30, 40));
  EXPECT_EQ(wheel.value().distance, Vector2(0, 60));
  EXPECT_EQ(held, (std::vector<Sdl::Modifiers>{{.shift = true}, {}, {.control = true}}));
}

TEST_F(Window, TheWheelScrollsTheListUnderTheMouse) {
  const Actor viewport = Actor::New();
  const Actor content = Actor::New();
  viewport.SetPosition(200, 150);
  viewport.SetSize(100, 100);
  content.SetSize(100, 1000);
  viewport.Add(content);
  stage.Add(viewport);
  const Scroller list = Scroller::New(viewport, content);
  User(MoveTo(200, 150) + "click 5 click 5");
  RunUntil([&] { return list.GetCurrentPosition() == 120; });
}

}  // namespace
}  // namespace DaliDynamics::Testing
