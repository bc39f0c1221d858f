#pragma once

#include <dali-dynamics/internal/bullet/pair.h>
#include <dali-dynamics/internal/collision/collide.h>

namespace DaliDynamics::Internal {

/// Finds the contacts of whole bodies, part by part.
class Narrowphase {
 public:
  /// Gives a solid pair the manifolds that this step may need, and its separation.
  void UpdateManifolds(Pair& pair);
  /// Whether a pair that pushes nothing touches now, or did on its way through the step.
  struct Overlap {
    bool now;
    bool onTheWay;
  };
  static Overlap TestOverlap(Pair& pair);
  /// The pair's separation at this moment, if it is within reach; otherwise more than that.
  static float MeasureSeparation(const Pair& pair, float reach, Manifold& nearest);

 private:
  void KeepSolidSide(Pair& pair);

  std::vector<Manifold> mFound;
  Manifold mLatest;  // kept, since clearing one costs as much as colliding two circles
};

/// Mutes the contacts with fixed parts that lie wholly beneath a surface that the body is already kept above.
/// Otherwise it would catch on the seams between tiles and triangles.
void MuteSeams(Body& body);
/// The same between two dynamic bodies of several parts.
void MuteSeams(Pair& pair);
/// Gives the parts that rest on one flat face a single manifold, and mutes the rest. Solved one after the other, they
/// would set a stack rocking.
void UniteFaces(Pair& pair);

}  // namespace DaliDynamics::Internal
