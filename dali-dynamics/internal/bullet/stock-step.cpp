#include <dali-dynamics/internal/bullet/persistent-manifolds.h>
#include <dali-dynamics/internal/bullet/stock-step.h>
#include <dali-dynamics/internal/bullet/touches.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// Applies a character's load to its ground as a force, which is all that Bullet's solver can take. Each call makes one
// Newton step toward the force that gives the character and the ground the same acceleration.
void Press(Load& load, const AwakeBody& ground, float step) {
  const Body& body = *ground.body;
  const btVector3 lever = ToBullet(load.arm.Cross(load.down));
  const float give = body.inverseMass + lever.dot(body.GetInverseInertia() * lever) + 1 / load.mass;
  const float speed = body.GetPointVelocity(load.arm).Dot(load.down);
  const float guess = ground.supported && !body.IsJointed() ? load.mass * load.pull : 0;
  const float before = load.last ? load.last->force.Dot(load.down) : guess;
  const float acceleration = load.last ? (speed - load.last->speed) / step : 0;
  const float force = std::max(0.0F, before + (load.pull - acceleration - before / load.mass) / give);
  load.last = {load.down * force, speed};
  ground.object->applyForce(ToBullet(load.last->force), ToBullet(load.arm));
}

// False for NaN too.
bool IsWithin(const btVector3& vector, float limit) {
  return std::abs(vector.x()) <= limit && std::abs(vector.y()) <= limit && std::abs(vector.z()) <= limit;
}

}  // namespace

void StockStep::ListBodies() {
  for (Slot slot = FIRST_SLOT; slot < mMotions.GetEndSlot(); ++slot) {
    const AwakeBody& awake = mMotions[slot];
    if (!awake.dynamic) {
      continue;
    }
    const Body& body = *awake.body;
    btRigidBody& object = *awake.object;
    mParts.bodies.WriteBack(body);
    object.clearForces();
    object.applyCentralForce(mMotions.GetAcceleration(slot) / body.inverseMass);
    object.applyTorque(mMotions.GetWrench(slot).angular);
    mItems.push_back({.island = awake.island, .body = &object});
    if (body.FindDrive() != nullptr) {
      mItems.push_back({.island = awake.island, .constraint = &mDrives.emplace_back(GetGround(), object, body)});
    }
  }
}

void StockStep::ListPairs() {
  for (const PairIndex index : mParts.dispatcher.findings.byBullet) {
    const Pair& pair = mParts.pairs[index];
    const Body& a = mParts.bodies[pair.a];
    const Body& b = mParts.bodies[pair.b];
    const std::uint32_t island = GetIsland(pair.a, pair.b);
    mItems.push_back({.island = island, .pair = index});
    const float lever = FindRollingLever(a, b);
    if (lever == 0) {
      continue;
    }
    float force = 0;  // of the last step
    for (const Manifold& manifold : mParts.pairs.ReadContacts(pair)) {
      force += manifold.GetForce();
    }
    const auto rigidOf = [this](const Body& body) -> btRigidBody& {
      btRigidBody* own = btRigidBody::upcast(body.object);
      return own != nullptr ? *own : GetGround();
    };
    const float radius = (a.IsDynamic() ? a : b).geometry->outerRadius;
    mItems.push_back(
        {.island = island,
         .constraint = &mRollings.emplace_back(rigidOf(a), rigidOf(b), radius, lever * force * mMotions.GetStep())});
  }
}

void StockStep::SolveItems(btConstraintSolver& solver, const btContactSolverInfo& info, btIDebugDraw* drawer) {
  Dispatcher& dispatcher = mParts.dispatcher;
  solver.prepareSolve(static_cast<int>(mParts.bodies.CountAwake()), dispatcher.getNumManifolds());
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
      } else if (item->pair != PairIndex::NONE) {
        dispatcher.ListManifolds(item->pair, mBatchManifolds);
      } else {
        mBatchConstraints.push_back(item->constraint);
      }
    }
    solver.solveGroup(mBatchBodies.data(), static_cast<int>(mBatchBodies.size()), AsSpan(mBatchManifolds).data(),
                      mBatchManifolds.size(), mBatchConstraints.data(), static_cast<int>(mBatchConstraints.size()),
                      info, drawer, &dispatcher);
  }
  solver.allSolved(info, drawer);
}

void StockStep::Solve(ListingWorld& world, std::span<const PlacedLoad> loads) {
  mItems.clear();
  mDrives.clear();
  mRollings.clear();
  ListBodies();
  for (const auto& [slot, load] : loads) {
    Press(*load, mMotions[slot], mMotions.GetStep());
  }
  ListPairs();
  for (const PlannedJoint& joint : mParts.plan.joints) {
    mItems.push_back({.island = GetIsland(joint.a, joint.b), .constraint = mParts.joints[joint.index].constraint});
  }
  std::ranges::stable_sort(mItems, {}, &Item::island);
  SolveItems(*world.getConstraintSolver(), world.getSolverInfo(), world.getDebugDrawer());
  for (const PlannedJoint& joint : mParts.plan.joints) {
    if (joint.joint != nullptr) {
      static_cast<const JointConstraint&>(*mParts.joints[joint.index].own).ReportLoad();
    }
  }
}

bool StockStep::TakeVelocity(Slot slot) {
  AwakeBody& awake = mMotions[slot];
  Body& body = *awake.body;
  btRigidBody& object = *awake.object;
  const float step = mMotions.GetStep();
  const btVector3 gain = mMotions.GetAcceleration(slot) * step;
  const btVector3 unhindered = body.GetVelocity().linear + gain;
  object.clearForces();
  mParts.bodies.SetVelocity(body, {object.getLinearVelocity(), object.getAngularVelocity()});
  const auto [linear, angular] = body.GetVelocity();
  if (!IsWithin(body.GetCentre() + linear * step, Limits::COORDINATE) || !IsWithin(linear, 2 * Limits::SPEED) ||
      !IsWithin(angular, 2 * Limits::SPEED) ||
      !IsWithin(object.getWorldTransform().getOrigin(), 4 * Limits::COORDINATE)) {
    mMotions.SetVelocity(slot, {});
    return false;
  }
  // Bullet moves a body at its velocity at the end of the step. A body in free flight is given its mean velocity over
  // the step instead, which is exact under constant acceleration (guarantee T1).
  awake.supported = linear.distance2(unhindered) > 1e-6F * gain.length2() + 1e-12F * unhindered.length2();
  object.setLinearVelocity(awake.supported ? linear : linear - gain / 2);
  object.setAngularVelocity(angular);
  return true;
}

void StockStep::Move(ListingWorld& world, std::vector<BodyIndex>& failed) {
  const float step = mMotions.GetStep();
  mMoving.clear();
  for (Slot slot = FIRST_SLOT; slot < mMotions.GetEndSlot(); ++slot) {
    if (const AwakeBody& awake = mMotions[slot]; awake.dynamic && TakeVelocity(slot)) {
      mMoving.push_back(awake.object);
    } else if (awake.dynamic) {
      failed.push_back(awake.index);
    }
  }
  for (const PairIndex pair : mParts.dispatcher.findings.byBullet) {
    ReadImpulses(pair);
  }
  world.integrateTransformsInternal(mMoving.data(), static_cast<int>(mMoving.size()), step);
  for (const btRigidBody* object : mMoving) {
    const Body& body = mParts.bodies[BodyStore::IndexOf(*object->getBroadphaseHandle())];
    const Slot slot = mMotions.SlotOf(body.index);
    const btTransform& pose = object->getWorldTransform();
    const btVector3 spin = body.GetVelocity().angular;
    const Quaternion turned = FromBullet(pose.getRotation());
    mMotions.SetMoved(slot, {pose.getOrigin() - body.GetCentre(), spin * step});
    mMotions.Move(body, {FromBullet(pose.getOrigin()),
                         spin.isZero() ? body.GetOrientation() : (body.planar ? TurnAboutZ(turned) : turned)});
    mMotions.DampHalfStep(slot);
  }
}

void StockStep::ReadImpulses(PairIndex index) {
  const Pair& pair = mParts.pairs[index];
  const Body& a = mParts.bodies[pair.a];
  const Body& b = mParts.bodies[pair.b];
  const float step = mMotions.GetStep();
  Manifolds manifolds;
  if (!ReadManifolds(mParts.dispatcher.GatherManifolds(index), a, a.GetCentre(), b.GetCentre(), 1 / step, manifolds) ||
      manifolds.empty()) {
    return;
  }
  for (Manifold& manifold : manifolds) {
    manifold.startSeparation = manifold.separation;
    manifold.tickImpulse = manifold.impulse = manifold.GetForce() * step;
    manifold.pushed = manifold.impulse > 0;
    for (ContactPoint& point : manifold.Points()) {
      point.separation += (b.GetPointVelocity(point.onB) - a.GetPointVelocity(point.onA)).Dot(manifold.normal) * step;
    }
  }
  manifolds[0].tickImpulse += SumTickImpulses(AsSpan(mParts.pairs.ReadContacts(pair)));
  mParts.pairs.ParkContacts(index, AsSpan(manifolds), true);
}

void StockStep::Conclude() {
  for (const PairIndex pair : mParts.dispatcher.findings.byBullet) {
    JudgeTouch(pair, mParts.bodies, mParts.pairs, mParts.clock);
  }
  for (const AwakeBody& body : mMotions.Awake()) {
    if (body.dynamic) {
      mParts.broadphase.CoverTakenPath(*body.body);
    }
  }
}

}  // namespace DaliDynamics::Internal
