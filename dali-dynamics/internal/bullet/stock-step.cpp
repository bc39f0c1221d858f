#include <BulletDynamics/ConstraintSolver/btContactSolverInfo.h>
#include <dali-dynamics/internal/bullet/stock-step.h>

namespace DaliDynamics::Internal {

namespace {

// Bullet's solver takes it as a force. This is one Newton step toward the one that gives both the same acceleration.
void Press(Load& load, Body& body, float step) {
  const btVector3 lever = ToBullet(load.arm.Cross(load.down));
  const float give = body.inverseMass + lever.dot(body.GetInverseInertia() * lever) + 1 / load.mass;
  const float speed = body.GetPointVelocity(load.arm).Dot(load.down);
  const bool firm = !body.ballistic && body.jointCount == 0;
  const float before = load.last ? load.last->force.Dot(load.down) : (firm ? load.mass * load.pull : 0);
  const float acceleration = load.last ? (speed - load.last->speed) / step : 0;
  const float force = std::max(0.0F, before + (load.pull - acceleration - before / load.mass) / give);
  load.last = {load.down * force, speed};
  body.acceleration += ToBullet(load.last->force) * body.inverseMass;
  body.torque += lever * force;
}

}  // namespace

void StockStep::ListItems(const ContactGraph& graph, const Islands& islands, btRigidBody& ground, float step) {
  mItems.clear();
  mDrives.clear();

  mRollings.clear();
  const std::span<const Body> bodies = mBodies.All();
  const auto islandOf = [&](std::uint32_t one, std::uint32_t two) {
    return islands.GetIsland(bodies[one].IsDynamic() ? one : two);
  };
  for (std::uint32_t place = 0; place < mBodies.Awake().size(); ++place) {
    const Body& body = bodies[place];
    if (!body.IsDynamic()) {
      continue;
    }
    btRigidBody& object = RigidBodyAt(place);
    mBodies.WriteBack(body);
    object.clearForces();
    object.applyCentralForce(body.acceleration / body.inverseMass);
    object.applyTorque(body.torque);
    mItems.push_back({.island = islands.GetIsland(place), .body = &object});
    if (body.drive != nullptr) {
      mItems.push_back({.island = islands.GetIsland(place), .constraint = &mDrives.emplace_back(ground, object, body)});
    }
  }
  for (const PairIndex index : graph.bulletPairs) {
    const Pair& pair = mDispatcher.GetPair(index);
    const std::uint32_t island = islandOf(mBodies.PlaceOf(pair.a), mBodies.PlaceOf(pair.b));
    mItems.push_back({.island = island, .pair = index});
    if (pair.response.rolling > 0) {
      // Its force is that of the last step.
      float force = 0;
      for (const Manifold& manifold : pair.manifolds.All()) {
        force += manifold.GetForce();
      }
      const auto rigidOf = [&](BodyIndex body) { return btRigidBody::upcast(&mBodies.ObjectOf(body)); };
      btRigidBody* b = rigidOf(pair.b);
      btRigidBody* a = rigidOf(pair.a);
      const float radius = mBodies[mBodies[pair.a].IsDynamic() ? pair.a : pair.b].geometry->outerRadius;
      mItems.push_back({.island = island,
                        .constraint = &mRollings.emplace_back(a != nullptr ? *a : ground, b != nullptr ? *b : ground,
                                                              radius, pair.response.rolling * force * step)});
    }
  }
  for (const Constraint& constraint : graph.constraints) {
    mItems.push_back({.island = islandOf(constraint.placeA, constraint.placeB),
                      .constraint = mJoints[graph.jointOf[constraint.number]].constraint});
  }
  std::ranges::stable_sort(mItems, {}, &Item::island);
}

void StockStep::Solve(btConstraintSolver& solver, const ContactGraph& graph, const Islands& islands,
                      btRigidBody& ground, const btContactSolverInfo& info, btIDebugDraw* drawer) {
  for (const auto& [place, load] : graph.loads) {
    Press(*load, mBodies.All()[place], info.m_timeStep);
  }
  ListItems(graph, islands, ground, info.m_timeStep);
  solver.prepareSolve(static_cast<int>(mBodies.Awake().size()), mDispatcher.getNumManifolds());
  for (auto item = mItems.begin(); item != mItems.end();) {
    Clear(mBatchBodies, mBatchConstraints);
    mBatchManifolds.resize(0);
    const auto isFull = [&] {
      return mBatchManifolds.size() + std::ssize(mBatchConstraints) > info.m_minimumSolverBatchSize;
    };
    for (std::uint32_t island = item->island; item != mItems.end() && (item->island == island || !isFull()); ++item) {
      island = item->island;
      if (item->body != nullptr) {
        mBatchBodies.push_back(item->body);
      } else if (item->pair) {
        mDispatcher.ListManifolds(*item->pair, mBatchManifolds);
      } else {
        mBatchConstraints.push_back(item->constraint);
      }
    }
    solver.solveGroup(mBatchBodies.data(), static_cast<int>(mBatchBodies.size()), AsSpan(mBatchManifolds).data(),
                      mBatchManifolds.size(), mBatchConstraints.data(), static_cast<int>(mBatchConstraints.size()),
                      info, drawer, &mDispatcher);
  }
  solver.allSolved(info, drawer);
  for (const auto& [place, load] : graph.loads) {
    mBodies.All()[place].torque -= ToBullet(load->arm.Cross(load->last->force));  // a torque lasts for the whole tick
  }
  for (const JointIndex index : graph.jointOf) {
    if (const JointRecord& record = mJoints[index]; !record.IsGuest()) {
      static_cast<const JointConstraint&>(*record.own).ReportLoad();
    }
  }
}

std::span<btRigidBody*> StockStep::BeginIntegration(float step, std::vector<BodyIndex>& lost) {
  mMoving.clear();
  const std::span<Body> awake = mBodies.Awake();
  for (std::size_t place = 0; place < awake.size(); ++place) {
    Body& body = awake[place];
    if (!body.IsDynamic()) {
      continue;
    }
    btRigidBody& object = RigidBodyAt(place);
    object.clearForces();
    const btVector3 gain = body.acceleration * step;
    const btVector3 unhindered = body.velocity + gain;
    body.SetVelocity(FromBullet(object.getLinearVelocity()), FromBullet(object.getAngularVelocity()));
    if (!StaysInBounds(body, {body.velocity * step, body.spin * step}) ||
        !(object.getWorldTransform().getOrigin().length() < 4 * Limits::COORDINATE)) {
      lost.push_back(body.index);
      continue;
    }
    // Bullet moves a body at the speed of the step's end. One in free flight goes at its mean speed, which is exact
    // (T1).
    const bool free = body.velocity.distance2(unhindered) <= 1e-6F * gain.length2() + 1e-12F * unhindered.length2();
    object.setLinearVelocity(free ? body.velocity - gain / 2 : body.velocity);
    object.setAngularVelocity(body.spin);
    mMoving.push_back(&object);
  }
  return mMoving;
}

void StockStep::EndIntegration(float step) {
  for (const btRigidBody* object : mMoving) {
    Body& body = mBodies[BodyStore::IndexOf(*object->getBroadphaseHandle())];
    btVector3 centre = object->getWorldTransform().getOrigin();
    centre.setZ(body.planar ? body.startCentre.z() : centre.z());
    const Quaternion turned = FromBullet(object->getWorldTransform().getRotation());
    const Quaternion orientation = body.spin.isZero() ? body.orientation : (body.planar ? TurnAboutZ(turned) : turned);
    body.SetTransform(centre, orientation);
    FinishStep(body, {body.GetDisplacement(), body.spin * step}, step);
  }
}

}  // namespace DaliDynamics::Internal
