#include <dali-dynamics/internal/behaviors/hit-test.h>
#include <dali-dynamics/internal/behaviors/scroller-state.h>
#include <dali-dynamics/internal/behaviors/spaces.h>
#include <dali-dynamics/internal/behaviors/touch-state.h>
#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics::Internal {
namespace {

bool TakesPointerInput(const Node& node) {
  const auto* touch = node.Find<TouchState>();
  const ScrollerState* carrier = node.GetParent() != nullptr ? FindScroller(*node.GetParent(), &node) : nullptr;
  return FindGesture(node, nullptr) != nullptr || (touch != nullptr && touch->HasSlots()) ||
         (carrier != nullptr && carrier->touchArea == Scroller::CONTENT);
}

// `shown` leads from the actor's own space to the stage.
bool IsRectangleUnder(const Node& node, const Transform& shown, const Vector2& point) {
  const Vector3 own = GetPointUnder(point, shown, 0);
  const Vector3 half = node.Size().Shown(node.GetTime()) / 2;
  return shown.scale.x != 0 && shown.scale.y != 0 && std::abs(own.x) <= half.x && std::abs(own.y) <= half.y;
}

bool IsShapeUnder(BodyState& body, const Transform& shown, const Vector2& point) {
  if (shown.scale.x == 0 || shown.scale.y == 0) {
    return false;
  }
  // What is shown may be part of a tick behind the body, so the line of sight goes through the actor's own space.
  const Transform simulated{body.GetBody().GetPose().centre, body.GetBody().GetOrientation(),
                            body.ReadTransform().scale};
  const Vector3 own =
      body.IsPlanar() ? GetPointUnder(point, shown, 0) : shown.ApplyInverse({point.x, point.y, shown.position.z});
  const Vector3 sight = simulated.orientation.Rotate(ToInnerVector(shown, Vector3::ZAXIS) * simulated.scale);
  const Geometry& dot = body.GetWorld()->geometries.GetDot();
  return body.GetWorld()->engine.IsPierced(body.GetIndex(), dot, simulated.Apply(own), sight.Normalized());
}

}  // namespace

ScrollerState* FindScroller(const Node& node, const Node* child) {
  auto* scroller = node.Find<ScrollerState>();
  return scroller != nullptr && scroller->IsEnabled() &&
                 (scroller->touchArea == Scroller::VIEWPORT || scroller->HasContent(child))
             ? scroller
             : nullptr;
}

Gesture* FindGesture(const Node& node, const Node* child) {
  auto* drag = static_cast<Gesture*>(node.FindAttachment(Attachment::Kind::DRAG));
  return drag != nullptr && drag->IsEnabled() ? drag : FindScroller(node, child);
}

Node* HitTest(const Scene& scene, const Vector2& point) {
  Node* front = nullptr;
  float frontDepth = -UNBOUNDED;
  std::vector<Transform> line{Transform()};  // from the stage down to the actor being visited
  scene.GetRootLayer().Walk([&](Node& node) {
    if (!node.IsVisible()) {
      return false;
    }
    line.resize(static_cast<std::size_t>(node.GetDepth()) + 1);
    const Transform shown = line.back() * node.GetLocalTransform(scene.GetTime());
    line.push_back(shown);
    // What has scrolled out of a viewport cannot be touched.
    if (node.FindAttachment(Attachment::Kind::SCROLL) != nullptr && !IsRectangleUnder(node, shown, point)) {
      return false;
    }
    if (TakesPointerInput(node) && shown.position.z >= frontDepth - TOUCH_SEPARATION) {
      BodyState* body = FindSimulatedBody(node);
      if (body != nullptr ? IsShapeUnder(*body, shown, point) : IsRectangleUnder(node, shown, point)) {
        front = &node;
        frontDepth = shown.position.z;
      }
    }
    return !node.ClipsChildren() || IsRectangleUnder(node, shown, point);
  });
  return front;
}

}  // namespace DaliDynamics::Internal
