#include <dali-dynamics/internal/behaviors/monitor-state.h>

#include <algorithm>

namespace DaliDynamics {
namespace Internal {

void MonitorState::EmitLeft(const Message& message) {
  auto& monitor = message.Sender<MonitorState>();
  if (Scene* stage = monitor.GetListingScene()) {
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
  Whereabouts& whereabouts = mKnown[body.id];
  if (distance <= body.geometry->outerRadius) {
    whereabouts = Whereabouts::INSIDE;
  } else if (whereabouts == Whereabouts::INSIDE ||
             (whereabouts == Whereabouts::ARRIVING &&
              GetArea()->GetDistance(centre + body.GetLinearVelocity() * seconds) > distance)) {
    whereabouts = Whereabouts::GONE;
    mLeavers.push_back(body.id);
  }
}

// Sleepers are looked at only when the region has changed.
void MonitorState::Drive(float seconds) {
  WorldState* world = GetWorld();
  if (world != nullptr && TakeChange() && GetArea()) {
    world->Flush();
    for (const Body& body : world->engine.GetBodies()) {
      Check(body, seconds);
    }
  }
}

void MonitorState::Observe(float seconds) {
  WorldState* world = GetWorld();
  if (world == nullptr || !GetArea()) {
    return;
  }
  for (const Body& body : world->engine.GetAwakeBodies()) {
    Check(body, seconds);
  }
  std::ranges::sort(mLeavers);
  for (const BodyId id : mLeavers) {
    if (const BodyState* body = world->FindBody(id)) {
      Post(world->GetScene(), {shared_from_this(), EmitLeft, body->GetActor()->Handle()});
    }
  }
  mLeavers.clear();
  if (mKnown.size() > 2 * world->engine.GetMotions().CountBodies() + 16) {
    std::erase_if(mKnown, [world](const auto& known) { return world->FindBody(known.first) == nullptr; });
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
