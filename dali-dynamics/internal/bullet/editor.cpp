#include <dali-dynamics/internal/bullet/editor.h>
#include <dali-dynamics/internal/bullet/moving-walls.h>
#include <dali-dynamics/internal/bullet/narrowphase.h>
#include <dali-dynamics/internal/bullet/typed-constraints.h>
#include <dali-dynamics/internal/common/prefetch.h>

#include <ranges>

namespace DaliDynamics::Internal {

Editor::Editor(const Parts& parts)
    : mSettings(parts.settings),
      mClock(parts.clock),
      mBodies(parts.bodies),
      mJoints(parts.joints),
      mIslands(parts.islands),
      mPairs(parts.pairs),
      mCache(parts.cache),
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
  Add(BodyId::NONE, Role::GROUND, fixed, std::make_shared<Geometry>(point, mSettings.planar), {});
}

BodyIndex Editor::Add(BodyId id, Role role, const BodySettings& settings, std::shared_ptr<const Geometry> geometry,
                      const Pose& pose, btCollisionObject* guest) {
  Body& body = mBodies.Add();
  const BodyIndex index = body.index;
  body.id = id;
  body.role = role;
  body.disturbedAt = mClock.tick;
  body.settings = settings;
  body.motion = GetMotion(settings);
  if (guest == nullptr) {
    mBodies.SetOwnObject(body, std::allocate_shared<RigidBody>(mAllocator, mListener, index,
                                                               mShapes.Get(std::move(geometry), mSettings)));
  } else {
    body.object = guest;
    body.ghost = guest->getInternalType() == btCollisionObject::CO_GHOST_OBJECT;
    mBodies.SetGuestGeometry(body, std::move(geometry));
  }
  mBodies.Refresh(body);
  mBodies.SetPose(body, pose);
  WriteSettings(index);
  mBodies.WriteBack(body);
  if (role == Role::GROUND) {
    DALI_ASSERT(index == GROUND_INDEX);
    return index;  // like Bullet's own fixed body, the ground is in no list and has no proxy
  }
  const auto [group, mask] = GetProxyBits(settings.filter);
  mWorld.ListObject(body, *body.object, group, mask);
  mChanged.Add(index);
  if (body.IsDynamic()) {
    mSleep.Activate(body);
  }
  return index;
}

void Editor::WriteSettings(BodyIndex index) const {
  if (RigidBody* own = mBodies.OwnObjectOf(index).get()) {
    own->TakeSettings(mBodies[index], ToBullet(mSettings.gravity) / mSettings.unit, mSettings.IsTuned());
  }
}

void Editor::Remove(BodyIndex index) {
  Body& body = mBodies[index];
  mSleep.WakeNeighbours(index);
  while (!body.edges.empty()) {
    const PairIndex pair = body.edges.back().pair;
    mPairs.Interrupt(pair);
    mCache.Remove(pair);
  }
  if (body.motion == Motion::KINEMATIC) {
    mKinematics.Forget(index);
  }
  if (index == mMovedBoundary) {
    mMovedBoundary = BodyIndex::NONE;
  }
  mBodies.SetActivity(body, Activity::RESTING);
  mLoads.Forget(index);
  mBroadphase.overcrowding.Forget(index);
  mSleep.changes.Remove(index);
  mChanged.Remove(index);
  mHalfApplied.Remove(index);
  mWorld.UnlistObject(index, *body.object);
  mBodies.Remove(index);
}

void Editor::Place(BodyIndex index, const Pose& pose, std::shared_ptr<const Geometry> geometry) {
  Body& body = mBodies[index];
  const Geometry& present = *body.geometry;
  const Geometry& next = geometry ? *geometry : present;
  if (next.IsEnclosure()) {
    WakeBehindMovedWalls(body, next);
    mMovedBoundary = index;
  } else {
    mSleep.WakeNeighbours(index);
  }
  const bool renumbered = &next != &present && (next.parts.size() != present.parts.size() || next.IsTerrain());
  for (const ContactEdge& edge : body.GetEdges()) {
    Pair& pair = mPairs[edge.pair];
    pair.heldByCharacter = pair.heldByCharacter && pose == body.GetPose();
    if (pair.IsTouching()) {
      mPairs.NoteTouch(pair, mPairs.GetTouch(pair));
    }
    if (renumbered) {
      mPairs.DropContacts(edge.pair);
    }
  }
  mCache.FreeAlgorithms(body);
  mLoads.Forget(index);
  if (body.IsDynamic() && next.outerRadius > present.outerRadius) {
    // Keep the speed of the rim, or a tiny spinning body would grow into a very fast blade.
    const auto [linear, angular] = body.GetVelocity();
    mBodies.SetVelocity(body, {linear, angular * (present.outerRadius / next.outerRadius)});
  }
  if (&next != &present) {
    mCache.RenewGhostPairs(body);
    if (RigidBody* own = mBodies.OwnObjectOf(index).get()) {
      own->SetShape(mShapes.Get(std::move(geometry), mSettings));
      body.geometry = &next;
    } else {
      mBodies.SetGuestGeometry(body, std::move(geometry));
    }
    mBodies.Refresh(body);
    WriteSettings(index);
  }
  mBodies.SetPose(body, pose);
  if (body.IsLost()) {
    mBodies.SetActivity(body, Activity::RESTING);
    mPairs.Refile(body);
  }
  mBodies.WriteBack(body);
  for (const JointIndex joint : body.GetJoints()) {
    mJoints[joint].joint.Refresh(mBodies[mJoints[joint].a], mBodies[mJoints[joint].b]);
  }
  mJoints.NoteChanged(body);
  if (mBroadphase.CoverInPlace(body)) {
    mBroadphase.Move(index);
  }
  Disturb(index);
}

// Wakes only the bodies that have contacts with a wall that moves. So a window that grows sideways does not wake what
// rests on its floor.
void Editor::WakeBehindMovedWalls(const Body& enclosure, const Geometry& next) {
  const Geometry& present = *enclosure.geometry;
  const auto isKept = [&](std::uint32_t part) {
    return part != Manifold::NO_PART &&
           std::ranges::any_of(next.parts, [&wall = present.parts[part]](const Convex& other) {
             return other.half.distance2(wall.half) < 1e-12F &&
                    std::abs((other.frame.getOrigin() - wall.frame.getOrigin()).dot(wall.half)) < TOUCH_SEPARATION;
           });
  };
  for (const ContactEdge& edge : enclosure.GetEdges()) {
    const Pair& pair = mPairs[edge.pair];
    const auto hasMoved = [&](const Manifold& manifold) {
      return pair.kind == PairKind::SOFT || !isKept(pair.a == enclosure.index ? manifold.partA : manifold.partB);
    };
    if (std::ranges::any_of(mPairs.ReadContacts(pair), hasMoved) || (pair.Supports() && !pair.HasContacts())) {
      mDisturbed.push_back(edge.other);
    }
  }
  mSleep.Wake(mDisturbed);
}

bool Editor::FollowWalls() {
  const BodyIndex boundary = std::exchange(mMovedBoundary, BodyIndex::NONE);
  if (boundary == BodyIndex::NONE) {
    return false;
  }
  bool moved = false;
  for (const Convex& wall : mBodies[boundary].geometry->parts) {
    for (const auto [body, distance] : FindShoves(mBodies[boundary], wall, mBodies, mCache, mBroadphase)) {
      const Pose pose = mBodies[body].GetPose();
      Place(body, {pose.centre + FromBullet(wall.half) * distance, pose.orientation}, nullptr);
      moved = true;
    }
  }
  return moved;
}

void Editor::Configure(BodyIndex index, const BodySettings& settings) {
  Body& body = mBodies[index];
  mSleep.WakeNeighbours(index);
  // A kinematic body that becomes dynamic keeps its velocity, and so is thrown.
  const Velocity velocity = body.GetVelocity();
  const Motion motion = GetMotion(settings);
  const bool changesMotion = motion != body.motion;
  mPairs.Suspend(body);
  if (changesMotion) {
    mWorld.ListAsMoving(index, *body.object, motion != Motion::STATIC);
    mKinematics.Forget(index);
    mSleep.Deactivate(body);
    if (body.extras) {
      body.extras->ahead.reset();
      body.extras->spared.clear();
    }
  }
  body.settings = settings;
  body.motion = motion;
  mBodies.Refresh(body);
  mBodies.SetVelocity(body, body.IsDynamic() || !changesMotion ? velocity : Velocity());
  mJoints.NoteChanged(body);
  WriteSettings(index);
  mBodies.WriteBack(body);
  mCache.FreeAlgorithms(body);  // Bullet's contact points hold the old materials
  mBroadphase.Reclassify(index);
  Disturb(index);
}

void Editor::Disturb(BodyIndex body) {
  if (body != GROUND_INDEX) {
    mChanged.Add(body);
    mSleep.Wake(body);
  }
}

void Editor::Lose(BodyIndex index) {
  if (mBodies[index].motion == Motion::KINEMATIC) {
    mKinematics.Forget(index);
  }
  mLoads.Forget(index);
  mSleep.Deactivate(mBodies[index], Activity::LOST);
  mChanged.Add(index);
}

JointIndex Editor::AddJoint(BodyIndex a, BodyIndex b, const JointSettings& settings, btTypedConstraint* guest) {
  const JointIndex index = mJoints.Add();
  JointRecord& record = mJoints[index];
  record.a = a;
  record.b = b;
  record.serial = mJoints.serialsGiven++;
  if (guest == nullptr) {
    record.own = std::make_unique<JointConstraint>(*mBodies.OwnObjectOf(a), *mBodies.OwnObjectOf(b), index, mJoints,
                                                   mBodies, mSettings.unit);
  } else {
    ++mJoints.guestCount;
  }
  record.constraint = guest != nullptr ? guest : record.own.get();
  mWorld.ListConstraint(index, *record.constraint, guest != nullptr && !settings.collide);
  for (const BodyIndex body : {a, b}) {
    if (body != GROUND_INDEX) {
      mBodies[body].EditExtras().joints.push_back(index);
    }
  }
  ConfigureJoint(index, settings);
  return index;
}

void Editor::RemoveJoint(JointIndex index) {
  const JointRecord& record = mJoints[index];
  for (const BodyIndex body : {record.a, record.b}) {
    std::erase(mBodies[body].EditExtras().joints, index);
  }
  mJoints.guestCount -= record.IsGuest() ? 1 : 0;
  mIslands.NoteUnlinked(record.a, record.b, mClock.tick);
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
  mJoints.needsPlan = true;
  mSleep.Wake(record.a);
  // The filter callback runs only when a pair is made, so the pair must be looked at again.
  Disturb(record.b);
}

void Editor::RecheckPair(PairIndex index) {
  const Pair& pair = mPairs[index];
  const BodyIndex a = pair.a;
  const BodyIndex b = pair.b;
  const bool supported = pair.Supports();
  bool wakes = supported;
  if (!mCache.Admits(a, b)) {
    mPairs.Interrupt(index);
    mCache.Remove(index);
  } else {
    mCache.Refresh(index);
    Manifold nearest;
    if (pair.IsTouching() && !pair.heldByCharacter &&
        MeasureSeparation(mBodies[a], mBodies[b], PARTING_SEPARATION, nearest) > PARTING_SEPARATION) {
      mPairs.DropContacts(index);
      mPairs.Interrupt(index);
    }
    wakes = pair.IsTouching() && pair.Supports() != supported;
  }
  if (wakes) {
    mDisturbed.insert(mDisturbed.end(), {a, b});
  }
}

// Whether a rigid body lies inside a planar soft body. Only the soft body's outline pushes, and it would push such a
// body further in.
bool Editor::IsEmbedded(const Body& rigid, const Body& soft) const {
  const auto holds = [&](JointIndex joint) { return mJoints[joint].Other(soft.index) == rigid.index; };
  return soft.planar && soft.FindSoft() != nullptr && rigid.FindSoft() == nullptr &&
         rigid.geometry->outerRadius < soft.geometry->outerRadius && !rigid.geometry->IsEnclosure() &&
         std::ranges::none_of(soft.GetJoints(), holds) &&
         Contains(soft, *mBodies[GROUND_INDEX].geometry, rigid.GetCentre());
}

void Editor::FindPairs(Body& body) {
  mCache.RemoveDistantPairs(body);
  if (!body.IsLost()) {
    mBroadphase.FindPairs(body.index);
  }
  for (const auto [other, pair] : body.GetEdges()) {
    if (mPairs[pair].kind == PairKind::SOFT) {
      mCache.SetEmbedded(pair, IsEmbedded(body, mBodies[other]) || IsEmbedded(mBodies[other], body));
    }
  }
  mRecovery.NoteDisplaced(body);
  mHasPairsToTest = mHasPairsToTest || !body.edges.empty();
  for (const ContactEdge& edge : body.GetEdges()) {
    mSleep.Alert(edge.other);
  }
}

void Editor::ApplyChanges() {
  if (!HasChanges()) {
    return;
  }
  mHalfApplied.MoveInto(mApplying);
  for (const BodyIndex body : mApplying) {
    mChanged.Add(body);
  }
  if (mCache.TakeFilterChange()) {
    for (const Body& body : mBodies.motions.GetBodies()) {
      if (body.index != GROUND_INDEX) {
        mChanged.Add(body.index);
      }
    }
  }
  mChanged.MoveInto(mApplying);
  mBodies.SortById(mApplying);
  for (const BodyIndex body : mApplying | std::views::reverse) {
    mBroadphase.overcrowding.Review(body);
  }
  // Recheck all existing pairs before adding new ones, since a new pair needs no recheck.
  for (const BodyIndex index : mApplying) {
    const Body& body = mBodies[index];
    for (std::size_t edge = body.edges.size(); edge-- > 0;) {
      RecheckPair(body.edges[edge].pair);
    }
  }
  mSleep.Wake(mDisturbed);
  for (const BodyIndex index : mApplying) {
    FindPairs(mBodies[index]);
  }
}

void Editor::RelieveOvercrowding() {
  mApplying.clear();
  mBroadphase.overcrowding.ReleaseSome(mApplying);
  for (const BodyIndex body : mApplying) {
    Disturb(body);
  }
}

void Editor::ApplyChangesWithinTick() {
  mChanged.MoveInto(mApplying);
  mBodies.SortById(mApplying);
  for (const BodyIndex body : mApplying) {
    mHalfApplied.Add(body);
    for (const ContactEdge& edge : mBodies[body].GetEdges()) {
      mCache.Refresh(edge.pair);
    }
    FindPairs(mBodies[body]);
  }
}

void Editor::Retest(PairIndex pair) {
  mCache.Refresh(pair);
  mHasPairsToTest = true;
}

void Editor::Serialize(BodyArchive& bodies, BodyIndex boundary) {
  Archive& archive = bodies.archive;
  bodies.Set("changed", mChanged);
  bodies.Set("changedInTick", mHalfApplied);
  bodies.Set("sleepChanged", mSleep.changes);
  mBroadphase.overcrowding.Serialize(bodies);
  bool wallsMoved = mMovedBoundary != BodyIndex::NONE;
  archive.Flag("wallsMoved", wallsMoved);
  archive.Require(!wallsMoved || boundary != BodyIndex::NONE, "wallsMoved", "is true without walls");
  archive.Warm([&] { archive.Counts(mHasPairsToTest); });
  if (archive.IsLoading()) {
    mMovedBoundary = wallsMoved ? boundary : BodyIndex::NONE;
  }
}

void Editor::ReleaseScratch() {
  mChanged.ReleaseScratch();
  Release(mApplying);
}

}  // namespace DaliDynamics::Internal
