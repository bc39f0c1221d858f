#pragma once

#include <dali-dynamics/internal/solver/colouring.h>

namespace DaliDynamics::Internal {

/// Packs contacts into batches, runs the vector kernels over them, and unpacks the result.
template <bool PLANAR>
class ContactSolver {
 public:
  ContactSolver(bool wideVectors, const Workers& workers);

  void Prepare(std::span<const Contact> contacts, SolverBodies& bodies, const Softness& softness, float subStep,
               float step);
  void Run(ContactPass pass) const;
  /// Of one contact, in the sub-step so far.
  float GetNormalImpulse(std::size_t contact) const;
  /// Writes forces and separations back into the manifolds, and adds the impulses to the responses.
  void Finish(std::span<const Contact> contacts) const;

 private:
  using Batch = ContactBatch<PLANAR>;

  /// Visits runs of batches that cover them all, each as far as may be on the thread that solves it.
  template <typename Visitor>
  void ForEachRun(const Visitor& visit) const;
  /// For the few whose surfaces should move over each other.
  void PackTargetSpeeds(const Contact& contact, const SolverBodies& bodies, std::uint32_t place, float step);
  void Unpack(const Batch& batch, std::size_t lane, Manifold& manifold) const;

  const Workers& mWorkers;
  ContactKernel<PLANAR> mKernel;
  ContactWork<PLANAR> mWork{};
  Colouring mColouring;
  std::vector<Batch> mBatches;
  std::vector<std::uint32_t> mFollowers;  // the contacts that are not the first of their pair
};

}  // namespace DaliDynamics::Internal
