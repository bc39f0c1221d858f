#include <dali-dynamics/internal/behaviors/area.h>
#include <dali-dynamics/internal/behaviors/behavior-service.h>
#include <dali-dynamics/internal/behaviors/spaces.h>
#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/dynamics/dynamics-service.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

namespace DaliDynamics::Internal {

std::optional<Area> Area::Locate(const Region& region, const Scene& scene) {
  Area area{{Vector3(region.center), {}}, {}, region.margin, region.inverted};
  if (region.shape == Region::EVERYWHERE) {
    area.margin = UNBOUNDED;
  } else if (region.shape == Region::RECTANGLE) {
    area.half = region.size / 2;
  } else if (region.shape == Region::ACTOR) {
    const Actor actor = region.actor.GetHandle();
    const Node* node = Peek<Node>(actor);
    if (node == nullptr || node->GetScene() != &scene) {
      return std::nullopt;
    }
    const Transform place = node->GetSimulationTransform();
    area.pose = {WithinLimits(place.position), TurnAboutZ(place.orientation)};
    area.half = WithinLimits(GetHalfBounds(*node, {{}, {}, place.scale})).GetVectorXY();
    if (area.half.x == 0 || area.half.y == 0) {
      return std::nullopt;
    }
  }
  return area;
}

float Area::GetDistance(const Vector3& point) const {
  const Vector3 own = pose.orientation.Inverse().Rotate(point - pose.centre);
  const Vector2 past(std::abs(own.x) - half.x, std::abs(own.y) - half.y);
  const float distance = Vector2(std::max(past.x, 0.0F), std::max(past.y, 0.0F)).Length() +
                         std::min(std::max(past.x, past.y), 0.0F) - margin;
  return inverted ? -distance : distance;
}

bool Area::FindBodies(const Engine& engine, std::uint32_t groups, std::vector<BodyIndex>& found,
                      std::size_t most) const {
  std::size_t looks = 0;
  const auto reaches = [&](const Box& box) {
    return ++looks <= most && GetDistance(FromBullet(box.Center())) <= box.Extents().length();
  };
  engine.FindBodies(groups, std::cref(reaches), found);
  return looks <= most;
}

void Area::ListAwakeCandidates(const Engine& engine, std::uint32_t groups, std::vector<BodyIndex>& found) const {
  const Motions& motions = engine.GetMotions();
  found.clear();
  if (!inverted && margin < UNBOUNDED && FindBodies(engine, groups, found, motions.Awake().size())) {
    std::erase_if(found, [&motions](BodyIndex body) { return !motions.IsAwake(body); });
    Sort(found, {}, [&motions](BodyIndex body) { return motions.SlotOf(body); });
    return;
  }
  found.clear();
  std::ranges::transform(motions.Awake(), std::back_inserter(found), &AwakeBody::index);
}

void RegionalBehavior::Join(const Call& call, const DynamicsWorld& world) {
  mWorld = Share(call.Get<WorldState>(world, "world"));
  if (mWorld.lock()->IsOpen()) {
    Enlist(mWorld.lock()->GetScene());
    NoteChange();
  }
}

void RegionalBehavior::Remove() {
  Delist();
  mWorld.reset();
}

void RegionalBehavior::Observe(float /*seconds*/) {
  if (mRegion.shape == Region::ACTOR && !mArea && !mRegion.actor.GetHandle() && GetWorld() != nullptr) {
    GetEnlistedScene()->Use<BehaviorService>().Introduce(*this);
    Delist();
  }
}

WorldState* RegionalBehavior::GetWorld() const {
  WorldState* world = mWorld.lock().get();
  return world != nullptr && world->IsOpen() && GetEnlistedScene() != nullptr ? world : nullptr;
}

void RegionalBehavior::SetRegion(const Call& call, const Region& region) {
  call.Integer("region.shape", region.shape, Region::EVERYWHERE, Region::ACTOR);
  call.Point("region.center", Vector3(region.center));
  call.InRange("region.size", Vector3(region.size), 0, 2 * Limits::COORDINATE);
  call.Length(region.shape == Region::CIRCLE ? "the region's radius" : "region.margin", region.margin);
  if (region.shape == Region::ACTOR) {
    call.Get<Node>(region.actor.GetHandle(), "region.actor");
  }
  mRegion = region;
  if (const auto world = mWorld.lock(); world && world->IsOpen()) {
    Enlist(world->GetScene());
  }
  NoteChange();
}

void RegionalBehavior::NoteChange() {
  mChanged = true;
  if (const WorldState* world = GetWorld()) {
    world->RequestFrame();
  }
}

bool RegionalBehavior::NeedsFrames() const { return mChanged || Area::Locate(mRegion, *GetEnlistedScene()) != mArea; }

bool RegionalBehavior::TakeChange() {
  const std::optional<Area> area = Area::Locate(mRegion, *GetEnlistedScene());
  const bool moved = std::exchange(mArea, area) != area;
  return std::exchange(mChanged, false) || moved;
}

void RegionalBehavior::OnWorldRetired() {
  if (GetWorld() == nullptr) {
    Remove();
  }
}

void Area::Serialize(Archive& archive) {
  Internal::Serialize(archive, "pose", pose);
  archive.Number("half", half, Ranges::POINT);
  archive.Number("margin", margin, Ranges::UpTo(UNBOUNDED));
  archive.Flag("inverted", inverted);
}

void RegionalBehavior::Serialize(StageArchive& archive) {
  archive.Record("region", mRegion, [&] {
    archive.Choice("shape", mRegion.shape, {"everywhere", "circle", "rectangle", "actor"});
    archive.Number("center", mRegion.center, Ranges::POINT);
    archive.Number("size", mRegion.size, Ranges::UpTo(2.0 * Limits::COORDINATE));
    archive.Number("margin", mRegion.margin, Ranges::LENGTH);
    Actor actor = mRegion.actor.GetHandle();
    archive.ActorLink("actor", actor);
    mRegion.actor = WeakHandle(actor);
    archive.Flag("inverted", mRegion.inverted);
  });
  archive.Count("groups", groups);
  archive.Optional("area", mArea, [&](Area& area) { area.Serialize(archive); });
  archive.Flag("changed", mChanged);
  if (archive.IsLoading()) {
    mWorld = Share(*FindWorld(archive.scene));
  }
}

}  // namespace DaliDynamics::Internal
