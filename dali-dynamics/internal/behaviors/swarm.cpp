#include <dali-dynamics/internal/behaviors/swarm.h>
#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/internal/common/sort.h>

namespace DaliDynamics::Internal {

const Swarm::Member* Swarm::Find(BodyId body) const {
  const auto found = std::ranges::lower_bound(mMembers, body, {}, &Member::id);
  return found != mMembers.end() && found->id == body ? &*found : nullptr;
}

Vector3 Swarm::GetAcceleration(BodyId body) const {
  const Member* member = Find(body);
  return member != nullptr ? member->acceleration : Vector3::ZERO;
}

std::vector<Swarm::Member> Swarm::Gather(const Engine& engine, float seconds,
                                         const std::function<bool(const Body&)>& includes) {
  std::vector<Member> members;
  for (const Body& body : engine.GetBodies()) {
    if (body.role == Role::ACTOR && body.motion != Motion::STATIC && !body.IsLost() && includes(body)) {
      // The position is sampled halfway through the tick, as for any other field.
      const Vector3 place = body.GetCentreOfMass() + body.GetLinearVelocity() * (seconds / 2);
      members.push_back({body.id, body.index, place * FromBullet(body.GetLinearFactor())});
    }
  }
  Sort(members, {}, &Member::id);
  return members;
}

void Swarm::Sum(std::span<Member> members, bool sameBodies) {
  const auto isNear = [this](const Member& member, const MutualPoint& point) {
    return (member.place - point.groupedAt).Length() < REGROUPING_SHARE * mLaw.coreRadius;
  };
  const bool regroups = !sameBodies || !std::ranges::equal(members, mPoints, isNear);
  mPoints.resize(members.size());
  for (std::size_t at = 0; at < members.size(); ++at) {
    mPoints[at] = {members[at].place, regroups ? members[at].place : mPoints[at].groupedAt};
  }
  const std::vector<Vector3> accelerations = SumMutualAccelerations(mPoints, mLaw);
  for (std::size_t at = 0; at < members.size(); ++at) {
    members[at].acceleration = accelerations[at];
  }
}

void Swarm::Wake(Engine& engine, std::span<Member> members, bool disturbed) const {
  // `cause` is the awake dynamic member that was disturbed most recently.
  BodyIndex cause = BodyIndex::NONE;
  for (const Member& member : members) {
    const Body& body = engine.GetBody(member.index);
    const Member* before = Find(member.id);
    if (!body.IsDynamic()) {
      disturbed = disturbed || before == nullptr || before->place != member.place;
    } else if (body.IsAwake() && (cause == BodyIndex::NONE || body.disturbedAt > engine.GetBody(cause).disturbedAt)) {
      cause = member.index;
    }
  }
  for (Member& member : members) {
    const Member* before = Find(member.id);
    member.lastFelt = before != nullptr ? before->lastFelt : Vector3::ZERO;
    const Body& body = engine.GetBody(member.index);
    const bool changed = (member.acceleration - member.lastFelt).Length() > WAKING_PULL;
    if (body.IsDynamic() && disturbed && (changed || body.IsAwake())) {
      engine.Wake(member.index);
    } else if (body.IsSleeping() && changed && cause != BodyIndex::NONE) {
      engine.WakeFor(cause, member.index);
    }
    if (engine.GetBody(member.index).IsAwake()) {  // including a body that was woken just above
      member.lastFelt = member.acceleration;
    }
  }
}

void Swarm::Update(Engine& engine, const MutualLaw& law, const std::function<bool(const Body&)>& includes) {
  std::vector<Member> members = Gather(engine, law.seconds, includes);
  const bool sameBodies = std::ranges::equal(members, mMembers, {}, &Member::id, &Member::id);
  if (std::exchange(mLaw, law) == law && sameBodies &&
      std::ranges::equal(members, mMembers, {}, &Member::place, &Member::place)) {
    return;
  }
  Sum(members, sameBodies);
  // A change of members is a disturbance from outside if the world's body count has changed, or if no member is awake.
  // A body that merely drifts across the edge of the region is not.
  const bool edited = std::exchange(mBodyCount, engine.GetMotions().CountBodies()) != engine.GetMotions().CountBodies();
  Wake(engine, members, !sameBodies && (edited || std::ranges::none_of(members, [&engine](const Member& member) {
                                          return engine.GetBody(member.index).IsAwake();
                                        })));
  mMembers = std::move(members);
}

void Swarm::Serialize(Archive& archive) {
  archive.Groups("members", mMembers, [&](Member& member) {
    archive.Count("body", member.id);
    archive.Number("place", member.place);
    archive.Number("acceleration", member.acceleration);
    archive.Number("lastFelt", member.lastFelt);
  });
  archive.Require(std::ranges::is_sorted(mMembers, {}, &Member::id), "members", "are out of order");
  archive.Group("summedWith", [&] {
    archive.Number("acceleration", mLaw.acceleration);
    archive.Number("falloff", mLaw.falloff);
    archive.Number("coreRadius", mLaw.coreRadius);
    archive.Number("seconds", mLaw.seconds);
    archive.Count("bodies", mBodyCount);
  });
  archive.Warm([&] {
    archive.Groups("points", mPoints, [&](MutualPoint& point) { archive.Number("groupedAt", point.groupedAt); });
  });
}

}  // namespace DaliDynamics::Internal
