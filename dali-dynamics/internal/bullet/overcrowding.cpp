#include <dali-dynamics/internal/bullet/broadphase.h>
#include <dali-dynamics/internal/bullet/narrowphase.h>
#include <dali-dynamics/internal/bullet/overcrowding.h>
#include <dali-dynamics/internal/bullet/tuning.h>

namespace DaliDynamics::Internal {
namespace {

// Bodies whose filter rejects their own kind make no pairs with each other, and so need no limit.
bool CanBeOvercrowded(const Body& body) {
  return body.motion != Motion::STATIC && body.role == Role::ACTOR && !body.settings.sensor && !body.IsLost() &&
         body.FindSoft() == nullptr && ShouldCollide(body.settings.filter, body.settings.filter);
}

}  // namespace

template <typename Weigh>
int Overcrowding::CountPeers(const Body& body, const Box& region, int most, const Weigh& weigh) const {
  int count = 0;
  mBroadphase.SearchPeers(
      body, [&](const Box& box) { return count < most && BoxesOverlap(box, region); },
      [&](BodyIndex index) {
        const Body& other = mBodies[index];
        if (index != body.index && !other.overcrowded && AreOfOneSort(body, other) && CanBeOvercrowded(other) &&
            ShouldCollide(body.settings.filter, other.settings.filter)) {
          count += weigh(other);
        }
      });
  return std::min(count, most);
}

// Counts the bodies that the body's box may reach once the body is moving.
int Overcrowding::CountNeighbours(const Body& body, int most) const {
  return CountPeers(body, Grown(body.GetBox(), FARTHEST_AHEAD), most, [](const Body& /*other*/) { return 1; });
}

bool Overcrowding::LacksRoom(const Body& body) const {
  const btVector3 centre = body.GetCentre();
  // Hollow shapes can share a spot without containing each other's centres. So a shape of several parts counts if its
  // bounds contain the centre. It has half the weight, since bounds may overlap in any heap.
  const auto covers = [&](const Body& other) {
    if (!Intersect(Grown(other.geometry->bounds, TOUCH_SEPARATION),
                   other.GetTransform().invXform(centre) * body.GetLinearFactor())) {
      return 0;
    }
    return other.geometry->IsOnePart() ? 2 * int{Contains(other, *mBodies[GROUND_INDEX].geometry, centre)} : 1;
  };
  return CountPeers(body, Box::FromCE(centre, Zero()), OVERCROWDED_COVER_WEIGHT, covers) == OVERCROWDED_COVER_WEIGHT &&
         CountNeighbours(body, MOST_NEIGHBOURS) == MOST_NEIGHBOURS;
}

void Overcrowding::SetOvercrowded(BodyIndex body, bool overcrowded) {
  mBodies[body].overcrowded = overcrowded;
  mOvercrowded.Set(body, overcrowded);
  mBroadphase.Reclassify(body);
}

void Overcrowding::Review(BodyIndex index) {
  const Body& body = mBodies[index];
  if (const bool overcrowded = CanBeOvercrowded(body) && LacksRoom(body); overcrowded != body.overcrowded) {
    SetOvercrowded(index, overcrowded);
  }
}

// The body keeps its existing pairs. If it was only passing by, ReleaseSome() releases it at the end of the tick.
void Overcrowding::ReviewPath(const Body& body) {
  const auto mayGather = [&body](const Body& other) {
    return !other.IsDynamic() && 2 * other.geometry->outerRadius >= body.geometry->outerRadius ? 1 : 0;
  };
  if (!body.overcrowded && CanBeOvercrowded(body) &&
      CountPeers(body, body.GetBox(), MOST_NEIGHBOURS, mayGather) == MOST_NEIGHBOURS) {
    SetOvercrowded(body.index, true);
  }
}

void Overcrowding::Serialize(BodyArchive& bodies) {
  bodies.Set("crushed", mOvercrowded);
  bodies.archive.Warm([&] { bodies.archive.Counts(mNext); });
  if (bodies.archive.IsLoading()) {
    for (const BodyIndex body : mOvercrowded.Items()) {
      mBodies[body].overcrowded = true;
    }
  }
}

void Overcrowding::ReleaseSome(std::vector<BodyIndex>& released) {
  int work = OVERCROWDING_WORK_IN_A_TICK;
  for (std::size_t left = mOvercrowded.Items().size(); left > 0 && work > 0; --left) {
    mNext = mNext < mOvercrowded.Items().size() ? mNext : 0;
    const BodyIndex body = mOvercrowded.Items()[mNext];
    work -= OVERCROWDED_COVER_WEIGHT;
    if (LacksRoom(mBodies[body])) {
      ++mNext;
    } else {
      // The body's box may still reach back to the spot that it has left.
      if (mBroadphase.CoverInPlace(mBodies[body])) {
        mBroadphase.Move(body);
      }
      work -= CountNeighbours(mBodies[body], OVERCROWDING_WORK_IN_A_TICK);
      SetOvercrowded(body, false);  // the set's last body moves to index mNext
      released.push_back(body);
    }
  }
}

}  // namespace DaliDynamics::Internal
