#include <dali-dynamics/internal/common/finite.h>
#include <dali-dynamics/internal/scene/property-rates.h>

#include <algorithm>

namespace DaliDynamics::Internal {

// Constant acceleration from rest makes the second step three times the first, so a factor of 4 still counts as steady.
bool PropertyRates::Entry::IsSteady() const {
  return rate.Dot(earlierRate) > 0 && rate.Length() <= 4 * earlierRate.Length();
}

const PropertyRates::Entry* PropertyRates::Find(PropertyGroup group) const {
  const auto entry = std::ranges::find(mEntries, group, &Entry::group);
  return entry != mEntries.end() ? &*entry : nullptr;
}

PropertyRates::Entry& PropertyRates::Use(PropertyGroup group) {
  const auto entry = std::ranges::find(mEntries, group, &Entry::group);
  return entry != mEntries.end() ? *entry : mEntries.emplace_back(Entry{group});
}

bool PropertyRates::NoteChange(PropertyGroup group, const PropertyValue& before, const PropertyValue& after,
                               const StageBeat& now) {
  Entry& entry = Use(group);
  const std::uint32_t beats = now.GetNumber() - std::exchange(entry.beat, now.GetNumber());
  if (const bool sameKind = std::exchange(entry.inTick, now.inTick) == now.inTick; !sameKind || beats > 0) {
    entry.earlierRate = sameKind && beats == 1 ? entry.rate : Vector3::ZERO;
    entry.before = before;
  }
  entry.rate =
      now.seconds > 0 ? ClampedFinite(entry.before.WayTo(group, after) / now.seconds, Limits::SPEED) : Vector3::ZERO;
  return entry.IsSteady();
}

Vector3 PropertyRates::GetMeasured(PropertyGroup group, const StageBeat& now) const {
  const Entry* entry = Find(group);
  if (entry == nullptr || !entry->IsSteady()) {
    return {};
  }
  // The rate from the previous beat still counts, since the property may yet be set in the current beat.
  const bool recent = entry->inTick ? now.tick - entry->beat <= (now.inTick ? 1U : 0U) : now.frame - entry->beat <= 1;
  return recent ? entry->rate : Vector3::ZERO;
}

void PropertyRates::State(const PropertyPart& part, const Vector3& velocity, const StageBeat& now) {
  Entry& entry = Use(GetSharedGroup(part.group));
  entry.statedAxes = entry.IsStated(now) ? entry.statedAxes | part.axes : part.axes;
  entry.stated = Select(part.axes, velocity, entry.stated);
  entry.statedInFrame = now.frame;
  entry.statedInTick = now.tick;
}

Vector3 PropertyRates::ApplyStated(PropertyGroup group, const Vector3& velocity, const StageBeat& now) const {
  const Entry* entry = Find(group);
  return entry != nullptr && entry->IsStated(now) ? Select(entry->statedAxes, entry->stated, velocity) : velocity;
}

void PropertyRates::Restart(const StageBeat& before, const StageBeat& now) {
  std::erase_if(mEntries, [&before](const Entry& entry) { return !entry.IsStated(before); });
  for (Entry& entry : mEntries) {
    entry.rate = {};
    entry.statedInFrame = now.frame;
    entry.statedInTick = now.tick;
  }
}

void PropertyRates::Serialize(Archive& archive) {
  archive.Groups("rates", mEntries, [&archive](Entry& entry) {
    archive.Counts(entry.group, entry.beat, entry.inTick, entry.statedAxes, entry.statedInFrame, entry.statedInTick);
    entry.before.Serialize(archive);
    archive.Plain(Ranges::SPEED, entry.rate, entry.earlierRate, entry.stated);
  });
}

}  // namespace DaliDynamics::Internal
