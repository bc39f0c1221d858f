#pragma once

namespace DaliDynamics::Internal {

/// The browser's build has only planar, tuned worlds of rigid bodies. Testing this flag at the entry to each other
/// feature lets the linker drop that feature's code, and Bullet's collision algorithms with it.
#ifdef DALI_DYNAMICS_SLIM
inline constexpr bool IS_SLIM = true;
#else
inline constexpr bool IS_SLIM = false;
#endif

}  // namespace DaliDynamics::Internal
