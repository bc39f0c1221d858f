#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/geometry/draw-shapes.h>

#include <tuple>

namespace DaliDynamics::Internal {
namespace {

btVector3 AlongX(float length = 1) { return {length, 0, 0}; }
btVector3 AlongY(float length = 1) { return {0, length, 0}; }
btVector3 AlongZ(float length = 1) { return {0, 0, length}; }
btVector3 InPlane(const Vector2& point) { return {point.x, point.y, 0}; }

// A rectangle with half-sides along two unit vectors, padded by a radius.
void DrawRoundedRectangle(Sketch& sketch, const btVector3& centre, btVector3 first, btVector3 second, Vector2 half,
                          float radius) {
  for (int quarter = 0; quarter < 4; ++quarter) {
    const btVector3 corner = centre + first * half.x + second * half.y;
    sketch.AddArc({corner, first, second, radius, 0, SIMD_HALF_PI});
    sketch.AddLine(corner + second * radius, corner + second * radius - first * (2 * half.x));
    first = std::exchange(second, -first);
    std::swap(half.x, half.y);
  }
}

void DrawPolygon(Sketch& sketch, const Convex& polygon) {
  const auto& corners = polygon.corners;
  if (corners.size() == 1) {
    const btVector3 centre = InPlane(corners[0].point);
    sketch.AddArc({centre, AlongX(), AlongY(), polygon.radius});
    if (!sketch.coarse) {
      sketch.AddLine(centre, centre + AlongX(polygon.radius));  // shows its spin
    }
    return;
  }
  for (std::size_t at = 0; at < corners.size(); ++at) {
    const Convex::Corner& next = corners[(at + 1) % corners.size()];
    const btVector3 normal = InPlane(corners[at].normal);
    const btVector3 along = AlongZ().cross(normal);
    const btVector3 turned = InPlane(next.normal);
    sketch.AddLine(InPlane(corners[at].point) + normal * polygon.radius, InPlane(next.point) + normal * polygon.radius);
    sketch.AddArc({InPlane(next.point), normal, along, polygon.radius, 0,
                   std::abs(Elementary::Atan2(turned.dot(along), turned.dot(normal)))});
  }
}

void DrawRound(Sketch& sketch, const Convex& round) {
  const float radius = round.radius + round.rounding;
  const float half = round.half.y();
  DrawRoundedRectangle(sketch, Zero(), AlongX(), AlongY(), {0, half}, radius);
  DrawRoundedRectangle(sketch, Zero(), AlongZ(), AlongY(), {0, half}, radius);
  sketch.AddArc({AlongY(half), AlongX(), AlongZ(), radius});
  if (half > 0) {
    sketch.AddArc({AlongY(-half), AlongX(), AlongZ(), radius});
  }
}

void DrawPrism(Sketch& sketch, const Convex& prism) {
  const btVector3& half = prism.half;
  const btVector3 depth = AlongZ(half.z());
  for (const btVector3& centre : {depth, -depth}) {
    DrawRoundedRectangle(sketch, centre, AlongX(), AlongY(), {half.x(), half.y()}, prism.rounding);
  }
  const float inset = prism.rounding * SIMDSQRT12;
  for (const Vector2& sign : {Vector2(1, 1), Vector2(-1, 1), Vector2(-1, -1), Vector2(1, -1)}) {
    const btVector3 edge(sign.x * (half.x() + inset), sign.y * (half.y() + inset), 0);
    sketch.AddLine(edge - depth, edge + depth);
  }
}

void DrawCone(Sketch& sketch, const Convex& cone) {
  const Sketch::Arc rim{AlongY(-cone.half.y()), AlongX(), AlongZ(), cone.half.x()};
  sketch.AddArc(rim);
  for (const float quarter : {0.0F, 1.0F, 2.0F, 3.0F}) {
    sketch.AddLine(rim.At(quarter * SIMD_HALF_PI), AlongY(cone.half.y()));
  }
}

void DrawHull(Sketch& sketch, const Hull& hull) {
  for (const Hull::Face& face : hull.faces) {
    const auto ring = hull.Ring(face);
    for (std::size_t at = 0; at < ring.size(); ++at) {
      const btVector3& from = ring[at];
      const btVector3& to = ring[(at + 1) % ring.size()];
      // The adjacent face has the same edge reversed, so only one direction is drawn.
      if (std::tie(from.x(), from.y(), from.z()) < std::tie(to.x(), to.y(), to.z())) {
        sketch.AddLine(from, to);
      }
    }
  }
}

// Draws the part's silhouette as seen along each axis.
void DrawSilhouettes(Sketch& sketch, const Convex& part) {
  constexpr int CORNERS = 24;
  const PlacedConvex placed(part, btTransform::getIdentity());
  const btMatrix3x3& axes = btMatrix3x3::getIdentity();
  for (int axis = 0; axis < 3; ++axis) {
    const Sketch::Arc directions{Zero(), axes[axis], axes[(axis + 1) % 3], 1};
    const auto corner = [&](int at) {
      return placed.Support(directions.At(SIMD_2_PI * static_cast<float>(at) / CORNERS));
    };
    for (int at = 0; at < CORNERS; ++at) {
      sketch.AddLine(corner(at), corner(at + 1));
    }
  }
}

void DrawPolygonNormals(Sketch& sketch, const Convex& polygon) {
  const auto& corners = polygon.corners;
  const auto add = [&](const btVector3& point, const btVector3& normal) {
    sketch.AddNormal(point + normal * polygon.radius, normal);
  };
  if (corners.size() == 1) {
    for (const btVector3& normal : {AlongX(), AlongY(), -AlongX(), -AlongY()}) {
      add(InPlane(corners[0].point), normal);
    }
    return;
  }
  for (std::size_t at = 0; at < corners.size(); ++at) {
    add(InPlane(corners[at].point + corners[(at + 1) % corners.size()].point) / 2, InPlane(corners[at].normal));
    if (corners.size() == 2) {
      add(InPlane(corners[at].point), InPlane(corners[at].normal).cross(AlongZ()));  // a capsule's cap
    }
  }
}

void DrawPartNormals(Sketch& sketch, const Convex& part) {
  const btVector3& half = part.half;
  if (part.kind == Convex::POLYGON) {
    DrawPolygonNormals(sketch, part);
  } else if (part.kind == Convex::HULL) {
    for (const Hull::Face& face : part.hull->faces) {
      btVector3 sum = Zero();
      for (const btVector3& corner : part.hull->Ring(face)) {
        sum += corner;
      }
      sketch.AddNormal(sum / static_cast<float>(face.count), face.normal);
    }
  } else if (part.kind == Convex::CONE) {
    sketch.AddNormal(AlongY(-half.y()), -AlongY());
    for (const btVector3& outward : {AlongX(), AlongZ(), -AlongX(), -AlongZ()}) {
      sketch.AddNormal(outward * (half.x() / 2), outward * (2 * half.y()) + AlongY(half.x()));
    }
  } else {
    const float padding = part.radius + part.rounding;
    const btVector3 reach = half + btVector3(padding, padding, part.kind == Convex::ROUND ? padding : 0);
    for (const btVector3& normal : {AlongX(), AlongY(), AlongZ(), -AlongX(), -AlongY(), -AlongZ()}) {
      sketch.AddNormal(normal * reach, normal);
    }
  }
}

}  // namespace

void DrawPart(Sketch& sketch, const Convex& part, const btTransform& pose, const Vector4& color) {
  sketch.Use(color, PlacedConvex(part, pose).toWorld);
  switch (part.kind) {
    case Convex::POLYGON:
      return DrawPolygon(sketch, part);
    case Convex::ROUND:
      return DrawRound(sketch, part);
    case Convex::PRISM:
      return DrawPrism(sketch, part);
    case Convex::CONE:
      return DrawCone(sketch, part);
    case Convex::HULL:
      return DrawHull(sketch, *part.hull);
    case Convex::IMPLICIT:
      sketch.Use(color, pose);
      return DrawSilhouettes(sketch, part);
    case Convex::WALL:  // a wall is infinite, so it has no outline to draw
      return;
  }
}

void DrawOutline(Sketch& sketch, const Geometry& geometry, const btTransform& pose, const Vector4& color) {
  geometry.ForEachPart([&](std::uint32_t part) { DrawPart(sketch, geometry.parts[part], pose, color); });
}

void DrawNormals(Sketch& sketch, const Geometry& geometry, const btTransform& pose) {
  geometry.ForEachPart([&](std::uint32_t number) {
    if (const Convex& part = geometry.parts[number]; part.kind != Convex::IMPLICIT && part.kind != Convex::WALL) {
      sketch.Use(DebugColor::NORMAL, PlacedConvex(part, pose).toWorld);
      DrawPartNormals(sketch, part);
    }
  });
}

void DrawBounds(Sketch& sketch, const Geometry& geometry, const btTransform& pose) {
  sketch.Use(DebugColor::BOUNDS);
  sketch.AddBox(geometry.BoundsAt(pose));
}

}  // namespace DaliDynamics::Internal
