#include <dali-dynamics/internal/bullet/overlap-recovery.h>
#include <dali-dynamics/internal/bullet/tuning.h>

namespace DaliDynamics::Internal {
namespace {

// A joint would pull its body back with speed, so a jointed one is not shifted.
float GetShiftableInverseMass(const Body& body) { return body.jointCount == 0 ? body.inverseMass : 0; }

// How far to part in this step. Where negative, how much nearer they may come.
float FindWantedShift(const Pair& pair, const Manifold& manifold, float step) {
  const float penetration = std::min(pair.initialPenetration, -manifold.separation);
  return std::min(penetration, std::max(SLOWEST_DEPENETRATION, DEPENETRATION_RATE * penetration) * step);
}

void AddToSeparations(Manifold& manifold, float change) {
  manifold.separation += change;
  for (ContactPoint& point : manifold.Points()) {
    point.separation += change;
  }
}

// None, unless the body is wider than the boundary: then as much beyond one wall as beyond the opposite one.
float FindBestSeparation(const Pair& pair, const Manifold& wall) {
  float best = 0;
  for (const Manifold& opposite : pair.manifolds.All()) {
    best =
        opposite.normal.Dot(wall.normal) < -0.99F ? std::min(best, (opposite.separation + wall.separation) / 2) : best;
  }
  return best;
}

}  // namespace

void Shift(Body& body, const btVector3& shift, const BodyStore& bodies, PairCache& pairs) {
  body.transform.getOrigin() += shift;
  body.travel += shift.length();
  body.course = std::max(body.course, Course::DEVIATED);
  for (const auto [other, index] : bodies.EdgesOf(body.index)) {
    Pair& pair = pairs[index];
    for (Manifold& manifold : pair.manifolds.All()) {
      AddToSeparations(manifold, manifold.normal.Dot(FromBullet(other == pair.a ? shift : -shift)));
    }
  }
}

void OverlapRecovery::MeasureAgain(BodyIndex body) {
  for (const ContactEdge& edge : mBodies.EdgesOf(body)) {
    mPairs[edge.pair].displaced = true;
    mPairs[edge.pair].Invalidate();
  }
}

void OverlapRecovery::NoteDisplaced(BodyIndex body) {
  mBodies[body].recoversUntil = mTick + static_cast<std::uint32_t>(LONGEST_DEPENETRATION * mTickRate);
  MeasureAgain(body);
}

void OverlapRecovery::HideInitialPenetrations(const ContactGraph& graph) {
  for (const PairIndex index : graph.penetrating) {
    Pair& pair = mPairs[index];
    const Body& a = mBodies[pair.a];
    const Body& b = mBodies[pair.b];
    if (GetShiftableInverseMass(a) + GetShiftableInverseMass(b) == 0) {
      pair.initialPenetration = 0;
    }
    for (Manifold& manifold : pair.manifolds.All()) {
      AddToSeparations(manifold, pair.initialPenetration);
    }
  }
}

void OverlapRecovery::RevealInitialPenetrations(const ContactGraph& graph) {
  for (const PairIndex index : graph.penetrating) {
    Pair& pair = mPairs[index];
    for (Manifold& manifold : pair.manifolds.All()) {
      AddToSeparations(manifold, -pair.initialPenetration);
    }
  }
}

void OverlapRecovery::Recover(const ContactGraph& graph, const Islands& islands, float step) {
  if (!graph.penetrating.empty()) {
    Depenetrate(graph, islands, step);
  }
  for (int pass = 0; pass < SQUEEZE_PASSES && KeepOutOfStaticBodies(graph); ++pass) {
  }
}

// Projected Gauss-Seidel over all contacts, so that a body which is pushed aside pushes the next.
void OverlapRecovery::FindShifts(const ContactGraph& graph, float step) {
  const std::span<Body> bodies = mBodies.All();
  mShifts.assign(mBodies.Awake().size() + 1, {});
  mPushes.assign(graph.contacts.size(), 0);
  const auto shiftAt = [&](std::uint32_t place) -> Vector3& {
    return bodies[place].IsDynamic() ? mShifts[place] : mShifts.back();
  };
  for (int pass = 0; pass < DEPENETRATION_PASSES; ++pass) {
    for (std::size_t i = 0; i < graph.contacts.size(); ++i) {
      const Contact& contact = graph.contacts[i];
      const Manifold& manifold = *contact.manifold;
      const Body& a = bodies[contact.placeA];
      const Body& b = bodies[contact.placeB];
      const float inverseMass = GetShiftableInverseMass(a) + GetShiftableInverseMass(b);
      const float lacking = FindWantedShift(mPairs[graph.pairOf[i]], manifold, step) -
                            manifold.normal.Dot(shiftAt(contact.placeB) - shiftAt(contact.placeA));
      if (inverseMass > 0 && (lacking > 0 || mPushes[i] > 0)) {
        const float push = std::max(lacking / inverseMass, -mPushes[i]);
        mPushes[i] += push;

        shiftAt(contact.placeA) -= manifold.normal * (push * GetShiftableInverseMass(a));
        shiftAt(contact.placeB) += manifold.normal * (push * GetShiftableInverseMass(b));
      }
    }
  }
}

// Bodies that have had their time and still overlap have no room. They stay as they are, since shifts would only shake
// them and the solver would fire one off, until a shift does good again.
void OverlapRecovery::DropFutileShifts(const ContactGraph& graph, const Islands& islands) {
  const std::span<const Body> bodies = mBodies.All();
  mProgress.assign(mBodies.Awake().size(), {});
  for (const Contact& contact : graph.contacts) {
    const Body& a = bodies[contact.placeA];
    const Body& b = bodies[contact.placeB];
    const Vector3 parting = (b.IsDynamic() ? mShifts[contact.placeB] : Vector3::ZERO) -
                            (a.IsDynamic() ? mShifts[contact.placeA] : Vector3::ZERO);
    const float before = std::min(0.0F, contact.manifold->separation);
    const float after = std::min(0.0F, contact.manifold->separation + contact.manifold->normal.Dot(parting));
    Progress& island = mProgress[islands.GetIsland(a.IsDynamic() ? contact.placeA : contact.placeB)];
    island.before += before * before;
    island.after += after * after;
    island.hasTime =
        island.hasTime || (parting != Vector3::ZERO && std::max(a.recoversUntil, b.recoversUntil) >= mTick);
  }
  for (std::size_t place = 0; place < mProgress.size(); ++place) {
    if (bodies[place].IsDynamic()) {
      const Progress& island = mProgress[islands.GetIsland(place)];
      mShifts[place] = island.hasTime || island.after < LEAST_PROGRESS * island.before ? mShifts[place] : Vector3::ZERO;
    }
  }
}

void OverlapRecovery::Depenetrate(const ContactGraph& graph, const Islands& islands, float step) {
  FindShifts(graph, step);
  DropFutileShifts(graph, islands);
  for (const PairIndex index : graph.penetrating) {
    mPairs[index].Invalidate();
  }
  const std::span<Body> awake = mBodies.Awake();
  for (std::size_t place = 0; place < awake.size(); ++place) {
    Body& body = awake[place];
    const float distance = mShifts[place].Length();
    if (distance > SLIGHTEST_PENETRATION / 4 && distance < Limits::COORDINATE) {
      Shift(body, ToBullet(mShifts[place]), mBodies, mPairs);
      MeasureAgain(body.index);
    }
  }
}

// A boundary also takes in what lies beyond it. Returns whether a body was moved.
bool OverlapRecovery::KeepOutOfStaticBodies(const ContactGraph& graph) {
  bool shifted = false;
  for (std::size_t i = graph.firstFixed; i < graph.contacts.size(); ++i) {
    const Contact& contact = graph.contacts[i];
    const Manifold& manifold = *contact.manifold;
    const bool movesA = mBodies.All()[contact.placeA].IsDynamic();
    Body& body = mBodies.All()[movesA ? contact.placeA : contact.placeB];
    const Body& fixed = mBodies.All()[movesA ? contact.placeB : contact.placeA];
    const float allowed = -std::min(DEEPEST_SQUEEZE, std::max(body.geometry->innerRadius / 2, PARTING_SEPARATION));
    if (manifold.separation >= allowed - TOUCH_SEPARATION || fixed.motion != Motion::STATIC) {
      continue;
    }
    const float start = graph.startSeparations[i - graph.firstFixed];
    const float best =
        fixed.geometry->IsEnclosure() ? FindBestSeparation(mPairs[graph.pairOf[i]], manifold) : -UNBOUNDED;
    const bool outside = start < best + allowed - 2 * TOUCH_SEPARATION;
    const float excess = (outside ? best : std::min(allowed, start)) - manifold.separation;
    if (excess > TOUCH_SEPARATION && excess < 4 * Limits::COORDINATE) {
      Shift(body, ToBullet(manifold.normal) * (movesA ? -excess : excess), mBodies, mPairs);
      shifted = true;
      if (outside) {
        // It was put there, and did not travel.
        body.stillness = {};
        body.startCentre = body.transform.getOrigin();
        body.startOrientation = body.orientation;
        NoteDisplaced(body.index);
      }
    }
  }
  return shifted;
}

}  // namespace DaliDynamics::Internal
