#include <dali-dynamics/internal/bullet/grips.h>
#include <dali-dynamics/internal/solver/tuning.h>

#include <algorithm>

namespace DaliDynamics::Internal {

void Grips::Add(const Body& body) {
  for (const ContactEdge& edge : body.GetEdges()) {
    if (const Pair& pair = mPairs[edge.pair]; pair.IsSolved()) {
      mPairs.graph.Mark(pair.contacts, GRIPS);
      mGripping.Add(edge.pair);
    }
  }
}

Surfaces::Slide Grips::GetSlide(PairIndex index, bool grips) const {
  const Pair& pair = mPairs[index];
  const PairNotes* notes = grips && pair.IsTouching() ? mPairs.FindNotes(pair) : nullptr;
  const Grip grip = notes != nullptr ? notes->grip : Grip();
  const float rate = std::min(CATCH_UP_RATE, 0.5F / mBodies.motions.GetStep());
  return {GetCarryingVelocity(mBodies[pair.a], mBodies[pair.b]) - grip.slip * rate, -grip.twist * rate};
}

void Grips::Update() {
  mGripping.MoveInto(mUpdating);
  for (const PairIndex index : mUpdating) {
    Pair& pair = mPairs[index];
    if (pair.IsTouching()) {
      Update(index);
    } else if (pair.notes != NotesIndex::NONE) {
      mPairs.EditGrip(pair) = {};
    }
  }
}

void Grips::Update(PairIndex index) {
  Pair& pair = mPairs[index];
  const Manifolds manifolds = mPairs.ReadContacts(pair);
  const Body& a = mBodies[pair.a];
  const Body& b = mBodies[pair.b];
  const float friction = mPairs.GetParameters(index).friction;
  Grip& grip = mPairs.EditGrip(pair);
  if (manifolds.empty() || friction == 0) {
    grip = {};
    return;
  }
  // The manifold with the most force represents the pair.
  const Manifold& manifold = *std::ranges::max_element(manifolds, {}, &Manifold::GetForce);
  const Vector3& normal = manifold.normal;
  if (grip.sliding) {
    grip.sliding = manifold.friction.Length() >= 0.99F * friction * manifold.GetForce();
    return;
  }
  // How far a point has moved, following its arc. With a straight line, a body would spiral off a turntable.
  const auto wayOf = [&normal](const Velocity& moved, const Vector3& arm) {
    const Vector3 turn = FromBullet(moved.angular);
    const Vector3 swing = turn.Cross(arm);
    const float about = turn.Dot(normal);
    return FromBullet(moved.linear) + swing * (1 - about * about / 6) + turn.Cross(swing) / 2;
  };
  const Motions& motions = mBodies.motions;
  const Velocity ofA = motions.GetMoved(motions.SlotOf(pair.a));
  const Velocity ofB = motions.GetMoved(motions.SlotOf(pair.b));
  const auto [onA, onB] = manifold.GetMiddle();
  const Vector3 carried = GetCarryingVelocity(a, b) * motions.GetStep();
  const float turned = FromBullet(ofA.angular + ofB.angular).Dot(normal) / 2;
  grip.slip += normal.Cross(grip.slip) * turned + wayOf(ofB, onB) - wayOf(ofA, onA) - carried;
  grip.slip -= normal * grip.slip.Dot(normal);
  grip.slip.z = a.planar ? 0 : grip.slip.z;
  grip.twist = manifold.count > 1 ? grip.twist + FromBullet(ofB.angular - ofA.angular).Dot(normal) : 0;
  if (!(grip.slip.Length() + std::abs(grip.twist) * manifold.GetSpread(onB) < VISIBLE_DISTANCE)) {
    grip = {{}, 0, true};
  }
}

}  // namespace DaliDynamics::Internal
