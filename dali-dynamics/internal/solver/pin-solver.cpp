#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/solver/pin-solver.h>

namespace DaliDynamics::Internal {
namespace {

float Moment(const Vector2& arm, const Vector2& impulse) { return arm.x * impulse.y - arm.y * impulse.x; }

Vector2 SwungBy(const Vector2& arm, float angle) {
  const float squared = angle * angle;
  const bool small = squared < 0.04F;
  const float sine = small ? angle * (1 - squared * (1.0F / 6 - squared * (1.0F / 120))) : Elementary::Sin(angle);
  const float cosine = small ? 1 - squared * (0.5F - squared * (1.0F / 24)) : Elementary::Cos(angle);
  return {cosine * arm.x - sine * arm.y, sine * arm.x + cosine * arm.y};
}

Vector2 InPlane(const btVector3& vector) { return {vector.x(), vector.y()}; }

}  // namespace

void PinSolver::Begin(const Softness& softness, float subStep) {
  mSoftness = softness;
  mSubStep = subStep;
  Clear(mPins, mSwept, mLinked, mLossless);
}

std::uint32_t PinSolver::Add(const Constraint& constraint, std::uint32_t slotA, std::uint32_t slotB) {
  Joint& joint = *constraint.joint;
  const Body& a = mBodies.GetBody(constraint.placeA);
  const Body& b = mBodies.GetBody(constraint.placeB);
  Pin& pin = mPins.emplace_back(Pin{&joint, slotA, slotB, InPlane(a.transform.getBasis() * joint.frameA.getOrigin()),
                                    InPlane(b.transform.getBasis() * joint.frameB.getOrigin()),
                                    InPlane(b.transform.getOrigin() - a.transform.getOrigin()),
                                    joint.GetFastestCorrection(0), mLinkages.Add(joint, slotA, slotB, 2),
                                    InPlane(b.acceleration - a.acceleration) * (mSubStep / 2)});
  pin.impulse = joint.pinForce * mSubStep;
  return static_cast<std::uint32_t>(mPins.size() - 1);
}

void PinSolver::TakePlans() {
  for (Pin& pin : mPins) {
    LinkageSolver::Plan plan = mLinkages.GetPlan(pin.member);
    pin.firstRow = plan.firstRow;
    pin.biasRate = plan.biasRate;
    pin.lead = plan.swingsFreely ? pin.lead : Vector2();
    Measure(pin);
    if (plan.keepsEnergy) {
      mLossless.push_back(&pin);
    }
    if (plan.method != LinkageSolver::Method::TOGETHER) {
      mSwept.push_back(&pin);
      continue;
    }
    mLinked.push_back(&pin);
    WriteRows(pin);
    // Its rows may lie across its arms, along which it gives as the two masses do.
    plan.inverseMass =
        std::min(plan.inverseMass, mBodies.inverseMass[pin.slotA][0] + mBodies.inverseMass[pin.slotB][0]);
    for (const std::uint32_t axis : {0U, 1U}) {
      LinkageSolver::Row& own = mLinkages[pin.firstRow + axis];
      own.row.slotA = pin.slotA;
      own.row.slotB = pin.slotB;
      const ScalarRow& row = own.row;
      own.compliance = plan.GetCompliance(
          Sum(row.jacobian.linearA * row.response.linearA + row.jacobian.linearB * row.response.linearB), false);
      own.impulse = axis == 0 ? pin.impulse.x : pin.impulse.y;
      own.relaxation = (axis == 0 ? pin.joint->pinRelaxation.x : pin.joint->pinRelaxation.y) * mSubStep;
      own.side = 0;
      own.active = true;
    }
  }
}

void PinSolver::WriteRows(const Pin& pin) {
  const auto write = [&](ScalarRow& row, const Float4& onA, const Float4& onB) {
    row.jacobian.linearA = onA;
    row.jacobian.linearB = onB;
    row.response.linearA = onA * mBodies.inverseMass[pin.slotA];
    row.response.linearB = onB * mBodies.inverseMass[pin.slotB];
  };
  write(mLinkages[pin.firstRow].row, Float4{-1, 0, pin.armA.y, 0}, Float4{1, 0, -pin.armB.y, 0});
  write(mLinkages[pin.firstRow + 1].row, Float4{0, -1, -pin.armA.x, 0}, Float4{0, 1, pin.armB.x, 0});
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

bool PinSolver::SteadyLinks() {
  bool changed = false;
  for (const Pin* pin : mLinked) {
    const float squared = pin->impulse.Dot(pin->impulse);
    changed = mBodies.Steady(pin->slotA, squared * pin->armA.Dot(pin->armA)) || changed;
    changed = mBodies.Steady(pin->slotB, squared * pin->armB.Dot(pin->armB)) || changed;
  }
  return changed;
}

void PinSolver::Rebuild() {
  for (Pin& pin : mPins) {
    Measure(pin);
  }
  for (const Pin* pin : mLinked) {
    WriteRows(*pin);
  }
}

// The pivots go along arcs, where the rows know only their tangents.
void PinSolver::BeginSubStep() {
  for (Pin* pin : mLossless) {
    const float spinA = pin->armA != Vector2() ? mBodies.velocity[pin->slotA][2] : 0;
    const float spinB = pin->armB != Vector2() ? mBodies.velocity[pin->slotB][2] : 0;
    pin->losslessShare = GetLosslessShare(std::max(std::abs(spinA), std::abs(spinB)) * mSubStep);
    pin->drift =
        (pin->armA * (spinA * spinA) - pin->armB * (spinB * spinB)) * (pin->losslessShare * mSubStep / 2) - pin->lead;
  }
}

void PinSolver::Follow() {
  for (Pin& pin : mPins) {
    const Vector2 oldA = pin.armA;
    const Vector2 oldB = pin.armB;
    Measure(pin);
    // From now on the impulse acts on other arms.
    const Float4 onA = mBodies.inverseMass[pin.slotA] * Float4{0, 0, Moment(oldA - pin.armA, pin.impulse), 0};
    const Float4 onB = mBodies.inverseMass[pin.slotB] * Float4{0, 0, Moment(pin.armB - oldB, pin.impulse), 0};
    mBodies.velocity[pin.slotA] += onA * (1 - pin.losslessShare);
    mBodies.velocity[pin.slotB] += onB * (1 - pin.losslessShare);
    if (pin.losslessShare > 0) {
      mBodies.AddToWarmStart(pin.slotA, onA * pin.losslessShare, Float4{});
      mBodies.AddToWarmStart(pin.slotB, onB * pin.losslessShare, Float4{});
    }
  }
  for (const Pin* pin : mLinked) {
    WriteRows(*pin);
  }
}

Vector2 PinSolver::FindBias(const Pin& pin) {
  const auto pull = [&pin](float separation) {
    return std::clamp(separation * pin.biasRate, -pin.fastestPull, pin.fastestPull);
  };
  return Vector2(pull(pin.separation.x), pull(pin.separation.y)) + pin.drift;
}

void PinSolver::Solve(bool biased) {
  if (biased) {
    for (Pin* pin : mSwept) {
      const Vector2 change =
          FindImpulse(*pin, FindBias(*pin)) * mSoftness.massScale - pin->impulse * mSoftness.impulseScale;
      pin->impulse += change;
      Apply(*pin, change);
    }
  } else {
    for (Pin* pin : mSwept) {
      const Vector2 change = FindImpulse(*pin, {});
      pin->impulse += change;
      pin->total += pin->impulse;
      Apply(*pin, change);
    }
  }
  for (const Pin* pin : mLinked) {
    const Vector2 bias = biased ? FindBias(*pin) : Vector2();
    mLinkages[pin->firstRow].targetSpeed = -bias.x;
    mLinkages[pin->firstRow + 1].targetSpeed = -bias.y;
  }
}

void PinSolver::TakeImpulses(bool biased) {
  for (Pin* pin : mLinked) {
    pin->impulse = {mLinkages[pin->firstRow].impulse, mLinkages[pin->firstRow + 1].impulse};
    pin->total += biased ? Vector2() : pin->impulse;
  }
}

void PinSolver::Finish(int subSteps) {
  for (const Pin& pin : mPins) {
    pin.joint->pinForce = pin.impulse / mSubStep;
    pin.joint->pinRelaxation = {};
    pin.joint->opening = pin.separation.Length();
    pin.joint->force = Vector3(pin.total / (mSubStep * static_cast<float>(subSteps)));
  }
  for (const Pin* pin : mLinked) {
    pin->joint->pinRelaxation =
        Vector2(mLinkages[pin->firstRow].relaxation, mLinkages[pin->firstRow + 1].relaxation) / mSubStep;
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
