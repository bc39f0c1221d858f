#include <dali-dynamics/internal/behaviors/pan-zoom-state.h>

namespace DaliDynamics {

using Internal::Call;
using Internal::Change;
using Internal::PanZoomState;

PanZoom PanZoom::New(Actor viewport, Actor content) {
  const Change call("PanZoom::New");
  auto& outer = call.Edit<Internal::Node>(viewport, "viewport");
  auto& inner = call.Get<Internal::Node>(content, "content");
  if (inner.GetParent() != &outer) {
    call.Refuse("content is not a child of viewport; add it first");
  }
  if (outer.Find<PanZoomState>() != nullptr) {
    call.Refuse("viewport has a PanZoom already; PanZoom::Find() gives it");
  }
  const auto state = std::make_shared<PanZoomState>();
  outer.Attach(state);
  state->Adopt(inner);
  return Internal::MakeHandle<PanZoom>(state);
}

PanZoom PanZoom::Find(Actor viewport) {
  return Internal::HandleTo<PanZoom>(
      Call("PanZoom::Find").Get<Internal::Node>(viewport, "viewport").Find<PanZoomState>());
}

void PanZoom::SetEnabled(bool enabled) const {
  Change("PanZoom::SetEnabled").Edit<PanZoomState>(*this).SetEnabled(enabled);
}

bool PanZoom::IsEnabled() const { return Call("PanZoom::IsEnabled").Get<PanZoomState>(*this).IsEnabled(); }

void PanZoom::SetZoomRange(float least, float most) const {
  const Change call("PanZoom::SetZoomRange");
  auto& state = call.Edit<PanZoomState>(*this);
  call.InRange("least", least, 1 / Limits::ZOOM, Limits::ZOOM);
  state.SetZoomRange({least, call.InRange("most", most, least, Limits::ZOOM)});
}

ZoomRange PanZoom::GetZoomRange() const {
  return Call("PanZoom::GetZoomRange").Get<PanZoomState>(*this).GetZoomRange();
}

float PanZoom::GetCurrentZoom() const {
  return Call("PanZoom::GetCurrentZoom").Get<PanZoomState>(*this).GetShownView().zoom;
}

Vector2 PanZoom::GetCurrentCenter() const {
  const PanZoomState::View view = Call("PanZoom::GetCurrentCenter").Get<PanZoomState>(*this).GetShownView();
  return view.offset / view.zoom;
}

void PanZoom::ZoomTo(float zoom, const Vector2& center) const {
  const Change call("PanZoom::ZoomTo");
  auto& state = call.Edit<PanZoomState>(*this);
  call.Point("center", Vector3(center));
  state.SpringTo(call.InRange("zoom", zoom, 1 / Limits::ZOOM, Limits::ZOOM), center);
}

Signal<void(PanZoom)>& PanZoom::SignalSettled() const {
  return Call("PanZoom::SignalSettled").Get<PanZoomState>(*this).signalSettled;
}

}  // namespace DaliDynamics
