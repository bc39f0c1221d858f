#pragma once

#include <dali-dynamics/internal/solver/contact-batch.h>
#include <dali-dynamics/internal/solver/tuning.h>
#include <dali-dynamics/internal/solver/wide-bodies.h>

namespace DaliDynamics::Internal {

/// Turns a batch of contacts into rows as a solve begins, and takes the result back as it ends.
template <typename W, typename Space, std::size_t POINTS>
class RowKernels : WideBodies<W, Space> {
 public:
  RowKernels(const ContactWork<Space>& work, std::size_t number)
      : mWork(work), mPlanned(work.plan[number]), mBatch(*mPlanned.batch), mRows(work.rows[number]) {}

  void Prepare() {
    Base::LookUpSlots(mWork.bodies, mPlanned, mRows.slotA, mRows.slotB);
    mMassA = Base::Gather(mWork.bodies.inverseMasses, mRows.slotA);
    mMassB = Base::Gather(mWork.bodies.inverseMasses, mRows.slotB);
    mRows.inverseMassA = mMassA.linear;
    mRows.inverseMassB = mMassB.linear;
    mRows.normal = mBatch.normal;
    mRows.friction = mBatch.friction;
    mRows.total = W(0);
    if (mWork.startsTick) {
      mBatch.tickImpulse = W(0);
      mBatch.hitSpeed = W(0);
    }

    const Mask flags = mBatch.flags;
    const Mask solved = flags.Has(ANY_POINT) & ~flags.Has(SUPPRESSED);
    const Linear normal = mBatch.normal;
    W force = 0;
    for (std::size_t at = 0; at < POINTS; ++at) {
      const auto& from = mBatch.points[at];
      auto& point = mRows.points[at];
      const Mask active = solved & flags.Has(FIRST_POINT << at) & ~flags.Has(FIRST_IDLE_POINT << at);
      point.row.mass = Where(active, MakeRow(point.row, normal, from.onA, from.onB, Where(active, W(from.force))));
      point.startSeparation = point.separation = W(from.separation) + mBatch.slack;
      force = force + from.force;
    }
    PrepareFriction(flags, solved, normal);
    WarmStart();
    PrepareHits(flags, solved, normal, force);
    mPlanned.sliding = flags.Has(CONVEYS | GRIPS).Bits();
  }

  void Finish() {
    const Mask flags = mBatch.flags;
    const W toForce = 1 / mWork.subStep;
    const W start = GetNearestSeparation(flags);
    for (std::size_t at = 0; at < POINTS; ++at) {
      mBatch.points[at].force = W(mRows.points[at].row.impulse) * toForce;
      mBatch.points[at].separation = W(mRows.points[at].separation) - mBatch.slack;
    }
    const W end = GetNearestSeparation(flags);
    mBatch.startSeparation = start;

    const Linear normal = mRows.normal;
    if constexpr (Space::IS_PLANAR) {
      mBatch.frictionForce = Linear{{-normal[1], normal[0]}} * (W(mRows.tangents[0].row.impulse) * toForce);
    } else {
      mBatch.frictionForce = Linear(mRows.directions[0]) * (W(mRows.tangents[0].row.impulse) * toForce) +
                             Linear(mRows.directions[1]) * (W(mRows.tangents[1].row.impulse) * toForce);
      if constexpr (POINTS > 1) {
        mBatch.twistForce = W(mRows.twist.row.impulse) * toForce;
      }
    }

    const Mask pushed = (W(mRows.total) > 0) | flags.Has(HIT);
    mBatch.impulse = mRows.total;
    mBatch.tickImpulse = W(mBatch.tickImpulse) + mRows.total;
    mBatch.flags = flags | pushed.Only(PUSHED);

    const Mask parts = (end > PARTING_SEPARATION) | flags.Has(HIT);
    const Mask meets = pushed | (Min(start, end) <= TOUCH_SEPARATION);
    mPlanned.changed = Select(flags.Has(TOUCHING), parts, meets).Bits();
    mPlanned.squeezed = (~flags.Has(SUPPRESSED) & (end < -PARTING_SEPARATION)).Bits();
    GaugeLoads(flags);
    if ((flags.Has(ANY_POINT) & ~flags.Has(DIRECT)).Any()) {
      UseUpLeeway();
    }
  }

 private:
  using Base = WideBodies<W, Space>;
  using Mask = typename Base::Mask;
  using Linear = typename Base::Linear;
  using Angular = typename Base::Angular;
  using Twist = typename Base::Twist;
  using Row = typename ContactRows<Space>::Row;

  static constexpr float FAR = 1e30F;

  W GetNearestSeparation(const Mask& flags) const {
    W nearest = FAR;
    for (std::size_t at = 0; at < POINTS; ++at) {
      nearest = Select(flags.Has(FIRST_POINT << at), Min(W(mBatch.points[at].separation), nearest), nearest);
    }
    return nearest;
  }

  // Returns the row's effective mass, which the caller must store.
  W MakeTurningRow(Row& row, const Angular& aboutA, const Angular& aboutB, const W& linear, const W& force) {
    const Angular turnA = mMassA.Turn(aboutA);
    const Angular turnB = mMassB.Turn(aboutB);
    const W impulse = force * mWork.subStep;
    row.armA = aboutA;
    row.armB = aboutB;
    row.turnA = turnA;
    row.turnB = turnB;
    row.impulse = impulse;
    mTurnA = mTurnA + turnA * impulse;
    mTurnB = mTurnB + turnB * impulse;
    const W inverse = linear + Dot(aboutA, turnA) + Dot(aboutB, turnB);
    return Where(inverse > 1e-30F, 1 / inverse);
  }

  W MakeRow(Row& row, const Linear& direction, const Linear& onA, const Linear& onB, const W& force) {
    mPush = mPush + direction * (force * mWork.subStep);
    return MakeTurningRow(row, Cross(onA, direction), Cross(onB, direction), mMassA.linear + mMassB.linear, force);
  }

  // Friction acts at the middle of the points, and twist friction at the radius of their spread, as in
  // Manifold::GetMiddle() and GetSpread().
  void PrepareFriction(const Mask& flags, const Mask& solved, const Linear& normal) {
    Linear onA = mBatch.points[0].onA;
    Linear onB = mBatch.points[0].onB;
    if constexpr (POINTS > 1) {
      const W farthest = GetNearestSeparation(flags) + PARTING_SEPARATION;
      Mask near[POINTS];
      W count = 0;
      onA = onB = Linear::From([](std::size_t /*axis*/) { return W(0); });
      for (std::size_t at = 0; at < POINTS; ++at) {
        near[at] = flags.Has(FIRST_POINT << at) & (W(mBatch.points[at].separation) <= farthest);
        count = count + Where(near[at], W(1));
        onA = onA + Where(near[at], Linear(mBatch.points[at].onA));
        onB = onB + Where(near[at], Linear(mBatch.points[at].onB));
      }
      const W share = 1 / Max(count, 1);
      onA = onA * share;
      onB = onB * share;
      if constexpr (!Space::IS_PLANAR) {
        W spread = 0;
        for (std::size_t at = 0; at < POINTS; ++at) {
          spread = spread + Where(near[at], Length(Linear(mBatch.points[at].onB) - onB));
        }
        const Mask face = solved & flags.Has(2 * FIRST_POINT);
        mRows.twistRadius = spread * share;
        mRows.twist.targetSpeed = W(0);
        mRows.twist.row.mass =
            Where(face, MakeTurningRow(mRows.twist.row, normal, normal, 0, Where(face, W(mBatch.twistForce))));
      }
    }

    const Linear force = Where(solved, Linear(mBatch.frictionForce));
    const auto makeTangent = [&](std::size_t at, const Linear& direction) {
      mRows.tangents[at].targetSpeed = W(0);
      return MakeRow(mRows.tangents[at].row, direction, onA, onB, Dot(force, direction));
    };
    if constexpr (Space::IS_PLANAR) {
      mRows.tangents[0].row.mass = makeTangent(0, {{-normal[1], normal[0]}});
    } else {
      // The tangents are those of btPlaneSpace1(). They share one effective mass, so friction exactly opposes the slip.
      const auto& [x, y, z] = normal.components;
      const Mask steep = Abs(z) > SIMDSQRT12;
      const Linear across = Select(steep, Linear{{0, -z, y}}, Linear{{-y, x, 0}});
      const Linear first = across * (1 / Max(Length(across), 1e-6F));
      const Linear second = Cross(normal, first);
      mRows.directions[0] = first;
      mRows.directions[1] = second;
      const W massOfFirst = makeTangent(0, first);
      mRows.tangents[0].row.mass = mRows.tangents[1].row.mass = Min(makeTangent(1, second), massOfFirst);
    }
  }

  void WarmStart() {
    const Mask rolls = W(mBatch.rollingLever) > 0;
    mPlanned.rolling = rolls.Bits();
    if (rolls.Any()) {
      const Angular impulse = Where(rolls, Angular(mBatch.rollingTorque)) * W(mWork.subStep);
      mTurnA = mTurnA + mMassA.Turn(impulse);
      mTurnB = mTurnB + mMassB.Turn(impulse);
    }
    if (!mPlanned.fixed) {
      const Twist a = Base::Gather(mWork.bodies.warmStartDeltas, mRows.slotA);
      Base::Scatter(mWork.bodies.warmStartDeltas, mRows.slotA,
                    {a.linear - mPush * mMassA.linear, a.angular - mTurnA, 0});
    }
    const Twist b = Base::Gather(mWork.bodies.warmStartDeltas, mRows.slotB);
    Base::Scatter(mWork.bodies.warmStartDeltas, mRows.slotB, {b.linear + mPush * mMassB.linear, b.angular + mTurnB, 0});
  }

  // The solver takes a face's points one by one, which would make a body that lands flat skid. So in a small island a
  // landing is an impact too, even if it does not bounce.
  void PrepareHits(const Mask& flags, const Mask& solved, const Linear& normal, const W& force) {
    const Mask traitsA = Base::GatherTraits(mWork.bodies, mRows.slotA);
    const Mask traitsB = Base::GatherTraits(mWork.bodies, mRows.slotB);
    const Mask free = solved & ~(traitsA | traitsB).Has(DRIVEN);
    const Mask bounces = free & (W(mBatch.elasticity) > 0);
    const Mask lands = free & flags.Has(2 * FIRST_POINT) & traitsB.Has(IN_SMALL_ISLAND);
    const Mask watched = bounces | (lands & ~flags.Has(TOUCHING));
    mRows.watched = watched;
    mPlanned.watched = watched.Bits();
    mPlanned.small = traitsB.Has(IN_SMALL_ISLAND).Bits();

    W slowest = FAR;
    W pull = 0;
    if ((bounces | (traitsA | traitsB).Has(IN_FLIGHT)).Any()) {
      const Linear ofA = Base::Gather(mWork.bodies.accelerations, mRows.slotA).linear;
      const Linear ofB = Base::Gather(mWork.bodies.accelerations, mRows.slotB).linear;
      const W alongA = Dot(ofA, normal);
      const W alongB = Dot(ofB, normal);
      pull = Where(traitsB.Has(IN_FLIGHT), alongB) - Where(traitsA.Has(IN_FLIGHT), alongA);
      if (bounces.Any()) {
        // The acceleration that presses the bodies together decides how high a bounce would be.
        const W load = Min(force * (mMassA.linear + mMassB.linear), 4 * (Length(ofA) + Length(ofB)));
        const W pressing = Max(Max(alongA, -alongB), load);
        slowest = Select(bounces, Max(Sqrt(2 * SLIGHT_DISTANCE * pressing) / mBatch.elasticity, SLIGHT_SPEED), slowest);
      }
    }
    mRows.pull = pull;
    mRows.slowestBounce = slowest;
    mRows.slowestHit = Select(lands, Min(slowest, SLOWEST_LANDING), slowest);
  }

  // Marks the loaded, pressed and stacked lanes for the StiffnessGauge.
  void GaugeLoads(const Mask& flags) {
    W force = 0;
    W mass = 0;
    for (std::size_t at = 0; at < POINTS; ++at) {
      force = force + mBatch.points[at].force;
      mass = mass + mRows.points[at].row.mass;
    }
    mPlanned.loaded = (force > 0).Bits();
    mPlanned.pressed = (force > mass * mWork.leastPressure).Bits() & mPlanned.small;
    if constexpr (POINTS > 1) {
      const Mask flat = flags.Has(2 * FIRST_POINT) & ~flags.Has(SUPPRESSED) &
                        (W(mBatch.points[0].separation) < PARTING_SEPARATION) &
                        (Abs(W(mBatch.points[0].separation) - mBatch.points[1].separation) < PARTING_SEPARATION);
      if (!mPlanned.fixed && flat.Any()) {
        mPlanned.stacked = (flat & IsCentred(flags, &Row::armB) & IsCentred(flags, &Row::armA)).Bits();
      }
    }
  }

  // Whether a body's centre lies well within the points, and not over their edge as in a pyramid.
  Mask IsCentred(const Mask& flags, typename ContactRows<Space>::Angular Row::* arm) const {
    Angular sum = mRows.points[0].row.*arm;
    W squares = Dot(sum, sum);
    W count = 1;
    for (std::size_t at = 1; at < POINTS; ++at) {
      const Mask present = flags.Has(FIRST_POINT << at);
      const Angular own = Where(present, Angular(mRows.points[at].row.*arm));
      sum = sum + own;
      squares = squares + Dot(own, own);
      count = count + Where(present, W(1));
    }
    return Dot(sum, sum) * 3 < squares * count;  // the arms' squared mean is under half their variance
  }

  void UseUpLeeway() {
    const Twist a = Base::Gather(mWork.bodies.moved, mRows.slotA);
    const Twist b = Base::Gather(mWork.bodies.moved, mRows.slotB);
    const W rims = Length(a.angular) * Base::Gather(mWork.bodies.inverseMasses, mRows.slotA).spinRadius +
                   Length(b.angular) * Base::Gather(mWork.bodies.inverseMasses, mRows.slotB).spinRadius;
    mBatch.leeway =
        Where(~Mask(mBatch.flags).Has(DIRECT), Max(W(mBatch.leeway) - Length(b.linear - a.linear) - rims, 0));
  }

  const ContactWork<Space>& mWork;
  PlannedBatch<Space>& mPlanned;
  ContactBatch<Space>& mBatch;
  ContactRows<Space>& mRows;
  typename Base::InverseMass mMassA{};
  typename Base::InverseMass mMassB{};

  // The impulses of the last step, summed over the rows.
  Linear mPush{};
  Angular mTurnA{};
  Angular mTurnB{};
};

}  // namespace DaliDynamics::Internal
