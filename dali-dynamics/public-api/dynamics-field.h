#pragma once

#include <dali-dynamics/public-api/dynamics-world.h>
#include <dali-dynamics/public-api/region.h>

#include <functional>

namespace DaliDynamics {

/// A body, as a custom field sees it.
struct FieldSample {
  BodyId body;       ///< for DynamicsWorld::FindBody()
  Vector3 position;  ///< of its centre of mass in simulation space, halfway through the tick
  Vector3 velocity;  ///< px/s
  float mass;        ///< kg
  double seconds;    ///< the field's clock, which runs while it is enabled and any body is awake
};

/// A force field. It accelerates the dynamic bodies whose centres of mass are in its region, whatever their mass,
/// except those that are dragged or snapped. Points and vectors are in simulation space. Bodies can sleep in a steady
/// field, and changing it wakes them. The world keeps it alive until Remove().
class DALI_DYNAMICS_API DynamicsField : public BaseHandle {
 public:
  /// Slows bodies as air does: speed falls as exp(-rate * t), with the rate in 1/s.
  static DynamicsField NewDrag(DynamicsWorld world, float rate);
  /// Pulls bodies toward a point, as if each were on that spring.
  static DynamicsField NewSpring(DynamicsWorld world, const Vector3& position, Spring spring);
  /// Accelerates bodies toward a point, in px/s². A negative acceleration pushes away.
  static DynamicsField NewRadial(DynamicsWorld world, const Vector3& position, float acceleration);
  /// Makes its bodies attract each other, or repel if negative. `acceleration` is what one body gives another 100 px
  /// away, in px/s²; it falls as 1 / distance unless you call SetFalloff(). Dragged, snapped and kinematic bodies act
  /// on the others too, but static ones do not. It takes n log n time (Barnes–Hut).
  static DynamicsField NewManyBody(DynamicsWorld world, float acceleration);
  /// Accelerates bodies in one direction, in px/s².
  static DynamicsField NewLinear(DynamicsWorld world, const Vector3& acceleration);
  /// Pushes bodies in XY by smooth noise, with up to `acceleration` px/s² along each axis. Its features are about
  /// `size` px across, and change `changeRate` times a second. A rate above 0 keeps its bodies awake.
  static DynamicsField NewNoise(DynamicsWorld world, float acceleration, float size = 100, float changeRate = 0);
  /// Bends the paths of moving bodies by up to `turnRate` rad/s about z, following noise as for NewNoise(). It adds no
  /// energy, and lets bodies sleep.
  static DynamicsField NewTurbulence(DynamicsWorld world, float turnRate, float size = 100, float changeRate = 0);
  /// Calls a function in each tick for the acceleration of each awake body, in px/s². The function may read the stage,
  /// but not change it.
  static DynamicsField NewCustom(DynamicsWorld world, std::function<Vector3(const FieldSample&)> acceleration);
  /// For DALi's pointer spelling.
  const DynamicsField* operator->() const { return this; }
  /// Makes it empty.
  DynamicsField& operator=(std::nullptr_t /*null*/) { return *this = DynamicsField(); }
  /// Removes it from the world for good, and releases a custom field's function.
  void Remove() const;

  /// Default: true.
  void SetEnabled(bool enabled) const;
  /// See SetEnabled().
  bool IsEnabled() const;
  /// Multiplies its effect. Drag and spring fields treat a negative strength as 0. Default: 1.
  void SetStrength(float strength) const;
  /// See SetStrength().
  float GetStrength() const;
  /// The point that it pulls toward, and the origin of its falloff and its noise. Default: the position that it was
  /// made with, or else ZERO.
  void SetPosition(const Vector3& position) const;
  /// See SetPosition().
  Vector3 GetPosition() const;
  /// Where it acts. SetPosition() does not move the region. Default: everywhere.
  void SetRegion(const Region& region) const;
  /// See SetRegion().
  Region GetRegion() const;
  /// Outside the core radius, its effect is multiplied by (core radius / distance) to this power, from 0 to 16; 2 is
  /// the inverse square law. Default: 0, no falloff, but 1 for a many-body field.
  void SetFalloff(float exponent) const;
  /// See SetFalloff().
  float GetFalloff() const;
  /// In px. Inside it a radial or many-body field fades to nothing at the centre, so that a body can rest there.
  /// Default: 20.
  void SetCoreRadius(float radius) const;
  /// See SetCoreRadius().
  float GetCoreRadius() const;
  /// The collision groups that it acts on. Default: all.
  void SetGroupMask(std::uint32_t groups) const;
  /// See SetGroupMask().
  std::uint32_t GetGroupMask() const;
  /// Whether bodies may sleep in it. Set it to false for a custom field that changes with time. Default: true, but
  /// false for NewNoise() with a change rate.
  void SetSteady(bool steady) const;
  /// See SetSteady().
  bool IsSteady() const;
};

}  // namespace DaliDynamics
