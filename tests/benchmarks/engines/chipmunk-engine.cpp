#include <chipmunk/chipmunk.h>

#include "engine.h"

namespace Benchmarks {
namespace {

cpVect ToChipmunk(const Vector3& vector) { return {vector.x, vector.y}; }

template <auto Free>
struct Freer {
  void operator()(auto* object) const { Free(object); }
};
template <typename Object, auto Free>
using Owned = std::unique_ptr<Object, Freer<Free>>;

/// With its default iterations. Its tolerances are meant for pixels, so they are set for metres here.
/// Debian builds it with its assertions on, as it says when it starts.
class ChipmunkEngine final : public Engine {
 public:
  explicit ChipmunkEngine(const WorldSpec& world) : Engine(world) {
    mBodies.reserve(world.capacity);
    cpSpaceSetUserData(mSpace.get(), this);
    cpSpaceSetGravity(mSpace.get(), {0, -world.gravity});
    cpSpaceSetCollisionSlop(mSpace.get(), SLOP);
    if (world.sleep) {
      cpSpaceSetSleepTimeThreshold(mSpace.get(), SECONDS_BEFORE_SLEEP);
    }
    if (world.crowd) {
      // Its manual suggests cells of the size of a body, and ten of them for each.
      cpSpaceUseSpatialHash(mSpace.get(), BodySpec().size.x, static_cast<int>(world.capacity * 10));
    }
    cpCollisionHandler& handler = *cpSpaceAddDefaultCollisionHandler(mSpace.get());
    handler.beginFunc = [](cpArbiter*, cpSpace* space, cpDataPointer) -> cpBool {
      OwnerOf(space).ReportStart();
      return cpTrue;
    };
    handler.separateFunc = [](cpArbiter*, cpSpace* space, cpDataPointer) { OwnerOf(space).ReportEnd(); };
    // The default handler's own steps look up wildcard handlers, of which there are none.
    handler.preSolveFunc = [](cpArbiter*, cpSpace*, cpDataPointer) -> cpBool { return cpTrue; };
    handler.postSolveFunc = [](cpArbiter*, cpSpace*, cpDataPointer) {};
  }

  // Freeing a space leaks the contacts of every second sleeper.
  ~ChipmunkEngine() override {
    for (const auto& body : mBodies) {
      if (body) {
        cpBodyActivate(body->rigid.get());
      }
    }
  }

  void Remove(BodyIndex body) override {
    cpSpaceRemoveShape(mSpace.get(), mBodies[body]->shape.get());
    cpSpaceRemoveBody(mSpace.get(), mBodies[body]->rigid.get());
    mBodies[body].reset();
  }

  void AddHinge(BodyIndex first, BodyIndex second, const Vector3& pivot) override {
    Join(cpPivotJointNew(mBodies[first]->rigid.get(), mBodies[second]->rigid.get(), ToChipmunk(pivot)));
  }

  void Grab(BodyIndex body) override {
    cpBodySetPosition(mFinger.get(), ToChipmunk(GetPoses()[body].position));
    cpConstraint* joint = Join(cpPivotJointNew2(mFinger.get(), mBodies[body]->rigid.get(), cpvzero, cpvzero));
    cpConstraintSetMaxForce(joint, FINGER_FORCE);
  }

  void MoveFinger(const Vector3& point) override {
    const cpVect move = cpvsub(ToChipmunk(point), cpBodyGetPosition(mFinger.get()));
    cpBodySetVelocity(mFinger.get(), cpvmult(move, 1 / FRAME_SECONDS));
    cpBodySetPosition(mFinger.get(), ToChipmunk(point));
  }

  void Step() override {
    for (cpBody* body : mSleepless) {
      cpBodyActivate(body);
    }
    cpSpaceStep(mSpace.get(), FRAME_SECONDS);
  }

  float GetSpeed(BodyIndex body) const override {
    return static_cast<float>(cpvlength(cpBodyGetVelocity(mBodies[body]->rigid.get())));
  }

  std::size_t CountAwake() const override {
    return std::count_if(mBodies.begin(), mBodies.end(), [](const auto& body) {
      return body && cpBodyGetType(body->rigid.get()) == CP_BODY_TYPE_DYNAMIC &&
             cpBodyIsSleeping(body->rigid.get()) == cpFalse;
    });
  }

 private:
  static constexpr double SLOP = 0.005;                // Box2D's
  static constexpr double SECONDS_BEFORE_SLEEP = 0.5;  // likewise

  struct Body {
    BodyIndex index = 0;
    Owned<cpBody, cpBodyFree> rigid;
    Owned<cpShape, cpShapeFree> shape;
  };

  static ChipmunkEngine& OwnerOf(const cpSpace* space) {
    return *static_cast<ChipmunkEngine*>(cpSpaceGetUserData(space));
  }

  // Chipmunk calls this for awake bodies only, which makes it the cheapest read-back.
  static void MoveAndReport(cpBody* body, cpFloat seconds) {
    cpBodyUpdatePosition(body, seconds);
    const cpVect position = cpBodyGetPosition(body);
    const cpVect turn = cpBodyGetRotation(body);
    OwnerOf(cpBodyGetSpace(body))
        .ReportPose(static_cast<const Body*>(cpBodyGetUserData(body))->index,
                    Pose::Planar(static_cast<float>(position.x), static_cast<float>(position.y),
                                 static_cast<float>(turn.x), static_cast<float>(turn.y)));
  }

  cpConstraint* Join(cpConstraint* joint) {
    mJoints.emplace_back(joint);
    cpConstraintSetCollideBodies(joint, cpFalse);
    return cpSpaceAddConstraint(mSpace.get(), joint);
  }

  void Create(BodyIndex index, const BodySpec& body) override {
    Body& made = *mBodies.emplace_back(std::make_unique<Body>());
    made.index = index;
    made.rigid.reset(body.mass > 0 ? cpBodyNew(body.mass, body.PlanarInertia()) : cpBodyNewStatic());
    cpBody* rigid = made.rigid.get();
    cpBodySetUserData(rigid, &made);
    cpBodySetPosition(rigid, ToChipmunk(body.position));
    cpBodySetVelocity(rigid, ToChipmunk(body.velocity));
    cpBodySetPositionUpdateFunc(rigid, MoveAndReport);
    cpSpaceAddBody(mSpace.get(), rigid);
    if (!body.sleep) {
      mSleepless.push_back(rigid);
    }

    const Vector3 core = body.CoreHalfSize() * 2;
    made.shape.reset(body.shape == BodySpec::BALL ? cpCircleShapeNew(rigid, body.Radius(), cpvzero)
                                                  : cpBoxShapeNew(rigid, core.x, core.y, body.Radius()));
    cpShapeSetFriction(made.shape.get(), FRICTION);
    cpShapeSetElasticity(made.shape.get(), body.elasticity);
    cpShapeSetFilter(made.shape.get(), cpShapeFilterNew(CP_NO_GROUP, body.group, body.mask));
    cpSpaceAddShape(mSpace.get(), made.shape.get());
  }

  // The space comes last, because freeing it still looks at the bodies.
  std::vector<std::unique_ptr<Body>> mBodies;
  std::vector<cpBody*> mSleepless;
  Owned<cpBody, cpBodyFree> mFinger{cpBodyNewKinematic()};
  std::vector<Owned<cpConstraint, cpConstraintFree>> mJoints;
  Owned<cpSpace, cpSpaceFree> mSpace{cpSpaceNew()};
};

}  // namespace

std::unique_ptr<Engine> MakeChipmunkEngine(const WorldSpec& world) {
  return world.planar ? std::make_unique<ChipmunkEngine>(world) : nullptr;
}

}  // namespace Benchmarks
