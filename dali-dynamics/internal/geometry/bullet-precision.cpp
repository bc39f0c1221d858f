#include <LinearMath/btScalar.h>
#include <dali-dynamics/internal/geometry/bullet-precision.h>

static_assert(sizeof(btScalar) == sizeof(float), "DaliDynamics needs Bullet without BT_USE_DOUBLE_PRECISION");

// One function from each of Bullet's libraries that only the double-precision build has. They are weak, so their
// addresses are null unless the program links that build.
extern "C" {
[[gnu::weak, gnu::visibility("default")]] void ComputeHullInDoubles() asm("_ZN20btConvexHullComputer7computeEPKvbiidd");
[[gnu::weak, gnu::visibility("default")]] void UpdateTreeInDoubles() asm(
    "_ZN6btDbvt6updateEP10btDbvtNodeR12btDbvtAabbMmd");
[[gnu::weak, gnu::visibility("default")]] void SetDampingInDoubles() asm("_ZN11btRigidBody10setDampingEdd");
[[gnu::weak, gnu::visibility("default")]] void SetSoftMassInDoubles() asm("_ZN10btSoftBody12setTotalMassEdb");
}

namespace DaliDynamics::Internal {

void RequireSinglePrecisionBullet(const Call& call) {
  for (const auto function : {ComputeHullInDoubles, UpdateTreeInDoubles, SetDampingInDoubles, SetSoftMassInDoubles}) {
    if (function != nullptr) {
      call.Refuse(
          "this program links Bullet's double-precision libraries, whose functions clash with the single-precision "
          "ones; it must link only those without \"-float64\"");
    }
  }
}

}  // namespace DaliDynamics::Internal
