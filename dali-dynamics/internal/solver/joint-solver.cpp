#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/solver/joint-solver.h>

namespace DaliDynamics::Internal {

template <typename Space>
float JointSolver<Space>::GetPace(const PlannedJoint& planned) const {
  if (planned.joint->IsTorn() && !planned.joint->stiffened) {
    return 0;  // more sub-steps would only make it pull harder
  }
  if (planned.kind != JointKind::PIN) {
    return planned.joint->GetPace(mMotions.GetBody(planned.a), mMotions.GetBody(planned.b));
  }
  const auto spinOf = [this](BodyIndex body, float arm) {
    return arm > 0 ? mMotions.velocities[mMotions.SlotOf(body)].GetAngle() : 0;
  };
  return std::max(spinOf(planned.a, planned.armLengthA), spinOf(planned.b, planned.armLengthB));
}

template <typename Space>
void JointSolver<Space>::Survey(Islands& islands) {
  for (const PlannedJoint& planned : mPlan.joints) {
    Island& island = islands.Of(planned.a, planned.b);
    const auto isCarrier = [this](BodyIndex body) { return mMotions.IsAwake(body) && !mMotions.Of(body).dynamic; };
    ++island.joints;
    island.stiffJoints += planned.stiff ? 1 : 0;
    island.powered = island.powered || planned.joint == nullptr || planned.actuated || planned.joint->displaced ||
                     isCarrier(planned.a) || isCarrier(planned.b);
    if (planned.joint != nullptr) {
      island.ownForce += planned.actuated ? planned.joint->GetOwnForce() : 0;
      island.pace = std::max(island.pace, GetPace(planned));
    }
    if (planned.joint == nullptr || planned.actuated) {
      mMotions.traits[mMotions.SlotOf(planned.a)] |= DISTURBED;
      mMotions.traits[mMotions.SlotOf(planned.b)] |= DISTURBED;
    }
  }
  mExtraInertia.Weigh(mPlan.joints);
}

template <typename Space>
void JointSolver<Space>::Run(JointPass pass) const {
  const bool ofPins = pass != JointPass::WARM_START && pass != JointPass::SWEEP;
  mKernels.runJoints(mWork, pass, 0, ofPins ? mPins.size() : mLanes.batches.size());
}

template <typename Space>
void JointSolver<Space>::TakeLane(PlannedJoint& planned) {
  std::vector<JointBatch>& batches = mLanes.batches;
  if (batches.empty() || batches.back().count == LANE_COUNT || batches.back().colour != planned.colour ||
      batches.back().kind != planned.kind) {
    JointBatch& batch = batches.emplace_back();
    batch.firstRow = static_cast<std::uint32_t>(mLanes.rows.size());
    batch.colour = planned.colour;
    batch.kind = planned.kind;
    if (planned.kind == JointKind::PIN) {
      mPins.emplace_back().batch = static_cast<std::uint32_t>(batches.size() - 1);
    }
  }
  JointBatch& batch = batches.back();
  const std::uint32_t lane = batch.count++;
  planned.place = {static_cast<std::uint32_t>(batches.size() - 1), batch.firstRow, lane};
  planned.builder = static_cast<std::uint32_t>(mPins.size() - 1);
  batch.slotA[lane] = mMotions.SlotOf(planned.a);
  batch.slotB[lane] = mMotions.SlotOf(planned.b);
  batch.inverseMassA[lane] = mMotions.inverseMasses[batch.slotA[lane]].GetLinear();
  batch.inverseMassB[lane] = mMotions.inverseMasses[batch.slotB[lane]].GetLinear();
}

template <typename Space>
void JointSolver<Space>::LoadPin(const PlannedJoint& planned, const Linkage::Approach& approach) {
  const Joint& joint = *planned.joint;
  PinBatch& pins = mPins[planned.builder];
  const std::size_t lane = planned.place.lane;
  const auto turned = [this](BodyIndex body, const Vector3& arm) {
    return FromBullet(mMotions.GetPlace(body).GetBasis() * ToBullet(arm));
  };
  WriteLane(turned(planned.a, planned.armA), pins.startArmA, lane);
  WriteLane(turned(planned.b, planned.armB), pins.startArmB, lane);
  WriteLane(FromBullet(mMotions.GetWayBetween(planned.a, planned.b).GetLinear()), pins.between, lane);
  if (approach.swingsFreely) {
    const Twist pull =
        mMotions.accelerations[mMotions.SlotOf(planned.b)] - mMotions.accelerations[mMotions.SlotOf(planned.a)];
    WriteLane(FromBullet(pull.GetLinear()) * (mWork.subStep / 2), pins.lead, lane);
  }
  pins.flags[lane] = (approach.IsExact() ? EXACT : 0U) | (approach.keepsEnergy ? LOSSLESS : 0U);
  pins.fastestPull[lane] = joint.GetFastestCorrection(0);
  pins.biasRate[lane] = approach.biasRate;
  mLanes.Impulse(planned.place) = joint.pinForce.x * mWork.subStep;
  mLanes.Impulse(planned.place + 1) = joint.pinForce.y * mWork.subStep;
  mPinJoints.push_back(&planned);
  if (approach.IsExact()) {
    mExactPins.push_back(&planned);
  }
}

// Both rows of a pin may lie across its arms, where rotation raises their inverse mass. Along the arms only the two
// linear masses respond, so those bound the compliance.
template <typename Space>
void JointSolver<Space>::GiveColumnsToPin(const PlannedJoint& planned) {
  const Linkage::Approach& approach = mPlan.linkages[planned.linkage].approach;
  const JointBatch& batch = mLanes.batches[planned.place.batch];
  const float ofWhole =
      std::min(approach.inverseMass, batch.inverseMassA[planned.place.lane] + batch.inverseMassB[planned.place.lane]);
  const Vector2 relaxation = planned.joint->pinRelaxation * mWork.subStep;
  for (const std::uint32_t axis : {0U, 1U}) {
    const ScalarRow<Space> row = mLanes.Read(planned.place + axis);
    mLinkages[planned.firstColumn + axis] = {planned.place + axis,
                                             approach.GetCompliance(row.GetCoupling(row), ofWhole),
                                             axis == 0 ? relaxation.x : relaxation.y};
  }
}

// The rows of a user's constraint mean what they do in Bullet's solver. Their Jacobians and target speeds hold for the
// whole step, and each sub-step gets its share of their bounds.
template <typename Space>
void JointSolver<Space>::LoadProgramRows(const PlannedJoint& planned) {
  const auto subSteps = static_cast<float>(mSubSteps);
  for (std::uint32_t at = 0; at < planned.programRows.size(); ++at) {
    ConstraintRow& source = planned.programRows[at];
    const auto row =
        mMotions.MakeRow(mMotions.SlotOf(planned.a), mMotions.SlotOf(planned.b),
                         Twist::From(source.linearA, source.angularA), Twist::From(source.linearB, source.angularB));
    const float kept = 1 / (1 + source.forceMixing * subSteps);
    mLanes.Write(planned.place + at, row);
    mLanes.Bound(planned.place + at, source.lowestImpulse / subSteps,
                 std::max(source.lowestImpulse, source.highestImpulse) / subSteps);
    mLanes.Aim(planned.place + at, source.targetSpeed + (1 - source.damping) * mMotions.GetSpeed(row),
               row.GetMass() * kept, 1 - kept);
    source.impulse = 0;
  }
  mProgramJoints.push_back(&planned);
}

template <typename Space>
void JointSolver<Space>::Prepare(std::size_t tier, int subSteps, float subStep) {
  Clear(mLanes.batches, mLanes.rows, mPins, mPinJoints, mExactPins, mProgramJoints);
  mSubSteps = subSteps;
  mWork.subStep = subStep;
  mWork.softness = Softness::Of(JOINT_DAMPING_RATIO, STIFFNESS_SHARE, subStep);
  mAxes.Begin({mWork.softness, subStep, subSteps, mUnit});

  // A heavy linkage has the same stiffness at any number of sub-steps. Otherwise a change of tier would suddenly
  // release the stretch of a whole chain.
  const float heavyShare = STIFFNESS_SHARE * FEWEST_SUB_STEPS / static_cast<float>(subSteps);
  mLinkages.Prepare(tier, mWork.softness, Softness::Of(JOINT_DAMPING_RATIO, heavyShare, subStep), subStep);
  for (Slot slot = FIRST_SLOT; slot < mMotions.GetEndSlot(); ++slot) {
    if (mMotions[slot].joints > 0 && mMotions[slot].tier == tier) {
      mExtraInertia.Refit(slot, subStep);
    }
  }

  const Linkage::Approach unbounded{.biasRate = mWork.softness.biasRate};
  for (PlannedJoint& planned : mPlan.joints) {
    if (mMotions.Of(mMotions.Of(planned.b).dynamic ? planned.b : planned.a).tier != tier) {
      continue;
    }
    const Linkage::Approach& approach =
        planned.linkage != PlannedJoint::NO_LINKAGE ? mPlan.linkages[planned.linkage].approach : unbounded;
    TakeLane(planned);
    auto rows = static_cast<std::uint32_t>(planned.programRows.size());
    if (planned.joint != nullptr) {
      planned.joint->stiffened = approach.inverseMass < UNBOUNDED;
      rows = planned.kind == JointKind::PIN ? 2 : mAxes.Add(planned, approach);
    }
    JointBatch& batch = mLanes.batches.back();
    batch.rowCount = std::max(batch.rowCount, rows);
    mLanes.rows.resize(batch.firstRow + batch.rowCount);
    if (planned.kind == JointKind::PIN) {
      LoadPin(planned, approach);
    } else if (planned.kind == JointKind::PROGRAM) {
      LoadProgramRows(planned);
    }
  }

  mWork.bodies = mMotions.GetArrays();
  mWork.batches = mLanes.batches.data();
  mWork.rows = mLanes.rows.data();
  mWork.pins = mPins.data();
  mAxes.Build();
  Run(JointPass::BUILD_PINS);
  for (const PlannedJoint* pin : mExactPins) {
    GiveColumnsToPin(*pin);
  }
  Run(JointPass::WARM_START);
}

template <typename Space>
bool JointSolver<Space>::SteadyPins() {
  bool changed = false;
  for (const PlannedJoint* pin : mExactPins) {
    const Vector2 impulse(mLanes.Impulse(pin->place), mLanes.Impulse(pin->place + 1));
    for (const auto& [body, arm] : {std::pair(pin->a, pin->armLengthA), {pin->b, pin->armLengthB}}) {
      changed = mExtraInertia.Steady(mMotions.SlotOf(body), impulse.Dot(impulse) * arm * arm, mWork.subStep) || changed;
    }
  }
  return changed;
}

template <typename Space>
void JointSolver<Space>::BeginSubStep() {
  if (mLinkages.HasWork()) {
    const bool pinsChanged = SteadyPins();
    if (mAxes.Steady(mExtraInertia) || pinsChanged) {
      Run(JointPass::BUILD_PINS);
      mAxes.Build();
      mLinkages.NoteMoved();
    }
  }
  Run(JointPass::AIM_PINS);
  mAxes.AimBiased();
}

template <typename Space>
void JointSolver<Space>::Solve(bool biased) {
  Run(JointPass::SWEEP);
  if (mLinkages.HasWork()) {
    mAxes.ChooseLimits();
    mLinkages.Solve(biased);
  }
  mAxes.TakeImpulses(!biased);
}

template <typename Space>
void JointSolver<Space>::SolveBiased() {
  Solve(true);
}

template <typename Space>
void JointSolver<Space>::SolveRelaxed() {
  mAxes.Follow();
  Run(JointPass::FOLLOW_PINS);
  mLinkages.NoteMoved();
  Solve(false);
  Run(JointPass::TALLY_PINS);
  for (const PlannedJoint* planned : mProgramJoints) {
    for (std::uint32_t at = 0; at < planned->programRows.size(); ++at) {
      planned->programRows[at].impulse += mLanes.Impulse(planned->place + at);
    }
  }
}

template <typename Space>
void JointSolver<Space>::StorePin(const PlannedJoint& planned) {
  const PinBatch& pins = mPins[planned.builder];
  const std::size_t lane = planned.place.lane;
  const float alongY = mLanes.Impulse(planned.place + 1);
  const float toForce = 1 / mWork.subStep;
  Joint& joint = *planned.joint;
  joint.pinForce = Vector2(mLanes.Impulse(planned.place) - pins.share[lane] * alongY, alongY) * toForce;
  joint.pinRelaxation = {};
  joint.opening = ReadLane(pins.separation, lane).Length();
  joint.force = ReadLane(pins.total, lane) * (toForce / static_cast<float>(mSubSteps));
}

template <typename Space>
void JointSolver<Space>::Finish() {
  mAxes.Finish();
  for (const PlannedJoint* pin : mPinJoints) {
    StorePin(*pin);
  }
  for (const PlannedJoint* pin : mExactPins) {
    pin->joint->pinRelaxation =
        Vector2(mLinkages[pin->firstColumn].relaxation, mLinkages[pin->firstColumn + 1].relaxation) / mWork.subStep;
  }
}

template <typename Space>
void JointSolver<Space>::ListRigidRows(Slot slot, std::vector<ScalarRow<Space>>& rows) const {
  for (const JointIndex index : mMotions[slot].body->GetJoints()) {
    const PlannedJoint* planned = mPlan.Find(index);
    if (planned != nullptr && planned->kind == JointKind::AXES) {
      mAxes.ListRigidRows(planned->builder, rows);
    } else if (planned != nullptr && planned->kind == JointKind::PIN) {
      // Decouple the second row from the first. PinKernels has not done so for a pin that is solved exactly.
      const ScalarRow<Space> first = rows.emplace_back(mLanes.Read(planned->place));
      ScalarRow<Space>& second = rows.emplace_back(mLanes.Read(planned->place + 1));
      second.AddScaled(first, -second.GetCoupling(first) * first.GetMass());
    }
  }
}

template class JointSolver<Planar>;
template class JointSolver<Spatial>;

}  // namespace DaliDynamics::Internal
