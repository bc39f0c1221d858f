#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/solver/bounce-solver.h>

namespace DaliDynamics::Internal {

template <typename Space>
void BounceSolver<Space>::Prepare(std::span<const PlannedBatch<Space>> plan, ContactRows<Space>* rows, float subStep) {
  mPlan = plan;
  mRows = rows;
  mSubStep = subStep;
  mLinked = false;

  // Room is reserved even without impacts, so that the frame in which a calm pile is disturbed allocates nothing.
  ClearWithRoom(mContacts, plan.size() * LANE_COUNT);
  ClearWithRoom(mBodies, mMotions.GetEndSlot());
}

// Each body's list is in the reverse order of the colours.
template <typename Space>
void BounceSolver<Space>::LinkContacts() {
  mContacts.resize(mPlan.size() * LANE_COUNT);
  mBodies.resize(mMotions.GetEndSlot());
  std::size_t count = 0;
  for (std::size_t batch = 0; batch < mPlan.size(); ++batch) {
    for (std::size_t lane = 0; lane < mPlan[batch].count; ++lane) {
      const auto contact = static_cast<Number>(batch * LANE_COUNT + lane);
      mContacts[contact].next = {std::exchange(mBodies[mRows[batch].slotA[lane]].first, contact),
                                 std::exchange(mBodies[mRows[batch].slotB[lane]].first, contact)};
    }
    count += mPlan[batch].count;
  }
  mMostHits = static_cast<std::uint32_t>(HITS_FOR_EACH_BODY + HITS_FOR_ANY_SCENE / (count + 100));
  mLinked = true;
}

template <typename Space>
template <typename Visitor>
void BounceSolver<Space>::ForEachContactOf(Slot slot, const Visitor& visit) const {
  for (Number contact = mBodies[slot].first; contact != NO_CONTACT;
       contact = mContacts[contact].next[RowsOf(contact).slotB[contact % LANE_COUNT] == slot ? 1 : 0]) {
    visit(contact);
  }
}

template <typename Space>
auto BounceSolver<Space>::GetJacobian(Number contact, const Vec<float, Space::LINEAR>& direction,
                                      const typename ContactRows<Space>::Row& row) const -> std::pair<Twist, Twist> {
  const std::size_t lane = contact % LANE_COUNT;
  return {Twist::From(-direction, -GetLane(row.armA, lane)), Twist::From(direction, GetLane(row.armB, lane))};
}

template <typename Space>
float BounceSolver<Space>::FindHit(Number contact) const {
  const ContactRows<Space>& rows = RowsOf(contact);
  const std::size_t lane = contact % LANE_COUNT;
  const Slot a = rows.slotA[lane];
  const Slot b = rows.slotB[lane];
  const float from = std::max(mBodies[a].lastHit, mBodies[b].lastHit);
  const float pull = rows.pull[lane];
  const float slowest = rows.slowestHit[lane];
  float earliest = UNBOUNDED;
  for (const auto& point : std::span(rows.points).first(mPlan[contact / LANE_COUNT].points)) {
    const auto [onA, onB] = GetJacobian(contact, GetLane(rows.normal, lane), point.row);
    const float startSpeed = Dot(onA, mMotions.velocities[a]) + Dot(onB, mMotions.velocities[b]);
    const float speed = startSpeed + pull * from;
    if (speed + std::min(pull, 0.0F) * mSubStep > -slowest || point.row.mass[lane] == 0) {
      continue;
    }
    const float separation = std::max(0.0F, point.startSeparation[lane] + Dot(onA, mMotions.moved[a]) +
                                                Dot(onB, mMotions.moved[b]) + (startSpeed + speed) / 2 * from);
    const float squared = speed * speed - 2 * pull * separation;
    if (squared > slowest * slowest) {
      earliest = std::min(earliest, from + 2 * separation / (std::sqrt(squared) - speed));
    }
  }
  // A hit just after the end of the sub-step is taken now, or rounding could let the contact absorb it with no bounce.
  const bool spent = std::max(mBodies[a].hits, mBodies[b].hits) >= mMostHits;
  return earliest <= mSubStep * 1.01F && !spent ? earliest : UNBOUNDED;
}

template <typename Space>
void BounceSolver<Space>::Schedule(Number contact) {
  const float time = FindHit(contact);
  if (std::exchange(mContacts[contact].time, time) != time && time < UNBOUNDED) {
    const Slot b = RowsOf(contact).slotB[contact % LANE_COUNT];
    mQueue.push_back({time, mPlan[contact / LANE_COUNT].stage, mMotions[b].body->serial, contact});
    std::ranges::push_heap(mQueue, std::greater());
  }
}

template <typename Space>
void BounceSolver<Space>::Strike(Slot slot, float time) {
  if (mMotions[slot].dynamic && !std::exchange(mBodies[slot].struck, true)) {
    mStruck.push_back({slot, time, mMotions.velocities[slot]});
  }
}

template <typename Space>
void BounceSolver<Space>::AddImpacts(Number contact) {
  const ContactRows<Space>& rows = RowsOf(contact);
  ContactBatch<Space>& batch = BatchOf(contact);
  const std::size_t lane = contact % LANE_COUNT;
  const Slot a = rows.slotA[lane];
  const Slot b = rows.slotB[lane];
  const float time = std::exchange(mContacts[contact].time, UNBOUNDED);
  const float gained = time * rows.pull[lane];
  for (const auto& point : std::span(rows.points).first(mPlan[contact / LANE_COUNT].points)) {
    const auto [onA, onB] = GetJacobian(contact, GetLane(rows.normal, lane), point.row);
    const Row row = mMotions.MakeRow(a, b, onA, onB);
    const float speed = mMotions.GetSpeed(row) + gained;
    const float separation = point.startSeparation[lane] + Dot(onA, mMotions.moved[a]) + Dot(onB, mMotions.moved[b]) +
                             (speed - gained / 2) * time;
    if (separation < UNSEEN_DISTANCE && point.row.mass[lane] > 0) {
      // Restitution also applies to a separating point, which may end up approaching (Moreau, 1988). A target speed of
      // 0 would add energy.
      const float slowest = rows.slowestBounce[lane];
      const bool bounces = slowest == rows.slowestHit[lane] || -speed > slowest || speed > 0;
      const float rebound = bounces ? -batch.elasticity[lane] * speed : 0;
      mImpacts.push_back({row, row.GetMass(), contact, rebound - gained, 0, speed - gained, gained});
      batch.hitSpeed[lane] = std::max(batch.hitSpeed[lane], -speed);
    }
  }
  Strike(a, time);
  Strike(b, time);
}

// Bodies that are jointed to a struck one take the impact with it.
template <typename Space>
void BounceSolver<Space>::GatherImpacts(Number first) {
  const float latest = mContacts[first].time + ROUNDING_TIME;
  Clear(mImpacts, mStruck, mJointRows);
  AddImpacts(first);
  std::size_t followers = MOST_JOINTED_FOLLOWERS;
  for (std::size_t at = 0; at < mStruck.size(); ++at) {
    const Struck struck = mStruck[at];
    ForEachContactOf(struck.slot, [&](Number contact) {
      if (mContacts[contact].time <= latest) {
        AddImpacts(contact);
        followers += MOST_JOINTED_FOLLOWERS;
      }
    });
    if (mMotions[struck.slot].joints > 0 && at <= followers) {
      const std::size_t known = mJointRows.size();
      mJoints.ListRigidRows(struck.slot, mJointRows);
      for (const Row& row : std::span(mJointRows).subspan(known)) {
        Strike(row.slotA == struck.slot ? row.slotB : row.slotA, struck.time);
      }
    }
  }
  for (const Row& row : mJointRows) {
    const float speed = mMotions.GetSpeed(row);
    mImpacts.push_back({row, row.GetMass(), NO_CONTACT, speed, 0, speed, 0});
  }
}

template <typename Space>
void BounceSolver<Space>::ResolveImpacts() {
  for (int iteration = 0; iteration < MOST_ITERATIONS; ++iteration) {
    bool settled = true;
    for (Impact& impact : mImpacts) {
      const float wanted = (impact.target - mMotions.GetSpeed(impact.row)) * impact.mass;
      const float change = impact.contact != NO_CONTACT ? std::max(wanted, -impact.impulse) : wanted;
      impact.impulse += change;
      mMotions.Apply(impact.row, change);
      settled = settled && std::abs(change) <= impact.mass * (0.002F + 1e-4F * std::abs(impact.target));
    }
    if (settled || mImpacts.size() == 1) {
      return;
    }
  }
}

template <typename Space>
bool BounceSolver<Space>::RejectIfGaining() {
  if (mImpacts.empty() || mImpacts.back().contact != NO_CONTACT) {
    return false;
  }
  float gain = 0;
  float work = 0;
  for (const Impact& impact : mImpacts) {
    gain += impact.impulse * (impact.speed + mMotions.GetSpeed(impact.row) + 2 * impact.gained);
    if (impact.contact != NO_CONTACT) {
      const float own = impact.impulse * std::abs(impact.speed);
      work += own;
      // Restitution above 1, as in a bumper, is meant to add energy.
      gain -= own * std::max(0.0F, BatchOf(impact.contact).elasticity[impact.contact % LANE_COUNT] - 1);
    }
  }
  if (gain <= MOST_ENERGY_GAIN * work) {
    return false;
  }

  for (const Struck& struck : mStruck) {
    mMotions.velocities[struck.slot] = struck.velocity;
  }
  for (const Impact& impact : mImpacts) {
    if (impact.contact != NO_CONTACT) {
      RowsOf(impact.contact).slowestHit[impact.contact % LANE_COUNT] = UNBOUNDED;
    }
  }
  return true;
}

template <typename Space>
void BounceSolver<Space>::ApplyFriction(Number contact, float impulse) {
  const ContactRows<Space>& rows = RowsOf(contact);
  const std::size_t lane = contact % LANE_COUNT;
  const Slot a = rows.slotA[lane];
  const Slot b = rows.slotB[lane];

  // The Jacobian along the direction of slip, times the speed of slip.
  Twist onA;
  Twist onB;
  float squared = 0;
  for (std::size_t at = 0; at < rows.TANGENTS; ++at) {
    const auto [ofA, ofB] = GetJacobian(contact, rows.GetTangent(at, lane), rows.tangents[at].row);
    const float slip =
        Dot(ofA, mMotions.velocities[a]) + Dot(ofB, mMotions.velocities[b]) - rows.tangents[at].targetSpeed[lane];
    onA = onA + ofA * slip;
    onB = onB + ofB * slip;
    squared += slip * slip;
  }
  if (const float speed = std::sqrt(squared); speed > 1e-15F) {
    const Row row = mMotions.MakeRow(a, b, onA * (1 / speed), onB * (1 / speed));
    mMotions.Apply(row, -std::min(rows.friction[lane] * impulse, row.GetMass() * speed));
  }
}

// In mImpacts, the points of one contact are adjacent, and the joints' rows come last.
template <typename Space>
void BounceSolver<Space>::ReportImpacts() {
  float impulse = 0;
  for (std::size_t at = 0; at < mImpacts.size() && mImpacts[at].contact != NO_CONTACT; ++at) {
    const Number contact = mImpacts[at].contact;
    impulse += mImpacts[at].impulse;
    if (at + 1 == mImpacts.size() || mImpacts[at + 1].contact != contact) {
      ApplyFriction(contact, impulse);
      RowsOf(contact).total[contact % LANE_COUNT] += std::exchange(impulse, 0);
      BatchOf(contact).flags[contact % LANE_COUNT] |= HIT;
    }
  }
}

template <typename Space>
void BounceSolver<Space>::BendPaths() {
  for (const auto& [slot, time, velocity] : mStruck) {
    Twist& moved = mMotions.moved[slot];
    mMotions[slot].bounced = true;
    mMotions[slot].toBounce = FromBullet((moved + velocity * time).GetLinear());
    moved = moved - (mMotions.velocities[slot] - velocity) * time;
    mBodies[slot].lastHit = time;
    if (mBodies[slot].hits++ == 0) {
      mHitBodies.push_back(slot);
    }
    if (mMotions[slot].links > MOST_LINKS_TO_RATTLE && (mMotions.traits[slot] & IN_SMALL_ISLAND) == 0) {
      mBodies[slot].hits = mMostHits;
    }
  }
}

template <typename Space>
bool BounceSolver<Space>::Solve() {
  for (std::size_t batch = 0; batch < mPlan.size(); ++batch) {
    for (std::uint32_t lanes = mPlan[batch].due; lanes != 0; lanes &= lanes - 1) {
      if (!mLinked) {
        LinkContacts();
      }
      Schedule(static_cast<Number>(batch * LANE_COUNT) + static_cast<Number>(std::countr_zero(lanes)));
    }
  }

  while (!mQueue.empty()) {
    std::ranges::pop_heap(mQueue, std::greater());
    const Hit hit = mQueue.back();
    mQueue.pop_back();
    if (mContacts[hit.contact].time != hit.time) {
      continue;  // an earlier hit has changed it
    }
    GatherImpacts(hit.contact);
    ResolveImpacts();
    const bool rejected = RejectIfGaining();
    if (!rejected) {
      ReportImpacts();
      BendPaths();
    }
    for (const Struck& struck : mStruck) {
      mBodies[struck.slot].struck = false;
      if (!rejected) {
        ForEachContactOf(struck.slot, [this](Number contact) { Schedule(contact); });
      }
    }
  }

  const bool anyHit = !mHitBodies.empty();
  for (const Slot slot : mHitBodies) {
    mBodies[slot] = {.first = mBodies[slot].first};
  }
  mHitBodies.clear();
  return anyHit;
}

template class BounceSolver<Planar>;
template class BounceSolver<Spatial>;

}  // namespace DaliDynamics::Internal
