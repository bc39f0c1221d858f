#include <dali-dynamics/internal/geometry/outline.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

namespace DaliDynamics::Internal {
namespace {

using Ring = std::vector<std::size_t>;

// Twice the signed area of a triangle.
double Turn(const Vector2& a, const Vector2& b, const Vector2& c) {
  return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

bool SegmentsMeet(const Vector2& a, const Vector2& b, const Vector2& c, const Vector2& d) {
  return std::max(a.x, b.x) >= std::min(c.x, d.x) && std::max(c.x, d.x) >= std::min(a.x, b.x) &&
         std::max(a.y, b.y) >= std::min(c.y, d.y) && std::max(c.y, d.y) >= std::min(a.y, b.y) &&
         Turn(a, b, c) * Turn(a, b, d) <= 0 && Turn(c, d, a) * Turn(c, d, b) <= 0;
}

bool CrossesItself(const Outline& outline) {
  const std::size_t count = outline.size();
  for (std::size_t i = 0; i + 2 < count; ++i) {
    for (std::size_t j = i + 2; j < count - (i == 0 ? 1 : 0); ++j) {
      if (SegmentsMeet(outline[i], outline[i + 1], outline[j], outline[(j + 1) % count])) {
        return true;
      }
    }
  }
  return false;
}

bool IsEar(const Outline& outline, const Ring& ring, std::size_t previous, std::size_t tip, std::size_t next) {
  const Vector2 a = outline[previous];
  const Vector2 b = outline[tip];
  const Vector2 c = outline[next];
  return Turn(a, b, c) > 0 && std::none_of(ring.begin(), ring.end(), [&](std::size_t other) {
           const Vector2 point = outline[other];
           return Turn(c, a, point) >= 0 && Turn(a, b, point) >= 0 && Turn(b, c, point) >= 0 && other != previous &&
                  other != tip && other != next;
         });
}

std::vector<Ring> ClipEars(const Outline& outline) {
  Ring ring(outline.size());
  std::iota(ring.begin(), ring.end(), 0);
  std::vector<Ring> triangles;
  std::size_t at = 0;
  for (std::size_t misses = 0; ring.size() > 2 && misses < ring.size(); at = (at + 1) % ring.size()) {
    const std::size_t previous = ring[(at + ring.size() - 1) % ring.size()];
    const std::size_t next = ring[(at + 1) % ring.size()];
    if (IsEar(outline, ring, previous, ring[at], next)) {
      triangles.push_back({previous, ring[at], next});
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(at));
      misses = 0;
    } else {
      ++misses;
    }
  }
  return triangles;
}

// Joins parts across every diagonal whose removal leaves both its ends convex.
void JoinParts(const Outline& outline, std::vector<Ring>& parts) {
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> owners;
  const auto claimEdges = [&](const Ring& ring, std::size_t owner) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      owners[{ring[i], ring[(i + 1) % ring.size()]}] = owner;
    }
  };
  for (std::size_t part = 0; part < parts.size(); ++part) {
    claimEdges(parts[part], part);
  }
  for (const auto& [edge, owner] : owners) {
    const auto across = owners.find({edge.second, edge.first});
    if (edge.first > edge.second || across == owners.end() || parts[owner].size() < 3) {
      continue;
    }
    const std::size_t keeper = owner;
    Ring& one = parts[keeper];
    Ring& two = parts[across->second];
    std::rotate(one.begin(), std::find(one.begin(), one.end(), edge.second), one.end());
    std::rotate(two.begin(), std::find(two.begin(), two.end(), edge.first), two.end());
    if (Turn(outline[one[one.size() - 2]], outline[edge.first], outline[two[1]]) >= 0 &&
        Turn(outline[two[two.size() - 2]], outline[edge.second], outline[one[1]]) >= 0) {
      one.insert(one.end(), two.begin() + 1, two.end() - 1);
      claimEdges(two, keeper);
      two.clear();
    }
  }
}

}  // namespace

Outline WrapPoints(std::vector<Vector2> points) {
  std::sort(points.begin(), points.end(),
            [](const Vector2& a, const Vector2& b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() < 3) {
    return points;
  }
  Outline hull;
  for (int side = 0; side < 2; ++side) {
    const std::size_t start = hull.size();
    for (const Vector2& point : points) {
      while (hull.size() >= start + 2 && Turn(hull[hull.size() - 2], hull.back(), point) <= 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

std::vector<Outline> SplitIntoConvex(Outline outline) {
  outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
  if (outline.size() > 1 && outline.front() == outline.back()) {
    outline.pop_back();
  }
  double area = 0;
  for (std::size_t i = 2; i < outline.size(); ++i) {
    area += Turn(outline[0], outline[i - 1], outline[i]);
  }
  if (area == 0 || CrossesItself(outline)) {
    return {};
  }
  if (area < 0) {
    std::reverse(outline.begin(), outline.end());
  }
  std::vector<Ring> rings = ClipEars(outline);
  JoinParts(outline, rings);
  std::vector<Outline> parts;
  for (const Ring& ring : rings) {
    if (!ring.empty()) {
      Outline part(ring.size());
      std::transform(ring.begin(), ring.end(), part.begin(), [&](std::size_t index) { return outline[index]; });
      parts.push_back(WrapPoints(std::move(part)));
    }
  }
  return parts;
}

}  // namespace DaliDynamics::Internal
