#include <dali-dynamics/internal/bullet/broadphase.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

constexpr int ARRIVALS_FOR_A_LAYER = 32;
constexpr std::size_t MOST_LAYERS = 32;
constexpr std::size_t MOST_KINDS_COUNTED = 256;
constexpr float BOX_SLACK = 2.5F;
constexpr float STEPS_AHEAD = 4;
constexpr float FARTHEST_AHEAD = 24;

// Depth means nothing in a planar world.
Box Flattened(const Body& body, Box box) {
  if (body.planar) {
    box.tMins().setZ(0);
    box.tMaxs().setZ(0);
  }
  return box;
}

Box RestingBounds(const Body& body) {
  Box box = body.geometry->BoundsAt(body.getWorldTransform());
  if (body.steering && body.steering->ahead) {
    Merge(box, body.geometry->BoundsAt(*body.steering->ahead), box);
  }
  return Grown(box, SPECULATIVE_DISTANCE);
}

Box Padded(const Body& body, const Box& region, btVector3 motion) {
  motion *= STEPS_AHEAD;
  motion.setMin(Splat(FARTHEST_AHEAD));
  motion.setMax(Splat(-FARTHEST_AHEAD));
  const float slack = body.motion == Motion::STATIC ? 0 : BOX_SLACK;
  return Flattened(body, Swept(Grown(region, slack), motion));
}

bool BoxesMeet(const Body& a, const Body& b) {
  if (a.tree == nullptr || b.tree == nullptr) {
    return a.tree == nullptr ? a.geometry->WallsReach(b.leaf.volume) : b.geometry->WallsReach(a.leaf.volume);
  }
  return Intersect(a.leaf.volume, b.leaf.volume);
}

}  // namespace

Broadphase::Kind Broadphase::Kind::Of(const Body& body) {
  const BodySettings& settings = body.settings;
  return {settings.filter, settings.sensor,
          body.motion == Motion::STATIC && !settings.sensor && settings.sensorMask == 0};
}

bool Broadphase::Kind::MayMeet(const Kind& other) const {
  return (!filter || !other.filter || ShouldCollide(*filter, *other.filter)) && !(sensor && other.sensor) &&
         !(inert && other.inert);
}

btDbvt& Broadphase::ChooseTree(const Body& body) {
  const Kind kind = Kind::Of(body);
  if (kind.inert) {
    return m_sets[FIXED_SET];
  }
  for (const Layer& layer : mLayers) {
    if (layer.kind == kind) {
      return *layer.tree;
    }
  }
  if (mArrivals.size() > MOST_KINDS_COUNTED) {
    mArrivals.clear();
  }
  if (++mArrivals[kind] > ARRIVALS_FOR_A_LAYER) {
    std::erase_if(mLayers, [](const Layer& layer) { return layer.tree->empty(); });
    if (mLayers.size() < MOST_LAYERS) {
      return *mLayers.emplace_back(Layer{kind, std::make_unique<btDbvt>()}).tree;
    }
  }
  return m_sets[DYNAMIC_SET];
}

void Broadphase::Insert(Body& body) {
  if (body.geometry->IsEnclosure()) {
    mEnclosure = &body;
    return;
  }
  body.leaf.volume = Padded(body, RestingBounds(body), Zero());
  body.tree = &ChooseTree(body);
  mEditor.Insert(*body.tree, body.leaf);
}

void Broadphase::Erase(Body& body) {
  if (&body == mEnclosure) {
    mEnclosure = nullptr;
  } else {
    mEditor.Remove(*std::exchange(body.tree, nullptr), body.leaf);
  }
}

bool Broadphase::Cover(Body& body, const Box& region, const btVector3& motion) {
  const Box& present = body.leaf.volume;
  bool fits = true;
  for (int axis = 0; axis < (body.planar ? 2 : 3); ++axis) {
    const float below = region.Mins()[axis] - present.Mins()[axis];
    const float above = present.Maxs()[axis] - region.Maxs()[axis];
    // A box left large by a body that has slowed down only keeps pairs alive.
    fits = fits && below >= 0 && above >= 0 && below + above < 4 * BOX_SLACK + 2 * STEPS_AHEAD * std::abs(motion[axis]);
  }
  if (fits) {
    return false;
  }
  mEditor.Move(*body.tree, body.leaf, Padded(body, region, motion));
  return true;
}

bool Broadphase::CoverInPlace(Body& body) {
  return body.tree != nullptr &&
         Cover(body, RestingBounds(body), body.GetQueryTransform().getOrigin() - body.getWorldTransform().getOrigin());
}

void Broadphase::FindPairs(Body& body) {
  const auto admits = [own = Kind::Of(body)](const Kind& kind) { return own.MayMeet(kind); };
  const auto offer = [&](Body& other) {
    if (&other != &body) {
      mPairs.Offer(body, other);
    }
  };
  if (&body == mEnclosure) {
    SearchTrees(
        admits, [&body](const Box& box) { return body.geometry->WallsReach(box); }, offer);
    return;
  }
  const Box own = body.leaf.volume;
  SearchTrees(
      admits, [&own](const Box& box) { return Intersect(own, box); }, offer);
  if (mEnclosure != nullptr && mEnclosure->geometry->WallsReach(own)) {
    offer(*mEnclosure);
  }
}

void Broadphase::DropDistantPairs(Body& body) {
  for (std::size_t place = body.links.size(); place-- > 0;) {
    const auto [other, pair] = body.links[place];
    if (!BoxesMeet(body, *other) && !pair->reported && !mPairs.changed.Contains(*pair)) {
      mPairs.Remove(*pair);
    }
  }
}

}  // namespace DaliDynamics::Internal
