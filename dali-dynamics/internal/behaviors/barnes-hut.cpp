#include <dali-dynamics/internal/behaviors/barnes-hut.h>
#include <dali-dynamics/internal/behaviors/tuning.h>
#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/common/extents.h>
#include <dali-dynamics/internal/common/sort.h>

#include <array>
#include <numbers>
#include <tuple>

namespace DaliDynamics::Internal {
namespace {

constexpr double REFERENCE_DISTANCE = 100;  // px

struct Particle : MutualPoint {
  std::uint32_t number;
};

// The weighted sum of the offsets to other particles, and the sum of the weights. A weight is a stiffness relative to
// the law's stiffness within its core, so no falloff can overflow the sums.
struct Pull {
  Vector3 way;
  float weight = 0;
};

class ParticleTree {
 public:
  ParticleTree(std::span<Particle> particles, const MutualLaw& law)
      : mParticles(particles), mFalloff(law.falloff), mCoreSquared(std::max(law.coreRadius * law.coreRadius, 1e-12F)) {
    Build(0, particles.size());
  }

  Pull GetPullAt(const MutualPoint& point) const {
    Pull pull;
    for (std::size_t at = 0; at < mCells.size();) {
      const Cell& cell = mCells[at];
      const float squared = (cell.centre.groupedAt - point.groupedAt).LengthSquared();
      // A far cell is approximated by its centre. For a cell within the core that is exact, as the law is linear there.
      if (squared >= cell.farSquared || squared < cell.coreSquared) {
        Add(pull, cell.centre.place - point.place, static_cast<float>(cell.count));
      } else if (cell.next == at + 1) {
        for (const Particle& other : mParticles.subspan(cell.first, cell.count)) {
          Add(pull, other.place - point.place, 1);
        }
      } else {
        ++at;
        continue;
      }
      at = cell.next;
    }
    return pull;
  }

 private:
  // A node of the tree. Its descendants follow it directly in mCells.
  struct Cell {
    MutualPoint centre;
    float farSquared;   // the squared distance from which the cell is treated as one point
    float coreSquared;  // the squared distance within which the whole cell lies in the core
    std::size_t first;
    std::size_t count;
    std::size_t next;  // the index of the first cell after this cell's descendants
  };

  void Add(Pull& pull, const Vector3& offset, float count) const {
    const float nearness = mCoreSquared / std::max(offset.LengthSquared(), mCoreSquared);
    const float weight = count * (mFalloff == 1 ? nearness : Elementary::Pow(nearness, (mFalloff + 1) / 2));
    pull.way += offset * weight;
    pull.weight += offset == Vector3::ZERO ? 0 : weight;
  }

  void Build(std::size_t first, std::size_t count) {
    const std::span<Particle> own = mParticles.subspan(first, count);
    Extents extents;
    MutualPoint sum;
    for (const Particle& particle : own) {
      extents.Include(particle.groupedAt);
      sum.place += particle.place - own[0].place;
      sum.groupedAt += particle.groupedAt - own[0].groupedAt;
    }
    const float share = 1 / static_cast<float>(count);
    const MutualPoint centre{own[0].place + sum.place * share, own[0].groupedAt + sum.groupedAt * share};
    const Vector3 size = extents.Size();
    const float far = size.Length() / OPENING_ANGLE;
    const float core = std::max(std::sqrt(mCoreSquared) - size.Length(), 0.0F);
    const std::size_t at = mCells.size();
    mCells.push_back({centre, far * far, core * core, first, count, 0});
    if (count > FEW_ITEMS) {
      const auto longer = size.x < size.y ? &Vector3::y : &Vector3::x;
      const auto axis = size.*longer < size.z ? &Vector3::z : longer;
      const std::size_t half = count / 2;
      std::ranges::nth_element(own, own.begin() + static_cast<std::ptrdiff_t>(half), {},
                               [axis](const Particle& one) { return std::pair(one.groupedAt.*axis, one.number); });
      Build(first, half);
      Build(first + half, count - half);
    }
    mCells[at].next = mCells.size();
  }

  std::span<Particle> mParticles;
  std::vector<Cell> mCells;
  float mFalloff;
  float mCoreSquared;
};

// Coincident points have no direction along which to repel each other. So all but the first are displaced by `radius`,
// each in a direction that is one golden angle on from the previous point's.
void SpreadCoincident(std::span<Particle> particles, float radius) {
  constexpr double GOLDEN_ANGLE = 2 * std::numbers::pi * (2 - std::numbers::phi);
  Sort(particles, {}, [](const Particle& one) { return std::tie(one.place.x, one.place.y, one.place.z, one.number); });
  std::size_t first = 0;
  for (std::size_t at = 1; at < particles.size(); ++at) {
    if (particles[at].place != particles[first].place) {
      first = at;
      continue;
    }
    const double angle = GOLDEN_ANGLE * static_cast<double>(at - first);
    particles[at].place +=
        Vector3(static_cast<float>(Elementary::Cos(angle)), static_cast<float>(Elementary::Sin(angle)), 0) * radius;
  }
}

// Removes the net linear and angular acceleration that the approximation would give a free swarm.
void RemoveRigidMotion(std::span<const MutualPoint> points, std::span<Vector3> accelerations) {
  const auto count = static_cast<float>(points.size());
  Vector3 offset;
  Vector3 drift;
  for (std::size_t at = 0; at < points.size(); ++at) {
    offset += (points[at].place - points[0].place) / count;
    drift += accelerations[at] / count;
  }
  const Vector3 centre = points[0].place + offset;
  float spread = 0;
  for (const MutualPoint& point : points) {
    spread += (point.place - centre).LengthSquared() / count;
  }
  spread = std::max(spread, 1e-12F);
  // The inertia and the torque are both divided by `spread`. The inertia starts slightly above zero, so that it can be
  // inverted even if all the points lie on one line.
  const std::array axes{Vector3::XAXIS, Vector3::YAXIS, Vector3::ZAXIS};
  std::array inertia{axes[0] * 1e-4F, axes[1] * 1e-4F, axes[2] * 1e-4F};
  Vector3 torque;
  for (std::size_t at = 0; at < points.size(); ++at) {
    const Vector3 arm = points[at].place - centre;
    const Vector3 share = arm / (spread * count);
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      inertia[axis] += share.Cross(axes[axis].Cross(arm));
    }
    torque += share.Cross(accelerations[at] - drift);
  }
  const auto& [x, y, z] = inertia;  // Cramer's rule
  const Vector3 spin =
      Vector3(torque.Dot(y.Cross(z)), torque.Dot(z.Cross(x)), torque.Dot(x.Cross(y))) / x.Dot(y.Cross(z));
  for (std::size_t at = 0; at < points.size(); ++at) {
    accelerations[at] -= drift + spin.Cross(points[at].place - centre);
  }
}

}  // namespace

std::vector<Vector3> SumMutualAccelerations(std::span<const MutualPoint> points, const MutualLaw& law) {
  std::vector<Vector3> accelerations(points.size());
  if (points.size() < 2) {
    return accelerations;
  }
  std::vector<Particle> particles;
  particles.reserve(points.size());
  for (const MutualPoint& point : points) {
    particles.push_back({point, static_cast<std::uint32_t>(particles.size())});
  }
  if (law.acceleration < 0) {
    SpreadCoincident(particles, law.coreRadius / 2);
  }
  const ParticleTree tree(particles, law);
  const double core = std::max(double{law.coreRadius}, 1e-6);
  const double stiffness = law.acceleration * Elementary::Pow(REFERENCE_DISTANCE / core, double{law.falloff}) / core;
  for (const Particle& particle : particles) {
    if (const Pull pull = tree.GetPullAt(particle); pull.weight > 0) {
      const double stiffest = 1 / (double{pull.weight} * law.seconds * law.seconds);
      const double factor = std::clamp(stiffness, -stiffest, stiffest) * pull.weight;
      accelerations[particle.number] = pull.way / std::max(pull.weight, 1e-30F) * static_cast<float>(factor);
    }
  }
  RemoveRigidMotion(points, accelerations);
  return accelerations;
}

}  // namespace DaliDynamics::Internal
