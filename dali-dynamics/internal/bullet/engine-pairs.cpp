#include <dali-dynamics/internal/bullet/world.h>
#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/common/state-hash.h>

namespace DaliDynamics::Internal {

void Engine::ApplyChanges() {
  if (!IsBusy()) {
    mWorld->editor.ApplyChanges();
  }
}

bool Engine::MayMeet(BodyIndex a, BodyIndex b) const {
  if (!mWorld->cache.UsesDefaultFilter()) {
    return mWorld->cache.Admits(a, b);
  }
  const Body& one = GetBody(a);
  const Body& two = GetBody(b);
  return !two.IsLost() && ShouldCollide(one.settings.filter, two.settings.filter) &&
         !mWorld->joints.AreJointedApart(one, two);
}

void Engine::TakeTransitions(std::vector<PairReport>& pairs) { mWorld->pairs.TakeTransitions(pairs); }

void Engine::ListActivePairs(std::vector<PairReport>& pairs) const {
  for (const Body& body : GetAwakeBodies()) {
    for (const auto [other, index] : body.GetEdges()) {
      if ((other > body.index || !mMotions.IsAwake(other)) && WasReported(mWorld->pairs[index].state)) {
        mWorld->pairs.Report(mWorld->pairs[index], pairs);
      }
    }
  }
}

void Engine::ListContacts(std::vector<PairReport>& pairs) const {
  for (const PairIndex index : mWorld->cache.GetPairs()) {
    if (const Pair& pair = mWorld->pairs[index]; WasReported(pair.state)) {
      mWorld->pairs.Report(pair, pairs);
    }
  }
}

void Engine::ListContacts(BodyIndex body, std::vector<PairReport>& pairs) const {
  for (const ContactEdge& edge : GetBody(body).GetEdges()) {
    if (const Pair& pair = mWorld->pairs[edge.pair]; WasReported(pair.state)) {
      mWorld->pairs.Report(pair, pairs);
    }
  }
}

std::uint64_t Engine::HashContacts(BodyIndex body) const {
  std::uint64_t sum = 0;
  for (const auto [other, pair] : GetBody(body).GetEdges()) {
    StateHash contact;
    contact.Add(static_cast<std::uint64_t>(GetBody(other).id));
    sum += WasReported(mWorld->pairs[pair].state) ? contact.Value() : 0;
  }
  return sum;
}

void Engine::ListRestraints(BodyIndex body, std::vector<Restraint>& restraints) const {
  for (const JointIndex joint : GetBody(body).GetJoints()) {
    restraints.push_back({mWorld->joints[joint].Other(body), true});
  }
  boost::container::small_vector<ContactEdge, 16> edges(GetBody(body).edges.begin(), GetBody(body).edges.end());
  Sort(edges, {}, [this](const ContactEdge& edge) { return GetBody(edge.other).id; });
  for (const auto [other, index] : edges) {
    const Pair& pair = mWorld->pairs[index];
    if (!pair.Supports()) {
      continue;
    }
    restraints.push_back({other, false});
    for (const Manifold& manifold : mWorld->pairs.ReadContacts(pair)) {
      if (!manifold.suppressed) {
        restraints.push_back({other, false, pair.b == body ? manifold.normal : -manifold.normal, manifold.separation});
      }
    }
  }
}

void Engine::ListContactMarks(BodyIndex body, std::vector<ContactMark>& marks) const {
  for (const auto [other, index] : GetBody(body).GetEdges()) {
    const Pair& pair = mWorld->pairs[index];
    // Contacts that were found before one of the bodies changed may be stale.
    if (pair.a != body || !pair.IsTouching() || mWorld->editor.IsChanged(body) || mWorld->editor.IsChanged(other)) {
      continue;
    }
    if (!pair.HasContacts()) {
      const Touch touch = mWorld->pairs.GetTouch(pair);
      marks.push_back({BodyIndex::NONE, touch.point, -touch.normal});
    }
    // The points were found at the start of the step, so they are given relative to a body that moves.
    const bool onB = GetBody(other).IsDynamic();
    for (const Manifold& manifold : mWorld->pairs.ReadContacts(pair)) {
      for (const ContactPoint& point : manifold.Points()) {
        if (point.separation <= PARTING_SEPARATION || point.force > 0 || manifold.hit) {
          marks.push_back({onB ? other : body, onB ? point.onB : point.onA, -manifold.normal});
        }
      }
    }
  }
}

}  // namespace DaliDynamics::Internal
