#pragma once

#include <dali-dynamics/internal/bullet/engine.h>
#include <dali-dynamics/internal/common/index-set.h>
#include <dali-dynamics/internal/solver/motions.h>

namespace DaliDynamics::Internal {

/// Saves or loads references to a world's bodies. A reference is stored as the body's id, since its index may differ
/// after loading. Objects that the program added directly to Bullet's world are left out.
class BodyArchive {
 public:
  BodyArchive(Archive& values, const Motions& motions, const BodyFinder& find)
      : archive(values), mMotions(motions), mFind(find) {}

  bool IsSaved(BodyIndex body) const { return mMotions.GetBody(body).role < Role::GUEST; }

  void Index(Key key, BodyIndex& body) {
    BodyId id = archive.IsLoading() ? BodyId::NONE : mMotions.GetBody(body).id;
    archive.Count(key, id);
    if (archive.IsLoading()) {
      body = mFind(id);
      archive.Require(body != BodyIndex::NONE, key, "is no simulated body");
    }
  }

  void Indices(Key key, std::vector<BodyIndex>& bodies) {
    std::erase_if(bodies, [this](BodyIndex body) { return !IsSaved(body); });
    archive.Items(key, bodies, [this](BodyIndex& body) { Index(ITEM, body); });
  }

  void Set(Key key, IndexSet<BodyIndex>& set) {
    std::vector<BodyIndex> bodies(set.Items().begin(), set.Items().end());
    Indices(key, bodies);
    if (archive.IsLoading()) {
      set = {};
      for (const BodyIndex body : bodies) {
        set.Add(body);
      }
    }
  }

  Archive& archive;

 private:
  const Motions& mMotions;
  const BodyFinder& mFind;
};

}  // namespace DaliDynamics::Internal
