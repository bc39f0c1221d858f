#pragma once

#include <dali-dynamics/internal/solver/joint-batch.h>

namespace DaliDynamics::Internal {

/// The loops that work on whole batches, built for one instruction set. The last two arguments of each are a half-open
/// range of batches.
///
/// Each kernel is written once over a lane type, and built twice: with four-wide vectors for any processor, and with
/// eight-wide ones for AVX2.
template <typename Space>
struct Kernels {
  void (*measureGaps)(const MotionArrays<Space>&, GapBatch*, std::size_t, std::size_t);
  void (*runContacts)(const ContactWork<Space>&, ContactPass, std::size_t, std::size_t);
  void (*runJoints)(const JointWork<Space>&, JointPass, std::size_t, std::size_t);
};

/// Returns the AVX2 kernels if they are wanted and the processor has AVX2, and otherwise the portable ones. Both give
/// bit-identical results.
template <typename Space>
const Kernels<Space>& ChooseKernels(bool wideVectors);

/// Null if the build has no AVX2 kernels.
template <typename Space>
const Kernels<Space>* FindAvx2Kernels();

}  // namespace DaliDynamics::Internal
