#include <dali-dynamics/internal/dynamics/body-state.h>
#include <dali-dynamics/internal/dynamics/joint-state.h>
#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics::Internal {

namespace {

// A pose loses a few bits on its way into an actor and back.
bool IsSameButForRounding(const Pose& a, const Pose& b) {
  const Quaternion turn = a.orientation.Inverse() * b.orientation;
  return (a.centre - b.centre).Length() <= 1e-3F + 1e-6F * a.centre.Length() &&
         Vector3(turn.x, turn.y, turn.z).LengthSquared() < 1e-12F;
}

bool IsDescribedByPrimitive(DynamicsShape::ShapeType type) {
  return type <= DynamicsShape::ROUNDED_RECTANGLE && type != DynamicsShape::MESH;
}

}  // namespace

void BodyState::OnNodeChanged(NodeChange change) {
  if (mWorld == nullptr) {
    return;
  }
  if (change == NodeChange::CARRIED && IsDynamic()) {
    mWorld->NoteCarried(*this);
    return;
  }
  const bool moves = settings.kinematic && mWorld->GetTickCount() > mJoinedAtTick;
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
  return {Tamed(own.position, Limits::COORDINATE), mWorld->engine.GetSettings().planar ? TurnAboutZ(unit) : unit,
          Tamed(own.scale, Limits::SCALE * Limits::SCALE)};
}

GeometryRecipe BodyState::MakeRecipe(const ShapeChoice& choice, const Vector3& scale) const {
  if (!choice.shape) {
    return {{}, Primitive::Fit(choice.type, GetFitSize(), choice.cornerRadius), scale};
  }
  // By value, so that equal shapes share a geometry.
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
  if (!IsInWorld()) {
    EnterEngine(pose, recipe);
    return;
  }

  const Pose present = GetPose();
  const bool follows = settings.kinematic && !teleported;
  const bool jumps = !follows && !IsSameButForRounding(pose, present);
  if (recipe != geometry->recipe) {
    mWorld->engine.Place(*this, jumps ? pose : present, MakeGeometry(recipe));
  } else if (jumps || (placed && IsDynamic())) {
    mWorld->engine.Place(*this, pose, geometry);
  }
  if (!follows) {
    StopFollowing();
  } else if (!IsSameButForRounding(pose, present) || (mExtras && mExtras->path && mExtras->path->IsUnderWay())) {
    FollowKinematically(pose, mMovedInTick);
  }
}

void BodyState::EnterEngine(const Pose& pose, const GeometryRecipe& recipe) {
  World& engine = mWorld->engine;
  geometry = MakeGeometry(recipe);
  engine.Add(*this, pose);
  if (reportedAsleep) {
    engine.sleepChanges.Add(*this);
  }
  if (!mExtras) {
    return;
  }
  const auto [impulse, angularImpulse] = ToEngine(std::exchange(mExtras->earlyImpulse, {}));
  const auto [force, torque] = ToEngine(std::exchange(mExtras->earlyForce, {}));
  if (IsDynamic()) {
    AddImpulse(impulse, angularImpulse);
    AddForce(force, torque);
  }
  for (const auto& joint : mExtras->joints) {
    joint->TryToActivate();
  }
}

void BodyState::FollowKinematically(const Pose& pose, bool inTick) {
  std::optional<KinematicPath>& path = EditExtras().path;
  mWorld->kinematics.Move(path ? *path : path.emplace(*this), pose, inTick);
}

void BodyState::StopFollowing() {
  if (mExtras && mExtras->path) {
    mWorld->kinematics.Stop(*mExtras->path);
  }
}

void BodyState::WritePose() {
  const Pose pose = GetPose();
  mActor->SetSimulatedPose(pose.centre, mExtras && planar ? pose.orientation * mExtras->tilt : pose.orientation,
                           Timing::OVER_THE_TICK);
  if (geometry->soft != nullptr) {
    WriteVertices();
  }
}

Vector3 BodyState::ToOwnSpace(const Vector3& onShape) const {
  if (geometry->IsEnclosure()) {
    return mWorld->boundary.GetFrame().ApplyInverse(onShape);
  }
  const Vector3& scale = geometry->recipe.scale;
  return scale == Vector3::ONE ? onShape : Transform{{}, {}, scale}.ApplyInverse(onShape);
}

}  // namespace DaliDynamics::Internal
