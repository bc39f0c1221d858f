#pragma once

#include <dali-dynamics/internal/solver/contact-packer.h>
#include <dali-dynamics/internal/solver/tuning.h>

namespace DaliDynamics::Internal {

/// The contact solver's inner loops, for any vector width.
template <typename Simd, bool PLANAR>
class ContactKernels : WideLanes<Simd> {
 public:
  static void Run(const ContactWork<PLANAR>& work, ContactPass pass, std::size_t first, std::size_t end) {
    switch (pass) {
      case ContactPass::PACK:
        return ContactPacker<Simd, PLANAR>::Run(work, first, end);
      case ContactPass::WARM_START:
        return RunPass<ContactPass::WARM_START>(work, first, end);
      case ContactPass::BIASED:
        return RunPass<ContactPass::BIASED>(work, first, end);
      case ContactPass::MEASURE_AND_BIASED:
        return RunPass<ContactPass::MEASURE_AND_BIASED>(work, first, end);
      case ContactPass::RELAXATION:
        return RunPass<ContactPass::RELAXATION>(work, first, end);
    }
  }

 private:
  using Base = WideLanes<Simd>;
  using Base::Load, Base::Max, Base::Min, Base::mLane, Base::Splat, Base::Store;
  using Wide = typename Simd::Wide;
  using Batch = ContactBatch<PLANAR>;
  using Row = typename Batch::Row;

  // In a planar world `linear[2]` is the angular part.
  struct State {
    std::array<Wide, 3> linear;
    std::array<Wide, 3> angular;

    Wide& Angular(std::size_t axis) { return PLANAR ? linear[2] : angular[axis]; }
    const Wide& Angular(std::size_t axis) const { return PLANAR ? linear[2] : angular[axis]; }
  };

  template <ContactPass PASS>
  __attribute__((flatten)) static void RunPass(const ContactWork<PLANAR>& work, std::size_t first, std::size_t end) {
    for (std::size_t batch = first; batch < end; ++batch) {
      for (std::size_t lane = 0; lane < BATCH_WIDTH; lane += Simd::WIDTH) {
        ContactKernels(work.batches[batch], work.plans[batch].points, lane).template Solve<PASS>(work);
      }
    }
  }

  ContactKernels(Batch& batch, std::size_t pointCount, std::size_t lane)
      : Base(lane), mBatch(batch), mPointCount(pointCount) {}

  static State Gather(const Float4* linear, const Float4* angular, const std::uint32_t* slots) {
    State state{Base::Gather(linear, slots), {}};
    if constexpr (!PLANAR) {
      state.angular = Base::Gather(angular, slots);
    }
    return state;
  }

  static void Scatter(const SolverArrays& bodies, const std::uint32_t* slots, const State& state) {
    Simd::Scatter(bodies.velocity, slots, state.linear);
    if constexpr (!PLANAR) {
      Simd::Scatter(bodies.spin, slots, state.angular);
    }
  }

  Wide AngularPart(const Row& row, const State& a, const State& b) const {
    Wide sum = Load(row.armB[0]) * b.Angular(0) - Load(row.armA[0]) * a.Angular(0);
#pragma GCC unroll 3
    for (std::size_t axis = 1; axis < Batch::ANGULAR; ++axis) {
      sum += Load(row.armB[axis]) * b.Angular(axis) - Load(row.armA[axis]) * a.Angular(axis);
    }
    return sum;
  }

  Wide LinearPart(const typename Batch::Direction& direction, const State& a, const State& b) const {
    Wide sum = Load(direction[0]) * (b.linear[0] - a.linear[0]);
#pragma GCC unroll 3
    for (std::size_t axis = 1; axis < Batch::LINEAR; ++axis) {
      sum += Load(direction[axis]) * (b.linear[axis] - a.linear[axis]);
    }
    return sum;
  }

  void Turn(const Row& row, const Wide& impulse) {
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < Batch::ANGULAR; ++axis) {
      mA.Angular(axis) -= Load(row.turnA[axis]) * impulse;
      mB.Angular(axis) += Load(row.turnB[axis]) * impulse;
    }
  }

  void Push(const typename Batch::Direction& direction, const Row& row, const Wide& impulse) {
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < Batch::LINEAR; ++axis) {
      const Wide along = Load(direction[axis]) * impulse;
      mA.linear[axis] -= along * Load(mBatch.inverseMassA);
      mB.linear[axis] += along * Load(mBatch.inverseMassB);
    }
    Turn(row, impulse);
  }

  // Stores a row's new impulse, and gives the change.
  Wide Replace(Row& row, const Wide& impulse) const {
    const Wide change = impulse - Load(row.impulse);
    Store(row.impulse, impulse);
    return change;
  }

  template <ContactPass PASS>
  void Solve(const ContactWork<PLANAR>& work) {
    const std::uint32_t* slotsA = &mBatch.slotA[mLane];
    const std::uint32_t* slotsB = &mBatch.slotB[mLane];
    if constexpr (PASS == ContactPass::MEASURE_AND_BIASED || PASS == ContactPass::RELAXATION) {
      MeasureSeparations(Gather(work.bodies.moved, work.bodies.turned, slotsA),
                         Gather(work.bodies.moved, work.bodies.turned, slotsB));
    }
    mA = Gather(work.bodies.velocity, work.bodies.spin, slotsA);
    mB = Gather(work.bodies.velocity, work.bodies.spin, slotsB);
    if constexpr (PASS == ContactPass::WARM_START) {
      WarmStart();
    } else {
      SolveFriction(SolvePoints < PASS == ContactPass::RELAXATION > (work));
    }
    Scatter(work.bodies, slotsA, mA);
    Scatter(work.bodies, slotsB, mB);
  }

  void MeasureSeparations(const State& movedA, const State& movedB) {
    const Wide apart = LinearPart(mBatch.normal, movedA, movedB);
    for (std::size_t i = 0; i < mPointCount; ++i) {
      auto& point = mBatch.points[i];
      Store(point.separation, Load(point.startSeparation) + apart + AngularPart(point.row, movedA, movedB));
    }
  }

  void WarmStart() {
    for (std::size_t i = 0; i < mPointCount; ++i) {
      Push(mBatch.normal, mBatch.points[i].row, Load(mBatch.points[i].row.impulse));
    }
    for (const auto& tangent : mBatch.tangents) {
      Push(tangent.direction, tangent.row, Load(tangent.row.impulse));
    }
    for (std::size_t i = 0; i < mBatch.twists.size() && mPointCount > 1; ++i) {
      Turn(mBatch.twists[i].row, Load(mBatch.twists[i].row.impulse));
    }
  }

  static Wide GetBias(const Wide& separation, const ContactWork<PLANAR>& work) {
    return Max(separation * work.softness.biasRate, Splat(-FASTEST_DEPENETRATION));
  }

  // Gives the sum of the points' impulses.
  template <bool RELAXATION>
  Wide SolvePoints(const ContactWork<PLANAR>& work) {
    const Wide zero{};
    Wide load{};
    for (std::size_t i = 0; i < mPointCount; ++i) {
      // Always going the same way round would set a stack swaying.
      auto& point = mBatch.points[RELAXATION ? mPointCount - 1 - i : i];
      const Wide separation = Load(point.separation);
      const Wide before = Load(point.row.impulse);
      const Wide parting = LinearPart(mBatch.normal, mA, mB) + AngularPart(point.row, mA, mB);
      const Wide rigid = before - Load(point.row.mass) * (parting + Max(separation, zero) * work.inverseStep);
      Wide impulse;
      if constexpr (RELAXATION) {
        // A point that has not landed keeps its speed, which it may yet bounce with.
        impulse = ((before > 0) | (separation <= 0)) ? Max(rigid, zero) : zero;
        Store(point.total, Load(point.total) + impulse);
      } else {
        const Wide soft = before -
                          Load(point.row.mass) * work.softness.massScale * (parting + GetBias(separation, work)) -
                          before * work.softness.impulseScale;
        impulse = Max(separation > 0 ? rigid : soft, zero);
      }
      Push(mBatch.normal, point.row, Replace(point.row, impulse));
      load += impulse;
    }
    for (std::size_t i = 1; i < mPointCount; ++i) {
      ShiftLoad<RELAXATION>(mBatch.points[i - 1], mBatch.points[i], work);
    }
    return load;
  }

  // Under a tall body two points act almost alike, so one by one they hardly check its rocking, and the bias, which
  // comes late, feeds it. This solves for their difference, as in sequential minimal optimisation (Platt, 1998).
  template <bool RELAXATION>
  void ShiftLoad(typename Batch::Point& first, typename Batch::Point& second, const ContactWork<PLANAR>& work) {
    const Wide zero{};
    std::array<Wide, Batch::ANGULAR> turnA;
    std::array<Wide, Batch::ANGULAR> turnB;
    Wide inverseMass = Splat(1e-30F);
    // What each point adds to its speed of parting, to get its error.
    const auto offsetOf = [&](const typename Batch::Point& point) {
      const Wide separation = Load(point.separation);
      if constexpr (RELAXATION) {
        return Max(separation, zero) * work.inverseStep;
      } else {
        const Wide compliance =
            work.softness.impulseScale / work.softness.massScale / Max(Load(point.row.mass), Splat(1e-30F));
        inverseMass += separation > 0 ? zero : compliance;
        return separation > 0 ? separation * work.inverseStep
                              : GetBias(separation, work) + compliance * Load(point.row.impulse);
      }
    };
    Wide speed = offsetOf(first);
    speed -= offsetOf(second);
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < Batch::ANGULAR; ++axis) {
      const Wide armA = Load(first.row.armA[axis]) - Load(second.row.armA[axis]);
      const Wide armB = Load(first.row.armB[axis]) - Load(second.row.armB[axis]);
      turnA[axis] = Load(first.row.turnA[axis]) - Load(second.row.turnA[axis]);
      turnB[axis] = Load(first.row.turnB[axis]) - Load(second.row.turnB[axis]);
      inverseMass += armA * turnA[axis] + armB * turnB[axis];
      speed += armB * mB.Angular(axis) - armA * mA.Angular(axis);
    }
    const Wide one = Load(first.row.impulse);
    const Wide two = Load(second.row.impulse);
    const Wide shift = ((one > 0) & (two > 0)) ? Max(Min(-speed / inverseMass, two), -one) : zero;
    Store(first.row.impulse, one + shift);
    Store(second.row.impulse, two - shift);
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < Batch::ANGULAR; ++axis) {
      mA.Angular(axis) -= turnA[axis] * shift;
      mB.Angular(axis) += turnB[axis] * shift;
    }
  }

  void SolveFriction(const Wide& load) {
    const Wide limit = Load(mBatch.friction) * load;
    const auto wanted = [this](const typename Batch::Tangent& tangent) {
      return Load(tangent.row.impulse) -
             Load(tangent.row.mass) *
                 (LinearPart(tangent.direction, mA, mB) + AngularPart(tangent.row, mA, mB) - Load(tangent.targetSpeed));
    };
    auto& first = mBatch.tangents[0];
    if constexpr (PLANAR) {
      Push(first.direction, first.row, Replace(first.row, Max(Min(wanted(first), limit), -limit)));
    } else {
      auto& second = mBatch.tangents[1];
      const Wide u = wanted(first);
      const Wide v = wanted(second);
      const Wide share = Min(limit / Max(Simd::Sqrt(u * u + v * v), Splat(1e-18F)), Splat(1));
      Push(first.direction, first.row, Replace(first.row, u * share));
      Push(second.direction, second.row, Replace(second.row, v * share));
      if (mPointCount > 1) {
        auto& twist = mBatch.twists[0];
        const Wide most = limit * Load(twist.radius);
        const Wide impulse =
            Load(twist.row.impulse) - Load(twist.row.mass) * (AngularPart(twist.row, mA, mB) - Load(twist.targetSpeed));
        Turn(twist.row, Replace(twist.row, Max(Min(impulse, most), -most)));
      }
    }
  }

  Batch& mBatch;
  std::size_t mPointCount;

  State mA{};
  State mB{};
};

}  // namespace DaliDynamics::Internal
