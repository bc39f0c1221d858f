#pragma once

#include <dali-dynamics/cairo/painter.h>
#include <dali-dynamics/sdl/button-event.h>
#include <dali-dynamics/sdl/input.h>
#include <dali-dynamics/sdl/key-event.h>

#include <functional>
#include <optional>

namespace DaliDynamics::Sdl {

/// Describes a window.
struct WindowSettings {
  std::string title = "DaliDynamics";  ///< in UTF-8
  Vector2 size{800, 600};              ///< in logical px; see Application::GetPixelRatio()
  bool resizable = true;               ///< by the user
  float zoom = 0;  ///< multiplies the system's own scale factor; 0 means GDK_SCALE on X11, and 1 elsewhere
};

/// A window and its main loop, as DALi's Application. It feeds the mouse and fingers to a stage, updates and paints it
/// at the display's rate, and blocks while it is idle. Copies share the window, which closes with the last one. Create
/// only one at a time, and use it on the main thread; only Post() and Quit() may be called from others.
class DALI_DYNAMICS_API Application {
 public:
  /// Opens a window on Stage::GetCurrent(). Throws a DaliException with the reason if there is no display.
  static Application New(const WindowSettings& settings = {});
  /// For DALi's pointer spelling.
  const Application* operator->() const { return this; }

  /// Runs until Quit(), or until the window is closed. An exception from a slot ends it and is passed on.
  void MainLoop() const;
  /// Makes MainLoop() return.
  void Quit() const;
  /// Calls a function from the main loop, after a delay of at most a day. Waiting does not keep an idle stage drawing.
  void Post(std::function<void()> task, float delaySeconds = 0) const;

  /// Shows another stage. Gestures on the old one are interrupted.
  void SetStage(const Stage& stage) const;
  /// See SetStage().
  Stage GetStage() const;
  /// Paints with another painter.
  void SetPainter(const Cairo::Painter& painter) const;
  /// The painter in use. Changing its settings does not redraw the window, so call RequestFrame() afterwards.
  Cairo::Painter GetPainter() const;
  /// Places and scales the stage within the window; the stage then keeps its own size. Default: none, so the stage
  /// takes the window's size.
  void SetViewport(const std::optional<Viewport>& viewport) const;
  /// See SetViewport().
  std::optional<Viewport> GetViewport() const;
  /// In UTF-8.
  void SetTitle(const std::string& title) const;
  /// See SetTitle().
  std::string GetTitle() const;
  /// In px.
  Vector2 GetWindowSize() const;
  /// Device pixels per logical px, such as 2 on a high-DPI display.
  float GetPixelRatio() const;
  /// The modifier keys that are held. In a slot of an input signal, those that were held at that event.
  Modifiers GetModifiers() const;

  /// Stops updating the stage, and blocks as if it were idle. Default: false.
  void SetPaused(bool paused) const;
  /// See SetPaused().
  bool IsPaused() const;
  /// Pauses, and has the next frame run one more tick.
  void Step() const;
  /// Asks for one more frame, for a change that the stage does not know of.
  void RequestFrame() const;
  /// How many frames it has drawn.
  std::uint64_t GetFrameCount() const;

  /// As MainLoop() starts. The stage has its size by then.
  Signal<void(Application)>& SignalInit() const;
  /// As MainLoop() returns.
  Signal<void(Application)>& SignalTerminate() const;
  /// The window has a new size, in px.
  Signal<void(Application, Vector2)>& SignalResize() const;
  /// Each press, repeat and release of a key.
  Signal<void(Application, KeyEvent)>& SignalKey() const;
  /// Each event of the left button (id 0) and of each finger (ids from 1), in the window's px. It fires after the stage
  /// got the event; `consumed` is the result of Stage::FeedPointer().
  Signal<void(Application, PointerEvent, bool consumed)>& SignalPointer() const;
  /// Each button of the mouse, the left one included.
  Signal<void(Application, ButtonEvent)>& SignalButton() const;
  /// Each event of the wheel or the touchpad, in the window's px. It fires after the stage got the event; `consumed` is
  /// the result of Stage::FeedWheel().
  Signal<void(Application, WheelEvent, bool consumed)>& SignalWheel() const;
  /// Before each Stage::Update().
  Signal<void(Application, float seconds)>& SignalUpdate() const;
  /// After the stage is painted: draw over it, in the window's px.
  Signal<void(Application, cairo_t*)>& SignalPaint() const;

 private:
  struct State;
  explicit Application(std::shared_ptr<State> state) : mState(std::move(state)) {}

  std::shared_ptr<State> mState;
};

}  // namespace DaliDynamics::Sdl
