#include <dali-dynamics/internal/collision/way-out.h>
#include <dali-dynamics/internal/common/elementary.h>

namespace DaliDynamics::Internal {
namespace {

// Tries directions for the way out, and remembers the one that needs the shortest move.
class WaySearch {
 public:
  WaySearch(std::span<const Convex> parts, const btTransform& pose, std::span<const Surrounding> surroundings,
            float longest)
      : mPose(pose), mLength(longest) {
    for (const Convex& own : parts) {
      const Box box = Transformed(own.bounds, pose);
      const Box reach = Grown(box, longest);
      for (const Surrounding& other : surroundings) {
        Box theirs = other.Get().kind == Convex::WALL ? reach : Transformed(other.Get().bounds, other.pose);
        if (own.kind == Convex::POLYGON) {
          theirs.tMins().setZ(box.Mins().z());
          theirs.tMaxs().setZ(box.Maxs().z());
        }
        if (Intersect(reach, theirs)) {
          (other.barrier ? mBarriers : mSolids).push_back({&own, &other, box, theirs});
        }
      }
    }
  }

  // Returns whether the direction is better than the best so far.
  bool Try(const btVector3& direction) {
    const btVector3 unit = UnitOr(direction, Zero());
    const std::optional<float> length = unit.isZero() ? std::nullopt : March(unit, mLength - TOUCH_SEPARATION);
    if (!length || IsBarred(unit * *length)) {
      return false;
    }
    mDirection = unit;
    mLength = *length;
    return true;
  }

  const std::optional<btVector3>& GetDirection() const { return mDirection; }
  float GetLength() const { return mLength; }

 private:
  struct Candidate {
    const Convex* own;
    const Surrounding* other;
    Box ownBox;
    Box otherBox;
  };

  float Measure(const Candidate& pair, const btVector3& move) const {
    Manifold manifold;
    Collide({pair.other->Get(), pair.other->pose, *pair.own, Moved(mPose, move)}, -UNBOUNDED, manifold);
    return manifold.separation;
  }

  std::optional<float> Approach(const Candidate& pair, const btVector3& from, const btVector3& motion,
                                float separation) const {
    Manifold manifold;
    return Sweep({pair.other->Get(), pair.other->pose, *pair.own, Moved(mPose, from)}, motion, {separation}, manifold);
  }

  // How far the shape must move in a direction to be clear, found by passing one overlapped part after another. Parts
  // are convex, so a sweep back from the far end finds where the shape leaves each.
  std::optional<float> March(const btVector3& direction, float longest) const {
    float length = 0;
    bool moved = true;
    for (int pass = 0; pass < MOST_ITERATIONS && std::exchange(moved, false); ++pass) {
      for (const Candidate& pair : mSolids) {
        const btVector3 move = direction * length;
        if (!Intersect(Box::FromMM(pair.ownBox.Mins() + move, pair.ownBox.Maxs() + move), pair.otherBox) ||
            Measure(pair, move) > -UNSEEN_DISTANCE) {
          continue;
        }
        const float back =
            Approach(pair, direction * longest, direction * (length - longest), -TOUCH_SEPARATION).value_or(1);
        if (back == 0 || !(length < longest)) {
          return std::nullopt;
        }
        length = std::max(length + UNSEEN_DISTANCE, longest - (longest - length) * back);
        moved = true;
      }
    }
    return !moved && length < longest ? std::optional(length) : std::nullopt;
  }

  bool IsBarred(const btVector3& move) const {
    return std::ranges::any_of(mBarriers, [&](const Candidate& pair) {
      return Intersect(Swept(pair.ownBox, move), pair.otherBox) &&
             Approach(pair, Zero(), move, std::min(Measure(pair, Zero()), 0.0F) - UNSEEN_DISTANCE).has_value();
    });
  }

  const btTransform& mPose;
  std::vector<Candidate> mSolids;
  std::vector<Candidate> mBarriers;
  std::optional<btVector3> mDirection;
  float mLength;
};

// Tilts the best direction to each side, by an angle that halves in each round.
void Refine(WaySearch& search, bool planar) {
  for (int halvings = 0; halvings < WAY_OUT_REFINEMENTS && search.GetDirection(); ++halvings) {
    const btVector3 best = *search.GetDirection();
    const float lean = std::ldexp(1.0F, (planar ? -2 : -1) - halvings);
    for (const Vector3& across : GetTangents(FromBullet(best), planar)) {
      const btVector3 current = search.GetDirection().value_or(best);
      if (across != Vector3::ZERO && !search.Try(current + ToBullet(across) * lean)) {
        search.Try(current - ToBullet(across) * lean);
      }
    }
  }
}

}  // namespace

std::optional<btVector3> FindWayOut(std::span<const Convex> parts, const btTransform& pose,
                                    std::span<const Surrounding> surroundings, std::span<const btVector3> hints,
                                    float longest) {
  const bool planar = parts[0].kind == Convex::POLYGON;
  WaySearch search(parts, pose, surroundings, longest);
  for (const btVector3& hint : hints.first(std::min(hints.size(), FEW_ITEMS))) {
    search.Try(hint);
  }
  // Up comes first, and so wins a tie.
  for (int step = 0; step < WAY_OUT_DIRECTIONS; ++step) {
    const float angle = SIMD_2_PI * static_cast<float>(step) / WAY_OUT_DIRECTIONS;
    search.Try({Elementary::Sin(angle), -Elementary::Cos(angle), 0});
  }
  for (int step = 0; step < 18 && !planar; ++step) {
    const int x = step % 3 - 1;
    const int y = step / 3 % 3 - 1;
    search.Try({static_cast<float>(x), static_cast<float>(y), step < 9 ? -1.0F : 1.0F});
  }
  Refine(search, planar);
  const std::optional<btVector3>& direction = search.GetDirection();
  return direction ? std::optional(*direction * search.GetLength()) : std::nullopt;
}

}  // namespace DaliDynamics::Internal
