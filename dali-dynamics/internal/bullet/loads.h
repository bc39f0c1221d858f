#pragma once

#include <dali-dynamics/internal/bullet/body-store.h>
#include <dali-dynamics/internal/solver/load.h>

#include <map>

namespace DaliDynamics::Internal {

/// The characters that stand on dynamic bodies.
class Loads {
 public:
  /// The load keeps its force from the last step while the character stays on the same body.
  void Set(const Body& character, BodyIndex ground, const Load& load) {
    Entry& entry = mEntries[character.id];
    const auto last = entry.ground == ground ? entry.load.last : std::nullopt;
    entry = {character.index, ground, load};
    entry.load.last = last;
  }
  void Lift(const Body& character) { mEntries.erase(character.id); }
  /// Removes every load in which the body is the character or the ground.
  void Forget(BodyIndex body) {
    std::erase_if(mEntries,
                  [body](const auto& entry) { return entry.second.character == body || entry.second.ground == body; });
  }
  /// Returns the loads whose ground is an awake dynamic body, each with that body's slot.
  std::span<const PlacedLoad> Place(const BodyStore& bodies) {
    mPlaced.clear();
    for (auto& [character, entry] : mEntries) {
      if (bodies.IsAwake(entry.ground) && bodies[entry.ground].IsDynamic()) {
        mPlaced.push_back({bodies.motions.SlotOf(entry.ground), &entry.load});
      }
    }
    return mPlaced;
  }

  void Serialize(BodyArchive& bodies, const BodyStore& store);

 private:
  struct Entry {
    BodyIndex character = BodyIndex::NONE;
    BodyIndex ground = BodyIndex::NONE;
    Load load;
  };

  std::map<BodyId, Entry> mEntries;  // by character
  std::vector<PlacedLoad> mPlaced;
};

}  // namespace DaliDynamics::Internal
