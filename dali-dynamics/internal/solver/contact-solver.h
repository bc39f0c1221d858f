#pragma once

#include <dali-dynamics/internal/solver/contact-batch.h>
#include <dali-dynamics/internal/solver/solver-bodies.h>

namespace DaliDynamics::Internal {

/// Packs contacts into batches by graph colouring (Catto, SIMD Matters, 2024), runs the vector kernels over them, and
/// unpacks the result.
template <bool PLANAR>
class ContactSolver {
 public:
  explicit ContactSolver(bool wideVectors);

  void Prepare(std::span<const Contact> contacts, SolverBodies& bodies, const Softness& softness, float subStep,
               float step);
  void Run(ContactPass pass) const { mKernel(mWork, pass); }
  /// Of one contact, in the sub-step so far.
  float GetNormalImpulse(std::size_t contact) const;
  /// Writes forces and separations back into the manifolds, and adds the impulses to the responses.
  void Finish(std::span<const Contact> contacts) const;

 private:
  using Batch = ContactBatch<PLANAR>;

  /// Gives each contact a lane, and returns how many batches that takes.
  std::size_t Colour(std::span<const Contact> contacts, const SolverBodies& bodies);
  /// For the few whose surfaces should move over each other.
  void PackTargetSpeeds(const Contact& contact, const SolverBodies& bodies, std::uint32_t place, float step);
  void Pack(const Contact& contact, const SolverBodies& bodies, std::uint32_t place, float subStep);

  ContactKernel<PLANAR> mKernel;
  ContactWork<PLANAR> mWork{};
  std::vector<Batch> mBatches;
  std::vector<std::uint8_t> mPointCounts;  // of each batch: the most of a lane, and those of all
  std::vector<std::uint8_t> mPointSums;
  std::vector<std::uint32_t> mPlaces;  // of each contact: its batch times the width, plus its lane
  std::vector<std::uint64_t> mColoursInUse;
};

}  // namespace DaliDynamics::Internal
