#pragma once

#include <dali-dynamics/public-api/base-handle.h>

namespace DaliDynamics {

class Actor;

/// One number of an actor that can be animated, named as in DALi.
struct DALI_DYNAMICS_API Property {
  /// One of the values below, or what Actor::RegisterProperty() gave.
  using Index = int;
  /// The numbers that every actor has.
  enum : Index {
    INVALID_INDEX = -1,  ///< no property
    POSITION_X,          ///< in px, in the parent's space
    POSITION_Y,          ///< likewise
    POSITION_Z,          ///< likewise
    ROTATION_Z,          ///< in rad; it may be more than a whole turn
    SCALE_X,             ///< as for Actor::SetScale()
    SCALE_Y,             ///< likewise
    SCALE_Z,             ///< likewise
    WIDTH,               ///< in px; DALi has SIZE_WIDTH, which is a macro of <stdint.h>
    HEIGHT,              ///< in px
    DEPTH,               ///< in px
    COLOR_RED,           ///< from 0 to 1
    COLOR_GREEN,         ///< likewise
    COLOR_BLUE,          ///< likewise
    COLOR_ALPHA,         ///< likewise
    OPACITY              ///< as for Actor::SetOpacity()
  };

  /// Refers to one property of an actor, and keeps the actor alive.
  Property(Actor actor, Index index);
  /// The actor.
  Actor GetActor() const;
  /// The property's index.
  Index GetIndex() const { return mIndex; }

 private:
  BaseHandle mActor;
  Index mIndex;
};

}  // namespace DaliDynamics
