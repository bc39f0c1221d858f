#pragma once

#include <dali-dynamics/internal/character/half-spaces.h>
#include <dali-dynamics/internal/character/tuning.h>
#include <dali-dynamics/internal/dynamics/body-state.h>
#include <dali-dynamics/public-api/character-contact.h>

// Positions in an update are relative to where the character's centre began it, which keeps precision far from the
// stage's origin.
namespace DaliDynamics::Internal {

/// Which neighbour's push wins when the character is squeezed between several. Earlier values win over later ones.
enum class Precedence : std::uint8_t { FIXED, MOVING, YIELDING };

/// A body near a character, as one update sees it.
struct Neighbour {
  std::uint64_t GetUserData() const { return owner != nullptr ? owner->userData : 0; }

  btTransform pose;  // of its centre of mass, at the end of the update
  BodyIndex index = BodyIndex::NONE;
  BodyId id = BodyId::NONE;
  const Geometry* geometry = nullptr;
  const BodyState* owner = nullptr;  // null for a guest: a body that user code added through bullet.h

  BodyVelocity velocity{};
  std::optional<BodyVelocity> adjusted{};  // the velocity as the listener adjusted it, once it has been asked
  Vector3 approach{};                      // how far the body moved in this update, at the character's position
  Vector3 lead{};                          // how far `pose` is ahead of the simulation
  Vector3 surfaceVelocity{};
  Precedence precedence = Precedence::FIXED;
  bool isDynamic = false;
  bool isOneWay = false;
  bool isCharacter = false;
  bool isSensor = false;
  bool considered = false;  // the filters accepted the body
  bool passed = false;      // the filters or the listener let the character through
};

/// The plane between a character and one convex part of a neighbour.
struct ContactPlane : HalfSpace {
  bool IsWith(const ContactPlane& other) const { return neighbour == other.neighbour && part == other.part; }

  Vector3 point;  // on the part
  std::uint32_t neighbour = 0;
  std::uint32_t part = 0;
  bool footing = false;    // the character can stand on this plane
  bool tolerated = false;  // the overlap is left as it is, and only kept from growing
  bool struck = false;     // the character ran into this plane during its move
};

using ContactPlanes = boost::container::small_vector<ContactPlane, 12>;

template <typename Test>
void EraseIf(ContactPlanes& contactPlanes, const Test& test) {
  contactPlanes.erase(std::remove_if(contactPlanes.begin(), contactPlanes.end(), test), contactPlanes.end());
}

/// A character's shape and limits, as one update sees them.
struct Stature {
  const Convex* shape = nullptr;
  btTransform pose;  // of the shape, from the centre
  Box bounds;
  Vector3 up;
  float feet = 0;  // along up, from the centre
  float height = 0;
  float radius = 0;       // half its least thickness
  float leastUpward = 0;  // the cosine of the slope limit
  float stepHeight = 0;
  float stickDistance = 0;
};

}  // namespace DaliDynamics::Internal
