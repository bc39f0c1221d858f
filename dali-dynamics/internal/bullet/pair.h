#pragma once

#include <dali-dynamics/internal/bullet/engine.h>
#include <dali-dynamics/internal/solver/constraints.h>

namespace DaliDynamics::Internal {

/// A pair's manifolds. Nearly every pair has one at most, which needs no allocation.
class ManifoldList {
 public:
  std::span<Manifold> All() { return mCount > 1 ? std::span<Manifold>(*mMany) : std::span(&mOne, mCount); }
  std::span<const Manifold> All() const {
    return mCount > 1 ? std::span<const Manifold>(*mMany) : std::span(&mOne, mCount);
  }
  bool Empty() const { return mCount == 0; }
  void Clear() { mCount = 0; }
  void Assign(std::span<const Manifold> manifolds) {
    mCount = static_cast<std::uint32_t>(manifolds.size());
    if (mCount == 1) {
      mOne = manifolds[0];
    } else if (mCount > 1) {
      (mMany ? mMany : mMany = std::make_unique<std::vector<Manifold>>())->assign(manifolds.begin(), manifolds.end());
    }
  }

 private:
  std::uint32_t mCount = 0;
  Manifold mOne;
  std::unique_ptr<std::vector<Manifold>> mMany;
};

/// What the two bodies of a pair do to each other.
enum class PairKind : std::uint8_t {
  RIGID,        // one is pushed by the other
  SOFT,         // the same, and left to the soft solver
  SENSOR,       // one is a sensor to the other
  REPORT_ONLY,  // neither is dynamic, or a character spares the one that is
};

/// Whose algorithm finds a pair's contacts.
enum class Algorithm : std::uint8_t { OURS, BULLETS };

/// Where a pair's friction, elasticity and solidity come from.
enum class Terms : std::uint8_t {
  USUAL,     // its bodies' settings
  UNASKED,   // a contact modifier is yet to have its say, and until then the pair does not push
  ANSWERED,  // it has had it
  MET,       // and the two have touched since, so they hold until the pair has ended
};

/// The life of a touch. Steps move it on by AfterStep(), and the end of a tick by AfterTick().
enum class TouchState : std::uint8_t {
  APART,
  // Its start is owed.
  STARTED,
  BRUSHED,  // it has parted again within the tick
  // Its start was told.
  TOUCHING,
  PARTED,  // its end is owed
  REJOINED,
  REJOINED_AND_PARTED,  // it touched within this tick, so its end waits for the next
};

constexpr bool IsTouching(TouchState state) {
  return state == TouchState::STARTED || state == TouchState::TOUCHING || state == TouchState::REJOINED;
}

constexpr bool WasReported(TouchState state) { return state >= TouchState::TOUCHING; }

/// Whether the end of a tick would leave it as it is.
constexpr bool IsSettled(TouchState state) { return state == TouchState::APART || state == TouchState::TOUCHING; }

constexpr TouchState AfterStep(TouchState state, bool touching) {
  using enum TouchState;
  if (IsTouching(state) == touching) {
    return state;
  }
  if (touching) {
    return WasReported(state) ? REJOINED : STARTED;
  }
  return state == STARTED ? BRUSHED : (state == TOUCHING ? PARTED : REJOINED_AND_PARTED);
}

constexpr TouchState AfterTick(TouchState state) {
  using enum TouchState;
  return IsTouching(state) ? TOUCHING : (state == BRUSHED || state == REJOINED_AND_PARTED ? PARTED : APART);
}

/// Two bodies that the filter callback allows and whose boxes overlap. A has the lower id.
struct Pair {
  /// As far as its first contact point.
  static constexpr std::size_t HOT_BYTES = 144;

  BodyIndex Other(BodyIndex body) const { return body == a ? b : a; }
  bool IsSolid() const { return kind == PairKind::RIGID || kind == PairKind::SOFT; }
  bool IsTouching() const { return Internal::IsTouching(state); }
  bool IsChangedBy(bool touching) const { return IsTouching() != (touching || heldByCharacter); }
  bool Supports() const { return IsSolid() && IsTouching(); }
  /// Whether its one contact leads a body out of the other as a whole.
  bool IsAimed() const {
    return kind == PairKind::RIGID && algorithm == Algorithm::OURS && !manifolds.Empty() &&
           manifolds.All()[0].partA == Manifold::NO_PART;
  }
  bool IsAnswered() const { return terms >= Terms::ANSWERED; }
  void Invalidate() { validUntil = -UNBOUNDED; }
  /// Whether the two will have moved so little that what was last found still holds.
  bool IsCurrent(const Body& bodyA, const Body& bodyB) const {
    return bodyA.travel + bodyA.expectedTravel + bodyB.travel + bodyB.expectedTravel < validUntil;
  }
  /// From its manifolds, if it has any; otherwise as it was last seen.
  Touch GetTouch(const Body& bodyA, const Body& bodyB) const;

  BodyIndex a = BodyIndex::NONE;
  BodyIndex b = BodyIndex::NONE;
  double validUntil = -UNBOUNDED;  // a sum of the bodies' travel
  float separation = UNBOUNDED;    // when the step began
  float initialPenetration = 0;    // the part of its overlap that no motion caused
  ContactResponse response;        // its impulse is that of the last step, and its speed that of the last tick
  float tickImpulse = 0;           // over the last tick in which it was solved
  std::uint32_t solvedTick = 0;
  PairKind kind = PairKind::REPORT_ONLY;
  Algorithm algorithm = Algorithm::OURS;
  TouchState state = TouchState::APART;
  bool fresh = true;           // to be tested once even if both bodies rest
  bool displaced = false;      // a body was moved or resized since its separation was found
  bool passing = false;        // through a one-way body
  bool letThrough = false;     // by a contact modifier
  bool fixed = false;          // one of its bodies is not dynamic
  bool conveys = false;        // a surface velocity acts in it
  bool selfContained = false;  // both its geometries are
  Terms terms = Terms::USUAL;
  bool heldByCharacter = false;  // which says that they touch
  ManifoldList manifolds;
  std::uint32_t edgeInA = 0;
  std::uint32_t edgeInB = 0;
  Touch lastTouch;
  Grip grip;
};

Touch DescribeTouch(const Body& a, const Body& b, std::span<const Manifold> manifolds);

}  // namespace DaliDynamics::Internal
