#include <dali-dynamics/internal/bullet/queries.h>
#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics {

using Internal::Body;
using Internal::BodyState;
using Internal::Call;
using Internal::GeometryRecipe;
using Internal::Pose;
using Internal::ProbeHit;
using Internal::WorldState;

namespace {

const GeometryRecipe POINT{{}, {DynamicsShape::SPHERE, Vector3::ZERO, 0}, Vector3::ONE};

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
    FindNearby(mWorld->engine, MakeProbe(*mWorld->geometries.Get(recipe), pose), 0, hits);
    std::vector<Actor> actors;
    const Body* last = nullptr;
    for (const ProbeHit& hit : hits) {
      if (std::exchange(last, hit.body) != hit.body) {
        actors.push_back(BodyState::Of(*hit.body).GetActor()->Handle());
      }
    }
    return actors;
  }

  // The first hit on each body, nearest first.
  std::vector<RayHit> Sweep(const GeometryRecipe& recipe, const Pose& from, const Vector3& to) const {
    const Vector3 motion = to - from.centre;
    std::vector<ProbeHit> hits;
    Cast(mWorld->engine, MakeProbe(*mWorld->geometries.Get(recipe), from), motion, 0, hits);
    const bool isRay = recipe == POINT;
    std::vector<RayHit> found;
    for (auto first = hits.begin(); first != hits.end();) {
      const auto end =
          std::find_if(first, hits.end(), [first](const ProbeHit& hit) { return hit.body != first->body; });
      const ProbeHit& hit = *std::min_element(first, end, [](const ProbeHit& one, const ProbeHit& two) {
        return std::pair(one.fraction, one.gap) < std::pair(two.fraction, two.gap);
      });
      if (!isRay || hit.fraction > 0 || (hit.gap >= 0 && hit.normal.Dot(motion) < 0)) {
        Vector3 point = hit.point;
        point.z = mWorld->config.planar ? from.centre.z + motion.z * hit.fraction : point.z;
        found.push_back({BodyState::Of(*hit.body).GetActor()->Handle(), point, hit.normal, hit.fraction});
      }
      first = end;
    }
    std::ranges::stable_sort(found, {}, &RayHit::fraction);
    return found;
  }

 private:
  Internal::Probe MakeProbe(const Internal::Geometry& geometry, Pose pose) const {
    if (mWorld->config.planar) {
      pose.orientation = Internal::TurnAboutZ(pose.orientation);
    }
    return {geometry, pose, mFilter.mask, [this](const Body& body) {
              return (mFilter.sensors || !body.settings.sensor) && (!mFilter.accept || mFilter.accept(body.id));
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
                            const QueryFilter& filter) {
  return Query(call, world, filter).Sweep(POINT, {call.Point("from", from), {}}, call.Point("to", to));
}

GeometryRecipe RecipeOf(const Call& call, DynamicsShape shape) {
  call.Get<Internal::ShapeData>(shape, "shape");
  return {std::move(shape), {}, Vector3::ONE};
}

}  // namespace

std::optional<RayHit> DynamicsWorld::RayCast(const Vector3& from, const Vector3& to, const QueryFilter& filter) const {
  return Nearest(CastRay(Call("DynamicsWorld::RayCast"), *this, from, to, filter));
}

std::vector<RayHit> DynamicsWorld::RayCastAll(const Vector3& from, const Vector3& to, const QueryFilter& filter) const {
  return CastRay(Call("DynamicsWorld::RayCastAll"), *this, from, to, filter);
}

std::optional<RayHit> DynamicsWorld::ShapeCast(DynamicsShape shape, const Vector3& from, const Vector3& to,
                                               const Quaternion& orientation, const QueryFilter& filter) const {
  const Call call("DynamicsWorld::ShapeCast");
  const Pose start{call.Point("from", from), call.Orientation("orientation", orientation)};
  return Nearest(Query(call, *this, filter).Sweep(RecipeOf(call, std::move(shape)), start, call.Point("to", to)));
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
