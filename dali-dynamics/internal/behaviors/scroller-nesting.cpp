#include <dali-dynamics/internal/behaviors/scroller-state.h>

namespace DaliDynamics::Internal {

std::shared_ptr<ScrollerState> ScrollerState::FindOuter() const {
  const auto next = outer.lock();
  return next && next->IsEnabled() && next->holder == 0 && next->FindStage() == FindStage() ? next : nullptr;
}

ScrollerState::Chain ScrollerState::GetChain(float direction) {
  Chain before;
  Chain after;
  for (auto each = Share(*this); each; each = each->FindOuter()) {
    (each->handOff == Scroller::SHEET && direction > 0 ? after : before).push_back(each);
  }
  before.insert(before.end(), after.rbegin(), after.rend());
  return before;
}

bool ScrollerState::IsInFlight() const {
  for (const ScrollerState* each = this; each != nullptr; each = each->FindOuter().get()) {
    if (each->IsVisiblyInFlight()) {
      return true;
    }
  }
  return false;
}

bool ScrollerState::CanTake(float distance) {
  return std::ranges::any_of(GetChain(distance), [distance](const auto& each) { return each->HasRoom(distance); });
}

void ScrollerState::Catch() {
  for (const auto& each : GetChain(0)) {
    if (each.get() == this || each->physics.IsInFlight()) {
      each->Hold();
      each->Publish();
    }
  }
}

void ScrollerState::Pull(float distance) {
  const Chain chain = GetChain(distance);
  const auto give = [&distance](ScrollerState& taker, float share) {
    if (share != 0) {
      taker.Hold();
      taker.physics.DragBy(share);
      distance -= share;
    }
  };
  // A band that is stretched relaxes before anything else moves, and only the last in line stretches one.
  for (const auto& each : chain) {
    give(*each, chain.size() > 1 ? each->GetPhysics().GetSlack(distance) : 0);
  }
  for (const auto& each : chain) {
    give(*each, each == chain.back() ? distance : each->GetPhysics().GetRoom(distance));
    if (each->physics.IsHeld()) {
      each->Publish();
    }
  }
}

void ScrollerState::Launch(float velocity) {
  const Chain chain = GetChain(velocity);
  auto taker = std::ranges::find_if(chain, [](const auto& each) { return each->GetPhysics().IsStretched(); });
  if (taker == chain.end()) {
    taker = std::find_if(chain.begin(), chain.end() - 1, [&](const auto& each) { return each->HasRoom(velocity); });
  }
  // The others are let go first, since none that is held takes over a fling.
  for (const auto& each : chain) {
    if (each != *taker && (each.get() == this || each->physics.IsHeld())) {
      each->FlingAlone(0);
    }
  }
  if (velocity != 0 || taker->get() == this) {
    (*taker)->FlingAlone(velocity, {taker + 1, chain.end()});
  }
  FreeOuters();
}

void ScrollerState::FlingAlone(float velocity, std::vector<std::weak_ptr<ScrollerState>> heirs) {
  mHeirs = std::move(heirs);
  GetPhysics().handsOver = FindHeir(velocity) != nullptr;
  physics.Fling(velocity);
  physics.EndLayout(false);
  Publish();
}

std::shared_ptr<ScrollerState> ScrollerState::FindHeir(float direction) const {
  for (const auto& each : mHeirs) {
    if (auto heir = each.lock(); heir && heir.get() != this && heir->IsEnabled() && heir->FindStage() == FindStage() &&
                                 !heir->physics.IsHeld() && heir->HasRoom(direction)) {
      return heir;
    }
  }
  return nullptr;
}

void ScrollerState::Step(float distance) {
  for (const auto& each : GetChain(distance)) {
    if (const float left = each->GetPhysics().Step(distance); std::exchange(distance, left) != left) {
      each->physics.EndLayout(false);
      each->Publish();
    }
  }
}

void ScrollerState::FreeOuters() {
  for (auto each = outer.lock(); each && each->holder == 0; each = each->outer.lock()) {
    if (each->physics.IsHeld()) {
      each->FlingAlone(0);
    }
  }
}

}  // namespace DaliDynamics::Internal
