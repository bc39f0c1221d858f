#pragma once

#include "space.h"
#include "typesetter.h"

namespace DaliDynamics::Cairo {

/// Where a label goes: a box about the origin of a space whose x and y are on the screen.
struct LabelBox {
  Space space;
  Vector2 size;
  Vector4 behind;  // the colour that it must stand out from
};

/// Adds a label's lines, unless they are too small to see or lie outside the area.
void AddLabel(const std::string& label, const Look& look, const LabelBox& box, const Bounds& area,
              Typesetter& typesetter, Drawing& drawing);

}  // namespace DaliDynamics::Cairo
