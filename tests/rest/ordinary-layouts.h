#pragma once

#include "lively-layouts.h"

// What people build, with any counts and sizes that leave room in the window. Half are exactly symmetric.
namespace DaliDynamics::Testing {

/// Makes shapes of one kind and size.
struct Pieces {
  /// No more of them than cover that share of the window.
  int Count(Room& room, int most, float share) const {
    const auto fitting = static_cast<int>(share * Room::WIDTH * Room::HEIGHT / (size.x * size.y));
    return Testing::Count(room, 2, std::max(2, std::min(most, fitting)));
  }

  Vector3 size;
  DynamicsShape shape;
};

inline Pieces AnyPieces(Room& room, int smallest, int largest) {
  const auto width = static_cast<float>(Count(room, smallest, largest));
  const Vector3 size(width, std::round(width * room.dice.OneOf({1.0F, 0.67F, 0.4F})), width);
  switch (room.dice.Below(4)) {
    case 0:
      return {Vector3::ONE * width, DynamicsShape::NewSphere(width / 2)};
    case 1:
      return {size, DynamicsShape::NewRoundedRectangle(size, size.y / 5)};
    default:
      return {size, DynamicsShape::NewCube(size)};
  }
}

inline Vector3 AnySpot(Room& room) {
  return {static_cast<float>(Count(room, 100, 700)), static_cast<float>(Count(room, 100, 500)), 0};
}

inline Vector3 Flat(const Vector3& vector) { return {vector.x, vector.y, 0}; }

/// Flush tiles on the floor.
inline void Board(Room& room) {
  const auto width = static_cast<float>(Count(room, 12, 70));
  const float height = std::max(12.0F, std::round(width * room.dice.OneOf({1.0F, 1.0F, 0.5F, 1.4F})));
  const int rows = Count(room, 2, static_cast<int>(Room::HEIGHT / height));
  const int columns = Count(room, 1, std::min(static_cast<int>(Room::WIDTH / width), 200 / rows));
  const float left = room.dice.Between(0, Room::WIDTH - static_cast<float>(columns) * width);
  const Vector3 size(width, height, width);
  const DynamicsShape shape =
      room.dice.OneIn(3) ? DynamicsShape::NewRoundedRectangle(size, 2) : DynamicsShape::NewCube(size);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      room.Add(shape, {left + (static_cast<float>(column) + 0.5F) * width,
                       Room::HEIGHT - (static_cast<float>(row) + 0.5F) * height, 0});
    }
  }
}

/// All at once, on one point or near it.
inline void OneSpot(Room& room) {
  const Pieces pieces = AnyPieces(room, 10, 80);
  const Vector3 spot = AnySpot(room);
  const float jitter = room.dice.OneOf({0.0F, 0.0F, 0.5F, 10.0F});
  for (int left = pieces.Count(room, room.dice.OneOf({8, 40, 200}), 0.3F); left > 0; --left) {
    room.Add(pieces.shape, spot + Flat(room.dice.Within(jitter)));
  }
}

/// One after the other, from one point and with one velocity.
inline void Emitter(Room& room) {
  const Pieces pieces = AnyPieces(room, 10, 60);
  const Vector3 spot = AnySpot(room);
  const Vector3 velocity = room.dice.OneOf({Vector3(), Vector3(), Vector3(0, 300, 0), Vector3(200, -300, 0)});
  const float pause = static_cast<float>(room.dice.OneOf({1, 3, 10})) * TICK;
  for (int left = pieces.Count(room, 60, 0.3F); left > 0; --left) {
    room.Run(pause);
    Body(room.Add(pieces.shape, spot)).SetLinearVelocity(velocity);
  }
}

inline void Burst(Room& room) {
  const Pieces pieces = AnyPieces(room, 6, 16);
  const Vector3 spot = AnySpot(room);
  const float nozzle = room.dice.OneOf({0.0F, 5.0F, 15.0F, 40.0F});
  const float speed = room.dice.Between(100, 900);
  for (int left = pieces.Count(room, 400, 0.2F); left > 0; --left) {
    room.Toss(room.Add(pieces.shape, spot + Flat(room.dice.Within(nozzle))), speed, 10);
  }
}

inline Actor Ramp(Room& room, const Vector3& centre, float length, float degrees) {
  return Turned(room.Box(centre, {length, 8, 400}, 0), degrees);
}

inline void Slope(Room& room) {
  Ramp(room, {Room::WIDTH / 2, 300, 0}, 650, room.dice.Between(2, 20));
  for (int index = Count(room, 1, 4); index-- > 0;) {
    const Actor ball = room.Ball({150 + 60 * static_cast<float>(index), 100, 0}, room.dice.Between(10, 50));
    Body(ball).SetLinearVelocity({room.dice.OneOf({0.0F, -100.0F, 100.0F}), 0, 0});
  }
}

inline void MarbleRun(Room& room) {
  const float degrees = room.dice.Between(2, 5);
  for (int level = Count(room, 2, 5); level-- > 0;) {
    const float side = level % 2 == 0 ? -1 : 1;
    Ramp(room, {Room::WIDTH / 2 + side * 70, 100 + 100 * static_cast<float>(level), 0}, 660, -side * degrees);
  }
  for (int index = Count(room, 1, 5); index-- > 0;) {
    room.Ball({60 + 40 * static_cast<float>(index), 25, 0}, room.dice.Between(10, 30));
  }
}

inline std::vector<Vector2> Circle(const Vector2& centre, float radius, int corners) {
  std::vector<Vector2> ring;
  for (int corner = 0; corner < corners; ++corner) {
    const float angle = 2 * PI * static_cast<float>(corner) / static_cast<float>(corners);
    ring.push_back(centre + Vector2(std::cos(angle), std::sin(angle)) * radius);
  }
  return ring;
}

/// As a disc's pixels have it, in steps of 1 px.
inline DynamicsShape StaircaseDisc(float radius) {
  std::vector<Vector2> ring;
  for (const Vector2& exact : Circle({}, radius, static_cast<int>(20 * radius))) {
    const Vector2 corner(std::round(exact.x), std::round(exact.y));
    if (!ring.empty() && corner.x != ring.back().x && corner.y != ring.back().y) {
      ring.emplace_back(corner.x, ring.back().y);
    }
    if (ring.empty() || (corner != ring.back() && corner != ring.front())) {
      ring.push_back(corner);
    }
  }
  return DynamicsShape::NewOutline({ring}, 2 * radius);
}

inline DynamicsShape HoledDisc(float radius, float offCentre) {
  return DynamicsShape::NewOutline({Circle({}, radius, 96), Circle({offCentre, 0}, radius / 3, 48)}, 2 * radius,
                                   DynamicsShape::EVEN_ODD);
}

inline DynamicsShape Star(float radius, int tips) {
  std::vector<Vector2> ring = Circle({}, radius, 2 * tips);
  for (std::size_t inner = 1; inner < ring.size(); inner += 2) {
    ring[inner] = ring[inner] / 2;
  }
  return DynamicsShape::NewOutline({ring}, radius);
}

inline void Outlines(Room& room) {
  const auto radius = static_cast<float>(Count(room, 12, 30));
  const std::size_t kind = room.dice.Below(3);
  const DynamicsShape shape = kind == 0   ? StaircaseDisc(radius)
                              : kind == 1 ? HoledDisc(radius, radius * room.dice.Between(0.1F, 0.5F))
                                          : Star(radius, Count(room, 3, 7));
  for (int index = Count(room, 1, room.planar ? 20 : 4); index-- > 0;) {
    room.Toss(room.Add(shape, room.Cell(2 * index)), 300, 4);
  }
}

/// Short linkages that are made on top of each other.
inline void Linkages(Room& room) {
  const Vector3 spot = AnySpot(room);
  const float jitter = room.dice.OneOf({0.0F, 10.0F, 60.0F});
  const Vector3 size(room.dice.Between(20, 45), room.dice.Between(12, 30), 30);
  for (int left = Count(room, 2, 6); left > 0; --left) {
    Actor last = room.Box(spot + Flat(room.dice.Within(jitter)) - Vector3(size.x, 0, 0), size);
    for (int links = Count(room, 0, 2); links > 0; --links) {
      const Actor next = room.Box(PositionOf(last) + Vector3(size.x, 0, 0), size);
      last.AddHingeJoint(next, {size.x / 2, 0, 0});
      last = next;
    }
  }
}

/// Weightless bodies on one point, or on a line through it, which a field draws to that point.
inline void Attractor(Room& room) {
  room.world.SetGravity({});
  const Vector3 centre(Room::WIDTH / 2, Room::HEIGHT / 2, 0);
  if (room.dice.OneIn(2)) {
    DynamicsField::NewRadial(room.world, centre, room.dice.Between(300, 2000)).SetCoreRadius(100);
  } else {
    DynamicsField::NewSpring(room.world, centre, Spring::FromDuration(room.dice.Between(0.8F, 2)));
  }
  const Pieces pieces = AnyPieces(room, 20, 70);
  const int count = pieces.Count(room, 40, 0.25F);
  const Vector3 step =
      room.dice.OneOf({Vector3(), Vector3::XAXIS, Vector3::YAXIS}) * std::floor(500.0F / static_cast<float>(count));
  for (int index = 0; index < count; ++index) {
    room.Add(pieces.shape, centre + step * (static_cast<float>(index) - static_cast<float>(count - 1) / 2));
  }
}

}  // namespace DaliDynamics::Testing
