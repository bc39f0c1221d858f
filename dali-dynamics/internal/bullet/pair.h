#pragma once

#include <dali-dynamics/internal/bullet/engine.h>
#include <dali-dynamics/internal/solver/contact-batch.h>

namespace DaliDynamics::Internal {

/// What the two bodies of a pair do to each other.
enum class PairKind : std::uint8_t {
  RIGID,        // they push each other
  SOFT,         // they push each other, and the soft-body solver handles the pair
  SENSOR,       // one is a sensor to the other
  REPORT_ONLY,  // neither is dynamic, or one is a character that spares the other
};

/// Whose algorithm finds a pair's contacts.
enum class Algorithm : std::uint8_t { OURS, BULLETS };

/// Where a pair's friction, elasticity and solidity come from.
enum class ModifierState : std::uint8_t {
  NONE,      // neither body has a contact modifier
  UNASKED,   // a contact modifier has yet to be called, and until then the pair does not push
  ANSWERED,  // the contact modifiers have been called
  MET,       // as ANSWERED, and the bodies have touched since, so the answer holds until the pair ends
};

/// Whether a pair touches, and which of its events have been reported. Each step advances the state with AfterStep(),
/// and the end of a tick with AfterTick().
enum class TouchState : std::uint8_t {
  APART,
  // In these states, the start has yet to be reported.
  STARTED,
  BRUSHED,  // touched and parted again within the tick
  // In the remaining states, the start has been reported.
  TOUCHING,
  PARTED,  // the end has yet to be reported
  REJOINED,
  REJOINED_AND_PARTED,  // touched again within this tick, so the end waits for the next tick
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
  DIRECT,   // by the SIMD narrowphase
  SCALAR,   // one pair at a time, on any thread
  SPECIAL,  // on the caller's thread, since it may run the program's code or change a geometry
};

/// Where a step finds a pair. The first three values name lists in PairStore.
enum class Listing : std::uint8_t {
  WATCHED,     // solid and without contacts; tested when its bodies come near each other
  SENSING,     // like WATCHED but not solid, so it is tested after the bodies have moved
  EVERY_STEP,  // fresh, touching or with parked contacts; visited in every step
  SOLVED,      // its contacts are in the solver's graph colours
  DORMANT,     // not visited, since both its bodies rest or one is lost
};

/// How far two surfaces that should stick have slipped. A carrier's speed changes in jumps, once a tick, and each jump
/// makes the bodies on it slip a little. Friction remembers that slip, and undoes it.
struct Grip {
  Vector3 slip;  // of B on A
  float twist = 0;
  bool sliding = false;  // the surfaces really are sliding, so there is no slip to undo
};

/// Extra state, allocated on demand. It is needed mainly by awake pairs that touch, and by pairs that a contact
/// modifier has answered.
struct PairNotes {
  Touch touch;             // as it was last seen
  std::uint32_t tick = 0;  // the tick of `touch`, `impactSpeed` and `impulse`
  float impactSpeed = 0;
  float impulse = 0;              // from contacts that have since been dropped
  std::optional<float> friction;  // these two are set if a contact modifier or Bullet's callback overrides them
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

  /// How much nearer the bodies may come in `step` before they need a contact or touch. 0 if unknown.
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
  float separation = UNBOUNDED;  // as of the pair's last scalar test
  float clearance = 0;
  std::uint32_t clearanceStep = 0;
  PairKind kind = PairKind::REPORT_ONLY;
  Algorithm algorithm = Algorithm::OURS;
  Route route = Route::SPECIAL;
  Listing listing = Listing::DORMANT;
  TouchState state = TouchState::APART;
  ModifierState modifierState = ModifierState::NONE;
  bool linked = false;           // the pair joins its bodies into one island
  bool powered = false;          // the pair can add energy, as a belt or a bumper does
  bool fresh = false;            // to be tested once even if both bodies rest
  bool displaced = false;        // a body was moved or resized since its contacts were found
  bool penetrating = false;      // one of its contacts has slack: see OverlapRecovery
  bool aimed = false;            // it has one contact, from AimOutOfDeepOverlaps()
  bool embedded = false;         // one body was put inside a planar soft body, which acts as rigid until it is out
  bool passing = false;          // one body is passing through a one-way body, or a near callback skips the pair
  bool letThrough = false;       // a contact modifier has made the pair not solid
  bool heldByCharacter = false;  // a character reports that the bodies touch: see SetCharacterTouches()
};

}  // namespace DaliDynamics::Internal
