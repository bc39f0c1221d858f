#include <dali-dynamics/internal/bullet/sleep.h>
#include <dali-dynamics/internal/bullet/tuning.h>

namespace DaliDynamics::Internal {

void Sleep::Alert(BodyIndex body) const {
  if (mBodies[body].role == Role::CHARACTER) {
    mListener.OnAlerted(body);
  }
}

void Sleep::Activate(BodyIndex index) {
  mBodies.SetActivity(index, Activity::AWAKE);
  Body& body = mBodies[index];
  body.stillness = {};
  mBodies.WriteActivity(body);
  mMostAwake = std::max(mMostAwake, mBodies.Awake().size());
  for (const ContactEdge& edge : mBodies.EdgesOf(index)) {
    mPairs.MakeLive(edge.pair);
  }
}

void Sleep::Deactivate(BodyIndex index, Activity activity) {
  mBodies.SetActivity(index, activity);
  Body& body = mBodies[index];
  body.SetVelocity({}, {});
  body.ClearForces();
  body.acceleration.setZero();
  body.ballistic = false;
  NoteRestGravity(body.restGravity = mSettings.gravity);
  body.MarkStart();
  mBodies.WriteBack(body);
  changes.Add(index);
}

void Sleep::Wake(BodyIndex index) {
  mBodies[index].disturbedAt = mTick;
  Rouse(index);
}

void Sleep::Rouse(BodyIndex index) {
  if (!mBodies[index].IsDynamic()) {
    Alert(index);
    return;
  }
  mBodies[index].stillness = {};
  const auto wakeOne = [this](BodyIndex sleeper) {
    if (!mBodies.IsAwake(sleeper) && mBodies[sleeper].IsDynamic() && !mBodies[sleeper].IsLost()) {
      Activate(sleeper);
      changes.Add(sleeper);
      mWaking.push_back(sleeper);
    }
  };
  wakeOne(index);
  while (!mWaking.empty()) {
    const BodyIndex woken = mWaking.back();
    mWaking.pop_back();
    for (const ContactEdge& edge : mBodies.EdgesOf(woken)) {
      if (mPairs[edge.pair].Supports()) {
        wakeOne(edge.other);
      }
    }
    for (const JointIndex joint : mBodies.JointsOf(woken)) {
      wakeOne(mJoints[joint].Other(woken));
    }
  }
}

void Sleep::Rouse(std::vector<BodyIndex>& bodies) {
  mBodies.SortById(bodies);
  for (const BodyIndex body : bodies) {
    Rouse(body);
  }
  bodies.clear();
}

void Sleep::WakeNeighbours(BodyIndex body) {
  for (const ContactEdge& edge : mBodies.EdgesOf(body)) {
    if (mPairs[edge.pair].Supports()) {
      Wake(edge.other);
    } else {
      Alert(edge.other);
    }
  }
  for (const JointIndex joint : mBodies.JointsOf(body)) {
    Wake(mJoints[joint].Other(body));
  }
}

void Sleep::WakeAll() {
  std::vector<BodyIndex> all;
  all.reserve(mBodies.All().size());
  for (Body& body : mBodies.All()) {
    all.push_back(body.index);
    body.disturbedAt = mTick;
  }
  Rouse(all);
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
  std::vector<BodyIndex> reached;
  for (Body& body : mBodies.All()) {
    if (body.IsSleeping() ? isBeyond(body.restGravity) : disturbs) {
      body.disturbedAt = mTick;
      reached.push_back(body.index);
    } else if (body.IsSleeping()) {
      NoteRestGravity(body.restGravity);
    }
  }
  Rouse(reached);
  return true;
}

bool Sleep::GatherStillIsland(std::uint32_t first) {
  const std::span<const Body> awake = mBodies.Awake();
  const auto join = [&](BodyIndex other, bool moves) {
    const std::uint32_t place = mBodies.PlaceOf(other);
    if (place >= awake.size() || mVisits[place] == Visit::SEEN) {
      return true;
    }
    if (!awake[place].IsDynamic()) {
      // A kinematic body that is awake is moving, but a character may only be trembling with its ground.
      return !moves || (awake[place].role == Role::CHARACTER && IsStill(awake[place]));
    }
    if (mVisits[place] == Visit::RESTLESS || !IsStill(awake[place])) {
      return false;
    }
    mVisits[place] = Visit::SEEN;
    mIsland.push_back(place);
    return true;
  };
  mIsland.clear();
  bool still = join(awake[first].index, false);
  for (std::size_t at = 0; still && at < mIsland.size(); ++at) {
    const BodyIndex body = awake[mIsland[at]].index;
    for (const ContactEdge& edge : mBodies.EdgesOf(body)) {
      const Pair& pair = mPairs[edge.pair];
      const bool near = pair.IsSolid() && (pair.IsTouching() || !pair.manifolds.Empty());
      still = still && (!near || join(edge.other, pair.IsTouching()));
    }
    for (const JointIndex index : mBodies.JointsOf(body)) {
      const JointRecord& record = mJoints[index];
      still = still && !record.joint.HasTurningMotor() && join(record.Other(body), true);
    }
  }
  return still;
}

void Sleep::Update(float step) {
  const auto stepsIn = [step](float seconds) {
    return static_cast<std::uint32_t>(std::max(1L, std::lround(seconds / step)));
  };
  mStepsToSleep = stepsIn(TIME_TO_SLEEP);
  mStepsToStay = stepsIn(TIME_TO_STAY);
  const std::span<const Body> awake = mBodies.Awake();
  mVisits.assign(awake.size(), Visit::UNSEEN);
  mSleepers.clear();
  for (std::uint32_t first = 0; first < awake.size(); ++first) {
    if (!IsStill(awake[first]) || !awake[first].IsDynamic() || mVisits[first] != Visit::UNSEEN) {
      continue;
    }
    const bool still = GatherStillIsland(first);
    for (const std::uint32_t place : mIsland) {
      if (still) {
        mSleepers.push_back(awake[place].index);
      } else {
        mVisits[place] = Visit::RESTLESS;
      }
    }
  }
  mBodies.SortById(mSleepers);
  for (const BodyIndex body : mSleepers) {
    Deactivate(body);
  }
}

bool Sleep::ReleaseScratchIfCalm() {
  if (!IsWorthReleasing(mMostAwake, mBodies.Awake().size())) {
    return false;
  }
  mMostAwake = mBodies.Awake().size();
  Release(mWaking, mSleepers, mIsland, mVisits);
  changes.ReleaseScratch();
  return true;
}

}  // namespace DaliDynamics::Internal
