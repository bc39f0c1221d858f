#pragma once

#include <SDL.h>
#include <dali-dynamics/sdl/application.h>

namespace DaliDynamics::Sdl {

/// An SDL window that shows a Cairo image. Lengths come in three units: the system's points, the display's pixels,
/// and the px of the public API.
class Window {
 public:
  explicit Window(const WindowSettings& settings);

  void SetTitle(const std::string& title) { SDL_SetWindowTitle(mWindow.get(), title.c_str()); }
  std::string GetTitle() const { return SDL_GetWindowTitle(mWindow.get()); }
  Vector2 GetSize() const;
  /// The points in one px.
  float GetZoom() const { return mZoom; }
  float GetPixelRatio() const;
  float GetRefreshSeconds() const;
  bool IsMinimized() const { return (SDL_GetWindowFlags(mWindow.get()) & SDL_WINDOW_MINIMIZED) != 0; }

  /// Clears the window, has `paint` draw in px, and shows the result.
  void Draw(const std::function<void(cairo_t*)>& paint);
  /// Call this after the graphics device has lost its textures.
  void DropTexture() { mTexture.reset(); }

 private:
  struct Video {
    Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video() { SDL_QuitSubSystem(SDL_INIT_VIDEO); }
  };

  Vector2 GetPixelSize() const;

  Video mVideo;
  float mZoom;
  std::shared_ptr<SDL_Window> mWindow;
  std::shared_ptr<SDL_Renderer> mRenderer;
  std::shared_ptr<SDL_Texture> mTexture;
  std::optional<Cairo::Image> mImage;
  Vector2 mImageSize;
};

}  // namespace DaliDynamics::Sdl
