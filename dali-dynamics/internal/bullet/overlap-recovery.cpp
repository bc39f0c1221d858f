#include <dali-dynamics/internal/bullet/overlap-recovery.h>
#include <dali-dynamics/internal/bullet/tuning.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// How far two bodies should separate in this step. A negative result is how much nearer they may come.
float FindWantedShift(float slack, float separation, float step) {
  const float penetration = std::min(slack, -separation);
  return std::min(penetration, std::max(DEPENETRATION_SPEED, DEPENETRATION_RATE * penetration) * step);
}

// A contact of a body with a static one.
struct Squeeze {
  Vector3 outward;
  float start;
  float end;
  bool withWall;
};

// The separation to aim for at a boundary's wall. It is 0 unless the body is wider than the boundary, in which case the
// body should reach equally far beyond opposite walls.
float FindBestSeparation(std::span<const Squeeze> all, const Squeeze& wall) {
  float best = 0;
  for (const Squeeze& opposite : all) {
    if (opposite.withWall && opposite.outward.Dot(wall.outward) < -0.99F) {
      best = std::min(best, (opposite.end + wall.end) / 2);
    }
  }
  return best;
}

}  // namespace

void Shift(const Body& body, const Velocity& shift, PairStore& pairs) {
  Motions& motions = *body.motions;
  const Slot slot = motions.SlotOf(body.index);
  const auto [centre, orientation] = motions.GetCentrePose(body);
  const auto [moved, turned] = motions.GetMoved(slot);
  motions.Move(body, {centre + FromBullet(shift.linear),
                      shift.angular.isZero() ? orientation : Turned(orientation, FromBullet(shift.angular))});
  motions.SetMoved(slot, {moved + shift.linear, turned + shift.angular});
  motions[slot].course = std::max(motions[slot].course, Course::DEVIATED);
  pairs.Invalidate(body);
}

void OverlapRecovery::MeasureAgain(const Body& body) {
  for (const auto [other, index] : body.GetEdges()) {
    Pair& pair = mPairs[index];
    pair.displaced = pair.displaced || pair.HasContacts() || mBodies.motions.PathsMeet(body.index, other);
    if (pair.IsSolved()) {
      mPairs.graph.Mark(pair.contacts, DIRECT, false);
      mPairs.graph.Invalidate(pair.contacts);
    }
  }
}

void OverlapRecovery::NoteDisplaced(Body& body) {
  body.recoversUntil = mClock.tick + static_cast<std::uint32_t>(LONGEST_DEPENETRATION * mTickRate);
  MeasureAgain(body);
}

Slot OverlapRecovery::MoverOf(BodyIndex body) const {
  return mBodies.motions.Of(body).dynamic ? mBodies.motions.SlotOf(body) : RESTING_SLOT;
}

// A shift spreads by about one body in each pass, so bodies that are more links from an overlap than there are passes
// are left out.
void OverlapRecovery::ListContacts() {
  Motions& motions = mBodies.motions;
  const auto reach = [&](BodyIndex index, int distance) {
    if (const Slot slot = MoverOf(index); slot != RESTING_SLOT && mMovers[slot].inverseMass == 0) {
      const Body& body = *motions[slot].body;
      mMovers[slot].inverseMass = body.inverseMass;
      if (motions[slot].joints > 0 && body.FindSoft() == nullptr) {
        mMovers[slot].inverseInertia = body.GetInverseInertia();
      }
      mReached.emplace_back(slot, distance);
    }
  };
  mReached.clear();
  for (const PairIndex index : mContacts) {
    reach(mPairs[index].a, 0);
    reach(mPairs[index].b, 0);
  }
  for (std::size_t done = 0; done < mReached.size();) {
    const auto [slot, distance] = mReached[done++];
    const Body& body = *motions[slot].body;
    for (const auto [other, pair] : body.GetEdges()) {
      if (mPairs[pair].linked && distance < DEPENETRATION_PASSES) {
        reach(other, distance + 1);
      }
    }
    for (const JointIndex joint : body.GetJoints()) {
      if (const PlannedJoint* planned = mJoints.Find(joint)) {
        reach(planned->a == body.index ? planned->b : planned->a, distance + 1);
      }
    }
  }

  mContacts.clear();
  for (const auto& [slot, distance] : mReached) {
    for (const auto [other, pair] : motions[slot].body->GetEdges()) {
      const Slot theirs = MoverOf(other);
      if (theirs < slot && (theirs == RESTING_SLOT || mMovers[theirs].inverseMass > 0) && mPairs[pair].linked) {
        mContacts.push_back(pair);
      }
    }
  }
  mPairs.SortByRank(mContacts);
}

void OverlapRecovery::AddRows(const Pair& pair) {
  const Slot a = MoverOf(pair.a);
  const Slot b = MoverOf(pair.b);
  const bool turns = mBodies.motions[a].joints + mBodies.motions[b].joints > 0;
  const float step = mBodies.motions.GetStep();
  for (const Manifold& manifold : mPairs.ReadContacts(pair)) {
    const btVector3 normal = ToBullet(manifold.normal);
    if (manifold.suppressed) {
      continue;
    }
    if (!turns) {
      mRows.push_back({a,
                       b,
                       {normal, Zero(), Zero()},
                       FindWantedShift(manifold.slack, manifold.separation, step),
                       manifold.separation,
                       0,
                       &pair});
      continue;
    }
    for (const ContactPoint& point : manifold.Points()) {
      mRows.push_back({a,
                       b,
                       {normal, ToBullet(point.onA).cross(normal), ToBullet(point.onB).cross(normal)},
                       FindWantedShift(manifold.slack, point.separation, step),
                       point.separation,
                       0,
                       &pair});
    }
  }
}

// The joint's locked axes keep their positions, and its limits are not exceeded any further.
void OverlapRecovery::AddRows(const PlannedJoint& planned) {
  Joint& joint = *planned.joint;
  const btTransform poseA = mBodies[planned.a].GetTransform();
  const btTransform poseB = mBodies[planned.b].GetTransform();
  const Joint::Reading reading = joint.Read(poseA, poseB);
  const Slot a = MoverOf(planned.a);
  const Slot b = MoverOf(planned.b);
  for (std::size_t axis = 0; axis < JointSettings::AXIS_COUNT; ++axis) {
    const JointSettings::Axis& own = joint.settings.axes[axis];
    if (!joint.ActsAlong(axis) || own.IsFree()) {
      continue;
    }
    const Joint::Levers levers = joint.GetLevers(reading, axis, poseA.getOrigin(), poseB.getOrigin());
    if (own.IsLocked()) {
      mRows.push_back({a, b, levers, 0, 0, -UNBOUNDED});
    } else {
      const float position = reading.positions[axis];
      mRows.push_back({a, b, levers, std::min(own.lower - position, 0.0F), 0, 0});
      mRows.push_back(
          {a, b, {-levers.linear, -levers.aboutA, -levers.aboutB}, std::min(position - own.upper, 0.0F), 0, 0});
    }
  }
}

float OverlapRecovery::GetParting(const Row& row) const {
  const Velocity& a = mMovers[row.a].shift;
  const Velocity& b = mMovers[row.b].shift;
  return row.levers.linear.dot(b.linear - a.linear) + row.levers.aboutB.dot(b.angular) -
         row.levers.aboutA.dot(a.angular);
}

// Projected Gauss-Seidel, so that a body which is pushed aside pushes the next.
void OverlapRecovery::FindShifts() {
  for (int pass = 0; pass < DEPENETRATION_PASSES; ++pass) {
    for (Row& row : mRows) {
      const float lacking = row.wanted - GetParting(row);
      if (lacking <= 0 && row.push == row.leastPush) {
        continue;
      }
      Mover& a = mMovers[row.a];
      Mover& b = mMovers[row.b];
      const auto& [linear, aboutA, aboutB] = row.levers;
      const btVector3 turnA = a.inverseInertia * aboutA;
      const btVector3 turnB = b.inverseInertia * aboutB;
      const float give = linear.length2() * (a.inverseMass + b.inverseMass) + aboutA.dot(turnA) + aboutB.dot(turnB);
      const float push = give > 0 ? std::max(lacking / give, row.leastPush - row.push) : 0;
      row.push += push;
      a.shift = {a.shift.linear - linear * (push * a.inverseMass), a.shift.angular - turnA * push};
      b.shift = {b.shift.linear + linear * (push * b.inverseMass), b.shift.angular + turnB * push};
    }
  }
}

// Returns the direction, perpendicular to a contact's normal, in which B is already offset from A. If the two are
// exactly in line, the pair's rank picks a side, and the flag is true.
std::pair<btVector3, bool> OverlapRecovery::FindSide(const Row& row) const {
  const Body& a = mBodies[row.pair->a];
  const Body& b = mBodies[row.pair->b];
  const btVector3& normal = row.levers.linear;
  const btVector3 between = (b.GetCentre() - a.GetCentre()) * a.GetLinearFactor();
  const btVector3 across = between - normal * between.dot(normal);
  if (across.length() > ROUNDING_DISTANCE / 2) {
    return {across.normalized(), false};
  }
  const btVector3 side = UnitOr({-normal.y(), normal.x(), 0}, {1, 0, 0});
  return {(RankPair(a, b) & 1U) != 0 ? side : -side, true};
}

// The shortest ways out may all lie along one line. So bodies that are exactly in line get a sideways nudge, after
// which round ones slide off each other. Bodies that are not round, and have had time to separate along that line but
// cannot, are moved to the side.
bool OverlapRecovery::AddSidewaysRows() {
  const auto lateFrom = static_cast<std::uint32_t>((LONGEST_DEPENETRATION - STRAIGHT_DEPENETRATION) * mTickRate);
  const std::size_t count = mRows.size();
  for (std::size_t at = 0; at < count; ++at) {
    Row row = mRows[at];
    if (row.pair == nullptr || row.wanted <= 0 || std::min(row.a, row.b) == RESTING_SLOT ||
        (at > 0 && mRows[at - 1].pair == row.pair)) {
      continue;
    }
    const Body& a = mBodies[row.pair->a];
    const Body& b = mBodies[row.pair->b];
    const bool round = a.geometry->spinRadius + b.geometry->spinRadius == 0;
    const bool late = std::max(a.recoversUntil, b.recoversUntil) <= mClock.tick + lateFrom;
    const bool jammed = late && GetProgress(row).until > mClock.tick && GetParting(row) < row.wanted / 2 &&
                        row.separation < -VISIBLE_DISTANCE && !round;
    if (const auto [side, tied] = FindSide(row); jammed || tied) {
      const float wanted = jammed ? DEPENETRATION_SPEED * mBodies.motions.GetStep() : ROUNDING_DISTANCE;
      mRows.push_back({row.a, row.b, {side, Zero(), Zero()}, wanted, 0, 0});
    }
  }
  std::rotate(mRows.begin(), mRows.begin() + static_cast<std::ptrdiff_t>(count), mRows.end());
  return mRows.size() > count;
}

void OverlapRecovery::JudgeProgress() {
  for (const Row& row : mRows) {
    const float before = std::min(0.0F, row.separation);
    const float after = std::min(0.0F, row.separation + (row.pair != nullptr ? GetParting(row) : 0));
    GetProgress(row).before += before * before;
    GetProgress(row).after += after * after;
  }
}

// Bodies that still overlap after LONGEST_DEPENETRATION have no room, and more shifts would only shake them. They are
// left alone apart from an occasional try. A try that makes progress is followed by another at once.
void OverlapRecovery::TakeUpSlack(std::span<const PairIndex> penetrating, const Islands& islands) {
  mMovers.clear();
  if (penetrating.empty()) {
    return;
  }
  Motions& motions = mBodies.motions;
  const auto progressOf = [&](const Pair& pair) -> Progress& {
    return mProgress[motions[std::max(MoverOf(pair.a), MoverOf(pair.b))].island];
  };
  mProgress.assign(islands.All().size(), {});
  for (const PairIndex index : penetrating) {
    const Pair& pair = mPairs[index];
    std::uint32_t& until = progressOf(pair).until;
    until = std::max({until, mBodies[pair.a].recoversUntil, mBodies[pair.b].recoversUntil});
  }
  mContacts.clear();
  std::ranges::copy_if(penetrating, std::back_inserter(mContacts), [&](PairIndex index) {
    return progressOf(mPairs[index]).until + 1 >= mClock.tick || mClock.tick % TICKS_BETWEEN_TRIES == 0;
  });
  if (mContacts.empty()) {
    return;
  }

  mMovers.resize(motions.GetEndSlot());
  ListContacts();
  ListRows();
  FindShifts();
  if (AddSidewaysRows()) {
    FindShifts();
  }
  JudgeProgress();
  ApplyShifts();
}

// Contacts with static or kinematic bodies come after the other contacts, so that they win over them.
void OverlapRecovery::ListRows() {
  mRows.clear();
  for (const bool fixed : {false, true}) {
    for (const PairIndex index : mContacts) {
      if (const Pair& pair = mPairs[index]; (std::min(MoverOf(pair.a), MoverOf(pair.b)) == RESTING_SLOT) == fixed) {
        AddRows(pair);
      }
    }
  }
  for (const PlannedJoint& planned : mJoints.joints) {
    if (planned.joint != nullptr && mMovers[std::max(MoverOf(planned.a), MoverOf(planned.b))].inverseMass > 0) {
      AddRows(planned);
    }
  }
}

void OverlapRecovery::ApplyShifts() {
  Motions& motions = mBodies.motions;
  std::erase_if(mReached, [&](const std::pair<Slot, int>& reached) {
    Velocity& shift = mMovers[reached.first].shift;
    const Progress& island = mProgress[motions[reached.first].island];
    Body& body = *motions[reached.first].body;
    const bool gains = island.after < LEAST_PROGRESS * island.before;
    const float distance = shift.linear.length() + shift.angular.length() * body.geometry->outerRadius;
    if (!((island.until > mClock.tick || gains) && distance > ROUNDING_DISTANCE / 8 && distance < Limits::COORDINATE)) {
      shift = {};
      return true;
    }
    body.recoversUntil = std::max(body.recoversUntil, mClock.tick);
    Shift(body, shift, mPairs);
    return false;
  });
  // Update every body's path first, since MeasureAgain() compares the paths of two bodies.
  for (const auto& [slot, distance] : mReached) {
    mBroadphase.CoverTakenPath(*motions[slot].body);
  }
  for (const auto& [slot, distance] : mReached) {
    MeasureAgain(*motions[slot].body);
  }
}

void OverlapRecovery::KeepOut(Body& body) {
  const Slot slot = mBodies.motions.SlotOf(body.index);
  const Vector3 earlier = mMovers.empty() ? Vector3::ZERO : FromBullet(mMovers[slot].shift.linear);
  mContacts.clear();
  for (const auto [other, pair] : body.GetEdges()) {
    if (mBodies[other].motion == Motion::STATIC && mPairs[pair].linked) {
      mContacts.push_back(pair);
    }
  }
  mPairs.SortByRank(mContacts);
  boost::container::small_vector<Squeeze, 8> squeezes;
  for (const PairIndex index : mContacts) {
    const Pair& pair = mPairs[index];
    for (const Manifold& manifold : mPairs.ReadContacts(pair)) {
      const Vector3 outward = pair.b == body.index ? manifold.normal : -manifold.normal;
      if (!manifold.suppressed) {
        squeezes.push_back({outward, manifold.startSeparation, manifold.separation + outward.Dot(earlier),
                            mBodies[pair.Other(body.index)].geometry->IsEnclosure()});
      }
    }
  }
  const float allowed = -std::min(VISIBLE_DISTANCE, std::max(body.geometry->innerRadius / 2, PARTING_SEPARATION));
  Vector3 shift;
  bool wasOutside = false;
  for (int pass = 0; pass < DEPENETRATION_PASSES; ++pass) {
    for (const Squeeze& squeeze : squeezes) {
      const float separation = squeeze.end + squeeze.outward.Dot(shift);
      const float best =
          squeeze.withWall ? FindBestSeparation({squeezes.data(), squeezes.size()}, squeeze) : -UNBOUNDED;
      const bool outside = squeeze.start < best + allowed - 2 * TOUCH_SEPARATION;
      const float excess = (outside ? best : std::min(allowed, squeeze.start)) - separation;
      if (separation < allowed - TOUCH_SEPARATION && excess > TOUCH_SEPARATION && excess < 4 * Limits::COORDINATE) {
        shift += squeeze.outward * excess;
        wasOutside = wasOutside || outside;
      }
    }
  }
  if (shift == Vector3::ZERO) {
    return;
  }
  Shift(body, {ToBullet(shift), Zero()}, mPairs);
  if (wasOutside) {
    // The body was placed outside, so treat the shift as a teleport and not as travel.
    mBodies.motions.Teleport(body, mBodies.motions.GetCentrePose(body));
    mBodies.motions.ResetSleepTimers(slot);
    mBodies.motions[slot].course = Course::DEVIATED;
    for (const ContactEdge& edge : body.GetEdges()) {
      mPairs[edge.pair].clearance = 0;
    }
    NoteDisplaced(body);
  }
}

void OverlapRecovery::KeepOutOfStaticBodies(std::span<const PairIndex> squeezed) {
  ClearWithRoom(mSqueezed, squeezed.size());
  for (const PairIndex index : squeezed) {
    const Pair& pair = mPairs[index];
    if (mBodies[pair.a].motion == Motion::STATIC || mBodies[pair.b].motion == Motion::STATIC) {
      mSqueezed.push_back(mBodies[pair.a].IsDynamic() ? pair.a : pair.b);
    }
  }
  mBodies.SortById(mSqueezed);
  for (const BodyIndex body : mSqueezed) {
    KeepOut(mBodies[body]);
  }
}

}  // namespace DaliDynamics::Internal
