#include <dali-dynamics/internal/bullet/loads.h>

namespace DaliDynamics::Internal {

void Loads::Serialize(BodyArchive& bodies, const BodyStore& store) {
  Archive& archive = bodies.archive;
  std::vector<Entry> loads;
  for (const auto& [character, entry] : mEntries) {
    if (bodies.IsSaved(entry.ground)) {
      loads.push_back(entry);
    }
  }
  archive.Groups("loads", loads, [&](Entry& entry) {
    bodies.Index("character", entry.character);
    bodies.Index("ground", entry.ground);
    Load& load = entry.load;
    archive.Number("arm", load.arm, Ranges::PLACE);
    archive.Direction("down", load.down);
    archive.Number("pull", load.pull);
    archive.Number("mass", load.mass, Ranges::UpTo(Limits::MASS));
    archive.Number("grip", load.grip, Ranges::UpTo(UNBOUNDED));
    archive.Number("skid", load.skid);
    archive.Number("prop", load.prop, Ranges::UNIT);
    archive.Number("propSpeed", load.propSpeed);
    archive.Warm([&] {
      archive.Optional("last", load.last, [&](Load::Outcome& last) {
        archive.Number("force", last.force);
        archive.Number("speed", last.speed);
      });
    });
  });
  if (archive.IsLoading()) {
    mEntries.clear();
    for (const Entry& entry : loads) {
      mEntries[store[entry.character].id] = entry;
    }
  }
}

}  // namespace DaliDynamics::Internal
