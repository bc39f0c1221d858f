#pragma once

#include <dali-dynamics/public-api/dynamics-world.h>
#include <dali-dynamics/public-api/region.h>

#include <functional>

namespace DaliDynamics {

/// A body, as a custom field sees it.
struct FieldSample {
  BodyId body;       ///< for DynamicsWorld::FindBody()
  Vector3 position;  ///< of its centre of mass, in the middle of the tick
  Vector3 velocity;  ///< px/s
  float mass;        ///< kg
  double seconds;    ///< for how long the field has acted on awake bodies
};

/// Accelerates the dynamic bodies whose centres of mass are in its region, whatever they weigh, unless they are held or
/// snapped. Bodies that have settled in a steady field sleep, and a change to it wakes them. The world keeps it alive.
class DALI_DYNAMICS_API DynamicsField : public BaseHandle {
 public:
  /// Slows bodies as air does: speed falls as exp(-rate * t), with the rate in 1/s.
  static DynamicsField NewDrag(DynamicsWorld world, float rate);
  /// Springs bodies toward a point.
  static DynamicsField NewSpring(DynamicsWorld world, const Vector3& position, Spring spring);
  /// Accelerates bodies toward a point, in px/s². A negative acceleration pushes away.
  static DynamicsField NewRadial(DynamicsWorld world, const Vector3& position, float acceleration);
  /// Each body in it accelerates every other toward itself by this many px/s² at 100 px, falling as 1 / distance unless
  /// SetFalloff() says otherwise. A negative acceleration pushes apart. Held, snapped and kinematic bodies act on the
  /// others too, and static ones do not. It takes n log n time.
  static DynamicsField NewManyBody(DynamicsWorld world, float acceleration);
  /// Accelerates bodies one way, in px/s².
  static DynamicsField NewLinear(DynamicsWorld world, const Vector3& acceleration);
  /// Pushes in XY by up to that many px/s² along each axis, in a smooth pattern with features of about `size` px. The
  /// pattern renews itself `changeRate` times a second; above 0 the field is not steady.
  static DynamicsField NewNoise(DynamicsWorld world, float acceleration, float size = 100, float changeRate = 0);
  /// Bends the paths of moving bodies by up to that many rad/s about z, in such a pattern. It adds no energy, and is
  /// steady.
  static DynamicsField NewTurbulence(DynamicsWorld world, float turnRate, float size = 100, float changeRate = 0);
  /// Asks a function for the px/s² of each awake body, each tick. It may read the stage, but not change it.
  static DynamicsField NewCustom(DynamicsWorld world, std::function<Vector3(const FieldSample&)> acceleration);
  /// For DALi's pointer spelling.
  const DynamicsField* operator->() const { return this; }
  /// Ends it for good, and drops its function.
  void Remove() const;

  /// Default: true.
  void SetEnabled(bool enabled) const;
  /// See SetEnabled().
  bool IsEnabled() const;
  /// A factor on all that it does. Drag and springs take a negative one as 0. Default: 1.
  void SetStrength(float strength) const;
  /// See SetStrength().
  float GetStrength() const;
  /// The point that it pulls toward, and that its falloff and its pattern are measured from. Default: the origin.
  void SetPosition(const Vector3& position) const;
  /// See SetPosition().
  Vector3 GetPosition() const;
  /// In simulation space, wherever the position is. Default: everywhere.
  void SetRegion(const Region& region) const;
  /// See SetRegion().
  Region GetRegion() const;
  /// Beyond the core it weakens as (core radius / distance) to this power, from 0 to 16. Default: 0, so not at all,
  /// but 1 for a many-body field.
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
  /// A field that is not steady keeps its bodies awake. Say so of a custom one that changes with time. Default: true,
  /// but for changing noise.
  void SetSteady(bool steady) const;
  /// See SetSteady().
  bool IsSteady() const;
};

}  // namespace DaliDynamics
