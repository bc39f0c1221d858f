#include <dali-dynamics/internal/bullet/gyroscopic.h>
#include <dali-dynamics/internal/bullet/world.h>

namespace DaliDynamics::Internal {
namespace {

// Half is applied before the move and half after, which makes the distance right as well as the speed.
void DampHalfStep(Body& body, float step) {
  const BodySettings& settings = body.settings;
  if (settings.linearDamping > 0) {
    body.setLinearVelocity(body.getLinearVelocity() * std::pow(1 - settings.linearDamping, step / 2));
  }
  if (settings.angularDamping > 0) {
    body.setAngularVelocity(body.getAngularVelocity() * std::pow(1 - settings.angularDamping, step / 2));
  }
}

// Drawing a torn joint together leaks into speed, which must not build up.
void CalmDown(const Joint& joint, float step) {
  constexpr float CALMING_RATE = 60;  // 1/s
  const float kept = 1 / (1 + CALMING_RATE * step);
  const btVector3 impulse = (joint.b.getLinearVelocity() - joint.a.getLinearVelocity()) *
                            ((1 - kept) / (joint.a.getInvMass() + joint.b.getInvMass()));
  for (Body* body : {&joint.a, &joint.b}) {
    if (body->IsDynamic()) {
      body->applyCentralImpulse(body == &joint.a ? impulse : -impulse);
      body->setAngularVelocity(body->getAngularVelocity() * kept);
    }
  }
}

// False for NaN too.
bool IsWithin(const btVector3& vector, float limit) {
  return std::abs(vector.x()) <= limit && std::abs(vector.y()) <= limit && std::abs(vector.z()) <= limit;
}

bool IsSane(const btVector3& velocity, const btVector3& spin) {
  return IsWithin(velocity, 2 * Limits::SPEED) && IsWithin(spin, 2 * Limits::SPEED);
}

}  // namespace

void World::Tick(float seconds) {
  ++mTick;
  mLastTick = {};
  lostBodies.clear();
  mMovers.clear();
  if (NeedsTicks() || !mKinematicMoves.empty()) {
    stopwatch.Lap();
    SettleChanges();
    mHasFreshPairs = false;
    StartKinematics(seconds);
    mStep = seconds / static_cast<float>(settings.subSteps);
    for (int step = 0; step < settings.subSteps; ++step) {
      internalSingleStepSimulation(mStep);
    }
    FinishKinematics();
    for (Body* body : mMovers) {
      body->clearForces();
    }
  }
  mLastTick.filterTests = std::exchange(filter.calls, 0);
}

bool World::NeedsTicks() const {
  return !awake.Empty() || !mDisturbed.Empty() || !pairs.changed.Empty() || mHasFreshPairs;
}

void World::StartKinematics(float seconds) {
  for (const auto& [body, target] : mKinematicMoves) {
    body->stillSteps = 0;
    const btVector3 way = body->TransformFor(target).getOrigin() - body->getWorldTransform().getOrigin();
    body->SetVelocity(FromBullet(way) / seconds,
                      (target.orientation * body->orientation.Inverse()).ToRotationVector() / seconds);
    if (!body->awake) {
      Activate(*body);
    }
    for (const Joint* joint : body->joints) {
      Wake(joint->Other(*body));
    }
  }
}

void World::FinishKinematics() {
  for (const auto& [body, target] : mKinematicMoves) {
    body->SetTransform(body->TransformFor(target).getOrigin(), target.orientation);
    body->stillSteps = 1;
  }
  mKinematicMoves.clear();
}

void World::internalSingleStepSimulation(btScalar step) {
  predictUnconstraintMotion(step);
  computeOverlappingPairs();
  mLastTick.broadphaseSeconds += stopwatch.Lap();
  performDiscreteCollisionDetection();
  mLastTick.narrowphaseSeconds += stopwatch.Lap();
  getSolverInfo().m_timeStep = step;
  OffsetGivenOverlaps(1);
  solveConstraints(getSolverInfo());
  OffsetGivenOverlaps(-1);
  integrateTransforms(step);
  UpdateTouching();
  EaseGivenOverlaps();
  KeepOutOfFixedBodies();
  CatchStrays();
  NoteSqueezedBodies();
  mLastTick.solverSeconds += stopwatch.Lap();
  UpdateOverlaps();
  mLastTick.narrowphaseSeconds += stopwatch.Lap();
}

void World::predictUnconstraintMotion(btScalar step) {
  mMovers.clear();
  mRefitted.clear();
  mStrays.clear();
  awake.Sweep([this, step](Body& body) {
    // A kinematic body that was not moved again has stopped.
    if (!body.IsDynamic() && body.stillSteps > 0) {
      PutToSleep(body);
    } else {
      Predict(body, step);
    }
    return true;
  });
}

void World::Predict(Body& body, float step) {
  btVector3 velocity = body.getLinearVelocity();
  btVector3 spin = body.getAngularVelocity();
  if (body.IsDynamic()) {
    DampHalfStep(body, step);
    const Steering* steering = body.steering.get();
    btVector3 acceleration = body.getTotalForce() * body.getInvMass();
    if (steering == nullptr || !steering->weightless) {
      acceleration +=
          m_gravity * body.settings.gravityScale + (steering != nullptr ? ToBullet(steering->acceleration) : Zero());
    }
    body.Acceleration() = acceleration * body.getLinearFactor();
    if (!body.getTotalTorque().isZero()) {
      spin += body.GetInverseInertia() * body.getTotalTorque() * step;
    }
    if (!IsSane(velocity + body.Acceleration() * step, spin)) {
      Lose(body);
      return;
    }
    body.ballistic = !body.supported && !body.IsDriven();
    velocity += body.supported && body.getTotalForce().isZero() ? Zero() : body.Acceleration() * (step / 2);
    if (steering != nullptr && steering->linearDrive) {
      velocity = ToBullet(steering->linearDrive->velocity) * body.getLinearFactor();
    }
    body.supported = false;
    body.setIslandTag(static_cast<int>(mMovers.size()));
    mMovers.push_back(&body);
  }
  body.MarkStart();
  const Geometry& geometry = *body.geometry;
  body.Expected() = velocity * step;
  body.rotationTravel = geometry.spinRadius > 0 ? std::min(spin.length() * step, 2.0F) * geometry.spinRadius : 0;
  if (const SoftBody* soft = body.FindSoft()) {
    body.rotationTravel += SoftSolver::GetReach(*soft, step);
  }
  body.reach = body.Expected().length() + body.rotationTravel;
  Box region = Swept(Grown(geometry.BoundsAt(body.getWorldTransform()), SPECULATIVE_DISTANCE + body.rotationTravel),
                     body.Expected());
  if (body.steering && body.steering->ahead) {
    Merge(region, geometry.BoundsAt(*body.steering->ahead), region);
  }
  if (broadphase.Cover(body, region, body.Expected())) {
    mRefitted.push_back(&body);
  }
}

void World::computeOverlappingPairs() {
  for (Body* body : mRefitted) {
    broadphase.DropDistantPairs(*body);
    broadphase.FindPairs(*body);
  }
  mRefitted.clear();
}

void World::solveConstraints(btContactSolverInfo& info) {
  const float step = info.m_timeStep;
  mIslands.Build(mMovers, mContacts, mJoints, step);
  info.m_numIterations = Islands::FEWEST_SUB_STEPS;
  for (Islands::Group& group : mIslands.groups) {
    if (!group.bodies.empty()) {
      solver.SetContacts(group.contacts);
      getConstraintSolver()->solveGroup(group.bodies.data(), static_cast<int>(group.bodies.size()), nullptr, 0,
                                        group.joints.data(), static_cast<int>(group.joints.size()), info, nullptr,
                                        getDispatcher());
      const SolverBodies& result = solver.GetBodies();
      for (std::size_t slot = 1; slot < result.bodies.size(); ++slot) {
        Body& body = *result.bodies[slot];
        body.setLinearVelocity(result.Linear(result.velocity[slot]));
        body.setAngularVelocity(result.Angular(result.velocity[slot], result.spin[slot]));
        Advance(body, result.Linear(result.moved[slot]), result.Angular(result.moved[slot], result.turned[slot]), step);
      }
    }
    info.m_numIterations *= 2;
  }
  for (Joint* joint : mJoints) {
    const float force = joint->force.Length();
    for (Body* body : {&joint->a, &joint->b}) {
      const float pull = 100 * force * body->getInvMass();
      body->supported = body->supported || pull * pull > body->Acceleration().length2();
    }
    joint->displaced = joint->displaced && joint->strained;
    if (joint->strained) {
      CalmDown(*joint, step);
    }
    if (force * settings.unit > joint->settings.breakingForce) {
      joint->setEnabled(false);
      brokenJoints.Add(*joint);
    }
  }
}

void World::integrateTransforms(btScalar step) {
  for (Body* body : mIslands.loose) {
    const btVector3 gain = body->Acceleration() * step;
    const btVector3 spinGain =
        body->getTotalTorque().isZero() ? Zero() : body->GetInverseInertia() * body->getTotalTorque() * step;
    body->setLinearVelocity(body->getLinearVelocity() + gain);
    body->setAngularVelocity(body->getAngularVelocity() + spinGain);
    Advance(*body, (body->getLinearVelocity() - gain / 2) * step, (body->getAngularVelocity() - spinGain / 2) * step,
            step);
    // However slowly, it is falling.
    body->stillSteps = gain.length2() > 1e-8F && body->settings.linearDamping == 0 ? 0 : body->stillSteps;
  }
  for (const KinematicMove& move : mKinematicMoves) {
    Body& body = *move.body;
    body.SetTransform(body.getWorldTransform().getOrigin() + body.Expected(),
                      Turned(body.orientation, body.GetAngularVelocity() * step));
    body.travel += body.reach;
  }
}

void World::Advance(Body& body, const btVector3& moved, const btVector3& turned, float step) {
  const btVector3 owed = moved + body.Remainder();
  const btVector3 origin = body.getWorldTransform().getOrigin() + owed;
  if (!IsWithin(origin, Limits::COORDINATE) || !IsSane(body.getLinearVelocity(), body.getAngularVelocity()) ||
      !IsWithin(turned, Limits::SPEED)) {
    Lose(body);
    return;
  }
  body.Remainder() = owed - (origin - body.getWorldTransform().getOrigin());
  body.SetTransform(origin, turned.isZero()
                                ? body.orientation
                                : (body.geometry->middleInertia > 0 ? TurnGyroscopically(body, turned)
                                                                    : Turned(body.orientation, FromBullet(turned))));
  const float spun = body.geometry->spinRadius > 0 ? std::min(turned.length(), 2.0F) * body.geometry->spinRadius : 0;
  body.travel += moved.length() + spun;
  const float strayed = moved.distance(body.Expected()) + std::max(0.0F, spun - body.rotationTravel);
  body.whirled =
      spun * spun > 2 * SPECULATIVE_DISTANCE * body.geometry->spinRadius;  // its rim's arc bulges by that margin
  if (strayed > SPECULATIVE_DISTANCE / 2 || body.whirled) {
    body.strayed = true;
    mStrays.push_back(&body);
  }
  DampHalfStep(body, step);
  NoteStillness(body, moved, turned, step);
}

void World::Lose(Body& body) {
  PutToSleep(body);
  body.lost = true;
  lostBodies.push_back(&body);
  mDisturbed.Add(body);
  for (const Body::Link& link : body.links) {
    link.pair->Invalidate();
  }
}

DynamicsStatistics World::GetStatistics() const {
  DynamicsStatistics statistics = mLastTick;
  statistics.awakeBodies = awake.Count();
  statistics.pairs = static_cast<std::size_t>(pairs.getNumOverlappingPairs());
  statistics.contacts = static_cast<std::size_t>(mContactCount);
  statistics.joints = mJointCount;
  return statistics;
}

}  // namespace DaliDynamics::Internal
