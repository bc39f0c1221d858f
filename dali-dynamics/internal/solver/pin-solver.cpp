#include <dali-dynamics/internal/solver/pin-solver.h>

namespace DaliDynamics::Internal {
namespace {

float Moment(const Vector2& arm, const Vector2& impulse) { return arm.x * impulse.y - arm.y * impulse.x; }

Vector2 SwungBy(const Vector2& arm, float angle) {
  const float squared = angle * angle;
  const bool small = squared < 0.04F;
  const float sine = small ? angle * (1 - squared * (1.0F / 6 - squared * (1.0F / 120))) : std::sin(angle);
  const float cosine = small ? 1 - squared * (0.5F - squared * (1.0F / 24)) : std::cos(angle);
  return {cosine * arm.x - sine * arm.y, sine * arm.x + cosine * arm.y};
}

Vector2 InPlane(const btVector3& vector) { return {vector.x(), vector.y()}; }

}  // namespace

void PinSolver::Begin(const Softness& softness, float subStep) {
  mSoftness = softness;
  mSubStep = subStep;
  mPins.clear();
}

std::uint32_t PinSolver::Add(const Constraint& constraint, std::uint32_t slotA, std::uint32_t slotB) {
  Joint& joint = *constraint.joint;
  const btTransform& poseA = mBodies.GetBody(constraint.placeA).transform;
  const btTransform& poseB = mBodies.GetBody(constraint.placeB).transform;
  Pin& pin = mPins.emplace_back(Pin{&joint, slotA, slotB, InPlane(poseA.getBasis() * joint.frameA.getOrigin()),
                                    InPlane(poseB.getBasis() * joint.frameB.getOrigin()),
                                    InPlane(poseB.getOrigin() - poseA.getOrigin()), joint.GetFastestCorrection(0)});
  pin.impulse = joint.pinForce * mSubStep;
  Measure(pin);
  return static_cast<std::uint32_t>(mPins.size() - 1);
}

void PinSolver::Measure(Pin& pin) const {
  const Float4& movedA = mBodies.moved[pin.slotA];
  const Float4& movedB = mBodies.moved[pin.slotB];
  const Vector2 a = pin.armA = SwungBy(pin.startArmA, movedA[2]);
  const Vector2 b = pin.armB = SwungBy(pin.startArmB, movedB[2]);
  pin.separation = pin.between - a + b + Vector2(movedB[0] - movedA[0], movedB[1] - movedA[1]);

  const Float4& ofA = mBodies.inverseMass[pin.slotA];
  const Float4& ofB = mBodies.inverseMass[pin.slotB];
  const float linear = ofA[0] + ofB[0];
  const float turnsX = ofA[2] * a.y * a.y + ofB[2] * b.y * b.y;
  const float turnsY = ofA[2] * a.x * a.x + ofB[2] * b.x * b.x;
  // Written as a sum of positive terms, since a long arm would otherwise cancel the rest away.
  const float determinant = linear * (linear + turnsX + turnsY) + ofA[2] * Moment(a, b) * ofB[2] * Moment(a, b);
  const float inverse = determinant > 1e-30F ? 1 / determinant : 0;
  pin.mass = {(linear + turnsY) * inverse, (ofA[2] * a.x * a.y + ofB[2] * b.x * b.y) * inverse,
              (linear + turnsX) * inverse};
}

Vector2 PinSolver::FindImpulse(const Pin& pin, const Vector2& bias) const {
  const Float4& a = mBodies.velocity[pin.slotA];
  const Float4& b = mBodies.velocity[pin.slotB];
  const float x = (b[0] - b[2] * pin.armB.y + bias.x) - (a[0] - a[2] * pin.armA.y);
  const float y = (b[1] + b[2] * pin.armB.x + bias.y) - (a[1] + a[2] * pin.armA.x);
  return {-pin.mass[0] * x - pin.mass[1] * y, -pin.mass[1] * x - pin.mass[2] * y};
}

void PinSolver::Apply(const Pin& pin, const Vector2& impulse) {
  mBodies.velocity[pin.slotA] -=
      mBodies.inverseMass[pin.slotA] * Float4{impulse.x, impulse.y, Moment(pin.armA, impulse), 0};
  mBodies.velocity[pin.slotB] +=
      mBodies.inverseMass[pin.slotB] * Float4{impulse.x, impulse.y, Moment(pin.armB, impulse), 0};
}

void PinSolver::WarmStart() {
  for (const Pin& pin : mPins) {
    Apply(pin, pin.impulse);
  }
}

void PinSolver::SolveBiased() {
  for (Pin& pin : mPins) {
    const auto pull = [&](float separation) {
      return std::clamp(separation * mSoftness.biasRate, -pin.fastestPull, pin.fastestPull);
    };
    const Vector2 change = FindImpulse(pin, {pull(pin.separation.x), pull(pin.separation.y)}) * mSoftness.massScale -
                           pin.impulse * mSoftness.impulseScale;
    pin.impulse += change;
    Apply(pin, change);
  }
}

void PinSolver::SolveRelaxed() {
  for (Pin& pin : mPins) {
    const Vector2 oldA = pin.armA;
    const Vector2 oldB = pin.armB;
    Measure(pin);
    // The impulse now acts on other arms.
    mBodies.velocity[pin.slotA] -=
        mBodies.inverseMass[pin.slotA] * Float4{0, 0, Moment(pin.armA - oldA, pin.impulse), 0};
    mBodies.velocity[pin.slotB] +=
        mBodies.inverseMass[pin.slotB] * Float4{0, 0, Moment(pin.armB - oldB, pin.impulse), 0};
  }
  for (Pin& pin : mPins) {
    const Vector2 change = FindImpulse(pin, {});
    pin.impulse += change;
    pin.total += pin.impulse;
    Apply(pin, change);
  }
}

void PinSolver::Finish(int subSteps) {
  for (const Pin& pin : mPins) {
    pin.joint->pinForce = pin.impulse / mSubStep;
    pin.joint->torn = pin.separation.Dot(pin.separation) > STRAINED_SEPARATION * STRAINED_SEPARATION;
    pin.joint->force = Vector3(pin.total / (mSubStep * static_cast<float>(subSteps)));
  }
}

void PinSolver::ListRows(std::uint32_t number, std::vector<ScalarRow>& rows) const {
  const Pin& pin = mPins[number];
  const auto along = [&](const Vector2& direction) {
    return mBodies.MakeRow(pin.slotA, pin.slotB,
                           mBodies.MakeJacobian({direction.x, direction.y, 0}, {0, 0, Moment(pin.armA, direction)},
                                                {0, 0, Moment(pin.armB, direction)}));
  };
  // The second direction is the one whose row does not disturb the first.
  rows.push_back(along({1, 0}));
  rows.push_back(along({pin.mass[2] > 0 ? pin.mass[1] / pin.mass[2] : 0, 1}));
}

}  // namespace DaliDynamics::Internal
