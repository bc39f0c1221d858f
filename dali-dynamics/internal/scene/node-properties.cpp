#include <dali-dynamics/internal/common/finite.h>
#include <dali-dynamics/internal/scene/scene.h>

#include <algorithm>

namespace DaliDynamics::Internal {

FrameTime Node::GetTime() const { return mScene != nullptr ? mScene->GetTime() : FrameTime(); }

bool Node::IsBlending(const FrameTime& time) const {
  const auto blends = [&time](const auto& property) { return property.IsBlending(time); };
  return mPosition.IsBlending(time) || mOrientation.IsBlending(time) || mSize.IsBlending(time) ||
         mScale.IsBlending(time) || mColor.IsBlending(time) ||
         (mExtras && (blends(mExtras->opacity) || std::ranges::any_of(mExtras->deformed, blends) ||
                      std::ranges::any_of(mExtras->properties, blends, &CustomProperty::value)));
}

void Node::MarkChanged() {
  if (mScene != nullptr) {
    mScene->MarkChanged(*this);
  }
}

void Node::SetPosition(const Vector3& position, Timing timing) {
  if (Assign(mPosition, position, timing)) {
    Announce(NodeChange::PLACED);
  } else {
    NotifyAttachments(NodeChange::PLACED);
  }
}

void Node::Teleport(const Vector3& position) {
  Assign(mPosition, position, Timing::AT_ONCE);
  NotifyAttachments(NodeChange::PLACED);
  Announce(NodeChange::TELEPORTED);
}

void Node::ShiftPosition(const Vector3& way) {
  mPosition.Shift(WithinLimits(mPosition.Get() + way) - mPosition.Get());
  MarkChanged();
  Announce(NodeChange::PLACED);
}

void Node::SetOrientation(const Quaternion& orientation, Timing timing) {
  if (Assign(mOrientation, orientation, timing)) {
    Announce(NodeChange::PLACED);
  } else {
    NotifyAttachments(NodeChange::PLACED);
  }
}

void Node::AnnounceResize() {
  Announce(NodeChange::ADJUSTED);
  ForEachAttachment(std::mem_fn(&Attachment::OnResized));
  if (mParent != nullptr) {
    mParent->ForEachAttachment(std::mem_fn(&Attachment::OnResized));
  }
}

void Node::SetSize(const Vector3& size, Timing timing) {
  if (!Assign(mSize, size, timing)) {
    return;
  }
  AnnounceResize();
  if (IsSimulationRoot() && mFamily) {
    // The origin of simulation space is the root's top left corner, so children with that parent origin do not move.
    mFamily->simulationTransform.reset();
    for (Node* child = mFamily->children.First(); child != nullptr; child = mFamily->children.After(*child)) {
      if (child->mParentOrigin != ParentOrigin::TOP_LEFT) {
        child->Announce(NodeChange::ADJUSTED);
      }
    }
  }
}

void Node::SetScale(const Vector3& scale, Timing timing) {
  if (Assign(mScale, scale, timing)) {
    AnnounceResize();
  }
}

void Node::SetColor(const Vector4& color, Timing timing) { Assign(mColor, color, timing); }

void Node::SetParentOrigin(const Vector3& origin) {
  if (std::exchange(mParentOrigin, origin) != origin) {
    MarkChanged();
    Announce(NodeChange::ADJUSTED);
  }
}

void Node::SetAnchorPoint(const Vector3& anchor) {
  if (std::exchange(mAnchorPoint, anchor) != anchor) {
    MarkChanged();
    Announce(NodeChange::ADJUSTED);
  }
}

void Node::SetVisible(bool visible) {
  if (std::exchange(mVisible, visible) != visible) {
    MarkChanged();
  }
}

void Node::SetClipsChildren(bool clips) {
  if (std::exchange(mClipsChildren, clips) != clips) {
    MarkChanged();
  }
}

Node::Extras& Node::UseExtras() {
  if (!mExtras) {
    mExtras = std::make_unique<Extras>();
  }
  return *mExtras;
}

Node::Extras& Node::EditExtras() {
  MarkChanged();
  return UseExtras();
}

Vector3 Node::FindPositionFor(const Vector3& centre, const Quaternion& orientation) const {
  const Transform& parent = GetParentTransform();
  Vector3 position = centre - GetOriginIn(parent, {});
  if (mAnchorPoint != AnchorPoint::CENTER) {
    position -= orientation.Rotate(Transform::Saturate(GetAnchorToCentre({}) * parent.scale));
  }
  if (parent.orientation != Quaternion::IDENTITY) {
    position = parent.orientation.Inverse().Rotate(position);
  }
  if (parent.scale != Vector3::ONE) {
    // A parent's scale that is zero, or nearly so, cannot be inverted. The old position is kept along such an axis, for
    // when the parent grows again.
    const auto unscale = [](float value, float scale, float kept) {
      return std::abs(value) < std::abs(scale) * Limits::COORDINATE ? value / scale : kept;
    };
    const Vector3& kept = mPosition.Get();
    position = {unscale(position.x, parent.scale.x, kept.x), unscale(position.y, parent.scale.y, kept.y),
                unscale(position.z, parent.scale.z, kept.z)};
  }
  return position;
}

void Node::SetSimulatedCentre(const Vector3& centre, Timing timing) {
  if (Assign(mPosition, FindPositionFor(centre, GetParentTransform().orientation * mOrientation.Get()), timing)) {
    AnnounceToDescendants(NodeChange::CARRIED);
  }
}

bool Node::SetSimulatedPoseConcurrently(const Vector3& centre, const Quaternion& orientation) {
  const auto set = [this](const Vector3& position, const Quaternion& turn) {
    const FrameTime& time = mScene->GetTime();
    const bool moved = mPosition.Set(position, time.tick, time);
    const bool turned = mOrientation.Set(turn, time.tick, time);
    return (moved || turned) && mScene->Stamp(*this);
  };
  const Transform& parent = *mParent->mFamily->simulationTransform;
  if (mParent->mFamily->upright && mAnchorPoint == AnchorPoint::CENTER) {
    return set(centre - (parent.position + (mParentOrigin - ParentOrigin::CENTER) * mParent->mSize.Get()), orientation);
  }
  return set(FindPositionFor(centre, orientation),
             parent.orientation != Quaternion::IDENTITY ? parent.orientation.Inverse() * orientation : orientation);
}

void Node::SetSimulatedPose(const Vector3& centre, const Quaternion& orientation, Timing timing) {
  const Quaternion& parent = GetParentTransform().orientation;
  const Quaternion local = parent != Quaternion::IDENTITY ? parent.Inverse() * orientation : orientation;
  const bool moved = Assign(mPosition, FindPositionFor(centre, orientation), timing);
  if (Assign(mOrientation, local, timing) || moved) {
    AnnounceToDescendants(NodeChange::CARRIED);
  }
}

}  // namespace DaliDynamics::Internal
