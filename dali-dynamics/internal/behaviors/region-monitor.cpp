#include <dali-dynamics/internal/behaviors/monitor-state.h>
#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/dynamics/dynamics-service.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

#include <algorithm>

namespace DaliDynamics {
namespace Internal {

void MonitorState::EmitLeft(const Message& message) {
  auto& monitor = message.Sender<MonitorState>();
  if (Scene* stage = monitor.GetEnlistedScene()) {
    stage->Guard([&] { monitor.signalLeft.Emit(MakeHandle<RegionMonitor>(message.sender), message.actor); });
  }
  if (monitor.removing) {
    message.actor.Unparent();
  }
}

void MonitorState::Check(const Body& body, float seconds) {
  if (body.motion == Motion::STATIC || body.role == Role::GUEST || (body.settings.filter.group & groups) == 0) {
    return;
  }
  const Vector3 centre = body.GetCentreOfMass();
  const float distance = GetArea()->GetDistance(centre);
  const auto known = mKnown.find(body.id);
  const Whereabouts usual =
      GetArea()->inverted && body.id <= mNewestObservedBody ? Whereabouts::INSIDE : Whereabouts::ARRIVING;
  const Whereabouts before = known != mKnown.end() ? known->second : usual;
  Whereabouts now = before;
  if (distance <= body.geometry->outerRadius) {
    now = Whereabouts::INSIDE;
  } else if (before == Whereabouts::INSIDE ||
             (before == Whereabouts::ARRIVING &&
              GetArea()->GetDistance(centre + body.GetLinearVelocity() * seconds) > distance)) {
    now = Whereabouts::GONE;
    mLeavers.push_back(body.id);
  }
  if (now != before || (known == mKnown.end() && IsInShape(now))) {
    mKnown[body.id] = now;
    if (IsInShape(now)) {
      mInShape.insert(body.id);
    } else {
      mInShape.erase(body.id);
    }
  }
}

Area MonitorState::GetShape() const {
  Area shape = *GetArea();
  shape.inverted = false;
  return shape;
}

void MonitorState::ListInShape() {
  std::vector<BodyId> ids;
  for (const auto& [id, whereabouts] : mKnown) {
    if (IsInShape(whereabouts)) {
      ids.push_back(id);
    }
  }
  mInShape = {ids.begin(), ids.end()};
}

void MonitorState::CheckNear(const WorldState& world, std::span<const BodyIndex> others, float seconds) {
  // Iterates backward, since Check() may erase the body from mInShape.
  for (std::size_t at = mInShape.size(); at-- > 0;) {
    if (const BodyIndex body = world.FindIndex(*mInShape.nth(at)); body != BodyIndex::NONE) {
      Check(world.engine.GetBody(body), seconds);
    }
  }
  for (const BodyIndex body : others) {
    Check(world.engine.GetBody(body), seconds);
  }
}

// Checks the bodies in and near the shape, sleeping ones included, when the region or the settings have changed.
void MonitorState::Drive(float seconds) {
  WorldState* world = GetWorld();
  if (world == nullptr) {
    return;
  }
  auto& service = GetEnlistedScene()->Use<BehaviorService>();
  mNumber = service.monitorCount++;
  const bool wasInverted = GetArea() && GetArea()->inverted;
  if (TakeChange() && GetArea()) {
    world->Flush();
    if (GetArea()->inverted != wasInverted) {
      mNewestObservedBody = BodyId::NONE;
      ListInShape();
    }
    service.fields.scratch.clear();
    GetShape().FindBodies(world->engine, groups, service.fields.scratch);
    CheckNear(*world, service.fields.scratch, seconds);
  }
}

// Far from the shape, the only body that can leave is one that never entered a region that is not inverted. Finding
// such bodies means checking every awake body, so the monitors take turns to do it.
void MonitorState::Observe(float seconds) {
  RegionalBehavior::Observe(seconds);
  WorldState* world = GetWorld();
  if (world == nullptr || !GetArea()) {
    return;
  }
  const Engine& engine = world->engine;
  auto& service = GetEnlistedScene()->Use<BehaviorService>();
  const std::uint32_t turns = service.monitorCount / MONITORS_IN_A_TURN + 1;
  const bool looksAtAll = !GetArea()->inverted && (engine.GetTick() + mNumber) % turns == 0;
  if (looksAtAll || mInShape.size() > engine.GetMotions().Awake().size()) {
    for (const Body& body : engine.GetAwakeBodies()) {
      Check(body, seconds);
    }
  } else {
    GetShape().ListAwakeCandidates(engine, groups, service.fields.scratch);
    CheckNear(*world, service.fields.scratch, seconds);
  }
  mNewestObservedBody = world->GetScene().Use<DynamicsService>().GetLastBodyId();
  Sort(mLeavers);
  for (const BodyId id : mLeavers) {
    if (const BodyState* body = world->FindBody(id)) {
      Post(world->GetScene(), {shared_from_this(), EmitLeft, body->GetActor()->Handle()});
    }
  }
  mLeavers.clear();
  if (mKnown.size() > 2 * world->engine.GetMotions().CountBodies() + 16) {
    std::erase_if(mKnown, [world](const auto& known) { return world->FindBody(known.first) == nullptr; });
    ListInShape();
  }
}

void MonitorState::Serialize(StageArchive& archive) {
  RegionalBehavior::Serialize(archive);
  archive.Flag("removing", removing);
  std::vector<std::pair<BodyId, Whereabouts>> known(mKnown.begin(), mKnown.end());
  if (archive.IsFile()) {
    Sort(known);  // so that equal stages give equal files
  }
  archive.Groups("known", known, [&](auto& entry) {
    archive.Count("body", entry.first);
    archive.Choice("whereabouts", entry.second, {"arriving", "inside", "gone"});
  });
  archive.Warm([&] { archive.Counts(mNewestObservedBody); });
  if (archive.IsLoading()) {
    mKnown = {known.begin(), known.end()};
    ListInShape();
  }
}

}  // namespace Internal

using Internal::Call;
using Internal::Change;
using Internal::MonitorState;

RegionMonitor RegionMonitor::New(DynamicsWorld world, const Region& region) {
  const Change call("RegionMonitor::New");
  call.Edit<Internal::WorldState>(world, "world");
  const auto state = std::make_shared<MonitorState>();
  state->SetRegion(call, region);
  state->Join(call, world);
  return Internal::MakeHandle<RegionMonitor>(state);
}

void RegionMonitor::Remove() const { Change("RegionMonitor::Remove").Edit<MonitorState>(*this).Remove(); }

void RegionMonitor::SetRegion(const Region& region) const {
  const Change call("RegionMonitor::SetRegion");
  call.Edit<MonitorState>(*this).SetRegion(call, region);
}

Region RegionMonitor::GetRegion() const {
  return Call("RegionMonitor::GetRegion").Get<MonitorState>(*this).GetRegion();
}

void RegionMonitor::SetGroupMask(std::uint32_t groups) const {
  const Change call("RegionMonitor::SetGroupMask");
  auto& state = call.Edit<MonitorState>(*this);
  state.groups = groups;
  state.NoteChange();
}

std::uint32_t RegionMonitor::GetGroupMask() const {
  return Call("RegionMonitor::GetGroupMask").Get<MonitorState>(*this).groups;
}

void RegionMonitor::SetRemoving(bool removing) const {
  Change("RegionMonitor::SetRemoving").Edit<MonitorState>(*this).removing = removing;
}

bool RegionMonitor::IsRemoving() const { return Call("RegionMonitor::IsRemoving").Get<MonitorState>(*this).removing; }

Signal<void(RegionMonitor, Actor)>& RegionMonitor::SignalLeft() const {
  return Call("RegionMonitor::SignalLeft").Get<MonitorState>(*this).signalLeft;
}

}  // namespace DaliDynamics
