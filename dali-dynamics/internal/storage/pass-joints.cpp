#include <dali-dynamics/internal/storage/pass.h>

namespace DaliDynamics::Internal {
namespace {

// Those that `wanted` does not name go last.
void SortLike(std::vector<std::shared_ptr<JointState>>& joints, const std::vector<std::weak_ptr<JointState>>& wanted) {
  std::unordered_map<const JointState*, std::size_t> lead;
  for (std::size_t at = 0; at < wanted.size(); ++at) {
    lead.emplace(wanted[at].lock().get(), wanted.size() - at);
  }
  std::ranges::stable_sort(joints, std::greater(), [&lead](const auto& joint) { return lead[joint.get()]; });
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
    mWorld->engine.SerializeJoint(mArchive, joint.mIndex);
  });
}

// Users see the order in which its joints were made.
void Keeper::Pass::KeepJointOrder(BodyState& body) {
  std::vector<std::shared_ptr<JointState>> none;
  auto& joints = body.mExtras ? body.mExtras->joints : none;
  std::vector<std::weak_ptr<JointState>> order;
  if (joints.size() > 1) {
    order.assign(joints.begin(), joints.end());
  }
  mArchive.Links(ITEM, order);
  if (mArchive.IsLoading() && !order.empty()) {
    SortLike(joints, order);
    std::ranges::stable_partition(joints, [](const auto& joint) { return !joint->mSettings.anchors.empty(); });
  }
}

}  // namespace DaliDynamics::Internal
