#pragma once

#include <dali-dynamics/internal/geometry/box-tree.h>
#include <dali-dynamics/internal/geometry/hull.h>

#include <boost/container/static_vector.hpp>
#include <memory>

// NOLINTBEGIN(readability-identifier-naming): Bullet's names
class btConvexShape;
// NOLINTEND(readability-identifier-naming)

namespace DaliDynamics::Internal {

/// One convex part of a shape: a core, padded all round by a radius.
struct Convex {
  enum Kind : std::uint8_t {
    POLYGON,  // every part of a planar shape: one corner makes a circle, and two a capsule
    ROUND,    // a segment along y: a sphere or a capsule
    PRISM,    // a rectangle with rounded corners, swept along z: a box, a cylinder or a rounded rectangle
    CONE,     // along y
    HULL,
    IMPLICIT,  // a Bullet shape, known only by its support function
    WALL,      // a half-space: its plane passes through the frame's origin, and `half` is its outward normal
  };
  struct Corner {
    Vector2 point;
    Vector2 normal;  // of the edge to the next corner
  };

  bool IsBall() const { return kind == ROUND && !stretched && half.y() == 0; }
  bool IsBox() const { return kind == PRISM && !stretched && rounding == 0; }

  Kind kind = POLYGON;
  bool stretched = false;  // the frame scales or shears, so only the general routine applies
  bool framed = false;     // the frame is not the identity
  float radius = 0;
  float rounding = 0;  // within the core: a prism's corners, or the radius of a stretched ROUND
  std::vector<Corner> corners;
  btVector3 half = Zero();                         // of the core, without `rounding`
  btTransform frame = btTransform::getIdentity();  // from the part to the body; polygons have none
  Box bounds = Box::FromCE(Zero(), Zero());        // in the body
  std::unique_ptr<Hull> hull;
  const btConvexShape* implicit = nullptr;
};

Convex MakeWall(const btVector3& point, const btVector3& normal);

/// The vertex, edge or face of a core that most nearly faces a given direction.
struct Feature {
  static constexpr std::size_t MOST_POINTS = 24;

  boost::container::static_vector<btVector3, MOST_POINTS> points;
  btVector3 normal = Zero();  // of a face
};

/// A part in a pose.
struct PlacedConvex {
  PlacedConvex(const Convex& part, const btTransform& pose)
      : convex(part), toWorld(part.framed ? pose * part.frame : pose) {}

  /// The point of the core that lies farthest in a direction.
  btVector3 Support(const btVector3& direction) const;
  Feature FeatureToward(const btVector3& direction) const;
  /// Visits the normals of the part's flat faces, or of a polygon's edges.
  template <typename Visitor>
  void ForEachFace(const Visitor& visit) const {
    for (const Convex::Corner& corner :
         std::span(convex.corners).first(convex.corners.size() > 1 ? convex.corners.size() : 0)) {
      visit(TurnNormal(ToBullet(Vector3(corner.normal))));
    }
    for (int face = 0; face < 6 && convex.kind == Convex::PRISM; ++face) {
      visit(TurnNormal(btMatrix3x3::getIdentity()[face / 2] * (face % 2 == 0 ? 1 : -1)));
    }
    for (const Hull::Face& face : convex.kind == Convex::HULL ? convex.hull->faces : std::span<const Hull::Face>()) {
      visit(TurnNormal(face.normal));
    }
  }
  /// Transforms a normal from the part's frame to the world.
  btVector3 TurnNormal(const btVector3& normal) const {
    return convex.stretched ? UnitOr(normal * toWorld.getBasis().inverse(), Zero()) : toWorld.getBasis() * normal;
  }

  const Convex& convex;
  btTransform toWorld;
};

}  // namespace DaliDynamics::Internal
