#include <dali-dynamics/internal/common/wide-portable.h>
#include <dali-dynamics/internal/solver/kernel-loops.h>

namespace DaliDynamics::Internal {

template <typename Space>
const Kernels<Space>& ChooseKernels([[maybe_unused]] bool wideVectors) {
#if defined(__x86_64__)
  if (wideVectors && __builtin_cpu_supports("avx2") && FindAvx2Kernels<Space>() != nullptr) {
    return *FindAvx2Kernels<Space>();
  }
#endif
  return KernelLoops<PortableIsa, Space>::TABLE;
}

template const Kernels<Planar>& ChooseKernels(bool);
template const Kernels<Spatial>& ChooseKernels(bool);

}  // namespace DaliDynamics::Internal
