#include <dali-dynamics/internal/collision/collide.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// Points on A's core, each with the separation to B's core in its fourth component.
using Candidates = boost::container::static_vector<btVector3, 2 * Feature::MOST_POINTS + 2>;

btVector3 WithSeparation(btVector3 point, float separation) {
  point.setW(separation);
  return point;
}

// Keeps the part of a polygon or a segment that lies behind a plane.
void ClipByPlane(const Candidates& ring, const btVector3& origin, const btVector3& outward, Candidates& kept) {
  kept.clear();
  const btVector3* previous = &ring.back();
  float previousHeight = (*previous - origin).dot(outward);
  for (const btVector3& point : ring) {
    const float height = (point - origin).dot(outward);
    // A segment's one edge must not be crossed twice.
    const bool crosses = (height > 0) != (previousHeight > 0) && (ring.size() > 2 || &point != ring.data());
    if (crosses && kept.size() + 2 < Candidates::static_capacity) {
      kept.push_back(previous->lerp(point, previousHeight / (previousHeight - height)));
    }
    if (height <= 0 && kept.size() + 2 < Candidates::static_capacity) {
      kept.push_back(point);
    }
    previous = &point;
    previousHeight = height;
  }
}

void ClipByFace(const Feature& face, const Feature& incident, const btVector3& normal, bool faceIsA,
                Candidates& found) {
  const auto& ring = face.points;
  const btVector3 up = normal.triple(ring[1] - ring[0], ring[ring.size() * 2 / 3] - ring[0]) < 0 ? -normal : normal;
  Candidates first(incident.points.begin(), incident.points.end());
  Candidates second;
  Candidates* clipped = &first;
  Candidates* spare = &second;
  for (std::size_t i = 0; i < ring.size() && !clipped->empty(); ++i) {
    ClipByPlane(*clipped, ring[i], (ring[i + 1 < ring.size() ? i + 1 : 0] - ring[i]).cross(up), *spare);
    std::swap(clipped, spare);
  }
  const btVector3 heights = face.normal / std::abs(face.normal.dot(normal));
  for (const btVector3& point : *clipped) {
    const float separation = (point - ring[0]).dot(heights);
    found.push_back(WithSeparation(faceIsA ? point - normal * separation : point, separation));
  }
}

void ClipParallelEdges(const Feature& ofA, const Feature& ofB, const btVector3& normal, Candidates& found) {
  const btVector3 edge = ofA.points[1] - ofA.points[0];
  const btVector3 other = ofB.points[1] - ofB.points[0];
  const btVector3 along = edge - normal * edge.dot(normal);
  if (edge.cross(other).length2() > 0.01F * edge.length2() * other.length2() ||
      along.length2() < 0.5F * edge.length2()) {
    return;
  }
  Candidates ends(ofB.points.begin(), ofB.points.end());
  Candidates clipped;
  ClipByPlane(ends, ofA.points[0], -along, clipped);
  if (!clipped.empty()) {
    ClipByPlane(clipped, ofA.points[1], along, ends);
    for (const btVector3& point : ends) {
      const btVector3 onA = ofA.points[0] + edge * ((point - ofA.points[0]).dot(along) / along.length2());
      found.push_back(WithSeparation(onA, (point - onA).dot(normal)));
    }
  }
}

// Reduces the points to four: the deepest, the one farthest from it, and the farthest on each side of the line between
// those two.
void KeepFour(Candidates& found, const btVector3& normal) {
  const auto best = [&found](const auto& score) {
    return *std::max_element(found.begin(), found.end(),
                             [&score](const auto& a, const auto& b) { return score(a) < score(b); });
  };
  const btVector3 deepest = best([](const btVector3& point) { return -point.w(); });
  const btVector3 opposite = best([&](const btVector3& point) { return point.distance2(deepest); });
  const btVector3 sideways = (opposite - deepest).cross(normal);
  const btVector3 left = best([&](const btVector3& point) { return point.dot(sideways); });
  const btVector3 right = best([&](const btVector3& point) { return -point.dot(sideways); });
  found.clear();
  for (const btVector3& point : {deepest, opposite, left, right}) {
    if (std::find(found.begin(), found.end(), point) == found.end()) {
      found.push_back(point);
    }
  }
}

void Conclude(Candidates& found, const Axis& axis, float radiusA, float radiusB, const btVector3& between,
              float speculativeDistance, Manifold& manifold) {
  const float radii = radiusA + radiusB;
  found.erase(std::remove_if(found.begin(), found.end(),
                             [&](const btVector3& point) { return point.w() > speculativeDistance + radii; }),
              found.end());
  if (std::none_of(found.begin(), found.end(),
                   [&](const btVector3& point) { return point.w() < axis.separation + CONTACT_TOLERANCE; })) {
    found.push_back(WithSeparation(axis.nearest, axis.separation));
  }
  if (found.size() > manifold.points.size()) {
    KeepFour(found, axis.normal);
  }
  for (const btVector3& point : found) {
    manifold.AddPoint(FromBullet(point + axis.normal * radiusA), point.w() - radii, FromBullet(between));
  }
}

}  // namespace

void ClipFeatures(const PlacedConvex& a, const PlacedConvex& b, const Axis& axis, const btVector3& between,
                  float speculativeDistance, Manifold& manifold) {
  const btVector3& normal = axis.normal;
  const Feature ofA = a.FeatureToward(normal);
  const Feature ofB = b.FeatureToward(-normal);
  const float facingA = ofA.points.size() > 2 ? ofA.normal.dot(normal) : 0;
  const float facingB = ofB.points.size() > 2 ? -ofB.normal.dot(normal) : 0;
  Candidates found;
  if (ofA.points.size() == 1) {
    found.push_back(WithSeparation(ofA.points[0], axis.separation));
  } else if (ofB.points.size() == 1) {
    found.push_back(WithSeparation(ofB.points[0] - normal * axis.separation, axis.separation));
  } else if (facingA > 0.5F && facingA >= facingB) {
    ClipByFace(ofA, ofB, normal, true, found);
  } else if (facingB > 0.5F) {
    ClipByFace(ofB, ofA, normal, false, found);
  } else if (ofA.points.size() == 2 && ofB.points.size() == 2) {
    ClipParallelEdges(ofA, ofB, normal, found);
  }
  Axis deepest = axis;
  if (a.convex.IsBox() && b.convex.IsBox() && !found.empty()) {
    // Boxes have no curved surface that clipping could miss, so the deepest clipped point is the deepest of all.
    deepest.nearest = *std::min_element(found.begin(), found.end(),
                                        [](const auto& one, const auto& two) { return one.w() < two.w(); });
    deepest.separation = deepest.nearest.w();
  }
  Conclude(found, deepest, a.convex.radius, b.convex.radius, between, speculativeDistance, manifold);
}

void ClipAgainstWall(const btVector3& normal, const btVector3& origin, const PlacedConvex& b, float speculativeDistance,
                     Manifold& manifold) {
  const auto project = [&](const btVector3& point) {
    const float separation = (point - origin).dot(normal);
    return WithSeparation(point - normal * separation, separation);
  };
  const btVector3 deepest = project(b.Support(-normal));
  manifold.normal = FromBullet(normal);
  manifold.separation = deepest.w() - b.convex.radius;
  if (manifold.separation <= speculativeDistance) {
    const Feature feature = b.FeatureToward(-normal);
    Candidates found;
    std::transform(feature.points.begin(), feature.points.end(), std::back_inserter(found), project);
    Conclude(found, {normal, deepest.w(), deepest}, 0, b.convex.radius, Zero(), speculativeDistance, manifold);
  }
}

}  // namespace DaliDynamics::Internal
