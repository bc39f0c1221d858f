#pragma once

#include <dali-dynamics/internal/character/arbiter.h>
#include <dali-dynamics/internal/character/contact-plane.h>

namespace DaliDynamics::Internal {

/// When an update runs, relative to the tick's simulation of bodies. In every case the character ends up in step with
/// the bodies as the frame will show them.
enum class UpdateTime : std::uint8_t { BEFORE_BODIES, AFTER_BODIES, BETWEEN_FRAMES };

/// The one-way part that a character is dropping through. One-way parts level with it let the character through too.
struct Drop {
  CharacterContactKey key;
  Vector3 point;  // in simulation space
  Vector3 normal;
};

/// What lies around a character during one update, and the questions that its movement asks about it.
class Surroundings {
 public:
  struct Obstacle {
    Box bounds;
    std::uint32_t neighbour;
    std::uint32_t part;
  };
  /// Buffers that are kept between updates, so that an update allocates nothing.
  struct Scratch {
    std::vector<BodyIndex> found;
    std::vector<Neighbour> neighbours;
    std::vector<Obstacle> obstacles;
    Convex point;  // for rays
  };
  struct Outlook {
    Vector3 origin;
    float seconds = 0;
    UpdateTime time = UpdateTime::BETWEEN_FRAMES;
    bool foresees = false;  // for BEFORE_BODIES: whether to use the poses in which the tick will leave bodies
    std::optional<Drop> drop;
  };
  struct Hit {
    ContactPlane contactPlane;  // with its separation where the sweep began
    float fraction;             // at which that separation closes
  };

  Surroundings(BodyState& self, const Stature& stature, const Outlook& outlook, Arbiter& arbiter, Scratch& scratch);

  // Finding the neighbours: surroundings.cpp.
  /// Gathers the obstacles along a whole move, which saves a search for each piece of it.
  void Expect(const Vector3& at, const Vector3& motion);
  const Outlook& GetOutlook() const { return mOutlook; }
  std::span<const Neighbour> GetNeighbours() const { return mScratch.neighbours; }
  const Neighbour& GetNeighbour(const ContactPlane& contactPlane) const {
    return mScratch.neighbours[contactPlane.neighbour];
  }
  /// Waking any body may invalidate the reference.
  const Body& GetBody(const Neighbour& neighbour) const { return mEngine.GetBody(neighbour.index); }
  const Convex& GetPart(const ContactPlane& contactPlane) const;
  /// The index of a body among the neighbours. The body is added if need be, however far away it is.
  std::optional<std::uint32_t> FindNeighbour(BodyId id);
  const BodyVelocity& GetAdjustedVelocity(std::uint32_t neighbour);
  CharacterContactKey GetKey(const ContactPlane& contactPlane) const;
  CharacterContact Describe(const ContactPlane& contactPlane);
  bool WasTouching(const ContactPlane& contactPlane) const { return mArbiter.WasTouching(GetKey(contactPlane)); }
  CharacterContactSettings Report(const ContactPlane& contactPlane) { return mArbiter.Report(Describe(contactPlane)); }
  /// Whether this update found the part that the character is dropping through to be near.
  bool IsDropUnderWay() const { return mDropIsNear; }

  // Collision queries for the character's shape: surroundings-shapes.cpp.
  /// The solid parts within reach.
  ContactPlanes FindSolids(const Vector3& at, float reach);
  /// The solid parts that the character touches as the update begins, and those that have run into it. The plane of
  /// such a part is on the side from which it came.
  ContactPlanes FindArrivals();
  /// Adds the sensors that the character touches at the end of a move or, with `crossed`, entered anywhere on the way.
  void FindSensors(const Vector3& from, const Vector3& to, bool crossed, ContactPlanes& found);
  /// The first solid part in the way, ignoring parts from which `planes` already keep the character.
  std::optional<Hit> Cast(const Vector3& from, const Vector3& motion, const ContactPlanes& planes);
  /// The shortest move, of at most `longest` px, that leaves the fixed bodies that `planes` show an overlap with, and
  /// passes through no other fixed body.
  std::optional<Vector3> FindWayOut(const ContactPlanes& planes, float longest);
  /// Whether a move would take the character into the plane's part, rather than graze it.
  bool WouldEnter(const ContactPlane& contactPlane, const Vector3& from, const Vector3& motion) const;
  /// The normal where a line first meets something solid; ZERO if it starts inside.
  std::optional<Vector3> CastRay(const Vector3& from, const Vector3& motion);
  /// How far a part reaches in a direction.
  float GetExtent(const ContactPlane& contactPlane, const Vector3& direction) const;
  /// Whether `ghost` is a ghost collision at a seam: its part lies wholly behind the plane of `surface`, and the
  /// reverse is not true.
  bool Hides(const ContactPlane& surface, const ContactPlane& ghost) const;
  void DropGhosts(ContactPlanes& contactPlanes) const;

 private:
  void Gather(const Box& region);
  std::uint32_t Meet(BodyIndex index, std::size_t known);
  void Locate(Neighbour& neighbour) const;
  bool MovesWithSelf(const Neighbour& neighbour) const;

  template <typename Visitor>
  void ForEachObstacle(const Box& region, bool sensors, const Visitor& visit);
  Box GetBoundsAt(const Vector3& at) const;
  std::optional<ContactPlane> Measure(ContactPlane contactPlane, const Vector3& at, float reach) const;
  /// Sweeps a shape against one part. The hit has the separation at the place where the sweep stops.
  std::optional<Hit> Approach(ContactPlane contactPlane, const Convex& shape, const btTransform& from,
                              const Vector3& motion, float separation) const;
  bool IsBehind(const ContactPlane& part, const ContactPlane& plane) const;
  /// Whether the contact counts, first by the one-way rule and then by the listener.
  bool Admits(const ContactPlane& contactPlane);

  BodyState& mSelf;
  const Engine& mEngine;
  const Stature& mStature;
  const Outlook& mOutlook;
  Arbiter& mArbiter;
  Scratch& mScratch;
  std::optional<Box> mRegion;
  float mRounding;  // separations this small are the rounding of positions
  bool mPlanar;
  bool mDropIsNear = false;
};

}  // namespace DaliDynamics::Internal
