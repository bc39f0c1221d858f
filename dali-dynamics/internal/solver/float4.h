#pragma once

#include <cstdint>

namespace DaliDynamics::Internal {

/// The compiler's own vectors, which become SSE on x86 and NEON on ARM.
using Float4 = float __attribute__((vector_size(16)));

/// The bodies of one solve, an array for each quantity. Slot 0 never moves.
/// In a planar world a body's angle rides in the third lane of the linear arrays, and the angular ones are not used.
struct SolverArrays {
  Float4* velocity;
  Float4* spin;
  Float4* moved;  // since the step began
  Float4* turned;
  const Float4* inverseMass;
};

}  // namespace DaliDynamics::Internal
