#include <dali-dynamics/internal/bullet/pair-store.h>
#include <dali-dynamics/internal/bullet/tuning.h>
#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/common/sort.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// GImpact meshes are excluded. Bullet's algorithm for them discards its points in every step, so a body that rests on
// one would wobble and sink.
bool SuitsBulletsAlgorithms(const Body& body) {
  const btCollisionShape* shape = body.geometry->FindBulletShape();
  return shape != nullptr && shape->getShapeType() != GIMPACT_SHAPE_PROXYTYPE;
}

Route ChooseRoute(const Pair& pair, const Body& a, const Body& b) {
  if (pair.algorithm != Algorithm::OURS || pair.modifierState == ModifierState::UNASKED ||
      !a.geometry->IsSelfContained() || !b.geometry->IsSelfContained()) {
    return Route::SPECIAL;
  }
  return HaveDirectRoutine(a, b) && !IsOneWay(a) && !IsOneWay(b) ? Route::DIRECT : Route::SCALAR;
}

}  // namespace

PairStore::PairStore(const WorldSettings& settings, const Clock& clock, BodyStore& bodies, ContactGraph& contacts,
                     Islands& islands, EngineListener& listener)
    : graph(contacts),
      mTuned(settings.IsTuned()),
      mClock(clock),
      mBodies(bodies),
      mIslands(islands),
      mListener(listener) {}

PairIndex PairStore::Find(BodyIndex a, BodyIndex b) const {
  if (mBodies[a].edges.size() > mBodies[b].edges.size()) {
    std::swap(a, b);
  }
  const std::span<const ContactEdge> edges = mBodies[a].GetEdges();
  const auto edge = std::ranges::find(edges, b, &ContactEdge::other);
  return edge != edges.end() ? edge->pair : PairIndex::NONE;
}

void PairStore::SortByRank(std::vector<PairIndex>& pairs) {
  if (pairs.size() < 2) {
    return;
  }
  ClearWithRoom(mRanks, pairs.capacity());
  for (const PairIndex index : pairs) {
    mRanks.emplace_back(RankPair(mBodies[mPairs[index].a], mBodies[mPairs[index].b]), index);
  }
  Sort(mRanks);
  pairs.clear();
  for (const auto& [rank, index] : mRanks) {
    if (pairs.empty() || pairs.back() != index) {
      pairs.push_back(index);
    }
  }
}

PairIndex PairStore::Add(BodyIndex one, BodyIndex two) {
  const bool inOrder = mBodies[one].id < mBodies[two].id;
  Body& a = mBodies[inOrder ? one : two];
  Body& b = mBodies[inOrder ? two : one];
  const PairIndex index = mPairs.Add();
  Pair& pair = mPairs[index];
  pair.a = a.index;
  pair.b = b.index;
  pair.edgeInA = static_cast<std::uint32_t>(a.edges.size());
  pair.edgeInB = static_cast<std::uint32_t>(b.edges.size());
  a.edges.push_back({b.index, index});
  b.edges.push_back({a.index, index});
  Classify(pair);
  Refile(index);
  // Reserve here, so that a frame in which no pair appears allocates nothing.
  mOwingEvents.Reserve(std::bit_ceil(mPairs.Extent()));
  return index;
}

// The body's last edge takes the place of the removed edge.
void PairStore::RemoveEdge(BodyIndex body, std::uint32_t edge) {
  auto& edges = mBodies[body].edges;
  Pair& last = mPairs[edges.back().pair];
  (last.a == body ? last.edgeInA : last.edgeInB) = edge;
  edges[edge] = edges.back();
  edges.pop_back();
}

void PairStore::Remove(PairIndex index) {
  Pair& pair = mPairs[index];
  DALI_ASSERT(pair.state == TouchState::APART);
  if (pair.HasContacts()) {
    SetLinked(index, false);
    graph.Remove(pair.contacts);
  }
  SetListing(index, Listing::DORMANT);
  mBesideCharacters.Remove(index);
  if (pair.notes != NotesIndex::NONE) {
    mNotes.Remove(pair.notes);
  }
  RemoveEdge(pair.a, pair.edgeInA);
  RemoveEdge(pair.b, pair.edgeInB);
  mPairs.Remove(index);
}

PairKind PairStore::ChooseKind(const Body& a, const Body& b) const {
  if (IsSensorPair(a.settings, b.settings)) {
    return PairKind::SENSOR;
  }
  const auto spares = [](const Body& one, const Body& other) {
    return one.role == Role::CHARACTER && one.Spares(other.id);
  };
  if ((!a.IsDynamic() && !b.IsDynamic()) || spares(a, b) || spares(b, a)) {
    return PairKind::REPORT_ONLY;
  }
  return a.FindSoft() != nullptr || b.FindSoft() != nullptr ? PairKind::SOFT : PairKind::RIGID;
}

// Whether the pair must run the program's near callback or material callback. Only Bullet's algorithms call those.
bool PairStore::CallsProgram(const Body& a, const Body& b) const {
  return mBodies.WritesInFull() && (hasNearCallback || HasMaterialCallback(a) || HasMaterialCallback(b));
}

void PairStore::Classify(Pair& pair) {
  const Body& a = mBodies[pair.a];
  const Body& b = mBodies[pair.b];
  pair.kind = ChooseKind(a, b);
  pair.embedded = pair.embedded && pair.kind == PairKind::SOFT;
  pair.kind = pair.embedded ? PairKind::RIGID : pair.kind;
  if (!pair.IsAnswered()) {
    const bool modified = (a.settings.modifiesContacts || b.settings.modifiesContacts) && b.role != Role::GUEST;
    pair.modifierState = modified && pair.IsSolid() ? ModifierState::UNASKED : ModifierState::NONE;
    if (pair.notes != NotesIndex::NONE) {
      mNotes[pair.notes].friction = mNotes[pair.notes].elasticity = std::nullopt;
    }
  } else if (pair.letThrough && pair.IsSolid()) {
    pair.kind = PairKind::SENSOR;
  }
  const bool byBullet =
      pair.kind == PairKind::RIGID && (CallsProgram(a, b) || SuitsBulletsAlgorithms(a) || SuitsBulletsAlgorithms(b));
  pair.algorithm = !mTuned || byBullet ? Algorithm::BULLETS : Algorithm::OURS;
  pair.route = ChooseRoute(pair, a, b);
  const PairNotes* notes = FindNotes(pair);
  const float elasticity = a.settings.elasticity * b.settings.elasticity;
  pair.powered = a.settings.surfaceVelocity != b.settings.surfaceVelocity ||
                 (notes != nullptr ? notes->elasticity.value_or(elasticity) : elasticity) > 1;
}

void PairStore::Refresh(PairIndex index) {
  Pair& pair = mPairs[index];
  pair.fresh = true;
  pair.clearance = 0;
  Park(index);
  Classify(pair);
  if (!pair.IsSolid() && pair.HasContacts()) {
    DropContacts(index);
    UseNotes(pair).impulse = 0;
  }
}

void PairStore::SetModifierAnswer(PairIndex index, const ContactSettings& parameters) {
  const ContactParameters usual = GetParameters(index);
  Pair& pair = mPairs[index];
  RecallTouch(pair);
  PairNotes& notes = UseNotes(pair);
  pair.modifierState = pair.IsTouching() ? ModifierState::MET : ModifierState::ANSWERED;
  pair.letThrough = !parameters.solid;
  notes.friction = parameters.friction != usual.friction ? std::optional(parameters.friction) : std::nullopt;
  notes.elasticity = parameters.elasticity != usual.elasticity ? std::optional(parameters.elasticity) : std::nullopt;
}

void PairStore::SetMaterial(PairIndex index, float friction, float elasticity) {
  if (Pair& pair = mPairs[index]; !pair.IsAnswered()) {
    RecallTouch(pair);
    PairNotes& notes = UseNotes(pair);
    notes.friction = std::fmin(std::fmax(friction, 0.0F), Limits::CONTACT_FACTOR);
    notes.elasticity = std::fmin(std::fmax(elasticity, 0.0F), Limits::CONTACT_FACTOR);
  }
}

void PairStore::ForgetModifierAnswer(PairIndex index) {
  Pair& pair = mPairs[index];
  PairNotes& notes = UseNotes(pair);
  pair.modifierState = ModifierState::UNASKED;
  pair.letThrough = false;
  notes.friction = notes.elasticity = std::nullopt;
}

ContactParameters PairStore::GetParameters(PairIndex index) const {
  const Pair& pair = mPairs[index];
  const Body& a = mBodies[pair.a];
  const Body& b = mBodies[pair.b];
  ContactParameters parameters{a, b, index, a.settings.friction * b.settings.friction,
                               a.settings.elasticity * b.settings.elasticity};
  if (const PairNotes* notes = pair.IsAnswered() || pair.algorithm == Algorithm::BULLETS ? FindNotes(pair) : nullptr) {
    parameters.friction = notes->friction.value_or(parameters.friction);
    parameters.elasticity = notes->elasticity.value_or(parameters.elasticity);
  }
  return parameters;
}

void PairStore::ReleaseScratch() {
  mOwingEvents.ReleaseScratch();
  Release(mReporting, mRanks);
  std::ranges::for_each(mLists, ShrinkSparingly<WatchedPair>);
  mNotes.ReleaseIfEmpty();
}

void PairStore::Validate(PairIndex index) const {
  const Pair& pair = mPairs[index];
  const Body& a = mBodies[pair.a];
  const Body& b = mBodies[pair.b];
  DALI_ASSERT(a.id < b.id && a.edges[pair.edgeInA].pair == index && b.edges[pair.edgeInB].pair == index);
  DALI_ASSERT(mOwingEvents.Contains(index) == OwesEvent(pair.state));
  DALI_ASSERT(!pair.linked || (pair.HasContacts() && !a.IsSleeping() && !b.IsSleeping()));
  DALI_ASSERT(pair.IsSolved() ? pair.linked && pair.kind == PairKind::RIGID : pair.listing == ChooseListing(pair));
  DALI_ASSERT(pair.listing >= Listing::SOLVED || GetList(pair.listing)[pair.placeInList].pair == index);
}

}  // namespace DaliDynamics::Internal
