#include <dali-dynamics/internal/common/assert.h>
#include <dali-dynamics/internal/common/elementary.h>
#include <dali-dynamics/internal/solver/islands.h>
#include <dali-dynamics/internal/solver/level-islands.h>

#include <numbers>

namespace DaliDynamics::Internal {
namespace {

constexpr std::uint32_t NO_ISLAND = 0xFFFFFFFF;

std::uint32_t ChooseSoftGroup(float step) {
  const long doublings = std::lround(Elementary::Log(step / (FEWEST_SUB_STEPS * SOFT_SUB_STEP)) * std::numbers::log2e);
  return static_cast<std::uint32_t>(std::clamp<long>(doublings, 0, SUB_STEP_GROUPS - 1));
}

}  // namespace

bool Islands::IsCarrier(std::uint32_t place) const { return place < mParents.size() && mParents[place] == NO_ISLAND; }

std::uint32_t Islands::Find(std::uint32_t place) {
  while (mParents[place] != place) {
    place = mParents[place] = mParents[mParents[place]];
  }
  return place;
}

std::uint32_t Islands::Unite(std::uint32_t one, std::uint32_t two) {
  const auto isDynamic = [this](std::uint32_t place) {
    return place < mParents.size() && mParents[place] != NO_ISLAND;
  };
  if (!isDynamic(one) || !isDynamic(two)) {
    DALI_ASSERT(isDynamic(one) || isDynamic(two));
    return isDynamic(one) ? one : two;
  }
  const std::uint32_t first = Find(one);
  const std::uint32_t second = Find(two);
  return mParents[std::max(first, second)] = std::min(first, second);
}

// A constraint of frequency ω sags by about 2.5·load/(m·ω²). That must stay near 0.2 px under the island's whole
// weight, and a stack must be stiff enough neither to sway nor to buckle like a column.
std::uint32_t Islands::ChooseGroup(const Summary& island, float step) {
  const float weight = island.mass * std::sqrt(island.strongestPull);
  const float load = (weight + (island.contacts > 0 ? island.ownForce : 0)) / island.lightest;
  const float height = std::min(static_cast<float>(std::min(island.contacts, island.bodies)), TALLEST_STACK);
  // A welded beam bends by the fourth power of its length.
  const auto welds = static_cast<float>(island.stiffJoints);
  const float bending = 4 * welds * welds * welds * welds;
  const float needed =
      load * std::max({12.5F, bending, height * height * std::max(0.5F, 1.65F / std::max(island.thinnest, 1.0F))});
  float frequency = SIMD_2_PI * STIFFNESS_SHARE * FEWEST_SUB_STEPS / step;
  std::uint32_t group = 0;
  while (group + 1 < SUB_STEP_GROUPS && frequency * frequency < needed &&
         ((island.contacts + island.joints) * FEWEST_SUB_STEPS << (group + 1)) <= WORK_FOR_AN_ISLAND) {
    frequency *= 2;
    ++group;
  }
  // Joints cost in step with their number at any size, but must not drag a large pile along.
  while (group + 1 < SUB_STEP_GROUPS &&
         island.pace * step > FASTEST_LOSSLESS_TURN * static_cast<float>(FEWEST_SUB_STEPS << group) &&
         (island.contacts * FEWEST_SUB_STEPS << (group + 1)) <= WORK_FOR_AN_ISLAND + (island.joints << group)) {
    ++group;
  }
  return group;
}

void Islands::Summarise(std::span<const Body> bodies, std::span<const Constraint> constraints) {
  const std::span awake = bodies.first(mParents.size());
  const std::size_t contactCount = mOwners.size() - constraints.size();
  static constexpr Summary EMPTY;  // a temporary would be rebuilt for each
  mSummaries.assign(awake.size(), EMPTY);
  for (std::size_t i = 0; i < mOwners.size(); ++i) {
    Summary& island = mSummaries[mOwners[i] = mParents[mOwners[i]]];
    ++(i < contactCount ? island.contacts : island.joints);
  }
  for (std::size_t place = 0; place < awake.size(); ++place) {
    if (mParents[place] == NO_ISLAND) {
      continue;
    }
    const Body& body = awake[place];
    Summary& island = mSummaries[mParents[place]];
    island.soft = island.soft || body.FindSoft() != nullptr;
    island.driven = island.driven || body.drive != nullptr;
    island.carried = island.carried || island.driven;
    island.level = island.level && !body.planar && island.contacts > 0 && MovesLevel(body);
    const std::uint32_t rows = island.contacts + island.joints;
    if (rows > 0 && rows * 2 * FEWEST_SUB_STEPS <= WORK_FOR_AN_ISLAND) {
      ++island.bodies;
      island.mass += body.settings.mass;
      island.lightest = std::min(island.lightest, body.settings.mass);
      island.thinnest = std::min(island.thinnest, body.geometry->innerRadius);
      island.strongestPull = std::max(island.strongestPull, body.acceleration.length2());
      island.ownForce += body.drive != nullptr ? body.drive->maxAcceleration * body.settings.mass : 0;
    }
  }
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    const Joint* joint = constraints[i].joint;
    Summary& island = mSummaries[mOwners[contactCount + i]];
    island.powered = island.powered || joint == nullptr || !joint->IsPassive() || IsCarrier(constraints[i].placeA) ||
                     IsCarrier(constraints[i].placeB);
    if (joint != nullptr) {
      island.ownForce += joint->GetOwnForce();
      island.pace = std::max(island.pace, joint->GetPace(bodies[constraints[i].placeA], bodies[constraints[i].placeB]));
      island.stiffJoints += joint->IsStiff() ? 1 : 0;
    }
  }
}

void Islands::SummariseContacts(std::span<const Body> bodies, std::span<const Contact> contacts) {
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    const Contact& contact = contacts[i];
    Summary& island = mSummaries[mOwners[i]];
    island.carried = island.carried || IsCarrier(contact.placeA) || IsCarrier(contact.placeB);
    island.powered = island.powered || contact.conveys || (island.joints > 0 && contact.response->elasticity > 1);
    island.level = island.level && ActsLevel(*contact.manifold, bodies[contact.placeA], bodies[contact.placeB]);
  }
}

void Islands::Build(std::span<const Body> bodies, std::size_t awakeCount, std::span<const Contact> contacts,
                    std::span<const Constraint> constraints, std::span<const PlacedLoad> loads, float step) {
  mParents.resize(awakeCount);
  for (std::uint32_t place = 0; place < awakeCount; ++place) {
    mParents[place] = bodies[place].IsDynamic() ? place : NO_ISLAND;
  }
  mOwners.clear();
  for (const Contact& contact : contacts) {
    mOwners.push_back(Unite(contact.placeA, contact.placeB));
  }
  for (const Constraint& constraint : constraints) {
    mOwners.push_back(Unite(constraint.placeA, constraint.placeB));
  }
  // A parent always has a lower place, so one pass points every body at its root.
  for (std::uint32_t& parent : mParents) {
    parent = parent != NO_ISLAND ? mParents[parent] : NO_ISLAND;
  }
  Summarise(bodies, constraints);
  SummariseContacts(bodies, contacts);
  for (const auto& [place, load] : loads) {
    Summary& island = mSummaries[mParents[place]];
    island.loaded = island.powered = true;
    island.level = island.level && load->arm.z == 0 && load->down.z == 0;
    island.ownForce += load->mass * load->pull;
  }

  unconstrained.clear();
  passiveLinkages.clear();
  int subSteps = FEWEST_SUB_STEPS;
  for (SolverGroup& group : groups) {
    group.subSteps = std::exchange(subSteps, 2 * subSteps);
    group.hasSoftBodies = group.hasDrives = group.isCarried = false;
    group.level.clear();
    group.places.clear();
    group.contacts.clear();
    group.constraints.clear();
    group.loads.clear();
  }
  for (std::uint32_t place = 0; place < awakeCount; ++place) {
    if (mParents[place] == NO_ISLAND) {
      continue;
    }
    Summary& island = mSummaries[mParents[place]];
    if (mParents[place] == place && island.soft) {
      island.group = ChooseSoftGroup(step);
      groups[island.group].hasSoftBodies = true;
    } else if (mParents[place] == place && (island.bodies > 0 || island.joints > 0)) {
      island.group = ChooseGroup(island, step);
    }
    const bool constrained = island.contacts + island.joints > 0 || island.soft || island.loaded || island.driven;
    groups[island.group].hasDrives |= island.driven;
    (constrained ? groups[island.group].places : unconstrained).push_back(place);
    if (island.level) {
      groups[island.group].level.push_back(place);
    }
    if (island.joints > 0 && !island.powered && !island.carried && !island.soft) {
      passiveLinkages.push_back(place);
    }
  }
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    const Summary& island = mSummaries[mOwners[i]];
    if (contacts[i].soft) {
      continue;
    }
    SolverGroup& group = groups[island.group];
    Contact& contact = group.contacts.emplace_back(contacts[i]);
    contact.inSmallIsland = island.bodies > 0;
    // Deep in a large pile, slipping is how bodies give way.
    contact.grip = island.carried && (contact.inSmallIsland || IsCarrier(contact.placeA) || IsCarrier(contact.placeB))
                       ? contact.grip
                       : nullptr;
    group.isCarried = group.isCarried || contact.grip != nullptr;
    if (island.level) {
      contact.idlePoints = MakeLevel(*contact.manifold);
    }
  }
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    groups[mSummaries[mOwners[contacts.size() + i]].group].constraints.push_back(constraints[i]);
  }
  for (const PlacedLoad& load : loads) {
    groups[mSummaries[mParents[load.place]].group].loads.push_back(load);
  }
}

}  // namespace DaliDynamics::Internal
