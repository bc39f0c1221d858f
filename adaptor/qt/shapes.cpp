#include "shapes.h"

#include "../common/refusal.h"

namespace DaliDynamics::Quick {
namespace {

constexpr const char* SHAPE = "BodyShape";
constexpr float DEPTH = 1;  // a planar world ignores it

float RequireLength(qreal length) {
  Adaptor::RequireRange(SHAPE, "it", length, 0, Limits::COORDINATE);
  return ToFloat(length);
}

}  // namespace

void BodyShape::SetOffset(const QPointF& offset) {
  Change(this, "offset", [&] {
    Adaptor::RequireRange(SHAPE, "x", offset.x(), -Limits::COORDINATE, Limits::COORDINATE);
    Adaptor::RequireRange(SHAPE, "y", offset.y(), -Limits::COORDINATE, Limits::COORDINATE);
    mOffset = offset;
    Q_EMIT changed();
  });
}

void BodyShape::SetRotation(qreal degrees) {
  Change(this, "rotation", [&] {
    Adaptor::RequireRange(SHAPE, "it", degrees, -Limits::COORDINATE, Limits::COORDINATE);
    mRotation = degrees;
    Q_EMIT changed();
  });
}

std::optional<DynamicsShape::Part> BodyShape::GetPart() const {
  if (!mShape) {
    return std::nullopt;
  }
  const Quaternion turn(Degree(ToFloat(mRotation)), Vector3::ZAXIS);
  return DynamicsShape::Part{mShape, ToVector(mOffset) + turn.Rotate(mCenter), turn};
}

void BodyShape::Keep(const DynamicsShape& shape, const Vector3& center) {
  mShape = shape;
  mCenter = center;
}

void BodyShape::Take(const DynamicsShape& shape, const Vector3& center) {
  Keep(shape, center);
  Q_EMIT changed();
}

void BodyShape::TakeRings(const std::vector<std::vector<Vector2>>& rings, Qt::FillRule rule) {
  const auto varies = [&rings](float Vector2::* axis) {
    return std::ranges::any_of(rings, [&](const std::vector<Vector2>& ring) {
      return std::ranges::any_of(ring, [&](const Vector2& point) { return point.*axis != ring[0].*axis; });
    });
  };
  const DynamicsShape::FillRule fill = rule == Qt::OddEvenFill ? DynamicsShape::EVEN_ODD : DynamicsShape::NON_ZERO;
  Take(varies(&Vector2::x) && varies(&Vector2::y) ? DynamicsShape::NewOutline(rings, DEPTH, fill) : DynamicsShape());
}

void BoxShape::Apply(const Values& values) {
  const Vector3 size(RequireLength(values.width), RequireLength(values.height), DEPTH);
  const float radius = RequireLength(values.radius);
  if (size.x == 0 || size.y == 0) {
    Take({});
  } else {
    Take(radius > 0 ? DynamicsShape::NewRoundedRectangle(size, radius) : DynamicsShape::NewCube(size),
         Vector3(size.GetVectorXY() / 2));
  }
}

void CircleShape::Apply(const Values& values) {
  const float radius = RequireLength(values.radius);
  Take(radius > 0 ? DynamicsShape::NewSphere(radius) : DynamicsShape());
}

void ChainShape::Apply(const Values& values) {
  const std::vector<Vector2> points = ToVectors(values.points);
  const bool hasLength = std::ranges::adjacent_find(points, std::not_equal_to()) != points.end();
  Take(hasLength ? DynamicsShape::NewChain(points, DEPTH) : DynamicsShape());
}

void PathShape::Apply(const Values& values) {
  Adaptor::RequireRange(SHAPE, "it", values.fillRule, Qt::OddEvenFill, Qt::WindingFill);
  Adaptor::RequireRange(SHAPE, "it", values.tolerance, 1e-3, Limits::COORDINATE);
  if (values.path.isEmpty()) {
    Take({});
  } else {
    TakeRings(DynamicsShape::FlattenSvgPath(values.path.toStdString(), ToFloat(values.tolerance)), values.fillRule);
  }
}

}  // namespace DaliDynamics::Quick
