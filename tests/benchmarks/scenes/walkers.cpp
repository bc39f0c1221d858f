#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletDynamicsCommon.h>
#include <dali-dynamics/dali-dynamics.h>

#include <deque>

#include "scene.h"
#include "scenes.h"

namespace Benchmarks {
namespace {

// Metres, with y up. Each walker circles on a patch of its own, over tiles of which every seventh is a step.
constexpr int WALKING_FRAMES = 400;
constexpr int SETTLING_FRAMES = 30;
constexpr int PATCH_TILES = 6;
constexpr float WALKER_RADIUS = 0.3F;
constexpr float WALKER_HEIGHT = 1.8F;
constexpr float WALKER_SPEED = 3;
constexpr float CIRCLE_RADIUS = 2;
constexpr float RAISED_TILE = 0.2F;
constexpr float WALKER_PIXELS = 100;  // in a metre

class WalkerTrial : public Trial {
 public:
  WalkerTrial(double scale, int areaFactor) : mWalkers(Scaled(200, scale)), mAreaFactor(areaFactor) {
    mPatchesAcross = static_cast<int>(std::ceil(std::sqrt(mWalkers)));
    mSide = std::max(static_cast<int>(std::sqrt(Scaled(10000, scale))), mPatchesAcross * PATCH_TILES);
  }

  void Prepare() final {
    // The rows beyond the first square are the distant tiles.
    for (int row = 0; row < mSide * mAreaFactor; ++row) {
      for (int column = 0; column < mSide; ++column) {
        const float top = (3 * row + column) % 7 == 0 ? RAISED_TILE : 0;
        AddTile({static_cast<float>(column) + 0.5F, top - 0.5F, static_cast<float>(row) + 0.5F});
      }
    }
    for (int walker = 0; walker < mWalkers; ++walker) {
      AddWalker(OnCircle(walker, 0) + Vector3(0, RAISED_TILE + WALKER_HEIGHT / 2 + 0.1F, 0));
      Steer(walker, {});
    }
    for (int frame = 0; frame < SETTLING_FRAMES; ++frame) {
      Step();
    }
  }

  void RunFrame(int frame) final {
    for (int walker = 0; walker < mWalkers; ++walker) {
      Steer(walker, OnCircle(walker, frame + 1) - OnCircle(walker, frame));
    }
    Step();
  }

  std::vector<Figure> Judge() final {
    double astray = 0;
    double offTheFloor = 0;
    for (int walker = 0; walker < mWalkers; ++walker) {
      const Vector3 off = Locate(walker) - OnCircle(walker, WALKING_FRAMES);
      const float feet = off.y - WALKER_HEIGHT / 2;
      astray += std::hypot(off.x, off.z) * WALKER_PIXELS / static_cast<float>(mWalkers);
      offTheFloor += feet < -0.05F || feet > RAISED_TILE + 0.05F ? 1 : 0;
    }
    return {{"mean distance from the path", astray, "px", 5}, {"off the floor", offTheFloor, "", 0}};
  }

 private:
  virtual void AddTile(const Vector3& centre) = 0;
  virtual void AddWalker(const Vector3& centre) = 0;
  /// `stride` is for one frame.
  virtual void Steer(int walker, const Vector3& stride) = 0;
  virtual void Step() = 0;
  virtual Vector3 Locate(int walker) const = 0;

  Vector3 OnCircle(int walker, int frame) const {
    const int row = walker / mPatchesAcross;
    const Vector3 patch(static_cast<float>(walker % mPatchesAcross) + 0.5F, 0, static_cast<float>(row) + 0.5F);
    const float angle =
        static_cast<float>(walker) + static_cast<float>(frame) * FRAME_SECONDS * WALKER_SPEED / CIRCLE_RADIUS;
    return patch * PATCH_TILES + Vector3(std::cos(angle), 0, std::sin(angle)) * CIRCLE_RADIUS;
  }

  int mWalkers;
  int mAreaFactor;
  int mPatchesAcross;
  int mSide;
};

class DaliWalkers final : public WalkerTrial {
 public:
  DaliWalkers(double scale, int areaFactor) : WalkerTrial(scale, areaFactor) {
    mStage.InitializeDynamics(DaliDynamics::DynamicsWorldConfig::New());
    mTile.SetMass(0);
  }

 private:
  static Vector3 Flipped(const Vector3& vector) { return {vector.x, -vector.y, vector.z}; }

  DaliDynamics::Actor AddActor(const Vector3& centre, const Vector3& size) const {
    auto actor = DaliDynamics::Actor::New();
    actor.SetPosition(Flipped(centre) * WALKER_PIXELS);
    actor.SetSize(size * WALKER_PIXELS);
    mStage.Add(actor);
    return actor;
  }
  void AddTile(const Vector3& centre) override { AddActor(centre, Vector3::ONE).EnableDynamics(mTile); }
  void AddWalker(const Vector3& centre) override {
    mCharacters.push_back(AddActor(centre, {2 * WALKER_RADIUS, WALKER_HEIGHT, 2 * WALKER_RADIUS})
                              .EnableCharacter(DaliDynamics::DynamicsCharacterConfig::New()));
  }
  void Steer(int walker, const Vector3& stride) override {
    mCharacters[walker].Walk(stride * (WALKER_PIXELS / FRAME_SECONDS));
  }
  void Step() override { mStage.Update(FRAME_SECONDS); }
  Vector3 Locate(int walker) const override {
    return Flipped(mCharacters[walker].GetActor().GetCurrentPosition()) / WALKER_PIXELS;
  }

  DaliDynamics::Stage mStage = DaliDynamics::Stage::New();
  DaliDynamics::DynamicsBodyConfig mTile = DaliDynamics::DynamicsBodyConfig::New();
  std::vector<DaliDynamics::DynamicsCharacter> mCharacters;
};

/// btKinematicCharacterController with its ghost object, in a world that is told not to refit its static boxes.
class BulletWalkers final : public WalkerTrial {
 public:
  BulletWalkers(double scale, int areaFactor) : WalkerTrial(scale, areaFactor) {
    mBroadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&mGhostPairs);
    mWorld.setForceUpdateAllAabbs(false);
  }

 private:
  static btTransform PlacedAt(const Vector3& centre) {
    return btTransform(btQuaternion::getIdentity(), {centre.x, centre.y, centre.z});
  }

  void AddTile(const Vector3& centre) override {
    btRigidBody& tile = mTiles.emplace_back(0.0F, nullptr, &mCube);
    tile.setWorldTransform(PlacedAt(centre));
    mWorld.addRigidBody(&tile);
  }
  void AddWalker(const Vector3& centre) override {
    btPairCachingGhostObject& ghost = mGhosts.emplace_back();
    ghost.setCollisionShape(&mCapsule);
    ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    auto& controller = mControllers.emplace_back(&ghost, &mCapsule, WALKER_HEIGHT / 4, btVector3(0, 1, 0));
    // After the controller, whose constructor turns the ghost on its side.
    ghost.setWorldTransform(PlacedAt(centre));
    controller.setGravity({0, -10, 0});
    mWorld.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::AllFilter);
    mWorld.addAction(&controller);
  }
  void Steer(int walker, const Vector3& stride) override {
    mControllers[walker].setWalkDirection({stride.x, stride.y, stride.z});
  }
  void Step() override { mWorld.stepSimulation(FRAME_SECONDS, 0); }
  Vector3 Locate(int walker) const override {
    const btVector3& centre = mGhosts[walker].getWorldTransform().getOrigin();
    return {centre.x(), centre.y(), centre.z()};
  }

  btBoxShape mCube{{0.5F, 0.5F, 0.5F}};
  btCapsuleShape mCapsule{WALKER_RADIUS, WALKER_HEIGHT - 2 * WALKER_RADIUS};
  std::deque<btRigidBody> mTiles;
  std::deque<btPairCachingGhostObject> mGhosts;
  std::deque<btKinematicCharacterController> mControllers;
  btGhostPairCallback mGhostPairs;
  btDefaultCollisionConfiguration mConfiguration;
  btCollisionDispatcher mDispatcher{&mConfiguration};
  btDbvtBroadphase mBroadphase;
  btSequentialImpulseConstraintSolver mSolver;
  btDiscreteDynamicsWorld mWorld{&mDispatcher, &mBroadphase, &mSolver, &mConfiguration};
};

Benchmark MakeWalkers(Heading heading, int areaFactor) {
  // Characters are moved on one thread.
  const auto makeTrial = [areaFactor](EngineKind engine, const Setup& setup) -> std::unique_ptr<Trial> {
    if (engine == EngineKind::DALI) {
      return std::make_unique<DaliWalkers>(setup.scale, areaFactor);
    }
    return engine == EngineKind::BULLET ? std::make_unique<BulletWalkers>(setup.scale, areaFactor) : nullptr;
  };
  return {std::move(heading), WALKING_FRAMES, makeTrial, LARGEST_SCALE / areaFactor};
}

}  // namespace

Benchmark Walkers() {
  return MakeWalkers({"walkers", "200 capsules walk and climb steps among 10,000 static tiles, in 3D", 1}, 1);
}

Benchmark WalkersInAWideWorld() {
  return MakeWalkers({"walkers-100k", "the walkers, with 90,000 more tiles far away", 1}, 10);
}

}  // namespace Benchmarks
