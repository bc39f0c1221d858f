#pragma once

#include <dali-dynamics/internal/common/serialize-values.h>
#include <dali-dynamics/internal/geometry/shape-table.h>

#include <unordered_set>

namespace DaliDynamics::Internal {

class Node;
class Scene;

/// An archive of one stage. Each class lists its state once, in a `Serialize` method that takes a StageArchive.
/// Everything that one tick carries over to the next must be listed, or a replay diverges. The keys, their order and
/// their meaning are part of the file format.
class StageArchive : public Archive {
 public:
  /// The other arguments are those of an Archive.
  template <typename... Arguments>
  explicit StageArchive(Scene& stage, Arguments&&... arguments)
      : Archive(std::forward<Arguments>(arguments)...), scene(stage) {}

  /// Records something that has to be left out of the file. Does nothing unless a file is being saved.
  void Omit(std::string what);
  /// A reference to an actor. If the actor is not on the stage, a file leaves the reference out and records an
  /// omission.
  void ActorLink(Key key, std::weak_ptr<Node>& link);
  void ActorLink(Key key, Actor& actor);

  Scene& scene;
  ShapeTable shapes{*this};
  std::vector<std::string> omissions;
  bool isVersion1 = false;  // whether the file that is being read has version 1 of the format

 private:
  std::unordered_set<const Node*> mAbsent;
};

}  // namespace DaliDynamics::Internal
