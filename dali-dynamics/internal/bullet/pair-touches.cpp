#include <dali-dynamics/internal/bullet/pair-store.h>
#include <dali-dynamics/internal/bullet/touches.h>
#include <dali-dynamics/internal/common/scratch.h>

namespace DaliDynamics::Internal {

PairNotes& PairStore::UseNotes(Pair& pair) {
  if (pair.notes == NotesIndex::NONE) {
    pair.notes = mNotes.Add();
  }
  return mNotes[pair.notes];
}

void PairStore::FreeNotes(Pair& pair) {
  const bool described =
      pair.state == TouchState::APART || (pair.state == TouchState::TOUCHING && graph.HasPoints(pair.contacts));
  if (pair.notes != NotesIndex::NONE && described && !pair.IsAnswered()) {
    mNotes.Remove(std::exchange(pair.notes, NotesIndex::NONE));
  }
}

PairNotes& PairStore::NoteTouch(Pair& pair, const Touch& touch) {
  PairNotes& notes = UseNotes(pair);
  if (std::exchange(notes.tick, mClock.tick) != mClock.tick) {
    notes.impactSpeed = notes.impulse = 0;
  }
  notes.touch = touch;
  return notes;
}

void PairStore::RecallTouch(Pair& pair) {
  if (pair.notes == NotesIndex::NONE && pair.IsTouching()) {
    NoteTouch(pair, GetTouch(pair));
  }
}

Touch PairStore::GetTouch(const Pair& pair) const { return MakeReport(pair, true).touch; }

PairReport PairStore::MakeReport(const Pair& pair, bool asItIs) const {
  const PairNotes* notes = FindNotes(pair);
  PairReport report{pair.a,
                    pair.b,
                    notes != nullptr ? notes->touch : Touch(),
                    0,
                    0,
                    pair.kind == PairKind::SENSOR,
                    !WasReported(pair.state)};
  if (notes != nullptr && (notes->tick == mClock.tick || !pair.HasContacts())) {
    report.impulse = notes->impulse;
    report.impactSpeed = notes->impactSpeed;
  }
  if (pair.HasContacts() && (asItIs || !report.ended)) {
    const Manifolds manifolds = ReadContacts(pair);
    report.impulse += SumTickImpulses(AsSpan(manifolds));
    if (asItIs && !manifolds.empty()) {
      report.touch = DescribeTouch(mBodies[pair.a], mBodies[pair.b], AsSpan(manifolds));
    }
  }
  return report;
}

// Guests have the highest ids, so if either body is a guest then B is.
void PairStore::Report(const Pair& pair, std::vector<PairReport>& reports) const {
  if (mBodies[pair.b].role != Role::GUEST) {
    reports.push_back(MakeReport(pair, true));
  }
}

void PairStore::SetState(PairIndex index, TouchState state) {
  Pair& pair = mPairs[index];
  const TouchState before = std::exchange(pair.state, state);
  mContactCount += (WasReported(state) ? 1 : 0) - (WasReported(before) ? 1 : 0);
  mOwingEvents.Set(index, OwesEvent(state));
  if (IsTouching(state) == IsTouching(before)) {
    return;
  }
  graph.Mark(pair.contacts, TOUCHING, pair.IsTouching());
  if (!pair.IsSolved()) {
    SetListing(index, ChooseListing(pair));
  }
}

void PairStore::SetTouching(PairIndex index, bool touching) {
  if (Pair& pair = mPairs[index]; pair.IsChangedBy(touching)) {
    pair.modifierState = pair.IsAnswered() ? ModifierState::MET : pair.modifierState;
    SetState(index, AfterStep(pair.state, !pair.IsTouching()));
  }
}

void PairStore::Interrupt(PairIndex index) {
  const Pair& pair = mPairs[index];
  const bool wasReported = WasReported(pair.state);
  SetState(index, TouchState::APART);
  if (wasReported && mBodies[pair.b].role != Role::GUEST) {
    mListener.OnInterrupted(MakeReport(pair, true));
  }
}

void PairStore::TakeTransitions(std::vector<PairReport>& reports) {
  mReporting.reserve(std::bit_ceil(mOwingEvents.Items().size()));
  mOwingEvents.MoveInto(mReporting);
  for (const PairIndex index : mReporting) {
    Pair& pair = mPairs[index];
    const bool wasReported = WasReported(pair.state);
    SetState(index, AfterTick(pair.state));
    if (WasReported(pair.state) != wasReported && mBodies[pair.b].role != Role::GUEST) {
      reports.push_back(MakeReport(pair, false));
    }
    if (pair.state == TouchState::APART || pair.listing == Listing::DORMANT) {
      FreeNotes(pair);
    }
  }
}

}  // namespace DaliDynamics::Internal
