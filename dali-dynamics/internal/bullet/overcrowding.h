#pragma once

#include <dali-dynamics/internal/bullet/body-archive.h>
#include <dali-dynamics/internal/bullet/body-store.h>
#include <dali-dynamics/internal/common/index-set.h>

#include <vector>

namespace DaliDynamics::Internal {

class Broadphase;

/// Bounds the pairs of a body, however it is added or moved. n bodies on one spot would make n²/2. So one that would
/// have too many neighbours, where they lie on each other, is in a crush: it meets none of its own sort until there is
/// room for it.
class Overcrowding {
 public:
  Overcrowding(BodyStore& bodies, Broadphase& broadphase) : mBodies(bodies), mBroadphase(broadphase) {}

  /// Whether a crush keeps the two apart.
  static bool KeepsApart(const Body& a, const Body& b) {
    return (a.overcrowded && b.overcrowded) || ((a.overcrowded || b.overcrowded) && AreOfOneSort(a, b));
  }

  /// For a body that was added, placed or changed, before its pairs are looked for.
  void Review(BodyIndex index);
  /// The same for a kinematic one whose box has moved on. No contact stops such bodies from gathering on a spot.
  void ReviewPath(const Body& body);
  void Forget(BodyIndex body) { mOvercrowded.Remove(body); }
  /// Looks at some of them, in turn, and appends those that it lets out.
  void ReleaseSome(std::vector<BodyIndex>& released);

  /// Gives each loaded body its state, but not its tree.
  void Serialize(BodyArchive& bodies);

 private:
  /// Both are moved by the program, or neither is. One that is on its way home is not.
  static bool AreOfOneSort(const Body& a, const Body& b) {
    return a.motion != Motion::STATIC && b.motion != Motion::STATIC && a.settings.kinematic == b.settings.kinematic;
  }

  /// Sums, up to `most`, the weights of the bodies outside a crush that it would meet and whose boxes reach a region.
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
