#include <dali-dynamics/internal/dynamics/body-state.h>
#include <dali-dynamics/internal/dynamics/joint-state.h>
#include <dali-dynamics/internal/dynamics/tuning.h>
#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics::Internal {

void BodyState::OnNodeChanged(NodeChange change) {
  if (mWorld == nullptr) {
    return;
  }
  if (change == NodeChange::CARRIED && IsDynamic()) {
    mWorld->NoteCarried(*this);
    return;
  }
  // After a teleport, every move before the next frame is a teleport too. Otherwise a query between the two, which
  // syncs the body, would turn the second move into a kinematic motion that pushes other bodies.
  const Scene& scene = mWorld->GetScene();
  if (change == NodeChange::TELEPORTED && !scene.IsUpdating()) {
    mTeleportedBeforeFrame = scene.GetFrameMark();
  }
  const bool jumps = mTeleportedBeforeFrame == scene.GetFrameMark() && !scene.IsUpdating();
  const bool moves = IsKinematic() && mWorld->GetTickCount() > mJoinedAtTick && !jumps;
  mTeleported = mTeleported || change == NodeChange::TELEPORTED || !moves;
  mPlaced = mPlaced || change == NodeChange::PLACED;
  mMovedInTick = mWorld->IsTicking();
  MarkDirty();
}

void BodyState::MarkDirty() {
  if (mWorld != nullptr) {
    mWorld->MarkDirty(*this);
  }
}

BodyState& BodyState::Flushed() {
  if (mWorld != nullptr) {
    mWorld->Flush(*this);
  }
  return *this;
}

Transform BodyState::ReadTransform() const {
  const Transform own = mActor->GetSimulationTransform();
  const Quaternion& turn = own.orientation;
  const float squared = turn.w * turn.w + turn.x * turn.x + turn.y * turn.y + turn.z * turn.z;
  const Quaternion unit = std::abs(squared - 1) < 1e-6F ? turn : turn.Normalized();
  return {ClampedFinite(own.position, Limits::COORDINATE),
          mWorld->engine.GetSettings().planar ? TurnAboutZ(unit) : unit,
          ClampedFinite(own.scale, Limits::SCALE * Limits::SCALE)};
}

GeometryRecipe BodyState::MakeRecipe(const ShapeChoice& choice, const Vector3& scale) const {
  if (!choice.shape) {
    return {{}, Primitive::Fit(choice.type, GetFitSize(), choice.cornerRadius), scale};
  }
  // A primitive is described by value and not by handle, so that equal shapes share one geometry.
  return IsDescribedByPrimitive(choice.type) ? GeometryRecipe{{}, Peek<ShapeData>(choice.shape)->primitive, scale}
                                             : GeometryRecipe{choice.shape, {}, scale};
}

void BodyState::Sync() {
  const Transform own = ReadTransform();
  const Pose pose{own.position, own.orientation};
  const GeometryRecipe recipe = MakeRecipe(GetShapeChoice(), own.scale);
  const bool teleported = std::exchange(mTeleported, false);
  const bool placed = std::exchange(mPlaced, false);
  if (mWorld->engine.GetSettings().planar) {
    const Quaternion whole = mActor->GetSimulationTransform().orientation;
    if (const bool tilted = whole.x != 0 || whole.y != 0; tilted || mExtras) {
      EditExtras().tilt = tilted ? pose.orientation.Inverse() * whole : Quaternion();
    }
  }
  const bool wasCollapsed = std::exchange(mCollapsed, IsCollapsed(recipe));
  if (IsInWorld()) {
    Follow(pose, recipe, teleported || wasCollapsed || mCollapsed, placed);
    if (TakeMassFrom(GetGeometry())) {
      mWorld->engine.Configure(mIndex, settings);
    }
  } else {
    EnterEngine(pose, MakeGeometry(recipe));
  }
  if (mCollapsed) {
    mWorld->engine.SetAside(mIndex);
  } else if (wasCollapsed && GetBody().IsLost()) {
    mWorld->engine.Place(mIndex, pose);
  }
}

// If they were still simulated, the bodies of a panel that is scaled to nothing would all collide on one spot, and lose
// their positions within the panel.
bool BodyState::IsCollapsed(const GeometryRecipe& recipe) const {
  const auto thinnest = [](const Vector3& scale) { return std::min(std::abs(scale.x), std::abs(scale.y)); };
  const Vector3 size = recipe.shape ? recipe.shape.GetSize() : recipe.primitive.size;
  return thinnest(recipe.scale) * std::max(size.x, size.y) < VISIBLE_DISTANCE && !mStandsIn &&
         thinnest(mActor->GetParent()->GetSimulationTransform().scale) < COLLAPSED_SCALE;
}

void BodyState::Follow(const Pose& pose, const GeometryRecipe& recipe, bool teleported, bool placed) {
  // A kinematic body whose scale jumps is teleported. Otherwise it would sweep its new shape along the whole path of
  // the old one.
  const Vector3& scale = GetGeometry().recipe.scale;
  const auto leaps = [](float from, float to) {
    return std::max(std::abs(from), std::abs(to)) > SCALE_LEAP * std::min(std::abs(from), std::abs(to));
  };
  const bool follows = IsKinematic() && !teleported &&
                       (mStandsIn || !(leaps(scale.x, recipe.scale.x) || leaps(scale.y, recipe.scale.y)));
  const bool jumps = !follows && !IsSameButForRounding(pose, GetBody().GetPose());
  mWorld->engine.ReadProgramChanges(mIndex);  // a move made through Bullet stands, unless the actor also moved
  const Pose present = GetBody().GetPose();
  if (recipe != GetGeometry().recipe) {
    mWorld->engine.Place(mIndex, jumps ? pose : present, MakeGeometry(recipe));
  } else if (jumps || (placed && IsDynamic())) {
    mWorld->engine.Place(mIndex, pose);
  }
  if (!follows) {
    StopFollowing();
  } else if (!IsSameButForRounding(pose, present) || (mExtras && mExtras->path && mExtras->path->IsUnderWay())) {
    FollowKinematically(pose, mMovedInTick);
  }
}

void BodyState::EnterEngine(const Pose& pose, std::shared_ptr<const Geometry> geometry) {
  Engine& engine = mWorld->engine;
  TakeMassFrom(*geometry);
  mIndex = engine.Add(id, mRole, settings, std::move(geometry), pose);
  mWorld->owners.Add(mIndex, *this);
  engine.SetWeightless(mIndex, mWeightless);
  if (mVelocity != Vector3::ZERO || mSpin != Vector3::ZERO) {
    engine.SetVelocity(mIndex, mVelocity, mSpin);
  }
  if (!mExtras) {
    return;
  }
  const auto [impulse, angularImpulse] = ToEngine(std::exchange(mExtras->earlyImpulse, {}));
  const auto [force, torque] = ToEngine(std::exchange(mExtras->earlyForce, {}));
  if (IsDynamic()) {
    engine.AddImpulse(mIndex, impulse, angularImpulse);
    engine.AddForce(mIndex, force, torque);
  }
  for (const auto& joint : mExtras->joints) {
    joint->TryToActivate();
  }
}

void BodyState::FollowKinematically(const Pose& pose, bool inTick) {
  std::optional<KinematicPath>& path = EditExtras().path;
  (path ? *path : path.emplace()).body = mIndex;
  mWorld->kinematics.Move(*path, pose, inTick);
}

void BodyState::StopFollowing() {
  if (mExtras && mExtras->path) {
    mExtras->path->body = mIndex;
    mWorld->kinematics.Stop(*mExtras->path);
  }
}

void BodyState::WritePose(const Body& body) {
  const bool soft = body.geometry->soft != nullptr;
  mActor->SetSimulatedPose(body.GetPose().centre, GetActorOrientation(body.GetOrientation()), Timing::OVER_THE_TICK);
  if (soft) {
    WriteVertices();
  }
}

Vector3 BodyState::ToOwnSpace(const Vector3& onShape) const {
  const Geometry& geometry = GetGeometry();
  if (geometry.IsEnclosure()) {
    return mWorld->boundary.GetFrame().ApplyInverse(onShape);
  }
  const Vector3& scale = geometry.recipe.scale;
  return scale == Vector3::ONE ? onShape : Transform{{}, {}, scale}.ApplyInverse(onShape);
}

}  // namespace DaliDynamics::Internal
