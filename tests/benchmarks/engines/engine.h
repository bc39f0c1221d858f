#pragma once

#include <dali-dynamics/public-api/quaternion.h>
#include <dali-dynamics/public-api/vector2.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include "../results.h"

// Lengths are in metres, and y points up.
namespace Benchmarks {

using DaliDynamics::Quaternion;
using DaliDynamics::Vector2;
using DaliDynamics::Vector3;

inline constexpr float FRAME_SECONDS = 1.0F / 60;
inline constexpr float FRICTION = 0.5F;      ///< of every body; a pair uses the product
inline constexpr float FINGER_FORCE = 1000;  ///< N; the most that a peer's mouse joint pulls with
inline constexpr std::size_t SNAPSHOT_SLOTS = 60;
/// What the manuals of Box2D and Box3D advise.
inline constexpr int PEER_SUB_STEPS = 4;

/// Bodies count from 0 in the order in which they were added. No index is used twice.
using BodyIndex = std::size_t;

/// For the peers that keep a pointer for each body.
inline void* ToUserData(BodyIndex body) { return std::bit_cast<void*>(body); }
inline BodyIndex FromUserData(void* data) { return std::bit_cast<BodyIndex>(data); }
/// How a pair's friction and elasticity come from its bodies', in the form that Box2D and Box3D take.
inline float MixByProduct(float first, std::uint64_t /*firstMaterial*/, float second,
                          std::uint64_t /*secondMaterial*/) {
  return first * second;
}

struct Bounds {
  Vector3 low{};
  Vector3 high{};
};

struct WorldSpec {
  bool planar = true;
  bool sleep = true;
  float gravity = 9.81F;
  bool deepPile = false;  ///< bodies will lie dozens deep
  /// Whether it needs what only our engine and Box2D are given here: polygons, compounds, sensors, turned or kinematic
  /// bodies, a boundary, queries or snapshots.
  bool beyondBasics = false;
  bool sensors = false;  ///< whether any body is one
  /// For an engine that has a boundary of its own, in place of the bodies that are marked as its walls.
  std::optional<Bounds> boundary{};
  std::size_t capacity = 0;  ///< how many bodies will ever be added
  int threads = 1;
  bool profile = false;
};

struct BodySpec {
  /// A pill lies along x.
  enum Shape { BALL, BOX, ROUNDED_RECTANGLE, PILL, POLYGON, COMPOUND };
  /// A ball or a box in a compound. Parts do not overlap.
  struct Part {
    Shape shape = BOX;
    Vector3 size{};
    Vector3 position{};
  };

  Shape shape = BOX;
  Vector3 size{0.5F, 0.5F, 0.5F};  ///< of a box about its origin that holds it
  Vector3 position{};
  Quaternion orientation{};
  Vector3 velocity{};
  float cornerRadius = 0;
  float mass = 1;        ///< 0 makes it static
  float elasticity = 0;  ///< a pair uses the product; bodies that meet in 3D must have the same, for Jolt's sake
  bool sleep = true;
  std::uint16_t group = 1;
  std::uint16_t mask = 0xFFFF;
  bool kinematic = false;  ///< with a mass of 0; see Engine::Turn()
  bool sensor = false;
  bool boundaryWall = false;
  std::vector<Vector2> corners{};  ///< of a polygon, which is convex
  std::vector<Part> parts{};       ///< of a compound

  /// Every shape but a polygon and a compound is a box, its core, grown by this radius.
  float Radius() const { return shape == BALL || shape == PILL ? size.y / 2 : cornerRadius; }
  Vector3 CoreHalfSize() const { return size * 0.5F - Vector3(1, 1, 1) * Radius(); }
  /// About z, of a disc or of a rectangle with its corners.
  float PlanarInertia() const { return mass * (size.x * size.x + size.y * size.y) / (shape == BALL ? 16.0F : 12.0F); }
};

struct HingeSpec {
  BodyIndex first = 0;
  BodyIndex second = 0;
  Vector3 pivot{};
};

struct Pose {
  Vector3 position{};
  Quaternion orientation{};

  Vector3 ToLocal(const Vector3& point) const { return orientation.Inverse().Rotate(point - position); }

  /// From the cosine and sine of an angle about z, without trigonometry, which would be charged to the engine.
  static Pose Planar(float x, float y, float cosine, float sine) {
    const float real = cosine >= 0 ? 1 + cosine : sine;
    const float z = cosine >= 0 ? sine : 1 - cosine;
    const float scale = 1 / std::sqrt(real * real + z * z);
    return {{x, y, 0}, {real * scale, 0, 0, z * scale}};
  }
};

/// What an application needs of a physics engine: it steps, hears contacts start and end, and reads back what moved.
class Engine {
 public:
  explicit Engine(const WorldSpec& world) { mPoses.reserve(world.capacity); }
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  void Add(const BodySpec& body) {
    mPoses.push_back({body.position, body.orientation});
    Create(mPoses.size() - 1, body);
  }
  virtual void Remove(BodyIndex body) = 0;
  /// Lets two bodies that have not yet moved turn about a shared point. They do not collide.
  virtual void AddHinge(BodyIndex /*first*/, BodyIndex /*second*/, const Vector3& /*pivot*/) { Refuse("hinges"); }
  /// Puts the one finger down on a body's centre.
  virtual void Grab(BodyIndex /*body*/) { Refuse("finger"); }
  virtual void MoveFinger(const Vector3& /*point*/) { Refuse("finger"); }
  /// Makes a kinematic body reach an orientation in the next step.
  virtual void Turn(BodyIndex /*body*/, const Quaternion& /*orientation*/) { Refuse("kinematic bodies"); }
  /// One frame, with its events and its read-back.
  virtual void Step() = 0;
  /// Shortens the wait before resting bodies sleep. Only for the untimed preparation.
  virtual void HurrySleep() {}

  /// The fraction of the way to the nearest hit. A body that holds the start is passed over.
  virtual std::optional<float> CastRay(const Vector3& /*from*/, const Vector3& /*to*/) { Refuse("queries"); }
  /// Collects the bodies whose shapes overlap the box, and says how many they are.
  virtual std::size_t QueryBox(const Bounds& /*box*/) { Refuse("queries"); }
  /// Records the whole world, in place of the snapshot that had that slot.
  virtual void TakeSnapshot(std::size_t /*slot*/) { Refuse("snapshots"); }

  /// Of the last step, if there was one since the last call and the world is profiled.
  virtual Phases TakePhases() { return {}; }

  virtual float GetSpeed(BodyIndex body) const = 0;
  /// Of the dynamic bodies.
  virtual std::size_t CountAwake() const = 0;
  /// As they were read back.
  const std::vector<Pose>& GetPoses() const { return mPoses; }
  std::size_t GetStarts() const { return mStarts; }
  std::size_t GetEnds() const { return mEnds; }

 protected:
  virtual void Create(BodyIndex index, const BodySpec& body) = 0;
  void ReportPose(BodyIndex body, const Pose& pose) { mPoses[body] = pose; }
  void ReportStarts(std::size_t count) { mStarts += count; }
  void ReportEnds(std::size_t count) { mEnds += count; }
  /// For what only the scenes that an engine declines would ask of it.
  [[noreturn]] static void Refuse(const std::string& what) { throw std::logic_error("this engine has no " + what); }

 private:
  std::vector<Pose> mPoses;
  std::size_t mStarts = 0;
  std::size_t mEnds = 0;
};

/// Each gives null if the engine cannot simulate such a world.
std::unique_ptr<Engine> MakeDaliEngine(const WorldSpec& world);
std::unique_ptr<Engine> MakeBulletEngine(const WorldSpec& world);
/// Each of these is only in a build that found its engine.
std::unique_ptr<Engine> MakeBox2dEngine(const WorldSpec& world);
std::unique_ptr<Engine> MakeBox3dEngine(const WorldSpec& world);
std::unique_ptr<Engine> MakeJoltEngine(const WorldSpec& world);

}  // namespace Benchmarks
