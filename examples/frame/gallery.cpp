#include "gallery.h"

#include <iomanip>
#include <iostream>

#include "gallery-panel.h"
#include "playback.h"
#include "recording.h"

namespace Examples {
namespace {

class Gallery : public ConnectionTracker {
 public:
  explicit Gallery(const Example& first) {
    mApplication.SignalResize().Connect(this, [this](const Sdl::Application&, const Vector2&) { PlaceScene(); });
    mApplication.SignalKey().Connect(this, &Gallery::OnKey);
    mApplication.SignalPointer().Connect(this, &Gallery::OnPointer);
    mApplication.SignalUpdate().Connect(this, &Gallery::OnUpdate);
    mApplication.SignalPaint().Connect(this, &Gallery::OnPaint);
    Open(first);
  }

  void Run() const { mApplication.MainLoop(); }

 private:
  void Open(const Example& example, bool playScript = false) {
    auto scene = std::make_unique<Scene>(example.size, std::cout);
    example.build(*scene);
    mExample = &example;
    PlaceScene();
    // The old scene hears of its interrupted gestures here, so it dies only afterwards.
    mApplication.SetStage(scene->stage);
    mApplication.SetPainter(scene->painter);
    mApplication.SetTitle(example.title + " - DaliDynamics");
    mScene = std::move(scene);
    mPlayingScript = playScript;
    mGestures.clear();
    mLog.clear();
    ShowDebugOverlay(mScene->stage, mDebug);
    if (const DynamicsWorld world = mScene->stage.GetDynamicsWorld()) {
      world.SignalCollision().Connect(this, &Gallery::OnCollision);
    }
  }

  void OpenNeighbour(bool next) {
    const auto& all = GetExamples();
    auto place = all.find(mExample->name);
    if (next) {
      place = std::next(place) == all.end() ? all.begin() : std::next(place);
    } else {
      place = std::prev(place == all.begin() ? all.end() : place);
    }
    Open(place->second);
  }

  void PlaceScene() const {
    mApplication.SetViewport(GalleryPanel::PlaceScene(mApplication.GetWindowSize(), mExample->size));
  }

  void SwitchDebugOverlay() {
    mDebug = !mDebug;
    ShowDebugOverlay(mScene->stage, mDebug);
    mApplication.RequestFrame();
  }

  std::string DescribeStatus() const {
    const DynamicsWorld world = mScene->stage.GetDynamicsWorld();
    const DynamicsStatistics statistics = world ? world.GetStatistics() : DynamicsStatistics();
    const char* activity = mScene->stage.IsIdle() ? "idle" : "moving";
    std::ostringstream status;
    status << (mApplication.IsPaused() ? "paused" : activity) << '\n'
           << statistics.awakeBodies << " of " << statistics.bodies << " bodies awake\n"
           << statistics.contacts << " contacts\n"
           << mApplication.GetFrameCount() + 1 << " frames drawn";
    return status.str();
  }

  GalleryPanel MakePanel() {
    const bool paused = mApplication.IsPaused();
    GalleryPanel panel{mApplication.GetWindowSize(), {}, {}, mExample->hint, DescribeStatus(), mLog};
    for (const auto& entry : GetExamples()) {
      const Example* example = &entry.second;
      panel.examples.push_back({example->title, "", example == mExample, [this, example] { Open(*example); }});
    }
    panel.controls = {{"Pause", "P", paused, [this, paused] { mApplication.SetPaused(!paused); }},
                      {"Step", "N", false, [this] { mApplication.Step(); }},
                      {"Overlay", "O", mDebug, [this] { SwitchDebugOverlay(); }},
                      {"Restart", "R", false, [this] { Open(*mExample); }}};
    if (mPlayingScript || !mScene->script.IsFinished()) {
      const bool playing = mPlayingScript && !mScene->script.IsFinished();
      panel.controls.push_back({"Show me", "M", playing, [this] { Open(*mExample, true); }});
    }
    return panel;
  }

  void OnKey(const Sdl::Application& application, const Sdl::KeyEvent& key) {
    if (key.state != Sdl::KeyEvent::UP) {
      for (const Button& control : MakePanel().controls) {
        if (control.key == key.name) {
          control.action();
          return;
        }
      }
      if (key.name == "PageDown" || key.name == "PageUp" || key.name == "Tab") {
        OpenNeighbour(key.name != "PageUp");
        return;
      }
      if (key.name == "Escape") {
        application.Quit();
      }
    }
    mScene->FeedKey(key.name, key.state != Sdl::KeyEvent::UP);
    application.RequestFrame();
  }

  void OnPointer(const Sdl::Application& application, const PointerEvent& event, bool consumed) {
    const auto [origin, scale] = GalleryPanel::PlaceScene(application.GetWindowSize(), mExample->size);
    PointerEvent local = event;
    local.position = (event.position - origin) / scale;
    if (event.state == PointerEvent::DOWN) {
      const Vector2 fromCenter = local.position - mExample->size / 2;
      if (std::abs(fromCenter.x) > mExample->size.x / 2 || std::abs(fromCenter.y) > mExample->size.y / 2) {
        mGestures.erase(event.id);
        MakePanel().Click(event.position);
        return;
      }
      mGestures.insert(event.id);
    }
    if (mGestures.contains(event.id)) {
      mScene->signalPointer.Emit(local, consumed);
    }
  }

  void OnUpdate(const Sdl::Application& application, float seconds) {
    if (mPlayingScript && !mScene->script.IsFinished()) {
      mScene->script.Advance(*mScene, seconds);
      application.RequestFrame();
    }
  }

  void OnPaint(const Sdl::Application& application, cairo_t* context) {
    const auto [origin, scale] = GalleryPanel::PlaceScene(application.GetWindowSize(), mExample->size);
    cairo_save(context);
    cairo_translate(context, origin.x, origin.y);
    cairo_scale(context, scale, scale);
    PaintInput(*mScene, context);
    cairo_restore(context);
    MakePanel().Paint(mExample->size, context);
  }

  void OnCollision(const DynamicsWorld& /*world*/, const DynamicsCollision& collision) {
    std::ostringstream line;
    line << collision.GetActorA().GetName() << " and " << collision.GetActorB().GetName();
    if (collision.IsEnded()) {
      line << " parted";
    } else if (collision.IsSensor()) {
      line << " overlap";
    } else {
      line << " collided with " << std::fixed << std::setprecision(1) << collision.GetImpactForce() << " N";
    }
    mLog.push_back(line.str());
    if (mLog.size() > GalleryPanel::LOG_LINES) {
      mLog.pop_front();
    }
  }

  Sdl::Application mApplication = Sdl::Application::New({.size = {1012, 700}});
  const Example* mExample = nullptr;
  std::unique_ptr<Scene> mScene;
  std::set<int> mGestures;  // the pointers that last went down on the scene
  std::deque<std::string> mLog;
  bool mPlayingScript = false;
  bool mDebug = false;
};

}  // namespace

void OpenGallery(const Example& first) {
  std::cout << std::unitbuf;  // live, also through a pipe
  Gallery(first).Run();
}

}  // namespace Examples
