#include <dali-dynamics/internal/character/character-service.h>
#include <dali-dynamics/internal/character/deflection.h>

namespace DaliDynamics::Internal {

CharacterState::CharacterState(const CharacterConfigState& config) : BodyState(config, KIND) { traits = config.traits; }

Vector3 CharacterState::GetUp() const {
  const Vector3 flat(traits.up.GetVectorXY());
  if (GetWorld() == nullptr || !GetWorld()->config.planar || traits.up.z == 0) {
    return traits.up;
  }
  return flat.Length() > GRAZING_COSINE ? flat.Normalized() : Vector3::ZAXIS;
}

void CharacterState::OnMembershipChanged() {
  if (WorldState* world = GetWorld(); world != nullptr && (GetNode() == nullptr || !GetNode()->IsInSimulation() ||
                                                           GetNode()->GetScene() != &world->GetScene())) {
    if (IsInWorld()) {
      world->engine.NoteCharacterMoved(GetIndex());
    }
    mLoad.Lift(*world, GetIndex());
  }
  BodyState::OnMembershipChanged();
  CharacterService* service = GetWorld() != nullptr ? &GetWorld()->GetScene().Use<CharacterService>() : nullptr;
  if (service != mService) {
    LeaveService();
    mService = service;
    if (service != nullptr) {
      service->members.Add(*this);
      Rouse();
    }
  }
  if (GetNode() == nullptr && !owesEvents) {
    RetireSlots();
  }
}

void CharacterState::LeaveService() {
  if (mService == nullptr) {
    return;
  }
  queue.Add({}, mContacts, {}, nullptr);
  mService->RemoveMember(*this);
  mContacts.clear();
  mPassed.clear();

  mGround = {};
  mLoad = {};
  mDrop.reset();
  actualVelocity = {};
  updatedAtTick = 0;
  mDisplaced = true;
  mLost = false;
}

void CharacterState::OnStageDestroyed() {
  BodyState::OnStageDestroyed();
  queue.DisconnectSlots();
}

// Whether the actor has only turned to face another way. That must not count as a teleport, which would make the
// kinematic body skip the last tick's move and the sensors along it.
bool CharacterState::OnlyFacesElsewhere() const {
  const Transform now = ReadTransform();
  const Pose known = GetLatestPose();
  const auto keeps = [&](const Vector3& axis) {
    return (now.orientation.Rotate(axis) - known.orientation.Rotate(axis)).Length() < 1e-5F;
  };
  return (now.position - known.centre).Length() <= 1e-3F + 1e-6F * known.centre.Length() && keeps(Vector3::YAXIS) &&
         (GetGeometry().parts[0].kind == Convex::ROUND || keeps(Vector3::XAXIS));
}

void CharacterState::OnNodeChanged(NodeChange change) {
  const bool stays = change != NodeChange::TELEPORTED && IsInWorld() && OnlyFacesElsewhere();
  BodyState::OnNodeChanged(stays ? NodeChange::ADJUSTED : NodeChange::TELEPORTED);
  mDisplaced = true;
  mLost = false;
  Rouse();
}

void CharacterState::OnAlerted() {
  if (mService == nullptr) {
    return;
  }
  if (mDriven && !mLost) {
    mService->driven.Add(*this);
    mService->GetScene().RequestFrame();
  } else if (!mContacts.empty()) {
    mService->outdated.Add(*this);
  }
}

void CharacterState::Rouse() {
  stillSeconds = 0;
  if (IsDrivenByStage()) {
    OnAlerted();
  } else if (mService != nullptr) {
    mService->GetScene().RequestFrame();
  }
}

void CharacterState::SetFilter(const CollisionFilter& filter) {
  settings.filter = filter;
  if (IsInWorld()) {
    GetWorld()->engine.Configure(GetIndex(), settings);
  }
  Rouse();
}

void CharacterState::SetDriven(bool driven) {
  if (driven == IsDrivenByStage()) {
    return;
  }
  const Vector3 velocity = GetWholeVelocity();
  mDriven = driven;
  gait.walk = {};
  if (driven) {
    // From here on Walk() sets the velocity over the ground, but a fall in progress continues.
    const Vector3 up = GetUp();
    gait.SetVelocity(mGround.Holds() ? Vector3::ZERO : up * velocity.Dot(up));
  } else {
    mVelocity = velocity;
    if (mService != nullptr) {
      mService->driven.Remove(*this);
    }
  }
  Rouse();
}

Vector3 CharacterState::GetWholeVelocity() const {
  return IsDrivenByStage() ? gait.GetVelocity() + (mGround.Holds() ? mGround.velocity : Vector3::ZERO) : mVelocity;
}

void CharacterState::SetWholeVelocity(const Vector3& velocity) {
  if (velocity == GetWholeVelocity()) {
    return;
  }
  if (IsDrivenByStage()) {
    gait.SetVelocity(velocity - (mGround.Holds() ? mGround.velocity : Vector3::ZERO));
  }
  mVelocity = velocity;
  mLost = false;
  Rouse();
}

bool CharacterState::DropThrough() {
  const BodyState* ledge = GetWorld() != nullptr && mGround.Holds() ? GetWorld()->FindBody(mGround.body) : nullptr;
  if (ledge == nullptr || ledge->settings.oneWay == Vector3::ZERO) {
    return false;
  }
  Flushed();
  mDrop = {{ledge->id, CharacterId::NONE, mGround.part}, GetLatestPose().centre + mGround.point, mGround.normal};
  mDisplaced = true;
  Rouse();
  return true;
}

void CharacterState::HashState(StateHash& hash) const {
  hash.Add(static_cast<std::uint64_t>(id));
  hash.Add(GetLatestPose().centre);
  hash.Add(GetWholeVelocity());
  hash.Add(mGround.state);
  for (const CharacterContact& contact : mContacts) {
    hash.Add(static_cast<std::uint64_t>(contact.key.body) ^ static_cast<std::uint64_t>(contact.key.character));
    hash.Add(contact.key.subShape);
  }
}

Pose CharacterState::GetLatestPose() const {
  const Extras* extras = FindExtras();
  return extras != nullptr && extras->path && extras->path->IsUnderWay() ? extras->path->goal : GetBody().GetPose();
}

}  // namespace DaliDynamics::Internal
