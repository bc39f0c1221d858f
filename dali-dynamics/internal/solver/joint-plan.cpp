#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/solver/joint-plan.h>

#include <ranges>

namespace DaliDynamics::Internal {
namespace {

void Describe(PlannedJoint& planned, const Joint& joint) {
  planned.kind = joint.IsPin() ? JointKind::PIN : JointKind::AXES;
  planned.holdsPivots = joint.HoldsPivots();
  planned.actuated = joint.HasActuators();
  planned.stiff = joint.IsWeld();
  planned.breakingForce = joint.settings.breakingForce;
  planned.armA = FromBullet(joint.frameA.getOrigin());
  planned.armB = FromBullet(joint.frameB.getOrigin());
  planned.armLengthA = planned.armA.Length();
  planned.armLengthB = planned.armB.Length();
  for (std::size_t axis = 0; axis < JointSettings::AXIS_COUNT; ++axis) {
    planned.boundedAxes += joint.ActsAlong(axis) && !joint.settings.axes[axis].IsFree() ? 1 : 0;
  }
}

}  // namespace

const PlannedJoint* JointPlan::Find(JointIndex joint) const {
  const auto number = static_cast<std::size_t>(joint);
  return number < mPlaces.size() && mPlaces[number] != NO_PLACE ? &joints[mPlaces[number]] : nullptr;
}

template <typename Visitor>
void JointPlan::ForEachBoundedJoint(BodyIndex body, const Visitor& visit) const {
  if (!mMotions.Of(body).dynamic) {
    return;
  }
  for (const JointIndex index : mMotions.GetBody(body).GetJoints()) {
    if (const PlannedJoint* joint = Find(index); joint != nullptr && joint->boundedAxes > 0) {
      visit(static_cast<std::uint32_t>(joint - joints.data()));
    }
  }
}

// When the 64 colours of a mask are used up, each further joint gets a colour of its own.
void JointPlan::ChooseColours() {
  constexpr std::uint32_t MASKED = 64;
  std::uint32_t unique = MASKED;
  mMarks.assign(mMotions.GetEndSlot(), 0);
  for (PlannedJoint& joint : joints) {
    const std::array slots{mMotions.SlotOf(joint.a), mMotions.SlotOf(joint.b)};
    joint.colour = static_cast<std::uint32_t>(std::countr_one(mMarks[slots[0]] | mMarks[slots[1]]));
    joint.colour = joint.colour < MASKED ? joint.colour : unique++;
    for (const Slot slot : slots) {
      if (mMotions[slot].dynamic) {
        mMarks[slot] |= joint.colour < MASKED ? std::uint64_t{1} << joint.colour : 0;
        ++mMotions[slot].joints;
      }
    }
  }
}

void JointPlan::GatherLinkage(std::uint32_t first) {
  const auto number = static_cast<std::uint32_t>(linkages.size());
  Linkage& linkage = linkages.emplace_back();
  linkage.firstJoint = static_cast<std::uint32_t>(mOrder.size());
  linkage.firstBody = static_cast<std::uint32_t>(mBodies.size());
  const auto take = [&](std::uint32_t place) {
    if (std::exchange(joints[place].linkage, number) != number) {
      mOrder.push_back(place);
      linkage.welds += joints[place].stiff ? 1 : 0;
    }
  };
  take(first);
  for (std::size_t done = linkage.firstJoint; done < mOrder.size(); ++done) {
    for (const BodyIndex body : {joints[mOrder[done]].a, joints[mOrder[done]].b}) {
      if (mMotions.Of(body).dynamic && std::exchange(mMarks[mMotions.SlotOf(body)], 1) == 0) {
        const float mass = mMotions.GetBody(body).settings.mass;
        linkage.mass += mass;
        linkage.lightest = std::min(linkage.lightest, mass);
        linkage.heaviest = std::max(linkage.heaviest, mass);
        mBodies.push_back(body);
        ForEachBoundedJoint(body, take);
      }
    }
  }
  linkage.endJoint = static_cast<std::uint32_t>(mOrder.size());
  linkage.endBody = static_cast<std::uint32_t>(mBodies.size());
}

void JointPlan::Make(std::span<const PlannedJoint> awake) {
  for (const PlannedJoint& joint : joints) {
    mPlaces[static_cast<std::size_t>(joint.index)] = NO_PLACE;
  }
  for (AwakeBody& body : mMotions.Awake()) {
    body.joints = 0;
  }
  Clear(linkages, mOrder, mBodies);
  factors.Truncate(0);

  joints.assign(awake.begin(), awake.end());
  for (PlannedJoint& planned : joints) {
    if (planned.joint != nullptr) {
      Describe(planned, *planned.joint);
    }
  }
  ChooseColours();
  std::ranges::stable_sort(joints, {}, [](const PlannedJoint& joint) { return std::pair(joint.colour, joint.kind); });
  for (std::uint32_t place = 0; place < joints.size(); ++place) {
    const auto number = static_cast<std::size_t>(joints[place].index);
    mPlaces.resize(std::max(mPlaces.size(), number + 1), NO_PLACE);
    mPlaces[number] = place;
  }

  std::ranges::fill(mMarks, 0);
  for (const PlannedJoint& given : awake) {
    const std::uint32_t place = mPlaces[static_cast<std::size_t>(given.index)];
    if (joints[place].boundedAxes > 0 && joints[place].linkage == PlannedJoint::NO_LINKAGE) {
      GatherLinkage(place);
    }
  }
}

// The columns are in reverse Cuthill-McKee order, which causes no fill-in for a tree.
bool JointPlan::GiveColumns(Linkage& linkage) {
  if (linkage.columns || linkage.tangled) {
    return !linkage.tangled;
  }
  const std::uint32_t first = factors.Size();
  std::uint32_t end = first;
  for (const std::uint32_t place : GetJoints(linkage) | std::views::reverse) {
    joints[place].firstColumn = std::exchange(end, end + joints[place].boundedAxes);
  }

  const std::size_t budget = FACTORING_FOR_ANY_LINKAGE + FACTORING_FOR_EACH_ROW * (end - first);
  std::size_t work = 0;
  for (const std::uint32_t place : GetJoints(linkage) | std::views::reverse) {
    const PlannedJoint& own = joints[place];
    mLaterColumns.clear();
    const auto addColumnsOf = [&](std::uint32_t other) {
      const PlannedJoint& later = joints[other];
      for (std::uint32_t column = std::max(later.firstColumn, own.firstColumn + 1);
           column < later.firstColumn + later.boundedAxes; ++column) {
        mLaterColumns.push_back(column);
      }
    };
    ForEachBoundedJoint(own.a, addColumnsOf);
    ForEachBoundedJoint(own.b, addColumnsOf);

    // The joint's other columns get these rows as fill-in from its first.
    for (std::uint32_t axis = 0; axis < own.boundedAxes; ++axis) {
      const std::size_t filled = factors.AddColumn(axis == 0 ? mLaterColumns : std::span<const std::uint32_t>());
      work += filled * filled;
    }
    if (work > budget) {
      factors.Truncate(first);
      linkage.tangled = true;
      return false;
    }
  }
  linkage.columns = {first, end};
  return true;
}

}  // namespace DaliDynamics::Internal
