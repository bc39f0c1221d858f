#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics {

using Internal::BodyIndex;
using Internal::Call;
using Internal::GeometryRecipe;
using Internal::Pose;
using Internal::ProbeHit;
using Internal::WorldState;

namespace {

const GeometryRecipe POINT{{}, {DynamicsShape::SPHERE, Vector3::ZERO, 0}, Vector3::ONE};

enum class Wanted : std::uint8_t { NEAREST, ALL };

// One query. It holds its world, since the user's filter may drop the last handle.
class Query {
 public:
  Query(const Call& call, const DynamicsWorld& world, const QueryFilter& filter)
      : mWorld(Share(call.Get<WorldState>(world))), mFilter(filter) {
    if (mWorld->IsOpen()) {
      mWorld->PrepareQueries();
      mReadOnly.emplace(mWorld->GetScene());
    }
  }

  std::vector<Actor> Overlap(const GeometryRecipe& recipe, const Pose& pose) const {
    std::vector<ProbeHit> hits;
    mWorld->engine.FindOverlaps(MakeProbe(*mWorld->geometries.Get(recipe), pose), hits);
    std::vector<Actor> actors;
    BodyIndex last = BodyIndex::NONE;
    for (const ProbeHit& hit : hits) {
      if (std::exchange(last, hit.body) != hit.body) {
        actors.push_back(mWorld->owners[hit.body].GetActor()->Handle());
      }
    }
    return actors;
  }

  // The first hit on each body, nearest first and then by body id. Only the first is sure if only that is wanted.
  std::vector<RayHit> Sweep(const GeometryRecipe& recipe, const Pose& from, const Vector3& to, Wanted wanted) const {
    const Vector3 motion = to - from.centre;
    const bool isRay = recipe == POINT;
    std::vector<ProbeHit> firsts;
    float limit = 1;
    mWorld->engine.CastNearFirst(
        MakeProbe(*mWorld->geometries.Get(recipe), from), motion, [&](std::span<const ProbeHit> hits) {
          const ProbeHit& hit = *std::ranges::min_element(
              hits, {}, [](const ProbeHit& each) { return std::pair(each.fraction, each.separation); });
          if (!isRay || hit.fraction > 0 || (hit.separation >= 0 && hit.normal.Dot(motion) < 0)) {
            firsts.push_back(hit);
            limit = wanted == Wanted::NEAREST ? std::min(limit, hit.fraction) : 1;
          }
          return limit;
        });
    std::ranges::sort(firsts, {}, [](const ProbeHit& hit) { return std::pair(hit.fraction, hit.id); });

    std::vector<RayHit> found;
    for (ProbeHit& hit : firsts) {
      hit.point.z = mWorld->config.planar ? from.centre.z + motion.z * hit.fraction : hit.point.z;
      found.push_back({mWorld->owners[hit.body].GetActor()->Handle(), hit.point, hit.normal, hit.fraction});
    }
    return found;
  }

 private:
  Internal::Probe MakeProbe(const Internal::Geometry& geometry, Pose pose) const {
    if (mWorld->config.planar) {
      pose.orientation = Internal::TurnAboutZ(pose.orientation);
    }
    return {geometry, pose, mFilter.mask, [this](BodyIndex index) {
              const Internal::BodyState* body = mWorld->owners.Find(index);  // a guest has no actor to name
              return body != nullptr && (mFilter.sensors || !body->settings.sensor) &&
                     (!mFilter.accept || mFilter.accept(body->id));
            }};
  }

  std::shared_ptr<WorldState> mWorld;
  const QueryFilter& mFilter;
  std::optional<Internal::StageContext::ReadOnly> mReadOnly;
};

std::optional<RayHit> Nearest(std::vector<RayHit> hits) {
  return hits.empty() ? std::nullopt : std::optional(std::move(hits.front()));
}

std::vector<RayHit> CastRay(const Call& call, const DynamicsWorld& world, const Vector3& from, const Vector3& to,
                            const QueryFilter& filter, Wanted wanted) {
  return Query(call, world, filter).Sweep(POINT, {call.Point("from", from), {}}, call.Point("to", to), wanted);
}

GeometryRecipe RecipeOf(const Call& call, DynamicsShape shape) {
  call.Get<Internal::ShapeData>(shape, "shape");
  return {std::move(shape), {}, Vector3::ONE};
}

}  // namespace

std::optional<RayHit> DynamicsWorld::RayCast(const Vector3& from, const Vector3& to, const QueryFilter& filter) const {
  return Nearest(CastRay(Call("DynamicsWorld::RayCast"), *this, from, to, filter, Wanted::NEAREST));
}

std::vector<RayHit> DynamicsWorld::RayCastAll(const Vector3& from, const Vector3& to, const QueryFilter& filter) const {
  return CastRay(Call("DynamicsWorld::RayCastAll"), *this, from, to, filter, Wanted::ALL);
}

std::optional<RayHit> DynamicsWorld::ShapeCast(DynamicsShape shape, const Vector3& from, const Vector3& to,
                                               const Quaternion& orientation, const QueryFilter& filter) const {
  const Call call("DynamicsWorld::ShapeCast");
  const Pose start{call.Point("from", from), call.Orientation("orientation", orientation)};
  return Nearest(
      Query(call, *this, filter).Sweep(RecipeOf(call, std::move(shape)), start, call.Point("to", to), Wanted::NEAREST));
}

std::vector<Actor> DynamicsWorld::QueryPoint(const Vector3& point, const QueryFilter& filter) const {
  const Call call("DynamicsWorld::QueryPoint");
  return Query(call, *this, filter).Overlap(POINT, {call.Point("point", point), {}});
}

std::vector<Actor> DynamicsWorld::QueryBox(const Vector3& corner, const Vector3& opposite,
                                           const QueryFilter& filter) const {
  const Call call("DynamicsWorld::QueryBox");
  const Vector3 span = call.Point("opposite", opposite) - call.Point("corner", corner);
  const auto extent = [](float length) { return std::max(std::abs(length), 1e-3F); };
  const GeometryRecipe box{
      {}, {DynamicsShape::CUBE, {extent(span.x), extent(span.y), extent(span.z)}, 0}, Vector3::ONE};
  return Query(call, *this, filter).Overlap(box, {corner + span / 2, {}});
}

std::vector<Actor> DynamicsWorld::QueryShape(DynamicsShape shape, const Vector3& position,
                                             const Quaternion& orientation, const QueryFilter& filter) const {
  const Call call("DynamicsWorld::QueryShape");
  const Pose pose{call.Point("position", position), call.Orientation("orientation", orientation)};
  return Query(call, *this, filter).Overlap(RecipeOf(call, std::move(shape)), pose);
}

}  // namespace DaliDynamics
