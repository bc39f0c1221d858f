#pragma once

#include <dali-dynamics/public-api/actor.h>

#include <unordered_map>

#include "typesetter.h"

namespace DaliDynamics::Cairo {

/// Maps actors to their looks, without keeping the actors alive.
class LookTable {
 public:
  void Set(const Actor& actor, const Look& look) {
    if (mEntries.size() >= mSweepAt) {
      std::erase_if(mEntries, [](const auto& entry) { return !entry.second.first.GetHandle(); });
      mSweepAt = 2 * mEntries.size() + 1;
    }
    mEntries[actor.GetHash()] = {WeakHandle(actor), look};
  }

  const Look& Get(const Actor& actor) const {
    // A new actor may have the hash of a dead one.
    const auto found = mEntries.find(actor.GetHash());
    return found != mEntries.end() && found->second.first.GetHandle() == actor ? found->second.second : mDefault;
  }

 private:
  std::unordered_map<std::size_t, std::pair<WeakHandle<Actor>, Look>> mEntries;
  std::size_t mSweepAt = 0;
  Look mDefault;
};

/// A painter's settings.
struct Style {
  Vector4 background{0.106F, 0.125F, 0.2F, 1};
  Camera camera;
  LookTable looks;
  Typesetter typesetter;
};

}  // namespace DaliDynamics::Cairo
