#include "planar-overlap.h"

#include <limits>

namespace Benchmarks {
namespace {

constexpr float UNBOUNDED = std::numeric_limits<float>::max();

/// A convex polygon, grown by a radius. Its corners coincide in a ball and in a pill.
struct Piece {
  std::vector<Vector3> corners{};
  float radius = 0;

  float Farthest(const Vector3& direction) const {
    float farthest = -UNBOUNDED;
    for (const Vector3& corner : corners) {
      farthest = std::max(farthest, corner.Dot(direction));
    }
    return farthest;
  }
};

Piece PieceOf(const BodySpec& body, const Pose& pose) {
  const Vector3 half = body.CoreHalfSize();
  const std::vector<Vector2> box{{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}};
  Piece piece{.radius = body.Radius()};
  for (const Vector2& corner : body.shape == BodySpec::POLYGON ? body.corners : box) {
    piece.corners.push_back(pose.position + pose.orientation.Rotate({corner.x, corner.y, 0}));
  }
  return piece;
}

std::vector<Piece> PiecesOf(const BodySpec& body, const Pose& pose) {
  if (body.shape != BodySpec::COMPOUND) {
    return {PieceOf(body, pose)};
  }
  std::vector<Piece> pieces;
  pieces.reserve(body.parts.size());
  for (const BodySpec::Part& part : body.parts) {
    pieces.push_back(PieceOf({.shape = part.shape, .size = part.size},
                             {pose.position + pose.orientation.Rotate(part.position), pose.orientation}));
  }
  return pieces;
}

/// The widest gap in any direction. That direction is across an edge, or from a corner of one to a corner of the other.
float GapBetween(const Piece& first, const Piece& second) {
  float gap = -UNBOUNDED;
  const auto tryAxis = [&](const Vector3& axis) {
    if (const float length = axis.Length(); length > 1e-6F) {
      gap = std::max({gap, -(first.Farthest(axis) + second.Farthest(-axis)) / length,
                      -(first.Farthest(-axis) + second.Farthest(axis)) / length});
    }
  };
  tryAxis({1, 0, 0});  // two balls with one centre have no other
  for (const Piece* piece : {&first, &second}) {
    for (Vector3 last = piece->corners.back(); const Vector3& corner : piece->corners) {
      tryAxis({corner.y - last.y, last.x - corner.x, 0});
      last = corner;
    }
  }
  for (const Vector3& from : first.corners) {
    for (const Vector3& to : second.corners) {
      tryAxis({to.x - from.x, to.y - from.y, 0});
    }
  }
  return gap - first.radius - second.radius;
}

}  // namespace

float PlanarOverlap(const BodySpec& first, const Pose& firstPose, const BodySpec& second, const Pose& secondPose) {
  // From the first body, since far from the origin a float is too coarse for a fraction of a millimetre.
  const std::vector<Piece> others =
      PiecesOf(second, {secondPose.position - firstPose.position, secondPose.orientation});
  float depth = -UNBOUNDED;
  for (const Piece& piece : PiecesOf(first, {{}, firstPose.orientation})) {
    for (const Piece& other : others) {
      depth = std::max(depth, -GapBetween(piece, other));
    }
  }
  return depth;
}

}  // namespace Benchmarks
