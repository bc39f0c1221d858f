#include <dali-dynamics/internal/common/assert.h>
#include <dali-dynamics/internal/common/dispose.h>
#include <dali-dynamics/internal/common/prefetch.h>
#include <dali-dynamics/internal/dynamics/body-state.h>
#include <dali-dynamics/internal/dynamics/dynamics-service.h>
#include <dali-dynamics/internal/dynamics/joint-state.h>
#include <dali-dynamics/internal/geometry/mass-properties.h>

namespace DaliDynamics::Internal {

BodyState::EventRef::~EventRef() {
  if (mBody && --mBody->mEventRefs == 0 && mBody->mDisabled) {
    mBody->DropSlots();
  }
}

BodyState::BodyState(const SettingsState& config, Kind kind)
    : Attachment(kind), mStandsIn(kind != KIND), mRole(kind == Kind::CHARACTER ? Role::CHARACTER : Role::ACTOR) {
  settings = config.GetSettings();
  userData = config.userData;
  density = config.density;
  SettingsState::SetShapeChoice(Call(""), config.GetShapeChoice());
}

const Body& BodyState::GetBody() const {
  DALI_ASSERT(IsInWorld());
  return mWorld->engine.GetBody(mIndex);
}

bool BodyState::IsPlanar() const { return mWorld != nullptr && mWorld->config.planar; }

StageContext* BodyState::GetContext() { return GetActor() != nullptr ? GetActor()->GetScene() : nullptr; }

BodyState::Extras& BodyState::EditExtras() {
  if (!mExtras) {
    mExtras = std::make_unique<Extras>();
  }
  return *mExtras;
}

void BodyState::RequireOwnedByUser(const Call& call) const {
  if (mStandsIn) {
    call.Refuse(
        "this body belongs to a boundary or a character; change it through SetBoundary or the DynamicsCharacter");
  }
}

void BodyState::SetSettings(const Call& call, const BodySettings& changed) {
  RequireOwnedByUser(call);
  GetShapeChoice().RequireFitFor(call, changed);
  const bool wasKinematic = IsKinematic();
  settings = changed;
  if (!IsInWorld()) {
    SetVelocity(mVelocity, mSpin);
    return;
  }
  mWorld->engine.Configure(mIndex, settings);
  if (wasKinematic && !IsKinematic()) {
    // The actor may have moved ahead of the body, which was still following its path.
    StopFollowing();
    MarkDirty();
  } else if (mCollapsed) {
    MarkDirty();  // a change of motion type has undone SetAside(), so Sync() must apply it again
  }
  mWorld->RequestFrame();
}

void BodyState::SetGuided(bool guided) {
  if (settings.guided != guided) {
    BodySettings changed = Flushed().settings;
    changed.guided = guided;
    SetSettings(Call(""), changed);
  }
}

void BodyState::SetShapeChoice(const Call& call, const ShapeChoice& choice) {
  RequireOwnedByUser(call);
  if (IsSoftBody() && choice.shape != GetShapeChoice().shape) {
    call.Refuse("a soft body keeps its mesh for life; call DisableDynamics, and enable a new body");
  }
  choice.RequireFitFor(call, settings);
  if (choice != GetShapeChoice()) {
    SettingsState::SetShapeChoice(call, choice.ResolveFor(call, GetNode()));
    MarkDirty();
  }
}

void BodyState::SetDensity(const Call& call, float changed) {
  RequireOwnedByUser(call);
  Weigh();
  if (std::exchange(density, changed) != changed && changed > 0) {
    MarkDirty();
  }
}

void BodyState::Weigh() {
  if (density > 0) {
    Flushed();
  }
}

bool BodyState::TakeMassFrom(const Geometry& geometry) {
  if (density == 0 || settings.mass == 0) {
    return false;
  }
  const WorldSettings& world = mWorld->config;
  const double mass = density * MeasureContent(geometry.parts, geometry.bounds, world.planar) * world.unit *
                      world.unit * (world.planar ? 1 : world.unit);
  const auto held = static_cast<float>(std::clamp<double>(mass, Limits::MIN_MASS, Limits::MASS));
  return std::exchange(settings.mass, held) != held;
}

void BodyState::SetContactModifier(const Call& call, ContactModifier modifier) {
  BodySettings changed = settings;
  changed.modifiesContacts = static_cast<bool>(modifier);
  RequireOwnedByUser(call);
  if (changed != settings) {
    SetSettings(call, changed);
  }
  std::swap(EditExtras().contactModifier, modifier);  // the old modifier's destructor may call the library
}

Vector3 BodyState::GetFitSize() const { return GetActor() != nullptr ? GetActor()->Size().Get() : Vector3::ZERO; }

void BodyState::Join(WorldState& world, Node& actor) {
  auto& service = world.GetService();
  if (!service.HasGiven(mIdIssuer, id)) {
    mIdIssuer = service.GetSerial();
    id = service.NextBodyId();
  }
  mWorld = &world;
  mActor = &actor;
  mJoinedAtTick = world.GetTickCount();
  world.AddMember(*this);
}

void BodyState::Leave() {
  if (mWorld == nullptr) {
    return;
  }
  if (IsInWorld()) {
    if (mExtras) {
      for (const auto& joint : mExtras->joints) {
        joint->Deactivate();
      }
    }
    StopFollowing();
    const auto [linear, angular] = mWorld->engine.Remove(mIndex);
    mWorld->owners.Remove(std::exchange(mIndex, BodyIndex::NONE));
    SetVelocity(linear, angular);
    if (IsSoftBody() && mActor->FindExtras() != nullptr) {
      mActor->EditExtras().deformed.clear();
    }
  }
  std::exchange(mWorld, nullptr)->RemoveMember(*this);
  mActor = nullptr;
}

void BodyState::OnMembershipChanged() {
  Prefetch(this);
  Node* node = GetNode();
  WorldState* world = node != nullptr && node->IsInSimulation() ? FindWorld(*node->GetScene()) : nullptr;
  if (world != mWorld) {
    Leave();
    if (world != nullptr) {
      Join(*world, *node);
    }
  }
  mDisabled = node == nullptr;
  if (mDisabled) {
    while (mExtras && !mExtras->joints.empty()) {
      const std::shared_ptr<JointState> joint = mExtras->joints.back();
      joint->Cut();
      joint->RetireSlots();
    }
    if (mEventRefs == 0) {
      DropSlots();
    }
  }
}

void BodyState::OnStageDestroyed() {
  DropSlots();
  if (mExtras) {
    for (const auto& joint : std::vector(mExtras->joints)) {
      joint->signalBroken.DisconnectAll();
    }
  }
}

void BodyState::DropSlots() {
  if (mExtras) {
    mExtras->signalCollision.DisconnectAll();
    mExtras->signalSleep.DisconnectAll();
    mExtras->signalSnapped.DisconnectAll();
    mExtras->signalSnapBlocked.DisconnectAll();
    Dispose(std::exchange(mExtras->contactModifier, nullptr));
  }
}

}  // namespace DaliDynamics::Internal
