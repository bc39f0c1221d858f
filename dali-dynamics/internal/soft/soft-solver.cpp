#include <dali-dynamics/internal/soft/soft-contact.h>
#include <dali-dynamics/internal/soft/soft-solver.h>
#include <dali-dynamics/internal/solver/grip.h>

namespace DaliDynamics::Internal {

SoftSolver::SoftSolver() = default;

SoftSolver::~SoftSolver() = default;

void SoftSolver::BeginStep() {
  mPairs.clear();
  mContacts.clear();
}

std::span<SoftContact> SoftSolver::ContactsOf(const ContactRun& run) {
  return std::span(mContacts).subspan(run.first, run.count);
}

void SoftSolver::Prepare(SolverBodies& bodies, std::span<const Constraint> constraints, float subStep) {
  mBodies = &bodies;
  mSubStep = subStep;
  mElapsed = 0;
  mMembers.clear();
  mAnchorSets.clear();
  for (std::uint32_t slot = 1; slot < bodies.bodies.size(); ++slot) {
    Body& body = *bodies.bodies[slot];
    if (SoftBody* soft = body.FindSoft()) {
      soft->BeginStep(body, subStep);
      mMembers.push_back({&body, slot, body.spin});
    }
  }
  if (mMembers.empty()) {
    return;
  }
  for (const auto& [placeA, placeB, joint, number, rows] : constraints) {
    if (joint != nullptr && bodies.GetBody(placeB).FindSoft() != nullptr) {
      mAnchorSets.push_back({joint->settings.anchors, &bodies.GetBody(placeA), &bodies.GetBody(placeB),
                             bodies.SlotOf(placeA), bodies.SlotOf(placeB)});
    }
  }
  for (SoftPair& pair : mPairs) {
    pair.slotA = bodies.SlotOf(pair.placeA);
    pair.slotB = bodies.SlotOf(pair.placeB);
    InheritSlips(pair);
  }
  mSlips.clear();
}

void SoftSolver::InheritSlips(const SoftPair& pair) {
  for (SoftContact& contact : ContactsOf(pair.run)) {
    if (contact.GetSeparation() > SKIN) {
      continue;
    }
    const Slip::Key key = contact.GetKey(BodyA(pair), BodyB(pair));
    if (const auto known = std::ranges::lower_bound(mSlips, key, {}, &Slip::key);
        known != mSlips.end() && known->key == key) {
      contact.InheritSlip(known->distance);
    }
  }
}

ContactSides SoftSolver::GetSides(const SoftPair& pair) {
  const Body& a = BodyA(pair);
  const Body& b = BodyB(pair);
  const Body& reference = a.FindSoft() != nullptr ? a : b;
  return {{a, reference, *mBodies, pair.slotA, mSubStep}, {b, reference, *mBodies, pair.slotB, mSubStep}, mScratch};
}

void SoftSolver::Solve() {
  if (mMembers.empty()) {
    return;
  }
  mElapsed += mSubStep;
  for (const Member& member : mMembers) {
    member.body->FindSoft()->BeginSubStep();
  }
  for (const AnchorSet& set : mAnchorSets) {
    SolveAnchors(set);
  }
  // What cannot give way has the last word.
  for (const bool dynamic : {true, false}) {
    for (const SoftPair& pair : mPairs) {
      if ((BodyA(pair).IsDynamic() && BodyB(pair).IsDynamic()) == dynamic) {
        SolveContacts(pair);
      }
    }
  }
  for (const Member& member : mMembers) {
    mBodies->velocity[member.slot] += mBodies->PackLinear(member.body->FindSoft()->EndSubStep(), Zero());
  }
}

void SoftSolver::SolveAnchors(const AnchorSet& set) {
  ContactSide rigid(*set.holder, *set.cloth, *mBodies, set.holderSlot, mSubStep);
  ContactSide cloth(*set.cloth, *set.cloth, *mBodies, set.clothSlot, mSubStep);
  const SoftBody& soft = *cloth.soft;
  const float share = SpringShare(ANCHOR_RATE * Firmness(soft.settings.anchorHardness) * soft.nodeCount, mSubStep);
  const btMatrix3x3 basis = rigid.GetBasis(ContactSide::BEFORE);

  const btVector3 whole(1, 0, 0);
  for (const JointSettings::Anchor& anchor : set.anchors) {
    const Patch node{{soft.fabric.nodeOf[anchor.vertex], 0, 0}, 1, 0};
    if (node.nodes[0] == Fabric::NO_NODE) {
      continue;
    }
    const btVector3 arm = basis * GetAnchorInBody(*set.holder, anchor);
    const btVector3 axes = set.cloth->GetLinearFactor();
    const auto offsetBetween = [&](ContactSide::Moment moment) {
      return (rigid.Track({}, arm, moment) - cloth.Track(node, whole, moment)) * axes;
    };
    const btVector3 off =
        (rigid.GetCentre(ContactSide::BEFORE) + arm - cloth.GetCorner(node, 0, ContactSide::BEFORE)) * axes;
    const btVector3 error = off + offsetBetween(ContactSide::AFTER) - offsetBetween(ContactSide::BEFORE);
    const float fastest = std::max(0.0F, error.length() - off.length() + FASTEST_HAUL * mSubStep);
    const btVector3 way = UnitOr(error, whole);
    const btVector3 pull =
        way * (std::min(share * error.length(), fastest) /
               (cloth.GetInverseEffectiveMass(whole, way) + rigid.GetInverseEffectiveMass(arm, way)));
    cloth.Push(node, whole, pull);
    rigid.Push({}, arm, -pull);
  }
  rigid.Store(*mBodies);
}

void SoftSolver::SolveContacts(const SoftPair& pair) {
  ContactSides sides = GetSides(pair);
  const btVector3 carried =
      ToBullet(GetCarryingVelocity(BodyA(pair), BodyB(pair))) * BodyA(pair).GetLinearFactor() * mSubStep;
  const auto solve = [&](const btVector3& carrying, float deepest) {
    float undone = 0;
    for (SoftContact& contact : ContactsOf(pair.run)) {
      undone = std::max(undone, contact.Solve(sides, pair.response->friction, SOFT_DEPENETRATION_SPEED * mElapsed,
                                              carrying, deepest));
    }
    return undone;
  };
  // A hard push on one triangle tips its neighbours into the body.
  const float core = std::max(LONGEST_SLIDE, sides.GetRigidRadius());
  float undone = solve(carried, LONGEST_SLIDE);
  for (int pass = 1; pass < MOST_SOFT_PASSES && undone > (pass == 1 ? LONGEST_SLIDE : SKIN); ++pass) {
    undone = solve(Zero(), core);
  }
  sides.a.Store(*mBodies);
  sides.b.Store(*mBodies);
}

void SoftSolver::Report(const SoftPair& pair) {
  Manifold& summary = *pair.manifold;
  const ContactSides sides = GetSides(pair);
  Summarise(pair.run, sides, summary);
  btVector3 pressure = Zero();
  btVector3 push = Zero();
  ContactPoint middle;
  for (const SoftContact& contact : ContactsOf(pair.run)) {
    if (contact.pressure.isZero()) {
      continue;
    }
    pressure += contact.pressure;
    push += contact.push;
    mSlips.push_back({contact.GetKey(BodyA(pair), BodyB(pair)), contact.GetSlip(sides)});
    if (const std::optional<ContactPoint> point = contact.FindNearest(sides, UNBOUNDED)) {
      const float weight = contact.pressure.length();
      middle = {middle.onA + point->onA * weight, middle.onB + point->onB * weight, 0, middle.force + weight};
    }
  }
  if (middle.force > 0) {
    const btVector3 normal = UnitOr(pressure, ToBullet(summary.normal));
    const float impulse = std::max(push.dot(normal), 0.0F) / mSubStep;
    pair.response->impulse += impulse;
    summary.normal = FromBullet(normal);
    summary.pushed = true;
    summary.points[0] = {middle.onA / middle.force, middle.onB / middle.force, summary.separation, impulse / mElapsed};
  }
}

void SoftSolver::Finish() {
  if (mMembers.empty()) {
    return;
  }
  for (const SoftPair& pair : mPairs) {
    Report(pair);
  }
  std::ranges::sort(mSlips, {}, &Slip::key);
  for (const auto& [body, slot, firstSpin] : mMembers) {
    // The nodes did the turning. What torques added in the meantime reaches them in the next step.
    const btVector3 added = mBodies->Angular(mBodies->velocity[slot], mBodies->spin[slot]) - firstSpin;
    const btVector3 spin = (body->FindSoft()->EndStep(*body, mElapsed) + added) * body->GetAngularFactor();
    mBodies->velocity[slot] = mBodies->PackLinear(mBodies->Linear(mBodies->velocity[slot]), spin);
    mBodies->spin[slot] = mBodies->PackAngular(spin);
    mBodies->moved[slot] = mBodies->PackLinear(mBodies->Linear(mBodies->moved[slot]), Zero());
    mBodies->turned[slot] = Float4{};
  }
  for (const SoftPair& pair : mPairs) {
    DampContact(pair);
  }
  for (const AnchorSet& set : mAnchorSets) {
    DampSway(set);
    set.holder->supported = set.cloth->supported = true;
  }
}

}  // namespace DaliDynamics::Internal
