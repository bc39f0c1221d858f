#pragma once

#include <dali-dynamics/internal/bullet/contact-graph.h>
#include <dali-dynamics/internal/solver/islands.h>

namespace DaliDynamics::Internal {

/// Takes bodies out of the overlaps that the solver's soft contacts must not be left with, by moving them without
/// giving them speed.
///
/// An initial penetration, which a body got by growing or by being put somewhere, is hidden from the solver, whose push
/// would leak into velocity and shoot the neighbours off. And soft contacts give way under enough force, which a static
/// body must not.
class OverlapRecovery {
 public:
  OverlapRecovery(const WorldSettings& settings, BodyStore& bodies, PairCache& pairs)
      : mTickRate(settings.tickRate), mBodies(bodies), mPairs(pairs) {}

  void BeginTick(std::uint32_t tick) { mTick = tick; }
  /// What a body now overlaps, it did not move into.
  void NoteDisplaced(BodyIndex body);

  /// Before the solve.
  void HideInitialPenetrations(const ContactGraph& graph);
  /// Right after it.
  void RevealInitialPenetrations(const ContactGraph& graph);
  /// Once the bodies have moved.
  void Recover(const ContactGraph& graph, const Islands& islands, float step);

  void ReleaseScratch() { Release(mShifts, mPushes, mProgress); }

 private:
  /// The sums of an island's squared overlaps.
  struct Progress {
    float before = 0;
    float after = 0;
    bool hasTime = false;
  };

  void FindShifts(const ContactGraph& graph, float step);
  void DropFutileShifts(const ContactGraph& graph, const Islands& islands);
  void Depenetrate(const ContactGraph& graph, const Islands& islands, float step);
  bool KeepOutOfStaticBodies(const ContactGraph& graph);
  void MeasureAgain(BodyIndex body);

  float mTickRate;
  BodyStore& mBodies;
  PairCache& mPairs;
  std::uint32_t mTick = 0;
  std::vector<Vector3> mShifts;     // by place, and a last one that stays zero
  std::vector<Progress> mProgress;  // by the place that stands for the island
  std::vector<float> mPushes;       // for each contact
};

/// Moves a body outside the solver, and keeps the separations of its manifolds true.
void Shift(Body& body, const btVector3& shift, const BodyStore& bodies, PairCache& pairs);

}  // namespace DaliDynamics::Internal
