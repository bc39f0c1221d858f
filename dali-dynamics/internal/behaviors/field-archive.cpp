#include <dali-dynamics/internal/behaviors/field-state.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

namespace DaliDynamics::Internal {
namespace {

constexpr Range FIELD_ACCELERATION = Ranges::Within(Limits::ACCELERATION);

void SerializePattern(Archive& archive, FieldState::Pattern& pattern) {
  archive.Number("size", pattern.size, Ranges::EXTENT);
  archive.Number("changeRate", pattern.changeRate, Ranges::UpTo(Limits::TICK_RATE));
}

void SerializeLaw(Archive& archive, FieldState::Law& law) {
  std::size_t kind = law.index();
  archive.Choice("kind", kind, {"drag", "spring", "radial", "manyBody", "linear", "noise", "turbulence"});
  if (archive.IsLoading()) {
    law = std::array<FieldState::Law, 7>{FieldState::Drag(),      Spring(),
                                         FieldState::Radial(),    FieldState::ManyBody(),
                                         FieldState::Linear(),    FieldState::Noise(),
                                         FieldState::Turbulence()}[kind];
  }
  if (auto* drag = std::get_if<FieldState::Drag>(&law)) {
    archive.Number("rate", drag->rate, Ranges::UpTo(Limits::SCALE));
  } else if (auto* spring = std::get_if<Spring>(&law)) {
    Internal::Serialize(archive, "spring", *spring);
  } else if (auto* radial = std::get_if<FieldState::Radial>(&law)) {
    archive.Number("acceleration", radial->acceleration, FIELD_ACCELERATION);
  } else if (auto* many = std::get_if<FieldState::ManyBody>(&law)) {
    archive.Number("acceleration", many->acceleration, FIELD_ACCELERATION);
    many->swarm.Serialize(archive);
  } else if (auto* linear = std::get_if<FieldState::Linear>(&law)) {
    archive.Number("acceleration", linear->acceleration, FIELD_ACCELERATION);
  } else if (auto* noise = std::get_if<FieldState::Noise>(&law)) {
    archive.Number("acceleration", noise->acceleration, FIELD_ACCELERATION);
    SerializePattern(archive, noise->pattern);
  } else if (auto* turbulence = std::get_if<FieldState::Turbulence>(&law)) {
    archive.Number("turnRate", turbulence->turnRate, Ranges::Within(Limits::ANGULAR_SPEED));
    SerializePattern(archive, turbulence->pattern);
  }
}

}  // namespace

void FieldState::Serialize(StageArchive& archive) {
  RegionalBehavior::Serialize(archive);
  archive.Record("law", mLaw, [&] { SerializeLaw(archive, mLaw); });
  archive.Number("position", position, Ranges::POINT);
  archive.Number("strength", strength, Ranges::SCALE);
  archive.Number("falloff", falloff, Ranges::UpTo(Limits::FALLOFF));
  archive.Number("coreRadius", coreRadius, Ranges::EXTENT);
  archive.Flag("enabled", enabled);
  archive.Flag("steady", steady);
  archive.Optional("reach", mReach, [&](Reach& reach) {
    reach.area.Serialize(archive);
    archive.Count("groups", reach.groups);
  });
  archive.Number("seconds", mSeconds, Ranges::NOT_NEGATIVE);
}

}  // namespace DaliDynamics::Internal
