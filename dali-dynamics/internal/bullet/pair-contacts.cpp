#include <dali-dynamics/internal/bullet/pair-store.h>
#include <dali-dynamics/internal/bullet/touches.h>

namespace DaliDynamics::Internal {

Listing PairStore::ChooseListing(const Pair& pair) const {
  const Body& a = mBodies[pair.a];
  const Body& b = mBodies[pair.b];
  if (a.IsLost() || b.IsLost() || (!pair.fresh && !a.IsAwake() && !b.IsAwake())) {
    return Listing::DORMANT;
  }
  if (pair.fresh || pair.HasContacts() || pair.IsTouching()) {
    return Listing::EVERY_STEP;
  }
  return pair.IsSolid() ? Listing::WATCHED : Listing::SENSING;
}

void PairStore::SetListing(PairIndex index, Listing listing) {
  Pair& pair = mPairs[index];
  const Listing before = std::exchange(pair.listing, listing);
  mAnswered.Set(index, pair.IsAnswered() && listing != Listing::DORMANT);
  if (before == listing) {
    return;
  }
  mLiveCount += (before == Listing::DORMANT ? 1 : 0) - (listing == Listing::DORMANT ? 1 : 0);
  if (before < Listing::SOLVED) {
    std::vector<WatchedPair>& list = mLists[static_cast<std::size_t>(before)];
    mPairs[list.back().pair].placeInList = pair.placeInList;
    list[pair.placeInList] = list.back();
    list.pop_back();
  }
  if (listing < Listing::SOLVED) {
    std::vector<WatchedPair>& list = mLists[static_cast<std::size_t>(listing)];
    pair.placeInList = static_cast<std::uint32_t>(list.size());
    list.push_back({pair.a, pair.b, index});
  }
}

void PairStore::Refile(PairIndex index) {
  Pair& pair = mPairs[index];
  if (!pair.IsSolved()) {
    SetListing(index, ChooseListing(pair));
  }
  const Body& a = mBodies[pair.a];
  const Body& b = mBodies[pair.b];
  if (a.role == Role::CHARACTER || b.role == Role::CHARACTER) {
    const bool beside = a.IsAwake() != b.IsAwake() && (a.IsAwake() ? b : a).role == Role::CHARACTER;
    mBesideCharacters.Set(index, beside && pair.listing != Listing::DORMANT);
  }
  if (pair.listing == Listing::DORMANT) {
    FreeNotes(pair);
  }
}

void PairStore::Refile(const Body& body) {
  for (const ContactEdge& edge : body.GetEdges()) {
    Refile(edge.pair);
  }
}

void PairStore::SetLinked(PairIndex index, bool linked) {
  Pair& pair = mPairs[index];
  if (std::exchange(pair.linked, linked) == linked) {
    return;
  }
  mPowered.Set(index, linked && pair.powered);
  for (const BodyIndex end : {pair.a, pair.b}) {
    if (AwakeBody& body = mBodies.motions.Of(end); body.dynamic) {
      body.links += linked ? 1 : -1;
    }
  }
  if (linked) {
    mIslands.Join(pair.a, pair.b);
  } else {
    mIslands.NoteUnlinked(pair.a, pair.b, mClock.tick);
  }
}

void PairStore::AssignContacts(PairIndex index, std::span<const Manifold> manifolds, const ContactRefresh& refresh) {
  DALI_ASSERT(!manifolds.empty() && mPairs[index].kind == PairKind::RIGID);
  RecallTouch(mPairs[index]);
  graph.Assign(mPairs[index].contacts, GetParameters(index), manifolds, refresh);
  SetLinked(index, true);
  SetListing(index, Listing::SOLVED);
}

void PairStore::AddDirectContact(PairIndex index) {
  DALI_ASSERT(mPairs[index].listing == Listing::WATCHED);
  mPairs[index].contacts = graph.AddDirect(GetParameters(index));
  SetLinked(index, true);
  SetListing(index, Listing::SOLVED);
}

void PairStore::ParkContacts(PairIndex index, std::span<const Manifold> manifolds, bool linked) {
  Pair& pair = mPairs[index];
  RecallTouch(pair);
  graph.AssignParked(pair.contacts, index, manifolds);
  SetLinked(index, linked && pair.HasContacts());
  SetListing(index, ChooseListing(pair));
}

// First copies into the pair's notes whatever its events may still need from the contacts.
void PairStore::DropContacts(PairIndex index) {
  Pair& pair = mPairs[index];
  if (const Manifolds manifolds = pair.state != TouchState::APART ? ReadContacts(pair) : Manifolds();
      !manifolds.empty()) {
    const PairNotes* known = FindNotes(pair);
    const bool recent = known != nullptr && known->tick + 1 >= mClock.tick;
    PairNotes& notes =
        NoteTouch(pair, recent ? known->touch : DescribeTouch(mBodies[pair.a], mBodies[pair.b], AsSpan(manifolds)));
    notes.impulse += mClock.startsTick ? 0 : SumTickImpulses(AsSpan(manifolds));
  }
  graph.Remove(pair.contacts);
  SetLinked(index, false);
  pair.penetrating = pair.aimed = false;
  SetListing(index, ChooseListing(pair));
}

void PairStore::Park(PairIndex index) {
  Pair& pair = mPairs[index];
  if (pair.HasContacts()) {
    graph.Park(pair.contacts);
    SetLinked(index, false);
  }
  SetListing(index, ChooseListing(pair));
}

void PairStore::Suspend(const Body& body) {
  for (const ContactEdge& edge : body.GetEdges()) {
    if (const Pair& pair = mPairs[edge.pair]; pair.IsTouching()) {
      Park(edge.pair);
    } else if (pair.HasContacts()) {
      DropContacts(edge.pair);
    }
  }
}

void PairStore::Invalidate(const Body& body) {
  for (const ContactEdge& edge : body.GetEdges()) {
    if (const Pair& pair = mPairs[edge.pair]; pair.IsSolved() && pair.route != Route::DIRECT) {
      graph.Invalidate(pair.contacts);
    }
  }
}

}  // namespace DaliDynamics::Internal
