#pragma once

#include <dali-dynamics/internal/solver/collide-kernels.h>
#include <dali-dynamics/internal/solver/contact-kernels.h>
#include <dali-dynamics/internal/solver/joint-kernels.h>
#include <dali-dynamics/internal/solver/kernels.h>
#include <dali-dynamics/internal/solver/row-kernels.h>

namespace DaliDynamics::Internal {

/// Runs a kernel on each of a range of batches.
template <typename Isa, typename Space>
class KernelLoops {
  using W = Wide<Isa>;

  [[gnu::flatten]] static void MeasureGaps(const MotionArrays<Space>& arrays, GapBatch* batches, std::size_t first,
                                           std::size_t end) {
    for (std::size_t number = first; number < end; ++number) {
      CollideKernels<W, Space>::MeasureGaps(arrays, batches[number]);
    }
  }

  template <ContactPass PASS, std::size_t POINTS>
  static void RunBatch(const ContactWork<Space>& work, std::size_t number) {
    if constexpr (PASS == ContactPass::COLLIDE) {
      CollideKernels<W, Space>::template Collide<POINTS>(work.bodies, work.plan[number]);
    } else if constexpr (PASS == ContactPass::PREPARE) {
      RowKernels<W, Space, POINTS>(work, number).Prepare();
    } else if constexpr (PASS == ContactPass::FINISH) {
      RowKernels<W, Space, POINTS>(work, number).Finish();
    } else if constexpr (PASS == ContactPass::FIND_HITS) {
      if (work.plan[number].watched != 0) {
        ContactKernels<W, Space, POINTS>(work, number).FindHits();
      }
    } else if constexpr (PASS == ContactPass::ROLL) {
      if (work.plan[number].rolling != 0) {
        ContactKernels<W, Space, POINTS>(work, number).Roll();
      }
    } else {
      ContactKernels<W, Space, POINTS>(work, number).template Solve<PASS>();
    }
  }

  // `work` is passed by value, so that the compiler knows that no store can change it.
  template <ContactPass PASS>
  [[gnu::flatten, gnu::noinline]] static void RunPass(const ContactWork<Space> work, std::size_t first,
                                                      std::size_t end) {
    for (std::size_t number = first; number < end; ++number) {
      const std::size_t points = work.plan[number].points;
      if (points == 1) {
        RunBatch<PASS, 1>(work, number);
      } else if (points < Space::MOST_POINTS) {
        RunBatch<PASS, Space::MOST_POINTS / 2>(work, number);
      } else {
        RunBatch<PASS, Space::MOST_POINTS>(work, number);
      }
    }
  }

  static void RunContacts(const ContactWork<Space>& work, ContactPass pass, std::size_t first, std::size_t end) {
    using enum ContactPass;
    switch (pass) {
      case COLLIDE:
        return RunPass<COLLIDE>(work, first, end);
      case PREPARE:
        return RunPass<PREPARE>(work, first, end);
      case FIND_HITS:
        return RunPass<FIND_HITS>(work, first, end);
      case ROLL:
        return RunPass<ROLL>(work, first, end);
      case BIASED:
        return RunPass<BIASED>(work, first, end);
      case MEASURE_AND_BIASED:
        return RunPass<MEASURE_AND_BIASED>(work, first, end);
      case RELAXATION:
        return RunPass<RELAXATION>(work, first, end);
      case FINISH:
        return RunPass<FINISH>(work, first, end);
    }
  }

  static void RunPins(const JointWork<Planar>& work, JointPass pass, std::size_t number) {
    PinKernels<W> pins(work, number);
    if (pass == JointPass::BUILD_PINS) {
      pins.Build();
    } else if (pass == JointPass::AIM_PINS) {
      pins.AimBiased();
    } else if (pass == JointPass::FOLLOW_PINS) {
      pins.Follow();
    } else {
      pins.Tally();
    }
  }

  [[gnu::flatten]] static void RunJoints(const JointWork<Space>& work, JointPass pass, std::size_t first,
                                         std::size_t end) {
    for (std::size_t number = first; number < end; ++number) {
      if (pass == JointPass::SWEEP) {
        JointKernels<W, Space>(work, number, work.bodies.velocities).Sweep();
      } else if (pass == JointPass::WARM_START) {
        JointKernels<W, Space>(work, number, work.bodies.warmStartDeltas).WarmStart();
      } else if constexpr (Space::IS_PLANAR) {
        RunPins(work, pass, number);
      }
    }
  }

 public:
  static constexpr Kernels<Space> TABLE{MeasureGaps, RunContacts, RunJoints};
};

}  // namespace DaliDynamics::Internal
