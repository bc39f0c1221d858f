#include <dali-dynamics/internal/dynamics/boundary.h>
#include <dali-dynamics/internal/dynamics/world-state.h>
#include <dali-dynamics/internal/scene/stage-archive.h>
#include <dali-dynamics/public-api/message.h>

#include <climits>

namespace DaliDynamics::Internal {

void Boundary::Set(Actor actor, const BoundarySettings& settings) {
  if (actor != mActor) {
    if (mBody) {
      mBody->Leave();
    }
    mBody = actor ? std::make_shared<BodyState>(BodyConfigState(), Attachment::Kind::OTHER) : nullptr;
    mRefusedSize = false;
  }
  mSettings = settings;
  mHalf = {};
  if (mBody) {
    BodySettings& own = mBody->settings;
    const CollisionFilter filter{settings.collisionGroup, settings.collisionMask, settings.collisionGroupIndex};
    const bool changed =
        own.filter != filter || own.elasticity != settings.elasticity || own.friction != settings.friction;
    own.mass = 0;
    own.filter = filter;
    own.elasticity = settings.elasticity;
    own.friction = settings.friction;
    if (changed && mBody->IsInWorld()) {
      mWorld.engine.Configure(mBody->GetIndex(), own);
    }
  }
  std::swap(mActor, actor);
}

Boundary::Walls Boundary::MakeWalls(const Vector3& half) const {
  const bool planar = mWorld.engine.GetSettings().planar;
  Walls walls;
  const auto add = [&](bool closed, const Vector3& outward) {
    Vector3 point = mFrame.Apply(outward * half);
    Vector3 normal = mFrame.orientation.Rotate((-outward * mFrame.scale).Normalized());
    if (planar) {
      point.z = normal.z = 0;
    }
    if (closed && normal.LengthSquared() > 1e-6F && point.Length() < 4 * Limits::COORDINATE) {
      walls.push_back({point, normal.Normalized()});
    }
  };
  add(mSettings.left, -Vector3::XAXIS);
  add(mSettings.right, Vector3::XAXIS);
  add(mSettings.top, -Vector3::YAXIS);
  add(mSettings.bottom, Vector3::YAXIS);
  return walls;
}

void Boundary::Follow() {
  Node* actor = Peek<Node>(mActor);
  if (actor == nullptr) {
    return;
  }
  if (actor->GetScene() != &mWorld.GetScene()) {
    mBody->Leave();
    return;
  }
  const Transform frame = actor->GetSimulationTransform();
  const Vector3 half = actor->Size().Get() / 2;
  // A window that is minimised to zero size keeps its previous walls, so that its bodies are not squeezed together.
  if (!(std::abs(half.x * frame.scale.x) > 0 && std::abs(half.y * frame.scale.y) > 0)) {
    return;
  }
  if (HasBody() && half == mHalf && frame.position == mFrame.position && frame.orientation == mFrame.orientation &&
      frame.scale == mFrame.scale) {
    return;
  }
  mFrame = frame;
  mHalf = half;
  const Walls walls = MakeWalls(half);
  if (HasBody() && walls == mWalls) {
    return;
  }
  mWalls = walls;
  if (HasBody()) {
    mWorld.engine.Place(mBody->GetIndex(), {}, MakeGeometry());
  } else {
    mBody->Join(mWorld, *actor);
    mBody->EnterEngine({}, MakeGeometry());
  }
}

void Boundary::RequireSize() {
  Node* actor = Peek<Node>(mActor);
  if (actor == nullptr || actor->GetScene() != &mWorld.GetScene()) {
    return;
  }
  const Vector3 size = actor->Size().Get();
  if ((size.x == 0 || size.y == 0) && !std::exchange(mRefusedSize, true)) {
    Call("DynamicsWorld::SetBoundary")
        .Refuse(Concat("bodies are moving, but the boundary is ", size.x, " by ", size.y,
                       " px and so has no walls; call SetSize on the stage or on the boundary's actor"));
  }
}

std::shared_ptr<const Geometry> Boundary::MakeGeometry() const {
  return std::make_shared<const Geometry>(std::span<const Wall>(mWalls.data(), mWalls.size()));
}

void Boundary::AdoptBody(std::shared_ptr<BodyState> body) {
  if (body != mBody) {
    Set({}, {});
    mBody = std::move(body);
  }
}

void Boundary::Serialize(StageArchive& archive) {
  mHalf = {};
  archive.Group("boundary", [&] {
    archive.ActorLink("actor", mActor);
    archive.Require(!mActor || mBody, "actor", "has no walls");
    if (archive.IsReadingFile() && mBody && !mActor) {
      mActor = Actor::New();  // replaces an actor that was off the stage, and so was not saved
    }
    archive.Flag("left", mSettings.left);
    archive.Flag("right", mSettings.right);
    archive.Flag("top", mSettings.top);
    archive.Flag("bottom", mSettings.bottom);
    archive.Number("elasticity", mSettings.elasticity, Ranges::SHARE);
    archive.Number("friction", mSettings.friction, Ranges::SHARE);
    archive.Count("group", mSettings.collisionGroup);
    archive.Count("mask", mSettings.collisionMask);
    archive.Integer("index", mSettings.collisionGroupIndex, INT_MIN, INT_MAX);
    Internal::Serialize(archive, "frame", mFrame);
    std::vector<Wall> walls(mWalls.begin(), mWalls.end());
    archive.Groups("walls", walls, [&](Wall& wall) {
      archive.Number("point", wall.point, Ranges::PLACE);
      archive.Direction("normal", wall.normal);
      archive.Require(wall.normal != Vector3::ZERO, "normal", "is missing");
    });
    archive.Require(walls.size() <= Walls::static_capacity, "walls", "are more than four");
    mWalls.assign(walls.begin(), walls.end());
  });
}

}  // namespace DaliDynamics::Internal
