#pragma once

#include "room.h"

// Scenes that soon look still, with the world's defaults.
namespace DaliDynamics::Testing {

inline void StandingPost(Room& room) { room.Box({room.dice.Between(100, 700), Room::HEIGHT - 100, 0}, {20, 200, 20}); }

inline void NudgedPost(Room& room) {
  const Actor post = room.Box({room.dice.Between(100, 700), Room::HEIGHT - 60, 0}, {10, 120, 10});
  Body(post).SetAngularVelocity({0, 0, room.dice.Between(0.02F, 0.15F)});
}

inline void RockingCapsule(Room& room) {
  const Actor capsule = room.Add(DynamicsShape::NewCapsule(20, 4), {400, Room::HEIGHT - 22, 0});
  capsule.SetOrientation({Radian(room.dice.Between(0.9F, 1.1F)), Vector3::ZAXIS});
  Body(capsule).SetElasticity(0);
  Body(capsule).SetLinearDamping(0.6F);
  Body(capsule).SetAngularDamping(0.6F);
}

inline void SlipperyPile(Room& room) {
  room.stage.SetSize({320, Room::HEIGHT});
  for (int index = 0; index < 28; ++index) {
    const Vector3 place = room.Cell(index / 4 * 10 + index % 4);
    const float size = room.dice.Between(30, 50);
    const DynamicsBody body =
        Body(room.dice.OneIn(2) ? room.Ball(place, size) : room.Box(place, {size, room.dice.Between(30, 50), size}));
    body.SetFriction(std::sqrt(0.1F));
    body.SetElasticity(0.2F);
    body.SetLinearDamping(0.6F);
    body.SetAngularDamping(0.6F);
  }
}

inline void HangingChain(Room& room) {
  room.world.SetBoundary({});
  room.Chain({room.dice.Between(100, 700), 0, 0}, Vector3::YAXIS, 130, room.dice.Between(4, 20));
}

inline void OverfullBox(Room& room) {
  const float side = room.dice.Between(150, 300);
  room.stage.SetSize({side, side});
  const float diameter = room.dice.Between(40, 60);
  for (int count = 0; static_cast<float>(count) * diameter * diameter * PI / 4 < 1.1F * side * side; ++count) {
    room.Ball({room.dice.Between(0, side), room.dice.Between(0, side), 0}, diameter);
  }
}

inline void PileOfLetters(Room& room) {
  std::vector<Vector2> c;
  for (int step = -10; step <= 10; ++step) {
    const float angle = static_cast<float>(step) * 0.24F;
    c.push_back(Vector2(-std::cos(angle), std::sin(angle)) * 28);
    c.insert(c.begin(), c.back() * 0.6F);
  }
  const std::vector<Vector2> e{{-20, -25}, {20, -25}, {20, -15}, {-10, -15}, {-10, -5}, {12, -5},
                               {12, 5},    {-10, 5},  {-10, 15}, {20, 15},   {20, 25},  {-20, 25}};
  const std::vector<Vector2> z{{-20, -25}, {20, -25}, {20, -15}, {-6, 15}, {20, 15},
                               {20, 25},   {-20, 25}, {-20, 15}, {6, -15}, {-20, -15}};
  room.stage.SetSize({320, Room::HEIGHT});
  for (int index = 0; index < 20; ++index) {
    const Actor letter =
        room.Add(DynamicsShape::NewPolygon(room.dice.OneOf({c, e, z}), 20), room.Cell(index / 4 * 10 + index % 4));
    Turned(letter, room.dice.Between(0, 360));
  }
}

inline void RoundedStack(Room& room) {
  const Vector3 size{room.dice.Between(50, 120), room.dice.Between(30, 55), 60};
  for (int index = 0; index < 10; ++index) {
    room.Add(DynamicsShape::NewRoundedRectangle(size, 8),
             {400 + room.dice.Between(-2, 2), Room::HEIGHT - size.y * (static_cast<float>(index) + 0.5F), 0});
  }
}

inline void StandCharacter(const Room& room, const Vector3& feet) {
  const Actor hero = Actor::New();
  hero.SetSize(30, 60);
  hero.SetPosition(feet - Vector3(0, 31, 0));
  room.stage.Add(hero);
  hero.EnableCharacter(DynamicsCharacterConfig::New()).Walk({});
}

inline void CharacterOnCrates(Room& room) {
  const auto crates = static_cast<int>(1 + room.dice.Below(4));
  const float mass = room.dice.OneOf({1.0F, 5.0F, 20.0F});
  for (int index = 0; index < crates; ++index) {
    room.Box({400 + room.dice.Between(-3, 3), Room::HEIGHT - 25 - 50 * static_cast<float>(index), 0}, {50, 50, 50},
             mass);
  }
  StandCharacter(room, {400 + room.dice.Between(-12, 12), Room::HEIGHT - 50 * static_cast<float>(crates), 0});
}

}  // namespace DaliDynamics::Testing
