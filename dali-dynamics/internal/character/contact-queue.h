#pragma once

#include <dali-dynamics/internal/character/arbiter.h>
#include <dali-dynamics/public-api/dynamics-character.h>

namespace DaliDynamics::Internal {

/// What one character's updates still owe to the listener and the signals. A slot may start another update, so each
/// entry is taken off before it is delivered.
class ContactQueue {
 public:
  /// Queues the signals of an update, and the removals of all that it reported or touched before, and touches no more.
  /// `listener` may be null.
  void Add(std::span<const ContactReport> reports, std::span<const CharacterContact> before,
           std::span<const CharacterContact> after, const std::shared_ptr<CharacterContactListener>& listener);
  bool Empty() const { return mRemovals.empty() && mEvents.empty(); }

  /// An exception leaves at once, and the later removals are lost.
  void DeliverRemovals(CharacterId character);
  /// Emits them all, and then rethrows the first exception.
  void EmitSignals(const DynamicsCharacter& character);
  /// Drops the slots too.
  void Silence();

  Signal<void(DynamicsCharacter, CharacterContact)> signalAdded;
  Signal<void(DynamicsCharacter, CharacterContact)> signalPersisted;
  Signal<void(DynamicsCharacter, CharacterContactKey)> signalRemoved;

 private:
  enum class Phase : std::uint8_t { ADDED, PERSISTED, REMOVED };
  struct Event {
    Phase phase;
    CharacterContact contact;
  };

  std::vector<CharacterContactKey> mRemovals;  // the next one last
  std::shared_ptr<CharacterContactListener> mListener;
  std::vector<Event> mEvents;
  std::size_t mEmitted = 0;
  bool mEmitting = false;
};

}  // namespace DaliDynamics::Internal
