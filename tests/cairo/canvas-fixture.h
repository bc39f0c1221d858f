#pragma once

#include <dali-dynamics/cairo/painter.h>
#include <unistd.h>

#include <numbers>

#include "../support/scene-fixture.h"

namespace DaliDynamics::Testing {

inline constexpr float PI = std::numbers::pi_v<float>;

/// A stage of 200 by 200 px, a painter with no background, and a folder for files.
struct Canvas : TestScene {
  explicit Canvas(bool planar = true) : TestScene(planar) {
    stage.SetSize({200, 200});
    painter.SetBackground(Color::TRANSPARENT);
    std::filesystem::create_directories(folder);
  }
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  ~Canvas() { std::filesystem::remove_all(folder); }

  /// An actor with no body.
  Actor Panel(const Vector2& position, const Vector2& size, const Vector4& color = Color::WHITE) const {
    Actor actor = Actor::New();
    actor.SetPosition(position.x, position.y);
    actor.SetSize(size);
    actor.SetColor(color);
    stage.Add(actor);
    return actor;
  }
  /// A static body in the middle, whose actor has no size of its own.
  Actor Show(const DynamicsShape& shape) const {
    Actor actor = Box("shape", {100, 100, 0}, {}, 0);
    actor.GetDynamicsBody().SetShape(shape);
    return actor;
  }

  /// The painted area, in px².
  float Coverage(float scale = 1) const {
    const Cairo::Image image = painter.Render(stage, scale);
    double sum = 0;
    for (const std::uint32_t pixel : image.GetPixels()) {
      sum += pixel >> 24U;
    }
    return static_cast<float>(sum / 255) / (scale * scale);
  }
  Vector4 At(int x, int y) const { return painter.Render(stage).GetPixel(x, y); }

  Cairo::Painter painter;
  std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("dali-dynamics-cairo-" + std::to_string(getpid()));
};

}  // namespace DaliDynamics::Testing
