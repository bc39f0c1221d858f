#include <dali-dynamics/internal/common/prefetch.h>
#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/dynamics/collision-access.h>
#include <dali-dynamics/internal/dynamics/contact-processor.h>
#include <dali-dynamics/internal/dynamics/tuning.h>

namespace DaliDynamics::Internal {

namespace {

bool HasOwnSlots(const BodyState& body) {
  const BodyState::Extras* extras = body.FindExtras();
  return extras != nullptr && !extras->signalCollision.Empty();
}

}  // namespace

bool ContactProcessor::HasWorldSlots() const {
  return !signalCollision.Empty() || !signalStart.Empty() || !signalActive.Empty() || !signalEnd.Empty();
}

bool ContactProcessor::IsHeard(const PairReport& pair) const {
  return HasWorldSlots() || HasOwnSlots(mOwners[pair.a]) || HasOwnSlots(mOwners[pair.b]);
}

DynamicsCollision ContactProcessor::Describe(const PairReport& pair) const {
  const float impulse = pair.ended ? 0 : std::fmin(std::fmax(pair.impulse * mUnit, FAINTEST_IMPULSE), 1e30F);
  return CollisionAccess::Make(pair, mOwners[pair.a], mOwners[pair.b], impulse, impulse * mTickRate);
}

std::vector<DynamicsCollision> ContactProcessor::DescribeContacts(const Engine& engine, BodyIndex body) const {
  std::vector<PairReport> pairs;
  engine.ListContacts(body, pairs);
  Sort(pairs, {}, [&](const PairReport& pair) { return mOwners[pair.a == body ? pair.b : pair.a].id; });
  std::vector<DynamicsCollision> contacts;
  contacts.reserve(pairs.size());
  for (const PairReport& pair : pairs) {
    contacts.push_back(pair.a == body ? Describe(pair) : CollisionAccess::FromOtherSide(Describe(pair)));
  }
  return contacts;
}

ContactProcessor::Event ContactProcessor::MakeEvent(const PairReport& pair) const {
  return {GetIds(pair), Describe(pair), BodyState::EventRef(mOwners[pair.a]), BodyState::EventRef(mOwners[pair.b])};
}

void ContactProcessor::SortHeard() {
  const bool all = HasWorldSlots();
  for (std::size_t place = 0; place < mReports.size(); ++place) {
    if (const PairReport& pair = mReports[place]; all || HasOwnSlots(mOwners[pair.a]) || HasOwnSlots(mOwners[pair.b])) {
      mFound.push_back({GetIds(pair), place});
    }
  }
  Sort(mFound, {}, &Found::ids);
}

void ContactProcessor::Gather(Engine& engine) {
  engine.TakeTransitions(mReports);
  if (!mReports.empty()) {
    SortHeard();
    for (const auto& [ids, place] : mFound) {
      (mReports[place].ended ? mEnds : mStarts).push_back(MakeEvent(mReports[place]));
    }
    Clear(mReports, mFound);
  }
  if (!signalActive.Empty()) {
    engine.ListActivePairs(mReports);
    SortHeard();
    for (const auto& [ids, place] : mFound) {
      mActives.push_back(Describe(mReports[place]));
    }
    Clear(mReports, mFound);
  }
}

void ContactProcessor::Modify(StageContext& stage, const PairReport& coming, ContactSettings& settings) const {
  const StageContext::ReadOnly readOnly(stage);
  const DynamicsCollision collision = Describe(coming);
  for (const BodyIndex body : {coming.a, coming.b}) {
    const BodyState::Extras* extras = mOwners[body].FindExtras();
    if (extras == nullptr || !extras->contactModifier) {
      continue;
    }
    stage.Guard([&] {
      ContactSettings changed = settings;
      extras->contactModifier(body == coming.a ? collision : CollisionAccess::FromOtherSide(collision), changed);
      const Call call("DynamicsBody::SetContactModifier");
      call.InRange("the friction that the modifier left", changed.friction, 0, Limits::CONTACT_FACTOR);
      call.InRange("the elasticity that the modifier left", changed.elasticity, 0, Limits::CONTACT_FACTOR);
      settings = changed;
    });
  }
}

void ContactProcessor::QueueInterruption(const PairReport& pair) {
  if (IsHeard(pair)) {
    mInterruptions.push_back(MakeEvent(pair));
  }
}

void ContactProcessor::Emit(StageContext& stage, const DynamicsWorld& world) {
  EmitPhase(stage, world, signalStart, mStarts);
  if (!mActives.empty()) {
    stage.Guard([&] { signalActive.Emit(world, mActives); });
    mActives.clear();
  }
  EmitPhase(stage, world, signalEnd, mEnds);
}

void ContactProcessor::EmitInterruptions(StageContext& stage, const DynamicsWorld& world) {
  // Slots may cause more interruptions, which stay queued for the next call.
  for (std::size_t place = 0; place < mInterruptions.size(); ++place) {
    mFound.push_back({mInterruptions[place].ids, place});
  }
  Sort(mFound, {}, &Found::ids);
  mEnds.reserve(mFound.size());
  for (std::size_t at = 0; at < mFound.size(); ++at) {
    Prefetch(&mInterruptions[mFound[std::min(at + PREFETCH_AHEAD, mFound.size() - 1)].place]);
    mEnds.push_back(std::move(mInterruptions[mFound[at].place]));
  }
  Clear(mInterruptions, mFound);
  EmitPhase(stage, world, signalEnd, mEnds);
}

void ContactProcessor::EmitPhase(StageContext& stage, const DynamicsWorld& world,
                                 const DynamicsWorld::CollisionListSignal& listSignal, std::vector<Event>& events) {
  if (!events.empty() && !listSignal.Empty()) {
    for (const Event& event : events) {
      mList.push_back(event.collision);
    }
    stage.Guard([&] { listSignal.Emit(world, mList); });
    mList.clear();
  }
  for (std::size_t at = 0; at < events.size(); ++at) {
    const Event& event = events[at];
    const Event& later = events[std::min(at + PREFETCH_AHEAD, events.size() - 1)];
    Prefetch(&*later.a);
    Prefetch(&*later.b);
    stage.Guard([&] { signalCollision.Emit(world, event.collision); });
    if (const BodyState::Extras* extras = event.a->FindExtras();
        extras != nullptr && !extras->signalCollision.Empty()) {
      stage.Guard([&] { extras->signalCollision.Emit(event.a->Handle(), event.collision); });
    }
    if (const BodyState::Extras* extras = event.b->FindExtras();
        extras != nullptr && !extras->signalCollision.Empty()) {
      stage.Guard(
          [&] { extras->signalCollision.Emit(event.b->Handle(), CollisionAccess::FromOtherSide(event.collision)); });
    }
  }
  events.clear();
}

void ContactProcessor::DisconnectSlots() {
  signalCollision.DisconnectAll();
  signalStart.DisconnectAll();
  signalActive.DisconnectAll();
  signalEnd.DisconnectAll();
  mInterruptions.clear();
}

}  // namespace DaliDynamics::Internal
