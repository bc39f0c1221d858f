#include <dali-dynamics/internal/solver/rolling-solver.h>

namespace DaliDynamics::Internal {

void RollingSolver::Prepare(std::span<const Contact> contacts, float subStep) {
  mSubStep = subStep;
  mEntries.clear();
  for (std::size_t at = 0; at < contacts.size(); ++at) {
    const Contact& contact = contacts[at];
    if (!contact.resistsRolling) {
      continue;
    }
    float inverseMass = mBodies.inverseMass[contact.slotA][2] + mBodies.inverseMass[contact.slotB][2];
    if (!mBodies.planar) {
      // The largest sum of a row bounds every eigenvalue.
      const btVector3 sums =
          (mBodies.inverseInertia[contact.slotA] + mBodies.inverseInertia[contact.slotB]).absolute() * Splat(1);
      inverseMass = sums[sums.maxAxis()];
    }
    if (inverseMass > 0) {
      mEntries.push_back({at, contact.slotA, contact.slotB, contact.response->rolling, 1 / inverseMass,
                          ToBullet(contact.manifold->rolling) * subStep});
    }
  }
}

void RollingSolver::Apply(const Entry& entry, const btVector3& impulse) {
  if (mBodies.planar) {
    mBodies.velocity[entry.slotA][2] -= mBodies.inverseMass[entry.slotA][2] * impulse.z();
    mBodies.velocity[entry.slotB][2] += mBodies.inverseMass[entry.slotB][2] * impulse.z();
  } else {
    mBodies.spin[entry.slotA] -= ToFloat4(mBodies.inverseInertia[entry.slotA] * impulse);
    mBodies.spin[entry.slotB] += ToFloat4(mBodies.inverseInertia[entry.slotB] * impulse);
  }
}

void RollingSolver::WarmStart() {
  for (const Entry& entry : mEntries) {
    Apply(entry, entry.impulse);
  }
}

void RollingSolver::SolveEntry(Entry& entry, float normalImpulse) {
  const btVector3 spin = mBodies.Angular(mBodies.velocity[entry.slotB] - mBodies.velocity[entry.slotA],
                                         mBodies.spin[entry.slotB] - mBodies.spin[entry.slotA]);
  Apply(entry, AddWithin(entry.impulse, spin * -entry.mass, entry.lever * normalImpulse));
}

void RollingSolver::Finish(std::span<const Contact> contacts) const {
  for (const Entry& entry : mEntries) {
    contacts[entry.contact].manifold->rolling = FromBullet(entry.impulse) / mSubStep;
  }
}

}  // namespace DaliDynamics::Internal
