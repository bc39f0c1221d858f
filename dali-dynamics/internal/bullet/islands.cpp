#include <dali-dynamics/internal/bullet/islands.h>
#include <dali-dynamics/internal/bullet/solver/solver.h>

#include <numeric>

namespace DaliDynamics::Internal {
namespace {

// Sub-steps times contacts and joints. Large islands get the fewest sub-steps, and are softer for it.
constexpr std::uint32_t WORK_FOR_AN_ISLAND = 1024;
constexpr float TALLEST_STACK = 12;
// Soft bodies keep to about this sub-step. Longer ones let them stretch, and shorter ones drown in rounding.
constexpr float SOFT_SUB_STEP = 1.0F / 960;

std::uint32_t ChooseSoftGroup(float step) {
  const long doublings = std::lround(std::log2(step / (Islands::FEWEST_SUB_STEPS * SOFT_SUB_STEP)));
  return static_cast<std::uint32_t>(std::clamp<long>(doublings, 0, Islands::GROUP_COUNT - 1));
}

}  // namespace

std::uint32_t Islands::Find(std::uint32_t place) {
  while (mParents[place] != place) {
    place = mParents[place] = mParents[mParents[place]];
  }
  return place;
}

std::uint32_t Islands::Unite(std::uint32_t one, std::uint32_t two) {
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
  while (group + 1 < GROUP_COUNT && frequency * frequency < needed &&
         ((island.contacts + island.joints) * FEWEST_SUB_STEPS << (group + 1)) <= WORK_FOR_AN_ISLAND) {
    frequency *= 2;
    ++group;
  }
  return group;
}

void Islands::Build(std::span<Body* const> bodies, std::span<const Contact> contacts, std::span<Joint* const> joints,
                    float step) {
  mParents.resize(bodies.size());
  std::iota(mParents.begin(), mParents.end(), 0);
  mOwners.clear();
  for (const Contact& contact : contacts) {
    mOwners.push_back(Unite(contact.slotA, contact.slotB));
  }
  for (const Joint* joint : joints) {
    const auto [tagA, tagB] = TagsOf(joint->a, joint->b);
    mOwners.push_back(Unite(tagA, tagB));
  }
  // A parent always has a lower place, so one pass points every body at its root.
  for (std::uint32_t& parent : mParents) {
    parent = mParents[parent];
  }
  mSummaries.assign(bodies.size(), {});
  for (std::size_t i = 0; i < mOwners.size(); ++i) {
    Summary& island = mSummaries[mOwners[i] = mParents[mOwners[i]]];
    ++(i < contacts.size() ? island.contacts : island.joints);
  }
  for (std::size_t place = 0; place < bodies.size(); ++place) {
    Summary& island = mSummaries[mParents[place]];
    island.soft = island.soft || bodies[place]->FindSoft() != nullptr;
    const std::uint32_t rows = island.contacts + island.joints;
    if (rows > 0 && rows * 2 * FEWEST_SUB_STEPS <= WORK_FOR_AN_ISLAND) {
      const Body& body = *bodies[place];
      ++island.bodies;
      island.mass += body.settings.mass;
      island.lightest = std::min(island.lightest, body.settings.mass);
      island.thinnest = std::min(island.thinnest, body.geometry->innerRadius);
      island.strongestPull = std::max(island.strongestPull, body.Acceleration().length2());
      if (body.steering && body.steering->linearDrive) {
        island.ownForce += body.steering->linearDrive->maxAcceleration * body.settings.mass;
      }
    }
  }
  for (std::size_t i = 0; i < joints.size(); ++i) {
    Summary& island = mSummaries[mOwners[contacts.size() + i]];
    island.ownForce += joints[i]->GetOwnForce();
    island.stiffJoints += joints[i]->IsStiff() ? 1 : 0;
  }

  loose.clear();
  for (Group& group : groups) {
    group.bodies.clear();
    group.contacts.clear();
    group.joints.clear();
  }
  for (std::size_t place = 0; place < bodies.size(); ++place) {
    Summary& island = mSummaries[mParents[place]];
    if (mParents[place] == place && island.soft) {
      island.group = ChooseSoftGroup(step);
    } else if (mParents[place] == place && island.bodies > 0) {
      island.group = ChooseGroup(island, step);
    }
    if (island.contacts + island.joints > 0 || island.soft || bodies[place]->IsDriven()) {
      groups[island.group].bodies.push_back(bodies[place]);
    } else {
      loose.push_back(bodies[place]);
    }
  }
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    const Summary& island = mSummaries[mOwners[i]];
    if (!contacts[i].pair->soft) {
      groups[island.group].contacts.emplace_back(contacts[i]).inSmallIsland = island.bodies > 0;
    }
  }
  for (std::size_t i = 0; i < joints.size(); ++i) {
    groups[mSummaries[mOwners[contacts.size() + i]].group].joints.push_back(joints[i]);
  }
}

}  // namespace DaliDynamics::Internal
