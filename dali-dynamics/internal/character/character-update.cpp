#include <dali-dynamics/internal/character/character-service.h>
#include <dali-dynamics/internal/character/deflection.h>
#include <dali-dynamics/internal/character/tuning.h>
#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/common/sort.h>

namespace DaliDynamics::Internal {
namespace {

Vector3 InPlaneIf(bool planar, const Vector3& vector) { return {vector.x, vector.y, planar ? 0 : vector.z}; }

}  // namespace

/// The objects that one update works with. Their order matters, because each refers to those before it.
struct CharacterState::Update {
  Update(CharacterState& self, float seconds, const QueryFilter& filter)
      : world(*self.GetWorld()),
        listener(self.mService->GetListener(world)),
        pose(self.GetLatestPose()),
        stature(self.MeasureStature(self.GetGeometry(), pose.orientation)),
        outlook{pose.centre, seconds, self.mService->GetUpdateTime(world),
                seconds > 0 || self.updatedAtTick > world.GetTickCount(), self.mDrop},
        arbiter(ToCharacterId(self.id), listener.get(), filter, self.mContacts, self.mService->reports),
        surroundings(self, stature, outlook, arbiter, self.mService->scratch),
        walker(surroundings, stature, self.mGround, 1 / world.config.tickRate) {}

  void LookAround(const CharacterState& self) {
    const std::uint64_t ticks = world.GetTickCount() + 1 - std::min(self.updatedAtTick, world.GetTickCount() + 1);
    walker.LookAround(static_cast<float>(ticks) / world.config.tickRate);
  }

  WorldState& world;
  const std::shared_ptr<CharacterContactListener>& listener;
  Pose pose;
  Stature stature;
  Surroundings::Outlook outlook;
  Arbiter arbiter;
  Surroundings surroundings;
  Walker walker;
};

Stature CharacterState::MeasureStature(const Geometry& shape, const Quaternion& turn) const {
  Stature stature;
  const Convex& part = shape.parts[0];
  stature.shape = &part;
  stature.pose = btTransform(ToBullet(turn), ToBullet(InPlaneIf(IsPlanar(), turn.Rotate(shape.centreOfMass))));
  stature.bounds = shape.BoundsAt(stature.pose);
  stature.up = GetUp();
  const PlacedConvex placed(part, stature.pose);
  const btVector3 up = ToBullet(stature.up);
  stature.feet = placed.Support(-up).dot(up) - part.radius;
  stature.height = placed.Support(up).dot(up) + part.radius - stature.feet;
  stature.radius = std::max(shape.innerRadius, GRAZE);
  stature.leastUpward =
      std::max(Elementary::Cos(Radian(Degree(traits.maxSlopeDegrees)).radian) - ROUNDING_SHARE, GRAZING_COSINE);
  stature.stepHeight = traits.stepHeight.value_or(stature.height * DEFAULT_STEP_SHARE);
  stature.stickDistance = traits.stickDistance.value_or(stature.height * DEFAULT_STICK_SHARE);
  return stature;
}

std::exception_ptr CharacterState::UpdateByHand(float seconds, const QueryFilter& filter) {
  Update update(*this, seconds, filter);
  if (mDisplaced) {
    update.LookAround(*this);
  }
  // User code is taken to have added the ground velocity that the last update reported, so that is split off again.
  const Vector3 ride = mGround.Holds() && update.walker.GetGround().Holds() ? mGround.velocity : Vector3::ZERO;
  const Vector3 own = GetWholeVelocity() - ride;
  // A character whose velocity comes only from gravity lags behind ground that sinks. That must not count as a jump.
  const float falling = -GetWholeVelocity().Dot(update.stature.up);
  const bool lags = falling >= 0 && falling <= 2 * update.world.engine.GetGravity().Length() * seconds &&
                    own.Dot(update.stature.up) > 0;
  MoveWith(update, ride, lags ? Sideways(own, update.stature.up) : own,
           Sideways(own, update.stature.up).Length() > BodySettings().linearSleepVelocity ||
               (!lags && own.Dot(update.stature.up) > BodySettings().linearSleepVelocity));
  return Finish(update);
}

std::exception_ptr CharacterState::UpdateByStage(float seconds) {
  const QueryFilter everything;
  Update update(*this, seconds, everything);
  Walker& walker = update.walker;
  if (mDisplaced) {
    update.LookAround(*this);
  }
  const WorldSettings& world = update.world.engine.GetSettings();
  const BodyState* ground = mDisplaced ? update.world.FindBody(walker.GetGround().body) : nullptr;
  const bool carriedByParent = ground != nullptr && ground->GetNode() == GetNode()->GetParent();
  const Gait::Moment moment{
      update.stature.up, InPlaneIf(IsPlanar(), world.gravity * (traits.gravityScale / world.unit)),
      carriedByParent ? Vector3::ZERO : walker.FindCarryingVelocity(), seconds, walker.GetGround().Holds()};
  const bool willing = gait.IsWilling();
  MoveWith(update, moment.groundVelocity, gait.BeginTick(moment), willing);

  HalfSpaces obstacles;
  for (const ContactPlane& touch : walker.GetTouches()) {
    if (touch.separation <= GRAZE && !touch.footing) {
      const Vector3 velocity = update.surroundings.Describe(touch).velocity;
      obstacles.push_back({touch.normal, std::max(0.0F, -touch.normal.Dot(velocity))});
    }
  }
  gait.EndTick(moment, walker.GetGround().Holds(), obstacles);
  const std::exception_ptr error = Finish(update);
  stillSeconds = actualVelocity == Vector3::ZERO && !gait.WantsToMove() ? stillSeconds + seconds : 0;
  return error;
}

std::exception_ptr CharacterState::RefreshContacts(const QueryFilter& filter) {
  Update update(*this, 0, filter);
  update.LookAround(*this);
  update.walker.Report();
  return Finish(update);
}

void CharacterState::MoveWith(Update& update, const Vector3& ride, const Vector3& own, bool willing) {
  Walker& walker = update.walker;
  walker.Move(ride, mLost ? Vector3::ZERO : InPlaneIf(IsPlanar(), own));
  walker.Report();
  TakePlace(update);
  if (update.outlook.seconds > 0) {
    // On the ground, only the sideways part of the character's own velocity pushes. GroundLoad accounts for its weight.
    const Vector3& up = update.stature.up;
    const BodyIndex carrier = ride != Vector3::ZERO ? update.world.FindIndex(mGround.body) : BodyIndex::NONE;
    if (willing || (carrier != BodyIndex::NONE && !update.world.engine.GetBody(carrier).IsDynamic())) {
      update.world.engine.NoteCharacterMoved(GetIndex());
    }
    const Vector3 velocity = ride + (walker.GetGround().Holds() ? Sideways(own, up) : own);
    PushBodies(update.world, GetIndex(), update.surroundings, walker, velocity, traits.strength);
    const bool shifted = Sideways(actualVelocity - ride, up).Length() > BodySettings().linearSleepVelocity;
    const Vector3 way = ride.Normalized();
    const Vector3 skid =
        willing ? Vector3::ZERO : way * std::clamp((ride - actualVelocity).Dot(way), 0.0F, ride.Length());
    mLoad.Apply(update.world, GetIndex(), update.surroundings, walker, traits, shifted, skid);
  }
}

void CharacterState::TakePlace(const Update& update) {
  WorldState& world = update.world;
  const float seconds = update.outlook.seconds;
  Pose pose{update.pose.centre + InPlaneIf(IsPlanar(), update.walker.GetPlace()), update.pose.orientation};
  const Vector3& centre = pose.centre;
  if (!(std::max({std::abs(centre.x), std::abs(centre.y), std::abs(centre.z)}) <= Limits::COORDINATE)) {
    pose = update.pose;
    mVelocity = gait.walk = {};
    gait.SetVelocity({});
    if (!std::exchange(mLost, true)) {
      mService->NoteLost(*this);
    }
  }
  const bool moved = pose != update.pose;
  if (seconds > 0) {
    actualVelocity = moved ? update.walker.GetPlace() / std::max(seconds, 1e-9F) : Vector3::ZERO;
  }
  const bool tickedSince = std::exchange(updatedAtTick, world.GetTickCount() + 1) <= world.GetTickCount();
  mSecondsAhead = seconds + (tickedSince ? 0 : mSecondsAhead);
  if (!moved) {
    return;
  }
  const bool inTick = world.IsTicking();
  if (mSecondsAhead > std::max(LONGEST_LEAD, 1.01F / world.config.tickRate)) {
    StopFollowing();
    world.engine.Place(GetIndex(), pose);
  } else {
    FollowKinematically(pose, inTick);
    world.engine.ShowAhead(GetIndex(), pose);
  }
  Node& actor = *GetNode();
  actor.SetSimulatedCentre(pose.centre, inTick ? Timing::OVER_THE_TICK : Timing::AT_ONCE);
  world.RequestFrame();
}

std::exception_ptr CharacterState::Finish(Update& update) {
  const Walker& walker = update.walker;
  boost::container::small_vector<CharacterContact, 8> contacts;
  for (const ContactPlanes* contactPlanes : {&walker.GetTouches(), &walker.GetSensors()}) {
    for (const ContactPlane& contactPlane : *contactPlanes) {
      contacts.push_back(update.surroundings.Describe(contactPlane));
    }
  }
  Sort(contacts, {}, &CharacterContact::key);
  TellEngine(update);
  const std::exception_ptr& error = update.arbiter.GetError();
  queue.Add(mService->reports, mContacts, {contacts.data(), contacts.size()}, error ? nullptr : update.listener);
  mContacts.assign(contacts.begin(), contacts.end());
  mGround = walker.GetGround();
  mDisplaced = false;
  if (mGround.Holds() || !update.surroundings.IsDropUnderWay()) {
    mDrop.reset();
  }
  return error;
}

void CharacterState::TellEngine(Update& update) {
  Engine& engine = update.world.engine;
  Surroundings& surroundings = update.surroundings;
  // The engine keeps the kinematic body from pushing "spared" bodies. That body is a tick behind the character, so it
  // is still in the way of what the character passed through or stood on in the previous update.
  boost::container::small_vector<BodyId, 8> spared(mPassed.begin(), mPassed.end());
  mPassed.clear();
  for (const Neighbour& neighbour : surroundings.GetNeighbours()) {
    if (neighbour.passed) {
      mPassed.push_back(neighbour.id);
    }
  }
  boost::container::small_vector<CharacterTouch, 8> touches;
  for (const ContactPlane& touch : update.walker.GetTouches()) {
    const Neighbour& neighbour = surroundings.GetNeighbour(touch);
    const Body& body = surroundings.GetBody(neighbour);
    const float approach = neighbour.velocity.linear.Dot(touch.normal);
    if (body.IsDynamic() && touch.footing) {
      mPassed.push_back(body.id);
    } else if (body.IsDynamic() && approach < UNSEEN_SPEED &&
               update.walker.GetPlace().Dot(touch.normal) < -TOUCH_SEPARATION) {
      // The kinematic body would arrive at full speed, and hit with more than the character's strength.
      spared.push_back(body.id);
    }
    touches.push_back({body.index, update.pose.centre + touch.point, touch.normal,
                       std::max(0.0F, approach - update.walker.GetVelocity().Dot(touch.normal))});
  }
  engine.SetCharacterTouches(GetIndex(), {touches.data(), touches.size()});
  spared.insert(spared.end(), mPassed.begin(), mPassed.end());
  Sort(spared);
  spared.erase(std::unique(spared.begin(), spared.end()), spared.end());
  engine.SetSpared(GetIndex(), {spared.data(), spared.size()});
  mService->outdated.Remove(*this);
  outdatedFrames = 0;
  if (engine.NeedsTicks()) {
    update.world.RequestFrame();
  }
}

bool CharacterState::TryShape(const ShapeChoice& choice, const QueryFilter& filter) {
  WorldState& world = *GetWorld();
  const Pose pose = GetLatestPose();
  const Surroundings::Outlook outlook{pose.centre, 0, mService->GetUpdateTime(world),
                                      updatedAtTick > world.GetTickCount(), mDrop};
  Arbiter arbiter(ToCharacterId(id), nullptr, filter, {}, mService->reports);
  // Returns the deepest overlap of a shape with its surroundings, and how far walkable ground would lift the shape.
  const auto measure = [&](const Stature& stature, const Vector3& at) {
    Surroundings surroundings(*this, stature, outlook, arbiter, mService->scratch);
    std::pair<float, float> worst;
    for (const ContactPlane& solid : surroundings.FindSolids(at, 0)) {
      const BodyId body = surroundings.GetNeighbour(solid).id;
      if (body == mGround.body || std::ranges::find(mPassed, body) == mPassed.end()) {
        const float lift = IsGentle(solid.normal, stature) ? -solid.separation / solid.normal.Dot(stature.up) : 0;
        worst = {std::max(worst.first, -solid.separation), std::max(worst.second, lift)};
      }
    }
    return worst;
  };
  const std::shared_ptr<const Geometry> next = world.geometries.Get(MakeRecipe(choice, ReadTransform().scale));
  const Stature before = MeasureStature(GetGeometry(), pose.orientation);
  const Stature after = MeasureStature(*next, pose.orientation);
  Vector3 shift = InPlaneIf(IsPlanar(), before.up * (before.feet - after.feet));
  shift += before.up * measure(after, shift).second;
  const bool fits = measure(after, shift).first <= std::max(measure(before, {}).first, 0.0F) + GRAZE;
  if (arbiter.GetError()) {
    std::rethrow_exception(arbiter.GetError());
  }
  if (fits) {
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): its body refuses users' changes
    SettingsState::SetShapeChoice(Call(""), choice);
    GetNode()->SetSimulatedCentre(pose.centre + shift, Timing::AT_ONCE);
    OnNodeChanged(NodeChange::TELEPORTED);
  }
  return fits;
}

}  // namespace DaliDynamics::Internal
