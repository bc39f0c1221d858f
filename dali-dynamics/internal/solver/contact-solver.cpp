#include <dali-dynamics/internal/solver/contact-solver.h>
#include <dali-dynamics/internal/solver/grip.h>

namespace DaliDynamics::Internal {
namespace {

bool HasAvx2() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx2");
#else
  return false;
#endif
}

// The contacts of a pair come together.
bool FollowsInPair(const Contact& contact, std::span<const Contact> all) {
  return &contact != all.data() && (&contact)[-1].response == contact.response;
}

template <bool PLANAR>
void AddImpulse(const ContactBatch<PLANAR>& batch, std::size_t lane, const Contact& contact) {
  for (std::size_t at = 0; at < contact.manifold->count; ++at) {
    contact.response->impulse += batch.points[at].total[lane];
  }
}

}  // namespace

template <bool PLANAR>
ContactSolver<PLANAR>::ContactSolver(bool wideVectors, const Workers& workers)
    : mWorkers(workers), mKernel(wideVectors && HasAvx2() ? GetAvx2Kernel<PLANAR>() : nullptr) {
  if (mKernel == nullptr) {
    mKernel = GetPortableKernel<PLANAR>();
  }
}

template <bool PLANAR>
template <typename Visitor>
void ContactSolver<PLANAR>::ForEachRun(const Visitor& visit) const {
  const std::size_t chunks = mWorkers.CountChunks(mColouring.plans.size(), LEAST_BATCHES_TO_PACK);
  mWorkers.Run(chunks, chunks, [&](const Chunk& thread) {
    for (const Colouring::Stage& stage : mColouring.stages) {
      const Chunk chunk = Chunk::Of(stage.count, thread.number, chunks);
      visit(stage.first + chunk.begin, stage.first + chunk.end);
    }
  });
}

template <bool PLANAR>
void ContactSolver<PLANAR>::Prepare(std::span<const Contact> contacts, SolverBodies& bodies, const Softness& softness,
                                    float subStep, float step) {
  mColouring.Build(contacts, bodies, mWorkers);
  if (const std::size_t count = mColouring.plans.size(); count > mBatches.size()) {
    mBatches.resize(count + count / 2 + 8);
  }
  mWork = {mBatches.data(), mColouring.plans.data(), bodies.Arrays(), bodies.inverseInertia.data(), softness, subStep,
           1 / subStep};
  ForEachRun([this](std::size_t first, std::size_t end) { mKernel(mWork, ContactPass::PACK, first, end); });
  mFollowers.clear();
  for (std::uint32_t i = 0; i < contacts.size(); ++i) {
    if (contacts[i].conveys || contacts[i].grip != nullptr) {
      PackTargetSpeeds(contacts[i], bodies, mColouring.places[i], step);
    }
    if (FollowsInPair(contacts[i], contacts)) {
      mFollowers.push_back(i);
    }
  }
}

template <bool PLANAR>
void ContactSolver<PLANAR>::Run(ContactPass pass) const {
  for (const Colouring::Stage& stage : mColouring.stages) {
    mWorkers.Run(stage.count, stage.chunks,
                 [&](const Chunk& chunk) { mKernel(mWork, pass, stage.first + chunk.begin, stage.first + chunk.end); });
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
  const std::size_t place = mColouring.places[contact];
  float sum = 0;
  for (std::size_t at = 0; at < mColouring.plans[place / BATCH_WIDTH].points; ++at) {
    sum += mBatches[place / BATCH_WIDTH].points[at].row.impulse[place % BATCH_WIDTH];
  }
  return sum;
}

template <bool PLANAR>
inline void ContactSolver<PLANAR>::Unpack(const Batch& batch, std::size_t lane, Manifold& manifold) const {
  const float inverseStep = mWork.inverseStep;
  const std::size_t count = manifold.count;
  float nearest = UNBOUNDED;
  float total = 0;
  for (std::size_t at = 0; at < count; ++at) {
    const auto& point = batch.points[at];
    manifold.points[at].force = point.row.impulse[lane] * inverseStep;
    manifold.points[at].separation = point.separation[lane];
    nearest = std::min(nearest, point.separation[lane]);
    total += point.total[lane];
  }
  manifold.separation = nearest;
  manifold.pushed |= total > 0;
  Vector3 friction;
  for (const auto& [direction, row, targetSpeed] : batch.tangents) {
    friction += Vector3(direction[0][lane], direction[1][lane], PLANAR ? 0 : direction.back()[lane]) *
                (row.impulse[lane] * inverseStep);
  }
  manifold.friction = friction;
  if constexpr (!PLANAR) {
    manifold.twist = count > 1 ? batch.twists[0].row.impulse[lane] * inverseStep : 0;
  }
}

template <bool PLANAR>
void ContactSolver<PLANAR>::Finish(std::span<const Contact> contacts) const {
  ForEachRun([&](std::size_t first, std::size_t end) {
    for (std::size_t batch = first; batch < end; ++batch) {
      PrefetchPlans(mWork.plans, batch, end);
      const BatchPlan& plan = mWork.plans[batch];
      for (std::size_t lane = 0; lane < BATCH_WIDTH && plan.contacts[lane]->response != nullptr; ++lane) {
        const Contact& contact = *plan.contacts[lane];
        Unpack(mWork.batches[batch], lane, *contact.manifold);
        if (mFollowers.empty() || !FollowsInPair(contact, contacts)) {
          AddImpulse(mWork.batches[batch], lane, contact);
        }
      }
    }
  });
  for (const std::uint32_t follower : mFollowers) {
    const std::uint32_t place = mColouring.places[follower];
    AddImpulse(mBatches[place / BATCH_WIDTH], place % BATCH_WIDTH, contacts[follower]);
  }
}

template class ContactSolver<true>;
template class ContactSolver<false>;

}  // namespace DaliDynamics::Internal
