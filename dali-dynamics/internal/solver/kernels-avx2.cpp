#include <dali-dynamics/internal/common/wide-avx2.h>
#include <dali-dynamics/internal/solver/kernel-loops.h>

namespace DaliDynamics::Internal {

template <typename Space>
const Kernels<Space>* FindAvx2Kernels() {
#ifdef __AVX2__
  return &KernelLoops<Avx2Isa, Space>::TABLE;
#else
  return nullptr;
#endif
}

template const Kernels<Planar>* FindAvx2Kernels();
template const Kernels<Spatial>* FindAvx2Kernels();

}  // namespace DaliDynamics::Internal
