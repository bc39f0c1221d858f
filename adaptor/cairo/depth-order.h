#pragma once

#include "drawing.h"
#include "solid.h"

namespace DaliDynamics::Cairo {

/// A solid with its marks, waiting for its turn to be painted.
struct Piece {
  Solid solid;
  Bounds bounds;          // on the screen
  std::size_t actor = 0;  // the same for the pieces of one actor
  Drawing marks;
  bool isLabel = false;  // then it follows the other pieces of its actor
};

/// The indices of the pieces, from far to near. Those that cut through each other keep the order they came in.
std::vector<std::size_t> OrderByDepth(const std::vector<Piece>& pieces, const Projection& projection);

}  // namespace DaliDynamics::Cairo
