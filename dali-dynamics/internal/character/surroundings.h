#pragma once

#include <dali-dynamics/internal/character/arbiter.h>
#include <dali-dynamics/internal/character/contact-plane.h>

namespace DaliDynamics::Internal {

/// When an update runs. Whichever it is, the character ends in step with the bodies as the frame will show them.
enum class UpdateTime : std::uint8_t { BEFORE_BODIES, AFTER_BODIES, BETWEEN_FRAMES };

/// The one-way part that a character is dropping through. Those level with it let it through too.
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
  /// Kept from update to update, so that they allocate nothing.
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
    bool foresees = false;  // before the bodies: whether they count where the tick will leave them
    std::optional<Drop> drop;
  };
  struct Hit {
    ContactPlane contactPlane;  // with its separation where the sweep began
    float fraction;             // at which that separation closes
  };

  Surroundings(BodyState& self, const Stature& stature, const Outlook& outlook, Arbiter& arbiter, Scratch& scratch);

  // Who is there: surroundings.cpp.
  /// Saves searching again for each part of a move.
  void Expect(const Vector3& at, const Vector3& motion);
  const Outlook& GetOutlook() const { return mOutlook; }
  std::span<const Neighbour> GetNeighbours() const { return mScratch.neighbours; }
  const Neighbour& GetNeighbour(const ContactPlane& contactPlane) const {
    return mScratch.neighbours[contactPlane.neighbour];
  }
  /// Waking any body may move it.
  const Body& GetBody(const Neighbour& neighbour) const { return mEngine.GetBody(neighbour.index); }
  const Convex& GetPart(const ContactPlane& contactPlane) const;
  /// The number of that body among the neighbours, however far it has gone.
  std::optional<std::uint32_t> FindNeighbour(BodyId id);
  const BodyVelocity& GetAdjustedVelocity(std::uint32_t neighbour);
  CharacterContactKey GetKey(const ContactPlane& contactPlane) const;
  CharacterContact Describe(const ContactPlane& contactPlane);
  bool WasTouching(const ContactPlane& contactPlane) const { return mArbiter.WasTouching(GetKey(contactPlane)); }
  CharacterContactSettings Report(const ContactPlane& contactPlane) { return mArbiter.Report(Describe(contactPlane)); }
  /// Whether the part that it drops through was found to be near.
  bool IsDropUnderWay() const { return mDropIsNear; }

  // What the character would meet with its centre somewhere: surroundings-shapes.cpp.
  /// The solid parts within reach.
  ContactPlanes FindSolids(const Vector3& at, float reach);
  /// Those that it touches as the update begins, and those that have run into it, from the side that they came from.
  ContactPlanes FindArrivals();
  /// Adds the sensors that it touches at the end of a move, or with `crossed`, met anywhere on the way.
  void FindSensors(const Vector3& from, const Vector3& to, bool crossed, ContactPlanes& found);
  /// The first solid part in the way, but for those that the planes keep it from.
  std::optional<Hit> Cast(const Vector3& from, const Vector3& motion, const ContactPlanes& planes);
  /// The shortest move, of at most that length, out of the fixed bodies that those planes lie inside, and through no
  /// other.
  std::optional<Vector3> FindWayOut(const ContactPlanes& planes, float longest);
  /// Whether a move would take it into that part, rather than graze it.
  bool WouldEnter(const ContactPlane& contactPlane, const Vector3& from, const Vector3& motion) const;
  /// The normal where a line first meets something solid; ZERO if it starts inside.
  std::optional<Vector3> CastRay(const Vector3& from, const Vector3& motion);
  /// How far a part reaches in a direction.
  float GetExtent(const ContactPlane& contactPlane, const Vector3& direction) const;
  /// Whether one lies wholly behind the other's plane, and not the other way round too: the ghost at a seam.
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
  /// With the separation where it stops.
  std::optional<Hit> Approach(ContactPlane contactPlane, const Convex& shape, const btTransform& from,
                              const Vector3& motion, float separation) const;
  bool IsBehind(const ContactPlane& part, const ContactPlane& plane) const;
  /// By the one-way rule, and then by the listener.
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
