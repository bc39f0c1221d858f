#include <dali-dynamics/internal/solver/bounce-solver.h>
#include <dali-dynamics/internal/solver/contact-solver.h>
#include <dali-dynamics/internal/solver/load-solver.h>
#include <dali-dynamics/internal/solver/stiffness.h>

namespace DaliDynamics::Internal {
namespace {

// Adds to `sum`, clamps its length to `longest`, and returns the change in `sum`.
btVector3 AddWithin(btVector3& sum, const btVector3& added, float longest) {
  const btVector3 wanted = sum + added;
  const btVector3 before =
      std::exchange(sum, wanted.length() > longest ? wanted * (longest / wanted.length()) : wanted);
  return sum - before;
}

template <typename Space>
class SpaceSolver final : public Solver {
 public:
  explicit SpaceSolver(const Parts& parts)
      : mWorkers(parts.workers),
        mMotions(static_cast<SpaceMotions<Space>&>(parts.motions)),
        mIslands(parts.islands),
        mPlan(parts.joints),
        mContacts(parts.settings, parts.workers, mMotions, static_cast<SpaceContactGraph<Space>&>(parts.contacts)),
        mJoints(parts.settings, mMotions, parts.joints) {}

  void ChooseTiers(std::vector<Slot>& changed) override {
    std::ranges::fill(mMotions.traits, 0);
    if (!mPlan.joints.empty()) {
      mJoints.Survey(mIslands);
    }
    mIslands.ChooseTiers(changed);
  }

  void Solve(const Job& job, Outcome& outcome) override {
    GiveTraits(job);
    for (std::size_t tier = 0; tier < TIER_COUNT; ++tier) {
      mSlots = mIslands.GetTier(tier);
      if (!mSlots.empty()) {
        SolveTier(tier, job, outcome);
      }
    }
    if (!mPlan.joints.empty()) {
      BalanceEnergy();
    }
  }

 private:
  using Twist = typename Space::Twist;

  struct Driven {
    Slot slot;
    Velocity change;  // so far in this sub-step
  };

  /// For each dynamic body of the tier.
  template <typename Visitor>
  void ForEachSlot(const Visitor& visit) const {
    mWorkers.ForEachChunk(mSlots.size(), LEAST_BODIES_IN_A_SHORT_CHUNK,
                          [&](const Chunk& chunk) { std::ranges::for_each(chunk.From(mSlots), visit); });
  }

  void GiveTraits(const Job& job) {
    std::vector<std::uint8_t>& traits = mMotions.traits;
    for (Slot slot = FIRST_SLOT; slot < mMotions.GetEndSlot(); ++slot) {
      if (const AwakeBody& body = mMotions[slot]; body.dynamic) {
        const Island& island = mIslands.Of(body);
        const bool flies = !body.supported || body.links + body.joints == 0;
        traits[slot] |= (flies ? IN_FLIGHT : 0) | (island.small ? IN_SMALL_ISLAND : 0) | (island.soft ? DISTURBED : 0);
      }
    }
    for (const Slot slot : job.setDown) {
      traits[slot] &= ~IN_FLIGHT;
    }
    for (const PlacedLoad& load : job.loads) {
      traits[load.slot] |= DISTURBED;
    }
    for (const Slot slot : mIslands.GetUnusualBodies()) {
      const Body& body = *mMotions[slot].body;
      if (body.FindDrive() != nullptr) {
        traits[slot] = (traits[slot] & ~IN_FLIGHT) | DRIVEN;
      }
    }
    for (const Slot slot : job.level) {
      auto& inverse = mMotions.inverseMasses[slot];
      const float aboutZ = inverse.GetAngular()[2][2];
      inverse =
          Space::InverseMass::From(inverse.GetLinear(), {0, 0, 0, 0, 0, 0, 0, 0, aboutZ}, inverse.GetSpinRadius());
    }
  }

  void PrepareBodies(std::size_t tier, float subStep) {
    mOvershoots.resize(mMotions.GetEndSlot());
    ForEachSlot([&](Slot slot) {
      mMotions.warmStartDeltas[slot] = {};
      const Twist acceleration = mMotions.accelerations[slot];
      const bool free = mMotions[slot].links + mMotions[slot].joints == 0;
      const float share = (mMotions.traits[slot] & IN_FLIGHT) != 0 ? subStep * subStep / 2 : 0;
      mOvershoots[slot] = (free ? acceleration : acceleration.OnlyLinear()) * share;
    });
    for (const Slot slot : mIslands.GetCarriers()) {
      mMotions.moved[slot] = {};
    }
    mDriven.clear();
    for (const Slot slot : mIslands.GetUnusualBodies()) {
      if ((mMotions.traits[slot] & DRIVEN) != 0 && mMotions[slot].tier == tier) {
        mDriven.push_back({slot, {}});
      }
    }
  }

  // Applying the same impulses again gives the same change of velocity, so a warm start needs no pass over the rows.
  void IntegrateVelocities(float subStep, SubStepper* soft) {
    Twist* const velocities = mMotions.velocities.data();
    Twist* const warmStartDeltas = mMotions.warmStartDeltas.data();
    const Twist* const accelerations = mMotions.accelerations.data();
    if (soft != nullptr) {
      ForEachSlot([=](Slot slot) { velocities[slot] = velocities[slot] + accelerations[slot] * subStep; });
      soft->Solve();
    }
    ForEachSlot([=, seconds = soft != nullptr ? 0 : subStep](Slot slot) {
      const Twist free = velocities[slot] + accelerations[slot] * seconds;
      velocities[slot] = free + std::exchange(warmStartDeltas[slot], free);
    });
  }

  // Moving for a whole sub-step at the final velocity overshoots the parabola of a body in flight, so the overshoot is
  // subtracted.
  void IntegratePositions(float subStep) {
    Twist* const moved = mMotions.moved.data();
    const Twist* const velocities = mMotions.velocities.data();
    const Twist* const overshoots = mOvershoots.data();
    ForEachSlot([=](Slot slot) { moved[slot] = moved[slot] + (velocities[slot] * subStep - overshoots[slot]); });
    for (const Slot slot : mIslands.GetCarriers()) {
      moved[slot] = moved[slot] + velocities[slot] * subStep;
    }
  }

  void SolveDrives(float subStep) {
    for (auto& [slot, change] : mDriven) {
      const Body& body = *mMotions[slot].body;
      const Drive& drive = *body.FindDrive();
      Twist& velocity = mMotions.velocities[slot];
      const btVector3 linear = (ToBullet(drive.velocity) - velocity.GetLinear()) * body.GetLinearFactor();
      const btVector3 angular = (ToBullet(drive.spin) - velocity.GetAngular()) * body.GetAngularFactor();
      velocity = velocity + Twist::From(AddWithin(change.linear, linear, drive.maxAcceleration * subStep),
                                        AddWithin(change.angular, angular, drive.maxAngularAcceleration * subStep));
    }
  }

  void RunSubStep(float subStep, SubStepper* soft, bool jointed) {
    bool hit = false;
    if (mContacts.MayHit()) {
      mContacts.RunAtOnce(ContactPass::FIND_HITS);
      hit = mBounces.Solve();
    }
    if (jointed) {
      mJoints.BeginSubStep();
    }
    mLoads.BeginSubStep();
    IntegrateVelocities(subStep, soft);

    SolveDrives(subStep);
    mLoads.Solve();
    if (jointed) {
      mJoints.SolveBiased();
    }
    if (mContacts.ResistsRolling()) {
      mContacts.Run(ContactPass::ROLL);
    }
    mContacts.Run(hit ? ContactPass::MEASURE_AND_BIASED : ContactPass::BIASED);

    IntegratePositions(subStep);

    mLoads.Solve();
    if (jointed) {
      mJoints.SolveRelaxed();
    }
    if (mContacts.ResistsRolling()) {
      mContacts.Run(ContactPass::ROLL);
    }
    mContacts.Run(ContactPass::RELAXATION);
    Twist* const warmStartDeltas = mMotions.warmStartDeltas.data();
    ForEachSlot([warmStartDeltas, velocities = mMotions.velocities.data()](Slot slot) {
      warmStartDeltas[slot] = velocities[slot] - warmStartDeltas[slot];
    });
  }

  void SolveTier(std::size_t tier, const Job& job, Outcome& outcome) {
    const int subSteps = FEWEST_SUB_STEPS << tier;
    const float subStep = mMotions.GetStep() / static_cast<float>(subSteps);
    const bool hasSoftBodies = std::ranges::any_of(mIslands.GetUnusualBodies(), [&](Slot slot) {
      return mMotions[slot].tier == tier && mMotions[slot].body->FindSoft() != nullptr;
    });
    SubStepper* const soft = !IS_SLIM && hasSoftBodies ? job.soft : nullptr;
    const bool jointed =
        !mPlan.joints.empty() && std::ranges::any_of(mSlots, [this](Slot slot) { return mMotions[slot].joints > 0; });

    PrepareBodies(tier, subStep);
    mContacts.Plan(tier);
    if (jointed) {
      mContacts.NoteTouchedBodies();
      mJoints.Prepare(tier, subSteps, subStep);
      // A body that swings freely moves by the mean of its velocities, as in Verlet's method, so its energy is steady.
      for (const Slot slot : mJoints.GetSwingingSlots()) {
        mOvershoots[slot] = mMotions.accelerations[slot].OnlyLinear() * (subStep * subStep / 2);
      }
    }
    mLoads.Prepare(job.loads, tier, subStep);
    mContacts.Prepare(job, subStep, KEPT_TIER_SHARE * DEEPEST_SAG * mIslands.GetStiffness(0));
    if (mContacts.MayHit()) {
      mBounces.Prepare(mContacts.GetPlan(), mContacts.GetRows(), subStep);
    }
    if (soft != nullptr) {
      soft->Prepare(subStep);
    }

    for (int done = 0; done < subSteps; ++done) {
      RunSubStep(subStep, soft, jointed);
    }

    mContacts.Finish(outcome);
    mGauge.Measure(mContacts.GetPlan(), mContacts.GetRows(), outcome.buckling);
    mLoads.Finish();
    if (jointed) {
      mJoints.Finish();
    }
    FinishBodies(subStep);
    if (soft != nullptr) {
      soft->Finish();
    }
  }

  void FinishBodies(float subStep) {
    ForEachSlot([this, least = LEAST_SUPPORT * subStep](Slot slot) {
      mMotions[slot].supported = mMotions.warmStartDeltas[slot].GetLinearSquared() >
                                 mMotions.accelerations[slot].GetLinearSquared() * (least * least);
      // A lane adds zeros for rows that only other lanes of its batch have, which can turn -0 into 0. Always doing so
      // keeps the result independent of the batching.
      mMotions.velocities[slot] = mMotions.velocities[slot] + Twist();
    });

    // An overflowed impulse times a zero inverse mass is NaN, so the slots of immovable bodies are reset.
    for (Slot slot = RESTING_SLOT; slot < FIRST_SLOT; ++slot) {
      mMotions.velocities[slot] = mMotions.warmStartDeltas[slot] = {};
    }
    for (const Slot slot : mIslands.GetCarriers()) {
      mMotions.velocities[slot] = mMotions.GetStartVelocity(slot);
    }
  }

  // A contact sees only the mass of the link that it touches, so under a hard hit the contact and the joints of a stiff
  // linkage overcorrect each other and add energy. This scales the velocities of a jointed island that nothing drives,
  // so that it has no more energy than it brought into the step, plus the work of external forces.
  void BalanceEnergy() {
    for (const Island& island : mIslands.All()) {
      if (island.joints == 0 || island.powered || island.carried || island.soft) {
        continue;
      }
      float allowed = 0;
      float kinetic = 0;
      for (const Slot slot : mIslands.GetMembers(island)) {
        const EnergyChange energy = mMotions.GetEnergyChange(slot);
        kinetic += energy.after;
        allowed += energy.before * (1 + MOST_ENERGY_GAIN) + energy.work + energy.weight * UNSEEN_DISTANCE;
      }
      allowed = std::max(allowed, 0.0F);
      if (kinetic > allowed) {
        for (const Slot slot : mIslands.GetMembers(island)) {
          mMotions.velocities[slot] = mMotions.velocities[slot] * std::sqrt(allowed / kinetic);
        }
      }
    }
  }

  const Workers& mWorkers;
  SpaceMotions<Space>& mMotions;
  Islands& mIslands;
  const JointPlan& mPlan;
  ContactSolver<Space> mContacts;
  JointSolver<Space> mJoints;
  BounceSolver<Space> mBounces{mMotions, mJoints};
  LoadSolver<Space> mLoads{mMotions};
  StiffnessGauge<Space> mGauge{mMotions, mIslands};

  std::span<const Slot> mSlots;    // of the tier
  std::vector<Twist> mOvershoots;  // by slot
  std::vector<Driven> mDriven;
};

}  // namespace

std::unique_ptr<Solver> Solver::New(const Parts& parts) {
  if (IS_SLIM || parts.settings.planar) {
    return std::make_unique<SpaceSolver<Planar>>(parts);
  }
  return std::make_unique<SpaceSolver<Spatial>>(parts);
}

}  // namespace DaliDynamics::Internal
