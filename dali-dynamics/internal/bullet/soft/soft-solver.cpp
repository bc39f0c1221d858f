#include <dali-dynamics/internal/bullet/joint.h>
#include <dali-dynamics/internal/bullet/soft/soft-contact.h>
#include <dali-dynamics/internal/bullet/soft/soft-solver.h>

namespace DaliDynamics::Internal {
namespace {

constexpr float EASING_SPEED = 60;    // px/s, out of an overlap
constexpr float ANCHOR_RATE = 1000;   // 1/s²: an anchor's spring is this times the whole mass times the firmness
constexpr float FASTEST_HAUL = 2000;  // px/s, toward an anchor that has jumped away

bool IsBetweenDynamicBodies(const Pair& pair) { return pair.a->IsDynamic() && pair.b->IsDynamic(); }

}  // namespace

SoftSolver::SoftSolver(SolverBodies& bodies) : mBodies(bodies) {}

SoftSolver::~SoftSolver() = default;

void SoftSolver::ForgetContacts() {
  mPairs.clear();
  mContacts.clear();
}

void SoftSolver::Prepare(float subStep) {
  mSubStep = subStep;
  mElapsed = 0;
  mMembers.clear();
  mAnchorSets.clear();
  for (std::uint32_t slot = 1; slot < mBodies.bodies.size(); ++slot) {
    Body& body = *mBodies.bodies[slot];
    if (SoftBody* soft = body.FindSoft()) {
      soft->BeginStep(body, subStep);
      mMembers.push_back({&body, slot, body.getAngularVelocity()});
      for (const Joint* joint : body.joints) {
        if (!joint->a.lost) {
          mAnchorSets.push_back({joint, mBodies.SlotOf(joint->a), slot});
        }
      }
    }
  }
  if (mMembers.empty()) {
    return;
  }
  std::erase_if(mPairs, [](const SoftPair& softPair) {
    return softPair.pair->a->IsSleeping() || softPair.pair->b->IsSleeping();
  });
  for (SoftPair& softPair : mPairs) {
    softPair.slotA = mBodies.SlotOf(*softPair.pair->a);
    softPair.slotB = mBodies.SlotOf(*softPair.pair->b);
    InheritSlips(softPair);
  }
  mSlips.clear();
}

void SoftSolver::InheritSlips(const SoftPair& softPair) {
  for (SoftContact& contact : std::span(mContacts).subspan(softPair.first, softPair.count)) {
    if (contact.GetSeparation() > SKIN) {
      continue;
    }
    const Slip::Key key = contact.GetKey(*softPair.pair);
    if (const auto known = std::ranges::lower_bound(mSlips, key, {}, &Slip::key);
        known != mSlips.end() && known->key == key) {
      contact.InheritSlip(known->distance);
    }
  }
}

ContactSides SoftSolver::Stage(const SoftPair& softPair) {
  const Body& a = *softPair.pair->a;
  const Body& b = *softPair.pair->b;
  const Body& reference = a.FindSoft() != nullptr ? a : b;
  return {
      {a, reference, mBodies, softPair.slotA, mSubStep}, {b, reference, mBodies, softPair.slotB, mSubStep}, mScratch};
}

void SoftSolver::Solve() {
  if (mMembers.empty()) {
    return;
  }
  mElapsed += mSubStep;
  for (const Member& member : mMembers) {
    member.body->FindSoft()->BeginSubStep();
  }
  for (const AnchorSet& anchorSet : mAnchorSets) {
    SolveAnchors(anchorSet);
  }
  // What cannot give way has the last word.
  for (const bool dynamic : {true, false}) {
    for (const SoftPair& softPair : mPairs) {
      if (IsBetweenDynamicBodies(*softPair.pair) == dynamic) {
        SolveContacts(softPair);
      }
    }
  }
  for (const Member& member : mMembers) {
    mBodies.velocity[member.slot] += mBodies.PackLinear(member.body->FindSoft()->EndSubStep(), Zero());
  }
}

void SoftSolver::SolveAnchors(const AnchorSet& anchorSet) {
  const Joint& joint = *anchorSet.joint;
  ContactSide rigid(joint.a, joint.b, mBodies, anchorSet.slotA, mSubStep);
  ContactSide cloth(joint.b, joint.b, mBodies, anchorSet.slotB, mSubStep);
  const SoftBody& soft = *cloth.soft;
  const float share = SpringShare(ANCHOR_RATE * Firmness(soft.settings.anchorHardness) * soft.nodeCount, mSubStep);
  const btMatrix3x3 basis = rigid.GetBasis(ContactSide::BEFORE);

  const btVector3 whole(1, 0, 0);
  for (const JointSettings::Anchor& anchor : joint.settings.anchors) {
    const Patch node{{soft.fabric.nodeOf[anchor.vertex], 0, 0}, 1, 0};
    if (node.nodes[0] == Fabric::NO_NODE) {
      continue;
    }
    const btVector3 arm = basis * GetAnchorInBody(joint.a, anchor);
    const btVector3& freedoms = joint.b.getLinearFactor();
    const auto offsetBetween = [&](ContactSide::Moment moment) {
      return (rigid.Track({}, arm, moment) - cloth.Track(node, whole, moment)) * freedoms;
    };
    const btVector3 off =
        (rigid.GetCentre(ContactSide::BEFORE) + arm - cloth.GetCorner(node, 0, ContactSide::BEFORE)) * freedoms;
    const btVector3 error = off + offsetBetween(ContactSide::AFTER) - offsetBetween(ContactSide::BEFORE);
    const float fastest = std::max(0.0F, error.length() - off.length() + FASTEST_HAUL * mSubStep);
    const btVector3 way = UnitOr(error, whole);
    const btVector3 pull =
        way * (std::min(share * error.length(), fastest) /
               (cloth.GetInverseEffectiveMass(whole, way) + rigid.GetInverseEffectiveMass(arm, way)));
    cloth.Push(node, whole, pull);
    rigid.Push({}, arm, -pull);
  }
  rigid.Store(mBodies);
}

void SoftSolver::SolveContacts(const SoftPair& softPair) {
  ContactSides sides = Stage(softPair);
  for (SoftContact& contact : std::span(mContacts).subspan(softPair.first, softPair.count)) {
    contact.Solve(sides, softPair.pair->friction, EASING_SPEED * mElapsed);
  }
  sides.a.Store(mBodies);
  sides.b.Store(mBodies);
}

void SoftSolver::Report(const SoftPair& softPair) {
  Pair& pair = *softPair.pair;
  Manifold& summary = pair.manifolds.All()[0];
  const ContactSides sides = Stage(softPair);
  Summarise(softPair, sides, summary);
  btVector3 pressure = Zero();
  btVector3 push = Zero();
  ContactPoint middle;
  for (const SoftContact& contact : std::span(mContacts).subspan(softPair.first, softPair.count)) {
    if (contact.pressure.isZero()) {
      continue;
    }
    pressure += contact.pressure;
    push += contact.push;
    mSlips.push_back({contact.GetKey(pair), contact.GetSlip(sides)});
    if (const std::optional<ContactPoint> point = contact.FindNearest(sides, UNBOUNDED)) {
      const float weight = contact.pressure.length();
      middle = {middle.onA + point->onA * weight, middle.onB + point->onB * weight, 0, middle.force + weight};
    }
  }
  if (middle.force > 0) {
    const btVector3 normal = UnitOr(pressure, ToBullet(summary.normal));
    const float impulse = std::max(push.dot(normal), 0.0F) / mSubStep;
    pair.impulse += impulse;
    summary.normal = FromBullet(normal);
    summary.pushed = true;
    summary.points[0] = {middle.onA / middle.force, middle.onB / middle.force, summary.separation, impulse / mElapsed};
  }
}

void SoftSolver::Finish() {
  if (mMembers.empty()) {
    return;
  }
  for (const SoftPair& softPair : mPairs) {
    Report(softPair);
  }
  std::ranges::sort(mSlips, {}, &Slip::key);
  for (const auto& [body, slot, firstSpin] : mMembers) {
    // The nodes did the turning. What torques added in the meantime reaches them in the next step.
    const btVector3 added = mBodies.Angular(mBodies.velocity[slot], mBodies.spin[slot]) - firstSpin;
    const btVector3 spin = (body->FindSoft()->EndStep(*body, mElapsed) + added) * body->getAngularFactor();
    mBodies.velocity[slot] = mBodies.PackLinear(mBodies.Linear(mBodies.velocity[slot]), spin);
    mBodies.spin[slot] = mBodies.PackAngular(spin);
    mBodies.moved[slot] = mBodies.PackLinear(mBodies.Linear(mBodies.moved[slot]), Zero());
    mBodies.turned[slot] = Float4{};
  }
  for (const SoftPair& softPair : mPairs) {
    DampContact(softPair);
  }
  for (const AnchorSet& anchorSet : mAnchorSets) {
    DampSway(anchorSet);
    anchorSet.joint->a.supported = anchorSet.joint->b.supported = true;
  }
}

}  // namespace DaliDynamics::Internal
