#pragma once

#include "contour.h"

namespace DaliDynamics::Cairo {

/// The part of a stage that an output shows, and how it falls on the output's pixels. Cairo's fixed-point arithmetic
/// goes wrong on edges that are much longer than a screen, so only what is near the view may be given to it.
class View {
 public:
  /// In pixels, how far a contour may extend beyond the view without being clipped.
  static constexpr double GUARD_BAND = 4096;
  /// In pixels, the smallest length that Cairo can represent.
  static constexpr double THINNEST = 1.0 / 256;

  /// All of a stage, with a pixel for each px.
  explicit View(const Vector2& size);
  /// The context's clip, with its user space for stage coordinates. Its surface's device scale counts.
  explicit View(cairo_t* context);

  /// The bounding box of the visible area, in stage coordinates.
  const Bounds& GetArea() const { return mArea; }
  /// The bounding box of the visible area, in pixels.
  const Bounds& GetPixels() const { return mPixels; }
  /// From stage coordinates to pixels.
  const cairo_matrix_t& GetMatrix() const { return mToPixels; }
  /// In px of the stage, the longest step that is never more than a pixel.
  double GetPixelSize() const { return mPixelSize; }
  /// In px of the stage, an error too small to see.
  double GetTolerance() const { return mPixelSize / 16; }

  /// Whether all of a contour is within so many pixels of the view.
  bool IsWithin(const Contour& contour, double pixels) const;
  /// Replaces each contour that extends beyond the guard band with a polygon that looks the same within `margin` pixels
  /// of the view. Drops contours that are not finite.
  void Clip(std::vector<Contour>& contours, double margin = 0) const;
  /// Converts a stroke of that width, with round joins, to contours to clip and fill. They are accurate only within the
  /// view.
  std::vector<Contour> OutlineStroke(const std::vector<Contour>& contours, double width) const;

 private:
  Bounds mArea;
  Bounds mPixels;
  cairo_matrix_t mToPixels{1, 0, 0, 1, 0, 0};
  cairo_matrix_t mToStage = mToPixels;
  double mPixelSize = 1;
};

}  // namespace DaliDynamics::Cairo
