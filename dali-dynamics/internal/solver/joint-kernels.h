#pragma once

#include <dali-dynamics/internal/solver/joint-batch.h>
#include <dali-dynamics/internal/solver/tuning.h>
#include <dali-dynamics/internal/solver/wide-bodies.h>

#include <numbers>

namespace DaliDynamics::Internal {

/// Solves the rows of a batch of joints.
template <typename W, typename Space>
class JointKernels : WideBodies<W, Space> {
 public:
  /// `sums` are the velocities, or the warm-start deltas.
  JointKernels(const JointWork<Space>& work, std::size_t number, typename Space::Twist* sums)
      : mBatch(work.batches[number]),
        mRows(work.rows + mBatch.firstRow),
        mSums(sums),
        mA(Base::Gather(sums, mBatch.slotA)),
        mB(Base::Gather(sums, mBatch.slotB)) {}

  void WarmStart() {
    for (std::size_t at = 0; at < mBatch.rowCount; ++at) {
      Push(mRows[at], mRows[at].impulse);
    }
    Store();
  }

  void Sweep() {
    for (int sweeps = mBatch.kind == JointKind::PROGRAM ? PROGRAM_SWEEPS : 1; sweeps > 0; --sweeps) {
      for (std::size_t at = 0; at < mBatch.rowCount; ++at) {
        JointRow<Space>& row = mRows[at];
        const W speed = (Dot(Linear(row.linearA), mA.linear) + Dot(Linear(row.linearB), mB.linear)) +
                        (Dot(Angular(row.angularA), mA.angular) + Dot(Angular(row.angularB), mB.angular));
        const W before = row.impulse;
        const W wanted = W(row.gain) * (W(row.target) - speed) - W(row.give) * before;
        const W change = Clamp(wanted, W(row.lowest) - before, W(row.highest) - before);
        row.impulse = before + change;
        Push(row, change);
      }
    }
    Store();
  }

 private:
  using Base = WideBodies<W, Space>;
  using Linear = typename Base::Linear;
  using Angular = typename Base::Angular;

  void Push(const JointRow<Space>& row, const W& impulse) {
    mA.linear = mA.linear + Linear(row.linearA) * W(mBatch.inverseMassA) * impulse;
    mB.linear = mB.linear + Linear(row.linearB) * W(mBatch.inverseMassB) * impulse;
    mA.angular = mA.angular + Angular(row.turnA) * impulse;
    mB.angular = mB.angular + Angular(row.turnB) * impulse;
  }

  void Store() {
    Base::Scatter(mSums, mBatch.slotA, mA);
    Base::Scatter(mSums, mBatch.slotB, mB);
  }

  const JointBatch& mBatch;
  JointRow<Space>* mRows;
  typename Space::Twist* mSums;
  typename Base::Twist mA;
  typename Base::Twist mB;
};

/// Makes and aims the two rows of a batch of pins, as AxisJoints does for one joint of any kind.
template <typename W>
class PinKernels : WideBodies<W, Planar> {
 public:
  PinKernels(const JointWork<Planar>& work, std::size_t number)
      : mWork(work),
        mPins(work.pins[number]),
        mBatch(work.batches[mPins.batch]),
        mAlongX(work.rows[mBatch.firstRow]),
        mAlongY(work.rows[mBatch.firstRow + 1]) {}

  void Build() {
    const Linear impulse = GetImpulse();
    const Twist movedA = Base::Gather(mWork.bodies.moved, mBatch.slotA);
    const Twist movedB = Base::Gather(mWork.bodies.moved, mBatch.slotB);
    const Linear a = Swung(mPins.startArmA, movedA.angular[0]);
    const Linear b = Swung(mPins.startArmB, movedB.angular[0]);
    mPins.armA = a;
    mPins.armB = b;
    mPins.separation = Linear(mPins.between) - a + b + (movedB.linear - movedA.linear);

    mTurnA = Base::Gather(mWork.bodies.inverseMasses, mBatch.slotA).diagonal[0];
    mTurnB = Base::Gather(mWork.bodies.inverseMasses, mBatch.slotB).diagonal[0];
    const W linear = W(mBatch.inverseMassA) + mBatch.inverseMassB;
    const W inverseX = linear + mTurnA * a[1] * a[1] + mTurnB * b[1] * b[1];
    const W turnsY = mTurnA * a[0] * a[0] + mTurnB * b[0] * b[0];
    const W massX = Where(inverseX > 1e-30F, 1 / inverseX);
    const W share = Where(~Mask(mPins.flags).Has(EXACT), -(mTurnA * a[0] * a[1] + mTurnB * b[0] * b[1]) * massX);
    // This is written as a sum of positive terms, since a long arm would otherwise cause catastrophic cancellation.
    const W inverseY =
        linear * ((inverseX + turnsY) * massX) + mTurnA * Cross(a, b)[0] * (mTurnB * Cross(a, b)[0] * massX);
    mPins.share = share;
    mPins.masses[0] = massX;
    mPins.masses[1] = Where(inverseY > 1e-30F, 1 / inverseY);
    WriteRow(mAlongX, {{1, 0}}, a, b, impulse[0] + share * impulse[1]);
    WriteRow(mAlongY, {{-share, 1}}, a, b, impulse[1]);
  }

  /// Sets the target speeds of the biased pass. The pivots move along arcs but the rows are linear, so `drift` corrects
  /// for the curvature.
  void AimBiased() {
    const Linear pull = Linear::From([this](std::size_t axis) {
      return Clamp(W(mPins.separation[axis]) * mPins.biasRate, -W(mPins.fastestPull), mPins.fastestPull);
    });
    Linear drift{{0, 0}};
    if (const Mask lossless = Mask(mPins.flags).Has(LOSSLESS); lossless.Any()) {
      const Linear a = mPins.armA;
      const Linear b = mPins.armB;
      const W spinA = Where(Dot(a, a) > 0, Base::Gather(mWork.bodies.velocities, mBatch.slotA).angular[0]);
      const W spinB = Where(Dot(b, b) > 0, Base::Gather(mWork.bodies.velocities, mBatch.slotB).angular[0]);
      const W angle = Max(Abs(spinA), Abs(spinB)) * mWork.subStep;
      const W share =
          Where(lossless, Clamp((SLOWEST_DAMPED_TURN - angle) / (SLOWEST_DAMPED_TURN - FASTEST_LOSSLESS_TURN), 0, 1));
      mPins.losslessShare = share;
      drift = (a * (spinA * spinA) - b * (spinB * spinB)) * (share * (mWork.subStep / 2)) - Linear(mPins.lead);
    }
    Aim(-(pull + drift), mWork.softness.massScale, mWork.softness.impulseScale);
  }

  /// Rebuilds the rows at the bodies' new poses, which changes the arms on which the impulse acts. The lossless share
  /// of the change in torque is deferred to the next sub-step, and the rest is applied now.
  void Follow() {
    const Linear oldA = mPins.armA;
    const Linear oldB = mPins.armB;
    Build();
    const Linear impulse = GetImpulse();
    const W onA = mTurnA * Cross(oldA - Linear(mPins.armA), impulse)[0];
    const W onB = mTurnB * Cross(Linear(mPins.armB) - oldB, impulse)[0];
    const W later = mPins.losslessShare;
    AddSpin(mWork.bodies.velocities, mBatch.slotA, onA * (1 - later));
    AddSpin(mWork.bodies.velocities, mBatch.slotB, onB * (1 - later));
    if ((later > 0).Any()) {
      AddSpin(mWork.bodies.warmStartDeltas, mBatch.slotA, -onA * later);
      AddSpin(mWork.bodies.warmStartDeltas, mBatch.slotB, -onB * later);
    }
    Aim({{0, 0}}, 1, 0);
  }

  void Tally() { mPins.total = Linear(mPins.total) + GetImpulse(); }

 private:
  using Base = WideBodies<W, Planar>;
  using Mask = typename Base::Mask;
  using Linear = typename Base::Linear;
  using Twist = typename Base::Twist;

  // Rotates `arm` by `angle`. The angle is wrapped to ±π, and the sine and cosine of its half come from Taylor series.
  static Linear Swung(const Linear& arm, const W& angle) {
    constexpr float ROUNDER = 1.5F * (1U << 23U);
    const W turns = (angle * (std::numbers::inv_pi_v<float> / 2) + ROUNDER) - ROUNDER;
    const W x = angle * 0.5F - turns * std::numbers::pi_v<float>;
    const W xx = x * x;
    W sine = 1;
    W cosine = 1;
#pragma GCC unroll 5
    for (int order = 10; order > 0; order -= 2) {
      sine = 1 - sine * xx * (1.0F / static_cast<float>(order * (order + 1)));
      cosine = 1 - cosine * xx * (1.0F / static_cast<float>(order * (order - 1)));
    }
    return WideRotation2<W>::From(sine * x, cosine).Apply(arm);
  }

  Linear GetImpulse() const { return {{W(mAlongX.impulse) - W(mPins.share) * mAlongY.impulse, mAlongY.impulse}}; }

  void WriteRow(JointRow<Planar>& row, const Linear& direction, const Linear& a, const Linear& b, const W& impulse) {
    row.linearA = -direction;
    row.linearB = direction;
    row.angularA = Cross(direction, a);
    row.angularB = Cross(b, direction);
    row.turnA = Cross(direction, a) * mTurnA;
    row.turnB = Cross(b, direction) * mTurnB;
    row.lowest = W(-UNBOUNDED);
    row.highest = W(UNBOUNDED);
    row.impulse = impulse;
  }

  void Aim(const Linear& velocity, float massScale, float give) {
    const Mask swept = ~Mask(mPins.flags).Has(EXACT);
    mAlongX.target = velocity[0];
    mAlongY.target = velocity[1] - W(mPins.share) * velocity[0];
    mAlongX.gain = Where(swept, W(mPins.masses[0]) * massScale);
    mAlongY.gain = Where(swept, W(mPins.masses[1]) * massScale);
    mAlongX.give = mAlongY.give = Where(swept, W(give));
  }

  static void AddSpin(Planar::Twist* twists, const IntLanes& slots, const W& spin) {
    Twist sum = Base::Gather(twists, slots);
    sum.angular[0] = sum.angular[0] + spin;
    Base::Scatter(twists, slots, sum);
  }

  const JointWork<Planar>& mWork;
  PinBatch& mPins;
  const JointBatch& mBatch;
  JointRow<Planar>& mAlongX;
  JointRow<Planar>& mAlongY;
  W mTurnA = 0;  // inverse inertias
  W mTurnB = 0;
};

}  // namespace DaliDynamics::Internal
