#pragma once

#include <dali-dynamics/internal/bullet/dispatcher.h>

namespace DaliDynamics::Internal {

/// The contacts and joints that act on awake bodies in one step. It points into the pair cache and names bodies by
/// their places, so it lasts until a pair is added, or a body wakes or sleeps.
class ContactGraph {
 public:
  /// Takes the pairs with a sleeper out of `findings`, and readies the others for a solve.
  void Collect(Findings& findings, BodyStore& bodies, JointStore& joints, PairCache& pairs, std::uint32_t tick);

  std::vector<Contact> contacts;  // first between dynamic bodies, and then with a fixed one
  std::vector<PairIndex> pairOf;  // each contact
  std::size_t firstFixed = 0;
  std::vector<float> startSeparations;  // of the fixed ones
  std::vector<PairIndex> penetrating;   // the pairs with an initial penetration
  std::vector<PairIndex> bulletPairs;   // those whose contacts Bullet's algorithms found
  std::vector<Constraint> constraints;
  std::vector<JointIndex> jointOf;  // each constraint
  std::vector<PlacedLoad> loads;

 private:
  void AddPair(PairIndex index, Pair& pair, BodyStore& bodies);
  void AddJoints(const Body& body, const BodyStore& bodies, JointStore& joints);

  std::vector<Contact> mFixed;
  std::vector<PairIndex> mFixedPairs;
  std::vector<std::uint32_t> mFixedCounts;  // by place
};

}  // namespace DaliDynamics::Internal
