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
  Vector3 atPoints;  // the part of `linear` that is applied at points, and not at the centre of mass
  Vector3 moment;    // the moment of `atPoints` about `pivot`
  Vector3 pivot;
};

/// The object behind a DynamicsBody. It ties the engine's body to an actor. It is a member of a world while that actor
/// is in the world's simulation. Changes to the actor are recorded as they happen, and reach the engine in Sync().
class BodyState : public SettingsState, public Attachment {
 public:
  static constexpr Kind KIND = Kind::BODY;

  /// State that few bodies need, which is allocated on first use.
  struct Extras {
    Signal<void(DynamicsBody, DynamicsCollision)> signalCollision;
    Signal<void(DynamicsBody, bool)> signalSleep;
    Signal<void(DynamicsBody)> signalSnapped;
    Signal<void(DynamicsBody)> signalSnapBlocked;
    std::vector<std::shared_ptr<JointState>> joints;  // with this body at either end; anchor joints come first
    ContactModifier contactModifier;
    std::optional<KinematicPath> path;
    Push earlyImpulse;  // applied while the body was in no world
    Push earlyForce;
    Quaternion tilt;  // the part of the actor's orientation that a planar world ignores
    std::optional<SoftSettings> soft;
    std::shared_ptr<btRigidBody> handedOut;  // keeps Bullet::GetBody()'s result valid after leaving the world
  };

  /// Keeps a body alive for an event that is still to be emitted. A disabled body keeps its signal slots until its last
  /// EventRef is destroyed.
  class EventRef {
   public:
    explicit EventRef(BodyState& body) : mBody(Share(body)) { ++body.mEventRefs; }
    EventRef(EventRef&& other) noexcept = default;
    EventRef& operator=(EventRef&& other) noexcept {
      std::swap(mBody, other.mBody);
      return *this;
    }
    ~EventRef();
    BodyState* operator->() const { return mBody.get(); }
    BodyState& operator*() const { return *mBody; }

   private:
    std::shared_ptr<BodyState> mBody;
  };

  /// With any kind but BODY, the body stands in for a character or a boundary, and users cannot change it directly.
  explicit BodyState(const SettingsState& config, Kind kind = KIND);

  StageContext* GetContext() override;
  DynamicsBody Handle() { return HandleTo<DynamicsBody>(this); }
  bool StandsIn() const { return mStandsIn; }
  /// Null unless the body is a member of a world.
  WorldState* GetWorld() const { return mWorld; }
  /// The actor that events name.
  Node* GetActor() const { return mWorld != nullptr ? mActor : GetNode(); }
  Extras* FindExtras() const { return mExtras.get(); }
  Extras& EditExtras();
  void RequireOwnedByUser(const Call& call) const;

  /// Whether the body is in the engine. A member of a world is added to the engine by its first Sync().
  bool IsInWorld() const { return mIndex != BodyIndex::NONE; }
  BodyIndex GetIndex() const { return mIndex; }
  /// The engine's record of this body. The reference is valid until the body is removed from the engine.
  const Body& GetBody() const;
  const Geometry& GetGeometry() const { return *GetBody().geometry; }
  bool IsDynamic() const { return GetMotion(settings) == Motion::DYNAMIC; }
  bool IsKinematic() const { return GetMotion(settings) == Motion::KINEMATIC; }
  bool IsAwake() const { return IsInWorld() && GetBody().IsAwake(); }
  /// Whether the body is held in place, without contacts, because its ancestors scale it down to almost nothing.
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

  // Lifetime: body-state.cpp.
  void Join(WorldState& world, Node& actor);
  void Leave();
  void OnMembershipChanged() override;
  void OnStageDestroyed() override;
  /// Gravity, or something near the body, has changed. Called only for characters.
  virtual void OnAlerted() {}
  bool IsSoftBody() const override { return mExtras && mExtras->soft; }

  // Between the actor and the engine: body-sync.cpp.
  void OnNodeChanged(NodeChange change) override;
  void Sync();
  /// Adds the body to the engine. The body must already have joined a world.
  void EnterEngine(const Pose& pose, std::shared_ptr<const Geometry> geometry);
  /// Applies the actor's pending changes to the engine, and returns this body.
  BodyState& Flushed();
  /// Copies the engine's pose to the actor, as the pose that the actor reaches at the end of the current tick.
  void WritePose() { WritePose(GetBody()); }
  void WritePose(const Body& body);
  void PrefetchLinks() const { Prefetch(&mActor); }
  /// Whether WritePose() would change nothing but this body's own actor.
  bool MovesAlone() const { return !BodyState::IsSoftBody() && mActor->MovesAlone(); }
  /// The actor's orientation in simulation space, for a given orientation of the body.
  Quaternion GetActorOrientation(const Quaternion& orientation) const {
    return mExtras && GetBody().planar ? orientation * mExtras->tilt : orientation;
  }
  /// The actor's transform in simulation space, made valid for the engine: clamped to the limits, and rotated only
  /// about z in a planar world. The body must be a member of a world.
  Transform ReadTransform() const;
  /// Converts a point that is measured from the shape's origin into the actor's own space.
  Vector3 ToOwnSpace(const Vector3& onShape) const;

  // Motion, in the user's units: body-motion.cpp.
  Vector3 GetLinearVelocity() const { return IsInWorld() ? GetBody().GetLinearVelocity() : mVelocity; }
  Vector3 GetAngularVelocity() const { return IsInWorld() ? GetBody().GetAngularVelocity() : mSpin; }
  /// Wakes nothing.
  void SetVelocity(const Vector3& linear, const Vector3& angular);
  /// Exempts the body from gravity and fields, in this world and in any that it joins later.
  void SetWeightless(bool weightless);
  // Each of these methods wakes the body and requests a frame.
  void SetMotion(const std::optional<Vector3>& linear, const std::optional<Vector3>& angular);
  void GiveImpulse(const Push& impulse);
  void GiveForce(const Push& force);
  void WakeUp();

  // Soft bodies: body-softness.cpp.
  /// Call before the body is attached to `actor`.
  void BecomeSoft(const Call& call, const SoftSettings& softness, const Node& actor);
  const MeshData& GetMesh() const;
  /// In simulation space.
  std::vector<Vector3> GetSoftVertices();

  // Saving and loading: body-archive.cpp.
  /// A loaded id must not exceed `lastId`.
  void Serialize(StageArchive& archive, BodyId lastId);
  void SerializeJointOrder(Archive& archive);

  BodySettings settings;
  BodyId id = BodyId::NONE;
  ListSlot dirtySlot = NOT_LISTED;
  bool carried = false;         // an ancestor moved, so the pose must be written to the actor again
  bool reportedAsleep = false;  // by the last SignalSleep

 protected:
  /// Serializes the additional state of a body that stands in for a character or a boundary.
  virtual void SerializeOwnState(StageArchive& archive);
  /// Refuses a loaded shape that is not valid for such a stand-in body.
  virtual void RequireShapeFits(const Call& /*call*/, const DynamicsShape& /*shape*/) const {}
  void FollowKinematically(const Pose& pose, bool inTick);
  void StopFollowing();
  GeometryRecipe MakeRecipe(const ShapeChoice& choice, const Vector3& scale) const;

 private:
  void MarkDirty();
  /// Computes the mass from the density and the geometry. Returns whether `settings.mass` changed.
  bool TakeMassFrom(const Geometry& geometry);
  bool IsCollapsed(const GeometryRecipe& recipe) const;
  void Follow(const Pose& pose, const GeometryRecipe& recipe, bool teleported, bool placed);
  void DropSlots();

  std::shared_ptr<const Geometry> MakeGeometry(const GeometryRecipe& recipe);
  void WriteVertices();
  /// Converts a push to the engine's units: a linear part, and an angular part about the centre of mass.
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
  Vector3 mVelocity;  // while the body is not in the engine
  Vector3 mSpin;
  std::uint32_t mEventRefs = 0;
  std::uint32_t mTeleportedBeforeFrame = 0;  // a Scene::GetFrameMark()
  WorldState* mWorld = nullptr;
  Node* mActor = nullptr;
  std::uint64_t mJoinedAtTick = 0;
  std::uint64_t mIdIssuer = 0;
  std::unique_ptr<Extras> mExtras;
};

using BodyOwners = OwnerTable<BodyState, BodyIndex>;

}  // namespace DaliDynamics::Internal
