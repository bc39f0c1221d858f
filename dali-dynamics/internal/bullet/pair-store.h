#pragma once

#include <dali-dynamics/internal/bullet/body-store.h>
#include <dali-dynamics/internal/bullet/clock.h>
#include <dali-dynamics/internal/bullet/pair.h>
#include <dali-dynamics/internal/solver/contact-graph.h>
#include <dali-dynamics/internal/solver/islands.h>

namespace DaliDynamics::Internal {

/// A world's pairs, with their contacts and their touch states. Each pair is kept in the list that its state calls for
/// (see Listing), so that a step visits no pair without a reason. Each body lists its own pairs, so removing a body
/// costs only those.
///
/// No result may depend on the order of those lists, or of a body's edges. Where order matters, pairs are sorted by
/// rank: see RankPair().
class PairStore {
 public:
  PairStore(const WorldSettings& settings, const Clock& clock, BodyStore& bodies, ContactGraph& contacts,
            Islands& islands, EngineListener& listener);

  // ---- Pairs: pair-store.cpp

  Pair& operator[](PairIndex pair) { return mPairs[pair]; }
  const Pair& operator[](PairIndex pair) const { return mPairs[pair]; }
  std::size_t Count() const { return mPairs.Count(); }

  /// The number of pairs that are not DORMANT.
  std::size_t CountLive() const { return mLiveCount; }

  /// Returns NONE if the two bodies have no pair.
  PairIndex Find(BodyIndex a, BodyIndex b) const;

  /// Also removes duplicates.
  void SortByRank(std::vector<PairIndex>& pairs);

  PairIndex Add(BodyIndex one, BodyIndex two);

  /// The pair must be APART, so that it has no event left to report.
  void Remove(PairIndex index);

  /// Recomputes the pair's kind, algorithm and route from its bodies, and makes the next step test it.
  void Refresh(PairIndex index);

  /// Stores the contact modifiers' answer. The caller must then call Refresh().
  void SetModifierAnswer(PairIndex index, const ContactSettings& parameters);

  /// Discards the answer, so that the contact modifiers are asked again. The caller must then call Refresh().
  void ForgetModifierAnswer(PairIndex index);

  /// Stores the material that gContactAddedCallback has left in a contact point, unless a contact modifier has
  /// answered.
  void SetMaterial(PairIndex index, float friction, float elasticity);
  ContactParameters GetParameters(PairIndex index) const;

  // ---- Contacts and lists: pair-contacts.cpp

  std::span<const WatchedPair> GetList(Listing listing) const { return mLists[static_cast<std::size_t>(listing)]; }

  /// The pairs that push and can add energy.
  std::span<const PairIndex> GetPowered() const { return mPowered.Items(); }

  /// The pairs that a contact modifier has answered, except dormant ones.
  std::span<const PairIndex> GetAnswered() const { return mAnswered.Items(); }

  /// The pairs between a character that stands still and an awake body.
  std::span<const PairIndex> GetBesideCharacters() const { return mBesideCharacters.Items(); }

  Manifolds ReadContacts(const Pair& pair) const {
    Manifolds manifolds;
    graph.Read(pair.contacts, manifolds);
    return manifolds;
  }

  /// Gives a pair contacts to be solved. Neither of its bodies may be asleep.
  void AssignContacts(PairIndex index, std::span<const Manifold> manifolds, const ContactRefresh& refresh);
  void AddDirectContact(PairIndex index);

  /// Gives a pair contacts that our rigid-body solver does not see. `linked` means that another solver (Bullet's, or
  /// the soft-body solver) handles them, so they still join islands.
  void ParkContacts(PairIndex index, std::span<const Manifold> manifolds, bool linked);
  void DropContacts(PairIndex index);

  /// Takes a body's pairs out of the solver, before the body rests or changes. Pairs that touch keep their forces, for
  /// a warm start.
  void Suspend(const Body& body);

  /// Moves a pair to the list that its state calls for.
  void Refile(PairIndex index);

  /// Refiles all of a body's pairs, once it has woken or come to rest.
  void Refile(const Body& body);

  /// Makes the next step find a body's contacts again, after the body was moved outside the solver.
  void Invalidate(const Body& body);

  // ---- Touches: pair-touches.cpp

  const PairNotes* FindNotes(const Pair& pair) const {
    return pair.notes != NotesIndex::NONE ? &mNotes[pair.notes] : nullptr;
  }
  Grip& EditGrip(Pair& pair) { return UseNotes(pair).grip; }

  /// Records where a pair touches in this tick.
  PairNotes& NoteTouch(Pair& pair, const Touch& touch);

  /// Where a pair touches: computed from its contacts if it has any, and otherwise as last recorded.
  Touch GetTouch(const Pair& pair) const;
  void SetTouching(PairIndex index, bool touching);

  /// Ends a pair's touch at once, and tells the listener if the start was reported.
  void Interrupt(PairIndex index);

  /// Appends the pairs that started or ended since the last call.
  void TakeTransitions(std::vector<PairReport>& reports);

  /// Appends a report of the pair's present state, unless one of its bodies is a guest.
  void Report(const Pair& pair, std::vector<PairReport>& reports) const;
  bool OwesEvents() const { return !mOwingEvents.Empty(); }
  std::size_t CountContacts() const { return mContactCount; }

  // ---- Saving and loading: pair-archive.cpp

  /// Saves or loads the state of a touching pair that any version of the library can read.
  void SerializeTouch(Archive& archive, PairIndex index);

  /// Saves or loads all of a pair's state. Returns false if the loaded PairKind differs from the kind that its bodies
  /// call for.
  bool SerializeWhole(Archive& archive, PairIndex index);

  void ReleaseScratch();
  void Validate(PairIndex index) const;

  ContactGraph& graph;
  bool hasNearCallback = false;  // the program has installed a near callback in the dispatcher

 private:
  PairKind ChooseKind(const Body& a, const Body& b) const;
  bool CallsProgram(const Body& a, const Body& b) const;
  void Classify(Pair& pair);
  void RemoveEdge(BodyIndex body, std::uint32_t edge);

  Listing ChooseListing(const Pair& pair) const;
  void SetListing(PairIndex index, Listing listing);
  void SetLinked(PairIndex index, bool linked);
  void Park(PairIndex index);

  PairNotes& UseNotes(Pair& pair);
  /// A sleeping pair has freed its notes. This rebuilds them from its contacts, and must be called before those change.
  void RecallTouch(Pair& pair);

  /// Frees a pair's notes, unless it still needs them.
  void FreeNotes(Pair& pair);
  void SetState(PairIndex index, TouchState state);
  PairReport MakeReport(const Pair& pair, bool asItIs) const;

  bool mTuned;
  const Clock& mClock;
  BodyStore& mBodies;
  Islands& mIslands;
  EngineListener& mListener;
  SlotArray<Pair, PairIndex> mPairs;
  SlotArray<PairNotes, NotesIndex> mNotes;
  std::array<std::vector<WatchedPair>, 3> mLists;  // by listing
  IndexSet<PairIndex> mPowered;
  IndexSet<PairIndex> mAnswered;
  IndexSet<PairIndex> mBesideCharacters;
  IndexSet<PairIndex> mOwingEvents;  // pairs that may have a start or an end to report
  std::vector<PairIndex> mReporting;
  std::vector<std::pair<std::uint64_t, PairIndex>> mRanks;
  std::size_t mLiveCount = 0;
  std::size_t mContactCount = 0;
};

}  // namespace DaliDynamics::Internal
