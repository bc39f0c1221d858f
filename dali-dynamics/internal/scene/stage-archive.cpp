#include <dali-dynamics/internal/scene/scene.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

namespace DaliDynamics::Internal {

void StageArchive::Omit(std::string what) {
  if (IsFile() && !IsLoading()) {
    omissions.push_back(std::move(what));
  }
}

void StageArchive::ActorLink(Key key, std::weak_ptr<Node>& link) {
  Link(key, link);
  const std::shared_ptr<Node> node = IsFile() ? link.lock() : nullptr;
  if (node && node->GetScene() != &scene && mAbsent.insert(node.get()).second) {
    Omit("what refers to actor \"" + node->name + "\", which is not on the stage");
  }
}

void StageArchive::ActorLink(Key key, Actor& actor) {
  if (!Copies(actor)) {
    std::weak_ptr<Node> link = actor ? Share(*Peek<Node>(actor)) : nullptr;
    ActorLink(key, link);
    actor = MakeHandle<Actor>(link.lock());
  }
}

}  // namespace DaliDynamics::Internal
