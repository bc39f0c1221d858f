#pragma once

#include <cstddef>
#include <vector>

namespace DaliDynamics::Internal {

/// Maps the engine's index of a body or joint to the object that owns it.
template <typename Owner, typename Index>
class OwnerTable {
 public:
  /// Null if the index has no owner.
  Owner* Find(Index index) const { return Number(index) < mOwners.size() ? mOwners[Number(index)] : nullptr; }
  Owner& operator[](Index index) const { return *mOwners[Number(index)]; }

  void Add(Index index, Owner& owner) {
    if (Number(index) >= mOwners.size()) {
      mOwners.resize(Number(index) + 1);
    }
    mOwners[Number(index)] = &owner;
  }
  void Remove(Index index) { mOwners[Number(index)] = nullptr; }

 private:
  static std::size_t Number(Index index) { return static_cast<std::size_t>(index); }

  std::vector<Owner*> mOwners;
};

}  // namespace DaliDynamics::Internal
