#pragma once

#include <dali-dynamics/internal/bullet/body-archive.h>
#include <dali-dynamics/internal/bullet/body-store.h>
#include <dali-dynamics/internal/common/index-set.h>

#include <vector>

namespace DaliDynamics::Internal {

class Broadphase;

/// Limits how many pairs a body can have, however it is added or moved, since n bodies on one spot would make n²/2
/// pairs. A body that overlaps others and has too many neighbours is marked as overcrowded. Until it has room again, it
/// does not collide with other overcrowded bodies, or with bodies of its own sort (see AreOfOneSort()).
class Overcrowding {
 public:
  Overcrowding(BodyStore& bodies, Broadphase& broadphase) : mBodies(bodies), mBroadphase(broadphase) {}

  /// Whether overcrowding keeps the two bodies from colliding.
  static bool KeepsApart(const Body& a, const Body& b) {
    return (a.overcrowded && b.overcrowded) || ((a.overcrowded || b.overcrowded) && AreOfOneSort(a, b));
  }

  /// Decides whether a body that was added, placed or changed is overcrowded. Call before searching for its pairs.
  void Review(BodyIndex index);
  /// Checks a kinematic body whose box has moved. No contact stops kinematic bodies from gathering on one spot.
  void ReviewPath(const Body& body);
  void Forget(BodyIndex body) { mOvercrowded.Remove(body); }
  /// Checks the next few overcrowded bodies, round robin. Releases those that have room, and appends them to
  /// `released`.
  void ReleaseSome(std::vector<BodyIndex>& released);

  /// Loading sets each body's `overcrowded` flag, but does not move its proxy to the matching tree.
  void Serialize(BodyArchive& bodies);

 private:
  /// Whether neither body is static, and both or neither are set to be kinematic. A body that is kinematic only because
  /// GoHome() is moving it counts as dynamic.
  static bool AreOfOneSort(const Body& a, const Body& b) {
    return a.motion != Motion::STATIC && b.motion != Motion::STATIC && a.settings.kinematic == b.settings.kinematic;
  }

  /// Sums the weights, up to `most`, of the bodies that `body` could collide with, that are of its sort and not
  /// overcrowded, and whose boxes overlap `region`.
  template <typename Weigh>
  int CountPeers(const Body& body, const Box& region, int most, const Weigh& weigh) const;
  int CountNeighbours(const Body& body, int most) const;
  bool LacksRoom(const Body& body) const;
  void SetOvercrowded(BodyIndex body, bool overcrowded);

  BodyStore& mBodies;
  Broadphase& mBroadphase;
  IndexSet<BodyIndex> mOvercrowded;
  std::size_t mNext = 0;
};

}  // namespace DaliDynamics::Internal
