#pragma once

#include <dali-dynamics/internal/common/workers.h>
#include <dali-dynamics/internal/solver/constraints.h>
#include <dali-dynamics/internal/solver/float4.h>

namespace DaliDynamics::Internal {

inline Float4 ToFloat4(const btVector3& vector) { return Float4{vector.x(), vector.y(), vector.z(), 0}; }
inline float Sum(const Float4& lanes) { return lanes[0] + lanes[1] + lanes[2]; }

/// Adds to a sum, holds that to a length, and gives what it has changed by.
inline btVector3 AddWithin(btVector3& sum, const btVector3& added, float longest) {
  const btVector3 wanted = sum + added;
  const btVector3 before =
      std::exchange(sum, wanted.length() > longest ? wanted * (longest / wanted.length()) : wanted);
  return sum - before;
}

/// One degree of freedom between two bodies, for the parts of the solver that go one by one.
struct ScalarRow {
  struct Vector {
    Vector& AddScaled(const Vector& other, float factor) {
      linearA += other.linearA * factor;
      angularA += other.angularA * factor;
      linearB += other.linearB * factor;
      angularB += other.angularB * factor;
      return *this;
    }
    float Dot(const Vector& other) const {
      return Sum(linearA * other.linearA + angularA * other.angularA + linearB * other.linearB +
                 angularB * other.angularB);
    }

    Float4 linearA;
    Float4 angularA;
    Float4 linearB;
    Float4 angularB;
  };

  Vector jacobian;
  Vector response;  // the velocities that a unit impulse gives
  std::uint32_t slotA;
  std::uint32_t slotB;
  float mass;  // 0 where nothing can move that way
};

/// The bodies of one solve, packed tightly.
class SolverBodies {
 public:
  /// `all` has the awake bodies first.
  void Load(std::span<Body> all, std::size_t awakeCount, const SolverGroup& group, bool inPlane, float subStep,
            const Workers& workers);
  Body& GetBody(std::uint32_t place) const { return mAll[place]; }
  /// A moving kinematic body gets a new slot each time, since it is in no island.
  std::uint32_t SlotOf(std::uint32_t place) {
    if (place >= mSlots.size()) {
      return 0;
    }
    const Body& body = mAll[place];
    return mSlots[place] != 0 ? mSlots[place] : Append(PackLinear(body.velocity, body.spin), PackAngular(body.spin));
  }
  /// Another slot that never moves, for a thread that must not write to slot 0 or near it.
  std::uint32_t AddGround();
  bool IsDynamic(std::uint32_t slot) const { return slot > 0 && slot < bodies.size(); }
  SolverArrays Arrays() { return {velocity.data(), spin.data(), moved.data(), turned.data(), inverseMass.data()}; }

  /// Tension swings a link into line like a spring. Where that would ring faster than the sub-steps can follow, the
  /// link gets a flywheel (Andrews and others, Geometric Stiffness for Real-time Constrained Multibody Dynamics, 2017).
  /// Load() fits it to the last step's forces. Between sub-steps this raises it for one joint, given the square of its
  /// impulse times its arm, and tells whether it did.
  bool Steady(std::uint32_t slot, float squaredMoment) {
    const bool rings = IsDynamic(slot) && squaredMoment > mLinks[slot].mostMoment * mLinks[slot].mostMoment;
    if (rings) {
      RaiseFlywheel(slot, 4 * std::sqrt(squaredMoment) / mSubStep);  // for two joints, and room to grow
    }
    return rings;
  }

  void IntegrateVelocities();
  void IntegratePositions(float subStep);
  /// Applying the same impulses again gives the same change of velocity, so after the first sub-step a warm start
  /// needs no pass over the constraints. These note the velocities before it, and what has been added since.
  void BeginWarmStart(bool repeat);
  void EndSubStep();
  /// Has the next warm start apply that much more than this sub-step did.
  void AddToWarmStart(std::uint32_t slot, const Float4& linear, const Float4& angular) {
    if (IsDynamic(slot)) {
      mFromConstraints.velocity[slot] -= linear;
      mFromConstraints.spin[slot] -= angular;
    }
  }

  Float4 PackLinear(const btVector3& linear, const btVector3& angular) const {
    return Float4{linear.x(), linear.y(), planar ? angular.z() : linear.z(), 0};
  }
  Float4 PackAngular(const btVector3& angular) const { return planar ? Float4{} : ToFloat4(angular); }
  btVector3 Linear(const Float4& packed) const { return {packed[0], packed[1], planar ? 0 : packed[2]}; }
  btVector3 Angular(const Float4& linear, const Float4& angular) const {
    return planar ? btVector3(0, 0, linear[2]) : btVector3(angular[0], angular[1], angular[2]);
  }

  /// For B's motion relative to A's: along `linear`, with the torques that a unit of it has on each.
  ScalarRow::Vector MakeJacobian(const btVector3& linear, const btVector3& aboutA, const btVector3& aboutB) const {
    return {-PackLinear(linear, aboutA), -PackAngular(aboutA), PackLinear(linear, aboutB), PackAngular(aboutB)};
  }
  ScalarRow MakeRow(std::uint32_t slotA, std::uint32_t slotB, const ScalarRow::Vector& jacobian) const;
  ScalarRow::Vector Velocities(std::uint32_t a, std::uint32_t b) const {
    return {velocity[a], spin[a], velocity[b], spin[b]};
  }
  ScalarRow::Vector Displacements(std::uint32_t a, std::uint32_t b) const {
    return {moved[a], turned[a], moved[b], turned[b]};
  }
  float SpeedAlong(const ScalarRow::Vector& jacobian, std::uint32_t a, std::uint32_t b) const {
    return planar ? Sum(jacobian.linearA * velocity[a] + jacobian.linearB * velocity[b])
                  : jacobian.Dot(Velocities(a, b));
  }
  float SpeedAlong(const ScalarRow& row) const { return SpeedAlong(row.jacobian, row.slotA, row.slotB); }
  void Apply(const ScalarRow& row, float impulse) {
    velocity[row.slotA] += row.response.linearA * impulse;
    velocity[row.slotB] += row.response.linearB * impulse;
    if (!planar) {
      spin[row.slotA] += row.response.angularA * impulse;
      spin[row.slotB] += row.response.angularB * impulse;
    }
  }

  bool planar = false;
  std::vector<Body*> bodies;  // the dynamic ones, from slot 1
  std::vector<Float4> velocity;
  std::vector<Float4> spin;
  std::vector<Float4> moved;
  std::vector<Float4> turned;
  std::vector<Float4> inverseMass;  // in a planar world the third lane is the inverse inertia
  std::vector<btMatrix3x3> inverseInertia;
  /// The acceleration of the bodies in free flight, whose paths are exact parabolas; zero for the others.
  std::vector<Float4> flight;

 private:
  /// By slot.
  struct Gains {
    std::vector<Float4> velocity;
    std::vector<Float4> spin;
  };

  /// What its joints do to a body's turning.
  struct Link {
    float stiffness = 0;           // kg·px²/s² for a radian
    float bracing = 0;             // kg·px²
    float mostMoment = UNBOUNDED;  // of one joint's impulse, that its flywheel steadies
  };

  void LoadSlot(std::size_t slot, Body& body);
  std::uint32_t Append(const Float4& linear, const Float4& angular);

  // flywheels.cpp
  void WeighTension(std::span<const Constraint> constraints, std::size_t count);
  /// Makes it at least that heavy, and gives the body's inverse inertia with it.
  btMatrix3x3 FitFlywheel(std::size_t slot, float least);
  /// The same as a step begins, when it may have shrunk.
  btMatrix3x3 RefitFlywheel(std::size_t slot);
  void RaiseFlywheel(std::uint32_t slot, float stiffness);

  std::span<Body> mAll;
  std::vector<std::uint32_t> mSlots;  // of the group's bodies, by place
  std::vector<Link> mLinks;           // by slot; empty without joints
  Gains mFromForces;
  Gains mFromConstraints;
  float mSubStep = 0;
};

}  // namespace DaliDynamics::Internal
