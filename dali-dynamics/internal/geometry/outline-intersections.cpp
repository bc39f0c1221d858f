#include <dali-dynamics/internal/geometry/outline.h>
#include <dali-dynamics/internal/geometry/part-tree.h>

#include <optional>

namespace DaliDynamics::Internal {
namespace {

struct RingEdge {
  Vector2 from;
  Vector2 to;
  std::size_t next;
};

// Whether some of a box may lie to the left of a line, or on it.
bool ReachesLeftOf(const Box& box, const Vector2& from, const Vector2& to) {
  return Turn(from, to,
              {(to.y > from.y ? box.Mins() : box.Maxs()).x(), (to.x > from.x ? box.Maxs() : box.Mins()).y()}) >= 0;
}

// The boxes of the two edges must overlap.
std::optional<Vector2> FindIntersection(const RingEdge& one, const RingEdge& two) {
  const double before = Turn(one.from, one.to, two.from);
  const double after = Turn(one.from, one.to, two.to);
  if (before * after > 0 || Turn(two.from, two.to, one.from) * Turn(two.from, two.to, one.to) > 0) {
    return std::nullopt;
  }
  return two.from + (two.to - two.from) * static_cast<float>(before == after ? 0 : before / (before - after));
}

}  // namespace

std::vector<Vector2> FindIntersections(std::span<const Outline> rings, std::size_t most) {
  std::vector<RingEdge> edges;
  std::vector<Box> boxes;
  for (const Outline& ring : rings) {
    const std::size_t first = edges.size();
    for (std::size_t at = 0; at < ring.size(); ++at) {
      const std::size_t next = (at + 1) % ring.size();
      edges.push_back({ring[at], ring[next], first + next});
      const std::array ends{ToBullet(Vector3(ring[at])), ToBullet(Vector3(ring[next]))};
      boxes.push_back(Box::FromPoints(ends.data(), 2));
    }
  }
  const std::unique_ptr<btDbvt> tree = BuildBoxTree(boxes);
  std::vector<Vector2> places;
  for (std::size_t at = 0; at < edges.size(); ++at) {
    const RingEdge& edge = edges[at];
    const auto isCrossed = [&](const Box& box) {
      return places.size() < most && Intersect(box, boxes[at]) && ReachesLeftOf(box, edge.from, edge.to) &&
             ReachesLeftOf(box, edge.to, edge.from);
    };
    SearchTree(*tree, isCrossed, [&](const btDbvtNode& leaf) {
      const auto other = static_cast<std::size_t>(leaf.dataAsInt);
      if (other > at && other != edge.next && edges[other].next != at && places.size() < most) {
        if (const std::optional<Vector2> place = FindIntersection(edge, edges[other])) {
          places.push_back(*place);
        }
      }
    });
  }
  return places;
}

}  // namespace DaliDynamics::Internal
