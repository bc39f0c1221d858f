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

  /// A proxy's id is its body's index plus 1.
  static BodyIndex IndexOf(const btBroadphaseProxy& proxy) { return static_cast<BodyIndex>(proxy.getUid() - 1); }

  /// Returns NONE if the object is not in this world.
  BodyIndex Find(const btCollisionObject& object) const;

  /// Also removes duplicates.
  void SortById(std::vector<BodyIndex>& bodies) const;

  /// The new body is RESTING. The caller must still give it a Bullet object and a geometry.
  Body& Add();
  void SetOwnObject(Body& body, std::shared_ptr<RigidBody> object);
  void SetGuestGeometry(Body& body, std::shared_ptr<const Geometry> geometry);

  /// The body must not be awake, and must have no pairs or joints.
  void Remove(BodyIndex body);

  /// A body that stops being awake loses its velocity. It must have no contacts that are being solved.
  void SetActivity(Body& body, Activity activity);

  /// Recomputes the body's mass from its settings and its drive, and updates its entries in `motions`.
  void Refresh(Body& body);

  // None of these wakes the body. Velocities and torques are restricted to its degrees of freedom.
  void SetPose(Body& body, const Pose& pose);
  void SetVelocity(Body& body, const Velocity& velocity);
  void AddImpulse(Body& body, const Velocity& impulse);
  void AddForce(const Body& body, const Velocity& wrench);

  /// Writes a body's pose, velocities and activity into its Bullet object.
  void WriteBack(const Body& body) const;

  /// Writes only the activity. This preserves any pose or velocity that the program has set on the Bullet object, and
  /// that has not been read yet.
  void WriteActivity(const Body& body) const;

  /// Makes every later WriteBack() also write the state that only Bullet's solvers and the program read, such as the
  /// interpolation transform and the inertia tensor.
  void WriteBackInFull();
  bool WritesInFull() const { return mWritesInFull; }

  /// When loading, no body may have a pair.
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
