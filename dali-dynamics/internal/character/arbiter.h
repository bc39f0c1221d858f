#pragma once

#include <dali-dynamics/internal/dynamics/body-state.h>
#include <dali-dynamics/public-api/character-contact-listener.h>
#include <dali-dynamics/public-api/dynamics-query.h>

namespace DaliDynamics::Internal {

/// A contact that an update has reported, and what the listener decided.
struct ContactReport {
  CharacterContact contact;
  CharacterContactSettings settings;
  bool added = false;
};

/// Asks the user's listener and query filter during one update, and keeps their exceptions from interrupting it.
class Arbiter {
 public:
  /// `previous` holds the contacts at the end of the last update, sorted by key. `reports` is emptied, and then filled.
  Arbiter(CharacterId character, CharacterContactListener* listener, const QueryFilter& filter,
          std::span<const CharacterContact> previous, std::vector<ContactReport>& reports);

  bool IsListening() const { return mListener != nullptr && !mError; }
  bool WasTouching(const CharacterContactKey& key) const;
  const std::exception_ptr& GetError() const { return mError; }

  bool Considers(BodyId body, std::uint32_t group, bool isSensor);
  BodyVelocity Adjust(BodyId body, std::uint64_t userData, const BodyVelocity& own);
  bool Validate(const CharacterContact& contact);
  /// Calls the listener only the first time that a contact is reported in this update. Later calls return the same
  /// settings.
  CharacterContactSettings Report(const CharacterContact& contact);

 private:
  /// Calls user code, unless an earlier call has thrown. Returns whether it ran without throwing.
  template <typename Question>
  bool Ask(const Question& question);

  CharacterId mCharacter;
  CharacterContactListener* mListener;
  const QueryFilter& mFilter;
  std::span<const CharacterContact> mPrevious;
  std::vector<ContactReport>& mReports;
  std::exception_ptr mError;
};

}  // namespace DaliDynamics::Internal
