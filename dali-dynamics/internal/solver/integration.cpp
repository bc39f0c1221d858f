#include <dali-dynamics/internal/collision/tuning.h>
#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/solver/integration.h>
#include <dali-dynamics/internal/solver/tuning.h>
#include <dali-dynamics/public-api/limits.h>

namespace DaliDynamics::Internal {
namespace {

// False for NaN too.
bool IsWithin(const btVector3& vector, float limit) {
  return std::abs(vector.x()) <= limit && std::abs(vector.y()) <= limit && std::abs(vector.z()) <= limit;
}

bool IsSane(const btVector3& velocity, const btVector3& spin) {
  return IsWithin(velocity, 2 * Limits::SPEED) && IsWithin(spin, 2 * Limits::SPEED);
}

// Half is applied before the move and half after, which makes the distance right as well as the speed.
void DampHalfStep(Body& body, float step) {
  const BodySettings& settings = body.settings;
  if (settings.linearDamping > 0) {
    body.velocity *= Elementary::Pow(1 - settings.linearDamping, step / 2);
  }
  if (settings.angularDamping > 0) {
    body.spin *= Elementary::Pow(1 - settings.angularDamping, step / 2);
  }
}

// No turn takes a point farther than across the body.
float GetRimTravel(const Body& body, float angle) { return std::min(angle, 2.0F) * body.geometry->spinRadius; }

// For a body whose inertia turns with it: its orientation after a turn that the solver found with the inertia of the
// step's start. It also sets the spin that keeps its angular momentum.
Quaternion TurnWithGyroscopicTerm(Body& body, const btVector3& turned) {
  const Geometry& geometry = *body.geometry;
  if (body.weightless || body.FindSoft() != nullptr) {
    return Turned(body.orientation, FromBullet(turned));
  }
  const btMatrix3x3& before = body.transform.getBasis();
  const btVector3 ownSpin = body.spin * before;
  if (body.jointCount > 0) {
    // The joints have placed it exactly, so its spin only turns with it, which keeps its energy.
    const Quaternion next = Turned(body.orientation, FromBullet(turned));
    body.spin = ToBullet(next) * ownSpin;
    return next;
  }

  // A spin about its own axis and a turn about its momentum: exact for a bar or a disc, however fast.
  const btVector3 aboutMomentum = before * (geometry.inertia * (turned * before)) / geometry.middleInertia;
  const Quaternion next =
      Turned(Turned(body.orientation, FromBullet(turned - aboutMomentum)), FromBullet(aboutMomentum));
  const btMatrix3x3 after = ToBullet(next);
  const btVector3 ownMomentum = geometry.inertia * ownSpin;
  const btVector3 nextMomentum = (before * ownMomentum) * after;
  const btVector3 nextSpin = geometry.inverseInertia * nextMomentum;
  const float energy = ownSpin.dot(ownMomentum);
  const float nextEnergy = nextSpin.dot(nextMomentum);
  body.spin = after * nextSpin * (energy > 0 && nextEnergy > 0 ? std::sqrt(energy / nextEnergy) : 0);
  return next;
}

// In rad/s.
float GetStillSpin(const Body& body) {
  return body.settings.angularSleepVelocity.value_or(STILL_RIM_SPEED / body.geometry->outerRadius);
}

}  // namespace

bool Predict(Body& body, const btVector3& gravity, float unit, float step) {
  btVector3 velocity = body.velocity;
  btVector3 spin = body.spin;
  if (body.IsDynamic()) {
    DampHalfStep(body, step);
    btVector3 acceleration = ToBullet(body.force) * body.inverseMass;
    if (!body.weightless) {
      acceleration += body.GetSteadyAcceleration(gravity, unit) + ToBullet(body.fieldAcceleration);
    }
    body.acceleration = acceleration * body.GetLinearFactor();
    if (!body.torque.isZero()) {
      spin += body.GetInverseInertia() * body.torque * step;
    }
    if (!IsSane(velocity + body.acceleration * step, spin)) {
      return false;
    }
    body.ballistic = !body.supported && body.drive == nullptr;
    velocity += body.supported && body.force == Vector3::ZERO ? Zero() : body.acceleration * (step / 2);
    if (body.drive != nullptr) {
      velocity = ToBullet(body.drive->velocity) * body.GetLinearFactor();
    }
    body.supported = false;
  }
  body.MarkStart();
  body.expectedMotion = velocity * step;
  body.rotationTravel = body.geometry->spinRadius > 0 ? GetRimTravel(body, spin.length() * step) : 0;
  if (body.FindSoft() != nullptr) {
    body.rotationTravel += body.geometry->deformationSpeed * step;
  }
  body.expectedTravel = body.expectedMotion.length() + body.rotationTravel;
  return true;
}

bool StaysInBounds(const Body& body, const Displacement& displacement) {
  return IsWithin(body.transform.getOrigin() + displacement.moved, Limits::COORDINATE) &&
         IsSane(body.velocity, body.spin) && IsWithin(displacement.turned, Limits::SPEED);
}

bool Advance(Body& body, const Displacement& displacement, float step) {
  if (!StaysInBounds(body, displacement)) {
    return false;
  }
  const auto& [moved, turned] = displacement;
  const btVector3 owed = moved + ToBullet(body.remainder);
  const btVector3 origin = body.transform.getOrigin() + owed;
  body.remainder = FromBullet(owed - (origin - body.transform.getOrigin()));
  Quaternion orientation = body.orientation;
  if (!turned.isZero()) {
    orientation = body.geometry->middleInertia > 0 ? TurnWithGyroscopicTerm(body, turned)
                                                   : Turned(orientation, FromBullet(turned));
  }
  body.SetTransform(origin, orientation);
  FinishStep(body, displacement, step);
  return true;
}

void FinishStep(Body& body, const Displacement& displacement, float step) {
  const auto& [moved, turned] = displacement;
  const float spun = body.geometry->spinRadius > 0 ? GetRimTravel(body, turned.length()) : 0;
  body.travel += moved.length() + spun;
  if (spun * spun > 2 * SPECULATIVE_DISTANCE * body.geometry->spinRadius) {
    body.course = Course::SWUNG;  // the arc of its rim bulges by that distance
  } else if (moved.distance(body.expectedMotion) + std::max(0.0F, spun - body.rotationTravel) >
             SPECULATIVE_DISTANCE / 2) {
    body.course = Course::DEVIATED;
  }
  DampHalfStep(body, step);
  body.stillness.turned += FromBullet(turned);
  if (body.stillness.slowSteps > 0 && turned.length() > GetStillSpin(body) * step) {
    body.stillness.slowSteps = 0;
  }
}

void JudgeStillness(Body& body, float step) {
  const BodySettings& own = body.settings;
  Stillness& stillness = body.stillness;
  const float speed = own.linearSleepVelocity;
  // Being squeezed out of an overlap moves a body without giving it speed.
  const btVector3 moved = body.GetDisplacement();
  if (!own.sleepEnabled ||
      moved.length2() > std::max(speed * speed * step * step, 4 * LEAST_VISIBLE_WAY * LEAST_VISIBLE_WAY)) {
    stillness = {.heldSteps = stillness.heldSteps};
    return;
  }
  const float spin = GetStillSpin(body);
  const bool slow = std::max(body.velocity.length2(), moved.length2() / (step * step)) <= speed * speed &&
                    body.spin.length2() <= spin * spin;
  stillness.slowSteps = slow ? stillness.slowSteps + 1 : 0;

  stillness.moved += FromBullet(moved);
  const float angle = stillness.turned.Length();
  const float way = stillness.moved.Length();
  // The nodes of a soft body judge for themselves.
  if (body.FindSoft() == nullptr && way + angle * body.geometry->outerRadius < LEAST_VISIBLE_WAY &&
      way <= speed * STAYING_SECONDS_OF_SPEED && angle <= spin * STAYING_SECONDS_OF_SPEED) {
    ++stillness.stayingSteps;
  } else {
    stillness = {stillness.slowSteps, stillness.heldSteps, 0, {}, {}};
  }
}

}  // namespace DaliDynamics::Internal
