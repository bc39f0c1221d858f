#include "shading.h"

#include <iterator>

namespace DaliDynamics::Cairo {
namespace {

constexpr Vector3 TOWARD_LIGHT{-0.36F, -0.8F, 0.48F};

// Toward white for a positive amount, and toward a bluish black for a negative one.
Vector4 Lighten(const Vector4& color, float amount) {
  const Vector4 goal = amount > 0 ? Color::WHITE : Vector4(0.04F, 0.03F, 0.16F, 1);
  const float share = std::abs(amount);
  return {std::lerp(color.r, goal.r, share), std::lerp(color.g, goal.g, share), std::lerp(color.b, goal.b, share),
          color.a};
}

Vector4 Lit(const Vector4& color, const Vector3& normal) {
  return Lighten(color, 0.42F * (normal.Dot(TOWARD_LIGHT) - TOWARD_LIGHT.z));
}

// Anti-aliasing leaves a seam between faces that share an edge. A hairline closes it, unless it would show through.
Figure Facet(const std::vector<Vector2>& corners, const Vector4& color) {
  return {{ContourThrough(corners)}, color, color.a == 1 ? color : Color::TRANSPARENT, 0.7F, true};
}

// Shades a smooth solid with successively smaller and lighter copies of its silhouette. Such bands, unlike a gradient,
// use few of a GIF's colours.
void ShadeSmooth(const std::vector<Vector2>& silhouette, const Vector2& center, const Vector4& color,
                 Drawing& drawing) {
  drawing.emplace_back(Figure{{ContourThrough(silhouette)}, color.a == 1 ? Lighten(color, -0.26F) : color});
  if (color.a < 1) {
    return;
  }
  float radius = std::numeric_limits<float>::max();
  for (const Vector2& point : silhouette) {
    radius = std::min(radius, (point - center).Length());
  }
  for (const auto& [scale, light] : {std::pair(0.84F, 0.0F), std::pair(0.24F, 0.4F)}) {
    const Vector2 shifted = center + TOWARD_LIGHT.GetVectorXY() * (radius * (1 - scale) * (0.4F + 0.8F * scale));
    std::vector<Vector2> band = silhouette;
    for (Vector2& point : band) {
      point = shifted + (point - center) * scale;
    }
    drawing.emplace_back(Figure{{ContourThrough(band)}, Lighten(color, light)});
  }
}

}  // namespace

std::vector<Vector2> ProjectFace(const Face& face, const Projection& projection) {
  std::vector<Vector2> projected;
  projected.reserve(face.size());
  for (const Vector3& point : projection.CutAtNearPlane(face)) {
    projected.push_back(projection.Project(point));
  }
  return projected;
}

std::vector<Vector2> Silhouette(const Solid& solid, const Projection& projection) {
  if (solid.isSheet) {
    return ProjectFace(solid.points, projection);
  }
  std::vector<Vector2> points;
  for (const Face& face : solid.faces) {
    std::ranges::copy(ProjectFace(face, projection), std::back_inserter(points));
  }
  if (solid.faces.empty()) {
    for (const Vector3& point : solid.points) {
      if (!projection.IsTooNear(point)) {
        points.push_back(projection.Project(point));
      }
    }
  }
  return WrapOutline(std::move(points));
}

std::vector<Contour> OutlineSolid(const Solid& solid, const std::vector<Vector2>& silhouette,
                                  const Projection& projection) {
  std::vector<Contour> contours;
  contours.reserve(solid.rings.size());
  for (const Face& ring : solid.rings) {
    contours.push_back(ContourThrough(ProjectFace(ring, projection)));
  }
  if (contours.empty()) {
    contours.push_back(ContourThrough(silhouette));
  }
  return contours;
}

void Shade(const Solid& solid, const std::vector<Vector2>& silhouette, const Vector4& color,
           const Projection& projection, Drawing& drawing) {
  const Vector3 center = MeanOf(solid.points);
  if (solid.faces.empty()) {
    ShadeSmooth(silhouette, projection.Project(center), color, drawing);
  }
  for (const Face& face : solid.faces) {
    constexpr float THINNEST = 1e-3F;
    Vector3 normal = NormalOf(face);
    normal *= projection.Facing(face[0], normal) < 0 ? -1 : 1;
    const bool facesOutward = solid.isSheet || normal.Dot(face[0] - center) > -THINNEST;
    if (facesOutward && projection.Facing(face[0], normal) > THINNEST) {
      Figure facet = Facet(ProjectFace(face, projection), Lit(color, normal));
      facet.contours = solid.rings.empty() ? facet.contours : OutlineSolid(solid, {}, projection);
      drawing.emplace_back(std::move(facet));
    }
  }
}

}  // namespace DaliDynamics::Cairo
