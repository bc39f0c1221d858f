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

template <typename Test>
bool ScrollerState::AnyOfChain(const Test& test) const {
  for (const ScrollerState* each = this; each != nullptr; each = each->FindOuter().get()) {
    if (test(each->physics)) {
      return true;
    }
  }
  return false;
}

bool ScrollerState::IsInFlight() const { return AnyOfChain(std::mem_fn(&ScrollPhysics::IsVisiblyInFlight)); }

// A scroller that is only springing back from a stretch already shows its final rows, so a press may be meant for one.
bool ScrollerState::SwallowsPress() const {
  return AnyOfChain([](const ScrollPhysics& each) { return each.IsVisiblyInFlight() && !each.IsStretched(); });
}

Gesture::WheelUse ScrollerState::RateWheel(const Vector2& distance, bool isStep) {
  if (Suits(distance)) {
    return CanTake(ToScrolled(-distance)) ? WheelUse::FREE : WheelUse::SPENT;
  }
  return isStep && std::abs(distance.y) > std::abs(distance.x) ? WheelUse::ACROSS : WheelUse::NONE;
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
  // A stretched rubber band relaxes before anything else moves. Only the last scroller in the chain stretches its band.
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
  const bool thrown = physics.IsHeld() && velocity != 0;
  const Chain chain = GetChain(velocity);
  auto taker = std::ranges::find_if(chain, [](const auto& each) { return each->GetPhysics().IsStretched(); });
  if (taker == chain.end()) {
    taker = std::find_if(chain.begin(), chain.end() - 1, [&](const auto& each) { return each->HasRoom(velocity); });
  }
  // The other scrollers are released first, since a held scroller cannot take over a fling.
  for (const auto& each : chain) {
    if (each != *taker && (each.get() == this || each->physics.IsHeld())) {
      each->FlingAlone(0);
    }
  }
  if (velocity != 0 || taker->get() == this) {
    // A fling that reaches the end of a list must not close the list's sheet, or turn the page that the list is on.
    const auto isStopped = [](const auto& inner, const auto& next) {
      return inner->outer.lock() == next && (inner->handOff == Scroller::SHEET || !next->physics.GetAnchors().Empty());
    };
    const auto last = std::adjacent_find(taker, chain.end(), isStopped);
    (*taker)->FlingAlone(velocity, {taker + 1, last != chain.end() ? last + 1 : last}, thrown);
  }
  FreeOuters();
}

void ScrollerState::FlingAlone(float velocity, std::vector<std::weak_ptr<ScrollerState>> heirs, bool thrown) {
  mThrown = thrown;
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

void ScrollerState::TakeStep(const WheelEvent& event, WheelTurn& turn) {
  // A horizontal scroller takes a vertical wheel step as if the step were along its own axis.
  float distance = Suits(turn.way) ? ToScrolled(-event.distance) : event.distance.y;
  for (const auto& each : GetChain(distance)) {
    if (const float left = each->GetPhysics().Step(distance, turn); std::exchange(distance, left) != left) {
      each->mThrown = false;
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
