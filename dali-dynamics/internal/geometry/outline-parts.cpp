#include <dali-dynamics/internal/geometry/outline.h>
#include <dali-dynamics/internal/geometry/part-tree.h>

#include <algorithm>
#include <array>
#include <deque>

// Cuts an outline into triangles by clipping ears, and joins those into convex parts (Hertel and Mehlhorn, 1983).
namespace DaliDynamics::Internal {
namespace {

constexpr std::size_t NO_EDGE = SIZE_MAX;

// One side of an edge, in the ring of the part to its left.
struct HalfEdge {
  std::size_t from;  // a corner
  std::size_t previous;
  std::size_t next;
  std::size_t twin;
  bool dropped = false;
};

Box Around(std::initializer_list<Vector2> points) {
  Box box = Box::FromCE(ToBullet(Vector3(*points.begin())), Zero());
  for (const Vector2& point : points) {
    Merge(box, Box::FromCE(ToBullet(Vector3(point)), Zero()), box);
  }
  return box;
}

// Whether some of a box may lie to the left of a line, or on it.
bool ReachesLeftOf(const Box& box, const Vector2& from, const Vector2& to) {
  return Turn(from, to,
              {(to.y > from.y ? box.Mins() : box.Maxs()).x(), (to.x > from.x ? box.Maxs() : box.Mins()).y()}) >= 0;
}

// Whether a leaf whose box passes a test has a number that passes another.
template <typename Test, typename Check>
bool HasLeaf(const btDbvt& tree, const Test& test, const Check& check) {
  bool found = false;
  SearchTree(
      tree, [&](const Box& box) { return !found && test(box); },
      [&](const btDbvtNode& leaf) { found = found || check(static_cast<std::size_t>(leaf.dataAsInt)); });
  return found;
}

bool CrossesItself(const Outline& outline) {
  const std::size_t count = outline.size();
  std::vector<Box> boxes;
  boxes.reserve(count);
  for (std::size_t edge = 0; edge < count; ++edge) {
    boxes.push_back(Around({outline[edge], outline[(edge + 1) % count]}));
  }
  const std::unique_ptr<btDbvt> tree = BuildBoxTree(boxes);
  for (std::size_t edge = 0; edge < count; ++edge) {
    const Vector2& a = outline[edge];
    const Vector2& b = outline[(edge + 1) % count];
    const auto isCrossed = [&](const Box& box) {
      return Intersect(box, boxes[edge]) && ReachesLeftOf(box, a, b) && ReachesLeftOf(box, b, a);
    };
    const auto meets = [&](std::size_t other) {
      const Vector2& c = outline[other];
      const Vector2& d = outline[(other + 1) % count];
      return other > edge + 1 && (other + 1) % count != edge && Turn(a, b, c) * Turn(a, b, d) <= 0 &&
             Turn(c, d, a) * Turn(c, d, b) <= 0;
    };
    if (HasLeaf(*tree, isCrossed, meets)) {
      return true;
    }
  }
  return false;
}

class EarClipper {
 public:
  explicit EarClipper(const Outline& outline) : mOutline(outline) {
    const std::size_t count = outline.size();
    for (std::size_t corner = 0; corner < count; ++corner) {
      mCorners.push_back({(corner + count - 1) % count, (corner + 1) % count});
    }
    std::vector<Box> boxes;
    for (std::size_t corner = 0; corner < count; ++corner) {
      if (!IsConvex(corner)) {
        mReflex.push_back(corner);
        boxes.push_back(Around({outline[corner]}));
      }
    }
    mTree = BuildBoxTree(boxes);
  }

  std::vector<HalfEdge> Clip() {
    // Only a clipped ear's neighbours can change, but for corners in a line, which get another round.
    for (std::size_t before = NO_EDGE; std::exchange(before, mEdges.size()) != mEdges.size();) {
      for (std::size_t corner = 0; corner < mCorners.size(); ++corner) {
        Enqueue(corner);
      }
      for (; !mQueue.empty(); mQueue.pop_front()) {
        const auto [tip, turn] = mQueue.front();
        if (turn == mCorners[tip].turn && !mCorners[tip].clipped && IsEar(tip)) {
          ClipEar(tip);
        }
      }
    }
    return std::move(mEdges);
  }

 private:
  struct Corner {
    std::size_t previous;
    std::size_t next;
    std::size_t beyond = NO_EDGE;  // the half-edge on the far side of its way to the next
    std::size_t turn = 0;  // in the queue; a later one replaces an earlier, which keeps triangles from fanning out
    bool clipped = false;
  };

  void Enqueue(std::size_t corner) { mQueue.emplace_back(corner, ++mCorners[corner].turn); }

  bool IsConvex(std::size_t corner) const {
    return Turn(mOutline[mCorners[corner].previous], mOutline[corner], mOutline[mCorners[corner].next]) > 0;
  }

  // If any corner lies in a triangle, one that is not convex does.
  bool IsEar(std::size_t tip) const {
    const Corner& corner = mCorners[tip];
    const Vector2& a = mOutline[corner.previous];
    const Vector2& b = mOutline[tip];
    const Vector2& c = mOutline[corner.next];
    const auto reaches = [&, bounds = Around({a, b, c})](const Box& box) {
      return Intersect(box, bounds) && ReachesLeftOf(box, c, a) && ReachesLeftOf(box, a, b) && ReachesLeftOf(box, b, c);
    };
    const auto blocks = [&](std::size_t number) {
      const std::size_t other = mReflex[number];
      return !mCorners[other].clipped && other != corner.previous && other != tip && other != corner.next;
    };
    return IsConvex(tip) && !HasLeaf(*mTree, reaches, blocks);
  }

  void ClipEar(std::size_t tip) {
    Corner& corner = mCorners[tip];
    Corner& previous = mCorners[corner.previous];
    Corner& next = mCorners[corner.next];
    const std::array from{corner.previous, tip, corner.next};
    const std::array twins{previous.beyond, corner.beyond, next.next == corner.previous ? next.beyond : NO_EDGE};
    const std::size_t first = mEdges.size();
    for (std::size_t side = 0; side < 3; ++side) {
      mEdges.push_back({from[side], first + (side + 2) % 3, first + (side + 1) % 3, twins[side]});
      if (twins[side] != NO_EDGE) {
        mEdges[twins[side]].twin = first + side;
      }
    }
    corner.clipped = true;
    previous.next = corner.next;
    previous.beyond = first + 2;
    next.previous = corner.previous;
    Enqueue(corner.previous);
    Enqueue(corner.next);
  }

  const Outline& mOutline;
  std::vector<Corner> mCorners;
  std::vector<std::size_t> mReflex;  // the corners that were not convex at first, by their numbers in the tree
  std::unique_ptr<btDbvt> mTree;
  std::deque<std::pair<std::size_t, std::size_t>> mQueue;
  std::vector<HalfEdge> mEdges;
};

// Drops every diagonal whose two ends stay convex without it.
void JoinParts(const Outline& outline, std::vector<HalfEdge>& edges) {
  const auto staysConvex = [&](const HalfEdge& edge) {
    const HalfEdge& onward = edges[edges[edge.twin].next];
    return Turn(outline[edges[edge.previous].from], outline[edge.from], outline[edges[onward.next].from]) >= 0;
  };
  for (HalfEdge& edge : edges) {
    if (edge.twin != NO_EDGE && !edge.dropped && staysConvex(edge) && staysConvex(edges[edge.twin])) {
      for (HalfEdge* side : {&edge, &edges[edge.twin]}) {
        const std::size_t onward = edges[side->twin].next;
        edges[side->previous].next = onward;
        edges[onward].previous = side->previous;
        side->dropped = true;
      }
    }
  }
}

}  // namespace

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
  std::vector<HalfEdge> edges = EarClipper(outline).Clip();
  JoinParts(outline, edges);
  std::vector<Outline> parts;
  for (std::size_t first = 0; first < edges.size(); ++first) {
    Outline part;
    for (std::size_t at = first; !std::exchange(edges[at].dropped, true); at = edges[at].next) {
      part.push_back(outline[edges[at].from]);
    }
    if (!part.empty()) {
      parts.push_back(WrapPoints(std::move(part)));
    }
  }
  return parts;
}

}  // namespace DaliDynamics::Internal
