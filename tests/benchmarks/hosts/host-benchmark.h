#pragma once

#include <dali-dynamics/dali-dynamics.h>

#include <algorithm>
#include <ctime>
#include <functional>
#include <iomanip>
#include <iostream>
#include <numbers>

// Times a toolkit's adaptor against the core by itself, plus the toolkit moving the same items by itself.
namespace DaliDynamics::Benchmarks {

inline constexpr int SIDE = 20;  // px of each item
inline constexpr int PITCH = 30;
inline constexpr int COLUMNS = 100;

inline Vector2 FindCorner(int index) {
  const int row = index / COLUMNS;
  return {static_cast<float>(index % COLUMNS * PITCH + 5), static_cast<float>(row * PITCH + 5)};
}
inline Vector2 FindWorldSize(int count) { return {COLUMNS * PITCH + 10, FindCorner(count).y + 400}; }

/// A grid of squares in a window that shows none of them, so that painting does not count.
class Screen {
 public:
  Screen() = default;
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  virtual ~Screen() = default;

  /// They are loose, if they have bodies, and bounce as the core's default does.
  virtual void Fill(int count) = 0;
  virtual void Empty() = 0;
  /// For a screen without bodies.
  virtual void Move(int index, const Vector2& corner, float degrees) = 0;
  /// Turns an item that is outside the world.
  virtual void SpinBystander() = 0;
  /// Runs the toolkit's next frame, with one tick of the world.
  virtual void DrawFrame() = 0;
  virtual Actor GetActor(int index) const = 0;
  virtual Stage GetStage() const = 0;
};

/// CPU ms.
inline double Time(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// The same squares, in the core alone.
inline Stage MakeCoreScene(int count) {
  const Stage stage = Stage::New();
  stage.SetSize(FindWorldSize(count));
  stage.InitializeDynamics(DynamicsWorldConfig::NewInterface()).SetBoundary(stage.GetRootLayer());
  for (int index = 0; index < count; ++index) {
    const Actor actor = Actor::New();
    actor.SetSize(SIDE, SIDE);
    actor.SetPosition(Vector3(FindCorner(index) + Vector2(SIDE, SIDE) / 2));
    actor.SetUserData(index);
    actor.EnableDynamics(DynamicsBodyConfig::New());
    stage.Add(actor);
  }
  return stage;
}

enum class Motion : std::uint8_t { ALL_FALL, ONE_SPINS, BYSTANDER_SPINS, MAKING };

struct Cost {
  double core = 0;
  double toolkit = 0;
  double adaptor = 0;
};

inline Cost MeasureMaking(Screen& plain, Screen& physical, int count) {
  const auto cycle = [count](Screen& screen) {
    return Time([&] {
      screen.Fill(count);
      screen.DrawFrame();
      screen.DrawFrame();
      screen.Empty();
    });
  };
  return {Time([count] { MakeCoreScene(count).Update(2.0F / 60); }), cycle(plain), cycle(physical)};
}

inline Cost MeasureFrames(Screen& plain, Screen& physical, int count, Motion motion) {
  constexpr int FRAMES = 90;
  const auto prepare = [motion](const Stage& stage, const std::function<void()>& frame) {
    stage.GetDynamicsWorld().SetGravity({});
    for (int left = 600; left == 600 || (left > 0 && !stage.IsIdle()); --left) {
      frame();
      frame();
    }
    stage.GetDynamicsWorld().SetGravity({0, motion == Motion::ALL_FALL ? 10.0F : 0.0F, 0});
  };
  const auto drive = [motion](const Actor& first, Screen* screen) {
    if (motion == Motion::ONE_SPINS && first) {
      first.GetDynamicsBody().SetAngularVelocity({0, 0, 3});
    } else if (motion == Motion::BYSTANDER_SPINS && screen != nullptr) {
      screen->SpinBystander();
    }
  };
  Cost cost;
  const Stage core = MakeCoreScene(count);
  prepare(core, [&] { core.Update(1.0F / 60); });
  plain.Fill(count);
  plain.DrawFrame();
  for (int frame = 0; frame < FRAMES; ++frame) {
    std::vector<std::pair<int, Transform>> poses;
    cost.core += Time([&] {
      drive(core.GetRootLayer().GetChildAt(0), nullptr);
      core.Update(1.0F / 60);
      for (const Actor& actor : core.GetChangedActors()) {
        poses.emplace_back(static_cast<int>(actor.GetUserData()), actor.GetCurrentTransform());
      }
    });
    cost.toolkit += Time([&] {
      for (const auto& [index, pose] : poses) {
        plain.Move(index, pose.position.GetVectorXY() - Vector2(SIDE, SIDE) / 2,
                   pose.orientation.GetAngleZ().radian * 180 / std::numbers::pi_v<float>);
      }
      drive({}, &plain);
      plain.DrawFrame();
    });
  }
  plain.Empty();

  physical.Fill(count);
  prepare(physical.GetStage(), [&] { physical.DrawFrame(); });
  cost.adaptor = Time([&] {
    for (int frame = 0; frame < FRAMES; ++frame) {
      drive(physical.GetActor(0), &physical);
      physical.DrawFrame();
    }
  });
  physical.Empty();
  return {cost.core / FRAMES, cost.toolkit / FRAMES, cost.adaptor / FRAMES};
}

/// Prints rows of a Markdown table: the least of three runs, in CPU ms.
inline void Report(const char* name, Screen& plain, Screen& physical) {
  struct Case {
    const char* title;
    int count;
    Motion motion;
  };
  std::cout << "| " << name << " | Core | Toolkit | Adaptor | Ratio |\n|---|--:|--:|--:|--:|\n"
            << std::fixed << std::setprecision(2);
  for (const auto& [title, count, motion] :
       {Case{"1,000 falling", 1000, Motion::ALL_FALL}, Case{"One moving among 5,000", 5000, Motion::ONE_SPINS},
        Case{"5,000 idle, while another item spins", 5000, Motion::BYSTANDER_SPINS},
        Case{"Making and destroying 1,000", 1000, Motion::MAKING}}) {
    Cost least{INFINITY, INFINITY, INFINITY};
    for (int run = 0; run < 3; ++run) {
      const Cost cost = motion == Motion::MAKING ? MeasureMaking(plain, physical, count)
                                                 : MeasureFrames(plain, physical, count, motion);
      least = {std::min(least.core, cost.core), std::min(least.toolkit, cost.toolkit),
               std::min(least.adaptor, cost.adaptor)};
    }
    std::cout << "| " << title << " | " << least.core << " | " << least.toolkit << " | " << least.adaptor << " | "
              << least.adaptor / (least.core + least.toolkit) << " |\n"
              << std::flush;
  }
}

}  // namespace DaliDynamics::Benchmarks
