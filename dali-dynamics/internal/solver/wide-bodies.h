#pragma once

#include <dali-dynamics/internal/collision/rounded-boxes.h>
#include <dali-dynamics/internal/solver/contact-batch.h>

namespace DaliDynamics::Internal {

/// Gathers the state of eight bodies from their arrays into SIMD lanes, and scatters it back.
///
/// Kernels are also built for AVX2, so they must call no inline function that other files use: the linker might keep
/// the AVX2 copy for those files too. Kernels therefore read the fields of a Space's types, and do not call their
/// methods.
template <typename W, typename Space>
struct WideBodies {
  using Mask = typename W::Mask;
  using Linear = Vec<W, Space::LINEAR>;
  using Angular = Vec<W, Space::ANGULAR>;
  using Box = WideRoundedBox<W, Space::LINEAR>;
  using PackedTwist = typename Space::Twist;

  struct Twist {
    Linear linear;
    Angular angular;
    W spare;
  };

  struct InverseMass {
    Angular Turn(const Angular& torque) const {
      if constexpr (Space::IS_PLANAR) {
        return torque * diagonal[0];
      } else {
        return {{diagonal[0] * torque[0] + products[2] * torque[1] + products[1] * torque[2],
                 products[2] * torque[0] + diagonal[1] * torque[1] + products[0] * torque[2],
                 products[1] * torque[0] + products[0] * torque[1] + diagonal[2] * torque[2]}};
      }
    }

    W linear;
    Angular diagonal;
    Angular products;  // only in 3D
    W spinRadius;
  };

  template <typename Record>
  static typename W::Columns Gather(const Record* records, Float4 Record::* field, const IntLanes& places) {
    return W::Gather([&](std::size_t lane) { return records[places[lane]].*field; });
  }

  static Twist Gather(const PackedTwist* twists, const IntLanes& slots) {
    if constexpr (Space::IS_PLANAR) {
      const auto [x, y, z, w] = Gather(twists, &PackedTwist::four, slots);
      return {{{x, y}}, {{z}}, w};
    } else {
      const auto linear = Gather(twists, &PackedTwist::linear, slots);
      const auto angular = Gather(twists, &PackedTwist::angular, slots);
      return {{{linear.x, linear.y, linear.z}}, {{angular.x, angular.y, angular.z}}, linear.w};
    }
  }

  static void Scatter(PackedTwist* twists, const IntLanes& slots, const Twist& twist) {
    const auto scatter = [&](Float4 PackedTwist::* field, const W& x, const W& y, const W& z) {
      W::Scatter({x, y, z, 0}, [&](std::size_t lane) -> Float4& { return twists[slots[lane]].*field; });
    };
    if constexpr (Space::IS_PLANAR) {
      scatter(&PackedTwist::four, twist.linear[0], twist.linear[1], twist.angular[0]);
    } else {
      scatter(&PackedTwist::linear, twist.linear[0], twist.linear[1], twist.linear[2]);
      scatter(&PackedTwist::angular, twist.angular[0], twist.angular[1], twist.angular[2]);
    }
  }

  static InverseMass Gather(const typename Space::InverseMass* masses, const IntLanes& slots) {
    using Packed = typename Space::InverseMass;
    if constexpr (Space::IS_PLANAR) {
      const auto [x, y, z, w] = Gather(masses, &Packed::four, slots);
      return {x, {{z}}, {{0}}, w};
    } else {
      const auto diagonal = Gather(masses, &Packed::diagonal, slots);
      const auto products = Gather(masses, &Packed::products, slots);
      return {diagonal.w, {{diagonal.x, diagonal.y, diagonal.z}}, {{products.x, products.y, products.z}}, products.w};
    }
  }

  /// Returns the bodies' shapes and orientations, and stores their centres in `centre`.
  static Box GatherBoxes(const MotionArrays<Space>& arrays, const IntLanes& bodies, Linear& centre) {
    using Place = typename Space::Place;
    const auto shape = W::Gather([&](std::size_t lane) { return arrays.roundedBoxes[bodies[lane]]; });
    if constexpr (Space::IS_PLANAR) {
      const auto [x, y, z, w] = Gather(arrays.places, &Place::four, bodies);
      centre = Linear{{x, y}};
      return {WideRotation2<W>::From(z, w), {{shape.x, shape.y}}, shape.w};
    } else {
      const auto where = Gather(arrays.places, &Place::centre, bodies);
      const auto turn = Gather(arrays.places, &Place::turn, bodies);
      centre = Linear{{where.x, where.y, where.z}};
      return {{{{turn.x, turn.y, turn.z}}, turn.w}, {{shape.x, shape.y, shape.z}}, shape.w};
    }
  }

  static void LookUpSlots(const MotionArrays<Space>& arrays, const IntLanes& bodies, IntLanes& slots) {
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < LANE_COUNT; ++lane) {
      slots[lane] = arrays.slots[bodies[lane]];
    }
  }

  static void LookUpSlots(const MotionArrays<Space>& arrays, const PlannedBatch<Space>& planned, IntLanes& slotA,
                          IntLanes& slotB) {
    LookUpSlots(arrays, planned.batch->bodyA, slotA);
    LookUpSlots(arrays, planned.batch->bodyB, slotB);
    for (std::size_t lane = planned.count; lane < LANE_COUNT; ++lane) {
      slotA[lane] = slotB[lane] = RESTING_SLOT + 1 + planned.points / 2U;
    }
  }

  static Mask GatherTraits(const MotionArrays<Space>& arrays, const IntLanes& slots) {
    return Mask::Gather([&](std::size_t lane) { return arrays.traits[slots[lane]]; });
  }
};

}  // namespace DaliDynamics::Internal
