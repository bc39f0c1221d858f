#include <dali-dynamics/internal/storage/pass.h>

namespace DaliDynamics::Internal {
namespace {

// Those that `wanted` does not name go last.
template <typename Item, typename JointOf>
void SortLike(std::vector<Item>& items, const std::vector<std::weak_ptr<JointState>>& wanted, const JointOf& jointOf) {
  std::unordered_map<const JointState*, std::size_t> lead;
  for (std::size_t at = 0; at < wanted.size(); ++at) {
    lead.emplace(wanted[at].lock().get(), wanted.size() - at);
  }
  lead.erase(nullptr);
  std::ranges::stable_sort(items, std::greater(), [&](const Item& item) { return lead[jointOf(item)]; });
}

template <typename Item, typename JointOf>
void KeepOrder(Archive& archive, std::vector<Item>& items, const JointOf& jointOf) {
  std::vector<std::weak_ptr<JointState>> order;
  for (const Item& item : std::span(items).first(items.size() > 1 ? items.size() : 0)) {
    if (JointState* joint = jointOf(item)) {
      order.emplace_back(Share(*joint));
    }
  }
  archive.Links(ITEM, order);
  if (archive.IsLoading() && !order.empty()) {
    SortLike(items, order, jointOf);
  }
}

}  // namespace

void Keeper::Pass::KeepJoint(const Roster::JointEntry& entry) {
  JointState& joint = *entry.joint;
  Keep(mArchive, "settings", joint.mSettings);
  const auto& anchors = joint.mSettings.anchors;
  mArchive.Require(anchors.empty() != entry.b->IsSoftBody(), "settings",
                   "have anchors without a soft body, or none for one");
  for (const JointSettings::Anchor& anchor : anchors) {
    mArchive.Require(anchor.vertex < entry.b->GetMesh().vertices.size(), "settings",
                     "anchor a vertex that the mesh lacks");
  }
  mArchive.Choice("derivedPivot", joint.mDerived, {"neither", "first", "second"});
  mArchive.Flag("framesFixed", joint.mFramesFixed);
  if (mArchive.IsLoading() && joint.mB != nullptr) {
    joint.TryToActivate();
  }
  mArchive.Maybe("simulated", joint.IsActive(), [&] {
    mArchive.Require(joint.IsActive(), "settings", "are those of a joint outside the simulation");
    KeepJointRecord(GetEngine().joints[joint.mIndex].joint);
  });
}

void Keeper::Pass::KeepJointRecord(Joint& joint) {
  if (mArchive.Copies(joint)) {
    return;
  }
  Vector3 angles(joint.mAngles[0], joint.mAngles[1], joint.mAngles[2]);
  mArchive.Number("angles", angles);
  joint.mAngles = {angles.x, angles.y, angles.z};
  mArchive.Number("force", joint.force);
  mArchive.Number("torque", joint.torque);
  mArchive.Flag("displaced", joint.displaced);
  mArchive.Number("stalledSeconds", joint.mStalledSeconds, Ranges::NOT_NEGATIVE);
  mArchive.Warm([&] {
    mArchive.Number("pinForce", joint.pinForce);
    mArchive.Number("pinRelaxation", joint.pinRelaxation);
    mArchive.Flag("stiffened", joint.stiffened);
    mArchive.Number("opening", joint.opening);
    for (Joint::AxisForces& axis : joint.forces) {
      for (float* force : {&axis.lower, &axis.upper, &axis.spring, &axis.motor, &axis.relaxation}) {
        mArchive.Number("force", *force);
      }
    }
    const auto keepMarks = [this](std::array<float, 6>& marks) {
      for (float& mark : marks) {
        mArchive.Number("mark", mark);
      }
    };
    mArchive.Optional("motorMarks", joint.mMotorMarks, keepMarks);
    keepMarks(joint.mMotorLags);
    mArchive.Number("laggingSeconds", joint.mLaggingSeconds, Ranges::NOT_NEGATIVE);
  });
}

// Users see the order in which its joints were made, and the solver follows that in which they entered the engine.
void Keeper::Pass::KeepJointOrder(BodyState& body) {
  std::vector<std::shared_ptr<JointState>> none;
  auto& joints = body.mExtras ? body.mExtras->joints : none;
  KeepOrder(mArchive, joints, [](const auto& joint) { return joint.get(); });
  if (mArchive.IsLoading()) {
    std::ranges::stable_partition(joints, [](const auto& joint) { return !joint->mSettings.anchors.empty(); });
  }
  mArchive.Warm([&] {
    RareLinks* links = body.IsInWorld() ? GetEngine().bodies.LinksOf(body.mIndex).extras.get() : nullptr;
    std::vector<JointIndex> unlinked;
    KeepOrder(mArchive, links != nullptr ? links->joints : unlinked,
              [this](JointIndex joint) { return mWorld->jointOwners.Find(joint); });
  });
}

}  // namespace DaliDynamics::Internal
