#include <dali-dynamics/internal/bullet/world.h>
#include <dali-dynamics/internal/common/state-hash.h>

namespace DaliDynamics::Internal {
namespace {

void ReportAsItIs(const World& world, const Pair& pair, std::vector<PairReport>& reports) {
  world.pairs.Report(pair, pair.GetTouch(world.bodies[pair.a], world.bodies[pair.b]), reports);
}

}  // namespace

void Engine::SettleChanges() {
  if (!IsBusy()) {
    mWorld->editor.Settle();
  }
}

bool Engine::MayMeet(BodyIndex a, BodyIndex b) const {
  if (!mWorld->pairs.HasOwnFilter()) {
    return mWorld->pairs.Admits(a, b);
  }
  const Body& one = GetBody(a);
  const Body& two = GetBody(b);
  return !two.IsLost() && ShouldCollide(one.settings.filter, two.settings.filter) &&
         !AreJointedApart(mWorld->bodies, mWorld->joints, one, two);
}

void Engine::TakeTransitions(std::vector<PairReport>& pairs) { mWorld->pairs.TakeTransitions(pairs); }

void Engine::ListActivePairs(std::vector<PairReport>& pairs) const {
  const World& world = *mWorld;
  for (PairIndex index = 0; index < world.pairs.CountLive(); ++index) {
    const Pair& pair = world.pairs[index];
    if (WasReported(pair.state) && (world.bodies.IsAwake(pair.a) || world.bodies.IsAwake(pair.b))) {
      ReportAsItIs(world, pair, pairs);
    }
  }
}

void Engine::ListContacts(BodyIndex body, std::vector<PairReport>& pairs) const {
  for (const ContactEdge& edge : mWorld->bodies.EdgesOf(body)) {
    if (const Pair& pair = mWorld->pairs[edge.pair]; WasReported(pair.state)) {
      ReportAsItIs(*mWorld, pair, pairs);
    }
  }
}

std::uint64_t Engine::HashContacts(BodyIndex body) const {
  std::uint64_t sum = 0;
  for (const auto [other, pair] : mWorld->bodies.EdgesOf(body)) {
    StateHash contact;
    contact.Add(static_cast<std::uint64_t>(GetBody(other).id));
    sum += WasReported(mWorld->pairs[pair].state) ? contact.Value() : 0;
  }
  return sum;
}

void Engine::ListRestraints(BodyIndex body, std::vector<Restraint>& restraints) const {
  for (const JointIndex joint : mWorld->bodies.JointsOf(body)) {
    restraints.push_back({mWorld->joints[joint].Other(body), true});
  }
  for (const auto [other, index] : mWorld->bodies.EdgesOf(body)) {
    const Pair& pair = mWorld->pairs[index];
    if (!pair.Supports()) {
      continue;
    }
    restraints.push_back({other, false});
    for (const Manifold& manifold : pair.manifolds.All()) {
      if (!manifold.suppressed) {
        restraints.push_back({other, false, pair.b == body ? manifold.normal : -manifold.normal, manifold.separation});
      }
    }
  }
}

void Engine::ListContactMarks(BodyIndex body, std::vector<ContactMark>& marks) const {
  for (const auto [other, index] : mWorld->bodies.EdgesOf(body)) {
    const Pair& pair = mWorld->pairs[index];
    // What was found before one of them was changed may no longer hold.
    if (pair.a != body || !pair.IsTouching() || mWorld->editor.IsChanged(body) || mWorld->editor.IsChanged(other)) {
      continue;
    }
    if (pair.manifolds.Empty()) {
      marks.push_back({BodyIndex::NONE, pair.lastTouch.point, -pair.lastTouch.normal});
    }
    // The points are those of the step's start, and go along with the body that moves.
    const bool onB = GetBody(other).IsDynamic();
    for (const Manifold& manifold : pair.manifolds.All()) {
      for (const ContactPoint& point : manifold.Points()) {
        if (point.separation <= PARTING_SEPARATION || point.force > 0 || manifold.hit) {
          marks.push_back({onB ? other : body, onB ? point.onB : point.onA, -manifold.normal});
        }
      }
    }
  }
}

}  // namespace DaliDynamics::Internal
