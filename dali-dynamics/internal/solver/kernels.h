#pragma once

#include <dali-dynamics/internal/solver/joint-batch.h>

namespace DaliDynamics::Internal {

/// The loops that work on whole batches, built for one instruction set. Each takes the batches from the first number up
/// to the second.
template <typename Space>
struct Kernels {
  void (*measureGaps)(const MotionArrays<Space>&, GapBatch*, std::size_t, std::size_t);
  void (*runContacts)(const ContactWork<Space>&, ContactPass, std::size_t, std::size_t);
  void (*runJoints)(const JointWork<Space>&, JointPass, std::size_t, std::size_t);
};

/// Those for AVX2 if they are wanted and the processor has it, and otherwise the portable ones. All give the same bits.
template <typename Space>
const Kernels<Space>& ChooseKernels(bool wideVectors);

/// Null where the build has none.
template <typename Space>
const Kernels<Space>* FindAvx2Kernels();

}  // namespace DaliDynamics::Internal
