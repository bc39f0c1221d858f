#pragma once

#include <dali-dynamics/internal/bullet/body-store.h>
#include <dali-dynamics/internal/bullet/clock.h>
#include <dali-dynamics/internal/bullet/pair.h>
#include <dali-dynamics/internal/solver/contact-graph.h>
#include <dali-dynamics/internal/solver/islands.h>

namespace DaliDynamics::Internal {

/// A world's pairs, with their contacts and their touches. It keeps each in the list that its state calls for, so that
/// a step looks at none without a reason. Each body knows its pairs, so removing it costs only those.
///
/// No result may depend on the order of those lists, or of a body's edges. Where order matters, pairs are sorted by
/// rank.
class PairStore {
 public:
  PairStore(const WorldSettings& settings, const Clock& clock, BodyStore& bodies, ContactGraph& contacts,
            Islands& islands, EngineListener& listener);

  // ---- Pairs: pair-store.cpp

  Pair& operator[](PairIndex pair) { return mPairs[pair]; }
  const Pair& operator[](PairIndex pair) const { return mPairs[pair]; }
  std::size_t Count() const { return mPairs.Count(); }

  /// Those that are not dormant.
  std::size_t CountLive() const { return mLiveCount; }

  /// NONE if they have none.
  PairIndex Find(BodyIndex a, BodyIndex b) const;

  /// It also drops repeats.
  void SortByRank(std::vector<PairIndex>& pairs);

  PairIndex Add(BodyIndex one, BodyIndex two);

  /// It owes no event.
  void Remove(PairIndex index);

  /// Works out from the bodies how they meet, and has the pair tested afresh.
  void Refresh(PairIndex index);

  /// Takes on what the contact modifiers said. The pair must then be refreshed.
  void SetModifierAnswer(PairIndex index, const ContactSettings& parameters);

  /// Has them asked again. The same goes.
  void ForgetModifierAnswer(PairIndex index);

  /// Takes on what gContactAddedCallback has left in a contact point, unless a contact modifier has answered.
  void SetMaterial(PairIndex index, float friction, float elasticity);
  ContactParameters GetParameters(PairIndex index) const;

  // ---- Contacts and lists: pair-contacts.cpp

  std::span<const WatchedPair> GetList(Listing listing) const { return mLists[static_cast<std::size_t>(listing)]; }

  /// Those that push, and can give energy.
  std::span<const PairIndex> GetPowered() const { return mPowered.Items(); }

  /// Those that a contact modifier has answered, unless they are dormant.
  std::span<const PairIndex> GetAnswered() const { return mAnswered.Items(); }

  /// Those of a character that stands still, and a body that is awake.
  std::span<const PairIndex> GetBesideCharacters() const { return mBesideCharacters.Items(); }

  Manifolds ReadContacts(const Pair& pair) const {
    Manifolds manifolds;
    graph.Read(pair.contacts, manifolds);
    return manifolds;
  }

  /// Gives it contacts to be solved. None of its bodies sleeps.
  void SolveContacts(PairIndex index, std::span<const Manifold> manifolds, const ContactRefresh& refresh);
  void SolveDirectly(PairIndex index);

  /// Gives it contacts that the solver does not see. With `linked`, another solver does.
  void ParkContacts(PairIndex index, std::span<const Manifold> manifolds, bool linked);
  void DropContacts(PairIndex index);

  /// Takes a body's pairs out of the solver, before it rests or changes. Those that touch keep their forces.
  void Suspend(const Body& body);

  /// Moves it to the list that it now belongs in.
  void Refile(PairIndex index);

  /// The same for all of a body's, once it has woken or come to rest.
  void Refile(const Body& body);

  /// Has the contacts of a body that was moved outside the solver found again.
  void Invalidate(const Body& body);

  // ---- Touches: pair-touches.cpp

  const PairNotes* FindNotes(const Pair& pair) const {
    return pair.notes != NotesIndex::NONE ? &mNotes[pair.notes] : nullptr;
  }
  Grip& EditGrip(Pair& pair) { return UseNotes(pair).grip; }

  /// Notes where it touches in this tick.
  PairNotes& NoteTouch(Pair& pair, const Touch& touch);

  /// From its contacts, if it has any; otherwise as it was last seen.
  Touch GetTouch(const Pair& pair) const;
  void SetTouching(PairIndex index, bool touching);

  /// Ends its touch at once, and tells the listener if its start was told.
  void Interrupt(PairIndex index);

  /// Appends the pairs that started or ended since the last call.
  void TakeTransitions(std::vector<PairReport>& reports);

  /// Appends it as it is now, unless one of its bodies is a guest.
  void Report(const Pair& pair, std::vector<PairReport>& reports) const;
  bool OwesEvents() const { return !mOwingEvents.Empty(); }
  std::size_t CountContacts() const { return mContactCount; }

  // ---- Saving and loading: pair-archive.cpp

  /// What any release needs of a pair that touches.
  void SerializeTouch(Archive& archive, PairIndex index);

  /// All of a pair. Gives false if it was loaded as another kind than its bodies now call for.
  bool SerializeWhole(Archive& archive, PairIndex index);

  void ReleaseScratch();
  void Validate(PairIndex index) const;

  ContactGraph& graph;
  bool hasNearCallback = false;  // the program has given the dispatcher one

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
  /// A pair that has slept takes its notes from its contacts again, before those change.
  void RecallTouch(Pair& pair);

  /// Unless it still needs them.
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
  IndexSet<PairIndex> mOwingEvents;  // those that may owe a start or an end
  std::vector<PairIndex> mReporting;
  std::vector<std::pair<std::uint64_t, PairIndex>> mRanks;
  std::size_t mLiveCount = 0;
  std::size_t mContactCount = 0;
};

}  // namespace DaliDynamics::Internal
