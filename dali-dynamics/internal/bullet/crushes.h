#pragma once

#include <dali-dynamics/internal/bullet/broadphase.h>

namespace DaliDynamics::Internal {

/// n bodies on one spot would make n²/2 pairs. So a dynamic body that is put where too many lie on each other is in a
/// crush: it meets no other dynamic body until there is room for it.
class Crushes {
 public:
  Crushes(BodyStore& bodies, Broadphase& broadphase) : mBodies(bodies), mBroadphase(broadphase) {}

  /// For a body that was added, placed or changed, before its pairs are looked for.
  void Review(BodyIndex index);
  void Forget(BodyIndex body) { mCrushed.Remove(body); }
  /// Looks at some of them, in turn, and appends those that it lets out.
  void ReleaseSome(std::vector<BodyIndex>& released);

  /// Gives each loaded body its state, but not its tree.
  void Serialize(BodyArchive& bodies);

 private:
  /// Whether at least that many bodies that it would collide with cover its centre.
  bool IsCovered(const Body& body, int count) const;
  void SetCrushed(BodyIndex body, bool crushed);

  BodyStore& mBodies;
  Broadphase& mBroadphase;
  IndexSet<BodyIndex> mCrushed;
  std::size_t mNext = 0;
};

}  // namespace DaliDynamics::Internal
