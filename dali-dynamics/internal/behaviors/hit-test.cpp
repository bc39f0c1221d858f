#include <dali-dynamics/internal/behaviors/hit-test.h>
#include <dali-dynamics/internal/behaviors/pan-state.h>
#include <dali-dynamics/internal/behaviors/scroller-state.h>
#include <dali-dynamics/internal/behaviors/spaces.h>
#include <dali-dynamics/internal/behaviors/touch-state.h>
#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics::Internal {
namespace {

bool TakesPointerInput(const Node& node) {
  const auto* touch = node.Find<TouchState>();
  if ((touch != nullptr && touch->HasSlots()) || !ListGestures(node, nullptr).empty()) {
    return true;
  }
  const auto* carrier = node.GetParent() != nullptr ? node.GetParent()->Find<ScrollerState>() : nullptr;
  return carrier != nullptr && carrier->IsEnabled() && carrier->touchArea == Scroller::CONTENT &&
         carrier->HasContent(&node);
}

// A cheap bounding-circle test for an actor without children. `parent` maps the parent's own space to the stage.
bool MayBeUnder(const Node& node, const Transform& parent, const Vector2& point) {
  const FrameTime time = node.GetTime();
  const Vector3 size = node.Size().Shown(time);
  const Vector3 scale = node.Scale().Shown(time) * parent.scale;
  float radius = (size * scale).Length() / 2;
  if (const BodyState* body = FindSimulatedBody(node)) {
    const Geometry& shape = body->GetGeometry();
    if (shape.recipe.scale != scale) {
      return true;
    }
    radius = shape.outerRadius + shape.centreOfMass.Length();
  }
  const Vector3 origin = (node.GetParentOrigin() - ParentOrigin::CENTER) * node.GetParent()->Size().Shown(time);
  const Vector2 anchor = parent.Apply(origin + node.Position().Shown(time)).GetVectorXY();
  const float reach = radius + ((node.GetAnchorPoint() - AnchorPoint::CENTER) * size * scale).Length();
  return !((anchor - point).Length() > reach * 1.01F + VISIBLE_DISTANCE);
}

// `shown` maps the actor's own space to the stage.
bool IsRectangleUnder(const Node& node, const Transform& shown, const Vector2& point) {
  const Vector3 own = GetPointUnder(point, shown, 0);
  const Vector3 half = node.Size().Shown(node.GetTime()) / 2;
  return shown.scale.x != 0 && shown.scale.y != 0 && std::abs(own.x) <= half.x && std::abs(own.y) <= half.y;
}

bool IsShapeUnder(BodyState& body, const Transform& shown, const Vector2& point) {
  if (shown.scale.x == 0 || shown.scale.y == 0) {
    return false;
  }
  // The actor may be drawn part of a tick behind its body. So the line of sight is taken into the actor's own space
  // with the drawn transform, and out again with the body's.
  const Transform simulated{body.GetBody().GetPose().centre, body.GetBody().GetOrientation(),
                            body.ReadTransform().scale};
  const Vector3 own =
      body.IsPlanar() ? GetPointUnder(point, shown, 0) : shown.ApplyInverse({point.x, point.y, shown.position.z});
  const Vector3 sight = simulated.orientation.Rotate(ToInnerVector(shown, Vector3::ZAXIS) * simulated.scale);
  const Geometry& dot = body.GetWorld()->geometries.GetDot();
  return body.GetWorld()->engine.IsPierced(body.GetIndex(), dot, simulated.Apply(own), sight.Normalized());
}

}  // namespace

boost::container::static_vector<Gesture*, 4> ListGestures(const Node& node, const Node* child) {
  boost::container::static_vector<Gesture*, 4> gestures;
  node.ForEachAttachment([&](Attachment& attachment) {
    using enum Attachment::Kind;
    const Attachment::Kind kind = attachment.GetKind();
    if (kind != DRAG && kind != SCROLL && kind != PAN_ZOOM && kind != PAN) {
      return;
    }
    auto& gesture = static_cast<Gesture&>(attachment);
    const auto* scroller = kind == SCROLL ? static_cast<ScrollerState*>(&gesture) : nullptr;
    if (gesture.IsEnabled() &&
        (scroller == nullptr || scroller->touchArea == Scroller::VIEWPORT || scroller->HasContent(child)) &&
        (kind != PAN || !static_cast<PanState&>(gesture).signalPanned.Empty())) {
      gestures.push_back(&gesture);
    }
  });
  return gestures;
}

Node* HitTest(const Scene& scene, const Vector2& point) {
  Node* front = nullptr;
  float frontDepth = -UNBOUNDED;
  std::vector<Transform> line{Transform()};  // the shown transforms, from the stage down to the actor being visited
  scene.GetRootLayer().Walk([&](Node& node) {
    if (!node.IsVisible()) {
      return false;
    }
    line.resize(static_cast<std::size_t>(node.GetDepth()) + 1);
    const bool takesInput = TakesPointerInput(node);
    if (node.GetChildCount() == 0 &&
        (!takesInput || (node.GetParent() != nullptr && !MayBeUnder(node, line.back(), point)))) {
      return false;
    }
    const Transform shown = line.back() * node.GetLocalTransform(scene.GetTime());
    line.push_back(shown);
    // What has scrolled out of a viewport cannot be touched.
    const bool isViewport =
        node.Find<ScrollerState>() != nullptr || node.FindAttachment(Attachment::Kind::PAN_ZOOM) != nullptr;
    if (isViewport && !IsRectangleUnder(node, shown, point)) {
      return false;
    }
    if (takesInput && shown.position.z >= frontDepth - TOUCH_SEPARATION) {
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
