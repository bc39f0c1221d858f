#pragma once

#include <dali-dynamics/internal/solver/contact-batch.h>
#include <dali-dynamics/internal/solver/tuning.h>
#include <dali-dynamics/internal/solver/wide-bodies.h>

namespace DaliDynamics::Internal {

/// The SIMD narrowphase, on one batch of rounded boxes. It mirrors FindManifolds(), which does the same for one pair of
/// any shapes.
template <typename W, typename Space>
class CollideKernels : WideBodies<W, Space> {
 public:
  static void MeasureGaps(const MotionArrays<Space>& arrays, GapBatch& batch) {
    IntLanes slotA;
    IntLanes slotB;
    Base::LookUpSlots(arrays, batch.bodyA, slotA);
    Base::LookUpSlots(arrays, batch.bodyB, slotB);
    Linear centreA;
    Linear centreB;
    const Box a = Base::GatherBoxes(arrays, batch.bodyA, centreA);
    const Box b = Base::GatherBoxes(arrays, batch.bodyB, centreB);
    const W gap = FindGaps(a, b, centreB - centreA);
    batch.gap = gap;
    batch.near = (gap <= Approach(arrays, slotA, slotB).GetReach()).Bits();
  }

  template <std::size_t POINTS>
  static void Collide(const MotionArrays<Space>& arrays, PlannedBatch<Space>& planned) {
    ContactBatch<Space>& batch = *planned.batch;
    const Mask flags = batch.flags;
    const Mask direct = flags.Has(DIRECT);
    IntLanes slotA;
    IntLanes slotB;
    Base::LookUpSlots(arrays, planned, slotA, slotB);
    const Approach approach(arrays, slotA, slotB);

    // A stale contact keeps its flags for FindManifolds() to see.
    const Mask stale = ~direct & (W(batch.leeway) <= approach.distance + approach.turning);
    planned.stale = (stale & flags.Has(LEADS_PAIR)).Bits();
    batch.flags = Select(stale, flags, flags.Only(~(PUSHED | HIT | LAGGING | GRIPS | ANY_POINT * FIRST_IDLE_POINT)));
    if constexpr (POINTS == 1 || Space::IS_PLANAR) {
      if (direct.Any()) {
        const Linear remainders =
            Base::Gather(arrays.remainders, slotB).linear - Base::Gather(arrays.remainders, slotA).linear;
        CollideDirect<POINTS>(arrays, planned, approach, remainders, flags);
        planned.tested = static_cast<std::uint8_t>(__builtin_popcount(direct.Bits()));
      }
    }
  }

 private:
  using Base = WideBodies<W, Space>;
  using Mask = typename Base::Mask;
  using Linear = typename Base::Linear;
  using Box = typename Base::Box;
  using Twist = typename Base::Twist;

  template <std::size_t POINTS>
  using Found = WideManifold<W, Space::LINEAR, POINTS>;

  /// How B is expected to move, relative to A, in this step.
  struct Approach {
    Approach(const MotionArrays<Space>& arrays, const IntLanes& slotA, const IntLanes& slotB)
        : a(Base::Gather(arrays.expected, slotA)),
          b(Base::Gather(arrays.expected, slotB)),
          motion(b.linear - a.linear),
          distance(Length(motion)),
          turning(a.spare + b.spare) {}

    W GetReach() const { return SPECULATIVE_DISTANCE + turning + distance; }

    Twist a;
    Twist b;
    Linear motion;
    W distance;
    W turning;
  };

  template <std::size_t POINTS>
  static Found<POINTS> CollideAt(const Box& a, const Box& b, const Linear& between) {
    if constexpr (POINTS == 1) {
      return CollideWithBalls(a, b, between);
    } else {
      return CollideRectangles(a, b, between);
    }
  }

  template <std::size_t POINTS>
  static void CollideDirect(const MotionArrays<Space>& arrays, PlannedBatch<Space>& planned, const Approach& approach,
                            const Linear& remainders, const Mask& flags) {
    ContactBatch<Space>& batch = *planned.batch;
    const Mask direct = flags.Has(DIRECT);
    Linear centreA;
    Linear centreB;
    Box a = Base::GatherBoxes(arrays, batch.bodyA, centreA);
    Box b = Base::GatherBoxes(arrays, batch.bodyB, centreB);
    Linear between = centreB - centreA + remainders;

    // For bodies that press on each other and rotate, the points are found at the poses midway through the step, as in
    // the leapfrog method. Points from the step's start would act late, and add energy.
    const Mask presses =
        (W(batch.impulse) > 0) & ~flags.Has(HIT | LAGGING | GRIPS) & (approach.turning >= CONTACT_TOLERANCE);
    // A ball's spin does not count as travel, but must limit `lead` too, because Turned() takes only small angles.
    const W spin = Sqrt(Max(Dot(approach.a.angular, approach.a.angular), Dot(approach.b.angular, approach.b.angular)));
    const W lead = Where(
        presses, 0.5F / Max((approach.distance + approach.turning) * (0.5F / SPECULATIVE_DISTANCE), Max(spin, 1)));
    const auto turnA = approach.a.angular * lead;
    const auto turnB = approach.b.angular * lead;
    const Linear moved = approach.motion * lead;
    a.rotation = a.rotation.Turned(turnA);
    b.rotation = b.rotation.Turned(turnB);
    between = between + moved;

    Found<POINTS> found = CollideAt<POINTS>(a, b, between);
    planned.distant =
        (direct & ~flags.Has(TOUCHING) & (found.separation > approach.GetReach() + SPECULATIVE_DISTANCE)).Bits();
    const Mask missed = LookAhead<POINTS>(a, b, approach, direct & ~presses, between, found);

    Linear onB[POINTS];
    for (std::size_t at = 0; at < POINTS; ++at) {
      auto& [onA, separation] = found.points[at];
      onB[at] = onA + found.normal * separation - between;
      separation = separation + found.separation - Dot(found.normal, moved + Cross(turnB, onB[at]) - Cross(turnA, onA));
    }
    Mask points = (~missed).Only(FIRST_POINT);
    if constexpr (POINTS == 2) {
      const W farthest = Max(found.points[0].separation, 0) + approach.GetReach() + approach.distance;
      found.hasSecond = found.hasSecond & ~missed & (found.points[1].separation <= farthest);
      points = points | found.hasSecond.Only(2 * FIRST_POINT);
    }
    Store<POINTS>(found, onB, direct, ~missed, batch);
    const Mask kept = Mask(batch.flags).Only(~(ANY_POINT | SUPPRESSED));
    batch.flags = Select(direct, kept | points, Mask(batch.flags));
  }

  /// Advances fast pairs to where they meet, as the scalar LookAhead() does, and returns the mask of pairs that only
  /// pass by. It leaves in `found.separation` how much farther apart each pair is now than where its points were found.
  template <std::size_t POINTS>
  static Mask LookAhead(const Box& a, const Box& b, const Approach& approach, const Mask& candidates, Linear& between,
                        Found<POINTS>& found) {
    const W closing = -Dot(found.normal, approach.motion);
    Mask searching = candidates & (found.separation > SPECULATIVE_DISTANCE) & (closing > 0) &
                     (approach.distance >= SPECULATIVE_DISTANCE) &
                     (found.separation <= SPECULATIVE_DISTANCE + approach.turning + closing);
    Mask missed = searching & ~searching;
    if (!searching.Any()) {
      found.separation = 0;
      return missed;
    }

    const Linear start = between;
    const Linear way = approach.motion * (1 + SPECULATIVE_DISTANCE / Max(approach.distance, SPECULATIVE_DISTANCE));
    Found<POINTS> ahead = found;
    W fraction = 0;
    found.separation = 0;
    for (int step = 1; step < MOST_ITERATIONS && searching.Any(); ++step) {
      const W left = ahead.separation - approach.turning * fraction;
      const W rate = approach.turning - Dot(ahead.normal, way);
      const Mask misses = searching & ~((rate > 0) & (rate * (1 - fraction) >= left - CONTACT_TOLERANCE));
      missed = missed | misses;
      searching = searching & ~misses;
      fraction = Select(searching, Min(fraction + (left - CONTACT_TOLERANCE / 2) / rate, 1), fraction);

      const Linear there = start + way * fraction;
      ahead = CollideAt<POINTS>(a, b, there);
      const W tolerance = Max(4e-7F * Length(there), CONTACT_TOLERANCE);
      const Mask met = searching & ((ahead.separation <= approach.turning * fraction + tolerance) | (fraction >= 1));
      const W closed = -Dot(ahead.normal, way) * fraction;
      const Mask taken = met & (closed > 0);
      found.normal = Select(taken, ahead.normal, found.normal);
      found.separation = Select(taken, closed, found.separation);
      for (std::size_t at = 0; at < POINTS; ++at) {
        found.points[at] = {Select(taken, ahead.points[at].onA, found.points[at].onA),
                            Select(taken, ahead.points[at].separation, found.points[at].separation)};
      }
      if constexpr (POINTS == 2) {
        found.hasSecond = Select(taken, ahead.hasSecond, found.hasSecond);
      }
      between = Select(taken, there, between);
      searching = searching & ~met;
    }
    return missed;
  }

  /// Each old point hands its force to the new one nearest to it, as in InheritForces().
  template <std::size_t POINTS>
  static void Store(const Found<POINTS>& found, const Linear (&onB)[POINTS], const Mask& direct, const Mask& present,
                    ContactBatch<Space>& batch) {
    const Mask inherits = present & (Dot(found.normal, Linear(batch.normal)) >= SAME_CONTACT_COSINE);
    W forces[POINTS];
    if constexpr (POINTS == 1) {
      forces[0] = batch.points[0].force;
    } else {
      forces[0] = forces[1] = 0;
      for (const auto& old : batch.points) {
        const Linear toFirst = Linear(old.onB) - onB[0];
        const Linear toSecond = Linear(old.onB) - onB[1];
        const Mask second = found.hasSecond & (Dot(toSecond, toSecond) < Dot(toFirst, toFirst));
        forces[0] = forces[0] + Where(~second, W(old.force));
        forces[1] = forces[1] + Where(second, W(old.force));
      }
    }

    const Mask forgets = direct & ~inherits;
    batch.normal = Select(direct, found.normal, Linear(batch.normal));
    batch.frictionForce = Where(~forgets, Linear(batch.frictionForce));
    batch.rollingTorque = Where(~forgets, typename Base::Angular(batch.rollingTorque));
    for (std::size_t at = 0; at < POINTS; ++at) {
      auto& point = batch.points[at];
      point.onA = Select(direct, found.points[at].onA, Linear(point.onA));
      point.onB = Select(direct, onB[at], Linear(point.onB));
      point.separation = Select(direct, found.points[at].separation, W(point.separation));
      point.force = Select(direct, Where(inherits, forces[at]), W(point.force));
    }
  }
};

}  // namespace DaliDynamics::Internal
