#include <dali-dynamics/cairo/gif-writer.h>
#include <dali-dynamics/cairo/painter.h>
#include <dali-dynamics/public-api/limits.h>

#include "composer.h"
#include "context.h"
#include "output-file.h"
#include "output.h"

namespace DaliDynamics::Cairo {
namespace {

using Adaptor::Refuse;
using Adaptor::RequireHandle;
using Adaptor::RequireRange;

void RequireColor(const char* call, const std::string& argument, const Vector4& color) {
  for (const float channel : {color.r, color.g, color.b, color.a}) {
    RequireRange(call, "a channel of " + argument, channel, 0, 1);
  }
}

Vector2 RequireSize(const char* call, const Stage& stage) {
  RequireHandle(call, "stage", stage);
  const Vector2 size = stage.GetSize();
  if (size.x <= 0 || size.y <= 0) {
    Refuse(call, "the stage is ", size.x, " by ", size.y, " px, but needs a size from Stage::SetSize()");
  }
  return size;
}

}  // namespace

struct Painter::State : Style {};

Painter::Painter() : mState(std::make_shared<State>()) {}

void Painter::SetBackground(const Vector4& color) const {
  RequireColor("Painter::SetBackground", "color", color);
  mState->background = color;
}

Vector4 Painter::GetBackground() const { return mState->background; }

void Painter::SetFont(const std::string& families) const {
  RequireFamilies("Painter::SetFont", families);
  mState->typesetter.families = families;
}

std::string Painter::GetFont() const { return mState->typesetter.families; }

void Painter::SetCamera(const Camera& camera) const {
  RequireRange("Painter::SetCamera", "yaw", camera.yaw.degree, -1e6, 1e6);
  RequireRange("Painter::SetCamera", "pitch", camera.pitch.degree, -1e6, 1e6);
  RequireRange("Painter::SetCamera", "distance", camera.distance, 0, Limits::COORDINATE);
  mState->camera = camera;
}

Camera Painter::GetCamera() const { return mState->camera; }

void Painter::SetLook(const Actor& actor, const Look& look) const {
  constexpr const char* CALL = "Painter::SetLook";
  RequireHandle(CALL, "actor", actor);
  RequireRange(CALL, "cornerRadius", look.cornerRadius, 0, Limits::COORDINATE);
  RequireRange(CALL, "outlineWidth", look.outlineWidth, 0, Image::MAX_SIDE);
  RequireRange(CALL, "labelSize", look.labelSize, 0, Image::MAX_SIDE);
  RequireRange(CALL, "imageFit", static_cast<int>(look.imageFit), 0, static_cast<int>(Fit::STRETCH));
  RequireColor(CALL, "outlineColor", look.outlineColor);
  RequireColor(CALL, "labelColor", look.labelColor.value_or(Color::WHITE));
  for (const Vector4& color : look.triangleColors) {
    RequireColor(CALL, "triangleColors", color);
  }
  mState->looks.Set(actor, look);
}

Look Painter::GetLook(const Actor& actor) const {
  RequireHandle("Painter::GetLook", "actor", actor);
  return mState->looks.Get(actor);
}

void Painter::Paint(const Stage& stage, cairo_t* context) const {
  RequireHandle("Painter::Paint", "stage", stage);
  if (context == nullptr || cairo_status(context) != CAIRO_STATUS_SUCCESS) {
    Refuse("Painter::Paint", "context is null or in its error state, but must be ready to draw: ",
           cairo_status_to_string(context == nullptr ? CAIRO_STATUS_NULL_POINTER : cairo_status(context)));
  }
  const View view(context);
  PaintDrawing(Compose(stage, view, *mState), view, *mState, context);
  RequireCairoSuccess("Painter::Paint", cairo_status(context));
}

Image Painter::Render(const Stage& stage, float scale) const {
  Image image(RequireSize("Painter::Render", stage), scale);
  Paint(stage, image.GetContext());
  return image;
}

void Painter::WritePng(const Stage& stage, const std::filesystem::path& path, float scale) const {
  RequireSize("Painter::WritePng", stage);
  Render(stage, scale).WritePng(path);
}

void Painter::WriteSvg(const Stage& stage, const std::filesystem::path& path) const {
  constexpr const char* CALL = "Painter::WriteSvg";
  const Vector2 size = RequireSize(CALL, stage);
  const std::string svg = MakeSvg(Compose(stage, View(size), *mState), *mState, size);
  WriteOutput(CALL, path, svg);
}

void Painter::RecordGif(const Stage& stage, const std::filesystem::path& path, float maxSeconds, float scale) const {
  constexpr float FRAME = 0.04F;
  constexpr float PAUSE_BEFORE_REPEAT = 1;
  RequireSize("Painter::RecordGif", stage);
  RequireRange("Painter::RecordGif", "maxSeconds", maxSeconds, 0, 3600);
  Image image = Render(stage, scale);
  GifWriter gif(path);
  bool moving = true;
  for (long left = std::lround(maxSeconds / FRAME); left > 0 && moving; --left) {
    gif.AddFrame(image, FRAME);
    moving = stage.Update(FRAME);
    image = Render(stage, scale);
  }
  gif.AddFrame(image, PAUSE_BEFORE_REPEAT);
  gif.Finish();
}

}  // namespace DaliDynamics::Cairo
