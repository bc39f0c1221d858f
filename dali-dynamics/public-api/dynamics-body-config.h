#pragma once

#include <dali-dynamics/public-api/dynamics-body-settings.h>

namespace DaliDynamics {

/// Describes a body. It is copied when a body is made from it, so one config serves many actors.
class DALI_DYNAMICS_API DynamicsBodyConfig : public DynamicsBodySettings {
 public:
  /// The kinds of body.
  enum BodyType {
    RIGID,  ///< keeps its shape
    SOFT    ///< a mesh that deforms, such as cloth; needs a SOFT world
  };
  /// Ready-made groups and masks.
  enum CollisionFilter : std::uint32_t {
    COLLISION_FILTER_DEFAULT = 1,      ///< the group of every new body
    COLLISION_FILTER_ALL = 0xFFFFFFFF  ///< the mask of every new body
  };

  /// With every default.
  static DynamicsBodyConfig New();
  /// For DALi's pointer spelling.
  const DynamicsBodyConfig* operator->() const { return this; }
  /// Makes it empty.
  DynamicsBodyConfig& operator=(std::nullptr_t /*null*/) { return *this = DynamicsBodyConfig(); }

  /// Default: RIGID.
  void SetType(BodyType type) const;
  /// See SetType().
  BodyType GetType() const;
  /// How firmly a soft body resists stretching. Clamped to 0..1. Default: 1.
  void SetStiffness(float stiffness) const;
  /// See SetStiffness().
  float GetStiffness() const;
  /// How firmly a soft body's anchors hold. Clamped to 0..1. Default: 0.7.
  void SetAnchorHardness(float hardness) const;
  /// See SetAnchorHardness().
  float GetAnchorHardness() const;
  /// How firmly a closed soft body keeps its volume, or its area in a planar world: 0 or more, and 20 is firm. It acts
  /// only after DynamicsBody::ConserveVolume(). Default: 0.
  void SetVolumeConservation(float conservation) const;
  /// See SetVolumeConservation().
  float GetVolumeConservation() const;
  /// How firmly a soft body returns to its rest shape. It acts only after DynamicsBody::ConserveShape(). Clamped to
  /// 0..1. Default: 0.
  void SetShapeConservation(float conservation) const;
  /// See SetShapeConservation().
  float GetShapeConservation() const;
};

}  // namespace DaliDynamics
