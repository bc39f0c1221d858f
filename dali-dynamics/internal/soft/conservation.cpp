#include <dali-dynamics/internal/soft/soft-body.h>

// Conservation of volume and shape. Bullet's own is not used: it is an explicit force, which becomes unstable at a firm
// setting, and its shape matching fails on a flat mesh.
namespace DaliDynamics::Internal {
namespace {

// The gradient of a triangle's area, as seen along z, with respect to the corner opposite the given edge.
btVector3 AreaGradient(const btVector3& from, const btVector3& to) {
  return {(from.y() - to.y()) / 2, (to.x() - from.x()) / 2, 0};
}

}  // namespace

float SoftBody::MeasureVolume() {
  for (btSoftBody::Node& node : Nodes()) {
    node.m_n.setZero();
  }
  for (const Fabric::Triangle& triangle : fabric.triangles) {
    btSoftBody::Node& a = GetNode(triangle.nodes[0]);
    btSoftBody::Node& b = GetNode(triangle.nodes[1]);
    btSoftBody::Node& c = GetNode(triangle.nodes[2]);
    if (!fabric.planar) {
      const btVector3 normal = (b.m_x - a.m_x).cross(c.m_x - a.m_x) / 6;
      a.m_n += normal;
      b.m_n += normal;
      c.m_n += normal;
    } else if (triangle.area > 0) {
      a.m_n += AreaGradient(b.m_x, c.m_x);
      b.m_n += AreaGradient(c.m_x, a.m_x);
      c.m_n += AreaGradient(a.m_x, b.m_x);
    }
  }
  double sum = 0;
  for (const btSoftBody::Node& node : Nodes()) {
    sum += node.m_n.dot(node.m_x);
  }
  return static_cast<float>(sum / (fabric.planar ? 2 : 3));
}

void SoftBody::ConserveVolume() {
  const float missing = mRestVolume - MeasureVolume();
  float inverseEffectiveMass = 1e-12F;
  for (const btSoftBody::Node& node : Nodes()) {
    inverseEffectiveMass += node.m_n.length2();
  }
  const float push = SpringShare(VOLUME_RATE * settings.volumeConservation, mSubStep) * missing / inverseEffectiveMass;
  for (btSoftBody::Node& node : Nodes()) {
    node.m_x += node.m_n * push;
  }
}

void SoftBody::ConserveShape() {
  // One Newton step keeps the best-fit rotation accurate, because the nodes rotate little in a sub-step.
  const btMatrix3x3 before = mBasis * ToBullet(mFit);
  btVector3 twist = Zero();
  auto rest = fabric.rest.begin();
  for (const btSoftBody::Node& node : Nodes()) {
    twist += rest++->cross(node.m_x * before);
  }
  mFit = (mFit * Quaternion::FromRotationVector(FromBullet(inverseInertia * twist / nodeCount))).Normalized();

  const btMatrix3x3 fit = mBasis * ToBullet(mFit);
  const float share = SpringShare(SHAPE_RATE * Firmness(settings.shapeConservation), mSubStep);
  rest = fabric.rest.begin();
  for (btSoftBody::Node& node : Nodes()) {
    node.m_x += (fit * *rest++ - node.m_x) * share;
  }
}

// In a plane, a triangle that is pressed inside out has the right edge lengths again, so its links would not restore
// it.
void SoftBody::UnfoldTriangles() {
  for (const Fabric::Triangle& triangle : fabric.triangles) {
    btVector3& a = GetNode(triangle.nodes[0]).m_x;
    btVector3& b = GetNode(triangle.nodes[1]).m_x;
    btVector3& c = GetNode(triangle.nodes[2]).m_x;
    const float missing = FLATTEST_TRIANGLE * triangle.area - (b - a).cross(c - a).z() / 2;
    if (missing > 0 && triangle.area > 0) {
      const std::array gradients{AreaGradient(b, c), AreaGradient(c, a), AreaGradient(a, b)};
      // The area at rest stands in for the gradients of a triangle that has shrunk to a point.
      const float push =
          missing / std::max(gradients[0].length2() + gradients[1].length2() + gradients[2].length2(), triangle.area);
      a += gradients[0] * push;
      b += gradients[1] * push;
      c += gradients[2] * push;
    }
  }
}

}  // namespace DaliDynamics::Internal
