#pragma once

#include <dali-dynamics/internal/geometry/bullet-shapes.h>
#include <dali-dynamics/internal/geometry/convex.h>
#include <dali-dynamics/internal/geometry/mass-properties.h>
#include <dali-dynamics/internal/geometry/shape-data.h>

#include <map>
#include <optional>
#include <unordered_map>

namespace DaliDynamics::Internal {

class SoftBody;

/// Everything that determines a Geometry within one world.
struct GeometryRecipe {
  bool operator==(const GeometryRecipe&) const = default;

  DynamicsShape shape;  // if empty, `primitive` is used
  Primitive primitive{};
  Vector3 scale = Vector3::ONE;
};

/// A plane that keeps bodies on the side its normal points to.
struct Wall {
  bool operator==(const Wall&) const = default;

  Vector3 point;
  Vector3 normal;
};

/// A box about the centre of mass, padded by a radius. A ball, a capsule, a box and a card are each one of these.
struct RoundedBox {
  bool IsBall() const { return half == Vector3::ZERO; }

  Vector3 half;
  float radius = 0;
};

/// A shape at one scale, as convex parts about its centre of mass. In a planar world the parts are rounded polygons.
/// Only a soft body's geometry ever changes.
class Geometry {
 public:
  Geometry(GeometryRecipe source, bool planar);
  explicit Geometry(std::span<const Wall> walls);

  /// Whether the geometry is made of Walls.
  bool IsEnclosure() const { return mEnclosure; }
  bool IsOnePart() const { return parts.size() == 1 && !mTerrain; }
  /// Whether this is a Bullet heightfield or mesh, whose triangles become parts only as they are visited.
  bool IsTerrain() const { return mTerrain != nullptr; }
  /// Whether a collision test on this geometry runs only our code and changes nothing, so that any thread may run it.
  bool IsSelfContained() const { return !mTerrain && !mImplicit && soft == nullptr; }
  /// The Bullet shape that user code supplied, if this geometry is that shape unscaled. Otherwise null.
  btCollisionShape* FindBulletShape() const;
  /// Sets the moments of inertia of 1 kg about the shape's own axes. A moment of 0 prevents rotation about that axis.
  void SetInertia(const btVector3& moments, bool planar);
  /// Whether a box reaches one of an enclosure's walls.
  bool WallsReach(const Box& box) const;
  Box BoundsAt(const btTransform& pose) const {
    return spinRadius == 0 ? Box::FromCE(pose.getOrigin(), bounds.Extents()) : Transformed(bounds, pose);
  }

  /// Visits the index of every part.
  template <typename Visitor>
  void ForEachPart(const Visitor& visit) const {
    ForEachPart(bounds, [](const Box& /*box*/) { return true; }, visit);
  }
  /// Visits the indices of the parts whose boxes overlap a region.
  template <typename Visitor>
  void ForEachPart(const Box& region, const Visitor& visit) const {
    ForEachPart(region, [&region](const Box& box) { return Intersect(region, box); }, visit);
  }
  /// Visits the indices of the parts whose boxes pass a test. The test must fail for every box outside the region.
  template <typename Test, typename Visitor>
  void ForEachPart(const Box& region, const Test& test, const Visitor& visit) const {
    if (mTerrain) {
      std::ranges::for_each(FindTerrainParts(region, test), visit);
      return;
    }
    if (mTree) {
      SearchTree(*mTree, test, [&visit](const btDbvtNode& leaf) { visit(static_cast<std::uint32_t>(leaf.dataAsInt)); });
      return;
    }
    for (std::uint32_t part = 0; part < parts.size(); ++part) {
      if (mEnclosure || test(parts[part].bounds)) {
        visit(part);
      }
    }
  }

  mutable std::vector<Convex> parts;  // a terrain adds parts as its triangles are visited
  float spinRadius = 0;               // how far a rotation of one radian moves the surface; 0 for a ball
  float innerRadius = 0;              // half the thickness of its thinnest part
  float outerRadius = 0;
  float rollingRadius = 0;  // of its most gently curved surface; 0 if it has only faces and edges
  Box bounds;
  Vector3 centreOfMass;                            // from the shape's origin
  btMatrix3x3 inverseInertia;                      // of 1 kg; in a planar world about z only
  btMatrix3x3 inertia{0, 0, 0, 0, 0, 0, 0, 0, 0};  // of 1 kg
  float middleInertia = 0;               // the middle principal moment; 0 if all are equal, and in a planar world
  std::optional<RoundedBox> roundedBox;  // set if the whole shape is one rounded box
  GeometryRecipe recipe;
  SoftBody* soft = nullptr;    // this object, if it is a SoftBody
  float deformationSpeed = 0;  // px/s of its fastest point about the centre, in the last step

 protected:
  Geometry() = default;
  void BuildTree();

  std::unique_ptr<btDbvt> mTree;

 private:
  struct Terrain {
    const btConcaveShape* shape;
    bool planar;
    std::map<std::array<float, 9>, std::uint32_t> partOf;  // by corners, since not every shape numbers its triangles
  };
  using PartNumbers = boost::container::small_vector<std::uint32_t, 32>;

  PartNumbers FindTerrainParts(Box region, const std::function<bool(const Box&)>& test) const;
  void MeasureParts(bool planar);
  void WeighBulletShape(const btCollisionShape& shape, bool planar);
  void ShiftParts(const btVector3& shift);
  void WeighParts(const MassProperties& mass, bool planar);
  void BecomeRoundedRectangle(const RoundedBox& box);

  std::unique_ptr<Terrain> mTerrain;
  bool mEnclosure = false;
  bool mImplicit = false;  // some part is Convex::IMPLICIT
};

/// Lets bodies of the same shape and size share one geometry.
class GeometryCache {
 public:
  explicit GeometryCache(bool planar) : mPlanar(planar) {}

  /// The geometry of a point, which a ray cast sweeps.
  const Geometry& GetDot() const { return mDot; }
  std::shared_ptr<const Geometry> Get(const GeometryRecipe& recipe);

 private:
  // By the hash of the recipe. A clash only costs a second copy.
  std::unordered_map<std::uint64_t, std::weak_ptr<const Geometry>> mKnown;
  std::size_t mSweepAt = 64;
  bool mPlanar;
  Geometry mDot{{{}, {DynamicsShape::SPHERE, Vector3::ZERO, 0}, Vector3::ONE}, mPlanar};
};

/// Visits the indices of each pair of parts that may come within `reach` while b moves by `motion` relative to a.
template <typename Visitor>
void ForEachPartPair(const Geometry& a, const btTransform& poseA, const Geometry& b, const btTransform& poseB,
                     const btVector3& motion, float reach, const Visitor& visit) {
  if (a.IsOnePart() && b.IsOnePart()) {
    visit(0U, 0U);
    return;
  }
  const auto isVast = [](const Geometry& geometry) { return geometry.IsEnclosure() || geometry.IsTerrain(); };
  if (isVast(a) && isVast(b)) {
    return;
  }
  const bool searchA = isVast(a) || (!isVast(b) && a.parts.size() > b.parts.size());
  const Geometry& few = searchA ? b : a;
  if (const Geometry& many = searchA ? a : b; many.IsEnclosure()) {
    for (std::uint32_t part = 0; part < few.parts.size(); ++part) {
      for (std::uint32_t wall = 0; wall < many.parts.size(); ++wall) {
        visit(searchA ? wall : part, searchA ? part : wall);
      }
    }
    return;
  }
  btTransform relative = searchA ? poseA.inverseTimes(poseB) : poseB.inverseTimes(poseA);
  if (few.parts[0].kind == Convex::POLYGON) {
    relative.getOrigin().setZ(0);  // depth means nothing in a planar world
  }
  const btVector3 localMotion = searchA ? motion * poseA.getBasis() : -motion * poseB.getBasis();
  for (std::uint32_t part = 0; part < few.parts.size(); ++part) {
    const BoxCast cast(Grown(Transformed(few.parts[part].bounds, relative), reach), localMotion);
    (searchA ? a : b)
        .ForEachPart(
            cast.GetPath(), [&cast](const Box& box) { return cast.FindEntry(box) <= 1; },
            [&](std::uint32_t found) { visit(searchA ? found : part, searchA ? part : found); });
  }
}

}  // namespace DaliDynamics::Internal
