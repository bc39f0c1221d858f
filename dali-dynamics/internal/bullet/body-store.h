#pragma once

#include <dali-dynamics/internal/bullet/rigid-body.h>
#include <dali-dynamics/internal/common/slot-array.h>

namespace DaliDynamics::Internal {

/// The place of a pair in the pair cache.
using PairIndex = std::uint32_t;

/// One of a body's pairs.
struct ContactEdge {
  BodyIndex other;
  PairIndex pair;
};

/// What only a kinematic, a jointed or a driven body has.
struct RareLinks {
  std::optional<Pose> ahead;   // where a kinematic body's actor has gone
  std::vector<BodyId> spared;  // by a character, in order
  std::vector<JointIndex> joints;
  Drive drive;
};

/// What a body has that a step seldom needs.
struct BodyLinks {
  RareLinks& EditExtras() { return *(extras ? extras : extras = std::make_unique<RareLinks>()); }
  const Pose* FindAhead() const { return extras && extras->ahead ? &*extras->ahead : nullptr; }
  bool Spares(BodyId other) const { return extras && std::ranges::binary_search(extras->spared, other); }

  boost::container::small_vector<ContactEdge, 2> edges;

  std::unique_ptr<RareLinks> extras;
  std::shared_ptr<const Geometry> geometry;
  std::shared_ptr<RigidBody> own;  // null for a guest
};

/// A world's bodies in one dense array, the awake ones first. A body's index stays the same while its place changes.
class BodyStore {
 public:
  explicit BodyStore(float step) : mStep(step) {}

  Body& operator[](BodyIndex body) { return mBodies[PlaceOf(body)]; }
  const Body& operator[](BodyIndex body) const { return mBodies[PlaceOf(body)]; }
  std::uint32_t PlaceOf(BodyIndex body) const { return mPlaces[static_cast<std::size_t>(body)]; }
  bool IsAwake(BodyIndex body) const { return PlaceOf(body) < mAwakeCount; }
  std::span<Body> All() { return mBodies; }
  std::span<const Body> All() const { return mBodies; }
  std::span<Body> Awake() { return All().first(mAwakeCount); }
  std::span<const Body> Awake() const { return All().first(mAwakeCount); }
  BodyLinks& LinksOf(BodyIndex body) { return mLinks[body]; }
  const BodyLinks& LinksOf(BodyIndex body) const { return mLinks[body]; }
  std::span<const ContactEdge> EdgesOf(BodyIndex body) const {
    return {mLinks[body].edges.data(), mLinks[body].edges.size()};
  }
  std::span<const JointIndex> JointsOf(BodyIndex body) const {
    return mLinks[body].extras ? mLinks[body].extras->joints : std::span<const JointIndex>();
  }
  btTransform GetQueryTransform(BodyIndex index) const;

  btCollisionObject& ObjectOf(BodyIndex body) const { return *mObjects[PlaceOf(body)]; }
  std::span<btCollisionObject*> AwakeObjects() { return std::span(mObjects).first(mAwakeCount); }
  /// A proxy's id is its body's index, counted from 1.
  static BodyIndex IndexOf(const btBroadphaseProxy& proxy) { return static_cast<BodyIndex>(proxy.getUid() - 1); }
  /// NONE if it is not in this world.
  BodyIndex Find(const btCollisionObject& object) const;

  /// It also drops repeats.
  void SortById(std::vector<BodyIndex>& bodies) const;

  /// The new body rests, and has yet to be given its object.
  Body& Add();
  void SetObject(BodyIndex body, btCollisionObject& object) { mObjects[PlaceOf(body)] = &object; }
  /// It rests, and has no pairs or joints.
  void Remove(BodyIndex body);
  /// Moves it to its part of the array.
  void SetActivity(BodyIndex index, Activity activity);

  /// Writes a body's pose, velocities and activity into its Bullet object.
  void WriteBack(const Body& body) const;
  /// Asks for what that will write. The objects lie anywhere, and each write would wait for memory.
  void PrefetchObject(std::size_t place) const {
    if (mBodies[place].role != Role::GUEST) {
      static_cast<const RigidBody*>(mObjects[place])->PrefetchMotion();
    }
  }
  /// Its activity alone, which leaves what the program may have set there and is yet to be read.
  void WriteActivity(const Body& body) const;
  /// From now on that includes what only Bullet's solvers and the program read.
  void WriteBackInFull();

  void Validate() const;

 private:
  friend struct Keeper;

  static constexpr std::uint32_t NO_PLACE = 0xFFFFFFFF;

  void Swap(std::uint32_t one, std::uint32_t two);

  std::vector<Body> mBodies;
  std::vector<btCollisionObject*> mObjects;  // by place
  std::vector<std::uint32_t> mPlaces;        // by index
  SlotArray<BodyLinks, BodyIndex> mLinks;
  std::uint32_t mAwakeCount = 0;
  float mStep;
  bool mWritesInFull = false;
};

}  // namespace DaliDynamics::Internal
