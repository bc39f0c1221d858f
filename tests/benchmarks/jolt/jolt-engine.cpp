// clang-format off: Jolt's other headers need this one first
#include <Jolt/Jolt.h>
// clang-format on
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <atomic>
#include <map>
#include <optional>
#include <stdexcept>
#include <tuple>

#include "../engines/engine.h"

namespace Benchmarks {
namespace {

enum Layer : std::uint8_t { STATIC, MOVING, LAYERS };

constexpr JPH::uint PAIRS_FOR_EACH_BODY = 16;
constexpr std::size_t SCRATCH_FOR_EACH_BODY = 16384;

JPH::Vec3 ToJolt(const Vector3& vector) { return {vector.x, vector.y, vector.z}; }

void StartJolt() {
  if (JPH::Factory::sInstance == nullptr) {
    JPH::RegisterDefaultAllocator();
    static JPH::Factory factory;
    JPH::Factory::sInstance = &factory;
    JPH::RegisterTypes();
  }
}

/// Jolt's default settings, with a layer for static bodies and one for the others. It does the 3D piles, and so has no
/// joints and no masks.
class JoltEngine final : public Engine, JPH::ContactListener {
 public:
  explicit JoltEngine(const WorldSpec& world)
      : Engine(world),
        mSleep(world.sleep),
        mScratch((world.capacity + 1024) * SCRATCH_FOR_EACH_BODY),
        mJobs(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, world.threads - 1) {
    mPairs.EnableCollision(MOVING, STATIC);
    mPairs.EnableCollision(MOVING, MOVING);
    mTrees.MapObjectToBroadPhaseLayer(STATIC, JPH::BroadPhaseLayer(STATIC));
    mTrees.MapObjectToBroadPhaseLayer(MOVING, JPH::BroadPhaseLayer(MOVING));
    const auto bodies = static_cast<JPH::uint>(world.capacity);
    mSystem.Init(bodies, 0, bodies * PAIRS_FOR_EACH_BODY, bodies * PAIRS_FOR_EACH_BODY, mTrees,
                 mTreeFilter.emplace(mTrees, LAYERS, mPairs, LAYERS), mPairs);
    mSystem.SetGravity({0, -world.gravity, 0});
    mSystem.SetContactListener(this);
  }

  void Remove(BodyIndex body) override {
    mSystem.GetBodyInterfaceNoLock().RemoveBody(mBodies[body]);
    mSystem.GetBodyInterfaceNoLock().DestroyBody(mBodies[body]);
  }

  void Step() override {
    if (mSystem.Update(FRAME_SECONDS, 1, &mScratch, &mJobs) != JPH::EPhysicsUpdateError::None) {
      throw std::runtime_error("Jolt ran out of room for pairs");
    }
    ReportStarts(mNewStarts.exchange(0));
    ReportEnds(mNewEnds.exchange(0));
    mSystem.GetActiveBodies(JPH::EBodyType::RigidBody, mActive);
    for (const JPH::BodyID id : mActive) {
      const JPH::Body& body = *mSystem.GetBodyLockInterfaceNoLock().TryGetBody(id);
      const JPH::RVec3 at = body.GetPosition();
      const JPH::Quat turn = body.GetRotation();
      ReportPose(body.GetUserData(),
                 {{at.GetX(), at.GetY(), at.GetZ()}, {turn.GetW(), turn.GetX(), turn.GetY(), turn.GetZ()}});
    }
  }

  float GetSpeed(BodyIndex body) const override {
    return mSystem.GetBodyInterfaceNoLock().GetLinearVelocity(mBodies[body]).Length();
  }
  std::size_t CountAwake() const override { return mSystem.GetNumActiveBodies(JPH::EBodyType::RigidBody); }

 private:
  // Jolt calls these from its threads.
  void OnContactAdded(const JPH::Body& /*first*/, const JPH::Body& /*second*/, const JPH::ContactManifold& /*manifold*/,
                      JPH::ContactSettings& /*settings*/) override {
    ++mNewStarts;
  }
  void OnContactRemoved(const JPH::SubShapeIDPair& /*pair*/) override { ++mNewEnds; }

  void Create(BodyIndex index, const BodySpec& body) override {
    JPH::ShapeRefC& shape = mShapes[{body.shape, body.size.x, body.size.y, body.size.z}];
    if (shape == nullptr && body.shape == BodySpec::BALL) {
      shape = new JPH::SphereShape(body.Radius());
    } else if (shape == nullptr) {
      shape = new JPH::BoxShape(ToJolt(body.size * 0.5F));
    }
    const bool moves = body.mass > 0;
    JPH::BodyCreationSettings settings(shape, ToJolt(body.position), JPH::Quat::sIdentity(),
                                       moves ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static,
                                       moves ? MOVING : STATIC);
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = body.mass;
    settings.mLinearVelocity = ToJolt(body.velocity);
    settings.mLinearDamping = settings.mAngularDamping = 0;
    // A pair takes the geometric mean of the frictions, and the larger restitution.
    settings.mFriction = FRICTION * FRICTION;
    settings.mRestitution = body.elasticity * body.elasticity;
    settings.mAllowSleeping = mSleep && body.sleep;
    settings.mUserData = index;
    mBodies.push_back(mSystem.GetBodyInterfaceNoLock().CreateAndAddBody(settings, JPH::EActivation::Activate));
  }

  bool mSleep;
  JPH::TempAllocatorImpl mScratch;
  JPH::JobSystemThreadPool mJobs;
  JPH::ObjectLayerPairFilterTable mPairs{LAYERS};
  JPH::BroadPhaseLayerInterfaceTable mTrees{LAYERS, LAYERS};
  std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> mTreeFilter;  // it reads the two above as it is made
  JPH::PhysicsSystem mSystem;
  std::map<std::tuple<BodySpec::Shape, float, float, float>, JPH::ShapeRefC> mShapes;
  std::vector<JPH::BodyID> mBodies;
  JPH::BodyIDVector mActive;
  std::atomic<std::size_t> mNewStarts = 0;
  std::atomic<std::size_t> mNewEnds = 0;
};

}  // namespace

std::unique_ptr<Engine> MakeJoltEngine(const WorldSpec& world) {
  if (world.planar || !world.deepPile) {
    return nullptr;
  }
  StartJolt();
  return std::make_unique<JoltEngine>(world);
}

}  // namespace Benchmarks
