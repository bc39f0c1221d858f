#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/solver/integration.h>
#include <dali-dynamics/internal/solver/motion-boxes.h>

namespace DaliDynamics::Internal {
namespace {

Float4 Pack(const RoundedBox& box) { return Float4{box.half.x, box.half.y, box.half.z, box.radius}; }

}  // namespace

template <typename Space>
template <typename Visitor>
void SpaceMotions<Space>::ForEachSlotArray(const Visitor& visit) {
  std::apply([&visit](auto&... arrays) { (visit(arrays), ...); },
             std::tie(mAwake, velocities, moved, warmStartDeltas, accelerations, inverseMasses, traits, mExpected,
                      mRemainders, mRecords));
}

template <typename Space>
SpaceMotions<Space>::SpaceMotions(const WorldSettings& settings) : Motions(settings) {
  ForEachSlotArray([](auto& array) { array.resize(FIRST_SLOT); });
}

template <typename Space>
Body& SpaceMotions<Space>::Add() {
  const BodyIndex index = mBodies.Add();
  Body& body = mBodies[index];
  body.motions = this;
  body.index = index;
  body.planar = Space::IS_PLANAR;
  if (Number(body.index) == mSlots.size()) {
    std::apply([](auto&... arrays) { (AppendSparingly(arrays), ...); },
               std::tie(mSlots, mPlaces, mRoundedBoxes, mPaths, mBoxes));
  }
  DALI_ASSERT(!IsAwake(body.index));
  mPlaces[Number(body.index)] = {};
  mBoxes[Number(body.index)] = Bounds::From(Box::FromMM(Splat(ENDLESS), Splat(-ENDLESS)));
  return body;
}

template <typename Space>
void SpaceMotions<Space>::Wake(Body& body) {
  DALI_ASSERT(!IsAwake(body.index) && body.motion != Motion::STATIC);
  const Slot slot = mSlots[Number(body.index)] = GetEndSlot();
  ForEachSlotArray([](auto& array) { array.emplace_back(); });
  mAwake[slot].body = &body;
  mAwake[slot].index = body.index;
  mAwake[slot].object = btRigidBody::upcast(body.object);
  mAwake[slot].stiffness = body.restStiffness;
  mAwake[slot].tier = body.restTier;
  if (body.extras) {
    velocities[slot] = Pack(std::exchange(body.extras->kept, {}));
  }
  Refresh(body);
  MarkStart(slot);
}

template <typename Space>
void SpaceMotions<Space>::Rest(Body& body) {
  const Slot slot = SlotOf(body.index);
  DALI_ASSERT(slot != RESTING_SLOT && mAwake[slot].colours == 0);
  body.restStiffness = mAwake[slot].stiffness;
  body.restTier = mAwake[slot].tier;
  mSlots[Number(mAwake.back().index)] = slot;
  mSlots[Number(body.index)] = RESTING_SLOT;
  ForEachSlotArray([slot](auto& array) {
    array[slot] = array.back();
    array.pop_back();
  });
  SetRestingPath(body);
}

template <typename Space>
void SpaceMotions<Space>::Refresh(Body& body) {
  const Geometry& geometry = *body.geometry;
  const BodySettings& settings = body.settings;
  mRoundedBoxes[Number(body.index)] = Internal::Pack(geometry.roundedBox.value_or(RoundedBox()));
  const Slot slot = SlotOf(body.index);
  if (slot == RESTING_SLOT) {
    return;
  }

  AwakeBody& awake = mAwake[slot];
  awake.dynamic = body.IsDynamic();
  awake.plain = awake.dynamic && geometry.soft == nullptr && body.FindDrive() == nullptr &&
                settings.linearDamping == 0 && settings.angularDamping == 0;

  Record& record = mRecords[slot];
  const btVector3 pull = body.GetSteadyAcceleration(ToBullet(mSettings.gravity) / mSettings.unit, mSettings.unit) +
                         ToBullet(body.fieldAcceleration);
  record.steady = awake.dynamic && !body.weightless ? Twist::From(pull, Zero()) : Twist();
  const btMatrix3x3& own = geometry.inverseInertia;
  record.anisotropic =
      !Space::IS_PLANAR && (geometry.middleInertia > 0 || std::min({own[0][0], own[1][1], own[2][2]}) == 0);
  const btMatrix3x3 inverseInertia = own * (settings.rotationLocked ? 0 : body.inverseMass);
  inverseMasses[slot] = record.inverseMass = InverseMass::From(body.inverseMass, inverseInertia, geometry.spinRadius);
  record.middle = geometry.roundedBox ? Float4{} : ToFloat4(geometry.bounds.Center());
  record.half = geometry.roundedBox ? mRoundedBoxes[Number(body.index)] : ToFloat4(geometry.bounds.Extents());
  record.stillSpeed = settings.sleepEnabled ? settings.linearSleepVelocity : -1;
  record.stillSpin = settings.angularSleepVelocity.value_or(SLIGHT_SPEED / geometry.outerRadius);
  record.outerRadius = geometry.outerRadius;
}

template <typename Space>
Pose SpaceMotions<Space>::GetCentrePose(const Body& body) const {
  const Place& place = GetPlace(body.index);
  Vector3 centre = FromBullet(place.GetCentre());
  if constexpr (Space::IS_PLANAR) {
    centre.z = body.depth;
  }
  return {centre, place.GetOrientation()};
}

template <typename Space>
btTransform SpaceMotions<Space>::GetTransform(const Body& body) const {
  return btTransform(GetPlace(body.index).GetBasis(), ToBullet(GetCentrePose(body).centre));
}

template <typename Space>
void SpaceMotions<Space>::MarkStart(Slot slot) {
  mRecords[slot].startPlace = GetPlace(mAwake[slot].index);
  mRecords[slot].startVelocity = velocities[slot];
  mExpected[slot] = moved[slot] = {};
  mAwake[slot].course = Course::AS_EXPECTED;
  mAwake[slot].bounced = mAwake[slot].outOfTime = false;
}

template <typename Space>
void SpaceMotions<Space>::Teleport(Body& body, const Pose& centrePose) {
  body.depth = centrePose.centre.z;
  mPlaces[Number(body.index)] = Place::From(ToBullet(centrePose.centre), centrePose.orientation);
  SetRestingPath(body);
  if (const Slot slot = SlotOf(body.index); slot != RESTING_SLOT) {
    mRemainders[slot] = {};
    MarkStart(slot);
  }
}

template <typename Space>
void SpaceMotions<Space>::Move(const Body& body, const Pose& centrePose) {
  DALI_ASSERT(IsAwake(body.index));
  mPlaces[Number(body.index)] = Place::From(ToBullet(centrePose.centre), centrePose.orientation);
}

template <typename Space>
void SpaceMotions<Space>::SetWrench(Slot slot, const Velocity& wrench) {
  DALI_ASSERT(slot != RESTING_SLOT);
  mRecords[slot].wrench = Pack(wrench);
  mHasWrenches = true;
}

template <typename Space>
void SpaceMotions<Space>::ClearWrenches() {
  if (std::exchange(mHasWrenches, false)) {
    for (Record& record : mRecords) {
      record.wrench = {};
    }
  }
}

template <typename Space>
ExpectedPath SpaceMotions<Space>::GetExpectedPath(const Body& body) const {
  const Slot slot = SlotOf(body.index);
  const Twist& expected = mExpected[slot];
  return {body.geometry,        GetTransform(body),    mRemainders[slot].GetLinear(),
          expected.GetLinear(), expected.GetAngular(), expected.GetSpare()};
}

template <typename Space>
TakenPath SpaceMotions<Space>::GetTakenPath(const Body& body) const {
  const Slot slot = SlotOf(body.index);
  const Place& place = GetPlace(body.index);
  const Place& start = slot != RESTING_SLOT ? mRecords[slot].startPlace : place;
  TakenPath path{{FromBullet(start.GetCentre()), start.GetOrientation()},
                 Unpack(mRecords[slot].startVelocity),
                 (place.GetOffset() - start.GetOffset()).GetLinear(),
                 (traits[slot] & IN_FLIGHT) != 0 ? accelerations[slot].GetLinear() : Zero()};
  if constexpr (Space::IS_PLANAR) {
    path.start.centre.z = body.depth;
  }
  return path;
}

template <typename Space>
EnergyChange SpaceMotions<Space>::GetEnergyChange(Slot slot) const {
  const Body& body = *mAwake[slot].body;
  const Record& record = mRecords[slot];
  const btMatrix3x3& inertia = body.geometry->inertia;
  const auto energyOf = [&](const Twist& velocity) {
    float turning = inertia[2][2] * velocity.GetAngularSquared();
    if (record.anisotropic) {
      const btVector3 own = velocity.GetAngular() * record.startPlace.GetBasis();
      turning = own.dot(inertia * own);
    }
    return body.settings.mass * (velocity.GetLinearSquared() + turning) / 2;
  };
  return {energyOf(record.startVelocity), energyOf(velocities[slot]), energyOf(velocities[slot] - record.startVelocity),
          Dot(record.steady * body.settings.mass + record.wrench, moved[slot]),
          body.settings.mass * std::sqrt(accelerations[slot].GetLinearSquared())};
}

template <typename Space>
void SpaceMotions<Space>::ResetSleepTimers(Slot slot) {
  mAwake[slot].slowSteps = mAwake[slot].risingSteps = mAwake[slot].stayingSteps = 0;
  mRecords[slot].drift = {};
}

template <typename Space>
void SpaceMotions<Space>::SerializeStepState(Archive& archive, Body& body) {
  const std::size_t number = Number(body.index);
  const Slot slot = SlotOf(body.index);
  archive.Plain(Ranges::Within(4.0 * ENDLESS), mPlaces[number], mPaths[number], mBoxes[number]);
  if (slot != RESTING_SLOT) {
    Record& record = mRecords[slot];
    AwakeBody& awake = mAwake[slot];
    archive.Plain(Ranges::FINITE, record.startPlace, record.startVelocity, record.drift, mRemainders[slot],
                  accelerations[slot], awake.extraInertia, awake.stiffness, awake.toBounce);
    archive.Counts(awake.island, awake.unlinkedAt, awake.slowSteps, awake.risingSteps, awake.stayingSteps, traits[slot],
                   awake.supported, awake.bounced, awake.tier);
  } else {
    archive.Plain(Ranges::FINITE, body.restStiffness);
    archive.Counts(body.restTier);
  }
  if (archive.IsLoading()) {
    archive.Require(std::max(mAwake[slot].tier, body.restTier) < TIER_COUNT, "tier", "is too high");
    const Quaternion turn = mPlaces[number].GetOrientation();
    archive.Require(std::abs(turn.w * turn.w + turn.x * turn.x + turn.y * turn.y + turn.z * turn.z - 1) < 1e-3F,
                    "orientation", "does not have length 1");
  }
}

template <typename Space>
void SpaceMotions<Space>::ReleaseScratch() {
  ForEachSlotArray([](auto& array) { array.shrink_to_fit(); });
}

template class SpaceMotions<Planar>;
template class SpaceMotions<Spatial>;

std::unique_ptr<Motions> Motions::New(const WorldSettings& settings) {
  if (IS_SLIM || settings.planar) {
    return std::make_unique<SpaceMotions<Planar>>(settings);
  }
  return std::make_unique<SpaceMotions<Spatial>>(settings);
}

}  // namespace DaliDynamics::Internal
