#pragma once

#include <dali-dynamics/internal/behaviors/area.h>
#include <dali-dynamics/internal/common/archive.h>
#include <dali-dynamics/internal/dynamics/body-state.h>
#include <dali-dynamics/internal/scene/ticked.h>
#include <dali-dynamics/public-api/drag-behavior.h>

namespace DaliDynamics::Internal {

// Plain values that several kinds of object have.

void Keep(Archive& archive, Key key, Transform& transform);
void Keep(Archive& archive, Key key, Spring& spring);
void Keep(Archive& archive, Key key, std::optional<Spring>& spring);
void Keep(Archive& archive, Key key, std::optional<Quaternion>& orientation);
void Keep(Archive& archive, Key key, std::optional<DragBounds>& bounds);
void Keep(Archive& archive, Key key, CollisionFilter& filter);
void Keep(Archive& archive, Key key, BodySettings& settings);
void Keep(Archive& archive, Key key, SoftSettings& settings);
void Keep(Archive& archive, Key key, JointSettings& settings);
void Keep(Archive& archive, Key key, Push& push);
void Keep(Archive& archive, Key key, btMatrix3x3& basis);
void Keep(Archive& archive, Key key, std::vector<BodyId>& ids);

}  // namespace DaliDynamics::Internal
