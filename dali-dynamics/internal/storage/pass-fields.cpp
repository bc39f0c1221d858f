#include <dali-dynamics/internal/storage/pass.h>

namespace DaliDynamics::Internal {
namespace {

constexpr Range FIELD_ACCELERATION = Ranges::Within(Limits::ACCELERATION);

void KeepAreaParts(Archive& archive, Area& area) {
  Serialize(archive, "pose", area.pose);
  archive.Number("half", area.half, Ranges::POINT);
  archive.Number("margin", area.margin, Ranges::UpTo(UNBOUNDED));
  archive.Flag("inverted", area.inverted);
}

void KeepPattern(Archive& archive, FieldState::Pattern& pattern) {
  archive.Number("size", pattern.size, Ranges::EXTENT);
  archive.Number("changeRate", pattern.changeRate, Ranges::UpTo(Limits::TICK_RATE));
}

}  // namespace

void Keeper::Pass::KeepRegional(RegionalBehavior& regional) {
  Region& region = regional.mRegion;
  mArchive.Record("region", region, [&] {
    mArchive.Choice("shape", region.shape, {"everywhere", "circle", "rectangle", "actor"});
    mArchive.Number("center", region.center, Ranges::POINT);
    mArchive.Number("size", region.size, Ranges::UpTo(2.0 * Limits::COORDINATE));
    mArchive.Number("margin", region.margin, Ranges::LENGTH);
    Actor actor = region.actor.GetHandle();
    KeepActorLink("actor", actor);
    region.actor = WeakHandle(actor);
    mArchive.Flag("inverted", region.inverted);
  });
  mArchive.Count("groups", regional.groups);
  mArchive.Optional("area", regional.mArea, [this](Area& area) { KeepAreaParts(mArchive, area); });
  mArchive.Flag("changed", regional.mChanged);
  if (mArchive.IsReadingFile()) {
    regional.mWorld = mRoster.world;
  }
}

void Keeper::Pass::KeepSwarm(Swarm& swarm) {
  mArchive.Groups("members", swarm.mMembers, [this](Swarm::Member& member) {
    mArchive.Count("body", member.id);
    mArchive.Number("place", member.place);
    mArchive.Number("acceleration", member.acceleration);
    mArchive.Number("lastFelt", member.lastFelt);
  });
  mArchive.Require(std::ranges::is_sorted(swarm.mMembers, {}, &Swarm::Member::id), "members", "are out of order");
  mArchive.Group("summedWith", [&] {
    mArchive.Number("acceleration", swarm.mLaw.acceleration);
    mArchive.Number("falloff", swarm.mLaw.falloff);
    mArchive.Number("coreRadius", swarm.mLaw.coreRadius);
    mArchive.Number("seconds", swarm.mLaw.seconds);
    mArchive.Count("bodies", swarm.mBodyCount);
  });
  mArchive.Warm([&] {
    mArchive.Groups("points", swarm.mPoints,
                    [this](MutualPoint& point) { mArchive.Number("groupedAt", point.groupedAt); });
  });
}

void Keeper::Pass::KeepLaw(FieldState::Law& law) {
  std::size_t kind = law.index();
  mArchive.Choice("kind", kind, {"drag", "spring", "radial", "manyBody", "linear", "noise", "turbulence"});
  if (mArchive.IsLoading()) {
    law = std::array<FieldState::Law, 7>{FieldState::Drag(),      Spring(),
                                         FieldState::Radial(),    FieldState::ManyBody(),
                                         FieldState::Linear(),    FieldState::Noise(),
                                         FieldState::Turbulence()}[kind];
  }
  if (auto* drag = std::get_if<FieldState::Drag>(&law)) {
    mArchive.Number("rate", drag->rate, Ranges::UpTo(Limits::SCALE));
  } else if (auto* spring = std::get_if<Spring>(&law)) {
    Keep(mArchive, "spring", *spring);
  } else if (auto* radial = std::get_if<FieldState::Radial>(&law)) {
    mArchive.Number("acceleration", radial->acceleration, FIELD_ACCELERATION);
  } else if (auto* many = std::get_if<FieldState::ManyBody>(&law)) {
    mArchive.Number("acceleration", many->acceleration, FIELD_ACCELERATION);
    KeepSwarm(many->swarm);
  } else if (auto* linear = std::get_if<FieldState::Linear>(&law)) {
    mArchive.Number("acceleration", linear->acceleration, FIELD_ACCELERATION);
  } else if (auto* noise = std::get_if<FieldState::Noise>(&law)) {
    mArchive.Number("acceleration", noise->acceleration, FIELD_ACCELERATION);
    KeepPattern(mArchive, noise->pattern);
  } else if (auto* turbulence = std::get_if<FieldState::Turbulence>(&law)) {
    mArchive.Number("turnRate", turbulence->turnRate, Ranges::Within(Limits::ANGULAR_SPEED));
    KeepPattern(mArchive, turbulence->pattern);
  }
}

void Keeper::Pass::KeepField(FieldState& field) {
  KeepRegional(field);
  mArchive.Record("law", field.mLaw, [&] { KeepLaw(field.mLaw); });
  mArchive.Number("position", field.position, Ranges::POINT);
  mArchive.Number("strength", field.strength, Ranges::SCALE);
  mArchive.Number("falloff", field.falloff, Ranges::UpTo(Limits::FALLOFF));
  mArchive.Number("coreRadius", field.coreRadius, Ranges::EXTENT);
  mArchive.Flag("enabled", field.enabled);
  mArchive.Flag("steady", field.steady);
  mArchive.Optional("reach", field.mReach, [this](FieldState::Reach& reach) {
    KeepAreaParts(mArchive, reach.area);
    mArchive.Count("groups", reach.groups);
  });
  mArchive.Number("seconds", field.mSeconds, Ranges::NOT_NEGATIVE);
}

void Keeper::Pass::KeepMonitor(MonitorState& monitor) {
  KeepRegional(monitor);
  mArchive.Flag("removing", monitor.removing);
  std::vector<std::pair<BodyId, MonitorState::Whereabouts>> known(monitor.mKnown.begin(), monitor.mKnown.end());
  if (mArchive.IsFile()) {
    std::ranges::sort(known);  // so that equal stages give equal files
  }
  mArchive.Groups("known", known, [this](auto& entry) {
    mArchive.Count("body", entry.first);
    mArchive.Choice("whereabouts", entry.second, {"arriving", "inside", "gone"});
  });
  mArchive.Warm([&] { mArchive.Counts(monitor.mLastOld); });
  if (mArchive.IsLoading()) {
    monitor.mKnown = {known.begin(), known.end()};
    monitor.ListInShape();
  }
}

}  // namespace DaliDynamics::Internal
