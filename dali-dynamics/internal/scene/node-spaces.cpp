#include <dali-dynamics/internal/scene/scene.h>

#include <boost/container/small_vector.hpp>

namespace DaliDynamics::Internal {

Vector3 Node::GetOriginIn(const Transform& parent, const FrameTime& time) const {
  return mParent != nullptr ? parent.Apply((mParentOrigin - ParentOrigin::CENTER) * mParent->mSize.Shown(time))
                            : parent.position;
}

Vector3 Node::GetAnchorToCentre(const FrameTime& time) const {
  return (AnchorPoint::CENTER - mAnchorPoint) * mSize.Shown(time) * mScale.Shown(time);
}

Transform Node::PlaceIn(const Transform& parent, const FrameTime& time) const {
  // Starting from the parent origin, not the parent's centre, keeps positions exact under an unmoved parent.
  const Quaternion orientation = parent.orientation * mOrientation.Shown(time);
  const auto scaled = [&parent](const Vector3& own) { return Transform::Saturate(own * parent.scale); };
  const Vector3 anchor = GetOriginIn(parent, time) + parent.orientation.Rotate(scaled(mPosition.Shown(time)));
  return {anchor + orientation.Rotate(scaled(GetAnchorToCentre(time))), orientation, scaled(mScale.Shown(time))};
}

Transform Node::GetLocalTransform(const FrameTime& time) const { return PlaceIn({}, time); }

Transform Scene::FindShownTransform(const Node& node) {
  if (std::exchange(mPathCacheTime, mTime) != mTime) {
    mPathCache.clear();
  }
  const auto depth = static_cast<std::size_t>(node.mDepth);
  if (mPathCache.size() <= depth || mPathCache[depth].node != &node) {
    mPathCache.resize(depth + 1);
    std::size_t level = depth + 1;
    for (const Node* above = &node; level > 0 && mPathCache[level - 1].node != above; above = above->mParent) {
      mPathCache[--level].node = above;
    }
    for (; level <= depth; ++level) {
      mPathCache[level].transform =
          mPathCache[level].node->PlaceIn(level > 0 ? mPathCache[level - 1].transform : Transform(), mTime);
    }
  }
  return mPathCache[depth].transform;
}

Transform Node::GetShownWorldTransform() const {
  return mScene != nullptr ? mScene->FindShownTransform(*this) : GetWorldTransform({});
}

Transform Node::GetWorldTransform(const FrameTime& time) const {
  boost::container::small_vector<const Node*, 16> line;
  for (const Node* node = this; node != nullptr; node = node->mParent) {
    line.push_back(node);
  }
  Transform transform;
  for (; !line.empty(); line.pop_back()) {
    transform = line.back()->PlaceIn(transform, time);
  }
  return transform;
}

const Transform& Node::GetParentTransform() const {
  if (!mParent->mFamily->simulationTransform) {
    boost::container::small_vector<const Node*, 16> unknown;
    for (const Node* node = mParent; !node->mFamily->simulationTransform; node = node->mParent) {
      unknown.push_back(node);
      if (!node->mInSimulation) {
        break;
      }
    }
    for (; !unknown.empty(); unknown.pop_back()) {
      Family& family = *unknown.back()->mFamily;
      const Transform& own = family.simulationTransform.emplace(unknown.back()->GetSimulationTransform());
      family.upright = own.orientation == Quaternion::IDENTITY && own.scale == Vector3::ONE;
    }
  }
  return *mParent->mFamily->simulationTransform;
}

Transform Node::GetSimulationTransform() const {
  if (mInSimulation) {
    return PlaceIn(GetParentTransform(), {});
  }
  if (IsSimulationRoot()) {
    return {Vector3(mSize.Get().GetVectorXY() / 2), {}, Vector3::ONE};
  }
  const Transform space = mScene->GetSimulationToStage({});
  const Transform own = GetWorldTransform({});
  return {space.ApplyInverse(own.position), space.orientation.Inverse() * own.orientation,
          Transform{{}, {}, space.scale}.ApplyInverse(own.scale)};
}

}  // namespace DaliDynamics::Internal
