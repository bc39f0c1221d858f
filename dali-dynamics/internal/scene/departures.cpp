#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/common/serial.h>
#include <dali-dynamics/internal/scene/departures.h>

namespace DaliDynamics::Internal {

std::shared_ptr<Node> Departures::Find(const Entry& entry) {
  std::shared_ptr<Node> node = entry.node.lock();
  return node && entry.ticket->load(std::memory_order_relaxed) == entry.number ? node : nullptr;
}

void Departures::Sweep() {
  std::erase_if(mEntries, [](const Entry& entry) { return !Find(entry); });
  mDeaths = 0;
}

void Departures::Add(const std::shared_ptr<Node>& node, std::atomic<std::uint64_t>& ticket) {
  if (mEntries.size() == mEntries.capacity()) {
    Sweep();
    mEntries.reserve(2 * mEntries.size());
  }
  ticket.store(mEntries.emplace_back(Entry{node, &ticket, NextSerial()}).number, std::memory_order_relaxed);
}

void Departures::NoteDeaths(std::size_t count) {
  mDeaths += count;
  if (count > 0 && 2 * mDeaths >= mEntries.size()) {
    Sweep();
    if (IsWorthReleasing(mEntries.capacity(), mEntries.size())) {
      mEntries.shrink_to_fit();
    }
  }
}

std::vector<std::shared_ptr<Node>> Departures::List() {
  std::vector<std::shared_ptr<Node>> nodes;
  for (const Entry& entry : mEntries) {
    if (std::shared_ptr<Node> node = Find(entry)) {
      nodes.push_back(std::move(node));
    }
  }
  return nodes;
}

}  // namespace DaliDynamics::Internal
