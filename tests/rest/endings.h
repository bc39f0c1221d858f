#pragma once

#include "room.h"

// Measures of how a scene has ended.
namespace DaliDynamics::Testing {

/// The px by which any body lies in another, as Bullet's own algorithms find it.
inline float MeasureDeepestOverlap(const Room& room) {
  struct Deepest : btCollisionWorld::ContactResultCallback {
    btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* one, int /*partOfOne*/,
                             int /*indexInOne*/, const btCollisionObjectWrapper* two, int /*partOfTwo*/,
                             int /*indexInTwo*/) override {
      const Actor a = Bullet::FindActor(*one->getCollisionObject());
      const Actor b = Bullet::FindActor(*two->getCollisionObject());
      if (a.GetDynamicsBody() && b.GetDynamicsBody() && !a.GetDynamicsJoint(b)) {
        depth = std::max(depth, -point.getDistance());
      }
      return 0;
    }
    float depth = 0;
  } deepest;
  for (const Actor& actor : room.bodies) {
    Bullet::GetWorld(room.world).contactTest(&Bullet::GetBody(Body(actor)), deepest);
  }
  return deepest.depth;
}

/// The px that any body moves once all are woken, without a settle time.
inline float MeasureWayWhenWoken(const Room& room) {
  const std::vector<Vector3> places = room.GetPlaces();
  room.world.SetSettleTime(0);
  for (const Actor& actor : room.bodies) {
    Body(actor).WakeUp();
  }
  room.TimeToIdle(3);
  return room.MeasureWayFrom(places);
}

inline bool AreAllInside(const Room& room) {
  return std::ranges::all_of(room.GetPlaces(), [](const Vector3& place) {
    return place.x > 0 && place.x < Room::WIDTH && place.y > 0 && place.y < Room::HEIGHT;
  });
}

}  // namespace DaliDynamics::Testing
