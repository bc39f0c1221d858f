#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

namespace DaliDynamics::Internal {

class Node;

/// The actors that have left a stage and have not joined any stage since. Their signals are disconnected when the stage
/// is destroyed, because a callback that holds a handle to its own actor would keep the actor alive for ever.
class Departures {
 public:
  /// Stores a unique number in `ticket`, which is a field of the node. The field is cleared when the node next joins a
  /// stage, which invalidates the entry.
  void Add(const std::shared_ptr<Node>& node, std::atomic<std::uint64_t>& ticket);
  /// Reports that up to `count` actors have been destroyed. An entry's weak pointer keeps its node's memory allocated,
  /// so stale entries are swept once the reports add up to half of the list.
  void NoteDeaths(std::size_t count);
  std::vector<std::shared_ptr<Node>> List();

 private:
  struct Entry {
    std::weak_ptr<Node> node;
    const std::atomic<std::uint64_t>* ticket;
    std::uint64_t number;
  };

  /// Returns the entry's node, or null if the node has been destroyed or has joined a stage since.
  static std::shared_ptr<Node> Find(const Entry& entry);
  void Sweep();

  std::vector<Entry> mEntries;
  std::size_t mDeaths = 0;
};

}  // namespace DaliDynamics::Internal
