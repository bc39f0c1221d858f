#include <dali-dynamics/internal/solver/bounce-solver.h>
#include <dali-dynamics/internal/solver/grip.h>

#include <algorithm>

namespace DaliDynamics::Internal {

namespace {

// The contact solver takes a face's points one by one, which would make a body that lands flat skid.
bool IsFlat(const Contact& contact) { return contact.inSmallIsland && contact.manifold->count > 1; }

}  // namespace

void BounceSolver::Prepare(const SolverGroup& group) {
  mPoints.clear();
  mCandidates.clear();
  mAnyLanding =
      std::ranges::any_of(group.contacts, [](const Contact& contact) { return !contact.touching && IsFlat(contact); });
  const auto isDriven = [&](std::uint32_t place) { return mBodies.GetBody(place).drive != nullptr; };
  for (const Contact& contact : group.contacts) {
    if ((contact.elasticity != 0 || (mAnyLanding && IsFlat(contact))) &&
        !(group.hasDrives && (isDriven(contact.placeA) || isDriven(contact.placeB)))) {
      mCandidates.emplace_back(contact);
    }
  }
  mArms.resize(HasCandidates() ? mBodies.bodies.size() : 0);
  for (std::size_t slot = 1; slot < mArms.size(); ++slot) {
    mArms[slot] = mBodies.bodies[slot]->geometry->outerRadius + SPECULATIVE_DISTANCE;
  }
  // So that the frame in which a calm pile is stirred allocates nothing.
  mPoints.reserve(mCandidates.capacity() * (mBodies.planar ? 2 : 4));
}

void BounceSolver::Describe(Candidate& candidate) {
  const Contact& contact = *candidate.contact;
  const Body& a = mBodies.GetBody(contact.placeA);
  const Body& b = mBodies.GetBody(contact.placeB);
  const Manifold& manifold = *contact.manifold;
  const btVector3 normal = ToBullet(manifold.normal);
  candidate.first = static_cast<std::uint32_t>(mPoints.size());
  candidate.count = manifold.count;
  for (const ContactPoint& point : manifold.Points()) {
    mPoints.push_back(
        {mBodies.MakeJacobian(normal, ToBullet(point.onA).cross(normal), ToBullet(point.onB).cross(normal)),
         point.separation});
  }
  // What presses them together decides how high a bounce would be.
  const float own = std::max(a.acceleration.dot(normal), -b.acceleration.dot(normal));
  const float load = std::min(manifold.GetForce() * (a.inverseMass + b.inverseMass),
                              4 * (a.acceleration.length() + b.acceleration.length()));
  candidate.slowestBounce =
      contact.elasticity > 0
          ? std::max(std::sqrt(2 * LOWEST_BOUNCE * std::max(own, load)) / contact.elasticity, SLOWEST_HIT)
          : UNBOUNDED;
  candidate.pull = Sum(ToFloat4(normal) * (mBodies.flight[contact.slotB] - mBodies.flight[contact.slotA]));
  candidate.slowest =
      mAnyLanding && IsFlat(contact) ? std::min(candidate.slowestBounce, SLOWEST_LANDING) : candidate.slowestBounce;
}

// A bound on the speed that any of its points will have in the sub-step, unless it is struck.
float BounceSolver::FindTopSpeed(std::size_t slot, float subStep) const {
  const auto size = [](const Float4& lanes) { return Sum(lanes < 0 ? -lanes : lanes); };
  const Float4& velocity = mBodies.velocity[slot];
  const float spin = mBodies.planar ? std::abs(velocity[2]) : size(mBodies.spin[slot]);
  const float swing = slot < mArms.size() ? spin * mArms[slot] : (spin > 0 ? UNBOUNDED : 0);
  return size(velocity) + size(mBodies.flight[slot]) * subStep + swing;
}

inline float BounceSolver::FindHit(Candidate& candidate, float subStep) {
  const std::uint32_t a = candidate.slotA;
  const std::uint32_t b = candidate.slotB;
  // Most of a pile is far too slow.
  if (mClocks[a].topSpeed + mClocks[b].topSpeed < candidate.slowest) {
    return UNBOUNDED;
  }
  if (candidate.count == 0) {
    Describe(candidate);
  }
  const float from = std::max(mClocks[a].lastHit, mClocks[b].lastHit);
  const float pull = candidate.pull;
  float earliest = UNBOUNDED;
  for (const Point& point : std::span(mPoints).subspan(candidate.first, candidate.count)) {
    const float startSpeed = mBodies.SpeedAlong(point.jacobian, a, b);
    const float speed = startSpeed + pull * from;
    if (speed + std::min(pull, 0.0F) * subStep > -candidate.slowest) {
      continue;
    }
    const float separation =
        point.startSeparation + point.jacobian.Dot(mBodies.Displacements(a, b)) + (startSpeed + speed) / 2 * from;
    const float squared = speed * speed - 2 * pull * std::max(separation, 0.0F);
    if (squared > candidate.slowest * candidate.slowest) {
      earliest = std::min(earliest, from + 2 * std::max(separation, 0.0F) / (std::sqrt(squared) - speed));
    }
  }
  // A hit a hair beyond the end is taken now, before rounding lets the contact absorb it.
  return earliest <= subStep * 1.01F ? earliest : UNBOUNDED;
}

void BounceSolver::Strike(std::uint32_t slot, float time) {
  if (mBodies.IsDynamic(slot) && std::exchange(mClocks[slot].struckInRound, mRound) != mRound) {
    mStruck.push_back({slot, time, mBodies.velocity[slot], mBodies.spin[slot]});
  }
}

void BounceSolver::AddImpacts(const Candidate& candidate) {
  const std::uint32_t a = candidate.slotA;
  const std::uint32_t b = candidate.slotB;
  ContactResponse& response = *candidate.contact->response;
  const float time = candidate.time;
  for (const Point& point : std::span(mPoints).subspan(candidate.first, candidate.count)) {
    const float gained = time * candidate.pull;
    const float speed = mBodies.SpeedAlong(point.jacobian, a, b) + gained;
    const float separation =
        point.startSeparation + point.jacobian.Dot(mBodies.Displacements(a, b)) + (speed - gained / 2) * time;
    if (separation < SIMULTANEOUS_SEPARATION) {
      const bool bounces = candidate.slowest == candidate.slowestBounce || -speed > candidate.slowestBounce;
      // A point that is parting may be turned back as far (Moreau, 1988). Holding it to 0 would add energy.
      const float rebound = bounces || speed > 0 ? -candidate.contact->elasticity * speed : 0;
      mImpacts.push_back({mBodies.MakeRow(a, b, point.jacobian), &candidate, rebound - gained, 0, speed - gained});
      response.impactSpeed = std::max(response.impactSpeed, -speed);
    }
  }
  Strike(a, time);
  Strike(b, time);
}

// Bodies that are jointed to a struck one take the impact with it.
void BounceSolver::AddJointImpacts() {
  const std::size_t most = mStruck.size() * (1 + MOST_JOINTED_FOLLOWERS);
  for (std::size_t i = 0; i < std::min(mStruck.size(), most); ++i) {
    const Struck struck = mStruck[i];
    mJointRows.clear();
    mJoints.ListRigidRows(struck.slot, mJointRows);
    for (const ScalarRow& row : mJointRows) {
      const float speed = mBodies.SpeedAlong(row);
      mImpacts.push_back({row, nullptr, speed, 0, speed});
      Strike(row.slotA == struck.slot ? row.slotB : row.slotA, struck.time);
    }
  }
}

void BounceSolver::ResolveImpacts() {
  for (int iteration = 0; iteration < MOST_IMPACT_ITERATIONS; ++iteration) {
    bool settled = true;
    for (Impact& impact : mImpacts) {
      const float error = impact.target - mBodies.SpeedAlong(impact.row);
      const float change =
          impact.candidate != nullptr ? std::max(error * impact.row.mass, -impact.impulse) : error * impact.row.mass;
      impact.impulse += change;
      mBodies.Apply(impact.row, change);
      settled = settled && std::abs(change) <= impact.row.mass * (0.002F + 1e-4F * std::abs(impact.target));
    }
    if (settled) {
      break;
    }
  }
}

bool BounceSolver::RejectIfGaining() {
  if (mImpacts.empty() || mImpacts.back().candidate != nullptr) {
    return false;
  }
  float gain = 0;
  float work = 0;
  for (const Impact& impact : mImpacts) {
    const float gained = impact.candidate != nullptr ? impact.candidate->pull * impact.candidate->time : 0;
    gain += impact.impulse * (impact.speed + mBodies.SpeedAlong(impact.row) + 2 * gained);
    if (impact.candidate != nullptr) {
      const float own = impact.impulse * std::abs(impact.speed);
      work += own;
      gain -= own * std::max(0.0F, impact.candidate->contact->elasticity - 1);  // a bumper's
    }
  }
  if (gain <= MOST_IMPACT_GAIN * work) {
    return false;
  }
  for (const Struck& struck : mStruck) {
    mBodies.velocity[struck.slot] = struck.velocity;
    mBodies.spin[struck.slot] = struck.spin;
  }
  for (Candidate* due : mDue) {
    if (mBodies.GetBody(due->contact->placeA).jointCount + mBodies.GetBody(due->contact->placeB).jointCount > 0) {
      due->time = due->slowest = UNBOUNDED;
    }
  }
  return true;
}

void BounceSolver::ReportImpacts() {
  float impulse = 0;
  for (std::size_t i = 0; i < mImpacts.size() && mImpacts[i].candidate != nullptr; ++i) {
    const Candidate& candidate = *mImpacts[i].candidate;
    impulse += mImpacts[i].impulse;
    if (i + 1 == mImpacts.size() || mImpacts[i + 1].candidate != &candidate) {
      ApplyFriction(candidate, impulse);
      candidate.contact->response->impulse += std::exchange(impulse, 0);
      candidate.contact->manifold->pushed = candidate.contact->manifold->hit = true;
    }
  }
}

void BounceSolver::ApplyFriction(const Candidate& candidate, float impulse) {
  const float limit = candidate.contact->response->friction * impulse;
  if (limit == 0) {
    return;
  }
  const Manifold& manifold = *candidate.contact->manifold;
  const auto [onA, onB] = manifold.GetMiddle();
  const auto along = [&, armA = onA, armB = onB](const Vector3& direction) {
    return mBodies.MakeJacobian(ToBullet(direction), ToBullet(armA.Cross(direction)), ToBullet(armB.Cross(direction)));
  };
  const auto velocities = mBodies.Velocities(candidate.slotA, candidate.slotB);
  const Vector3 carrying =
      GetCarryingVelocity(mBodies.GetBody(candidate.contact->placeA), mBodies.GetBody(candidate.contact->placeB));
  Vector3 slip;
  for (const Vector3& tangent : GetTangents(manifold.normal, mBodies.planar)) {
    slip += tangent * (along(tangent).Dot(velocities) - carrying.Dot(tangent));
  }
  const ScalarRow row = mBodies.MakeRow(candidate.slotA, candidate.slotB, along(slip.Normalized()));
  mBodies.Apply(row, -std::min(limit, row.mass * slip.Length()));
}

void BounceSolver::BendPaths() {
  for (const auto& [slot, time, velocity, spin] : mStruck) {
    Body& body = *mBodies.bodies[slot];
    body.bounced = true;
    body.toBounce = FromBullet(mBodies.Linear(mBodies.moved[slot] + velocity * time));
    mBodies.moved[slot] -= (mBodies.velocity[slot] - velocity) * time;
    mBodies.turned[slot] -= (mBodies.spin[slot] - spin) * time;
    mClocks[slot].lastHit = time;
    mClocks[slot].topSpeed = UNBOUNDED;
    mClocks[slot].changedInRound = mRound;
  }
}

void BounceSolver::Solve(float subStep) {
  mClocks.resize(mBodies.velocity.size());
  for (std::size_t slot = 0; slot < mClocks.size(); ++slot) {
    mClocks[slot] = {.topSpeed = FindTopSpeed(slot, subStep)};
  }
  const std::size_t rounds =
      IMPACT_SEARCHES_FOR_EACH_CONTACT + IMPACT_SEARCHES_FOR_ANY_SCENE / (mCandidates.size() + 100);
  for (mRound = 1; mRound <= rounds; ++mRound) {
    mDue.clear();
    for (Candidate& candidate : mCandidates) {
      if (std::max(mClocks[candidate.slotA].changedInRound, mClocks[candidate.slotB].changedInRound) + 1 == mRound) {
        candidate.time = FindHit(candidate, subStep);
      }
      if (candidate.time < UNBOUNDED) {
        mDue.push_back(&candidate);
      }
    }
    if (mDue.empty()) {
      return;
    }
    // A hit waits for earlier ones on either of its bodies, which may change it.
    for (const Candidate* due : mDue) {
      mClocks[due->slotA].nextHit = mClocks[due->slotB].nextHit = UNBOUNDED;
    }
    for (const Candidate* due : mDue) {
      for (const std::uint32_t slot : {due->slotA, due->slotB}) {
        mClocks[slot].nextHit = mBodies.IsDynamic(slot) ? std::min(mClocks[slot].nextHit, due->time) : UNBOUNDED;
      }
    }
    mImpacts.clear();
    mStruck.clear();
    for (const Candidate* due : mDue) {
      if (due->time <= std::min(mClocks[due->slotA].nextHit, mClocks[due->slotB].nextHit) + SIMULTANEOUS_TIME) {
        AddImpacts(*due);
      }
    }
    AddJointImpacts();
    ResolveImpacts();
    if (!RejectIfGaining()) {
      ReportImpacts();
      BendPaths();
    }
  }
}

}  // namespace DaliDynamics::Internal
