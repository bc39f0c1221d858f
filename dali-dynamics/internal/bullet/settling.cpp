#include <dali-dynamics/internal/bullet/settling.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/soft/soft-body.h>

namespace DaliDynamics::Internal {
namespace {

float GetDampedShare(float seconds, float step) { return 1 / (1 + SETTLING_DAMPING * seconds * seconds * step); }

}  // namespace

void Settling::NoteLink(BodyIndex a, BodyIndex b, bool driven) {
  const bool movesA = mBodies.motions.Of(a).dynamic;
  Group& group = GetGroup(mBodies.motions.Of(movesA ? a : b));
  const Body& other = mBodies[movesA ? b : a];
  // A character passes on only its own last disturbance, so one that is merely being carried disturbs nothing.
  if (other.role == Role::CHARACTER) {
    group.disturbedAt = std::max(group.disturbedAt, other.disturbedAt);
  } else if (driven || (!other.IsDynamic() && other.IsAwake())) {
    group.disturbedAt = mClock.tick;
  }
}

void Settling::FindDisturbances(const JointPlan& joints) {
  const auto visit = [this](PairIndex index) {
    if (const Pair& pair = mPairs[index]; pair.linked) {
      NoteLink(pair.a, pair.b,
               pair.IsTouching() && GetCarryingVelocity(mBodies[pair.a], mBodies[pair.b]) != Vector3::ZERO);
    }
  };
  for (const Slot carrier : mIslands.GetCarriers()) {
    std::ranges::for_each(mBodies.motions[carrier].body->GetEdges(), visit, &ContactEdge::pair);
  }
  std::ranges::for_each(mPairs.GetPowered(), visit);
  std::ranges::for_each(mPairs.GetBesideCharacters(), visit);
  for (const PlannedJoint& planned : joints.joints) {
    NoteLink(planned.a, planned.b, planned.actuated && planned.joint->HasGainingMotor());
  }
}

float Settling::FindKeptShare(const Group& group) const {
  const float seconds = GetSeconds(group);
  const float step = mBodies.motions.GetStep();
  const float growth = std::max(group.gain, group.work) / (2 * group.energy * step);  // relative rate, per second
  if (!(growth > 0) || (&group == &mGroups.back() && !IsSwarming(group))) {
    return GetDampedShare(seconds, step);
  }
  // The squared cosine of the angle between the group's velocity and its acceleration. This tells a fall from an orbit,
  // which gains speed as it sinks but accelerates mostly sideways.
  const float straight =
      group.work > 0 ? 1 : std::min(1.0F, group.gain / group.energy * group.gain / (4 * group.change));
  const float patience =
      std::max(SETTLING_PATIENCE * seconds * seconds * seconds, DOWNHILL_PATIENCE * straight * straight);
  const float earned = std::min(growth * patience, 1.0F);
  return earned + (1 - earned) * GetDampedShare(seconds, step);
}

// For a body in free flight. It keeps the speed that its acceleration could have given it, and all other motion is
// damped.
void Settling::SlowInFlight(Slot slot, float seconds) {
  Motions& motions = mBodies.motions;
  const auto [linear, angular] = motions.GetVelocity(slot);
  const btVector3 pull = motions.GetAcceleration(slot);
  const btVector3 way = UnitOr(pull, Zero());
  const float fastest =
      pull.length() > mSettings.GetFaintestPull() ? pull.length() * 2 * (mSettings.settleTime + seconds) : 0;
  const btVector3 earned = way * std::clamp(linear.dot(way), 0.0F, fastest);
  const float kept = GetDampedShare(seconds, motions.GetStep());
  motions.SetVelocity(slot, {earned.lerp(linear, kept), angular * kept});
}

void Settling::Run(const JointPlan& joints) {
  Motions& motions = mBodies.motions;
  const auto forEachBody = [&](const auto& visit) {
    for (Slot slot = FIRST_SLOT; slot < motions.GetEndSlot(); ++slot) {
      if (const AwakeBody& body = motions[slot]; body.dynamic) {
        visit(slot, *body.body, GetGroup(body));
      }
    }
  };
  ClearWithRoom(mGroups, mBodies.CountAwake() + 1);
  mGroups.resize(mIslands.All().size() + 1);
  forEachBody([&](Slot slot, const Body& body, Group& /*group*/) {
    Group& own = mGroups[motions[slot].island];
    own.disturbedAt = std::max(own.disturbedAt, body.disturbedAt);
    own.swarms = own.swarms || (body.swarms && motions.GetAcceleration(slot) ==
                                                   ToBullet(body.fieldAcceleration) * body.GetLinearFactor());
  });
  for (const Group& group : mGroups) {
    mGroups.back().disturbedAt = std::max(mGroups.back().disturbedAt, group.swarms ? group.disturbedAt : 0);
  }
  FindDisturbances(joints);
  bool slows = false;
  forEachBody([&](Slot slot, Body& body, Group& group) {
    body.disturbedAt = group.disturbedAt;
    const float seconds = GetSeconds(group);
    if (seconds <= 0) {
      return;
    }
    if (motions[slot].links + motions[slot].joints == 0 && &group != &mGroups.back() && body.FindSoft() == nullptr) {
      SlowInFlight(slot, seconds);
      return;
    }
    motions[slot].outOfTime = &group == &mGroups.back() && !IsSwarming(group) && body.settings.sleepEnabled;
    const EnergyChange energy = motions.GetEnergyChange(slot);
    group.energy += energy.after;
    group.gain += energy.after - energy.before;
    group.change += energy.ofDifference;
    if (const AwakeBody& awake = motions[slot]; mIslands.Of(awake).count == 1 && awake.joints == 0 && awake.supported &&
                                                !body.swarms && body.FindSoft() == nullptr) {
      group.work = energy.work;
    }
    slows = true;
  });
  if (!slows) {
    return;
  }
  for (Group& group : mGroups) {
    group.kept = group.energy > 0 && group.energy < UNBOUNDED ? FindKeptShare(group) : 1;
  }
  forEachBody([&](Slot slot, const Body& body, const Group& group) {
    if (group.kept < 1) {
      const auto [linear, angular] = motions.GetVelocity(slot);
      motions.SetVelocity(slot, {linear * group.kept, angular * group.kept});
      if (SoftBody* soft = body.FindSoft()) {
        soft->Slow(group.kept);
      }
    }
  });
}

}  // namespace DaliDynamics::Internal
