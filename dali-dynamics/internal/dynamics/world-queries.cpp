#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/dynamics/world-state.h>

namespace DaliDynamics {

using Internal::BodyIndex;
using Internal::Call;
using Internal::Geometry;
using Internal::Pose;
using Internal::ProbeHit;
using Internal::WorldState;

namespace {

// The state of one query. It keeps the world alive, since the user's filter may drop the last handle.
class Query {
 public:
  Query(const Call& call, const DynamicsWorld& world, const QueryFilter& filter)
      : mWorld(Share(call.Get<WorldState>(world))), mFilter(filter) {
    if (mWorld->IsOpen()) {
      mWorld->PrepareQueries();
      mReadOnly.emplace(mWorld->GetScene());
    }
  }

  const Geometry& GetDot() const { return mWorld->geometries.GetDot(); }
  bool IsPlanar() const { return mWorld->config.planar; }
  std::shared_ptr<const Geometry> GetGeometry(const Call& call, DynamicsShape shape) const {
    call.Get<Internal::ShapeData>(shape, "shape");
    return mWorld->geometries.Get({std::move(shape), {}, Vector3::ONE});
  }

  std::vector<Actor> Overlap(const Geometry& geometry, const Pose& pose) const {
    Internal::FoundBodies bodies;
    mWorld->engine.FindOverlaps(MakeProbe(geometry, pose), bodies);
    std::vector<Actor> actors;
    actors.reserve(bodies.size());
    for (const BodyIndex body : bodies) {
      actors.push_back(mWorld->owners[body].GetActor()->Handle());
    }
    return actors;
  }

  std::optional<RayHit> SweepToNearest(const Geometry& geometry, const Pose& from, const Vector3& to) const {
    std::optional<ProbeHit> nearest;
    Sweep(geometry, from, to, [&nearest](const ProbeHit& hit) {
      nearest = nearest ? std::min(*nearest, hit, IsNearer) : hit;
      return nearest->fraction;
    });
    return nearest ? std::optional(Describe(*nearest)) : std::nullopt;
  }

  std::vector<RayHit> SweepThroughAll(const Geometry& geometry, const Pose& from, const Vector3& to) const {
    std::vector<ProbeHit> hits;
    Sweep(geometry, from, to, [&hits](const ProbeHit& hit) {
      hits.push_back(hit);
      return 1.0F;
    });
    Sort(hits, IsNearer);
    std::vector<RayHit> found(hits.size());
    std::ranges::transform(hits, found.begin(), [this](const ProbeHit& hit) { return Describe(hit); });
    return found;
  }

 private:
  static bool IsNearer(const ProbeHit& one, const ProbeHit& two) {
    return std::pair(one.fraction, one.id) < std::pair(two.fraction, two.id);
  }

  RayHit Describe(const ProbeHit& hit) const {
    return {mWorld->owners[hit.body].GetActor()->Handle(), hit.point, hit.normal, hit.fraction};
  }

  // Calls `take` with the first hit on each body. `take` returns the fraction beyond which it wants no more hits.
  template <typename Take>
  void Sweep(const Geometry& geometry, const Pose& from, const Vector3& to, const Take& take) const {
    const Vector3 motion = to - from.centre;
    float limit = 1;
    const auto takeFirst = [&](std::span<const ProbeHit> hits) {
      ProbeHit hit =
          std::ranges::min(hits, {}, [](const ProbeHit& each) { return std::pair(each.fraction, each.separation); });
      // A ray does not hit what it starts in.
      if (&geometry != &GetDot() || hit.fraction > 0 || (hit.separation >= 0 && hit.normal.Dot(motion) < 0)) {
        hit.point.z = IsPlanar() ? from.centre.z + motion.z * hit.fraction : hit.point.z;
        limit = take(hit);
      }
      return limit;
    };
    mWorld->engine.CastNearFirst(MakeProbe(geometry, from), motion, std::cref(takeFirst));
  }

  Internal::Probe MakeProbe(const Geometry& geometry, Pose pose) const {
    if (mWorld->config.planar) {
      pose.orientation = Internal::TurnAboutZ(pose.orientation);
    }
    return {geometry, pose, mFilter.mask, [this](BodyIndex index) {
              // An object that user code added through bullet.h has no owner, and so no actor to report.
              const Internal::BodyState* body = mWorld->owners.Find(index);
              return body != nullptr && (mFilter.sensors || !body->settings.sensor) &&
                     (!mFilter.accept || mFilter.accept(body->id));
            }};
  }

  std::shared_ptr<WorldState> mWorld;
  const QueryFilter& mFilter;
  std::optional<Internal::StageContext::ReadOnly> mReadOnly;
};

}  // namespace

std::optional<RayHit> DynamicsWorld::RayCast(const Vector3& from, const Vector3& to, const QueryFilter& filter) const {
  const Call call("DynamicsWorld::RayCast");
  const Query query(call, *this, filter);
  return query.SweepToNearest(query.GetDot(), {call.Point("from", from), {}}, call.Point("to", to));
}

std::vector<RayHit> DynamicsWorld::RayCastAll(const Vector3& from, const Vector3& to, const QueryFilter& filter) const {
  const Call call("DynamicsWorld::RayCastAll");
  const Query query(call, *this, filter);
  return query.SweepThroughAll(query.GetDot(), {call.Point("from", from), {}}, call.Point("to", to));
}

std::optional<RayHit> DynamicsWorld::ShapeCast(DynamicsShape shape, const Vector3& from, const Vector3& to,
                                               const Quaternion& orientation, const QueryFilter& filter) const {
  const Call call("DynamicsWorld::ShapeCast");
  const Pose start{call.Point("from", from), call.Orientation("orientation", orientation)};
  const Query query(call, *this, filter);
  return query.SweepToNearest(*query.GetGeometry(call, std::move(shape)), start, call.Point("to", to));
}

std::vector<Actor> DynamicsWorld::QueryPoint(const Vector3& point, const QueryFilter& filter) const {
  const Call call("DynamicsWorld::QueryPoint");
  const Query query(call, *this, filter);
  return query.Overlap(query.GetDot(), {call.Point("point", point), {}});
}

std::vector<Actor> DynamicsWorld::QueryBox(const Vector3& corner, const Vector3& opposite,
                                           const QueryFilter& filter) const {
  const Call call("DynamicsWorld::QueryBox");
  const Vector3 span = call.Point("opposite", opposite) - call.Point("corner", corner);
  const auto extent = [](float length) { return std::max(std::abs(length), 1e-3F); };
  const Internal::Primitive box{DynamicsShape::CUBE, {extent(span.x), extent(span.y), extent(span.z)}, 0};
  const Query query(call, *this, filter);
  return query.Overlap(Geometry({{}, box, Vector3::ONE}, query.IsPlanar()), {corner + span / 2, {}});
}

std::vector<Actor> DynamicsWorld::QueryShape(DynamicsShape shape, const Vector3& position,
                                             const Quaternion& orientation, const QueryFilter& filter) const {
  const Call call("DynamicsWorld::QueryShape");
  const Pose pose{call.Point("position", position), call.Orientation("orientation", orientation)};
  const Query query(call, *this, filter);
  return query.Overlap(*query.GetGeometry(call, std::move(shape)), pose);
}

}  // namespace DaliDynamics
