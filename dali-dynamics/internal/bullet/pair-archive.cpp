#include <dali-dynamics/internal/bullet/pair-store.h>

namespace DaliDynamics::Internal {
namespace {

void Serialize(Archive& archive, Key key, Touch& touch) {
  archive.Record(key, touch, [&] {
    archive.Number("point", touch.point);
    archive.Number("normal", touch.normal, Ranges::UNIT);
    archive.Number("onA", touch.onA);
    archive.Number("onB", touch.onB);
  });
}

void SerializeNotes(Archive& archive, PairNotes& notes) {
  if (archive.Copies(notes)) {
    return;
  }
  archive.Plain(Ranges::FINITE, notes.touch, notes.impactSpeed, notes.impulse, notes.grip.slip, notes.grip.twist);
  archive.Counts(notes.tick, notes.grip.sliding);
  archive.OptionalNumber(ITEM, notes.friction, Ranges::UpTo(Limits::CONTACT_FACTOR));
  archive.OptionalNumber(ITEM, notes.elasticity, Ranges::UpTo(Limits::CONTACT_FACTOR));
}

}  // namespace

void PairStore::SerializeTouch(Archive& archive, PairIndex index) {
  Pair& pair = mPairs[index];
  TouchState state = pair.state;
  PairReport report = MakeReport(pair, true);
  const ContactParameters usual = GetParameters(index);
  ContactSettings parameters{true, usual.friction, usual.elasticity};
  archive.Choice("state", state,
                 {"apart", "started", "brushed", "touching", "parted", "rejoined", "rejoinedAndParted"});
  Serialize(archive, "touch", report.touch);
  archive.Number("impulse", report.impulse);
  archive.Choice("terms", pair.modifierState, {"usual", "unasked", "answered", "met"});
  archive.Group("response", [&] {
    archive.Number("speed", report.impactSpeed);
    archive.Number("friction", parameters.friction, Ranges::UpTo(Limits::CONTACT_FACTOR));
    archive.Number("elasticity", parameters.elasticity, Ranges::UpTo(Limits::CONTACT_FACTOR));
  });
  archive.Flag("letThrough", pair.letThrough);
  archive.Flag("passing", pair.passing);
  archive.Flag("heldByCharacter", pair.heldByCharacter);
  if (!archive.IsLoading()) {
    return;
  }
  if (const ModifierState stored = pair.modifierState; pair.IsAnswered()) {
    parameters.solid = !pair.letThrough;
    SetModifierAnswer(index, parameters);
    pair.modifierState = stored;
  }
  PairNotes& notes = NoteTouch(pair, report.touch);
  notes.impulse = report.impulse;
  notes.impactSpeed = report.impactSpeed;
  SetState(index, state);
  Refresh(index);
}

bool PairStore::SerializeWhole(Archive& archive, PairIndex index) {
  Pair& pair = mPairs[index];
  TouchState state = pair.state;
  PairKind kind = pair.kind;
  bool solved = pair.IsSolved();
  bool linked = pair.linked;
  bool noted = pair.notes != NotesIndex::NONE;
  bool hasContacts = pair.HasContacts();
  archive.Counts(state, kind, solved, linked, noted, hasContacts, pair.modifierState, pair.clearanceStep, pair.fresh,
                 pair.displaced, pair.penetrating, pair.aimed, pair.embedded, pair.passing, pair.letThrough,
                 pair.heldByCharacter);
  archive.Plain(Ranges::ANY, pair.separation, pair.clearance);
  if (noted) {
    SerializeNotes(archive, UseNotes(pair));
  }
  if (!archive.IsLoading()) {
    if (hasContacts) {
      graph.Serialize(archive, pair.contacts, GetParameters(index), solved);
    }
    return true;
  }

  const Body& a = mBodies[pair.a];
  const Body& b = mBodies[pair.b];
  archive.Require(state <= TouchState::REJOINED_AND_PARTED && kind <= PairKind::REPORT_ONLY &&
                      pair.modifierState <= ModifierState::MET,
                  "state", "is unknown");
  archive.Require(noted || !linked || !IsTouching(state), "notes", "are missing");
  archive.Require(!pair.HasContacts(), "b", "is listed twice");
  if (!noted && pair.notes != NotesIndex::NONE) {
    mNotes.Remove(std::exchange(pair.notes, NotesIndex::NONE));
  }
  Classify(pair);
  const bool current = std::exchange(pair.kind, kind) == kind;
  archive.Require(!linked || (hasContacts && current && pair.IsSolid() && !a.IsSleeping() && !b.IsSleeping() &&
                              !a.IsLost() && !b.IsLost()),
                  "linked", "is true for a pair that cannot push");
  archive.Require(!solved || (linked && kind == PairKind::RIGID && mTuned), "solved", "is true for a pair that is not");
  SetState(index, state);
  if (hasContacts) {
    graph.Serialize(archive, pair.contacts, GetParameters(index), solved);
    archive.Require(pair.HasContacts(), "contacts", "are missing");
  }
  SetLinked(index, linked);
  SetListing(index, solved ? Listing::SOLVED : ChooseListing(pair));
  if (pair.algorithm == Algorithm::BULLETS) {
    graph.Invalidate(pair.contacts);  // Bullet's own manifolds are not saved
  }
  Refile(index);
  return current;
}

}  // namespace DaliDynamics::Internal
