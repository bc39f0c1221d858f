#include "../common/refusal.h"
#include "stage-input.h"

namespace DaliDynamics::Sdl {
namespace {

// The size of the area in which SDL gives a finger's position, as fractions from 0 to 1.
std::optional<Vector2> FindTouchArea(const SDL_Event& event) {
  const bool touches = event.type == SDL_FINGERDOWN || event.type == SDL_FINGERMOTION || event.type == SDL_FINGERUP;
  SDL_Window* window = touches ? SDL_GetWindowFromID(event.tfinger.windowID) : nullptr;
  if (window == nullptr) {
    return std::nullopt;
  }
  int width = 0;
  int height = 0;
  if (SDL_Renderer* renderer = SDL_GetRenderer(window)) {
    SDL_RenderGetLogicalSize(renderer, &width, &height);
  }
  if (width == 0) {
    SDL_GetWindowSize(window, &width, &height);
  }
  return Vector2(static_cast<float>(width), static_cast<float>(height));
}

}  // namespace

Input::Input(const Stage& stage) : mInput(std::make_shared<StageInput>()) {
  Adaptor::RequireHandle("Input::Input", "stage", stage);
  mInput->SetStage(stage);
}

bool Input::Feed(const SDL_Event& event) const {
  const std::shared_ptr<StageInput> input = mInput;  // a slot may drop this handle
  const Stage& stage = input->GetStage();
  return input->Feed(event, {FindTouchArea(event).value_or(stage.GetSize()), 1, stage.GetFrameCount()});
}

void Input::SetViewport(const std::optional<Viewport>& viewport) const {
  mInput->SetViewport("Input::SetViewport", viewport);
}

std::optional<Viewport> Input::GetViewport() const { return mInput->GetViewport(); }

}  // namespace DaliDynamics::Sdl
