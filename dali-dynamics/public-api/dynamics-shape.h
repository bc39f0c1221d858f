#pragma once

#include <dali-dynamics/public-api/mesh.h>
#include <dali-dynamics/public-api/quaternion.h>

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace DaliDynamics {

/// A collision shape. Lengths are in px. On a body, its origin is at the actor's centre, and it scales with the actor.
/// A shape is immutable, so bodies, stages and threads may share it. A planar world uses its outline as seen along z.
class DALI_DYNAMICS_API DynamicsShape : public BaseHandle {
 public:
  /// The kinds of shape.
  enum ShapeType {
    CAPSULE,            ///< along y
    CONE,               ///< along y, with its tip at +y
    CUBE,               ///< any box
    CYLINDER,           ///< along y
    MESH,               ///< triangles
    SPHERE,             ///< a circle in a planar world
    ROUNDED_RECTANGLE,  ///< rounded in XY, straight in z
    CONVEX_HULL,        ///< wrapped around points
    POLYGON,            ///< an outline in XY, straight in z
    COMPOUND,           ///< several shapes as one
    BULLET              ///< any of Bullet's, from Bullet::NewShape()
  };
  /// Which area a set of rings (closed outlines) fills, as SVG's `fill-rule`.
  enum FillRule {
    NON_ZERO,  ///< all that they wind round; a hole winds the other way
    EVEN_ODD   ///< all that lies within an odd number of them, whichever way they wind
  };
  struct Part;

  /// A box.
  static DynamicsShape NewCube(const Vector3& fullExtents);
  /// A ball.
  static DynamicsShape NewSphere(float radius);
  /// The length excludes the caps, and may be 0.
  static DynamicsShape NewCapsule(float radius, float length);
  /// The origin lies halfway between base and tip.
  static DynamicsShape NewCone(float radius, float length);
  /// A rod with flat ends.
  static DynamicsShape NewCylinder(float radius, float length);
  /// A radius above half the shorter side is reduced to that.
  static DynamicsShape NewRoundedRectangle(const Vector3& fullExtents, float cornerRadius);
  /// The points must not all lie on one line.
  static DynamicsShape NewConvexHull(const std::vector<Vector3>& points);
  /// The outline may be concave and wind either way, and may touch itself, but must not cross itself.
  static DynamicsShape NewPolygon(const std::vector<Vector2>& outline, float depth);
  /// A POLYGON that fills any set of rings (closed outlines). They may have holes and islands, and may touch or cross.
  static DynamicsShape NewOutline(const std::vector<std::vector<Vector2>>& rings, float depth,
                                  FillRule rule = NON_ZERO);
  /// The same, from the `d` attribute of an SVG path, with its bounding box centred on the origin. Curves are flattened
  /// to within `tolerance`: by default a 500th of the path's size, but no more than 0.25. A malformed path throws, and
  /// the message gives the offset in bytes.
  static DynamicsShape NewFromSvgPath(std::string_view path, float depth, FillRule rule = NON_ZERO,
                                      std::optional<float> tolerance = {});
  /// The rings of an SVG path in its own coordinates, for NewOutline().
  static std::vector<std::vector<Vector2>> FlattenSvgPath(std::string_view path, std::optional<float> tolerance = {});
  /// The outline of the pixels whose alpha, row by row, is 128 or more, for a picture that is drawn `size` px large.
  /// Its origin is the picture's centre, so the two line up. It is smoothed to within `tolerance` px.
  static DynamicsShape NewFromAlpha(std::span<const std::uint8_t> alpha, int width, int height, const Vector3& size,
                                    float tolerance = 1);
  /// An open line, for terrain: a MESH that is solid from both sides, with no lid and no seams.
  static DynamicsShape NewChain(const std::vector<Vector2>& points, float depth);
  /// A hollow, two-sided surface. Dynamic bodies may have one too, but each triangle is tested separately, so a hull or
  /// a compound is faster.
  static DynamicsShape NewMesh(Mesh mesh);
  /// Several shapes as one, of uniform density.
  static DynamicsShape NewCompound(const std::vector<Part>& parts);
  /// For DALi's pointer spelling.
  const DynamicsShape* operator->() const { return this; }
  /// Makes it empty.
  DynamicsShape& operator=(std::nullptr_t /*null*/) { return *this = DynamicsShape(); }

  /// Its kind.
  ShapeType GetType() const;
  /// The size of the box around it, in px.
  Vector3 GetSize() const;
  /// Of a sphere, capsule, cone or cylinder, or of a rounded rectangle's corners; otherwise 0.
  float GetRadius() const;
  /// Of a capsule (without caps), cone or cylinder; otherwise 0.
  float GetLength() const;
  /// A hull's points, or a polygon's outline at z = 0; otherwise none. Several rings are joined into one outline that
  /// is right for filling, but shows the joins if stroked. Use GetRings() for that.
  const std::vector<Vector3>& GetPoints() const;
  /// A polygon's closed outlines; otherwise none. They do not cross. Outer rings run clockwise on the screen and holes
  /// the other way, so both fill rules give the same area.
  const std::vector<std::vector<Vector2>>& GetRings() const;
  /// A MESH's triangles, or the surface of a CONVEX_HULL or a BULLET shape, for drawing. It is empty for any other, and
  /// for an infinite plane.
  Mesh GetMesh() const;
  /// None unless it is a compound.
  const std::vector<Part>& GetParts() const;
};

/// One part of a compound.
struct DynamicsShape::Part {
  DynamicsShape shape;       ///< any kind
  Vector3 position{};        ///< of its origin, from the compound's origin
  Quaternion orientation{};  ///< relative to the compound
};

}  // namespace DaliDynamics
