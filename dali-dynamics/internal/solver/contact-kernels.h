#pragma once

#include <dali-dynamics/internal/solver/contact-batch.h>
#include <dali-dynamics/internal/solver/tuning.h>
#include <dali-dynamics/internal/solver/wide-bodies.h>

namespace DaliDynamics::Internal {

/// The passes of a sub-step, on one batch of contacts with up to POINTS points.
template <typename W, typename Space, std::size_t POINTS>
class ContactKernels : WideBodies<W, Space> {
 public:
  ContactKernels(const ContactWork<Space>& work, std::size_t number)
      : mWork(work),
        mPlanned(work.plan[number]),
        mRows(work.rows[number]),
        mA(Base::Gather(work.bodies.velocities, mRows.slotA)),
        mB(Base::Gather(work.bodies.velocities, mRows.slotB)),
        mNormal(mRows.normal) {}

  /// Marks the lanes that may have an impact in this sub-step. The test is conservative: BounceSolver decides.
  void FindHits() {
    const W pull = Min(W(mRows.pull), 0) * mWork.subStep;
    const W linear = Dot(mNormal, mB.linear - mA.linear);
    W nearest = 1;
    for (std::size_t at = 0; at < POINTS; ++at) {
      const auto& point = mRows.points[at];
      const W speed = linear + GetTurningSpeed(point.row, mA, mB) + pull;
      const W end = W(point.separation) + speed * (2 * mWork.subStep);
      nearest = Select((speed <= -W(mRows.slowestHit)) & (W(point.row.mass) > 0), Min(end, nearest), nearest);
    }
    mPlanned.due = (Mask(mRows.watched) & (nearest <= 0)).Bits();
  }

  /// Applies rolling resistance. All axes share one effective mass, so that the torque exactly opposes the rotation.
  void Roll() {
    ContactBatch<Space>& batch = *mPlanned.batch;
    const auto massA = Base::Gather(mWork.bodies.inverseMasses, mRows.slotA);
    const auto massB = Base::Gather(mWork.bodies.inverseMasses, mRows.slotB);
    // The largest sum of a row bounds every eigenvalue.
    W inverse = 0;
    W products = 0;
    for (std::size_t axis = 0; axis < Space::ANGULAR; ++axis) {
      products = products + Abs(massA.products[axis] + massB.products[axis]);
    }
    for (std::size_t axis = 0; axis < Space::ANGULAR; ++axis) {
      const W others = products - Abs(massA.products[axis] + massB.products[axis]);
      inverse = Max(massA.diagonal[axis] + massB.diagonal[axis] + others, inverse);
    }
    W load = 0;
    for (std::size_t at = 0; at < POINTS; ++at) {
      const auto& point = mRows.points[at];
      load = load + point.row.impulse;
    }

    const Mask rolls = (W(batch.rollingLever) > 0) & (inverse > 0);
    const Angular before = Angular(batch.rollingTorque) * W(mWork.subStep);
    const Angular wanted = before - (mB.angular - mA.angular) * (1 / inverse);
    const Angular after = wanted * Min(W(batch.rollingLever) * load / Max(Length(wanted), 1e-30F), 1);
    batch.rollingTorque = Where(rolls, after * W(1 / mWork.subStep));
    const Angular change = Where(rolls, after - before);
    mA.angular = mA.angular - massA.Turn(change);
    mB.angular = mB.angular + massB.Turn(change);
    StoreVelocities();
  }

  /// Friction acts only in the relaxation pass. If it acted on the speed that the bias adds, it would keep a large
  /// stack swaying.
  template <ContactPass PASS>
  void Solve() {
    if constexpr (PASS != ContactPass::BIASED) {
      MeasureSeparations();
    }
    if constexpr (PASS == ContactPass::RELAXATION) {
      SolveFriction(Relax());
    } else {
      SolveBiased();
    }
    StoreVelocities();
  }

 private:
  using Base = WideBodies<W, Space>;
  using Mask = typename Base::Mask;
  using Linear = typename Base::Linear;
  using Angular = typename Base::Angular;
  using Twist = typename Base::Twist;
  using Row = typename ContactRows<Space>::Row;
  using Point = typename ContactRows<Space>::Point;

  static W GetTurningSpeed(const Row& row, const Twist& a, const Twist& b) {
    return Dot(Angular(row.armB), b.angular) - Dot(Angular(row.armA), a.angular);
  }

  W GetSpeed(const Linear& direction, const Row& row) const {
    return Dot(direction, mB.linear - mA.linear) + GetTurningSpeed(row, mA, mB);
  }

  void Turn(const Row& row, const W& impulse) {
    mA.angular = mA.angular - Angular(row.turnA) * impulse;
    mB.angular = mB.angular + Angular(row.turnB) * impulse;
  }

  void Push(const Linear& direction, const Row& row, const W& impulse) {
    mA.linear = mA.linear - direction * W(mRows.inverseMassA) * impulse;
    mB.linear = mB.linear + direction * W(mRows.inverseMassB) * impulse;
    Turn(row, impulse);
  }

  // Stores a row's new impulse, and returns the change.
  static W Replace(Row& row, const W& impulse) {
    const W change = impulse - row.impulse;
    row.impulse = impulse;
    return change;
  }

  void StoreVelocities() {
    if (!mPlanned.fixed) {
      Base::Scatter(mWork.bodies.velocities, mRows.slotA, mA);
    }
    Base::Scatter(mWork.bodies.velocities, mRows.slotB, mB);
  }

  void MeasureSeparations() {
    const Twist a = Base::Gather(mWork.bodies.moved, mRows.slotA);
    const Twist b = Base::Gather(mWork.bodies.moved, mRows.slotB);
    const W apart = Dot(mNormal, b.linear - a.linear);
#pragma GCC unroll 4
    for (std::size_t at = 0; at < POINTS; ++at) {
      Point& point = mRows.points[at];
      point.separation = W(point.startSeparation) + apart + GetTurningSpeed(point.row, a, b);
    }
  }

  // A point that is apart may close its gap, and one in overlap is pushed out by a spring.
  void SolveBiased() {
    const Softness& softness = mWork.softness;
    // Moving for a whole sub-step at the final velocity overshoots the parabola of a body in flight.
    const W overshoot = W(mRows.pull) * (mWork.subStep * mWork.subStep / 2);
#pragma GCC unroll 4
    for (std::size_t at = 0; at < POINTS; ++at) {
      Row& row = mRows.points[at].row;
      const W separation = W(mRows.points[at].separation) - overshoot;
      const Mask soft = separation <= 0;
      const W offset =
          Select(soft, Max(separation * softness.biasRate, -DEPENETRATION_SPEED), separation * (1 / mWork.subStep));
      const W share = Select(soft, W(softness.massScale), W(1));
      const W mass = W(row.mass) * share;
      Push(mNormal, row,
           Replace(row, Max((W(row.impulse) * share - mass * offset) - mass * GetSpeed(mNormal, row), 0)));
    }
  }

  // Returns the sum of the points' impulses. The points are solved in the opposite order to the biased pass, or a stack
  // would sway.
  W Relax() {
    W gaps[POINTS];  // as speeds
    W load = 0;
#pragma GCC unroll 4
    for (std::size_t turn = 0; turn < POINTS; ++turn) {
      const std::size_t at = POINTS - 1 - turn;
      Row& row = mRows.points[at].row;
      const W separation = mRows.points[at].separation;
      gaps[at] = Max(separation * (1 / mWork.subStep), 0);
      // A point that has not landed keeps its speed, which it may yet bounce with.
      const W mass = Where((separation <= 0) | (W(row.impulse) > 0), W(row.mass));
      const W impulse = Max((W(row.impulse) - mass * gaps[at]) - mass * GetSpeed(mNormal, row), 0);
      Push(mNormal, row, Replace(row, impulse));
      load = load + impulse;
    }
    mRows.total = W(mRows.total) + load;
#pragma GCC unroll 3
    for (std::size_t at = 1; at < POINTS; ++at) {
      ShiftLoad(mRows.points[at - 1].row, mRows.points[at].row, gaps[at - 1] - gaps[at]);
    }
    return load;
  }

  // Shifts load between two points of a face. Under a tall body their rows are almost equal, so solving them one by one
  // hardly stops its rocking, and the bias, which lags, adds energy to it. This solves for the difference of their
  // impulses, as in sequential minimal optimisation (Platt, 1998).
  void ShiftLoad(Row& first, Row& second, const W& offset) {
    const Angular armA = Angular(first.armA) - Angular(second.armA);
    const Angular armB = Angular(first.armB) - Angular(second.armB);
    const Angular turnA = Angular(first.turnA) - Angular(second.turnA);
    const Angular turnB = Angular(first.turnB) - Angular(second.turnB);
    const W one = first.impulse;
    const W two = second.impulse;
    const W mass = 1 / (Dot(armA, turnA) + Dot(armB, turnB) + 1e-30F);
    const W wanted = (Dot(armA, mA.angular) - Dot(armB, mB.angular) - offset) * mass;
    const W shift = Where((one > 0) & (two > 0), Clamp(wanted, -one, two));
    first.impulse = one + shift;
    second.impulse = two - shift;
    mA.angular = mA.angular - turnA * shift;
    mB.angular = mB.angular + turnB * shift;
  }

  void SolveFriction(const W& load) {
    using Tangent = typename ContactRows<Space>::Tangent;
    const W limit = W(mRows.friction) * load;
    const auto wanted = [](const Tangent& tangent, const W& speed) {
      return W(tangent.row.impulse) - W(tangent.row.mass) * (speed - tangent.targetSpeed);
    };
    Row& first = mRows.tangents[0].row;
    if constexpr (Space::IS_PLANAR) {
      const Linear direction{{-mNormal[1], mNormal[0]}};
      const W impulse = Clamp(wanted(mRows.tangents[0], GetSpeed(direction, first)), -limit, limit);
      Push(direction, first, Replace(first, impulse));
    } else {
      Row& second = mRows.tangents[1].row;
      const W u = wanted(mRows.tangents[0], GetSpeed(mRows.directions[0], first));
      const W v = wanted(mRows.tangents[1], GetSpeed(mRows.directions[1], second));
      const W share = Min(limit / Max(Sqrt(u * u + v * v), 1e-18F), 1);
      Push(mRows.directions[0], first, Replace(first, u * share));
      Push(mRows.directions[1], second, Replace(second, v * share));
      if constexpr (POINTS > 1) {
        Row& twist = mRows.twist.row;
        const W most = limit * mRows.twistRadius;
        Turn(twist, Replace(twist, Clamp(wanted(mRows.twist, GetTurningSpeed(twist, mA, mB)), -most, most)));
      }
    }
  }

  const ContactWork<Space>& mWork;
  PlannedBatch<Space>& mPlanned;
  ContactRows<Space>& mRows;
  Twist mA;
  Twist mB;
  Linear mNormal;
};

}  // namespace DaliDynamics::Internal
