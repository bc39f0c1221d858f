#pragma once

#include <dali-dynamics/internal/dynamics/body-state.h>
#include <dali-dynamics/public-api/dynamics-boundary.h>

#include <boost/container/static_vector.hpp>

namespace DaliDynamics::Internal {

/// The walls around an actor's rectangle: one static body, which exists while that actor is on the world's stage.
class Boundary {
 public:
  explicit Boundary(WorldState& world) : mWorld(world) {}

  /// An empty handle removes the walls.
  void Set(Actor actor, const BoundarySettings& settings);
  const Actor& GetActor() const { return mActor; }
  const BoundarySettings& GetSettings() const { return mSettings; }
  /// From the actor's own space to simulation space.
  const Transform& GetFrame() const { return mFrame; }
  bool HasBody() const { return mBody && mBody->GetWorld() != nullptr; }

  /// Moves the walls to where the actor is. This has to poll, because the actor need not be in the simulation, and then
  /// nothing reports its changes.
  void Follow();
  /// Call when the boundary has no walls. Throws if the cause is that the actor has no size, but only once per actor.
  void RequireSize();
  std::shared_ptr<const Geometry> MakeGeometry() const;

  /// Null without an actor.
  BodyState* GetBody() const { return mBody.get(); }
  /// Sets the body that holds the walls, before the boundary's state is loaded.
  void AdoptBody(std::shared_ptr<BodyState> body);
  void Serialize(StageArchive& archive);

 private:
  using Walls = boost::container::static_vector<Wall, 4>;

  Walls MakeWalls(const Vector3& half) const;

  WorldState& mWorld;
  Actor mActor;
  BoundarySettings mSettings;
  std::shared_ptr<BodyState> mBody;
  Transform mFrame;
  Vector3 mHalf;  // the half size that the walls were made for; 0 if they must be made again
  Walls mWalls;
  bool mRefusedSize = false;
};

}  // namespace DaliDynamics::Internal
