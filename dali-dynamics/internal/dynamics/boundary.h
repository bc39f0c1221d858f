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

  /// Moves the walls to where the actor is. It need not be in the simulation, so nothing tells of its changes.
  void Follow();
  /// For a boundary without walls: throws, once for each actor, if that is because the actor has no size.
  void RequireSize();
  std::shared_ptr<const Geometry> MakeGeometry() const;

  /// Null without an actor.
  BodyState* GetBody() const { return mBody.get(); }
  /// Before it is loaded.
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
