#include <dali-dynamics/internal/solver/linkage-solver.h>

namespace DaliDynamics::Internal {
namespace {

// The speed along one row that a unit of impulse along the other gives.
template <bool PLANAR>
float GetCoupling(const ScalarRow& one, const ScalarRow& two) {
  Float4 sum{};
  const auto add = [&](std::uint32_t slot, const Float4& linear, const Float4& angular) {
    if (slot == two.slotA) {
      sum += PLANAR ? linear * two.response.linearA : linear * two.response.linearA + angular * two.response.angularA;
    } else if (slot == two.slotB) {
      sum += PLANAR ? linear * two.response.linearB : linear * two.response.linearB + angular * two.response.angularB;
    }
  };
  add(one.slotA, one.jacobian.linearA, one.jacobian.angularA);
  add(one.slotB, one.jacobian.linearB, one.jacobian.angularB);
  return Sum(sum);
}

template <bool PLANAR>
void FactorRows(SparseLdl& factors, const SparseLdl::Range& range, std::span<const LinkageSolver::Row> rows) {
  const auto entry = [rows](std::uint32_t row, std::uint32_t column) -> double {
    const LinkageSolver::Row& one = rows[row];
    const LinkageSolver::Row& two = rows[column];
    if (!one.active || !two.active) {
      return row == column ? 1 : 0;
    }
    return double{GetCoupling<PLANAR>(one.row, two.row)} + (row == column ? one.compliance : 0);
  };
  factors.Factor(range, entry, [rows](std::uint32_t row) { return rows[row].compliance; });
}

}  // namespace

void LinkageSolver::NoteMoved() {
  for (Linkage& linkage : mLinkages) {
    linkage.factored = false;
  }
}

void LinkageSolver::Factor(Linkage& linkage) {
  mBodies.planar ? FactorRows<true>(mFactors, linkage.rows, mRows) : FactorRows<false>(mFactors, linkage.rows, mRows);
  linkage.factored = true;
}

bool LinkageSolver::SolveActiveRows(Linkage& linkage, bool biased) {
  const auto [first, end] = linkage.rows;
  for (std::uint32_t at = first; at < end; ++at) {
    Row& row = mRows[at];
    linkage.factored = std::exchange(row.factoredActive, row.active) == row.active && linkage.factored;
    // Without bias the compliance only steadies the change, in a linkage that holds one thing twice.
    const float allowed = row.targetSpeed - (biased ? row.compliance * row.impulse : 0);
    mChanges[at] = row.active ? allowed - mBodies.SpeedAlong(row.row) : 0;
  }
  if (!linkage.factored) {
    Factor(linkage);
  }
  mFactors.Solve(linkage.rows, mChanges);
  bool feasible = true;
  for (std::uint32_t at = first; at < end && linkage.hasLimits; ++at) {
    if (Row& row = mRows[at]; row.side * (row.impulse + mChanges[at]) < 0) {
      AddImpulse(row, -row.impulse);
      feasible = row.active = false;
    }
  }
  for (std::uint32_t at = first; at < end && feasible; ++at) {
    Row& row = mRows[at];
    AddImpulse(row, static_cast<float>(mChanges[at]));
    row.impulse = row.side * row.impulse < 0 ? 0 : row.impulse;
  }
  return feasible;
}

void LinkageSolver::Solve(bool biased) {
  for (Linkage& linkage : mLinkages) {
    const std::span rows = std::span(mRows).subspan(linkage.rows.first, linkage.rows.end - linkage.rows.first);
    linkage.hasLimits = false;
    for (Row& row : rows) {
      linkage.hasLimits = linkage.hasLimits || row.side != 0;
      if (!biased) {
        const float before = row.impulse;
        const bool resumes = row.active && (row.side == 0 || (before != 0 && row.side * (before + row.relaxation) > 0));
        AddImpulse(row, resumes ? row.relaxation : 0);
        row.relaxation = -before;
      }
    }
    for (int round = 1; !SolveActiveRows(linkage, biased); ++round) {
      for (Row& row : rows) {
        row.active = row.active && (row.side == 0 || round < MOST_LIMIT_ROUNDS);
      }
    }
    for (Row& row : rows) {
      row.relaxation += biased ? 0 : row.impulse;
    }
  }
}

}  // namespace DaliDynamics::Internal
