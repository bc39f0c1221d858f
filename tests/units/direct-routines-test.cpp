// The direct routines must find what the general ones do.

#include <dali-dynamics/internal/collision/ray-cast.h>

#include <numbers>

#include "../support/dice.h"
#include "bench.h"

namespace DaliDynamics::Internal {
namespace {

using Testing::Dice;

constexpr float PI = std::numbers::pi_v<float>;

Primitive AnyPrimitive(Dice& dice, std::initializer_list<DynamicsShape::ShapeType> types) {
  return Primitive::Fit(dice.OneOf(types), {dice.Between(4, 90), dice.Between(4, 90), dice.Between(4, 90)},
                        dice.Between(0, 20));
}

Primitive AnyRoundedBox(Dice& dice, bool planar) {
  using enum DynamicsShape::ShapeType;
  return planar ? AnyPrimitive(dice, {SPHERE, CAPSULE, CUBE, ROUNDED_RECTANGLE}) : AnyPrimitive(dice, {SPHERE, CUBE});
}

Vector3 AnyDirection(Dice& dice, bool planar) {
  const float angle = dice.Between(0, 2 * PI);
  return Vector3(std::cos(angle), std::sin(angle), planar ? 0 : dice.Between(-1, 1)).Normalized();
}

Quaternion AnyTurn(Dice& dice, bool planar) {
  const Radian angle(dice.Between(-PI, PI));
  return {angle, planar ? Vector3::ZAXIS : AnyDirection(dice, false)};
}

/// Pairs that lie apart from each other, each just out of touch or a little into it.
struct Pairs : Bench {
  static constexpr int COUNT = 500;

  Pairs(bool planar, bool wideVectors) : Bench(planar, wideVectors) {
    Dice dice(1);
    for (int pair = 0; pair < COUNT; ++pair) {
      const Primitive second = planar ? AnyRoundedBox(dice, true) : AnyPrimitive(dice, {DynamicsShape::SPHERE});
      const Geometry& one = geometries.emplace_back(GeometryRecipe{{}, AnyRoundedBox(dice, planar)}, planar);
      const Geometry& two = geometries.emplace_back(GeometryRecipe{{}, second}, planar);
      const Body& a = Add(one, {{}, AnyTurn(dice, planar)}, dice.OneIn(4) ? 0 : 1);
      Pose pose{AnyDirection(dice, planar) * 200, AnyTurn(dice, planar)};
      Manifold manifold;
      pose.centre *= 1 - *Sweep({one.parts[0], a.GetTransform(), two.parts[0],
                                 btTransform(ToBullet(pose.orientation), ToBullet(pose.centre))},
                                -ToBullet(pose.centre), {}, manifold);
      pose.centre += manifold.normal * dice.Between(-0.5F, 0.9F);
      ends.emplace_back(&a, &Add(two, pose, 1));
    }
    Predict();
    for (const auto& [a, b] : ends) {
      ContactsOf(*a, *b) = graph->AddDirect({*a, *b, PairIndex{0}, 0, 0});
    }
    ContactGraph::Leftovers leftovers;
    graph->Collide(leftovers);
    graph->Validate();
    EXPECT_EQ(leftovers.tested, COUNT);
  }

  std::deque<Geometry> geometries;
  std::vector<std::pair<const Body*, const Body*>> ends;
};

struct DirectRoutines : ::testing::TestWithParam<bool> {
  static bool Planar() { return GetParam(); }
};
INSTANTIATE_TEST_SUITE_P(, DirectRoutines, ::testing::Bool(),
                         [](const auto& test) { return test.param ? "planar" : "spatial"; });

TEST_P(DirectRoutines, TheLanesFindTheContactsOfTheScalarRoutines) {
  Pairs pairs(Planar(), true);
  const auto deepest = [](const Manifold& manifold) {
    return std::ranges::min(manifold.Points(), {}, &ContactPoint::separation);
  };
  for (const auto& [a, b] : pairs.ends) {
    SCOPED_TRACE(b->serial);
    const Manifold direct = pairs.Read(*a, *b).at(0);
    const Manifold general = pairs.FindContacts(*a, *b).at(0);
    EXPECT_NEAR(direct.separation, general.GetNearestSeparation(), 0.005F);
    EXPECT_LT((direct.normal - general.normal).Length(), 0.002F);
    EXPECT_LT((deepest(direct).onA - deepest(general).onA).Length(), 0.02F);
    EXPECT_LT((deepest(direct).onB - deepest(general).onB).Length(), 0.02F);
    // The lanes keep a second point from a little farther off.
    const auto isNear = [](const ContactPoint& point) { return point.separation <= SPECULATIVE_DISTANCE; };
    EXPECT_EQ(std::ranges::count_if(direct.Points(), isNear), general.count);
  }
}

TEST_P(DirectRoutines, R7_BothVectorWidthsGiveTheSameBits) {
  Pairs wide(Planar(), true);
  Pairs narrow(Planar(), false);
  for (std::size_t pair = 0; pair < wide.ends.size(); ++pair) {
    const Manifold one = wide.Read(*wide.ends[pair].first, *wide.ends[pair].second).at(0);
    const Manifold two = narrow.Read(*narrow.ends[pair].first, *narrow.ends[pair].second).at(0);
    EXPECT_EQ(one.normal, two.normal);
    EXPECT_EQ(one.separation, two.separation);
    EXPECT_EQ(one.GetMiddle(), two.GetMiddle());
  }
}

TEST_P(DirectRoutines, ARayHitsWhereASweptPointDoes) {
  constexpr float TOLERANCE = 0.005F;
  const GeometryCache cache(Planar());
  Dice dice(2);
  int hits = 0;
  for (int ray = 0; ray < 4000; ++ray) {
    SCOPED_TRACE(ray);
    const Geometry target = Planar() && dice.OneIn(3)
                                ? MakeGeometry(DynamicsShape::NewCone(dice.Between(2, 40), dice.Between(4, 80)), true)
                                : Geometry({{}, AnyRoundedBox(dice, Planar())}, Planar());
    const btTransform pose(ToBullet(AnyTurn(dice, Planar())), Zero());
    const btTransform start(btMatrix3x3::getIdentity(), ToBullet(AnyDirection(dice, Planar()) * dice.Between(0, 150)));
    const btVector3 motion =
        (ToBullet(AnyDirection(dice, Planar()) * dice.Between(0, 50)) - start.getOrigin()) * dice.Between(0, 2);
    const PartPair parts(target.parts[0], pose, cache.GetDot().parts[0], start);
    Manifold direct;
    Manifold general;
    const std::optional<float> found = CastRay(parts, motion, TOLERANCE, direct);
    const std::optional<float> expected = Sweep(parts, motion, {0, TOLERANCE}, general);
    if (found.has_value() != expected.has_value()) {
      // A sweep takes a miss within its tolerance for a hit, so the ray must only have grazed.
      EXPECT_FALSE(found || Sweep(parts, motion, {-2 * TOLERANCE, TOLERANCE}, general));
    } else if (found) {
      ++hits;
      EXPECT_NEAR((*found - *expected) * motion.dot(ToBullet(general.normal)), 0, TOLERANCE);
      EXPECT_LT((direct.points[0].onA - general.points[0].onA).Length(), 0.1F);
      EXPECT_GT(direct.normal.Dot(general.normal), 0.999F);
    }
  }
  EXPECT_GT(hits, 1000);
}

TEST(PlainOutlines, AreThoseThatDecomposingGives) {
  Dice dice(3);
  for (int shape = 0; shape < 200; ++shape) {
    SCOPED_TRACE(shape);
    const Primitive primitive = AnyRoundedBox(dice, true);
    const Geometry direct({{}, primitive}, true);
    const Geometry general = MakeGeometry(MakeShape(primitive), true);
    EXPECT_NEAR(direct.inertia[2][2] / general.inertia[2][2], 1, 1e-4F);
    EXPECT_NEAR(direct.innerRadius, general.innerRadius, 1e-4F);
    EXPECT_NEAR(direct.spinRadius, general.spinRadius, 1e-4F);
    EXPECT_EQ(direct.rollingRadius, general.rollingRadius);
    ASSERT_EQ(direct.parts[0].corners.size(), general.parts[0].corners.size());
    EXPECT_LT((direct.roundedBox->half - general.roundedBox->half).Length(), 1e-4F);
  }
}

}  // namespace
}  // namespace DaliDynamics::Internal
