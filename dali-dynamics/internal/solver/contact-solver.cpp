#include <dali-dynamics/internal/common/prefetch.h>
#include <dali-dynamics/internal/solver/contact-solver.h>
#include <dali-dynamics/internal/solver/grip.h>

#include <bit>
#include <cstring>

namespace DaliDynamics::Internal {
namespace {

constexpr std::uint32_t COLOURS = 64;  // the bits of a mask

bool HasAvx2() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx2");
#else
  return false;
#endif
}

// Fills one lane of the rows of a manifold.
template <bool PLANAR>
struct LaneWriter {
  using Batch = ContactBatch<PLANAR>;

  void SetDirection(typename Batch::Direction& lanes, const Vector3& direction) const {
    lanes[0][lane] = direction.x;
    lanes[1][lane] = direction.y;
    if constexpr (!PLANAR) {
      lanes[2][lane] = direction.z;
    }
  }

  // Gives the share of the row's inverse mass that comes from turning.
  float SetSide(typename Batch::Angular& arm, typename Batch::Angular& turn, std::uint32_t slot,
                const Vector3& torque) const {
    if constexpr (PLANAR) {
      const float spin = bodies.inverseMass[slot][2] * torque.z;
      arm[0][lane] = torque.z;
      turn[0][lane] = spin;
      return spin * torque.z;
    } else {
      const Vector3 spin = FromBullet(bodies.inverseInertia[slot] * ToBullet(torque));
      SetDirection(arm, torque);
      SetDirection(turn, spin);
      return spin.Dot(torque);
    }
  }

  void SetRow(typename Batch::Row& row, const Vector3& aboutA, const Vector3& aboutB, float linear,
              float impulse) const {
    const float inverseEffectiveMass = linear + SetSide(row.armA, row.turnA, contact.slotA, aboutA) +
                                       SetSide(row.armB, row.turnB, contact.slotB, aboutB);
    row.mass[lane] = inverseEffectiveMass > 1e-30F ? 1 / inverseEffectiveMass : 0;
    row.impulse[lane] = impulse;
  }

  const SolverBodies& bodies;
  const Contact& contact;
  std::size_t lane;
};

}  // namespace

template <bool PLANAR>
ContactSolver<PLANAR>::ContactSolver(bool wideVectors)
    : mKernel(wideVectors && HasAvx2() ? GetAvx2Kernel<PLANAR>() : nullptr) {
  if (mKernel == nullptr) {
    mKernel = GetPortableKernel<PLANAR>();
  }
}

template <bool PLANAR>
std::size_t ContactSolver<PLANAR>::Colour(std::span<const Contact> contacts, const SolverBodies& bodies) {
  // Within a colour, manifolds with many points come first, so that few batches are padded.
  constexpr auto KINDS = static_cast<std::uint32_t>(Batch::MOST_POINTS);
  std::array<std::uint32_t, COLOURS * KINDS + 1> next{};
  std::uint64_t seen = 0;
  mColoursInUse.assign(bodies.velocity.size(), 0);
  mPlaces.resize(contacts.size());
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    Prefetch(&contacts[std::min(i + PREFETCH_AHEAD, contacts.size() - 1)].manifold->count);
    const Contact& contact = contacts[i];
    const std::uint64_t free = ~(mColoursInUse[contact.slotA] | mColoursInUse[contact.slotB]);
    const bool dynamicA = bodies.IsDynamic(contact.slotA);
    const bool dynamicB = bodies.IsDynamic(contact.slotB);
    mPlaces[i] = COLOURS * KINDS;
    if (free != 0) {
      // What cannot give way is solved last, and so has the last word.
      const auto colour =
          static_cast<std::uint32_t>(dynamicA && dynamicB ? std::countr_zero(free) : 63 - std::countl_zero(free));
      const std::uint64_t bit = std::uint64_t{1} << colour;
      mColoursInUse[contact.slotA] |= dynamicA ? bit : 0;
      mColoursInUse[contact.slotB] |= dynamicB ? bit : 0;
      seen |= bit;
      mPlaces[i] = colour * KINDS + KINDS - contact.manifold->count;
    }
    ++next[mPlaces[i]];
  }
  // Those that found no colour come first, in a batch each.
  std::uint32_t end = std::exchange(next.back(), 0) * BATCH_WIDTH;
  for (; seen != 0; seen &= seen - 1) {
    for (std::uint32_t kind = 0; kind < KINDS; ++kind) {
      end += std::exchange(next[std::countr_zero(seen) * KINDS + kind], end);
    }
    end += (BATCH_WIDTH - end % BATCH_WIDTH) % BATCH_WIDTH;
  }
  mPointCounts.assign(end / BATCH_WIDTH, 0);
  mPointSums.assign(mPointCounts.size(), 0);
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    const std::uint32_t group = mPlaces[i];
    mPlaces[i] = std::exchange(next[group], next[group] + (group == COLOURS * KINDS ? BATCH_WIDTH : 1));
    std::uint8_t& points = mPointCounts[mPlaces[i] / BATCH_WIDTH];
    const auto own =
        group == COLOURS * KINDS ? contacts[i].manifold->count : static_cast<std::uint8_t>(KINDS - group % KINDS);
    points = std::max(points, own);
    mPointSums[mPlaces[i] / BATCH_WIDTH] += own;
  }
  return mPointCounts.size();
}

template <bool PLANAR>
void ContactSolver<PLANAR>::Prepare(std::span<const Contact> contacts, SolverBodies& bodies, const Softness& softness,
                                    float subStep, float step) {
  const std::size_t count = Colour(contacts, bodies);
  if (count > mBatches.size()) {
    mBatches.resize(count + count / 2 + 8);
  }
  for (std::size_t batch = 0; batch < count; ++batch) {
    const std::size_t points = mPointCounts[batch];
    if (mPointSums[batch] == points * BATCH_WIDTH) {
      // Packing will fill all else.
      Batch& full = mBatches[batch];
      for (auto& tangent : full.tangents) {
        tangent.targetSpeed = {};
      }
      for (std::size_t point = 0; point < points; ++point) {
        full.points[point].total = {};
      }
      for (auto& twist : full.twists) {
        twist.targetSpeed = {};
      }
      continue;
    }
    std::memset(
        &mBatches[batch], 0,
        points > 1 && !PLANAR ? sizeof(Batch) : offsetof(Batch, points) + points * sizeof(typename Batch::Point));
  }
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    Prefetch(contacts[std::min(i + PREFETCH_AHEAD, contacts.size() - 1)].manifold);
    Pack(contacts[i], bodies, mPlaces[i], subStep);
    if (contacts[i].conveys || contacts[i].grip != nullptr) {
      PackTargetSpeeds(contacts[i], bodies, mPlaces[i], step);
    }
  }
  mWork = {mBatches.data(), mPointCounts.data(), count, bodies.Arrays(), softness, 1 / subStep};
}

template <bool PLANAR>
void ContactSolver<PLANAR>::Pack(const Contact& contact, const SolverBodies& bodies, std::uint32_t place,
                                 float subStep) {
  Batch& batch = mBatches[place / BATCH_WIDTH];
  const std::size_t lane = place % BATCH_WIDTH;
  const LaneWriter<PLANAR> writer{bodies, contact, lane};
  const Manifold& manifold = *contact.manifold;
  const Vector3 normal = manifold.normal;
  batch.slotA[lane] = contact.slotA;
  batch.slotB[lane] = contact.slotB;
  batch.inverseMassA[lane] = bodies.inverseMass[contact.slotA][0];
  batch.inverseMassB[lane] = bodies.inverseMass[contact.slotB][0];
  batch.friction[lane] = contact.friction;
  const float linear = batch.inverseMassA[lane] + batch.inverseMassB[lane];
  writer.SetDirection(batch.normal, normal);
  for (std::size_t i = 0; i < manifold.count; ++i) {
    const ContactPoint& point = manifold.points[i];
    writer.SetRow(batch.points[i].row, point.onA.Cross(normal), point.onB.Cross(normal), linear, point.force * subStep);
    batch.points[i].startSeparation[lane] = batch.points[i].separation[lane] = point.separation;
    if (!PLANAR && (contact.idlePoints >> i & 1U) != 0) {
      batch.points[i].row.mass[lane] = 0;
    }
  }

  const auto [onA, onB] = PLANAR ? std::pair(manifold.points[0].onA, manifold.points[0].onB) : manifold.GetMiddle();
  const std::array<Vector3, 2> directions = GetTangents(normal, PLANAR);
  for (std::size_t i = 0; i < Batch::TANGENTS; ++i) {
    writer.SetDirection(batch.tangents[i].direction, directions[i]);
    writer.SetRow(batch.tangents[i].row, onA.Cross(directions[i]), onB.Cross(directions[i]), linear,
                  manifold.friction.Dot(directions[i]) * subStep);
  }
  if constexpr (!PLANAR) {
    // With one mass for both, friction opposes the slip exactly.
    float& firstMass = batch.tangents[0].row.mass[lane];
    float& secondMass = batch.tangents[1].row.mass[lane];
    firstMass = secondMass = std::min(firstMass, secondMass);
    if (manifold.count > 1) {
      writer.SetRow(batch.twists[0].row, normal, normal, 0, manifold.twist * subStep);
      batch.twists[0].radius[lane] = manifold.GetSpread(onB);
    }
  }
}

template <bool PLANAR>
void ContactSolver<PLANAR>::PackTargetSpeeds(const Contact& contact, const SolverBodies& bodies, std::uint32_t place,
                                             float step) {
  Batch& batch = mBatches[place / BATCH_WIDTH];
  const std::size_t lane = place % BATCH_WIDTH;
  const float rate = std::min(SLIP_RECOVERY, 0.5F / step);
  const Grip grip = contact.grip != nullptr && contact.touching ? *contact.grip : Grip();
  const Vector3 velocity =
      GetCarryingVelocity(bodies.GetBody(contact.placeA), bodies.GetBody(contact.placeB)) - grip.slip * rate;
  const std::array<Vector3, 2> directions = GetTangents(contact.manifold->normal, PLANAR);
  for (std::size_t i = 0; i < Batch::TANGENTS; ++i) {
    batch.tangents[i].targetSpeed[lane] = velocity.Dot(directions[i]);
  }
  if constexpr (!PLANAR) {
    batch.twists[0].targetSpeed[lane] = -grip.twist * rate;
  }
}

template <bool PLANAR>
float ContactSolver<PLANAR>::GetNormalImpulse(std::size_t contact) const {
  const std::size_t batch = mPlaces[contact] / BATCH_WIDTH;
  float sum = 0;
  for (std::size_t at = 0; at < mPointCounts[batch]; ++at) {
    sum += mBatches[batch].points[at].row.impulse[mPlaces[contact] % BATCH_WIDTH];
  }
  return sum;
}

template <bool PLANAR>
void ContactSolver<PLANAR>::Finish(std::span<const Contact> contacts) const {
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    Prefetch(contacts[std::min(i + PREFETCH_AHEAD, contacts.size() - 1)].manifold);
    const Batch& batch = mBatches[mPlaces[i] / BATCH_WIDTH];
    const std::size_t lane = mPlaces[i] % BATCH_WIDTH;
    Manifold& manifold = *contacts[i].manifold;
    manifold.separation = UNBOUNDED;
    for (std::size_t at = 0; at < manifold.count; ++at) {
      ContactPoint& point = manifold.points[at];
      point.force = batch.points[at].row.impulse[lane] * mWork.inverseStep;
      point.separation = batch.points[at].separation[lane];
      manifold.separation = std::min(manifold.separation, point.separation);
      manifold.pushed = manifold.pushed || batch.points[at].total[lane] > 0;
      contacts[i].response->impulse += batch.points[at].total[lane];
    }
    manifold.friction = {};
    for (const auto& [direction, row, targetSpeed] : batch.tangents) {
      manifold.friction += Vector3(direction[0][lane], direction[1][lane], PLANAR ? 0 : direction.back()[lane]) *
                           (row.impulse[lane] * mWork.inverseStep);
    }
    if constexpr (!PLANAR) {
      manifold.twist = manifold.count > 1 ? batch.twists[0].row.impulse[lane] * mWork.inverseStep : 0;
    }
  }
}

template class ContactSolver<true>;
template class ContactSolver<false>;

}  // namespace DaliDynamics::Internal
