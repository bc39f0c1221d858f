#include <BulletCollision/Gimpact/btGImpactCollisionAlgorithm.h>
#include <dali-dynamics/internal/bullet/dispatcher.h>
#include <dali-dynamics/internal/bullet/narrowphase.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/common/scratch.h>

#include <algorithm>

namespace DaliDynamics::Internal {

Dispatcher::Dispatcher(btCollisionConfiguration& configuration, const Parts& parts)
    : btCollisionDispatcher(&configuration),
      mTuned(parts.settings.IsTuned()),
      mWorkers(parts.workers),
      mClock(parts.clock),
      mBodies(parts.bodies),
      mJoints(parts.joints),
      mPairs(parts.pairs),
      mCache(parts.cache),
      mSoft(parts.soft) {
  if (!IS_SLIM) {
    btGImpactCollisionAlgorithm::registerAlgorithm(this);
  }
  mCache.SetDispatcher(*this);
}

void Dispatcher::ReleaseScratch() {
  findings = {};
  mLeftovers = {};
  mDeferring = {};
  Release(mNear, mDirect, mParallel, mSerial, mCleared, mGaps);
}

void Dispatcher::ForgetOldAnswers() {
  mNear.assign(mPairs.GetAnswered().begin(), mPairs.GetAnswered().end());
  for (const PairIndex index : mNear) {
    const Pair& pair = mPairs[index];
    if (pair.state != TouchState::APART) {
      continue;
    }
    Manifold nearest;
    if (pair.modifierState == ModifierState::MET ||
        MeasureSeparation(mBodies[pair.a], mBodies[pair.b], PARTING_SEPARATION, nearest) > PARTING_SEPARATION) {
      mPairs.ForgetModifierAnswer(index);
      mCache.Refresh(index);
    }
  }
}

void Dispatcher::dispatchAllCollisionPairs(btOverlappingPairCache* cache, const btDispatcherInfo& info,
                                           btDispatcher* dispatcher) {
  if (cache != &mCache) {
    btCollisionDispatcher::dispatchAllCollisionPairs(cache, info, dispatcher);  // a ghost object's own cache
    return;
  }
  if (!std::exchange(mArmed, false)) {
    return;
  }
  Survey(info);
  if (!findings.IsComplete()) {
    return;
  }
  AddDirectContacts();
  const std::size_t room = mPairs.CountLive();
  ClearWithRoom(mLeftovers.stale, room);
  ClearWithRoom(mLeftovers.distant, room);
  mPairs.graph.Collide(mLeftovers);
  mTests += std::exchange(mLeftovers.tested, 0);
  for (const PairIndex index : mLeftovers.distant) {
    mPairs.DropContacts(index);
  }
  for (const PairIndex index : mLeftovers.stale) {
    (mPairs[index].route != Route::SPECIAL ? mParallel : mSerial).push_back(index);
  }
  UpdateInPlace();
  mPairs.SortByRank(mSerial);
  mSoft.BeginStep();
  for (const PairIndex index : mSerial) {
    Update(index, info);
  }
}

void Dispatcher::Survey(const btDispatcherInfo& info) {
  Clear(findings.toWake, findings.toAsk, findings.byBullet, findings.deep, findings.penetrating, findings.uncovered);
  ClearWithRoom(findings.setDown, 2 * mBodies.CountAwake());
  const std::size_t room = mPairs.CountLive();
  for (std::vector<PairIndex>* list : {&mNear, &mDirect, &mParallel, &mSerial, &mCleared}) {
    ClearWithRoom(*list, room);
  }
  mBodies.motions.ListNearPairs(mPairs.GetList(Listing::WATCHED), mNear);
  for (const WatchedPair& listed : mPairs.GetList(Listing::EVERY_STEP)) {
    if (mPairs[listed.pair].IsSolid()) {
      mNear.push_back(listed.pair);
    }
  }
  const auto sleeps = [this](BodyIndex body) { return !mBodies.IsAwake(body) && mBodies[body].IsDynamic(); };
  for (const PairIndex index : mNear) {
    const Pair& pair = mPairs[index];
    const bool waits = sleeps(pair.a) || sleeps(pair.b) || pair.modifierState == ModifierState::UNASKED;
    const bool watched = pair.listing == Listing::WATCHED;
    if (watched && !waits && pair.route == Route::DIRECT && !pair.displaced) {
      mDirect.push_back(index);
      continue;
    }
    mCleared.push_back(index);
    if (const float clearance = pair.GetClearance(mClock.step);
        watched && clearance > 0 && clearance > mBodies.motions.GetExpectedTravel(pair.a, pair.b)) {
      continue;
    }
    if (waits) {
      TestWaitingPair(index, info);
    } else {
      (watched && pair.route != Route::SPECIAL ? mParallel : mSerial).push_back(index);
    }
  }
}

// Tests a pair that cannot push yet, because a body is asleep or a contact modifier has not been asked. The pair keeps
// its contacts only if it is about to touch. If one body is knocked into the other after all, continuous collision
// holds it there for the next step.
void Dispatcher::TestWaitingPair(PairIndex index, const btDispatcherInfo& info) {
  const Pair& pair = mPairs[index];
  FindContacts(index, info);
  if (!mUpdate.WillTouch()) {
    Part(index);
    return;
  }
  mPairs.ParkContacts(index, AsSpan(mUpdate.found), false);
  const auto sleepsByItself = [this](BodyIndex body) { return mBodies[body].IsDynamic() && !mBodies[body].putToSleep; };
  const bool unsettled = !pair.IsTouching() || pair.separation < -SPECULATIVE_DISTANCE;
  if (pair.modifierState == ModifierState::UNASKED) {
    findings.toAsk.push_back(index);
  } else if (mBodies.IsAwake(pair.a) || mBodies.IsAwake(pair.b) ||
             (unsettled && (sleepsByItself(pair.a) || sleepsByItself(pair.b)))) {
    findings.toWake.insert(findings.toWake.end(), {pair.a, pair.b});
  }
  // FindContacts() has cleared `displaced`. The pair will be tested again, and that test must see the deep overlap too.
  mPairs[index].displaced = mUpdate.deep;
}

void Dispatcher::AddDirectContacts() {
  const std::size_t count = mDirect.size();
  ClearWithRoom(mGaps, mDirect.capacity() / LANE_COUNT + 1);
  mGaps.resize((count + LANE_COUNT - 1) / LANE_COUNT);
  for (std::size_t at = 0; at < count; ++at) {
    const Pair& pair = mPairs[mDirect[at]];
    mGaps[at / LANE_COUNT].bodyA[at % LANE_COUNT] = static_cast<std::uint32_t>(pair.a);
    mGaps[at / LANE_COUNT].bodyB[at % LANE_COUNT] = static_cast<std::uint32_t>(pair.b);
  }
  mPairs.graph.MeasureGaps(mGaps);
  std::size_t near = 0;
  for (std::size_t at = 0; at < count; ++at) {
    const GapBatch& batch = mGaps[at / LANE_COUNT];
    mPairs[mDirect[at]].SetClearance(mClock.step, batch.gap[at % LANE_COUNT] - SPECULATIVE_DISTANCE);
    mDirect[near] = mDirect[at];
    near += batch.near >> (at % LANE_COUNT) & 1U;
  }
  mDirect.resize(near);
  mTests += count - near;
  mPairs.SortByRank(mDirect);
  for (const PairIndex index : mDirect) {
    mPairs.AddDirectContact(index);
  }
}

bool Dispatcher::TryInPlace(PairIndex index, ContactUpdate& update) const {
  Pair& pair = mPairs[index];
  update.Begin(pair, mBodies, mPairs.graph);
  update.Collide();
  update.Finish(true);
  if (update.deep || update.penetration > 0 || update.IsSetDown() ||
      !(pair.IsSolved() ? mPairs.graph.Overwrite(pair.contacts, AsSpan(update.found), update.refresh)
                        : update.found.empty())) {
    return false;
  }
  update.Apply(pair, mClock.step);
  return true;
}

void Dispatcher::UpdateInPlace() {
  if (mParallel.empty()) {
    return;
  }
  const std::size_t known = mSerial.size();
  mDeferring.Run(mWorkers, mParallel.size(), LEAST_PAIRS_IN_A_CHUNK, mSerial,
                 [this](const Chunk& chunk, auto& deferred) {
                   ContactUpdate own;
                   for (const PairIndex index : chunk.From(std::span(mParallel))) {
                     if (const Pair& pair = mPairs[index];
                         pair.penetrating || !TryInPlace(index, chunk.number == 0 ? mUpdate : own)) {
                       deferred.push_back(index);
                     }
                   }
                 });
  mTests += mParallel.size() - (mSerial.size() - known);
}

void Dispatcher::Update(PairIndex index, const btDispatcherInfo& info) {
  Pair& pair = mPairs[index];
  if (pair.fresh && !pair.HasContacts() && !pair.IsTouching() && !mBodies.motions.PathsMeet(pair.a, pair.b)) {
    pair.fresh = pair.displaced = pair.passing = false;
    mPairs.Refile(index);
    return;
  }
  FindContacts(index, info);
  if (pair.embedded && mUpdate.separation > -DEEP_OVERLAP) {
    mCache.SetEmbedded(index, false);
    FindContacts(index, info);
  }
  if (mUpdate.found.empty()) {
    Part(index);
    return;
  }
  if (mUpdate.IsSetDown()) {
    findings.setDown.insert(findings.setDown.end(), {mBodies.motions.SlotOf(pair.a), mBodies.motions.SlotOf(pair.b)});
  }
  if (pair.kind == PairKind::RIGID && mTuned) {
    mPairs.AssignContacts(index, AsSpan(mUpdate.found), mUpdate.refresh);
  } else {
    mUpdate.found[0].tickImpulse *= mClock.startsTick ? 0 : 1;
    mPairs.ParkContacts(index, AsSpan(mUpdate.found), true);
  }
  if (!IS_SLIM && pair.kind == PairKind::SOFT) {
    mSoft.AddPair(mPairs.GetParameters(index), mUpdate.found[0], mSoftRun);
  } else if (pair.algorithm == Algorithm::BULLETS) {
    findings.byBullet.push_back(index);
  } else if (mUpdate.deep) {
    findings.deep.push_back(index);
  }
  if (pair.penetrating) {
    findings.penetrating.push_back(index);
  }
}

void Dispatcher::FindContacts(PairIndex index, const btDispatcherInfo& info) {
  ++mTests;
  Pair& pair = mPairs[index];
  const Body& a = mBodies[pair.a];
  const Body& b = mBodies[pair.b];
  mUpdate.Begin(pair, mBodies, mPairs.graph);
  if (!IS_SLIM && pair.kind == PairKind::SOFT) {
    FindSoftContacts(pair, a, b);
  } else if (const std::optional<float> separation = !IS_SLIM && pair.algorithm == Algorithm::BULLETS
                                                         ? RunBulletAlgorithm(index, info, mUpdate.found)
                                                         : std::nullopt) {
    mUpdate.separation = *separation;
    if (mTuned && mUpdate.GetExpectedTravel() > SPECULATIVE_DISTANCE) {
      findings.uncovered.insert(findings.uncovered.end(), {pair.a, pair.b});
    }
  } else if (mTuned) {
    mUpdate.Collide();  // also if Bullet's algorithm would separate two planar shapes along z
  }
  mUpdate.Finish(mTuned);
  if (pair.algorithm == Algorithm::BULLETS && mCache.GetBulletPair(index).m_algorithm == nullptr) {
    mUpdate.passing = true;  // the program's near callback has skipped the pair
  }
  // A pair that was loaded without its contacts still has the impulse that it slept with.
  if (const PairNotes* notes = mPairs.FindNotes(pair);
      pair.fresh && !pair.HasContacts() && notes != nullptr && !mUpdate.found.empty() && notes->tick != mClock.tick) {
    mUpdate.found[0].tickImpulse = notes->impulse;
  }
  mUpdate.Apply(pair, mClock.step);
}

void Dispatcher::FindSoftContacts(const Pair& pair, const Body& a, const Body& b) {
  const Body& cloth = a.FindSoft() != nullptr ? a : b;
  std::span<const JointSettings::Anchor> anchors;
  for (const JointIndex joint : cloth.GetJoints()) {
    if (mJoints[joint].Other(cloth.index) == pair.Other(cloth.index) && !mJoints[joint].IsGuest()) {
      anchors = mJoints[joint].joint.settings.anchors;
    }
  }
  const auto [run, separation, summary] = mSoft.FindContacts(a, b, anchors);
  mSoftRun = run;
  mUpdate.separation = separation;
  if (summary) {
    mUpdate.found.push_back(*summary);
  }
}

void Dispatcher::Part(PairIndex index) {
  const Pair& pair = mPairs[index];
  const Body& a = mBodies[pair.a];
  const Body& b = mBodies[pair.b];
  mPairs.DropContacts(index);
  // Some of Bullet's algorithms drop all points as soon as the bodies are slightly apart. Measure the separation
  // instead, so that the pair does not flicker between touching and apart.
  if (pair.IsTouching()) {
    Manifold nearest;
    mPairs.SetTouching(index, pair.algorithm == Algorithm::BULLETS && !IsOneWay(a) && !IsOneWay(b) &&
                                  MeasureSeparation(a, b, PARTING_SEPARATION, nearest) <= PARTING_SEPARATION);
  }
}

void Dispatcher::UseUpClearances() {
  for (const PairIndex index : mCleared) {
    Pair& pair = mPairs[index];
    if (const float clearance = pair.GetClearance(mClock.step); clearance > 0) {
      pair.SetClearance(mClock.step + 1, clearance - mBodies.motions.GetTravel(pair.a, pair.b));
    }
  }
}

}  // namespace DaliDynamics::Internal
