#pragma once

#include <dali-dynamics/internal/bullet/body-archive.h>
#include <dali-dynamics/internal/bullet/rigid-body.h>

#include <unordered_map>

namespace DaliDynamics::Internal {

/// A world's bodies, each with its Bullet object.
class BodyStore {
 public:
  explicit BodyStore(Motions& arrays) : motions(arrays) {}

  Body& operator[](BodyIndex body) { return motions.GetBody(body); }
  const Body& operator[](BodyIndex body) const { return motions.GetBody(body); }
  bool IsAwake(BodyIndex body) const { return motions.IsAwake(body); }
  std::size_t CountAwake() const { return motions.Awake().size(); }
  btCollisionObject& ObjectOf(BodyIndex body) const { return *(*this)[body].object; }

  /// Null for a guest.
  const std::shared_ptr<RigidBody>& OwnObjectOf(BodyIndex body) const { return mOwn[static_cast<std::size_t>(body)]; }
  std::shared_ptr<const Geometry> ShareGeometry(BodyIndex body) const;

  /// A proxy's id is its body's index, counted from 1.
  static BodyIndex IndexOf(const btBroadphaseProxy& proxy) { return static_cast<BodyIndex>(proxy.getUid() - 1); }

  /// NONE if it is not in this world.
  BodyIndex Find(const btCollisionObject& object) const;

  /// It also drops repeats.
  void SortById(std::vector<BodyIndex>& bodies) const;

  /// The new body rests, and has yet to be given its object and its geometry.
  Body& Add();
  void SetOwnObject(Body& body, std::shared_ptr<RigidBody> object);
  void SetGuestGeometry(Body& body, std::shared_ptr<const Geometry> geometry);

  /// It rests, and has no pairs or joints.
  void Remove(BodyIndex body);

  /// One that ceases to be awake stops, and must have no contacts that are being solved.
  void SetActivity(Body& body, Activity activity);

  /// Takes on the mass that its settings and its drive give, and all else that acts on it.
  void Refresh(Body& body);

  // These keep to its degrees of freedom, and do not wake it.
  void SetPose(Body& body, const Pose& pose);
  void SetVelocity(Body& body, const Velocity& velocity);
  void AddImpulse(Body& body, const Velocity& impulse);
  void AddForce(const Body& body, const Velocity& wrench);

  /// Writes a body's pose, velocities and activity into its Bullet object.
  void WriteBack(const Body& body) const;

  /// Its activity alone, which leaves what the program may have set there and is yet to be read.
  void WriteActivity(const Body& body) const;

  /// From now on that includes what only Bullet's solvers and the program read.
  void WriteBackInFull();
  bool WritesInFull() const { return mWritesInFull; }

  /// For loading, no body has a pair.
  void Serialize(BodyArchive& bodies);

  void Validate() const;

  Motions& motions;

 private:
  void SerializeMotion(Archive& archive, Body& body);

  std::vector<std::shared_ptr<RigidBody>> mOwn;  // by index
  std::unordered_map<BodyIndex, std::shared_ptr<const Geometry>> mGuestGeometries;
  std::uint32_t mSerialsGiven = 0;
  bool mWritesInFull = false;
};

}  // namespace DaliDynamics::Internal
