#include <dali-dynamics/internal/dynamics/collision-access.h>
#include <dali-dynamics/internal/dynamics/contact-processor.h>
#include <dali-dynamics/internal/dynamics/tuning.h>

#include <set>

namespace DaliDynamics::Internal {
namespace {

// Usually the contact ended because one of its two bodies left the stage, so the file does not list that body. The
// remaining slots may still ask who it was, so loading makes a placeholder with the actor's name and user data.
void SerializeParticipant(Archive& archive, Key key, BodyId& id, std::shared_ptr<BodyState>& body, Actor& actor) {
  archive.Group(key, [&] {
    std::weak_ptr<BodyState> bodyLink = body;
    std::weak_ptr<Node> actorLink = actor ? Share(*Peek<Node>(actor)) : nullptr;
    std::string name = actor ? actor.GetName() : "";
    std::uint64_t userData = actor ? actor.GetUserData() : 0;
    archive.Count("id", id);
    archive.Link("body", bodyLink);
    archive.Link("actor", actorLink);
    archive.Text("name", name);
    archive.Count("userData", userData);
    if (!archive.IsLoading()) {
      return;
    }
    body = bodyLink.expired() ? std::make_shared<BodyState>(BodyConfigState()) : bodyLink.lock();
    actor = MakeHandle<Actor>(actorLink.lock());
    if (!actor) {
      actor = Actor::New();
      actor.SetName(name);
      actor.SetUserData(userData);
    }
  });
}

}  // namespace

// Serializes the end events of pairs that parted between ticks, which have not been emitted yet.
void ContactProcessor::Serialize(Archive& archive) {
  struct End {
    Ids ids;
    DynamicsCollision collision;
    std::shared_ptr<BodyState> a;
    std::shared_ptr<BodyState> b;
  };
  std::vector<End> ends;
  ends.reserve(mInterruptions.size());
  for (const Event& event : mInterruptions) {
    ends.push_back({event.ids, event.collision, Share(*event.a), Share(*event.b)});
  }
  if (!archive.Copies(ends)) {
    archive.Groups("pendingEnds", ends, [&](End& end) {
      auto [actorA, actorB, onA, onB, point, normal, sensor] = CollisionAccess::OpenEnd(end.collision);
      SerializeParticipant(archive, "a", end.ids.first, end.a, actorA);
      SerializeParticipant(archive, "b", end.ids.second, end.b, actorB);
      archive.Number("onA", onA);
      archive.Number("onB", onB);
      archive.Number("point", point);
      archive.Number("normal", normal, Ranges::UNIT);
      archive.Flag("sensor", sensor);
    });
  }
  if (archive.IsLoading()) {
    for (const End& end : ends) {
      mInterruptions.push_back({end.ids, end.collision, BodyState::EventRef(*end.a), BodyState::EventRef(*end.b)});
    }
  }
}

std::vector<ContactProcessor::Event> ContactProcessor::EndAllPairs(Engine& engine) {
  engine.RemovePairs();
  return std::exchange(mInterruptions, {});
}

std::vector<ContactProcessor::Event> ContactProcessor::ListStarts(const Engine& engine) const {
  std::vector<PairReport> reports;
  engine.ListContacts(reports);
  std::vector<Event> starts;
  for (const PairReport& pair : reports) {
    if (IsHeard(pair)) {
      starts.push_back(MakeEvent(pair));
    }
  }
  for (const Event& end : mInterruptions) {
    starts.push_back({end.ids, CollisionAccess::WithPush(end.collision, FAINTEST_IMPULSE, FAINTEST_IMPULSE * mTickRate),
                      BodyState::EventRef(*end.a), BodyState::EventRef(*end.b)});
  }
  return starts;
}

void ContactProcessor::DropMatches(std::vector<Event>& ends, std::vector<Event>& starts) {
  // Pairs are matched by their bodies and not by ids, since an id may name different bodies before and after a restore.
  const auto keyOf = [](const Event& event) {
    return std::pair(std::min(&*event.a, &*event.b, std::less()), std::max(&*event.a, &*event.b, std::less()));
  };
  std::set<std::pair<BodyState*, BodyState*>> unmatched;
  for (const Event& end : ends) {
    unmatched.insert(keyOf(end));
  }
  std::erase_if(starts, [&](const auto& start) { return unmatched.erase(keyOf(start)) > 0; });
  std::erase_if(ends, [&](const auto& end) { return !unmatched.contains(keyOf(end)); });
}

}  // namespace DaliDynamics::Internal
