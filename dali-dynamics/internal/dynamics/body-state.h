#pragma once

#include <dali-dynamics/internal/common/finite.h>
#include <dali-dynamics/internal/common/owner-table.h>
#include <dali-dynamics/internal/common/prefetch.h>
#include <dali-dynamics/internal/dynamics/kinematic-path.h>
#include <dali-dynamics/internal/dynamics/settings-state.h>
#include <dali-dynamics/public-api/dynamics-body.h>

namespace DaliDynamics::Internal {

class JointState;
class WorldState;

using ContactModifier = std::function<void(const DynamicsCollision&, ContactSettings&)>;

/// Forces or impulses in the user's units, summed until the body's centre of mass is known.
struct Push {
  Vector3 linear;
  Vector3 angular;
  Vector3 atPoints;  // the share of `linear` that acts off the centre
  Vector3 moment;    // of that share, about `pivot`
  Vector3 pivot;
};

/// The object behind a DynamicsBody. It ties the engine's body to an actor, and is a member of a world while that actor
/// is in its simulation. Changes to the actor are noted as they come, and reach the engine in Sync().
class BodyState : public SettingsState, public Attachment {
 public:
  static constexpr Kind KIND = Kind::BODY;

  /// What few bodies have.
  struct Extras {
    Signal<void(DynamicsBody, DynamicsCollision)> signalCollision;
    Signal<void(DynamicsBody, bool)> signalSleep;
    Signal<void(DynamicsBody)> signalSnapped;
    Signal<void(DynamicsBody)> signalSnapBlocked;
    std::vector<std::shared_ptr<JointState>> joints;  // at either end; those that hold anchors come first
    ContactModifier contactModifier;
    std::optional<KinematicPath> path;
    Push earlyImpulse;  // given outside any world
    Push earlyForce;
    Quaternion tilt;  // the part of the actor's orientation that a planar world ignores
    std::optional<SoftSettings> soft;
    std::shared_ptr<btRigidBody> handedOut;  // a reference to it outlasts its time in a world
  };

  /// Holds a body for an event that is still to be emitted. A disabled body keeps its slots until the last is gone.
  class Ticket {
   public:
    explicit Ticket(BodyState& body) : mBody(Share(body)) { ++body.mTickets; }
    Ticket(Ticket&& other) noexcept = default;
    Ticket& operator=(Ticket&& other) noexcept {
      std::swap(mBody, other.mBody);
      return *this;
    }
    ~Ticket();
    BodyState* operator->() const { return mBody.get(); }
    BodyState& operator*() const { return *mBody; }

   private:
    std::shared_ptr<BodyState> mBody;
  };

  /// With any kind but BODY it stands in for something else, and users cannot change it.
  explicit BodyState(const SettingsState& config, Kind kind = KIND);

  StageContext* GetContext() override;
  DynamicsBody Handle() { return HandleTo<DynamicsBody>(this); }
  bool StandsIn() const { return mStandsIn; }
  /// Null unless it is a member of one.
  WorldState* GetWorld() const { return mWorld; }
  /// The actor that events name.
  Node* GetActor() const { return mWorld != nullptr ? mActor : GetNode(); }
  Extras* FindExtras() const { return mExtras.get(); }
  Extras& EditExtras();
  void RequireOwnedByUser(const Call& call) const;

  /// Whether the engine has it. A member of a world gets there with its first Sync().
  bool IsInWorld() const { return mIndex != BodyIndex::NONE; }
  BodyIndex GetIndex() const { return mIndex; }
  /// The engine's record of it, which any change to the engine may move.
  const Body& GetBody() const;
  const Geometry& GetGeometry() const { return *GetBody().geometry; }
  bool IsDynamic() const { return GetMotion(settings) == Motion::DYNAMIC; }
  bool IsKinematic() const { return GetMotion(settings) == Motion::KINEMATIC; }
  bool IsAwake() const { return IsInWorld() && GetBody().IsAwake(); }
  bool IsSetAside() const { return mCollapsed; }
  bool IsSleeping() const { return IsInWorld() && GetBody().IsSleeping() && !mCollapsed; }
  bool IsPlanar() const;

  const BodySettings& GetSettings() const override { return settings; }
  void SetSettings(const Call& call, const BodySettings& changed) override;
  void SetGuided(bool guided);
  void SetShapeChoice(const Call& call, const ShapeChoice& choice) override;
  Vector3 GetFitSize() const override;
  void SetDensity(const Call& call, float changed) override;
  void Weigh() override;
  void SetContactModifier(const Call& call, ContactModifier modifier);

  // Its life: body-state.cpp.
  void Join(WorldState& world, Node& actor);
  void Leave();
  void OnMembershipChanged() override;
  void OnStageDestroyed() override;
  /// Something near it has changed. Only characters are told.
  virtual void OnAlerted() {}
  bool IsSoftBody() const override { return mExtras && mExtras->soft; }

  // Between the actor and the engine: body-sync.cpp.
  void OnNodeChanged(NodeChange change) override;
  void Sync();
  /// It has joined a world.
  void EnterEngine(const Pose& pose, std::shared_ptr<const Geometry> geometry);
  /// Itself, once its actor's changes have reached the engine.
  BodyState& Flushed();
  /// Shows the engine's pose in the actor, by the end of the running tick.
  void WritePose() { WritePose(GetBody()); }
  void WritePose(const Body& body);
  void PrefetchLinks() const { Prefetch(&mActor); }
  /// Whether that would change nothing but its own actor.
  bool MovesAlone() const { return !BodyState::IsSoftBody() && mActor->MovesAlone(); }
  /// The orientation that its actor has in simulation space, when the body has that one.
  Quaternion GetActorOrientation(const Quaternion& orientation) const {
    return mExtras && GetBody().planar ? orientation * mExtras->tilt : orientation;
  }
  /// The actor's place in simulation space, as the engine can take it. Only for members.
  Transform ReadTransform() const;
  /// A point that is measured from the shape's origin, in the actor's own space.
  Vector3 ToOwnSpace(const Vector3& onShape) const;

  // Motion, in the user's units: body-motion.cpp.
  Vector3 GetLinearVelocity() const { return IsInWorld() ? GetBody().GetLinearVelocity() : mVelocity; }
  Vector3 GetAngularVelocity() const { return IsInWorld() ? GetBody().GetAngularVelocity() : mSpin; }
  /// Wakes nothing.
  void SetVelocity(const Vector3& linear, const Vector3& angular);
  /// Frees it of gravity and fields, in whatever world it is.
  void SetWeightless(bool weightless);
  // Each of these wakes it and asks for a frame.
  void SetMotion(const std::optional<Vector3>& linear, const std::optional<Vector3>& angular);
  void GiveImpulse(const Push& impulse);
  void GiveForce(const Push& force);
  void WakeUp();

  // Soft bodies: body-softness.cpp.
  /// Before it is attached to that actor.
  void BecomeSoft(const Call& call, const SoftSettings& softness, const Node& actor);
  const MeshData& GetMesh() const;
  /// In simulation space.
  std::vector<Vector3> GetSoftVertices();

  // Saving and loading: body-archive.cpp.
  /// No id is above `lastId`.
  void Serialize(StageArchive& archive, BodyId lastId);
  void SerializeJointOrder(Archive& archive);

  BodySettings settings;
  BodyId id = BodyId::NONE;
  ListSlot dirtySlot = NOT_LISTED;
  bool carried = false;         // it waits for its pose to be written again, under a parent that moved
  bool reportedAsleep = false;  // by the last SignalSleep

 protected:
  /// What a body that stands in for something else has besides.
  virtual void SerializeOwnState(StageArchive& archive);
  /// Refuses a loaded shape that such a body cannot have.
  virtual void RequireShapeFits(const Call& /*call*/, const DynamicsShape& /*shape*/) const {}
  void FollowKinematically(const Pose& pose, bool inTick);
  void StopFollowing();
  GeometryRecipe MakeRecipe(const ShapeChoice& choice, const Vector3& scale) const;

 private:
  void MarkDirty();
  /// Gives whether that changed the mass in its settings.
  bool TakeMassFrom(const Geometry& geometry);
  bool IsCollapsed(const GeometryRecipe& recipe) const;
  void Follow(const Pose& pose, const GeometryRecipe& recipe, bool teleported, bool placed);
  void DropSlots();

  std::shared_ptr<const Geometry> MakeGeometry(const GeometryRecipe& recipe);
  void WriteVertices();
  /// In the engine's units: linear, and angular about the centre of mass.
  std::pair<Vector3, Vector3> ToEngine(const Push& push) const;

  void SerializeMembership(StageArchive& archive, bool simulated);
  void SerializeId(StageArchive& archive, BodyId lastId);
  void SerializeShapeChoice(StageArchive& archive);
  void SerializeExtras(StageArchive& archive);
  std::shared_ptr<const Geometry> SerializeRecipe(StageArchive& archive);
  void SerializeGeometry(StageArchive& archive);

  bool mTeleported = false;
  bool mPlaced = false;
  bool mMovedInTick = false;
  bool mDisabled = false;
  bool mWeightless = false;
  bool mCollapsed = false;
  bool mStandsIn;
  Role mRole;
  BodyIndex mIndex = BodyIndex::NONE;
  Vector3 mVelocity;  // while the engine does not have it
  Vector3 mSpin;
  std::uint32_t mTickets = 0;
  std::uint32_t mTeleportedBeforeFrame = 0;  // a Scene::GetFrameMark()
  WorldState* mWorld = nullptr;
  Node* mActor = nullptr;
  std::uint64_t mJoinedAtTick = 0;
  std::uint64_t mIdIssuer = 0;
  std::unique_ptr<Extras> mExtras;
};

using BodyOwners = OwnerTable<BodyState, BodyIndex>;

}  // namespace DaliDynamics::Internal
