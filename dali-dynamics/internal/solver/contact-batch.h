#pragma once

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
  WARM_START,  // applies the impulses of the last step
  BIASED,      // stops approach and undoes overlap, by the separations that the last pass measured
  MEASURE_AND_BIASED,
  RELAXATION,  // takes back the speed that the bias added
};

template <bool PLANAR>
struct ContactWork {
  ContactBatch<PLANAR>* batches;
  const std::uint8_t* pointCounts;
  std::size_t count;
  SolverArrays bodies;
  Softness softness;
  float inverseStep;
};

template <bool PLANAR>
using ContactKernel = void (*)(const ContactWork<PLANAR>&, ContactPass);

/// Four lanes wide, for any processor.
template <bool PLANAR>
ContactKernel<PLANAR> GetPortableKernel();
/// Eight lanes wide, with the same bits; null where the build has none. Only for processors with AVX2.
template <bool PLANAR>
ContactKernel<PLANAR> GetAvx2Kernel();

}  // namespace DaliDynamics::Internal
