#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/soft/soft-contact.h>
#include <dali-dynamics/internal/soft/soft-solver.h>

namespace DaliDynamics::Internal {

SoftSolver::SoftSolver(Motions& motions, const Islands& islands, const JointPlan& joints)
    : mMotions(motions), mIslands(islands), mJoints(joints) {}

SoftSolver::~SoftSolver() = default;

void SoftSolver::BeginStep() {
  mPairs.clear();
  mContacts.clear();
}

std::span<SoftContact> SoftSolver::ContactsOf(const ContactRun& run) {
  return std::span(mContacts).subspan(run.first, run.count);
}

void SoftSolver::Prepare(float subStep) {
  mSubStep = subStep;
  mElapsed = 0;
  mMembers.clear();
  mAnchorSets.clear();
  for (const Slot slot : mIslands.GetUnusualBodies()) {
    Body& body = *mMotions[slot].body;
    if (SoftBody* soft = body.FindSoft()) {
      soft->BeginStep(body, subStep);
      mMembers.push_back({&body, slot, body.GetVelocity().angular});
    }
  }
  for (const PlannedJoint& planned : mJoints.joints) {
    if (const Body& cloth = mMotions.GetBody(planned.b); planned.joint != nullptr && cloth.FindSoft() != nullptr) {
      mAnchorSets.push_back({planned.joint->settings.anchors, &mMotions.GetBody(planned.a), &cloth});
    }
  }
  for (const SoftPair& pair : mPairs) {
    InheritSlips(pair);
  }
  mSlips.clear();
}

void SoftSolver::InheritSlips(const SoftPair& pair) {
  for (SoftContact& contact : ContactsOf(pair.run)) {
    if (contact.GetSeparation() > SKIN) {
      continue;
    }
    const Slip::Key key = contact.GetKey(pair.parameters.a, pair.parameters.b);
    if (const auto known = std::ranges::lower_bound(mSlips, key, {}, &Slip::key);
        known != mSlips.end() && known->key == key) {
      contact.InheritSlip(known->distance);
    }
  }
}

ContactSides SoftSolver::GetSides(const SoftPair& pair) {
  const Body& a = pair.parameters.a;
  const Body& b = pair.parameters.b;
  const Body& reference = a.FindSoft() != nullptr ? a : b;
  return {{a, reference, mSubStep}, {b, reference, mSubStep}, mScratch};
}

void SoftSolver::Solve() {
  mElapsed += mSubStep;
  for (const Member& member : mMembers) {
    member.body->FindSoft()->BeginSubStep();
  }
  for (const AnchorSet& set : mAnchorSets) {
    SolveAnchors(set);
  }
  // Contacts with static and kinematic bodies are solved last, because those bodies cannot give way.
  for (const bool dynamic : {true, false}) {
    for (const SoftPair& pair : mPairs) {
      if ((pair.parameters.a.IsDynamic() && pair.parameters.b.IsDynamic()) == dynamic) {
        SolveContacts(pair);
      }
    }
  }
  for (const Member& member : mMembers) {
    const auto [linear, angular] = mMotions.GetVelocity(member.slot);
    mMotions.SetVelocity(member.slot, {linear + member.body->FindSoft()->EndSubStep(), angular});
  }
}

void SoftSolver::SolveAnchors(const AnchorSet& set) {
  ContactSide rigid(*set.holder, *set.cloth, mSubStep);
  ContactSide cloth(*set.cloth, *set.cloth, mSubStep);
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
  rigid.Store();
}

void SoftSolver::SolveContacts(const SoftPair& pair) {
  ContactSides sides = GetSides(pair);
  const btVector3 carried = ToBullet(GetCarryingVelocity(pair.parameters.a, pair.parameters.b)) *
                            pair.parameters.a.GetLinearFactor() * mSubStep;
  const auto solve = [&](const btVector3& carrying, float deepest) {
    float undone = 0;
    for (SoftContact& contact : ContactsOf(pair.run)) {
      undone = std::max(undone, contact.Solve(sides, pair.parameters.friction, SOFT_DEPENETRATION_SPEED * mElapsed,
                                              carrying, deepest));
    }
    return undone;
  };
  // A hard push on one triangle tips its neighbours into the other body, so a deep overlap takes several passes.
  const float core = std::max(SPECULATIVE_DISTANCE, sides.GetRigidRadius());
  float undone = solve(carried, SPECULATIVE_DISTANCE);
  for (int pass = 1; pass < MOST_SOFT_PASSES && undone > (pass == 1 ? SPECULATIVE_DISTANCE : SKIN); ++pass) {
    undone = solve(Zero(), core);
  }
  sides.a.Store();
  sides.b.Store();
}

void SoftSolver::Report(SoftPair& pair) {
  Manifold& summary = pair.summary;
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
    mSlips.push_back({contact.GetKey(pair.parameters.a, pair.parameters.b), contact.GetSlip(sides)});
    if (const std::optional<ContactPoint> point = contact.FindNearest(sides, UNBOUNDED)) {
      const float weight = contact.pressure.length();
      middle = {middle.onA + point->onA * weight, middle.onB + point->onB * weight, 0, middle.force + weight};
    }
  }
  if (middle.force > 0) {
    const btVector3 normal = UnitOr(pressure, ToBullet(summary.normal));
    const float impulse = std::max(push.dot(normal), 0.0F) / mSubStep;
    summary.impulse = impulse;
    summary.normal = FromBullet(normal);
    summary.pushed = true;
    summary.points[0] = {middle.onA / middle.force, middle.onB / middle.force, summary.separation, impulse / mElapsed};
  }
}

void SoftSolver::Finish() {
  for (SoftPair& pair : mPairs) {
    Report(pair);
  }
  Sort(mSlips, {}, &Slip::key);
  for (const auto& [body, slot, firstSpin] : mMembers) {
    // The nodes have already rotated, so the body itself must not. Angular velocity that torques added during this step
    // reaches the nodes in the next one.
    const auto [linear, angular] = mMotions.GetVelocity(slot);
    const btVector3 spin = body->FindSoft()->EndStep(*body, mElapsed) + (angular - firstSpin);
    mMotions.SetVelocity(slot, {linear, spin * body->GetAngularFactor()});
    mMotions.SetMoved(slot, {mMotions.GetMoved(slot).linear, Zero()});
  }
  const auto support = [this](const Body& body) {
    AwakeBody& awake = mMotions.Of(body.index);
    awake.supported = awake.dynamic;
  };
  for (SoftPair& pair : mPairs) {
    if (pair.summary.pushed) {
      DampContact(pair);
      pair.summary.tickImpulse += pair.summary.impulse;
      support(pair.parameters.a);
      support(pair.parameters.b);
    }
  }
  for (const AnchorSet& set : mAnchorSets) {
    DampSway(set);
    support(*set.holder);
    support(*set.cloth);
  }
}

void SoftSolver::Serialize(Archive& archive) {
  archive.Items("slips", mSlips, [&archive](Slip& slip) {
    auto& [a, b, onA, onB] = slip.key;
    archive.Counts(a, b);
    for (Patch* patch : {&onA, &onB}) {
      archive.Counts(patch->nodes[0], patch->nodes[1], patch->nodes[2], patch->nodeCount, patch->part);
    }
    archive.Number("distance", slip.distance, Ranges::PLACE);
  });
}

}  // namespace DaliDynamics::Internal
