#pragma once

#include "drawing.h"

namespace DaliDynamics::Cairo {

/// The nested clips of a stage's actors, identified by index. Marks may be appended for the clips in any order.
class ClipTree {
 public:
  static constexpr std::size_t UNCLIPPED = 0;

  explicit ClipTree(const Bounds& area) : mClips{{{}, area, UNCLIPPED}} {}

  std::size_t Add(Contour contour, std::size_t outer);
  /// The bounding box of what is visible within a clip.
  const Bounds& GetBounds(std::size_t clip) const { return mClips[clip].bounds; }
  /// Moves marks to the end of the drawing, after the ClipEnd and ClipStart marks that are needed to make `clip`
  /// current.
  void Append(Drawing& marks, std::size_t clip, Drawing& drawing);

 private:
  struct Clip {
    Contour contour;
    Bounds bounds;
    std::size_t outer;  // the enclosing clip, which has a lower index
  };

  std::vector<Clip> mClips;
  std::size_t mOpen = UNCLIPPED;
};

}  // namespace DaliDynamics::Cairo
