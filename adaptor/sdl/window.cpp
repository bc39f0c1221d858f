#include "window.h"

#include <algorithm>

#include "../common/refusal.h"

namespace DaliDynamics::Sdl {
namespace {

constexpr const char* NEW = "Application::New";

template <typename Object>
std::shared_ptr<Object> Own(Object* object, void (*destroy)(Object*), const char* call) {
  if (object == nullptr) {
    Adaptor::Refuse(call, "SDL failed: ", SDL_GetError());
  }
  return {object, destroy};
}

// X11 scales nothing itself, so desktops tell their programs the factor.
float DesktopZoom() {
  const char* scale = SDL_getenv("GDK_SCALE");
  const bool x11 = std::string_view(SDL_GetCurrentVideoDriver()) == "x11";
  return x11 && scale != nullptr ? static_cast<float>(std::clamp(SDL_atoi(scale), 1, 8)) : 1;
}

}  // namespace

Window::Video::Video() {
  // SDL's defaults suit games, not user interfaces. Variables in the environment still override these.
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1", SDL_HINT_DEFAULT);
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0", SDL_HINT_DEFAULT);
  SDL_SetHintWithPriority(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1", SDL_HINT_DEFAULT);
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
    Adaptor::Refuse(NEW, "there is no display: ", SDL_GetError());
  }
  // Without a display SDL falls back on a window that nobody can see or close.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if ((driver == "offscreen" || driver == "dummy") && SDL_getenv("SDL_VIDEODRIVER") == nullptr) {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    Adaptor::Refuse(NEW, "there is no display: set DISPLAY or WAYLAND_DISPLAY, or SDL_VIDEODRIVER=offscreen");
  }
}

Window::Window(const WindowSettings& settings) : mZoom(settings.zoom > 0 ? settings.zoom : DesktopZoom()) {
  const Vector2 points = settings.size * mZoom;
  Adaptor::RequireRange(NEW, "the width times the zoom", points.x, 1, Cairo::Image::MAX_SIDE);
  Adaptor::RequireRange(NEW, "the height times the zoom", points.y, 1, Cairo::Image::MAX_SIDE);
  const Uint32 flags = SDL_WINDOW_ALLOW_HIGHDPI | (settings.resizable ? SDL_WINDOW_RESIZABLE : 0);
  mWindow = Own(SDL_CreateWindow(settings.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                 static_cast<int>(points.x), static_cast<int>(points.y), flags),
                SDL_DestroyWindow, NEW);
  mRenderer = Own(SDL_CreateRenderer(mWindow.get(), -1, SDL_RENDERER_PRESENTVSYNC), SDL_DestroyRenderer, NEW);
  // Otherwise an input method may swallow the keys.
  SDL_StopTextInput();
}

Vector2 Window::GetSize() const {
  int width = 0;
  int height = 0;
  SDL_GetWindowSize(mWindow.get(), &width, &height);
  return Vector2(static_cast<float>(width), static_cast<float>(height)) / mZoom;
}

Vector2 Window::GetPixelSize() const {
  int width = 0;
  int height = 0;
  SDL_GetRendererOutputSize(mRenderer.get(), &width, &height);
  return {static_cast<float>(std::max(width, 1)), static_cast<float>(std::max(height, 1))};
}

float Window::GetPixelRatio() const { return GetPixelSize().x / GetSize().x; }

float Window::GetRefreshSeconds() const {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(mWindow.get()), &mode);
  return 1 / static_cast<float>(mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}

void Window::Draw(const std::function<void(cairo_t*)>& paint) {
  if (const Vector2 size = GetPixelSize(); !mTexture || size != mImageSize) {
    mImage.emplace(size);
    mImageSize = size;
    mTexture = Own(SDL_CreateTexture(mRenderer.get(), SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                     mImage->GetWidth(), mImage->GetHeight()),
                   SDL_DestroyTexture, "Application::MainLoop");
  }
  // A context of its own for each frame, so that nothing a slot leaves behind reaches the next.
  const std::shared_ptr<cairo_t> context(cairo_create(cairo_get_target(mImage->GetContext())), cairo_destroy);
  cairo_paint(context.get());
  cairo_scale(context.get(), GetPixelRatio(), GetPixelRatio());
  paint(context.get());

  const int bytesInRow = mImage->GetWidth() * static_cast<int>(sizeof(std::uint32_t));
  SDL_UpdateTexture(mTexture.get(), nullptr, mImage->GetPixels().data(), bytesInRow);
  SDL_RenderClear(mRenderer.get());
  SDL_RenderCopy(mRenderer.get(), mTexture.get(), nullptr, nullptr);
  SDL_RenderPresent(mRenderer.get());
}

}  // namespace DaliDynamics::Sdl
