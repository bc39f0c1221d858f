#pragma once

#include "drawing.h"

namespace DaliDynamics::Cairo {

/// The nested clips of a stage's actors, by number. Marks may come in any order of them.
class ClipTree {
 public:
  static constexpr std::size_t UNCLIPPED = 0;

  explicit ClipTree(const Bounds& area) : mClips{{{}, area, UNCLIPPED}} {}

  std::size_t Add(Contour contour, std::size_t outer);
  /// Around all that can show within a clip.
  const Bounds& GetBounds(std::size_t clip) const { return mClips[clip].bounds; }
  /// Moves marks to the end of the drawing, and ends and starts clips before them as they need.
  void Append(Drawing& marks, std::size_t clip, Drawing& drawing);

 private:
  struct Clip {
    Contour contour;
    Bounds bounds;
    std::size_t outer;  // which has a lower number
  };

  std::vector<Clip> mClips;
  std::size_t mOpen = UNCLIPPED;
};

}  // namespace DaliDynamics::Cairo
