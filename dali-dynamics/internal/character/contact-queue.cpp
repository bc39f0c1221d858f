#include <dali-dynamics/internal/character/contact-queue.h>
#include <dali-dynamics/internal/common/sort.h>

#include <boost/container/small_vector.hpp>

namespace DaliDynamics::Internal {

void ContactQueue::Add(std::span<const ContactReport> reports, std::span<const CharacterContact> before,
                       std::span<const CharacterContact> after,
                       const std::shared_ptr<CharacterContactListener>& listener) {
  const auto first = std::ssize(mEvents);
  boost::container::small_vector<CharacterContactKey, 16> ended;
  const auto endIfGone = [&](const CharacterContactKey& key) {
    if (!std::ranges::binary_search(after, key, {}, &CharacterContact::key)) {
      ended.push_back(key);
    }
  };
  for (const ContactReport& report : reports) {
    if (!(report.added ? signalAdded : signalPersisted).Empty()) {
      mEvents.push_back({report.added ? Phase::ADDED : Phase::PERSISTED, report.contact});
    }
    if (report.added) {
      endIfGone(report.contact.key);
    }
  }
  for (const CharacterContact& contact : before) {
    endIfGone(contact.key);
  }
  for (const CharacterContactKey& key : ended) {
    if (!signalRemoved.Empty()) {
      mEvents.push_back({Phase::REMOVED, {}});
      mEvents.back().contact.key = key;
    }
  }
  Sort(std::span(mEvents).subspan(first), {},
       [](const Event& event) { return std::pair(event.phase, event.contact.key); });
  if (listener && !ended.empty()) {
    mListener = listener;
    mRemovals.assign(ended.begin(), ended.end());
    Sort(mRemovals, std::greater());
  }
}

void ContactQueue::DeliverRemovals(CharacterId character) {
  while (!mRemovals.empty()) {
    const CharacterContactKey key = mRemovals.back();
    mRemovals.pop_back();
    const auto listener = mRemovals.empty() ? std::exchange(mListener, nullptr) : mListener;
    try {
      listener->ContactRemoved(character, key);
    } catch (...) {
      mRemovals.clear();
      mListener.reset();
      throw;
    }
  }
}

void ContactQueue::EmitSignals(const DynamicsCharacter& character) {
  // If a slot runs another update, that update's signals wait in the queue, so that every slot sees the same order.
  if (std::exchange(mEmitting, true)) {
    return;
  }
  std::exception_ptr error;
  while (mEmitted < mEvents.size()) {
    const Event event = mEvents[mEmitted++];
    try {
      if (event.phase == Phase::REMOVED) {
        signalRemoved.Emit(character, event.contact.key);
      } else {
        (event.phase == Phase::ADDED ? signalAdded : signalPersisted).Emit(character, event.contact);
      }
    } catch (...) {
      error = error ? error : std::current_exception();
    }
  }
  mEvents.clear();
  mEmitted = 0;
  mEmitting = false;
  if (error) {
    std::rethrow_exception(error);
  }
}

void ContactQueue::DisconnectSlots() {
  mRemovals.clear();
  mEvents.clear();
  mEmitted = 0;
  mListener.reset();
  signalAdded.DisconnectAll();
  signalPersisted.DisconnectAll();
  signalRemoved.DisconnectAll();
}

}  // namespace DaliDynamics::Internal
