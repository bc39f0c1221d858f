#pragma once

#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/solver/motion-boxes.h>

#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace DaliDynamics::Internal {

// How each body goes through a step, apart from what its contacts and joints do to it.

/// The acceleration in px/s² below which a free body does not count as falling, since that may be only the rounding
/// error of balanced forces, or a sensor's noise.
inline float GetFaintestFall(const WorldSettings& settings) {
  return std::max(FAINTEST_FALL / settings.GetStep(), settings.GetFaintestPull());
}

// Half of the damping is applied before the move and half after, which makes the distance right as well as the speed.
template <typename Space>
void SpaceMotions<Space>::DampHalfStep(Slot slot) {
  const auto kept = [this](float damping) { return damping > 0 ? Elementary::Pow(1 - damping, mStep / 2) : 1; };
  const BodySettings& settings = mAwake[slot].body->settings;
  Twist& velocity = velocities[slot];
  velocity =
      velocity.OnlyLinear() * kept(settings.linearDamping) + velocity.OnlyAngular() * kept(settings.angularDamping);
}

template <typename Space>
void SpaceMotions<Space>::Predict(Slot first, Slot end, FollowUps& followUps) {
  const float step = mStep;
  for (Slot slot = first; slot < end; ++slot) {
    AwakeBody& awake = mAwake[slot];
    Record& record = mRecords[slot];
    if (!awake.plain && awake.dynamic) {
      Refresh(*awake.body);  // a soft body's bounds change
      DampHalfStep(slot);
    }
    if (record.anisotropic) {
      record.inverseMass = InverseMass::From(awake.body->inverseMass, awake.body->GetInverseInertia(),
                                             record.inverseMass.GetSpinRadius());
    }
    inverseMasses[slot] = record.inverseMass;
    const Twist pushed = record.inverseMass * record.wrench;
    const Twist acceleration = accelerations[slot] = record.steady + pushed;
    if (!(velocities[slot] + acceleration * step).IsWithin(2 * Limits::SPEED) && awake.dynamic) {
      followUps.failed.push_back(awake.index);
      continue;
    }
    MarkStart(slot);
    traits[slot] = awake.supported ? 0 : IN_FLIGHT;
    const bool rests = awake.supported && pushed.GetLinearSquared() == 0;
    Twist expected = (velocities[slot] + (rests ? pushed.OnlyAngular() : acceleration) * (step / 2)) * step;
    const float spinRadius = record.inverseMass.GetSpinRadius();
    float rotationTravel = std::min(expected.GetAngle(), 2.0F) * spinRadius;  // a chord is at most two radii
    if (!awake.plain && awake.dynamic) {
      if (const Drive* drive = awake.body->FindDrive()) {
        expected = expected.OnlyAngular() + Twist::From(ToBullet(drive->velocity) * step, Zero());
      }
      rotationTravel += awake.body->geometry->deformationSpeed * step;
    }
    expected = spinRadius > 0 ? expected : expected.OnlyLinear();

    Bounds& path = mPaths[Number(awake.index)];
    path = Bounds::Around(record.startPlace, record.middle, record.half)
               .Swept(record.half[3] + SPECULATIVE_DISTANCE + rotationTravel, expected);
    if (!FitsBox(awake.index, path, expected)) {
      followUps.strayed.push_back(awake.index);
    }
    expected.SetSpare(rotationTravel);
    mExpected[slot] = expected;
  }
}

// Applies the rotation that the solver found with the inertia of the step's start, and then sets the angular velocity
// that conserves the body's angular momentum.
template <typename Space>
void SpaceMotions<Space>::TurnWithMomentum(Slot slot, Place& place) {
  const Body& body = *mAwake[slot].body;
  const Geometry& geometry = *body.geometry;
  if (body.weightless || geometry.soft != nullptr || geometry.middleInertia == 0) {
    place.Turn(moved[slot]);
    return;
  }

  const btMatrix3x3 before = place.GetBasis();
  const btVector3 ownSpin = velocities[slot].GetAngular() * before;
  btVector3 spin = Zero();
  if (body.IsJointed()) {
    // The joints have placed the body exactly, so its angular velocity just rotates with it, which keeps its energy.
    place.Turn(moved[slot]);
    spin = place.GetBasis() * ownSpin;
  } else {
    // Rotate about the body's own axis and then about its angular momentum. This is exact for a bar or a disc, at any
    // speed.
    const btVector3 turned = moved[slot].GetAngular();
    const btVector3 aboutMomentum = before * (geometry.inertia * (turned * before)) / geometry.middleInertia;
    place.Turn(Twist::From(Zero(), turned - aboutMomentum));
    place.Turn(Twist::From(Zero(), aboutMomentum));
    const btMatrix3x3 after = place.GetBasis();
    const btVector3 ownMomentum = geometry.inertia * ownSpin;
    const btVector3 nextMomentum = (before * ownMomentum) * after;
    const btVector3 nextSpin = geometry.inverseInertia * nextMomentum;
    const float energy = ownSpin.dot(ownMomentum);
    const float nextEnergy = nextSpin.dot(nextMomentum);
    spin = after * nextSpin * (energy > 0 && nextEnergy > 0 ? std::sqrt(energy / nextEnergy) : 0);
  }
  velocities[slot] = velocities[slot].OnlyLinear() + Twist::From(Zero(), spin);
}

template <typename Space>
void SpaceMotions<Space>::Advance(Slot first, Slot end, FollowUps& followUps) {
  for (Slot slot = first; slot < end; ++slot) {
    AwakeBody& awake = mAwake[slot];
    if (!awake.dynamic) {
      continue;
    }
    Place& place = mPlaces[Number(awake.index)];
    const Twist& way = moved[slot];
    const Twist owed = way.OnlyLinear() + mRemainders[slot];
    const Twist offset = place.GetOffset() + owed;
    if (!(offset + way.OnlyAngular()).IsWithin(Limits::COORDINATE) || !velocities[slot].IsWithin(2 * Limits::SPEED)) {
      velocities[slot] = moved[slot] = {};
      followUps.failed.push_back(awake.index);
      continue;
    }
    mRemainders[slot] = owed - (offset - place.GetOffset());
    place.SetOffset(offset);
    const float angle = way.GetAngle();
    if (angle > 0 && mRecords[slot].anisotropic) {
      TurnWithMomentum(slot, place);
    } else if (angle > 0) {
      place.Turn(way);
    }

    const float spinRadius = inverseMasses[slot].GetSpinRadius();
    const float spun = std::min(angle, 2.0F) * spinRadius;
    const float allowed = SPECULATIVE_DISTANCE / 2 - std::max(0.0F, spun - mExpected[slot].GetSpare());
    if (spun * spun > 2 * SPECULATIVE_DISTANCE * spinRadius) {
      awake.course = Course::SWUNG;  // its rim's arc leaves the chord by about the speculative distance
    } else if ((way - mExpected[slot]).GetLinearSquared() > allowed * std::abs(allowed)) {
      awake.course = Course::DEVIATED;
    }
    if (!awake.plain) {
      DampHalfStep(slot);
    }
  }
}

template <typename Space>
inline void SpaceMotions<Space>::JudgeStillness(Slot slot, float faintestFall) {
  AwakeBody& awake = mAwake[slot];
  Record& record = mRecords[slot];
  const float speed = record.stillSpeed;
  const float spin = record.stillSpin;

  // Overlap recovery moves a body without giving it speed, so the change of pose counts as well as the velocity.
  const Twist way = GetPlace(awake.index).GetOffset() - record.startPlace.GetOffset() + moved[slot].OnlyAngular();
  const float slowWay = speed * mStep;
  if (speed < 0 || way.GetLinearSquared() > std::max(slowWay * slowWay, 4 * PARTING_SEPARATION * PARTING_SEPARATION)) {
    ResetSleepTimers(slot);
    return;
  }
  if (awake.links + awake.joints == 0 && accelerations[slot].GetLinearSquared() > faintestFall * faintestFall &&
      (awake.plain || (awake.body->settings.linearDamping == 0 && awake.body->FindDrive() == nullptr &&
                       awake.body->FindSoft() == nullptr))) {
    ResetSleepTimers(slot);  // however slowly, it is falling
    return;
  }

  const Twist& velocity = velocities[slot];
  const bool slow = velocity.GetLinearSquared() <= speed * speed && way.GetLinearSquared() <= slowWay * slowWay &&
                    velocity.GetAngularSquared() <= spin * spin && way.GetAngle() <= spin * mStep;
  awake.slowSteps = slow ? awake.slowSteps + 1 : 0;

  const auto squaredAtRim = [&record](const Twist& of) {
    return of.GetLinearSquared() + of.GetAngularSquared() * record.outerRadius * record.outerRadius;
  };
  const float slowest =
      std::max(squaredAtRim(record.startVelocity) * (1 + 2 * SLOWEST_GROWTH * mStep), FAINTEST_START * FAINTEST_START);
  const bool rises = awake.links > 0 && awake.joints == 0 && squaredAtRim(velocity) > slowest;
  awake.risingSteps = rises ? awake.risingSteps + 1 : awake.risingSteps * 3 / 4;  // rounding may hide it for a step
  record.drift = record.drift + way;
  const float distance = std::sqrt(record.drift.GetLinearSquared());
  const float angle = record.drift.GetAngle();
  // A soft body is left out, because its nodes have their own test for stillness.
  if (distance + angle * record.outerRadius < PARTING_SEPARATION && distance <= speed * TIME_TO_SLEEP &&
      angle <= spin * TIME_TO_SLEEP && (awake.plain || awake.body->FindSoft() == nullptr)) {
    ++awake.stayingSteps;
  } else {
    awake.stayingSteps = 0;
    record.drift = {};
  }
}

// This bypasses Bullet's setters, which would each increment a revision counter in yet another cache line.
template <typename Space>
inline void SpaceMotions<Space>::Write(const Place& place, const Twist& velocity, btRigidBody& object) {
  object.getWorldTransform().setBasis(place.GetBasis());
  object.getWorldTransform().setOrigin(place.GetCentre());
  const_cast<btVector3&>(object.getLinearVelocity()) = velocity.GetLinear();
  const_cast<btVector3&>(object.getAngularVelocity()) = velocity.GetAngular();
}

template <typename Space>
void SpaceMotions<Space>::WriteBack(const Body& body, btRigidBody& object) const {
  Write(GetPlace(body.index), Pack(body.GetVelocity()), object);
}

template <typename Space>
void SpaceMotions<Space>::Finish(Slot first, Slot end) {
  const float faintestFall = GetFaintestFall(mSettings);
  for (Slot slot = first; slot < end; ++slot) {
    JudgeStillness(slot, faintestFall);
    Write(GetPlace(mAwake[slot].index), velocities[slot], *mAwake[slot].object);
  }
}

}  // namespace DaliDynamics::Internal
