#include <dali-dynamics/internal/common/state-hash.h>
#include <dali-dynamics/internal/geometry/convex-decomposer.h>
#include <dali-dynamics/internal/geometry/geometry.h>
#include <dali-dynamics/internal/geometry/mass-properties.h>
#include <dali-dynamics/public-api/limits.h>

namespace DaliDynamics::Internal {
namespace {

constexpr std::size_t MOST_PARTS_WITHOUT_TREE = 8;
constexpr float SMALLEST_SIZE = 0.01F;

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

}  // namespace

Geometry::Geometry(GeometryRecipe source, bool planar) : recipe(std::move(source)) {
  ConvexDecomposer decomposer(planar);
  if (const ShapeData* shape = Peek<ShapeData>(recipe.shape)) {
    decomposer.Add(*shape, MakeScaling(recipe.scale, shape->extents, planar));
  } else {
    decomposer.Add(recipe.primitive, MakeScaling(recipe.scale, {Vector3::ZERO, recipe.primitive.size / 2}, planar));
  }
  if (decomposer.parts.empty()) {
    decomposer.Add({DynamicsShape::SPHERE, Vector3::ONE * SMALLEST_SIZE, SMALLEST_SIZE / 2},
                   btTransform::getIdentity());
  }
  parts = std::move(decomposer.parts);
  MeasureParts(planar);
  WeighParts(planar);
  BuildTree();
}

void Geometry::BuildTree() {
  if (parts.size() > MOST_PARTS_WITHOUT_TREE) {
    mTree = std::make_unique<btDbvt>();
    for (std::size_t part = 0; part < parts.size(); ++part) {
      btDbvtNode* leaf = mTree->insert(parts[part].bounds, nullptr);
      leaf->dataAsInt = static_cast<int>(part);
      Rebalance(*leaf);
    }
  }
}

Geometry::Geometry(std::span<const Wall> walls)
    : innerRadius(Limits::COORDINATE),
      bounds(Box::FromCE(Zero(), Zero())),
      inverseInertia(btMatrix3x3::getIdentity()),
      mEnclosure(true) {
  for (const Wall& wall : walls) {
    Convex& part = parts.emplace_back();
    part.kind = Convex::WALL;
    part.half = ToBullet(wall.normal);
    part.frame.setOrigin(ToBullet(wall.point));
    part.bounds = bounds;
  }
}

bool Geometry::WallsReach(const Box& box) const {
  return std::any_of(parts.begin(), parts.end(), [&box](const Convex& wall) {
    return (box.Center() - wall.frame.getOrigin()).dot(wall.half) <= box.Extents().dot(wall.half.absolute());
  });
}

void Geometry::MeasureParts(bool planar) {
  innerRadius = UNBOUNDED;
  for (Convex& part : parts) {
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

void Geometry::WeighParts(bool planar) {
  const MassProperties mass = MeasureMass(parts).value_or(MeasureMass(bounds));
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

  // In units of the size, and never quite 0, so that the inverse neither overflows nor spins a needle without end.
  const float unit = std::max(size * size, 1e-4F);
  btMatrix3x3 scaled = mass.inertia * (1 / unit) + btMatrix3x3::getIdentity() * 1e-6F;
  inverseInertia = (planar ? btMatrix3x3(0, 0, 0, 0, 0, 0, 0, 0, 1 / scaled[2][2]) : scaled.inverse()) * (1 / unit);
  if (!planar) {
    inertia = scaled * unit;
    btMatrix3x3 axes;
    scaled.diagonalize(axes, 1e-5F, 20);
    std::array moments{scaled[0][0], scaled[1][1], scaled[2][2]};
    std::ranges::sort(moments);
    middleInertia = moments[2] > 1.001F * moments[0] ? moments[1] * unit : 0;
  }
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
