#include <dali-dynamics/internal/solver/colouring.h>

#include <bit>

namespace DaliDynamics::Internal {

Colouring::Colouring() { mNoManifold.normal = {1, 0, 0}; }

std::uint64_t Colouring::Choose(std::span<const Contact> contacts, const SolverBodies& bodies, Counts& counts) {
  std::uint64_t seen = 0;
  mColoursInUse.assign(bodies.velocity.size(), 0);
  places.resize(contacts.size());
  const std::span<std::uint64_t> inUse = mColoursInUse;
  const std::size_t movable = bodies.bodies.size() - 1;
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    const Contact& contact = contacts[i];
    const std::uint64_t free = ~(inUse[contact.slotA] | inUse[contact.slotB]);
    const bool dynamicA = contact.slotA - 1 < movable;
    const bool dynamicB = contact.slotB - 1 < movable;
    std::uint32_t group = NO_COLOUR;
    if (free != 0) {
      // What cannot give way is solved last, and so has the last word.
      const auto colour =
          static_cast<std::uint32_t>(dynamicA && dynamicB ? std::countr_zero(free) : 63 - std::countl_zero(free));
      const std::uint64_t bit = std::uint64_t{1} << colour;
      inUse[contact.slotA] |= dynamicA ? bit : 0;
      inUse[contact.slotB] |= dynamicB ? bit : 0;
      seen |= bit;
      // Within a colour, manifolds with many points come first, so that few batches are padded.
      group = colour * KINDS + KINDS - contact.mostPoints;
    }
    places[i] = group;
    ++counts[group];
  }
  return seen;
}

void Colouring::AddStage(std::size_t end, std::size_t chunks) {
  const std::size_t first = stages.empty() ? 0 : stages.back().first + stages.back().count;
  if (chunks == 1 && !stages.empty() && stages.back().chunks == 1) {
    stages.back().count += end - first;
  } else {
    stages.push_back({first, end - first, chunks});
  }
}

void Colouring::Build(std::span<const Contact> contacts, SolverBodies& bodies, const Workers& workers) {
  Counts next{};
  std::uint64_t seen = Choose(contacts, bodies, next);
  // Those that found no colour come first, in a batch each.
  std::uint32_t end = std::exchange(next[NO_COLOUR], 0) * BATCH_WIDTH;
  const std::size_t least = bodies.planar ? LEAST_PLANAR_BATCHES_TO_SOLVE : LEAST_SPATIAL_BATCHES_TO_SOLVE;
  stages.clear();
  AddStage(end / BATCH_WIDTH, 1);
  for (; seen != 0; seen &= seen - 1) {
    const std::uint32_t first = end;
    for (std::uint32_t kind = 0; kind < KINDS; ++kind) {
      end += std::exchange(next[std::countr_zero(seen) * KINDS + kind], end);
    }
    end += (BATCH_WIDTH - end % BATCH_WIDTH) % BATCH_WIDTH;
    AddStage(end / BATCH_WIDTH, workers.CountChunks((end - first) / BATCH_WIDTH, least));
  }
  BatchPlan empty{};
  empty.contacts.fill(&mSpare);
  plans.assign(end / BATCH_WIDTH, empty);
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    const std::uint32_t group = places[i];
    const std::uint32_t place = std::exchange(next[group], next[group] + (group == NO_COLOUR ? BATCH_WIDTH : 1));
    places[i] = place;
    plans[place / BATCH_WIDTH].contacts[place % BATCH_WIDTH] = &contacts[i];
  }
  for (BatchPlan& plan : plans) {
    plan.points = plan.contacts[0]->mostPoints;
  }
  GiveGrounds(bodies);
}

void Colouring::GiveGrounds(SolverBodies& bodies) {
  mGrounds.assign(1, 0);
  for (const auto [first, count, chunks] : stages) {
    for (std::size_t number = 1; number < chunks; ++number) {
      if (number == mGrounds.size()) {
        mGrounds.push_back(bodies.AddGround());
      }
      for (BatchPlan& plan : Chunk::Of(count, number, chunks).From(std::span(plans).subspan(first))) {
        plan.ground = mGrounds[number];
      }
    }
  }
}

}  // namespace DaliDynamics::Internal
