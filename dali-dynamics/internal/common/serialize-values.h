#pragma once

#include <dali-dynamics/internal/common/archive.h>
#include <dali-dynamics/internal/common/joint-settings.h>
#include <dali-dynamics/internal/common/settings.h>
#include <dali-dynamics/public-api/drag-behavior.h>
#include <dali-dynamics/public-api/ids.h>

namespace DaliDynamics::Internal {

// Plain values that several kinds of object have.

void Serialize(Archive& archive, Key key, Transform& transform);
void Serialize(Archive& archive, Key key, Spring& spring);
void Serialize(Archive& archive, Key key, std::optional<Spring>& spring);
void Serialize(Archive& archive, Key key, std::optional<Quaternion>& orientation);
void Serialize(Archive& archive, Key key, std::optional<DragBounds>& bounds);
void Serialize(Archive& archive, Key key, CollisionFilter& filter);
void Serialize(Archive& archive, Key key, BodySettings& settings);
void Serialize(Archive& archive, Key key, SoftSettings& settings);
void Serialize(Archive& archive, Key key, JointSettings& settings);
void Serialize(Archive& archive, Key key, std::vector<BodyId>& ids);

}  // namespace DaliDynamics::Internal
