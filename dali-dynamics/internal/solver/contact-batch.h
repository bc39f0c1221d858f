#pragma once

#include <dali-dynamics/internal/common/prefetch.h>
#include <dali-dynamics/internal/solver/constraints.h>
#include <dali-dynamics/internal/solver/float4.h>

#include <array>
#include <cstddef>

namespace DaliDynamics::Internal {

inline constexpr std::size_t BATCH_WIDTH = 8;
using Lanes = std::array<float, BATCH_WIDTH>;

/// Up to eight manifolds, no two of which share a body that can move, laid out to be solved side by side.
template <bool PLANAR>
struct alignas(sizeof(Lanes)) ContactBatch {
  static constexpr std::size_t LINEAR = PLANAR ? 2 : 3;
  static constexpr std::size_t ANGULAR = PLANAR ? 1 : 3;
  static constexpr std::size_t TANGENTS = LINEAR - 1;
  static constexpr std::size_t MOST_POINTS = PLANAR ? 2 : 4;
  using Direction = std::array<Lanes, LINEAR>;
  using Angular = std::array<Lanes, ANGULAR>;

  struct Row {
    Angular armA;  // lever × direction
    Angular armB;
    Angular turnA;  // the spin that a unit impulse gives
    Angular turnB;
    Lanes mass;
    Lanes impulse;
  };
  struct Point {
    Row row;
    Lanes startSeparation;
    Lanes separation;
    Lanes total;  // impulse over the step
  };
  /// Friction acts once for a manifold, at its middle.
  struct Tangent {
    Direction direction;
    Row row;
    Lanes targetSpeed;
  };
  struct Twist {
    Row row;
    Lanes radius;
    Lanes targetSpeed;
  };

  std::array<std::uint32_t, BATCH_WIDTH> slotA;
  std::array<std::uint32_t, BATCH_WIDTH> slotB;
  Lanes inverseMassA;
  Lanes inverseMassB;
  Lanes friction;
  Direction normal;
  std::array<Tangent, TANGENTS> tangents;
  std::array<Point, MOST_POINTS> points;  // those a lane lacks have no mass
  std::array<Twist, PLANAR ? 0 : 1> twists;
};

/// How a constraint gives way like a stiff, heavily damped spring, which keeps deep piles calm.
struct Softness {
  float biasRate;
  float massScale;
  float impulseScale;
};

enum class ContactPass : std::uint8_t {
  PACK,        // fills the batches from their contacts
  WARM_START,  // applies the impulses of the last step
  BIASED,      // stops approach and undoes overlap, by the separations that the last pass measured
  MEASURE_AND_BIASED,
  RELAXATION,  // takes back the speed that the bias added
};

/// What a batch is made of.
struct BatchPlan {
  std::array<const Contact*, BATCH_WIDTH> contacts;  // a spare lane has one without points
  std::uint32_t ground;                              // the slot that stands for slot 0
  std::uint32_t points;                              // the most of a lane
};

/// For a loop over the batches up to `end` that has reached that one. It asks for the manifolds of a later one.
inline void PrefetchPlans(const BatchPlan* plans, std::size_t batch, std::size_t end) {
  if (batch + 4 < end) {
    for (const Contact* contact : plans[batch + 4].contacts) {
      Prefetch(contact);
    }
  }
  if (batch + 2 < end) {
    for (const Contact* contact : plans[batch + 2].contacts) {
      Prefetch<Manifold, offsetof(Manifold, points) + 2 * sizeof(ContactPoint)>(contact->manifold);
    }
  }
}

template <bool PLANAR>
struct ContactWork {
  ContactBatch<PLANAR>* batches;
  const BatchPlan* plans;
  SolverArrays bodies;
  const btMatrix3x3* inverseInertia;
  Softness softness;
  float step;
  float inverseStep;
};

/// It runs a pass over the batches from the first number up to the second.
template <bool PLANAR>
using ContactKernel = void (*)(const ContactWork<PLANAR>&, ContactPass, std::size_t, std::size_t);

/// Four lanes wide, for any processor.
template <bool PLANAR>
ContactKernel<PLANAR> GetPortableKernel();
/// Eight lanes wide, with the same bits; null where the build has none. Only for processors with AVX2.
template <bool PLANAR>
ContactKernel<PLANAR> GetAvx2Kernel();

}  // namespace DaliDynamics::Internal
