#pragma once

#include <dali-dynamics/internal/solver/contact-graph.h>

#include <cstring>

namespace DaliDynamics::Internal {

// Copies single contacts between their lanes and the Manifolds that the rest of the engine reads.

/// Every field of a batch has four bytes in each lane, so a lane can be copied without naming the fields.
template <typename Batch>
inline constexpr std::size_t FIELD_COUNT = sizeof(Batch) / sizeof(FloatLanes);

template <typename Batch>
std::byte* FindField(Batch& batch, std::size_t field, std::size_t lane) {
  return reinterpret_cast<std::byte*>(&batch) + field * sizeof(FloatLanes) + lane * sizeof(float);
}

template <typename Space>
void SpaceContactGraph<Space>::CopyLane(const Lane& from, const Lane& to) {
  const std::byte* source = FindField(from.batch, 0, from.number);
  std::byte* target = FindField(to.batch, 0, to.number);
#pragma GCC unroll 64
  for (std::size_t field = 0; field < FIELD_COUNT<Batch>; ++field) {
    std::memcpy(target + field * sizeof(FloatLanes), source + field * sizeof(FloatLanes), sizeof(float));
  }
}

template <typename Space>
void SpaceContactGraph<Space>::ClearLane(const Lane& lane) {
  std::byte* target = FindField(lane.batch, 0, lane.number);
#pragma GCC unroll 64
  for (std::size_t field = 0; field < FIELD_COUNT<Batch>; ++field) {
    std::memset(target + field * sizeof(FloatLanes), 0, sizeof(float));
  }
}

// The normal, friction and rolling torque are stored as they act on the lane's B, so they change sign in a flipped
// lane. The twist is measured about the normal, and so keeps its sign.
template <typename Space>
void SpaceContactGraph<Space>::ReadManifold(const Record& record, Manifold& manifold) const {
  const auto [batch, lane] = GetLane(record);
  const std::uint32_t flags = batch.flags[lane];
  const bool flipped = (flags & FLIPPED) != 0;
  const float sign = flipped ? -1 : 1;
  manifold.normal = ReadLane(batch.normal, lane) * sign;
  manifold.friction = ReadLane(batch.frictionForce, lane) * sign;
  manifold.rolling = ReadLane(batch.rollingTorque, lane) * sign;
  if constexpr (!Space::IS_PLANAR) {
    manifold.twist = batch.twistForce[lane];
  }
  manifold.partA = record.partA;
  manifold.partB = record.partB;
  manifold.count = static_cast<std::uint8_t>(std::countr_one(flags & ANY_POINT));
  manifold.idlePoints = static_cast<std::uint8_t>(flags / FIRST_IDLE_POINT & ANY_POINT);
  manifold.suppressed = (flags & SUPPRESSED) != 0;
  manifold.pushed = (flags & PUSHED) != 0;
  manifold.hit = (flags & HIT) != 0;
  manifold.touching = (flags & TOUCHING) != 0;
  manifold.lagging = (flags & (LAGGING | GRIPS)) != 0;
  manifold.slack = batch.slack[lane];
  manifold.startSeparation = batch.startSeparation[lane];
  manifold.impulse = batch.impulse[lane];
  manifold.tickImpulse = batch.tickImpulse[lane];
  manifold.hitSpeed = batch.hitSpeed[lane];
  for (std::size_t at = 0; at < manifold.count; ++at) {
    const auto& point = batch.points[at];
    manifold.points[at] = {ReadLane(flipped ? point.onB : point.onA, lane),
                           ReadLane(flipped ? point.onA : point.onB, lane), point.separation[lane], point.force[lane]};
  }
  manifold.separation = manifold.GetNearestSeparation();
}

template <typename Space>
void SpaceContactGraph<Space>::WriteManifold(const Manifold& manifold, Record& record) {
  DALI_ASSERT(manifold.count <= record.address.GetPoints());
  const auto [batch, lane] = GetLane(record);
  const auto flagIf = [](bool set, ContactFlag flag) { return set ? flag : 0U; };
  std::uint32_t& flags = batch.flags[lane];
  flags = (flags & (FLIPPED | LEADS_PAIR | DIRECT | CONVEYS | GRIPS)) | ((1U << manifold.count) - 1) |
          manifold.idlePoints * FIRST_IDLE_POINT | flagIf(manifold.suppressed, SUPPRESSED) |
          flagIf(manifold.pushed, PUSHED) | flagIf(manifold.hit, HIT) | flagIf(manifold.touching, TOUCHING) |
          flagIf(manifold.lagging, LAGGING);
  const bool flipped = (flags & FLIPPED) != 0;
  const float sign = flipped ? -1 : 1;
  WriteLane(manifold.normal * sign, batch.normal, lane);
  WriteLane(manifold.friction * sign, batch.frictionForce, lane);
  WriteLane(manifold.rolling * sign, batch.rollingTorque, lane);
  if constexpr (!Space::IS_PLANAR) {
    batch.twistForce[lane] = manifold.twist;
  }
  record.partA = manifold.partA;
  record.partB = manifold.partB;
  batch.slack[lane] = manifold.slack;
  batch.startSeparation[lane] = manifold.startSeparation;
  batch.impulse[lane] = manifold.impulse;
  batch.tickImpulse[lane] = manifold.tickImpulse;
  batch.hitSpeed[lane] = manifold.hitSpeed;
  for (std::size_t at = 0; at < record.address.GetPoints(); ++at) {
    const ContactPoint from = at < manifold.count ? manifold.points[at] : ContactPoint();
    auto& point = batch.points[at];
    WriteLane(from.onA, flipped ? point.onB : point.onA, lane);
    WriteLane(from.onB, flipped ? point.onA : point.onB, lane);
    point.separation[lane] = from.separation;
    point.force[lane] = from.force;
  }
}

template <typename Space>
void SpaceContactGraph<Space>::WriteRefresh(const ContactRefresh& refresh, const Record& record) {
  const auto [batch, lane] = GetLane(record);
  batch.flags[lane] = (batch.flags[lane] & ~(DIRECT | GRIPS)) | (refresh.direct ? DIRECT : 0U);
  batch.leeway[lane] = refresh.leeway;
}

template <typename Space>
void SpaceContactGraph<Space>::Read(ContactIndex first, Manifolds& manifolds) const {
  manifolds.clear();
  ForEach(first, [&](ContactIndex /*contact*/, const Record& record) {
    ReadManifold(record, manifolds.emplace_back());
    if (manifolds.back().count == 0) {
      manifolds.pop_back();
    }
  });
}

// Only a direct contact can lack points, and a direct contact is the only one of its pair.
template <typename Space>
bool SpaceContactGraph<Space>::HasPoints(ContactIndex first) const {
  if (first == ContactIndex::NONE) {
    return false;
  }
  const auto [batch, lane] = GetLane(mRecords[first]);
  return (batch.flags[lane] & ANY_POINT) != 0;
}

template <typename Space>
bool SpaceContactGraph<Space>::Overwrite(ContactIndex first, std::span<const Manifold> manifolds,
                                         std::optional<ContactRefresh> refresh) {
  std::size_t count = 0;
  bool fit = true;
  ForEach(first, [&](ContactIndex /*contact*/, const Record& record) {
    fit =
        fit && count < manifolds.size() &&
        (refresh ? Fits(record.address, manifolds[count].count) : manifolds[count].count <= record.address.GetPoints());
    ++count;
  });
  if (!fit || count != manifolds.size()) {
    return false;
  }
  ForEach(first, [&](ContactIndex /*contact*/, Record& record) {
    WriteManifold(manifolds[record.ordinal], record);
    if (refresh) {
      WriteRefresh(*refresh, record);
    }
  });
  return true;
}

template <typename Space>
void SpaceContactGraph<Space>::Mark(ContactIndex first, std::uint32_t flags, bool set) {
  ForEach(first, [&](ContactIndex /*contact*/, const Record& record) {
    const auto [batch, lane] = GetLane(record);
    batch.flags[lane] = set ? batch.flags[lane] | flags : batch.flags[lane] & ~flags;
  });
}

template <typename Space>
void SpaceContactGraph<Space>::Invalidate(ContactIndex first) {
  ForEach(first, [&](ContactIndex /*contact*/, const Record& record) {
    const auto [batch, lane] = GetLane(record);
    batch.leeway[lane] = 0;
  });
}

template <typename Space>
void SpaceContactGraph<Space>::Serialize(Archive& archive, ContactIndex& first, const ContactParameters& parameters,
                                         bool solved) {
  constexpr std::size_t FIRST_FLOAT = offsetof(Batch, friction) / sizeof(FloatLanes);
  struct Kept {
    std::array<float, FIELD_COUNT<Batch> - FIRST_FLOAT> floats;
  };

  ContactIndex* link = &first;
  for (std::uint32_t ordinal = 0;; ++ordinal) {
    bool present = *link != ContactIndex::NONE;
    archive.Counts(present);
    if (!present) {
      return;
    }
    Record record = archive.IsLoading() ? Record() : mRecords[*link];
    std::uint32_t flags = 0;
    Kept kept;
    if (!archive.IsLoading()) {
      const auto [batch, lane] = GetLane(record);
      flags = batch.flags[lane];
      for (std::size_t at = 0; at < kept.floats.size(); ++at) {
        std::memcpy(&kept.floats[at], FindField(batch, FIRST_FLOAT + at, lane), sizeof(float));
      }
    }
    auto& [colour, tier, size] = record.address;
    archive.Counts(colour, size, flags, record.partA, record.partB);
    archive.Plain(Ranges::FINITE, kept);

    if (archive.IsLoading()) {
      archive.Require(size < SIZES && (flags & ANY_POINT) < 1U << record.address.GetPoints(), "size", "is too small");
      archive.Require((record.partA == Manifold::NO_PART && record.partB == Manifold::NO_PART) ||
                          (record.partA < parameters.a.geometry->parts.size() &&
                           record.partB < parameters.b.geometry->parts.size()),
                      "partB", "is no part of its body");
      const bool claimed = !solved || ClaimColour(parameters, colour);
      archive.Require(claimed, "colour", "is taken");
      Record& made =
          solved ? AppendSolved(*link, parameters, ordinal, colour, size) : Append(*link, parameters.pair, ordinal, {});
      made.partA = record.partA;
      made.partB = record.partB;
      const auto [batch, lane] = GetLane(made);
      const std::uint32_t derived = solved ? FLIPPED | LEADS_PAIR : LEADS_PAIR;
      batch.flags[lane] = (batch.flags[lane] & derived) | (flags & ~derived);
      for (std::size_t at = 0; at < kept.floats.size(); ++at) {
        std::memcpy(FindField(batch, FIRST_FLOAT + at, lane), &kept.floats[at], sizeof(float));
      }
    }
    link = &mRecords[*link].next;
  }
}

}  // namespace DaliDynamics::Internal
