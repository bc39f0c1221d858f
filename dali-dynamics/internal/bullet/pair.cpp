#include <dali-dynamics/internal/bullet/pair.h>

namespace DaliDynamics::Internal {

Touch Pair::GetTouch(const Body& bodyA, const Body& bodyB) const {
  return manifolds.Empty() ? lastTouch : DescribeTouch(bodyA, bodyB, manifolds.All());
}

Touch DescribeTouch(const Body& a, const Body& b, std::span<const Manifold> manifolds) {
  // The manifold that carries most, or else the nearest, speaks for the pair.
  const Manifold* chief = manifolds.data();
  std::pair<float, float> best(-UNBOUNDED, -UNBOUNDED);
  for (const Manifold& manifold : manifolds) {
    std::pair<float, float> rank(0, -UNBOUNDED);
    for (const ContactPoint& point : manifold.Points()) {
      rank = {rank.first + point.force, std::max(rank.second, manifold.hit ? UNBOUNDED : -point.separation)};
    }
    rank.first = manifold.hit ? UNBOUNDED : rank.first;
    if (rank > best) {
      best = rank;
      chief = &manifold;
    }
  }
  const auto [onA, onB] = chief->GetMiddle();
  const auto inShape = [](const Body& body, const Vector3& arm) {
    return body.startOrientation.Inverse().Rotate(arm) + body.geometry->centreOfMass;
  };
  // The body that moved less knows better where it happened.
  const bool fromA = a.GetDisplacement().length2() <= b.GetDisplacement().length2();
  const Body& steady = fromA ? a : b;
  const Vector3 origin = steady.bounced ? FromBullet(steady.startCentre) + steady.toBounce : steady.GetCentreOfMass();
  return {origin + (fromA ? onA : onB), chief->normal, inShape(a, onA), inShape(b, onB)};
}

}  // namespace DaliDynamics::Internal
