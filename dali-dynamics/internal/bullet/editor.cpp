#include <dali-dynamics/internal/bullet/editor.h>
#include <dali-dynamics/internal/bullet/moving-walls.h>
#include <dali-dynamics/internal/bullet/narrowphase.h>
#include <dali-dynamics/internal/bullet/typed-constraints.h>
#include <dali-dynamics/internal/common/prefetch.h>

#include <ranges>

namespace DaliDynamics::Internal {

Editor::Editor(const Parts& parts)
    : mSettings(parts.settings),
      mBodies(parts.bodies),
      mJoints(parts.joints),
      mPairs(parts.pairs),
      mBroadphase(parts.broadphase),
      mWorld(parts.world),
      mSleep(parts.sleep),
      mKinematics(parts.kinematics),
      mRecovery(parts.recovery),
      mLoads(parts.loads),
      mListener(parts.listener) {
  BodySettings fixed;
  fixed.mass = 0;
  const GeometryRecipe point{{}, {DynamicsShape::SPHERE, Vector3::ZERO, 0}, Vector3::ONE};
  mGround = Add(BodyId::NONE, Role::GROUND, fixed, std::make_shared<Geometry>(point, mSettings.planar), {});
}

BodyIndex Editor::Add(BodyId id, Role role, const BodySettings& settings, std::shared_ptr<const Geometry> geometry,
                      const Pose& pose, btCollisionObject* guest) {
  Body& body = mBodies.Add();
  const BodyIndex index = body.index;
  body.id = id;
  body.role = role;
  body.disturbedAt = mSleep.GetTick();
  body.ghost = guest != nullptr && guest->getInternalType() == btCollisionObject::CO_GHOST_OBJECT;
  body.planar = mSettings.planar;
  body.geometry = geometry.get();
  body.settings = settings;
  body.ApplySettings();
  body.SetPose(pose);
  BodyLinks& links = mBodies.LinksOf(index);
  if (guest == nullptr) {
    links.own = std::allocate_shared<RigidBody>(mAllocator, mListener, index, mShapes.Get(geometry, mSettings));
  }
  links.geometry = std::move(geometry);
  btCollisionObject& object = guest != nullptr ? *guest : *links.own;
  mBodies.SetObject(index, object);
  WriteSettings(index);
  mBodies.WriteBack(body);
  if (role == Role::GROUND) {
    return index;  // like Bullet's own fixed body, it is in no list and has no proxy
  }
  const auto [group, mask] = GetProxyBits(settings.filter);
  mWorld.ListObject(body, object, group, mask);
  mChanged.Add(index);
  if (body.IsDynamic()) {
    mSleep.Activate(index);
  }
  return index;
}

void Editor::WriteSettings(BodyIndex index) const {
  if (RigidBody* own = mBodies.LinksOf(index).own.get()) {
    own->TakeSettings(mBodies[index], ToBullet(mSettings.gravity) / mSettings.unit, mSettings.IsTuned());
  }
}

// In a large scene all that a removal touches is far from the cache, and each miss would wait for the one before.
void Editor::PrefetchForRemoval(BodyIndex body) const {
  const BodyLinks& links = mBodies.LinksOf(body);
  const btCollisionObject& object = mBodies.ObjectOf(body);
  Prefetch(&links);
  Prefetch(&object);
  Prefetch(&mBodies[body]);
  // The last of each array takes the place of what goes. The one before it will do so at the next removal.
  const std::size_t bodyCount = mBodies.All().size();
  Prefetch(&mBodies.All()[bodyCount - std::min<std::size_t>(2, bodyCount)]);
  if (mPairs.Count() > 2) {
    Prefetch(&mPairs[mPairs.Count() - 3]);
    Prefetch(&mBodies.LinksOf(mPairs[mPairs.Count() - 2].a));
    Prefetch(&mBodies.LinksOf(mPairs[mPairs.Count() - 2].b));
  }
  for (const ContactEdge& edge : links.edges) {
    Prefetch(&mPairs[edge.pair]);
    Prefetch(&mPairs.GetBulletPair(edge.pair));
    Prefetch(&mBodies[edge.other]);
    Prefetch(&mBodies.LinksOf(edge.other));
  }
  Prefetch(links.own.get());
  mWorld.PrefetchForUnlisting(body, object);
  for (const ContactEdge& edge : links.edges) {
    Prefetch(&mPairs[mBodies.EdgesOf(edge.other).back().pair].a);
    Prefetch(&mPairs[mBodies.EdgesOf(edge.other).back().pair].edgeInA);
  }
}

void Editor::Remove(BodyIndex body) {
  mSleep.WakeNeighbours(body);
  while (!mBodies.EdgesOf(body).empty()) {
    const PairIndex pair = mBodies.EdgesOf(body).back().pair;
    mPairs.Interrupt(pair);
    mPairs.Remove(pair);
  }
  if (mBodies[body].motion == Motion::KINEMATIC) {
    mKinematics.Forget(body);
  }
  if (body == mMovedBoundary) {
    mMovedBoundary = BodyIndex::NONE;
  }
  mBodies.SetActivity(body, Activity::RESTING);
  mLoads.Forget(body);
  mCrushes.Forget(body);
  mSleep.changes.Remove(body);
  mChanged.Remove(body);
  mHalfSettled.Remove(body);
  mWorld.UnlistObject(body, mBodies.ObjectOf(body));
  mBodies.Remove(body);
}

void Editor::Place(BodyIndex index, const Pose& pose, std::shared_ptr<const Geometry> geometry) {
  const Geometry& present = *mBodies[index].geometry;
  const Geometry& next = geometry ? *geometry : present;
  if (next.IsEnclosure()) {
    WakeBehindMovedWalls(index, next);
    mMovedBoundary = index;
  } else {
    mSleep.WakeNeighbours(index);
  }
  Body& body = mBodies[index];
  const bool renumbered = &next != &present && (next.parts.size() != present.parts.size() || next.IsTerrain());
  for (const ContactEdge& edge : mBodies.EdgesOf(index)) {
    Pair& pair = mPairs[edge.pair];
    pair.heldByCharacter = pair.heldByCharacter && pose == body.GetPose();
    if (pair.IsTouching()) {
      pair.lastTouch = pair.GetTouch(mBodies[pair.a], mBodies[pair.b]);
    }
    if (renumbered) {
      pair.manifolds.Clear();
    }
  }
  mPairs.FreeAlgorithms(index);
  mLoads.Forget(index);
  if (body.IsDynamic() && next.outerRadius > present.outerRadius) {
    // Its rim keeps its speed, or a speck that spins would grow into a blade.
    body.spin *= present.outerRadius / next.outerRadius;
  }
  BodyLinks& links = mBodies.LinksOf(index);
  if (&next != &present) {
    mPairs.RenewGhostPairs(index);
    if (links.own) {
      links.own->SetShape(mShapes.Get(geometry, mSettings));
    }
    body.geometry = &next;
    links.geometry = std::move(geometry);
    WriteSettings(index);
  }
  body.SetPose(pose);
  if (body.IsLost()) {
    mBodies.SetActivity(index, Activity::RESTING);
  }
  mBodies.WriteBack(body);
  for (const JointIndex joint : mBodies.JointsOf(index)) {
    mJoints[joint].joint.Refresh(mBodies[mJoints[joint].a], mBodies[mJoints[joint].b]);
  }
  if (mBroadphase.CoverInPlace(body)) {
    mBroadphase.Move(index);
  }
  Disturb(index);
}

// A window that grows sideways leaves what rests on its floor asleep.
void Editor::WakeBehindMovedWalls(BodyIndex enclosure, const Geometry& next) {
  const Geometry& present = *mBodies[enclosure].geometry;
  const auto isKept = [&](std::uint32_t part) {
    return part != Manifold::NO_PART &&
           std::ranges::any_of(next.parts, [&wall = present.parts[part]](const Convex& other) {
             return other.half.distance2(wall.half) < 1e-12F &&
                    std::abs((other.frame.getOrigin() - wall.frame.getOrigin()).dot(wall.half)) < TOUCH_SEPARATION;
           });
  };
  for (const ContactEdge& edge : mBodies.EdgesOf(enclosure)) {
    const Pair& pair = mPairs[edge.pair];
    const auto hasMoved = [&](const Manifold& manifold) {
      return pair.kind == PairKind::SOFT || !isKept(pair.a == enclosure ? manifold.partA : manifold.partB);
    };
    if (std::ranges::any_of(pair.manifolds.All(), hasMoved) || (pair.Supports() && pair.manifolds.Empty())) {
      mSleep.Wake(edge.other);
    }
  }
}

bool Editor::FollowWalls() {
  const BodyIndex boundary = std::exchange(mMovedBoundary, BodyIndex::NONE);
  if (boundary == BodyIndex::NONE) {
    return false;
  }
  bool moved = false;
  for (const Convex& wall : mBodies[boundary].geometry->parts) {
    for (const auto [body, distance] : FindShoves(mBodies[boundary], wall, mBodies, mPairs, mBroadphase)) {
      const Pose pose = mBodies[body].GetPose();
      Place(body, {pose.centre + FromBullet(wall.half) * distance, pose.orientation}, nullptr);
      moved = true;
    }
  }
  return moved;
}

void Editor::Configure(BodyIndex index, const BodySettings& settings) {
  mSleep.WakeNeighbours(index);
  const Motion previous = mBodies[index].motion;
  mBodies[index].settings = settings;
  mBodies[index].ApplySettings();
  if (const Body& body = mBodies[index]; body.motion != previous) {
    // A body that was being moved by hand keeps its speed, and so is thrown.
    const auto [linear, angular] = std::pair(body.GetLinearVelocity(), body.GetAngularVelocity());
    mWorld.ListAsMoving(index, mBodies.ObjectOf(index), body.motion != Motion::STATIC);
    mKinematics.Forget(index);
    mSleep.Deactivate(index);
    mBodies[index].SetVelocity(linear, angular);
    if (mBodies[index].IsDynamic()) {
      // Nothing could keep it out of what it lies in, so all of that is initial penetration.
      for (const ContactEdge& edge : mBodies.EdgesOf(index)) {
        Pair& pair = mPairs[edge.pair];
        pair.separation = std::max(pair.separation, -pair.initialPenetration);
      }
    }
    if (RareLinks* extras = mBodies.LinksOf(index).extras.get()) {
      extras->ahead.reset();
      extras->spared.clear();
    }
  }
  WriteSettings(index);
  mBodies.WriteBack(mBodies[index]);
  mPairs.FreeAlgorithms(index);  // Bullet's points hold the old materials
  mBroadphase.Reclassify(index);
  Disturb(index);
}

void Editor::Disturb(BodyIndex body) {
  if (body != mGround) {
    mChanged.Add(body);
    mSleep.Wake(body);
  }
}

void Editor::Lose(BodyIndex body) {
  if (mBodies[body].motion == Motion::KINEMATIC) {
    mKinematics.Forget(body);
  }
  mLoads.Forget(body);
  mSleep.Deactivate(body, Activity::LOST);
  mChanged.Add(body);
  for (const ContactEdge& edge : mBodies.EdgesOf(body)) {
    mPairs[edge.pair].Invalidate();
  }
}

JointIndex Editor::AddJoint(BodyIndex a, BodyIndex b, const JointSettings& settings, btTypedConstraint* guest) {
  const JointIndex index = mJoints.Add();
  JointRecord& record = mJoints[index];
  record.a = a;
  record.b = b;
  if (guest == nullptr) {
    record.own = std::make_unique<JointConstraint>(*mBodies.LinksOf(a).own, *mBodies.LinksOf(b).own, index, mJoints,
                                                   mBodies, mSettings.unit);
  }
  record.constraint = guest != nullptr ? guest : record.own.get();
  mWorld.ListConstraint(index, *record.constraint, guest != nullptr && !settings.collide);
  for (const BodyIndex body : {a, b}) {
    if (body != mGround) {
      mBodies.LinksOf(body).EditExtras().joints.push_back(index);
      ++mBodies[body].jointCount;
    }
  }
  ConfigureJoint(index, settings);
  return index;
}

void Editor::RemoveJoint(JointIndex index) {
  const JointRecord& record = mJoints[index];
  for (const BodyIndex body : {record.a, record.b}) {
    mBodies[body].jointCount -=
        static_cast<std::uint32_t>(std::erase(mBodies.LinksOf(body).EditExtras().joints, index));
  }
  mWorld.UnlistConstraint(index, *record.constraint);
  DisturbJoint(record);
  mJoints.Remove(index);
}

void Editor::ConfigureJoint(JointIndex index, const JointSettings& settings) {
  JointRecord& record = mJoints[index];
  record.joint.settings = settings;
  record.joint.Refresh(mBodies[record.a], mBodies[record.b]);
  DisturbJoint(record);
}

void Editor::DisturbJoint(const JointRecord& record) {
  mSleep.Wake(record.a);
  // The filter callback runs only when a pair is made, so the pair must be looked at again.
  Disturb(record.b);
}

void Editor::RecheckPair(PairIndex index) {
  const BodyIndex a = mPairs[index].a;
  const BodyIndex b = mPairs[index].b;
  const bool supported = mPairs[index].Supports();
  bool wakes = supported;
  if (!mPairs.Admits(a, b)) {
    mPairs.Interrupt(index);
    mPairs.Remove(index);
  } else {
    index = mPairs.Refresh(index);
    Pair& pair = mPairs[index];
    Manifold nearest;
    if (pair.IsTouching() && !pair.heldByCharacter &&
        MeasureSeparation(mBodies[a], mBodies[b], PARTING_SEPARATION, nearest) > PARTING_SEPARATION) {
      pair.manifolds.Clear();
      mPairs.Interrupt(index);
    }
    wakes = pair.IsTouching() && pair.Supports() != supported;
  }
  if (wakes) {
    mSleep.Wake(a);
    mSleep.Wake(b);
  }
}

void Editor::FindPairs(BodyIndex body) {
  mPairs.RemoveDistantPairs(body);
  if (!mBodies[body].IsLost()) {
    mBroadphase.FindPairs(body);
  }
  mRecovery.NoteDisplaced(body);
  mHasPairsToTest = mHasPairsToTest || !mBodies.EdgesOf(body).empty();
  for (const ContactEdge& edge : mBodies.EdgesOf(body)) {
    mSleep.Alert(edge.other);
  }
}

void Editor::Settle() {
  if (!HasChanges()) {
    return;
  }
  mHalfSettled.MoveInto(mSettling);
  for (const BodyIndex body : mSettling) {
    mChanged.Add(body);
  }
  if (mPairs.TakeFilterChange()) {
    for (const Body& body : mBodies.All()) {
      if (body.index != mGround) {
        mChanged.Add(body.index);
      }
    }
  }
  mChanged.MoveInto(mSettling);
  mBodies.SortById(mSettling);
  for (const BodyIndex body : mSettling | std::views::reverse) {
    mCrushes.Review(body);
  }
  for (const BodyIndex body : mSettling) {
    for (std::size_t edge = mBodies.EdgesOf(body).size(); edge-- > 0;) {
      RecheckPair(mBodies.EdgesOf(body)[edge].pair);
    }
    FindPairs(body);
  }
}

void Editor::EaseCrushes() {
  mSettling.clear();
  mCrushes.ReleaseSome(mSettling);
  for (const BodyIndex body : mSettling) {
    Disturb(body);
  }
}

void Editor::SettleWithinTick() {
  mChanged.MoveInto(mSettling);
  mBodies.SortById(mSettling);
  for (const BodyIndex body : mSettling) {
    mHalfSettled.Add(body);
    for (const ContactEdge& edge : mBodies.EdgesOf(body)) {
      mPairs.Refresh(edge.pair);
    }
    FindPairs(body);
  }
}

void Editor::Retest(PairIndex pair) {
  mPairs.Refresh(pair);
  mHasPairsToTest = true;
}

void Editor::ReleaseScratch() {
  mChanged.ReleaseScratch();
  Release(mSettling);
}

}  // namespace DaliDynamics::Internal
