#pragma once

#include "still-layouts.h"

// Scenes that would move for long, or for ever, without a settle time. Their bodies have every default.
namespace DaliDynamics::Testing {

inline int Count(Room& room, int least, int most) {
  return least + static_cast<int>(room.dice.Below(static_cast<std::size_t>(most - least) + 1));
}

inline void TossedBalls(Room& room) {
  const float elasticity = room.dice.OneOf({0.0F, 0.85F, 0.85F, 1.0F});
  for (int left = Count(room, 1, 6); left > 0; --left) {
    room.Toss(Elastic(room.Ball(room.Cell(left * 11), room.dice.Between(10, 70)), elasticity), 2500, 30);
  }
}

inline void MixedPile(Room& room) {
  for (int index = Count(room, 20, 70); index-- > 0;) {
    const Actor actor = room.Add(room.AnyShape(), room.Cell(index), room.dice.OneOf({0.3F, 1.0F, 3.0F}));
    room.Toss(WithFriction(actor, room.dice.OneOf({0.0F, 0.3F, 0.5F, 1.0F})), 500, 5);
  }
}

/// On a hinge, on a rope, or on two ropes side by side.
inline void Sign(Room& room) {
  const float drop = room.dice.Between(60, 350);
  const Vector3 hook(Room::WIDTH / 2, 60, 0);
  const Actor sign = room.Box(hook + Vector3(0, drop + 30, 0), {160, 60, 10}, room.dice.Between(0.5F, 5));
  switch (room.dice.Below(3)) {
    case 0:
      room.Ball(hook, 4, 0).AddHingeJoint(sign, {});
      break;
    case 1:
      sign.AddRopeJoint(hook, drop, {0, -30, 0});
      break;
    default:
      sign.AddRopeJoint(hook - Vector3(60, 0, 0), drop, {-60, -30, 0});
      sign.AddRopeJoint(hook + Vector3(60, 0, 0), drop, {60, -30, 0});
  }
  room.Toss(sign, 700, 4);
}

inline void SwungChain(Room& room) {
  const float angle = room.dice.Between(0, PI);
  const int links = Count(room, 2, 40);
  const float length = room.dice.Between(100, 380) / static_cast<float>(links);
  room.Chain({Room::WIDTH / 2, room.dice.Between(20, 400), 0},
             Vector3(std::cos(angle), std::sin(angle) / 4, 0).Normalized(), links, length);
}

inline void Bubbles(Room& room) {
  room.world.SetGravity({});
  DynamicsField::NewRadial(room.world, {Room::WIDTH / 2, Room::HEIGHT / 2, 0}, room.dice.Between(300, 2000))
      .SetCoreRadius(100);
  const float friction = room.dice.OneOf({0.0F, 0.5F});
  for (int index = Count(room, 1, 35); index-- > 0;) {
    room.Toss(WithFriction(room.Ball(room.Cell(index * 2), room.dice.Between(40, 70)), friction), 300, 3);
  }
}

/// A tree with a few more edges, and no gravity.
inline void SpringGraph(Room& room) {
  room.world.SetGravity({});
  const Spring spring = Spring::FromDuration(room.dice.Between(0.3F, 2), room.dice.OneOf({0.0F, 0.5F, 1.0F}) * 0.99F);
  const int nodes = Count(room, 3, 35);
  for (int index = 0; index < nodes; ++index) {
    const Actor node = room.Ball(room.Cell(index * 2), 24);
    for (int edges = index == 0 ? 0 : Count(room, 1, 2); edges > 0; --edges) {
      node.AddSpringJoint(room.bodies[room.dice.Below(room.bodies.size() - 1)], spring, room.dice.Between(50, 140));
    }
  }
}

inline void DriftingCards(Room& room) {
  room.world.SetGravity({});
  for (int index = Count(room, 1, 20); index-- > 0;) {
    room.Toss(room.Add(DynamicsShape::NewRoundedRectangle({66, 44, 4}, 8), room.Cell(index * 3)), 2000, 10);
  }
}

/// A banner, or a jelly with a few things on it.
inline void Cloth(Room& room) {
  const bool hangs = room.dice.OneIn(2);
  const MeshActor cloth = MeshActor::New(Mesh::NewPlane(160, 120, 6, 5));
  cloth.SetPosition(Room::WIDTH / 2, hangs ? 160 : 500);
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetType(DynamicsBodyConfig::SOFT);
  config.SetStiffness(room.dice.Between(0.3F, 1));
  config.SetShapeConservation(0.5F);
  const DynamicsBody body = cloth.EnableDynamics(config);
  room.stage.Add(cloth);
  body.ConserveShape(!hangs);
  if (hangs) {
    const Actor pole = room.Box({Room::WIDTH / 2, 100, 0}, {180, 6, 6}, 0);
    body.AddAnchor(0, Body(pole), false);
    body.AddAnchor(5, Body(pole), false);
  } else {
    room.Add(room.AnyShape(), {Room::WIDTH / 2 + room.dice.Between(-60, 60), 380, 0});
  }
  body.SetLinearVelocity({room.dice.Between(-400, 400), 0, room.planar ? 0 : room.dice.Between(-400, 400)});
}

inline void CharactersOnRubble(Room& room) {
  room.stage.SetSize({320, Room::HEIGHT});
  for (int index = Count(room, 6, 16); index-- > 0;) {
    room.Toss(room.Add(room.AnyShape(), room.Cell(index / 4 * 10 + index % 4), room.dice.OneOf({1.0F, 5.0F, 20.0F})),
              50, 5);
  }
  StandCharacter(room, {room.dice.Between(30, 140), 240, 0});
  StandCharacter(room, {room.dice.Between(180, 290), 240, 0});
}

/// On a floor that has no end in depth.
inline void Toys(Room& room) {
  for (int index = 0; index < 8; ++index) {
    room.Toss(room.Add(room.AnyShape(), room.Cell(23 + index / 4 * 10 + index % 4)), 600, 10);
  }
}

}  // namespace DaliDynamics::Testing
