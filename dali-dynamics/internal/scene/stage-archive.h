#pragma once

#include <dali-dynamics/internal/common/serialize-values.h>
#include <dali-dynamics/internal/geometry/shape-table.h>

#include <unordered_set>

namespace DaliDynamics::Internal {

class Node;
class Scene;

/// An archive of one stage. Each class that has state lists it once, in a `Serialize` method that takes this: what a
/// tick carries over to the next must be there, or a replay drifts. The keys, their order and their meaning are those
/// of the file format.
class StageArchive : public Archive {
 public:
  /// The other arguments are those of an Archive.
  template <typename... Arguments>
  explicit StageArchive(Scene& stage, Arguments&&... arguments)
      : Archive(std::forward<Arguments>(arguments)...), scene(stage) {}

  /// Notes what a file that is being written has to leave out.
  void Omit(std::string what);
  /// A file leaves out an actor that is not on the stage.
  void ActorLink(Key key, std::weak_ptr<Node>& link);
  void ActorLink(Key key, Actor& actor);

  Scene& scene;
  ShapeTable shapes{*this};
  std::vector<std::string> omissions;
  bool isVersion1 = false;  // of a file that is being read

 private:
  std::unordered_set<const Node*> mAbsent;
};

}  // namespace DaliDynamics::Internal
