#include <SDL.h>
#include <dali-dynamics/sdl/input.h>

#include "../support/scene-fixture.h"

namespace DaliDynamics::Testing {
namespace {

/// A program with a loop of its own, whose events get the stamp of the frame in which they are pumped.
struct OwnLoop {
  struct Happening {
    double milliseconds;
    Uint32 type;
    int x;
  };

  OwnLoop() {
    SDL_InitSubSystem(SDL_INIT_EVENTS);
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    card.SetSize(40, 40);
    card.SetPosition(100, 100);
    stage.Add(card);
    DragBehavior::New(card).SignalReleased().Connect(
        [this](const DragBehavior&, const Vector3& velocity) { thrown = velocity.x; });
  }
  OwnLoop(const OwnLoop&) = delete;
  OwnLoop& operator=(const OwnLoop&) = delete;
  ~OwnLoop() { SDL_QuitSubSystem(SDL_INIT_EVENTS); }

  static SDL_Event MouseEvent(Uint32 type, int x, Uint32 stamp) {
    SDL_Event event{};
    if (type == SDL_MOUSEMOTION) {
      event.motion = {type, stamp, 0, 0, SDL_BUTTON_LMASK, x, 100, 0, 0};
    } else {
      event.button = {type, stamp, 0, 0, SDL_BUTTON_LEFT, 0, 1, 0, x, 100};
    }
    return event;
  }

  /// The mouse presses at `start`, moves at 1,000 px/s for `length` with a report every `period`, rests, and lifts.
  static std::vector<Happening> Stroke(double start, int length, int period, int rest) {
    std::vector<Happening> happenings{{start, SDL_MOUSEBUTTONDOWN, 100}};
    for (int time = period; time <= length; time += period) {
      happenings.push_back({start + time, SDL_MOUSEMOTION, 100 + time});
    }
    happenings.push_back({happenings.back().milliseconds + rest, SDL_MOUSEBUTTONUP, happenings.back().x});
    return happenings;
  }

  bool hasDeviceTimes = false;  // as with sdl2-compat

  std::optional<float> Play(const std::vector<Happening>& happenings, double frame) {
    double now = 0;
    for (auto next = happenings.begin(); next != happenings.end(); stage.Update(static_cast<float>(frame / 1000))) {
      for (now += frame; next != happenings.end() && next->milliseconds <= now; ++next) {
        SDL_Event event =
            MouseEvent(next->type, next->x, static_cast<Uint32>(hasDeviceTimes ? next->milliseconds : now));
        SDL_PeepEvents(&event, 1, SDL_ADDEVENT, 0, 0);  // unlike SDL_PushEvent, it keeps the stamp
      }
      for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        input.Feed(event);
      }
    }
    return thrown;
  }

  Stage stage = Stage::New();
  Actor card = Actor::New();
  Sdl::Input input{stage};
  std::optional<float> thrown;
};

TEST(Input, AThrowKeepsItsSpeedHoweverSlowTheFramesAre) {
  for (const double frame : {4.0, 1000.0 / 60, 33.0, 42.0, 70.0, 100.0, 150.0}) {
    for (const int period : {1, 4, 8, 16}) {
      for (const double phase : {0.1, 0.4, 0.7, 0.95}) {
        EXPECT_NEAR(OwnLoop().Play(OwnLoop::Stroke(frame * (2 + phase), 560, period, 3), frame).value_or(0), 1000, 150)
            << frame << " ms a frame, " << period << " ms a report, phase " << phase;
      }
    }
  }
}

TEST(Input, SoDoesAFlickThatTakesAboutAFrame) {
  for (const double phase : {0.1, 0.5, 0.9}) {
    EXPECT_NEAR(OwnLoop().Play(OwnLoop::Stroke(80 * (2 + phase), 80, 8, 3), 80).value_or(0), 1000, 150) << phase;
  }
}

TEST(Input, SoDoesOneWithASingleMotionInEachFrame) {
  for (const int frame : {20, 50, 100}) {
    EXPECT_NEAR(OwnLoop().Play(OwnLoop::Stroke(2 * frame, 6 * frame, frame, 1), frame).value_or(0), 1000, 100) << frame;
  }
}

TEST(Input, SoDoesOneWhoseEventsCarryTheDevicesTime) {
  for (const double frame : {7.0, 16.7, 50.0, 100.0}) {
    for (const int period : {1, 4, 8, 16}) {
      OwnLoop loop;
      loop.hasDeviceTimes = true;
      EXPECT_NEAR(loop.Play(OwnLoop::Stroke(203, 320, period, 1), frame).value_or(0), 1000, 50)
          << frame << " " << period;
    }
  }
}

TEST(Input, FractionsOfANotchScrollAtOnceAsATouchpadDoes) {
  const OwnLoop loop;
  const Actor content = Actor::New();
  content.SetSize(40, 4000);
  loop.card.Add(content);
  const Scroller list = Scroller::New(loop.card, content);
  loop.input.Feed(OwnLoop::MouseEvent(SDL_MOUSEMOTION, 100, 0));
  const auto turn = [&](float notches, Uint32 stamp) {
    SDL_Event event{};
    event.wheel.type = SDL_MOUSEWHEEL;
    event.wheel.timestamp = stamp;
    event.wheel.preciseY = -notches;
    loop.input.Feed(event);
  };
  turn(0.5F, 100);
  turn(1, 108);
  EXPECT_NEAR(list.GetCurrentPosition(), 90, 0.01F);
  turn(1, 1000);
  EXPECT_NEAR(list.GetCurrentPosition(), 90, 0.01F);
  EXPECT_NEAR(list.GetTargetPosition(), 150, 0.01F);
}

TEST(Input, WhatIsPutDownIsNotThrown) {
  for (const double frame : {4.0, 1000.0 / 60, 42.0, 100.0}) {
    for (const double phase : {0.1, 0.5, 0.9}) {
      const int rest = 50 + static_cast<int>(frame);  // SDL hides when in a frame the button went up
      EXPECT_EQ(OwnLoop().Play(OwnLoop::Stroke(frame * (2 + phase), 400, 8, rest), frame), 0) << frame << " " << phase;
    }
  }
}

TEST(Input, ItSaysWhatTheStageTookAndMapsAViewport) {
  OwnLoop loop;
  loop.stage.SetSize({200, 400});
  loop.input.SetViewport(Sdl::Viewport{{200, 50}, 0.5F});
  const auto click = [&](int x) {
    const bool taken = loop.input.Feed(OwnLoop::MouseEvent(SDL_MOUSEBUTTONDOWN, x, 0));
    EXPECT_EQ(loop.input.Feed(OwnLoop::MouseEvent(SDL_MOUSEBUTTONUP, x, 0)), taken);
    return taken;
  };
  EXPECT_FALSE(click(100));
  EXPECT_TRUE(click(250));
  EXPECT_FALSE(loop.input.Feed(SDL_Event{}));
  EXPECT_REFUSED(loop.input.SetViewport(Sdl::Viewport{{}, 0}), "scale");
  EXPECT_EQ(loop.input.GetViewport()->scale, 0.5F);
  EXPECT_REFUSED(Sdl::Input{Stage()}, "empty");
}

}  // namespace
}  // namespace DaliDynamics::Testing
