#include <btBulletDynamicsCommon.h>

#include <map>
#include <set>
#include <tuple>

#include "engine.h"

namespace Benchmarks {
namespace {

btVector3 ToBullet(const Vector3& vector) { return {vector.x, vector.y, vector.z}; }

/// btDiscreteDynamicsWorld as it comes, wrapped the way its manual suggests: shared shapes, motion states for the
/// read-back, and events from a walk over the manifolds.
class BulletEngine final : public Engine {
 public:
  explicit BulletEngine(const WorldSpec& world) : Engine(world), mSpec(world) {
    mBodies.reserve(world.capacity);
    mWorld.setGravity({0, -world.gravity, 0});
    // With split impulses, a deep planar pile collapses into itself.
    mWorld.getSolverInfo().m_splitImpulse = world.planar && world.deepPile ? 0 : 1;
  }

  // The world's destructor searches all pairs for each body, which takes minutes in the large scenes.
  ~BulletEngine() override {
    btOverlappingPairCache& pairs = *mBroadphase.getOverlappingPairCache();
    while (pairs.getNumOverlappingPairs() > 0) {
      const btBroadphasePair& last = pairs.getOverlappingPairArray()[pairs.getNumOverlappingPairs() - 1];
      pairs.removeOverlappingPair(last.m_pProxy0, last.m_pProxy1, &mDispatcher);
    }
  }

  void Remove(BodyIndex body) override {
    mWorld.removeRigidBody(&mBodies[body]->rigid);
    mBodies[body].reset();
  }

  // With the other axes locked, a ball joint is a hinge, and a cheaper one.
  void AddHinge(BodyIndex first, BodyIndex second, const Vector3& pivot) override {
    mHinges.push_back(std::make_unique<btPoint2PointConstraint>(mBodies[first]->rigid, mBodies[second]->rigid,
                                                                ToBullet(pivot - GetPoses()[first].position),
                                                                ToBullet(pivot - GetPoses()[second].position)));
    mWorld.addConstraint(mHinges.back().get(), true);
  }

  void Grab(BodyIndex body) override {
    mBodies[body]->rigid.setActivationState(DISABLE_DEACTIVATION);
    mFinger = std::make_unique<btPoint2PointConstraint>(mBodies[body]->rigid, btVector3(0, 0, 0));
    mFinger->m_setting.m_impulseClamp = FINGER_FORCE * FRAME_SECONDS;
    mWorld.addConstraint(mFinger.get());
  }

  void MoveFinger(const Vector3& point) override { mFinger->setPivotB(ToBullet(point)); }

  void Step() override {
    mWorld.stepSimulation(FRAME_SECONDS, 0);
    std::set<std::pair<int, int>> touching;
    for (int index = 0; index < mDispatcher.getNumManifolds(); ++index) {
      const btPersistentManifold& manifold = *mDispatcher.getManifoldByIndexInternal(index);
      if (manifold.getNumContacts() > 0) {
        const std::pair<int, int> pair =
            std::minmax({manifold.getBody0()->getUserIndex(), manifold.getBody1()->getUserIndex()});
        if (touching.insert(pair).second && mTouching.erase(pair) == 0) {
          ReportStarts(1);
        }
      }
    }
    ReportEnds(mTouching.size());
    mTouching = std::move(touching);
  }

  void HurrySleep() override {
    for (const auto& body : mBodies) {
      body->rigid.setDeactivationTime(gDeactivationTime);
    }
  }

  float GetSpeed(BodyIndex body) const override { return mBodies[body]->rigid.getLinearVelocity().length(); }

  std::size_t CountAwake() const override {
    return std::count_if(mBodies.begin(), mBodies.end(), [](const auto& body) {
      return body && !body->rigid.isStaticObject() && body->rigid.isActive();
    });
  }

 private:
  struct Body final : btMotionState {
    Body(BulletEngine& owner, BodyIndex bodyIndex, float mass, btCollisionShape& shape, const btVector3& inertia)
        : engine(owner), index(bodyIndex), rigid(mass, this, &shape, inertia) {}

    void getWorldTransform(btTransform& transform) const override {
      transform = btTransform(btQuaternion::getIdentity(), ToBullet(engine.GetPoses()[index].position));
    }
    void setWorldTransform(const btTransform& transform) override {
      const btVector3& origin = transform.getOrigin();
      const btQuaternion turn = transform.getRotation();
      engine.ReportPose(index, {{origin.x(), origin.y(), origin.z()}, {turn.w(), turn.x(), turn.y(), turn.z()}});
    }

    BulletEngine& engine;
    BodyIndex index;
    btRigidBody rigid;
  };

  static std::unique_ptr<btCollisionShape> MakeShape(const BodySpec& body) {
    if (body.shape == BodySpec::BALL) {
      return std::make_unique<btSphereShape>(body.Radius());
    }
    if (body.shape == BodySpec::BOX) {
      return std::make_unique<btBoxShape>(ToBullet(body.size * 0.5F));
    }
    // A hull's margin rounds it.
    auto hull = std::make_unique<btConvexHullShape>();
    hull->setMargin(body.Radius());
    const Vector3 half = body.CoreHalfSize();
    for (const float x : {-half.x, half.x}) {
      for (const float y : {-half.y, half.y}) {
        hull->addPoint({x, y, -half.z});
        hull->addPoint({x, y, half.z});
      }
    }
    return hull;
  }

  void Create(BodyIndex index, const BodySpec& body) override {
    auto& shape = mShapes[{body.shape, body.size.x, body.size.y, body.size.z, body.cornerRadius}];
    if (!shape) {
      shape = MakeShape(body);
    }
    btVector3 inertia(0, 0, 0);
    shape->calculateLocalInertia(body.mass, inertia);
    if (mSpec.planar) {
      inertia.setZ(body.PlanarInertia());
    }
    btRigidBody& rigid = mBodies.emplace_back(std::make_unique<Body>(*this, index, body.mass, *shape, inertia))->rigid;
    rigid.setUserIndex(static_cast<int>(index));
    rigid.setFriction(FRICTION);
    rigid.setRestitution(body.elasticity);
    rigid.setLinearVelocity(ToBullet(body.velocity));
    if (mSpec.planar) {
      rigid.setLinearFactor({1, 1, 0});
      rigid.setAngularFactor({0, 0, 1});
    }
    if (body.mass == 0) {
      mWorld.addRigidBody(&rigid, body.group << STATIC_SHIFT, body.mask);
      return;
    }
    if (!mSpec.sleep || !body.sleep) {
      rigid.setActivationState(DISABLE_DEACTIVATION);
    }
    mWorld.addRigidBody(&rigid, body.group, body.mask | (body.mask << STATIC_SHIFT));
  }

  // Static bodies have their groups in the upper bits, so that, as by Bullet's default, no two of them make a pair.
  static constexpr int STATIC_SHIFT = 16;

  // The world comes last, because its destructor still looks at the bodies.
  WorldSpec mSpec;
  std::map<std::tuple<BodySpec::Shape, float, float, float, float>, std::unique_ptr<btCollisionShape>> mShapes;
  std::vector<std::unique_ptr<Body>> mBodies;
  std::vector<std::unique_ptr<btPoint2PointConstraint>> mHinges;
  std::unique_ptr<btPoint2PointConstraint> mFinger;
  std::set<std::pair<int, int>> mTouching;
  btDefaultCollisionConfiguration mConfiguration;
  btCollisionDispatcher mDispatcher{&mConfiguration};
  btDbvtBroadphase mBroadphase;
  btSequentialImpulseConstraintSolver mSolver;
  btDiscreteDynamicsWorld mWorld{&mDispatcher, &mBroadphase, &mSolver, &mConfiguration};
};

}  // namespace

std::unique_ptr<Engine> MakeBulletEngine(const WorldSpec& world) {
  return world.beyondBasics ? nullptr : std::make_unique<BulletEngine>(world);
}

}  // namespace Benchmarks
