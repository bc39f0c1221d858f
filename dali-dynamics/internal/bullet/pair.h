#pragma once

#include <dali-dynamics/internal/bullet/engine.h>
#include <dali-dynamics/internal/solver/contact-batch.h>

namespace DaliDynamics::Internal {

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
enum class ModifierState : std::uint8_t {
  NONE,      // neither body has a contact modifier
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

/// Whether the end of a tick may have to report a start or an end for a pair in this state.
constexpr bool OwesEvent(TouchState state) { return state != TouchState::APART && state != TouchState::TOUCHING; }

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

/// How a solid pair's contacts are kept up to date.
enum class Route : std::uint8_t {
  DIRECT,   // by the vector narrowphase
  SCALAR,   // one pair at a time, on any thread
  SPECIAL,  // on the caller's thread, since it may run the program's code or change a geometry
};

/// Where a step finds a pair. The first three are lists.
enum class Listing : std::uint8_t {
  WATCHED,  // it is solid and has no contacts, and is looked at when its bodies come near each other
  SENSING,  // the same, but it pushes nothing, and so waits until the bodies have moved
  ASIDE,    // it is looked at in every step
  SOLVED,   // its contacts have colours
  DORMANT,  // nowhere, since both its bodies rest
};

/// How far two surfaces that stick have slipped. A carrier changes its speed in jumps, once a tick, and each jump makes
/// its load slip a little, so friction takes that back.
struct Grip {
  Vector3 slip;  // of B on A
  float twist = 0;
  bool sliding = false;  // for real, so there is nothing to take back
};

/// What only a pair that touches and is awake, or one that a contact modifier has answered, needs.
struct PairNotes {
  Touch touch;             // as it was last seen
  std::uint32_t tick = 0;  // in which that was, and to which the next two belong
  float impactSpeed = 0;
  float impulse = 0;              // of contacts that it has no more
  std::optional<float> friction;  // if a contact modifier has changed them
  std::optional<float> elasticity;
  Grip grip;
};

enum class NotesIndex : std::uint32_t { NONE = 0xFFFFFFFF };

/// Two bodies that the filter callback allows and whose boxes overlap. A has the lower id.
struct Pair {
  BodyIndex Other(BodyIndex body) const { return body == a ? b : a; }
  bool IsSolid() const { return kind == PairKind::RIGID || kind == PairKind::SOFT; }
  bool IsTouching() const { return Internal::IsTouching(state); }
  bool IsChangedBy(bool touching) const { return IsTouching() != (touching || heldByCharacter); }
  bool Supports() const { return IsSolid() && IsTouching(); }
  bool IsAnswered() const { return modifierState >= ModifierState::ANSWERED; }
  bool IsSolved() const { return listing == Listing::SOLVED; }
  bool HasContacts() const { return contacts != ContactIndex::NONE; }

  /// How much nearer its bodies may come in that step, without a contact or a touch.
  float GetClearance(std::uint32_t step) const { return clearanceStep == step ? clearance : 0; }
  void SetClearance(std::uint32_t step, float distance) {
    clearanceStep = step;
    clearance = distance;
  }

  BodyIndex a = BodyIndex::NONE;
  BodyIndex b = BodyIndex::NONE;
  ContactIndex contacts = ContactIndex::NONE;
  NotesIndex notes = NotesIndex::NONE;
  std::uint32_t edgeInA = 0;
  std::uint32_t edgeInB = 0;
  std::uint32_t placeInList = 0;
  std::uint32_t placeInCache = 0;
  float separation = UNBOUNDED;  // when it was last tested by itself
  float clearance = 0;
  std::uint32_t clearanceStep = 0;
  PairKind kind = PairKind::REPORT_ONLY;
  Algorithm algorithm = Algorithm::OURS;
  Route route = Route::SPECIAL;
  Listing listing = Listing::DORMANT;
  TouchState state = TouchState::APART;
  ModifierState modifierState = ModifierState::NONE;
  bool linked = false;           // it holds its bodies in one island
  bool powered = false;          // it can give energy, as a belt or a bumper does
  bool fresh = false;            // to be tested once even if both bodies rest
  bool displaced = false;        // a body was moved or resized since its contacts were found
  bool penetrating = false;      // a contact of it has slack
  bool aimed = false;            // its one contact leads a body out of the other as a whole
  bool embedded = false;         // one was put inside a planar soft body, which counts as rigid until it is out
  bool passing = false;          // through a one-way body, or because a near callback skips it
  bool letThrough = false;       // by a contact modifier
  bool heldByCharacter = false;  // which says that they touch
};

}  // namespace DaliDynamics::Internal
