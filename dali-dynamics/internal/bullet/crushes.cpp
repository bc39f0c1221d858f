#include <dali-dynamics/internal/bullet/crushes.h>
#include <dali-dynamics/internal/bullet/tuning.h>

namespace DaliDynamics::Internal {
namespace {

// A crowd that refuses its own kind makes no pairs anyway.
bool CanBeCrushed(const Body& body) {
  return body.IsDynamic() && body.role == Role::ACTOR && !body.settings.sensor && !body.IsLost() &&
         body.FindSoft() == nullptr && ShouldCollide(body.settings.filter, body.settings.filter);
}

}  // namespace

bool Crushes::IsCovered(const Body& body, int count) const {
  const Box centre = Box::FromCE(body.GetCentre(), Zero());
  mBroadphase.SearchPeers(
      body, [&](const Box& box) { return count > 0 && Intersect(box, centre); },
      [&](BodyIndex index) {
        const Body& other = mBodies[index];
        if (index != body.index && !other.crushed && CanBeCrushed(other) &&
            ShouldCollide(body.settings.filter, other.settings.filter)) {
          // By its own bounds, which hold a slanting stick far more tightly than its proxy does.
          const btVector3 own = other.GetTransform().invXform(centre.Mins()) * body.GetLinearFactor();
          count -= Intersect(Grown(other.geometry->bounds, TOUCH_SEPARATION), own) ? 1 : 0;
        }
      });
  return count <= 0;
}

void Crushes::SetCrushed(BodyIndex body, bool crushed) {
  mBodies[body].crushed = crushed;
  mCrushed.Set(body, crushed);
  mBroadphase.Reclassify(body);
}

void Crushes::Review(BodyIndex index) {
  const Body& body = mBodies[index];
  const bool crushed = CanBeCrushed(body) && IsCovered(body, body.crushed ? FEWEST_ON_A_SPOT : MOST_ON_A_SPOT);
  if (crushed != body.crushed) {
    SetCrushed(index, crushed);
  }
}

void Crushes::Serialize(BodyArchive& bodies) {
  bodies.Set("crushed", mCrushed);
  bodies.archive.Warm([&] { bodies.archive.Counts(mNext); });
  if (bodies.archive.IsLoading()) {
    for (const BodyIndex body : mCrushed.Items()) {
      mBodies[body].crushed = true;
    }
  }
}

void Crushes::ReleaseSome(std::vector<BodyIndex>& released) {
  for (std::size_t left = std::min(mCrushed.Items().size(), CRUSHED_TRIED_IN_A_TICK); left > 0; --left) {
    mNext = mNext < mCrushed.Items().size() ? mNext : 0;
    if (const BodyIndex body = mCrushed.Items()[mNext]; IsCovered(mBodies[body], FEWEST_ON_A_SPOT)) {
      ++mNext;
    } else {
      SetCrushed(body, false);  // the last takes its place
      released.push_back(body);
    }
  }
}

}  // namespace DaliDynamics::Internal
