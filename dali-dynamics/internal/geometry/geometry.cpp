#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/common/state-hash.h>
#include <dali-dynamics/internal/geometry/convex-decomposer.h>
#include <dali-dynamics/internal/geometry/geometry.h>
#include <dali-dynamics/internal/geometry/mass-properties.h>
#include <dali-dynamics/internal/geometry/part-tree.h>
#include <dali-dynamics/internal/geometry/tuning.h>
#include <dali-dynamics/public-api/limits.h>

namespace DaliDynamics::Internal {
namespace {

// A shape scaled to nothing stays a speck, and one scaled past all bounds stays finite.
btTransform MakeScaling(const Vector3& scale, const Extents& extents, bool planar) {
  const float reach = std::max({extents.lower.Length(), extents.upper.Length(), SMALLEST_SIZE * 1e-4F});
  const auto tame = [reach](float factor) {
    const float least = std::min(1.0F, SMALLEST_SIZE / reach);
    return std::copysign(std::abs(factor) >= least ? std::min(std::abs(factor), 4 * Limits::COORDINATE / reach) : least,
                         factor);
  };
  return btTransform(
      btMatrix3x3::getIdentity().scaled({tame(scale.x), tame(scale.y), tame(planar ? scale.x : scale.z)}));
}

// The middle one of three principal moments of inertia, or 0 if all three are about equal.
float FindMiddleMoment(const btVector3& principal) {
  std::array moments{principal.x(), principal.y(), principal.z()};
  Sort(moments);
  return moments[2] > 1.001F * moments[0] ? moments[1] : 0;
}

// A polygon is a rounded box if its corners are those of its bounding box, to within rounding, and that box is centred
// on the origin.
std::optional<RoundedBox> FindRoundedRectangle(const Convex& polygon) {
  const auto magnitudes = [](const Convex::Corner& corner) {
    return Vector2(std::abs(corner.point.x), std::abs(corner.point.y));
  };
  Vector2 half = magnitudes(polygon.corners[0]);
  const float tolerance = 1e-6F * (half.Length() + polygon.radius);
  half = {half.x > tolerance ? half.x : 0, half.y > tolerance ? half.y : 0};
  const std::size_t corners = (half.x > 0 ? 2UL : 1UL) * (half.y > 0 ? 2UL : 1UL);
  const auto isCorner = [&](const Convex::Corner& corner) { return (magnitudes(corner) - half).Length() <= tolerance; };
  if (polygon.corners.size() != corners || !std::ranges::all_of(polygon.corners, isCorner)) {
    return std::nullopt;
  }
  return RoundedBox{Vector3(half), polygon.radius};
}

std::optional<RoundedBox> FindRoundedBox(const Convex& part) {
  if (part.kind == Convex::POLYGON) {
    return FindRoundedRectangle(part);
  }
  const bool centred = !part.framed || part.frame == btTransform::getIdentity();
  if (centred && (part.IsBox() || (part.kind == Convex::ROUND && !part.stretched))) {
    return RoundedBox{FromBullet(part.half), part.radius};
  }
  return std::nullopt;
}

// A fast path for the unscaled primitives that most actors have, whose outline needs no convex decomposition.
std::optional<RoundedBox> FindPlainOutline(const GeometryRecipe& recipe) {
  const auto& [type, size, radius] = recipe.primitive;
  const Vector3 half(std::max(size.x / 2 - radius, 0.0F), std::max(size.y / 2 - radius, 0.0F), 0);
  const auto isDistinct = [&](float side) { return side == 0 || side > 1e-4F * (size.x + size.y); };
  if (recipe.shape || recipe.scale != Vector3::ONE || type == DynamicsShape::CONE || type == DynamicsShape::CYLINDER ||
      std::min(size.x, size.y) < SMALLEST_SIZE || !isDistinct(half.x) || !isDistinct(half.y)) {
    return std::nullopt;
  }
  return RoundedBox{half, radius};
}

}  // namespace

void Geometry::BecomeRoundedRectangle(const RoundedBox& box) {
  const float x = box.half.x;
  const float y = box.half.y;
  Convex& part = parts.emplace_back();
  part.radius = rollingRadius = box.radius;
  if (x > 0 && y > 0) {
    part.corners = {{{-x, -y}, {0, -1}}, {{x, -y}, {1, 0}}, {{x, y}, {0, 1}}, {{-x, y}, {-1, 0}}};
  } else if (x > 0 || y > 0) {
    const Vector2 side = x > 0 ? Vector2(0, -1) : Vector2(1, 0);
    part.corners = {{{-x, -y}, side}, {{x, y}, -side}};
  } else {
    part.corners = {{{}, {0, -1}}};
  }
  part.bounds = bounds = Box::FromCE(Zero(), {x + box.radius, y + box.radius, 0});
  innerRadius = std::min(x, y) + box.radius;
  roundedBox = box;
  WeighParts(MeasureRoundedRectangle({x, y}, box.radius), true);
}

Geometry::Geometry(GeometryRecipe source, bool planar) : recipe(std::move(source)) {
  if (const std::optional<RoundedBox> outline = planar ? FindPlainOutline(recipe) : std::nullopt) {
    BecomeRoundedRectangle(*outline);
    return;
  }
  const ShapeData* shape = Peek<ShapeData>(recipe.shape);
  if (const btCollisionShape* own = FindBulletShape(); own != nullptr && own->isNonMoving() && !own->isInfinite()) {
    mTerrain = std::make_unique<Terrain>(Terrain{static_cast<const btConcaveShape*>(own), planar, {}});
    bounds = GetBounds(*own);
    WeighBulletShape(*own, planar);
    return;
  }
  ConvexDecomposer decomposer(planar);
  if (shape != nullptr) {
    decomposer.Add(*shape, MakeScaling(recipe.scale, shape->extents, planar));
  } else {
    decomposer.Add(recipe.primitive, MakeScaling(recipe.scale, {Vector3::ZERO, recipe.primitive.size / 2}, planar));
  }
  if (decomposer.parts.empty()) {
    decomposer.Add({DynamicsShape::SPHERE, Vector3::ONE * SMALLEST_SIZE, SMALLEST_SIZE / 2},
                   btTransform::getIdentity());
  }
  parts = std::move(decomposer.parts);
  mImplicit = std::ranges::any_of(parts, [](const Convex& part) { return part.kind == Convex::IMPLICIT; });
  MeasureParts(planar);
  if (shape != nullptr && shape->bulletShape) {
    WeighBulletShape(*shape->bulletShape, planar);
  } else {
    WeighParts(MeasureMass(parts).value_or(MeasureMass(bounds)), planar);
    roundedBox = parts.size() == 1 ? FindRoundedBox(parts[0]) : std::nullopt;
  }
  BuildTree();
}

btCollisionShape* Geometry::FindBulletShape() const {
  const ShapeData* shape = Peek<ShapeData>(recipe.shape);
  return shape != nullptr && recipe.scale == Vector3::ONE ? shape->bulletShape.get() : nullptr;
}

Geometry::PartNumbers Geometry::FindTerrainParts(Box region, const std::function<bool(const Box&)>& test) const {
  const btVector3 axes(1, 1, mTerrain->planar ? 0 : 1);
  if (mTerrain->planar) {
    region.tMins().setZ(bounds.Mins().z());
    region.tMaxs().setZ(bounds.Maxs().z());
  }
  PartNumbers found;
  if (!Intersect(region, bounds)) {
    return found;
  }
  region.tMins().setMax(bounds.Mins());
  region.tMaxs().setMin(bounds.Maxs());
  ForEachTriangle(*mTerrain->shape, region, [&](const TriangleCorners& corners) {
    const auto& [a, b, c] = corners;
    const Box box = Box::FromPoints(std::array{a * axes, b * axes, c * axes}.data(), 3);
    if (!test(box)) {
      return;
    }
    const std::array key{a.x(), a.y(), a.z(), b.x(), b.y(), b.z(), c.x(), c.y(), c.z()};
    auto known = mTerrain->partOf.find(key);
    if (known == mTerrain->partOf.end()) {
      ConvexDecomposer decomposer(mTerrain->planar);
      decomposer.AddTriangle(corners);
      if (decomposer.parts.empty()) {
        return;
      }
      known = mTerrain->partOf.emplace(key, static_cast<std::uint32_t>(parts.size())).first;
      parts.emplace_back(std::move(decomposer.parts[0])).bounds = box;
    }
    found.push_back(known->second);
  });
  return found;
}

void Geometry::BuildTree() {
  if (parts.size() > FEW_ITEMS) {
    mTree = BuildPartTree(parts);
  }
}

Geometry::Geometry(std::span<const Wall> walls)
    : innerRadius(Limits::COORDINATE),
      bounds(Box::FromCE(Zero(), Zero())),
      inverseInertia(btMatrix3x3::getIdentity()),
      mEnclosure(true) {
  for (const Wall& wall : walls) {
    parts.push_back(MakeWall(ToBullet(wall.point), ToBullet(wall.normal)));
  }
}

bool Geometry::WallsReach(const Box& box) const {
  return std::any_of(parts.begin(), parts.end(), [&box](const Convex& wall) {
    return (box.Center() - wall.frame.getOrigin()).dot(wall.half) <= box.Extents().dot(wall.half.absolute());
  });
}

namespace {

float FindRollingRadius(const Convex& part, bool planar) {
  if (part.kind == Convex::IMPLICIT || (part.stretched && part.rounding > 0)) {
    const btVector3 half = part.bounds.Extents();
    return planar ? std::min(half.x(), half.y()) : half[half.minAxis()];
  }
  return part.kind == Convex::CONE ? part.half.x() : part.radius + part.rounding;
}

}  // namespace

void Geometry::MeasureParts(bool planar) {
  innerRadius = UNBOUNDED;
  for (Convex& part : parts) {
    if (part.kind == Convex::WALL) {
      Merge(&part == parts.data() ? part.bounds : bounds, part.bounds, bounds);
      innerRadius = std::min(innerRadius, Limits::COORDINATE);
      continue;
    }
    const PlacedConvex placed(part, btTransform::getIdentity());
    btVector3 lower = Zero();
    btVector3 upper = Zero();
    for (int axis = 0; axis < (planar ? 2 : 3); ++axis) {
      const btVector3 direction = btMatrix3x3::getIdentity()[axis];
      lower[axis] = placed.Support(-direction)[axis] - part.radius;
      upper[axis] = placed.Support(direction)[axis] + part.radius;
      innerRadius = std::min(innerRadius, (upper[axis] - lower[axis]) / 2);
    }
    part.bounds = Box::FromMM(lower, upper);
    rollingRadius = std::max(rollingRadius, FindRollingRadius(part, planar));
    Merge(&part == parts.data() ? part.bounds : bounds, part.bounds, bounds);
  }
}

void Geometry::ShiftParts(const btVector3& shift) {
  for (Convex& part : parts) {
    for (Convex::Corner& corner : part.corners) {
      corner.point += Vector2(shift.x(), shift.y());
    }
    if (part.kind != Convex::POLYGON) {
      part.frame.getOrigin() += shift;
      part.framed = true;
    }
  }
}

void Geometry::WeighParts(const MassProperties& mass, bool planar) {
  const float size = bounds.Lengths().length();
  // A symmetric shape keeps its origin exactly.
  if (mass.centre.length() > 1e-5F * size) {
    centreOfMass = FromBullet(mass.centre);
    ShiftParts(-mass.centre);
    MeasureParts(planar);
  }
  outerRadius = (bounds.Center().absolute() + bounds.Extents()).length();
  const bool ball = parts.size() == 1 && (parts[0].IsBall() || parts[0].corners.size() == 1);
  outerRadius = ball ? parts[0].radius : outerRadius;
  spinRadius = ball ? 0 : outerRadius;

  // The inertia is in units of the squared size. It is never quite 0, so that its inverse neither overflows nor spins a
  // needle without limit. A speck that is smaller than the contact tolerances would be set spinning by them, so it gets
  // the inertia of a larger body.
  const float unit = std::max(size * size, 1e-4F);
  const float least = size < SMALLEST_TURNING_SIZE ? SMALLEST_TURNING_SIZE * SMALLEST_TURNING_SIZE / unit : 1e-6F;
  btMatrix3x3 scaled = mass.inertia * (1 / unit) + btMatrix3x3::getIdentity() * least;
  // Rounding must not make a shape that is symmetric from front to back wobble as it spins about z.
  if (std::abs(scaled[0][2]) + std::abs(scaled[1][2]) < 1e-5F * scaled[2][2]) {
    scaled[0][2] = scaled[1][2] = scaled[2][0] = scaled[2][1] = 0;
  }
  inverseInertia = (planar ? btMatrix3x3(0, 0, 0, 0, 0, 0, 0, 0, 1 / scaled[2][2]) : scaled.inverse()) * (1 / unit);
  inertia = scaled * unit;
  if (!planar) {
    btMatrix3x3 axes;
    scaled.diagonalize(axes, 1e-5F, 20);
    middleInertia = FindMiddleMoment({scaled[0][0], scaled[1][1], scaled[2][2]}) * unit;
  }
}

// As in Bullet, the shape's centre of mass is its origin.
void Geometry::WeighBulletShape(const btCollisionShape& shape, bool planar) {
  spinRadius = outerRadius = std::max((bounds.Center().absolute() + bounds.Extents()).length(), SMALLEST_SIZE);
  btVector3 moments = Zero();
  if (!shape.isNonMoving()) {
    shape.calculateLocalInertia(1, moments);
  }
  // The mean squares of x, y and z, which are what a scale multiplies.
  const btVector3 scale = ToBullet(recipe.scale);
  btVector3 squares = (Splat(moments.dot(Splat(0.5F))) - moments) * scale * scale;
  squares.setMin(Splat(outerRadius * outerRadius));
  SetInertia(Splat(squares.dot(Splat(1))) - squares, planar);
}

void Geometry::SetInertia(const btVector3& moments, bool planar) {
  const auto invert = [](float moment) { return moment > 1e-12F ? 1 / moment : 0; };
  const btVector3 inverse(planar ? 0 : invert(moments.x()), planar ? 0 : invert(moments.y()), invert(moments.z()));
  inverseInertia = btMatrix3x3::getIdentity().scaled(inverse);
  inertia = btMatrix3x3::getIdentity().scaled(moments);
  middleInertia = inverse[inverse.minAxis()] > 0 ? FindMiddleMoment(moments) : 0;
}

std::shared_ptr<const Geometry> GeometryCache::Get(const GeometryRecipe& recipe) {
  StateHash hash;
  hash.Add(recipe.shape.GetHash() + recipe.primitive.type);
  hash.Add(recipe.primitive.size);
  hash.Add(recipe.scale);
  hash.Add(std::bit_cast<std::uint32_t>(recipe.primitive.radius));
  if (mKnown.size() >= mSweepAt) {
    std::erase_if(mKnown, [](const auto& entry) { return entry.second.expired(); });
    mSweepAt = 2 * mKnown.size() + 64;
  }
  std::weak_ptr<const Geometry>& known = mKnown[hash.Value()];
  std::shared_ptr<const Geometry> geometry = known.lock();
  if (!geometry || geometry->recipe != recipe) {
    known = geometry = std::make_shared<Geometry>(recipe, mPlanar);
  }
  return geometry;
}

}  // namespace DaliDynamics::Internal
