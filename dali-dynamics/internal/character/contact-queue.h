#pragma once

#include <dali-dynamics/internal/character/arbiter.h>
#include <dali-dynamics/public-api/dynamics-character.h>

namespace DaliDynamics::Internal {

/// The events of one character that the listener and the signals have yet to receive. A slot may start another update,
/// so each entry is taken off the queue before it is delivered.
class ContactQueue {
 public:
  /// Queues the signals of an update's reports. Also queues a removal for each contact that was just added or is in
  /// `before`, and is not in `after`. `listener` may be null.
  void Add(std::span<const ContactReport> reports, std::span<const CharacterContact> before,
           std::span<const CharacterContact> after, const std::shared_ptr<CharacterContactListener>& listener);
  bool Empty() const { return mRemovals.empty() && mEvents.empty(); }

  /// An exception from the listener propagates at once, and the remaining removals are lost.
  void DeliverRemovals(CharacterId character);
  /// Emits all queued signals, and then rethrows the first exception.
  void EmitSignals(const DynamicsCharacter& character);
  /// Discards the queued events, and disconnects all slots.
  void DisconnectSlots();

  Signal<void(DynamicsCharacter, CharacterContact)> signalAdded;
  Signal<void(DynamicsCharacter, CharacterContact)> signalPersisted;
  Signal<void(DynamicsCharacter, CharacterContactKey)> signalRemoved;

 private:
  enum class Phase : std::uint8_t { ADDED, PERSISTED, REMOVED };
  struct Event {
    Phase phase;
    CharacterContact contact;
  };

  std::vector<CharacterContactKey> mRemovals;  // in reverse order of delivery
  std::shared_ptr<CharacterContactListener> mListener;
  std::vector<Event> mEvents;
  std::size_t mEmitted = 0;
  bool mEmitting = false;
};

}  // namespace DaliDynamics::Internal
