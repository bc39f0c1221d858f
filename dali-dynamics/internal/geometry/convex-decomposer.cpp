#include <dali-dynamics/internal/common/tuning.h>
#include <dali-dynamics/internal/geometry/convex-decomposer.h>

#include <array>

namespace DaliDynamics::Internal {
namespace {

Vector2 Flat(const btVector3& point) { return {point.x(), point.y()}; }

bool Alike(float a, float b) { return std::abs(a - b) <= 1e-5F * std::max(a, b); }

Convex MakeSolid(const Primitive& primitive, btTransform& map) {
  const btVector3 half = ToBullet(primitive.size) / 2;
  const float radius = primitive.radius;
  Convex solid;
  solid.rounding = radius;
  switch (primitive.type) {
    case DynamicsShape::SPHERE:
    case DynamicsShape::CAPSULE:
      solid.kind = Convex::ROUND;
      solid.half = {0, std::max(half.x(), half.y()) - radius, 0};
      if (half.x() > half.y()) {
        map.getBasis() *= btMatrix3x3(0, -1, 0, 1, 0, 0, 0, 0, 1);
      }
      break;
    case DynamicsShape::CYLINDER:
      solid.kind = Convex::PRISM;
      solid.half = {0, 0, half.y()};
      map.getBasis() *= btMatrix3x3(1, 0, 0, 0, 0, -1, 0, 1, 0);
      break;
    case DynamicsShape::CONE:
      solid.kind = Convex::CONE;
      solid.half = half;
      solid.rounding = 0;
      break;
    default:
      solid.kind = Convex::PRISM;
      solid.half = half - btVector3(radius, radius, 0);
  }
  return solid;
}

// Moves the map's scale into the solid's own sizes where its kind can hold it, so that the direct routines apply.
void AbsorbScale(Convex& solid, const btTransform& map) {
  const btMatrix3x3 axes = map.getBasis().transpose();
  const btVector3 scale(axes[0].length(), axes[1].length(), axes[2].length());
  const btMatrix3x3 unit(axes[0] / scale.x(), axes[1] / scale.y(), axes[2] / scale.z());
  const bool square =
      std::abs(unit[0].dot(unit[1])) + std::abs(unit[1].dot(unit[2])) + std::abs(unit[2].dot(unit[0])) < 1e-5F;
  const bool keepsCircles = (solid.rounding == 0 || Alike(scale.x(), scale.y())) &&
                            (solid.kind == Convex::PRISM || Alike(scale.x(), scale.z()));
  solid.frame = map;
  solid.stretched = !square || !keepsCircles;
  if (!solid.stretched) {
    solid.frame.setBasis(unit.transpose());
    solid.half *= scale;
    solid.rounding *= scale.x();
    if (solid.kind == Convex::ROUND) {
      std::swap(solid.radius, solid.rounding);
    }
  }
  solid.framed = !(solid.frame == btTransform::getIdentity());
}

// Adds points of a solid's outline between two known ones, until the line between neighbours is close enough.
void TraceOutline(const PlacedConvex& solid, const Vector2& from, const Vector2& to, int depth,
                  std::vector<Vector2>& points) {
  const btVector3 outward = UnitOr({to.y - from.y, from.x - to.x, 0}, Zero());
  const Vector2 farthest = Flat(solid.Support(outward));
  if (depth > 0 && (farthest - from).Dot(Flat(outward)) > std::min(0.1F, 0.02F * (to - from).Length())) {
    points.push_back(farthest);
    TraceOutline(solid, from, farthest, depth - 1, points);
    TraceOutline(solid, farthest, to, depth - 1, points);
  }
}

// Merges collinear edges. They would tie as the axis of least penetration, and the edge that is not hit might win.
void DropStraightCorners(decltype(Convex::corners)& corners) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < corners.size(); ++at) {
    const Vector2 in = corners[at].point - corners[kept > 0 ? kept - 1 : corners.size() - 1].point;
    const Vector2 out = corners[(at + 1) % corners.size()].point - corners[at].point;
    if (std::abs(in.x * out.y - in.y * out.x) >= ROUNDING_SHARE * in.Dot(out)) {
      corners[kept++] = corners[at];
    }
  }
  corners.resize(kept);
}

}  // namespace

void ConvexDecomposer::Add(const Primitive& primitive, btTransform map) {
  Convex solid = MakeSolid(primitive, map);
  AbsorbScale(solid, map);
  AddSolid(std::move(solid));
}

void ConvexDecomposer::Add(const ShapeData& shape, const btTransform& map) {
  const auto mapped = [&map](const auto& points) {
    std::vector<btVector3> result;
    result.reserve(points.size());
    for (const auto& point : points) {
      result.push_back(map * ToBullet(Vector3(point)));
    }
    return result;
  };
  switch (shape.primitive.type) {
    case DynamicsShape::COMPOUND:
      for (const DynamicsShape::Part& part : shape.parts) {
        Add(*Peek<ShapeData>(part.shape), map * btTransform(ToBullet(part.orientation), ToBullet(part.position)));
      }
      break;
    case DynamicsShape::POLYGON:
      for (const Outline& outline : shape.convexParts) {
        AddExtrusion(mapped(outline), map.getBasis().getColumn(2) * (shape.primitive.size.z / 2));
      }
      break;
    case DynamicsShape::CONVEX_HULL:
      AddPoints(mapped(shape.points));
      break;
    case DynamicsShape::BULLET:
      Add(*shape.bulletShape, map);
      break;
    case DynamicsShape::MESH: {
      const MeshData& mesh = *Peek<MeshData>(shape.mesh);
      const std::vector<btVector3> vertices = mapped(mesh.vertices);
      for (std::size_t at = 0; at < mesh.indices.size(); at += 3) {
        AddTriangle({vertices[mesh.indices[at]], vertices[mesh.indices[at + 1]], vertices[mesh.indices[at + 2]]});
      }
      break;
    }
    default:
      Add(shape.primitive, map);
  }
}

void ConvexDecomposer::AddPoints(const std::vector<btVector3>& points) {
  if (mPlanar) {
    AddExtrusion(points, Zero());
  } else {
    AddHull(Hull::Wrap(points));
  }
}

void ConvexDecomposer::AddWall(const btVector3& point, const btVector3& normal) {
  const btVector3 axes(1, 1, mPlanar ? 0 : 1);
  if (const btVector3 facing = UnitOr(normal * axes, Zero()); !facing.isZero()) {
    parts.push_back(MakeWall(point * axes, facing));
  }
}

void ConvexDecomposer::AddSolid(Convex solid) {
  if (!mPlanar) {
    parts.push_back(std::move(solid));
    return;
  }
  const PlacedConvex placed(solid, btTransform::getIdentity());
  const bool facesViewer = std::abs(solid.frame.getBasis()[2][2]) > 0.999999F;
  std::vector<Vector2> points;
  if (!solid.stretched &&
      (solid.kind == Convex::ROUND || solid.IsBox() || (solid.kind == Convex::PRISM && facesViewer))) {
    for (const btVector3& sign : {btVector3(1, 1, 1), btVector3(1, -1, 1), btVector3(-1, 1, 1), btVector3(-1, -1, 1)}) {
      points.push_back(Flat(solid.frame * (solid.half * sign)));
      points.push_back(Flat(solid.frame * (solid.half * -sign)));
    }
    AddOutline(std::move(points), solid.radius + solid.rounding);
    return;
  }
  for (const btVector3& direction :
       {btVector3(1, 0, 0), btVector3(0, 1, 0), btVector3(-1, 0, 0), btVector3(0, -1, 0)}) {
    points.push_back(Flat(placed.Support(direction)));
  }
  for (std::size_t side = 0; side < 4; ++side) {
    TraceOutline(placed, Vector2(points[side]), Vector2(points[(side + 1) % 4]), 6, points);
  }
  AddOutline(std::move(points), 0);
}

void ConvexDecomposer::AddOutline(std::vector<Vector2> points, float radius) {
  const Outline wrapped = WrapPoints(std::move(points));
  // Corners that only rounding sets apart would give edges with meaningless normals.
  const float weld = 1e-5F * (radius + (wrapped[wrapped.size() / 2] - wrapped[0]).Length());
  Convex polygon;
  polygon.radius = radius;
  auto& corners = polygon.corners;
  corners.reserve(wrapped.size());
  for (const Vector2& point : wrapped) {
    if (corners.empty() ||
        ((point - corners.back().point).Length() > weld && (point - corners[0].point).Length() > weld)) {
      corners.push_back({point, {}});
    }
  }
  DropStraightCorners(corners);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vector2 edge = corners[(i + 1) % corners.size()].point - corners[i].point;
    corners[i].normal = Flat(UnitOr({edge.y, -edge.x, 0}, {0, -1, 0}));
  }
  parts.push_back(std::move(polygon));
}

void ConvexDecomposer::AddExtrusion(std::span<const btVector3> ring, const btVector3& half) {
  if (!mPlanar) {
    AddHull(Hull::Extrude(ring, half));
    return;
  }
  std::vector<Vector2> points;
  for (const btVector3& point : ring) {
    points.insert(points.end(), {Flat(point - half), Flat(point + half)});
  }
  AddOutline(std::move(points), 0);
}

void ConvexDecomposer::AddHull(Hull hull) {
  if (!hull.faces.empty()) {
    Convex& part = parts.emplace_back();
    part.kind = Convex::HULL;
    part.hull = std::make_unique<Hull>(std::move(hull));
  }
}

}  // namespace DaliDynamics::Internal
