#include <BulletCollision/CollisionDispatch/btCompoundCompoundCollisionAlgorithm.h>
#include <BulletCollision/Gimpact/btGImpactCollisionAlgorithm.h>
#include <dali-dynamics/internal/bullet/dispatcher.h>
#include <dali-dynamics/internal/bullet/internal-edges.h>
#include <dali-dynamics/internal/bullet/narrowphase.h>
#include <dali-dynamics/internal/bullet/tuning.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// Whether the two touch, or are expected to in this step.
bool WillTouch(const Pair& pair, const Body& a, const Body& b) {
  const Vector3 motion = FromBullet(b.expectedMotion - a.expectedMotion);
  return pair.IsTouching() || std::ranges::any_of(pair.manifolds.All(), [&](const Manifold& manifold) {
           return manifold.separation + std::min(0.0F, manifold.normal.Dot(motion)) - a.rotationTravel -
                      b.rotationTravel <=
                  TOUCH_SEPARATION;
         });
}

// Beyond a boundary there is none to recover from: the body is put back at once.
float FindInitialPenetration(const Pair& pair, const Body& a, const Body& b, float separation) {
  const float added = pair.displaced ? std::min(pair.separation, 0.0F) - separation : 0;
  const float penetration = std::min(pair.initialPenetration + added, -separation);
  return penetration < SLIGHTEST_PENETRATION || a.geometry->IsEnclosure() || b.geometry->IsEnclosure() ? 0
                                                                                                       : penetration;
}

// No load presses a body deep into a static one, and a boundary puts back at once what lies beyond it. One that is only
// squeezed, and has found no way, does not look again in every step.
bool NeedsWayOut(const Pair& pair, const Body& a, const Body& b, float separation) {
  const bool unexplained =
      pair.initialPenetration > DEEP_OVERLAP || a.motion == Motion::STATIC || b.motion == Motion::STATIC;
  const bool buried = a.IsDynamic() != b.IsDynamic() && -separation >= (a.IsDynamic() ? a : b).geometry->innerRadius;
  return unexplained && !a.geometry->IsEnclosure() && !b.geometry->IsEnclosure() &&
         (pair.displaced || pair.IsAimed() || buried);
}

// Bullet's solver slows a body at a point that it has yet to reach, which would use up a bounce before it began.
void ChooseSolvedPoints(btPersistentManifold& manifold, bool bouncy) {
  manifold.setContactProcessingThreshold(bouncy ? TOUCH_SEPARATION : SPECULATIVE_DISTANCE);
  for (int at = 0; at < manifold.getNumContacts(); ++at) {
    if (btManifoldPoint& point = manifold.getContactPoint(at);
        point.getDistance() > manifold.getContactProcessingThreshold()) {
      point.m_appliedImpulse = point.m_appliedImpulseLateral1 = point.m_appliedImpulseLateral2 = 0;
    }
  }
}

// How far the two may travel before their manifolds are found again.
float FindLeeway(const Body& a, const Body& b, float separation, bool hasManifolds) {
  if (separation > SPECULATIVE_DISTANCE) {
    return hasManifolds ? 0 : separation - SPECULATIVE_DISTANCE;
  }
  const float far = b.transform.getOrigin().absolute().dot(Splat(1)) * REUSE_SHARE_OF_COORDINATE;
  // Only contacts that turn can feed a rocking.
  const float turning = a.rotationTravel + b.rotationTravel;
  const bool balls = a.geometry->spinRadius + b.geometry->spinRadius == 0;
  const float untilTurned =
      balls ? MOST_REUSE : MOST_TURNING_REUSE * (a.expectedTravel + b.expectedTravel) / (turning + 1e-9F);
  return std::min(std::clamp(std::max(far, untilTurned), MOST_TURNING_REUSE, MOST_REUSE),
                  REUSE_SHARE_OF_SIZE * std::min(a.geometry->innerRadius, b.geometry->innerRadius));
}

void KeepSolidSide(Pair& pair, const Body& a, const Body& b, std::vector<Manifold>& found) {
  pair.passing = pair.passing && pair.separation <= TOUCH_SEPARATION;
  // Bullet's algorithms find a contact only once a step has taken the body into it.
  const float deepestArrival =
      SPECULATIVE_DISTANCE + (pair.algorithm == Algorithm::BULLETS ? a.expectedTravel + b.expectedTravel : 0);
  std::erase_if(found, [&](const Manifold& manifold) {
    const bool arrived = pair.IsTouching() || manifold.separation > -deepestArrival;
    return pair.passing || !arrived || !AreSolidAlong(a, b, manifold.normal);
  });
  pair.passing = found.empty() && pair.separation <= TOUCH_SEPARATION;
}

// One that nothing will wake or alert.
bool IsPlain(const Body& body) {
  return body.IsAwake() || (!body.IsDynamic() && !body.IsLost() && body.role != Role::CHARACTER);
}

}  // namespace

void Findings::Clear() {
  solid.clear();
  soft.clear();
  notSolid.clear();
  deep.clear();
  toAsk.clear();
  toWake.clear();
  toAlert.clear();
  uncovered.clear();
  selfContained = true;
}

Dispatcher::Dispatcher(btCollisionConfiguration& configuration, const WorldSettings& settings, const BodyStore& bodies,
                       const JointStore& joints, PairCache& pairs, SoftSolver& soft, const Workers& workers)
    : btCollisionDispatcher(&configuration),
      mTuned(settings.IsTuned()),
      mBodies(bodies),
      mJoints(joints),
      mPairs(pairs),
      mSoft(soft),
      mWorkers(workers) {
  btGImpactCollisionAlgorithm::registerAlgorithm(this);
  pairs.SetDispatcher(*this);
}

// Bullet's own passes over two bodies that rest, but a pair that has just been allowed must start even so.
bool Dispatcher::needsCollision(const btCollisionObject* first, const btCollisionObject* second) {
  return first->checkCollideWith(second) && second->checkCollideWith(first);
}

// Bullet's continuous collision asks this of a moving body and of what it may hit.
bool Dispatcher::needsResponse(const btCollisionObject* first, const btCollisionObject* second) {
  const BodyIndex a = mBodies.Find(*first);
  const BodyIndex b = mBodies.Find(*second);
  if (!btCollisionDispatcher::needsResponse(first, second)) {
    return false;
  }
  if (a == BodyIndex::NONE || b == BodyIndex::NONE) {
    return true;
  }
  if (const std::optional<PairIndex> pair = mPairs.Find(a, b); pair && mPairs[*pair].letThrough) {
    return false;
  }
  const Vector3 approach = FromBullet(mBodies[a].expectedMotion - mBodies[b].expectedMotion).Normalized();
  return !IsSensorPair(mBodies[a].settings, mBodies[b].settings) && AreSolidAlong(mBodies[a], mBodies[b], approach);
}

btPersistentManifold* Dispatcher::getNewManifold(const btCollisionObject* first, const btCollisionObject* second) {
  btPersistentManifold* manifold = btCollisionDispatcher::getNewManifold(first, second);
  if (manifold != nullptr) {
    manifold->setContactBreakingThreshold(
        SPECULATIVE_DISTANCE);  // Bullet's is a share of the size, set for the process
  }
  return manifold;
}

std::size_t Dispatcher::TakeTestCount() {
  std::size_t count = 0;
  for (Scratch& scratch : mScratch) {
    count += std::exchange(scratch.tests, 0);
  }
  return count;
}

void Dispatcher::ReleaseScratch() {
  findings = {};
  Release(mVerdicts);
}

void Dispatcher::BeginStep() {
  mExamined = 0;
  findings.Clear();
  mSoft.BeginStep();
}

void Dispatcher::dispatchAllCollisionPairs(btOverlappingPairCache* cache, const btDispatcherInfo& info,
                                           btDispatcher* dispatcher) {
  if (cache != &mPairs) {
    btCollisionDispatcher::dispatchAllCollisionPairs(cache, info, dispatcher);  // a ghost object's own
    return;
  }
  if (!mExamined) {
    return;
  }
  PairIndex index = *std::exchange(mExamined, std::nullopt);
  ExaminePlainPairs(index, info);
  while (index < mPairs.CountLive()) {
    index = ListSolidPairs(index);
    if (index == mPairs.CountLive()) {
      break;
    }
    const Pair& pair = mPairs[index];
    const Body& a = mBodies[pair.a];
    const Body& b = mBodies[pair.b];
    if (mVerdicts[index] != Verdict::UNEXAMINED) {
      if (mVerdicts[index] == Verdict::DEEP) {
        findings.deep.push_back(index);
      }
      List(index++, a, b);
    } else if ((!a.IsAwake() && !b.IsAwake() && !pair.fresh) || a.IsLost() || b.IsLost()) {
      mPairs.MakeDormant(index);  // the last takes its place
      mVerdicts[index] = mVerdicts[mPairs.CountLive()];
    } else {
      Examine(index++, a, b, info);
    }
  }
  mExamined = index;
}

// Without a branch on each, which would be mispredicted.
PairIndex Dispatcher::ListSolidPairs(PairIndex first) {
  const std::span<const Verdict> verdicts = std::span(mVerdicts).first(mPairs.CountLive());
  const auto end = static_cast<PairIndex>(
      std::find_if(verdicts.begin() + first, verdicts.end(), [](Verdict verdict) { return verdict > Verdict::SOLID; }) -
      verdicts.begin());
  std::size_t count = findings.solid.size();
  findings.solid.resize(count + end - first);
  for (PairIndex index = first; index < end; ++index) {
    findings.solid[count] = index;
    count += verdicts[index] == Verdict::SOLID ? 1 : 0;
  }
  findings.solid.resize(count);
  return end;
}

void Dispatcher::ExaminePlainPairs(PairIndex first, const btDispatcherInfo& info) {
  mVerdicts.resize(mPairs.CountLive());
  const std::size_t chunks = mWorkers.CountUnevenChunks(mVerdicts.size() - first, LEAST_PAIRS_IN_A_CHUNK);
  mScratch.resize(std::max(mScratch.size(), chunks));
  mWorkers.Run(mVerdicts.size() - first, chunks, [&](const Chunk& chunk) {
    const auto end = static_cast<PairIndex>(first + chunk.end);
    for (auto index = static_cast<PairIndex>(first + chunk.begin); index < end; ++index) {
      if (index + PREFETCH_AHEAD < end) {
        Prefetch<Pair, Pair::HOT_BYTES>(&mPairs[index + PREFETCH_AHEAD]);
        const Pair& soon = mPairs[index + PREFETCH_AHEAD / 2];
        Prefetch<Body, Body::HOT_BYTES>(&mBodies[soon.a]);
        Prefetch<Body, Body::HOT_BYTES>(&mBodies[soon.b]);
      }
      mVerdicts[index] = ExaminePlain(index, mScratch[chunk.number], info);
    }
  });
}

// It changes only the pair, so that any thread may do it.
inline Dispatcher::Verdict Dispatcher::ExaminePlain(PairIndex index, Scratch& scratch, const btDispatcherInfo& info) {
  Pair& pair = mPairs[index];
  const Body& a = mBodies[pair.a];
  const Body& b = mBodies[pair.b];
  if (pair.kind != PairKind::RIGID || pair.algorithm != Algorithm::OURS || pair.terms != Terms::USUAL ||
      !pair.selfContained || !IsPlain(a) || !IsPlain(b) || (!a.IsAwake() && !b.IsAwake())) {
    return Verdict::UNEXAMINED;
  }
  pair.fresh = false;
  if (!pair.IsCurrent(a, b) && UpdateManifolds(index, a, b, scratch, info)) {
    return Verdict::DEEP;
  }
  // The impulse and the touch of one that has parted are yet to be ended.
  const bool lingers = pair.IsChangedBy(false) || pair.response.impulse != 0;
  return pair.manifolds.Empty() ? (lingers ? Verdict::PARTED : Verdict::APART) : Verdict::SOLID;
}

void Dispatcher::Examine(PairIndex index, const Body& a, const Body& b, const btDispatcherInfo& info) {
  Pair& pair = mPairs[index];
  if (pair.IsAnswered() && pair.state == TouchState::APART &&
      (pair.terms == Terms::MET || pair.separation > PARTING_SEPARATION)) {
    mPairs.ForgetTerms(index);
  }
  if (const Body& resting = a.IsAwake() ? b : a; a.IsAwake() != b.IsAwake() && resting.role == Role::CHARACTER) {
    findings.toAlert.push_back(resting.index);
  }
  FindContacts(index, a, b, info);
}

void Dispatcher::ExamineAnswered(PairIndex index, const btDispatcherInfo& info) {
  FindContacts(index, mBodies[mPairs[index].a], mBodies[mPairs[index].b], info);
}

inline void Dispatcher::FindContacts(PairIndex index, const Body& a, const Body& b, const btDispatcherInfo& info) {
  Pair& pair = mPairs[index];
  pair.fresh = false;
  if (!pair.IsSolid()) {
    findings.notSolid.push_back(index);
    return;
  }
  if (pair.kind == PairKind::SOFT) {
    UpdateSoftManifold(index, a, b);
  } else if (!pair.IsCurrent(a, b) && UpdateManifolds(index, a, b, mScratch[0], info)) {
    findings.deep.push_back(index);
  }
  List(index, a, b);
}

void Dispatcher::List(PairIndex index, const Body& a, const Body& b) {
  Pair& pair = mPairs[index];
  if (pair.terms == Terms::UNASKED && !pair.manifolds.Empty()) {
    if (WillTouch(pair, a, b)) {
      findings.toAsk.push_back(index);
      return;
    }
    // If one of them is knocked into the other after all, continuous collision holds it there for the next step.
    pair.manifolds.Clear();
    pair.Invalidate();
  }
  if (pair.manifolds.Empty()) {
    // Some of Bullet's algorithms keep no point once the two are a hair apart, and a pair must not flicker.
    const bool lingers = pair.algorithm == Algorithm::BULLETS && pair.IsTouching() && !IsOneWay(a) && !IsOneWay(b) &&
                         MeasureSeparation(a, b, PARTING_SEPARATION, mScratch[0].manifold) <= PARTING_SEPARATION;
    mPairs.SetTouching(index, lingers);
    pair.response.impulse = 0;
    return;
  }
  if ((a.IsSleeping() || b.IsSleeping()) && WillTouch(pair, a, b) &&
      (a.IsAwake() || b.IsAwake() || !pair.IsTouching() || pair.separation < -SPECULATIVE_DISTANCE)) {
    findings.toWake.insert(findings.toWake.end(), {pair.a, pair.b});
  }
  findings.solid.push_back(index);
  findings.selfContained = findings.selfContained && (pair.selfContained || pair.fixed);
}

void Dispatcher::ListManifolds(PairIndex pair, btManifoldArray& manifolds) const {
  if (btCollisionAlgorithm* algorithm = mPairs.GetBulletPair(pair).m_algorithm) {
    algorithm->getAllContactManifolds(manifolds);
    // Where one of two compounds has no tree, this hands the work to its base class, and then leaves out what that
    // found.
    if (auto* compounds = dynamic_cast<btCompoundCompoundCollisionAlgorithm*>(algorithm)) {
      compounds->btCompoundCollisionAlgorithm::getAllContactManifolds(manifolds);
    }
  }
}

std::span<btPersistentManifold*> Dispatcher::GatherManifolds(PairIndex pair) {
  mBulletManifolds.resize(0);
  ListManifolds(pair, mBulletManifolds);
  return AsSpan(mBulletManifolds);
}

std::optional<float> Dispatcher::RunBulletAlgorithm(PairIndex index, const Body& a, const Body& b,
                                                    const btDispatcherInfo& info) {
  const Pair& pair = mPairs[index];
  // Bullet keeps a point for as long as it gets deeper, which it does for ever in a body that is passing through.
  if (!pair.IsSolid() || pair.passing) {
    for (btPersistentManifold* manifold : GatherManifolds(index)) {
      clearManifold(manifold);
    }
  }
  getNearCallback()(mPairs.GetBulletPair(index), *this, info);
  for (btPersistentManifold* manifold : GatherManifolds(index)) {
    if (a.geometry->IsTerrain() || b.geometry->IsTerrain()) {
      RemoveInternalEdgePoints(*manifold, mBodies.ObjectOf(a.geometry->IsTerrain() ? a.index : b.index));
    }
    if (!mTuned) {
      ChooseSolvedPoints(*manifold, pair.response.elasticity > 0);
      if (pair.IsAnswered() || pair.conveys) {
        const bool firstIsA = mBodies.Find(*manifold->getBody0()) == a.index;
        WriteTerms(pair.response, firstIsA ? a : b, firstIsA ? b : a, *manifold);
      }
    }
  }
  return ReadManifolds(mBulletManifolds, mBodies.ObjectOf(a.index), a.transform.getOrigin(), b.transform.getOrigin(),
                       a.planar, 0, mScratch[0].found);
}

// Without a turn, contacts that act late only take energy. A grip follows its points from the step's start, and the
// seams between tiles are told by comparing their contacts at one moment.
bool Dispatcher::NeedsMidwayContacts(const Pair& pair, const Body& a, const Body& b) const {
  if (a.rotationTravel + b.rotationTravel < LEAST_LEADING_TURN || !(pair.response.impulse > 0) ||
      pair.response.gripped || pair.displaced || pair.initialPenetration > 0 || pair.manifolds.Empty() ||
      pair.manifolds.All()[0].hit) {
    return false;
  }
  const Body& moving = a.IsDynamic() ? a : b;
  const auto isTile = [this](const ContactEdge& edge) {
    return !mBodies[edge.other].IsDynamic() && !mBodies[edge.other].geometry->IsEnclosure();
  };
  return (a.IsDynamic() && b.IsDynamic()) || moving.expectedTravel < PARTING_SEPARATION ||
         std::ranges::count_if(mBodies.EdgesOf(moving.index), isTile) < 2;
}

float Dispatcher::RunOurAlgorithm(const Pair& pair, const Body& a, const Body& b, float step, Scratch& scratch) const {
  return NeedsMidwayContacts(pair, a, b) ? FindMidwayManifolds(a, b, step, scratch.manifold, scratch.found)
                                         : FindManifolds(a, b, scratch.manifold, scratch.found);
}

void Dispatcher::ReadImpulses(PairIndex index, float step) {
  Pair& pair = mPairs[index];
  const Body& a = mBodies[pair.a];
  const Body& b = mBodies[pair.b];
  GatherManifolds(index);
  if (!ReadManifolds(mBulletManifolds, mBodies.ObjectOf(pair.a), a.startCentre, b.startCentre, a.planar, 1 / step,
                     mScratch[0].found)) {
    return;
  }
  for (Manifold& manifold : mScratch[0].found) {
    for (ContactPoint& point : manifold.Points()) {
      pair.response.impulse += point.force * step;
      manifold.pushed = manifold.pushed || point.force > 0;
      point.separation += (b.GetPointVelocity(point.onB) - a.GetPointVelocity(point.onA)).Dot(manifold.normal) * step;
    }
    manifold.separation = manifold.GetNearestSeparation();
  }
  pair.manifolds.Assign(mScratch[0].found);
}

bool Dispatcher::UpdateManifolds(PairIndex index, const Body& a, const Body& b, Scratch& scratch,
                                 const btDispatcherInfo& info) {
  ++scratch.tests;
  std::vector<Manifold>& found = scratch.found;
  Pair& pair = mPairs[index];
  const std::optional<float> byBullet =
      pair.algorithm == Algorithm::BULLETS ? RunBulletAlgorithm(index, a, b, info) : std::nullopt;
  // Where Bullet would part two thin shapes in a plane along z, they meet as their outlines do.
  const float separation =
      byBullet || !mTuned ? byBullet.value_or(UNBOUNDED) : RunOurAlgorithm(pair, a, b, info.m_timeStep, scratch);
  if (byBullet && mTuned && a.expectedTravel + b.expectedTravel > SPECULATIVE_DISTANCE) {
    findings.uncovered.insert(findings.uncovered.end(), {pair.a, pair.b});
  }

  const auto old = pair.manifolds.All();
  for (const Manifold& known : old) {
    if (!known.suppressed) {
      InheritForces(known, found);
    }
  }
  const bool penetrates = mTuned && (pair.displaced || pair.initialPenetration > 0);
  pair.initialPenetration = penetrates ? FindInitialPenetration(pair, a, b, separation) : 0;
  const bool deep = separation < -DEEP_OVERLAP && mTuned && NeedsWayOut(pair, a, b, separation);
  pair.displaced = false;
  pair.separation = separation;
  if (IsOneWay(a) || IsOneWay(b)) {
    KeepSolidSide(pair, a, b, found);
  } else {
    pair.passing = false;
  }
  if (pair.IsTouching() && (found.empty() || separation > PARTING_SEPARATION) && !old.empty() && !old[0].hit) {
    pair.lastTouch = DescribeTouch(a, b, old);
  }
  pair.manifolds.Assign(found);
  if (pair.algorithm == Algorithm::OURS) {
    pair.validUntil = a.travel + b.travel + FindLeeway(a, b, separation, !found.empty());
  }
  return deep;
}

void Dispatcher::UpdateSoftManifold(PairIndex index, const Body& a, const Body& b) {
  ++mScratch[0].tests;
  Pair& pair = mPairs[index];
  const Body& cloth = a.FindSoft() != nullptr ? a : b;
  std::span<const JointSettings::Anchor> anchors;
  for (const JointIndex joint : mBodies.JointsOf(cloth.index)) {
    if (mJoints[joint].Other(cloth.index) == pair.Other(cloth.index) && !mJoints[joint].IsGuest()) {
      anchors = mJoints[joint].joint.settings.anchors;
    }
  }
  const auto [run, separation, summary] = mSoft.FindContacts(a, b, anchors);
  if (pair.IsTouching()) {
    pair.lastTouch = pair.GetTouch(a, b);
  }
  // What has entered a one-way body from another side goes right through it.
  const bool entered = !pair.IsTouching() && (!summary || summary->separation > separation + TOUCH_SEPARATION ||
                                              separation < -SPECULATIVE_DISTANCE);
  pair.passing = (IsOneWay(a) || IsOneWay(b)) && separation <= TOUCH_SEPARATION && (pair.passing || entered);
  pair.separation = separation;
  pair.initialPenetration = 0;
  pair.Invalidate();
  if (summary && !pair.passing) {
    pair.manifolds.Assign({&*summary, 1});
    if (pair.terms != Terms::UNASKED) {
      findings.soft.push_back({index, run});
    }
  } else {
    pair.manifolds.Clear();
  }
}

void Dispatcher::TestOverlaps(const btDispatcherInfo& info) {
  for (const PairIndex index : findings.notSolid) {
    const Pair& pair = mPairs[index];
    if (!pair.heldByCharacter && mBodies[pair.a].travel + mBodies[pair.b].travel >= pair.validUntil) {
      TestOverlap(index, info);
    }
  }
}

void Dispatcher::TestOverlap(PairIndex index, const btDispatcherInfo& info) {
  ++mScratch[0].tests;
  Pair& pair = mPairs[index];
  const Body& a = mBodies[pair.a];
  const Body& b = mBodies[pair.b];
  const float threshold = pair.IsTouching() ? PARTING_SEPARATION : TOUCH_SEPARATION;
  const float before = pair.separation;
  Manifold manifold;
  if (pair.algorithm == Algorithm::OURS) {
    pair.separation = MeasureSeparation(a, b, threshold, manifold);
  } else if (RunBulletAlgorithm(index, a, b, info).value_or(UNBOUNDED) <= threshold) {
    manifold = *std::ranges::min_element(mScratch[0].found, {}, &Manifold::separation);
    pair.separation = manifold.separation;
  } else {
    // How far apart they are, Bullet does not say.
    const float measured = pair.IsTouching() ? MeasureSeparation(a, b, threshold, manifold) : UNBOUNDED;
    pair.separation = measured <= threshold ? measured : 2 * threshold;
  }
  const bool touches = pair.separation <= threshold;
  const bool passed = !touches && !pair.IsTouching() && before > TOUCH_SEPARATION && MetOnTheWay(a, b, manifold);
  pair.validUntil = a.travel + b.travel + (touches ? TOUCH_SEPARATION : pair.separation - TOUCH_SEPARATION);
  if (touches || passed) {
    pair.lastTouch = DescribeTouch(a, b, {&manifold, 1});
    pair.response.impactSpeed = std::max(0.0F, (a.startVelocity - b.startVelocity).Dot(manifold.normal));
    mPairs.SetTouching(index, true);
  }
  mPairs.SetTouching(index, touches);
}

}  // namespace DaliDynamics::Internal
