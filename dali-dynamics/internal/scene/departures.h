#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

namespace DaliDynamics::Internal {

class Node;

/// The actors that have left a stage, and come onto none since. They lose their slots when it dies, since a slot that
/// holds its own actor would keep that alive for ever.
class Departures {
 public:
  /// `ticket` is the node's own field, which it clears when it comes onto a stage.
  void Add(const std::shared_ptr<Node>& node, std::atomic<std::uint64_t>& ticket);
  /// That many may have died. It frees their memory, at a cost in step with their number.
  void NoteDeaths(std::size_t count);
  std::vector<std::shared_ptr<Node>> List();

 private:
  struct Entry {
    std::weak_ptr<Node> node;
    const std::atomic<std::uint64_t>* ticket;
    std::uint64_t number;
  };

  /// Null once it has died, or has been on a stage again.
  static std::shared_ptr<Node> Find(const Entry& entry);
  void Sweep();

  std::vector<Entry> mEntries;
  std::size_t mDeaths = 0;
};

}  // namespace DaliDynamics::Internal
