#include <dali-dynamics/internal/bullet/sleep.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/common/scratch.h>

namespace DaliDynamics::Internal {
namespace {

std::uint32_t CountSteps(float seconds, const WorldSettings& settings) {
  return static_cast<std::uint32_t>(std::max(1L, std::lround(seconds / settings.GetStep())));
}

}  // namespace

Sleep::Sleep(const WorldSettings& settings, const Clock& clock, BodyStore& bodies, JointStore& joints, PairStore& pairs,
             Islands& islands, EngineListener& listener)
    : mSettings(settings),
      mClock(clock),
      mBodies(bodies),
      mJoints(joints),
      mPairs(pairs),
      mIslands(islands),
      mListener(listener),
      mDisturbingGravity(settings.gravity),
      mStepsToSleep(CountSteps(TIME_TO_SLEEP, settings)),
      mStepsToStay(CountSteps(TIME_TO_STAY, settings)) {}

void Sleep::Alert(BodyIndex body) const {
  if (mBodies[body].role == Role::CHARACTER) {
    mListener.OnAlerted(body);
  }
}

void Sleep::Activate(Body& body) {
  mBodies.SetActivity(body, Activity::AWAKE);
  mBodies.WriteActivity(body);
  body.putToSleep = false;
  mMostAwake = std::max(mMostAwake, mBodies.CountAwake());
  mJoints.NoteChanged(body);
  mPairs.Refile(body);
  // A body that slept on something is still supported by it.
  mBodies.motions.Of(body.index).supported =
      body.IsDynamic() &&
      std::ranges::any_of(body.GetEdges(), [this](const ContactEdge& edge) { return mPairs[edge.pair].Supports(); });
}

void Sleep::Deactivate(Body& body, Activity activity) {
  if (body.IsDynamic() || activity == Activity::LOST) {
    mPairs.Suspend(body);
  }
  for (const JointIndex joint : body.GetJoints()) {
    mIslands.NoteUnlinked(mJoints[joint].a, mJoints[joint].b, mClock.tick);
  }
  mBodies.SetActivity(body, activity);
  mBodies.SetVelocity(body, {});
  mJoints.NoteChanged(body);
  mPairs.Refile(body);
  NoteRestGravity(body.restGravity = mSettings.gravity);
  mBodies.WriteBack(body);
  changes.Add(body.index);
}

void Sleep::Wake(BodyIndex index) {
  mBodies[index].disturbedAt = mClock.tick;
  Rouse(index);
}

void Sleep::Wake(std::vector<BodyIndex>& bodies) {
  for (const BodyIndex body : bodies) {
    mBodies[body].disturbedAt = mClock.tick;
  }
  Rouse(bodies);
}

// The woken bodies get their slots in order of id, so the result does not depend on the order of their edges.
void Sleep::Rouse(BodyIndex index) {
  const Body& first = mBodies[index];
  if (!first.IsDynamic()) {
    Alert(index);
    return;
  }
  if (first.IsAwake()) {
    mBodies.motions.ResetSleepTimers(mBodies.motions.SlotOf(index));
    return;
  }
  const auto reach = [this](BodyIndex other) {
    if (Body& body = mBodies[other]; body.IsDynamic() && body.activity == Activity::RESTING) {
      body.activity = Activity::AWAKE;  // only marks the body as visited
      mWaking.push_back(other);
    }
  };
  reach(index);
  for (std::size_t done = 0; done < mWaking.size();) {
    const Body& body = mBodies[mWaking[done++]];
    for (const ContactEdge& edge : body.GetEdges()) {
      if (mPairs[edge.pair].Supports()) {
        reach(edge.other);
      }
    }
    for (const JointIndex joint : body.GetJoints()) {
      reach(mJoints[joint].Other(body.index));
    }
  }
  mBodies.SortById(mWaking);
  for (const BodyIndex woken : mWaking) {
    mBodies[woken].activity = Activity::RESTING;
    Activate(mBodies[woken]);
    changes.Add(woken);
  }
  mWaking.clear();
}

void Sleep::Rouse(std::vector<BodyIndex>& bodies) {
  mBodies.SortById(bodies);
  for (const BodyIndex body : bodies) {
    Rouse(body);
  }
  bodies.clear();
}

void Sleep::WakeNeighbours(BodyIndex index) {
  const Body& body = mBodies[index];
  for (const ContactEdge& edge : body.GetEdges()) {
    if (mPairs[edge.pair].Supports()) {
      mSleepers.push_back(edge.other);
    } else {
      Alert(edge.other);
    }
  }
  for (const JointIndex joint : body.GetJoints()) {
    mSleepers.push_back(mJoints[joint].Other(index));
  }
  Wake(mSleepers);
}

void Sleep::SetSuspended(bool suspended) {
  if (std::exchange(mSuspended, suspended) || !suspended) {
    return;
  }
  for (const Body& body : mBodies.motions.GetBodies()) {
    mSleepers.push_back(body.index);
  }
  Wake(mSleepers);
}

void Sleep::NoteRestGravity(const Vector3& gravity) {
  const Box point = Box::FromCE(ToBullet(gravity), Zero());
  mRestGravities = mRestGravities.value_or(point);
  Merge(*mRestGravities, point, *mRestGravities);
}

bool Sleep::FollowGravity() {
  const Vector3& gravity = mSettings.gravity;
  const float tolerance = mSettings.gravityTolerance;
  const auto isBeyond = [&](const Vector3& known) { return tolerance == 0 || (gravity - known).Length() > tolerance; };
  const bool disturbs = isBeyond(mDisturbingGravity);
  if (!disturbs &&
      (!mRestGravities ||
       ((mRestGravities->Center() - ToBullet(gravity)).absolute() + mRestGravities->Extents()).length() <= tolerance)) {
    return false;
  }
  mDisturbingGravity = disturbs ? gravity : mDisturbingGravity;
  mRestGravities.reset();
  for (Body& body : mBodies.motions.GetBodies()) {
    if (body.IsSleeping() ? isBeyond(body.restGravity) : disturbs) {
      mSleepers.push_back(body.index);
    } else if (body.IsSleeping()) {
      NoteRestGravity(body.restGravity);
    }
  }
  Wake(mSleepers);
  return true;
}

bool Sleep::KeepsOthersAwake(const AwakeBody& body) const {
  return body.body != nullptr && !body.dynamic && !(body.body->role == Role::CHARACTER && IsStill(body));
}

bool Sleep::IsDriven(const Body& body) const {
  return std::ranges::any_of(body.GetJoints(), [&](JointIndex index) {
    const JointRecord& record = mJoints[index];
    return record.joint.HasTurningMotor() || KeepsOthersAwake(mBodies.motions.Of(record.Other(body.index)));
  });
}

void Sleep::Update() {
  const std::span<AwakeBody> awake = mBodies.motions.Awake();
  const auto isSleepy = [this](const AwakeBody& body) { return body.dynamic && IsStill(body); };
  if (!mSettings.sleepEnabled || mSuspended || std::ranges::none_of(awake, isSleepy)) {
    return;
  }
  ClearWithRoom(mRestless, mIslands.CountNumbers() + awake.size());
  mRestless.resize(mIslands.CountNumbers() + awake.size());
  for (AwakeBody& body : awake) {
    if (body.dynamic) {
      std::uint8_t& restless = mRestless[mIslands.Find(body)];
      restless = IsStill(body) ? restless : 1;
    } else if (KeepsOthersAwake(body)) {
      for (const auto [other, pair] : body.body->GetEdges()) {
        if (AwakeBody& carried = mBodies.motions.Of(other); carried.dynamic && mPairs[pair].Supports()) {
          mRestless[mIslands.Find(carried)] = 1;
        }
      }
    }
  }
  const auto maySleep = [&](AwakeBody& body) { return isSleepy(body) && mRestless[mIslands.Find(body)] == 0; };
  for (AwakeBody& body : awake) {
    if (mJoints.Count() > 0 && maySleep(body) && IsDriven(*body.body)) {
      mRestless[mIslands.Find(body)] = 1;
    }
  }
  for (AwakeBody& body : awake) {
    if (maySleep(body)) {
      mSleepers.push_back(body.index);
    }
  }
  mBodies.SortById(mSleepers);
  for (const BodyIndex body : mSleepers) {
    Deactivate(mBodies[body]);
  }
  mSleepers.clear();
}

void Sleep::FinishLoading() {
  mRestGravities.reset();
  mMostAwake = std::max(mMostAwake, mBodies.CountAwake());
  for (const Body& body : mBodies.motions.GetBodies()) {
    if (body.IsSleeping()) {
      NoteRestGravity(body.restGravity);
    }
  }
}

bool Sleep::ReleaseScratchIfCalm() {
  if (!IsWorthReleasing(mMostAwake, mBodies.CountAwake())) {
    return false;
  }
  mMostAwake = mBodies.CountAwake();
  Release(mWaking, mSleepers, mRestless);
  changes.ReleaseScratch();
  return true;
}

}  // namespace DaliDynamics::Internal
