#include <dali-dynamics/internal/dynamics/contact-processor.h>

namespace DaliDynamics::Internal {

struct CollisionAccess {
  static DynamicsCollision Make(const Pair& pair, const Touch& touch, float impulse, float force) {
    const BodyState& a = BodyState::Of(*pair.a);
    const BodyState& b = BodyState::Of(*pair.b);
    DynamicsCollision collision;
    collision.mActorA = a.GetActor()->Handle();
    collision.mActorB = b.GetActor()->Handle();
    collision.mPointOnA = a.ToOwnSpace(touch.onA);
    collision.mPointOnB = b.ToOwnSpace(touch.onB);
    collision.mPoint = touch.point;
    collision.mNormal = -touch.normal;
    collision.mImpulse = impulse;
    collision.mForce = force;
    collision.mSpeed = force > 0 ? pair.speed : 0;
    collision.mSensor = pair.sensor;
    return collision;
  }

  static DynamicsCollision FromOtherSide(DynamicsCollision collision) {
    std::swap(collision.mActorA, collision.mActorB);
    std::swap(collision.mPointOnA, collision.mPointOnB);
    collision.mNormal = -collision.mNormal;
    return collision;
  }
};

namespace {

// N·s. A touch that pushes nothing must still differ from an end.
constexpr float FAINTEST_IMPULSE = 1e-9F;

bool HasOwnSlots(const Body& body) {
  const BodyState::Extras* extras = BodyState::Of(body).FindExtras();
  return extras != nullptr && !extras->signalCollision.Empty();
}

}  // namespace

bool ContactProcessor::HasWorldSlots() const {
  return !signalCollision.Empty() || !signalStart.Empty() || !signalActive.Empty() || !signalEnd.Empty();
}

DynamicsCollision ContactProcessor::Describe(const Pair& pair, const Touch& touch, bool ended) const {
  const float impulse = ended ? 0 : std::fmin(std::fmax(pair.impulse * mUnit, FAINTEST_IMPULSE), 1e30F);
  return CollisionAccess::Make(pair, touch, impulse, impulse * mTickRate);
}

DynamicsCollision ContactProcessor::DescribeContact(const Pair& pair, const Body& first) const {
  DynamicsCollision collision = Describe(pair, pair.GetTouch(), false);
  return &first == pair.a ? collision : CollisionAccess::FromOtherSide(std::move(collision));
}

ContactProcessor::Event ContactProcessor::MakeEvent(const Pair& pair, const Touch& touch, bool ended) const {
  return {{pair.a->id, pair.b->id},
          Describe(pair, touch, ended),
          BodyState::Ticket(BodyState::Of(*pair.a)),
          BodyState::Ticket(BodyState::Of(*pair.b))};
}

void ContactProcessor::SortFound() {
  std::sort(mFound.begin(), mFound.end(), [](const Found& one, const Found& two) { return one.ids < two.ids; });
}

void ContactProcessor::Gather(World& engine) {
  const bool heard = HasWorldSlots();
  const auto note = [this](const Pair& pair) { mFound.push_back({{pair.a->id, pair.b->id}, &pair}); };
  engine.TakeTransitions([&](const Pair& pair) {
    if (heard || HasOwnSlots(*pair.a) || HasOwnSlots(*pair.b)) {
      note(pair);
    }
  });
  SortFound();
  for (const auto& [ids, pair] : mFound) {
    (pair->reported ? mStarts : mEnds).push_back(MakeEvent(*pair, pair->lastTouch, !pair->reported));
  }
  mFound.clear();

  if (!signalActive.Empty()) {
    engine.ForEachActivePair(note);
    SortFound();
    for (const auto& [ids, pair] : mFound) {
      mActives.push_back(Describe(*pair, pair->GetTouch(), false));
    }
    mFound.clear();
  }
}

void ContactProcessor::OnInterrupted(const Pair& pair) {
  if (HasWorldSlots() || HasOwnSlots(*pair.a) || HasOwnSlots(*pair.b)) {
    mInterruptions.push_back(MakeEvent(pair, pair.GetTouch(), true));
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
  // Slots may cause more, which form the next phase.
  std::swap(mEnds, mInterruptions);
  std::sort(mEnds.begin(), mEnds.end(), [](const Event& one, const Event& two) { return one.ids < two.ids; });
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
  for (const Event& event : events) {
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

void ContactProcessor::Silence() {
  signalCollision.DisconnectAll();
  signalStart.DisconnectAll();
  signalActive.DisconnectAll();
  signalEnd.DisconnectAll();
  mInterruptions.clear();
}

}  // namespace DaliDynamics::Internal
