#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/soft/soft-body.h>
#include <dali-dynamics/internal/solver/motions.h>

namespace DaliDynamics::Internal {

// Bullet divides a link's error by m_c0. Adding the compliance to it makes the link a spring at any sub-step.
void SoftBody::TuneLinks() {
  const float stiffness = std::max(settings.stiffness, LEAST_STIFFNESS);
  for (int at = 0; at < mCloth.m_links.size(); ++at) {
    btSoftBody::Link& link = mCloth.m_links[at];
    const float rate = at < std::ssize(fabric.bends) ? BEND_RATE * stiffness : STRETCH_RATE * Firmness(stiffness);
    link.m_c0 = 2 + std::max(LEAST_COMPLIANCE, 1 / (rate * nodeCount * mSubStep * mSubStep));
    link.m_c1 = link.m_rl * link.m_rl;
  }
}

void SoftBody::BeginStep(const Body& body, float subStep) {
  if (std::exchange(mSubStep, subStep) != subStep) {
    TuneLinks();
  }
  Align(body);
  const btVector3 spin = body.GetVelocity().angular;
  for (btSoftBody::Node& node : Nodes()) {
    node.m_v += spin.cross(node.m_x);
  }
}

void SoftBody::BeginSubStep() {
  for (btSoftBody::Node& node : Nodes()) {
    node.m_x += node.m_v * mSubStep;
  }
  if (settings.conservesShape && settings.shapeConservation > 0) {
    ConserveShape();
  }
  btSoftBody::PSolve_Links(&mCloth, 1, 0);
  if (fabric.planar) {
    UnfoldTriangles();
  }
  if (settings.conservesVolume && settings.volumeConservation > 0 && fabric.closed) {
    ConserveVolume();
  }
}

btVector3 SoftBody::EndSubStep() {
  btVector3 shift = Zero();
  for (const btSoftBody::Node& node : Nodes()) {
    shift += node.m_x - node.m_q;
  }
  shift /= nodeCount;
  for (btSoftBody::Node& node : Nodes()) {
    node.m_v = (node.m_x - node.m_q - shift) / mSubStep;
    node.m_q = node.m_x -= shift;
  }
  return shift / mSubStep;
}

// Rounding makes the nodes of a large body tremble, so sleep depends on how far they have moved, not on their speed.
void SoftBody::NoteMotion(Body& body) {
  const auto farthestFrom = [this](std::span<const btVector3> places) {
    float farthest = 0;
    for (std::uint32_t node = 0; node < places.size(); ++node) {
      farthest = std::max(farthest, GetNode(node).m_x.distance2(places[node]));
    }
    return std::sqrt(farthest);
  };
  if (farthestFrom(mStillAt) > body.settings.linearSleepVelocity * STILLNESS_WINDOW) {
    std::ranges::transform(Nodes(), mStillAt.begin(), &btSoftBody::Node::m_x);
    body.motions->ResetSleepTimers(body.motions->SlotOf(body.index));
  }
}

btVector3 SoftBody::EndStep(Body& body, float step) {
  btVector3 momentum = Zero();
  for (const btSoftBody::Node& node : Nodes()) {
    momentum += node.m_x.cross(node.m_v);
  }
  const btVector3 spin = InvertInertia(Nodes(), fabric.planar) * (momentum / nodeCount);
  // Only deformation is damped, so a body that flies or rolls keeps its momentum.
  const float kept = Elementary::Exp(-WOBBLE_DAMPING * step);
  float fastest = 0;
  for (btSoftBody::Node& node : Nodes()) {
    node.m_v = (node.m_v - spin.cross(node.m_x)) * kept;
    fastest = std::max(fastest, node.m_v.length2());
  }
  deformationSpeed = std::sqrt(fastest);
  NoteMotion(body);
  UpdateParts();
  return spin;
}

void SoftBody::Slow(float kept) {
  for (btSoftBody::Node& node : Nodes()) {
    node.m_v *= kept;
  }
}

}  // namespace DaliDynamics::Internal
