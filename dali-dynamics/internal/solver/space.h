#pragma once

#include <dali-dynamics/internal/common/lanes.h>
#include <dali-dynamics/internal/geometry/box-tree.h>

namespace DaliDynamics::Internal {

// A world is Planar (2D) or Spatial (3D). The step is written once, as templates on these two types, and each type
// stores only the components that its bodies can change. Both have:
// - Twist: a linear and an angular part together, as of a velocity, a displacement or an impulse.
// - Place: the position of a centre of mass, and the body's orientation.
// - InverseMass: includes the inverse inertia along the world's axes. It converts an impulse into a velocity.
// - Bounds: a box along the world's axes.

template <std::size_t SIZE>
Vec<float, SIZE> GetLane(const Vec<FloatLanes, SIZE>& field, std::size_t lane) {
  return Vec<float, SIZE>::From([&](std::size_t axis) { return field[axis][lane]; });
}

/// A field with one component is angular, and is read as the z component.
template <std::size_t SIZE>
Vector3 ReadLane(const Vec<FloatLanes, SIZE>& field, std::size_t lane) {
  if constexpr (SIZE == 1) {
    return {0, 0, field[0][lane]};
  } else if constexpr (SIZE == 2) {
    return {field[0][lane], field[1][lane], 0};
  } else {
    return {field[0][lane], field[1][lane], field[2][lane]};
  }
}

template <std::size_t SIZE>
void WriteLane(const Vector3& value, Vec<FloatLanes, SIZE>& field, std::size_t lane) {
  if constexpr (SIZE > 1) {
    field[0][lane] = value.x;
    field[1][lane] = value.y;
  }
  if constexpr (SIZE != 2) {
    field[SIZE - 1][lane] = value.z;
  }
}

struct Planar {
  static constexpr bool IS_PLANAR = true;
  static constexpr std::size_t LINEAR = 2;
  static constexpr std::size_t ANGULAR = 1;
  static constexpr std::size_t MOST_POINTS = 2;  // of a contact

  struct Twist {
    static Twist From(const btVector3& linear, const btVector3& angular) {
      return {Float4{linear.x(), linear.y(), angular.z(), 0}};
    }
    static Twist From(const Vec<float, 2>& linear, const Vec<float, 1>& angular) {
      return {Float4{linear[0], linear[1], angular[0], 0}};
    }

    btVector3 GetLinear() const { return {four[0], four[1], 0}; }
    btVector3 GetAngular() const { return {0, 0, four[2]}; }
    float GetLinearSquared() const { return four[0] * four[0] + four[1] * four[1]; }
    float GetAngularSquared() const { return four[2] * four[2]; }
    float GetAngle() const { return std::abs(four[2]); }
    Twist OnlyLinear() const { return {Float4(Int4(four) & Int4{-1, -1, 0, 0})}; }
    Twist OnlyAngular() const { return {Float4(Int4(four) & Int4{0, 0, -1, 0})}; }

    /// False for NaN too.
    bool IsWithin(float limit) const { return IsAllTrue(Abs(four) <= limit); }

    /// The unused fourth float, in which a caller may store a number of its own.
    float GetSpare() const { return four[3]; }
    void SetSpare(float value) { four[3] = value; }

    friend Twist operator+(const Twist& a, const Twist& b) { return {a.four + b.four}; }
    friend Twist operator-(const Twist& a, const Twist& b) { return {a.four - b.four}; }
    friend Twist operator*(const Twist& a, float factor) { return {a.four * factor}; }
    friend float Dot(const Twist& a, const Twist& b) { return SumOfThree(a.four * b.four); }

    Float4 four{};  // x, y, about z
  };

  struct Place {
    static Place From(const btVector3& centre, const Quaternion& turn) {
      return {Float4{centre.x(), centre.y(), turn.z, turn.w}};
    }

    btVector3 GetCentre() const { return {four[0], four[1], 0}; }
    Quaternion GetOrientation() const { return {four[3], 0, 0, four[2]}; }
    float GetCosine() const { return 1 - 2 * four[2] * four[2]; }
    float GetSine() const { return 2 * four[2] * four[3]; }
    btMatrix3x3 GetBasis() const { return {GetCosine(), -GetSine(), 0, GetSine(), GetCosine(), 0, 0, 0, 1}; }

    /// The centre, as a displacement from the origin.
    Twist GetOffset() const { return Twist{four}.OnlyLinear(); }
    void SetOffset(const Twist& offset) { four = Float4{offset.four[0], offset.four[1], four[2], four[3]}; }

    void Turn(const Twist& by) {
      const Quaternion turn = GetTurn({0, 0, by.four[2]});
      const float z = turn.w * four[2] + turn.z * four[3];
      const float w = turn.w * four[3] - turn.z * four[2];
      const float fix = GetUnitFactor(w * w + z * z);
      four = Float4{four[0], four[1], z * fix, w * fix};
    }

    Float4 four{0, 0, 0, 1};  // x, y, and the sine and cosine of half its angle, as in a quaternion
  };

  struct InverseMass {
    static InverseMass From(float linear, const btMatrix3x3& angular, float spinRadius) {
      return {Float4{linear, linear, angular[2][2], spinRadius}};
    }

    float GetLinear() const { return four[0]; }
    float GetLargestAngular() const { return four[2]; }
    float GetSpinRadius() const { return four[3]; }
    btMatrix3x3 GetAngular() const { return {0, 0, 0, 0, 0, 0, 0, 0, four[2]}; }

    friend Twist operator*(const InverseMass& inverse, const Twist& impulse) { return {inverse.four * impulse.four}; }

    Float4 four{};
  };

  struct Bounds {
    static Bounds From(const Box& box) {
      return {Float4{-box.Mins().x(), -box.Mins().y(), box.Maxs().x(), box.Maxs().y()}};
    }

    /// The world bounds of a box that is given in a body's frame, by its centre and half extents.
    static Bounds Around(const Place& place, const Float4& middle, const Float4& half) {
      const float cosine = place.GetCosine();
      const float sine = place.GetSine();
      const float x = place.four[0] + cosine * middle[0] - sine * middle[1];
      const float y = place.four[1] + sine * middle[0] + cosine * middle[1];
      return {Float4{-x, -y, x, y} + std::abs(cosine) * Float4{half[0], half[1], half[0], half[1]} +
              std::abs(sine) * Float4{half[1], half[0], half[1], half[0]}};
    }

    /// The box is unbounded along z.
    Box ToBox() const { return Box::FromMM({-sides[0], -sides[1], -ENDLESS}, {sides[2], sides[3], ENDLESS}); }

    Bounds Swept(float margin, const Twist& motion) const {
      const Float4& way = motion.four;
      return {sides + margin + Max(Float4{-way[0], -way[1], way[0], way[1]}, Float4{})};
    }

    Bounds With(const Bounds& other) const { return {Max(sides, other.sides)}; }
    bool Meets(const Bounds& other) const { return IsAllTrue(sides + Opposite(other.sides) >= 0); }

    /// Whether these bounds contain `inner`, and exceed it along each axis by less than `most` plus the motion along
    /// that axis.
    bool Fits(const Bounds& inner, float most, const Twist& motion) const {
      const Float4 room = sides - inner.sides;
      const Float4 way = Abs(Float4{motion.four[0], motion.four[1], motion.four[0], motion.four[1]});
      return IsAllTrue((room >= 0) & (room + Opposite(room) < most + way));
    }

    static Float4 Opposite(const Float4& four) { return Float4{four[2], four[3], four[0], four[1]}; }

    Float4 sides{};  // how far it reaches along -x, -y, x and y
  };
};

struct Spatial {
  static constexpr bool IS_PLANAR = false;
  static constexpr std::size_t LINEAR = 3;
  static constexpr std::size_t ANGULAR = 3;
  static constexpr std::size_t MOST_POINTS = 4;

  struct Twist {
    static Twist From(const btVector3& linear, const btVector3& angular) {
      return {ToFloat4(linear), ToFloat4(angular)};
    }
    static Twist From(const Vec<float, 3>& linear, const Vec<float, 3>& angular) {
      return {Float4{linear[0], linear[1], linear[2], 0}, Float4{angular[0], angular[1], angular[2], 0}};
    }

    btVector3 GetLinear() const { return ToBullet(linear); }
    btVector3 GetAngular() const { return ToBullet(angular); }
    float GetLinearSquared() const { return SumOfThree(linear * linear); }
    float GetAngularSquared() const { return SumOfThree(angular * angular); }
    float GetAngle() const { return std::sqrt(GetAngularSquared()); }
    Twist OnlyLinear() const { return {Float4(Int4(linear) & Int4{-1, -1, -1, 0}), Float4{}}; }
    Twist OnlyAngular() const { return {Float4{}, angular}; }
    bool IsWithin(float limit) const { return IsAllTrue((Abs(linear) <= limit) & (Abs(angular) <= limit)); }
    float GetSpare() const { return linear[3]; }
    void SetSpare(float value) { linear[3] = value; }

    friend Twist operator+(const Twist& a, const Twist& b) { return {a.linear + b.linear, a.angular + b.angular}; }
    friend Twist operator-(const Twist& a, const Twist& b) { return {a.linear - b.linear, a.angular - b.angular}; }
    friend Twist operator*(const Twist& a, float factor) { return {a.linear * factor, a.angular * factor}; }
    friend float Dot(const Twist& a, const Twist& b) { return SumOfThree(a.linear * b.linear + a.angular * b.angular); }

    Float4 linear{};
    Float4 angular{};
  };

  struct Place {
    static Place From(const btVector3& centre, const Quaternion& turn) {
      return {ToFloat4(centre), Float4{turn.x, turn.y, turn.z, turn.w}};
    }

    btVector3 GetCentre() const { return ToBullet(centre); }
    Quaternion GetOrientation() const { return {turn[3], turn[0], turn[1], turn[2]}; }
    btMatrix3x3 GetBasis() const { return ToBullet(GetOrientation()); }
    Twist GetOffset() const { return {centre, Float4{}}; }
    void SetOffset(const Twist& offset) { centre = offset.linear; }
    void Turn(const Twist& by) { *this = From(GetCentre(), Turned(GetOrientation(), FromBullet(by.GetAngular()))); }

    Float4 centre{};
    Float4 turn{0, 0, 0, 1};
  };

  struct InverseMass {
    static InverseMass From(float linear, const btMatrix3x3& angular, float spinRadius) {
      return {Float4{angular[0][0], angular[1][1], angular[2][2], linear},
              Float4{angular[1][2], angular[0][2], angular[0][1], spinRadius}};
    }

    float GetLinear() const { return diagonal[3]; }
    float GetLargestAngular() const { return std::max({diagonal[0], diagonal[1], diagonal[2]}); }
    float GetSpinRadius() const { return products[3]; }
    btMatrix3x3 GetAngular() const {
      return {diagonal[0], products[2], products[1], products[2], diagonal[1],
              products[0], products[1], products[0], diagonal[2]};
    }

    friend Twist operator*(const InverseMass& inverse, const Twist& impulse) {
      const Float4& mixed = inverse.products;
      const Float4& torque = impulse.angular;
      return {impulse.linear * inverse.GetLinear(),
              inverse.diagonal * torque +
                  Float4{mixed[2], mixed[0], mixed[1], 0} * Float4{torque[1], torque[2], torque[0], 0} +
                  Float4{mixed[1], mixed[2], mixed[0], 0} * Float4{torque[2], torque[0], torque[1], 0}};
    }

    Float4 diagonal{};  // xx, yy and zz, and then the linear part
    Float4 products{};  // yz, zx and xy, and then the spin radius
  };

  struct Bounds {
    static Bounds From(const Box& box) { return {-ToFloat4(box.Mins()), ToFloat4(box.Maxs())}; }

    static Bounds Around(const Place& place, const Float4& middle, const Float4& half) {
      const btMatrix3x3 basis = place.GetBasis();
      const Float4 centre = place.centre + ToFloat4(basis * ToBullet(middle));
      const Float4 extents = ToFloat4(basis.absolute() * ToBullet(half));
      return {extents - centre, extents + centre};
    }

    Box ToBox() const { return Box::FromMM(ToBullet(-below), ToBullet(above)); }

    Bounds Swept(float margin, const Twist& motion) const {
      const Float4 margins{margin, margin, margin, 0};
      const Float4 way = motion.OnlyLinear().linear;
      return {below + margins + Max(-way, Float4{}), above + margins + Max(way, Float4{})};
    }

    Bounds With(const Bounds& other) const { return {Max(below, other.below), Max(above, other.above)}; }
    bool Meets(const Bounds& other) const { return IsAllTrue((below + other.above >= 0) & (above + other.below >= 0)); }

    bool Fits(const Bounds& inner, float most, const Twist& motion) const {
      const Float4 roomBelow = below - inner.below;
      const Float4 roomAbove = above - inner.above;
      return IsAllTrue((roomBelow >= 0) & (roomAbove >= 0) & (roomBelow + roomAbove < most + Abs(motion.linear)));
    }

    Float4 below{};
    Float4 above{};
  };
};

/// One constraint row between two bodies, for the parts of the solver that do not use SIMD.
template <typename Space>
struct ScalarRow {
  using Twist = typename Space::Twist;

  void AddScaled(const ScalarRow& other, float factor) {
    onA = onA + other.onA * factor;
    onB = onB + other.onB * factor;
    responseA = responseA + other.responseA * factor;
    responseB = responseB + other.responseB * factor;
  }

  /// The speed along this row that a unit impulse along `other` gives. Both rows must join the same two bodies.
  float GetCoupling(const ScalarRow& other) const { return Dot(onA, other.responseA) + Dot(onB, other.responseB); }

  /// The effective mass, or 0 if neither body can move along the row.
  float GetMass() const {
    const float inverse = GetCoupling(*this);
    return inverse > 1e-30F ? 1 / inverse : 0;
  }

  Twist onA{};  // its Jacobian
  Twist onB{};
  Twist responseA{};  // the velocities that a unit of impulse gives
  Twist responseB{};
  std::uint32_t slotA = 0;
  std::uint32_t slotB = 0;
};

}  // namespace DaliDynamics::Internal
