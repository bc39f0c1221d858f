#include <dali-dynamics/internal/character/arbiter.h>

namespace DaliDynamics::Internal {

Arbiter::Arbiter(CharacterId character, CharacterContactListener* listener, const QueryFilter& filter,
                 std::span<const CharacterContact> previous, std::vector<ContactReport>& reports)
    : mCharacter(character), mListener(listener), mFilter(filter), mPrevious(previous), mReports(reports) {
  mReports.clear();
}

template <typename Question>
bool Arbiter::Ask(const Question& question) {
  if (!mError) {
    try {
      question();
    } catch (...) {
      mError = std::current_exception();
    }
  }
  return !mError;
}

bool Arbiter::WasTouching(const CharacterContactKey& key) const {
  return std::ranges::binary_search(mPrevious, key, {}, &CharacterContact::key);
}

bool Arbiter::Considers(BodyId body, std::uint32_t group, bool isSensor) {
  // A body with no group bits can still collide through its group index, so the default mask must not exclude it.
  const bool masked = mFilter.mask != QueryFilter().mask && (group & mFilter.mask) == 0;
  bool accepted = !masked && (mFilter.sensors || !isSensor);
  if (accepted && mFilter.accept) {
    return Ask([&] { accepted = mFilter.accept(body); }) && accepted;
  }
  return accepted;
}

BodyVelocity Arbiter::Adjust(BodyId body, std::uint64_t userData, const BodyVelocity& own) {
  BodyVelocity adjusted = own;
  const auto adjust = [&] {
    mListener->AdjustBodyVelocity(mCharacter, body, userData, adjusted);
    if (adjusted.linear != own.linear || adjusted.angular != own.angular) {
      const Call call("CharacterContactListener::AdjustBodyVelocity");
      call.Within("velocity.linear", adjusted.linear, Limits::SPEED);
      call.Within("velocity.angular", adjusted.angular, Limits::ANGULAR_SPEED);
    }
  };
  return IsListening() && Ask(adjust) ? adjusted : own;
}

bool Arbiter::Validate(const CharacterContact& contact) {
  bool valid = true;
  if (IsListening()) {
    Ask([&] { valid = mListener->ContactValidate(mCharacter, contact); });
  }
  return valid;
}

CharacterContactSettings Arbiter::Report(const CharacterContact& contact) {
  for (const ContactReport& report : mReports) {
    if (report.contact.key == contact.key) {
      return report.settings;
    }
  }
  const bool added = !WasTouching(contact.key);
  CharacterContactSettings settings;
  const auto tell = [&] {
    if (added) {
      mListener->ContactAdded(mCharacter, contact, settings);
    } else {
      mListener->ContactPersisted(mCharacter, contact, settings);
    }
  };
  if (IsListening() && !Ask(tell)) {
    settings = {};
  }
  mReports.push_back({contact, settings, added});
  return settings;
}

}  // namespace DaliDynamics::Internal
