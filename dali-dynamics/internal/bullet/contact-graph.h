#pragma once

#include <dali-dynamics/internal/bullet/dispatcher.h>

namespace DaliDynamics::Internal {

/// What a step's solid pairs give the solver.
struct ContactLists {
  std::vector<PairIndex> solved;       // the pairs without a sleeper
  std::vector<Contact> contacts;       // first between dynamic bodies, and then with a fixed one
  std::vector<PairIndex> pairOf;       // each contact
  std::vector<PairIndex> penetrating;  // the pairs with an initial penetration
  std::vector<PairIndex> bulletPairs;  // those whose contacts Bullet's algorithms found
  // Only while they are collected:
  std::vector<PairIndex> fixedPairs;  // with a body that is not dynamic
  std::vector<PairIndex> setDown;     // one lies on the other, and has not been falling
};

void MoveToEnd(ContactLists& from, ContactLists& to);

/// The contacts and joints that act on awake bodies in one step. It points into the pair cache and names bodies by
/// their places, so it lasts until a pair is added, or a body wakes or sleeps.
class ContactGraph : public ContactLists {
 public:
  /// Readies the pairs without a sleeper for a solve, and takes the others out of the soft ones in `findings`.
  void Collect(Findings& findings, BodyStore& bodies, JointStore& joints, PairCache& pairs, std::uint32_t tick,
               const Workers& workers);

  std::size_t firstFixed = 0;
  std::vector<float> startSeparations;  // of the fixed ones
  std::vector<Constraint> constraints;
  std::vector<JointIndex> jointOf;  // each constraint
  std::vector<PlacedLoad> loads;

 private:
  void AddFixedContacts(BodyStore& bodies, PairCache& pairs);
  void AddJoints(const Body& body, const BodyStore& bodies, JointStore& joints);

  Gatherer<ContactLists> mGatherer;
  std::vector<std::uint32_t> mFixedCounts;  // by place
};

}  // namespace DaliDynamics::Internal
