#include "outline-checks.h"

namespace DaliDynamics::Testing {
namespace {

Ring Reversed(Ring ring) {
  std::ranges::reverse(ring);
  return ring;
}

// Nothing for a point that is too near an edge to tell.
std::optional<int> WindingAt(const std::vector<Ring>& rings, const Vector2& point) {
  int winding = 0;
  for (const Ring& ring : rings) {
    for (std::size_t at = 0; at < ring.size(); ++at) {
      const Vector2 from = ring[at] - point;
      const Vector2 to = ring[(at + 1) % ring.size()] - point;
      const float side = from.x * to.y - from.y * to.x;
      if (std::abs(side) < 0.05F * (to - from).Length()) {
        return std::nullopt;
      }
      winding += (from.y <= 0 && to.y > 0 && side > 0 ? 1 : 0) - (to.y <= 0 && from.y > 0 && side < 0 ? 1 : 0);
    }
  }
  return winding;
}

TEST(Outlines, TheFillRuleDecidesWhatIsAHole) {
  ExpectArea(DynamicsShape::NewOutline({Square(50), Reversed(Square(30)), Square(10)}, 1), 10000 - 3600 + 400);
  ExpectArea(DynamicsShape::NewOutline({Square(50), Square(30)}, 1), 10000);
  ExpectArea(DynamicsShape::NewOutline({Square(50), Square(30)}, 1, DynamicsShape::EVEN_ODD), 10000 - 3600);
  ExpectArea(DynamicsShape::NewOutline({{{0, 0}, {100, 100}, {100, 0}, {0, 100}}}, 1), 5000);
  EXPECT_REFUSED(DynamicsShape::NewOutline({Square(5), Reversed(Square(5))}, 1), "no area");
  EXPECT_REFUSED(DynamicsShape::NewOutline({{{0, 0}, {1, 1}}, {{5, 5}}}, 1), "no area");
}

// On a coarse grid the rings touch, overlap along edges and share corners.
TEST(Outlines, RandomRingsAreSolidExactlyWhereTheirWindingSays) {
  for (std::uint32_t seed = 1; seed <= 400; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const std::size_t cells = dice.OneOf({4, 7, 1000});
    const auto coordinate = [&] { return static_cast<float>(dice.Below(cells)) * 100 / static_cast<float>(cells); };
    std::vector<Ring> rings{{{200, 0}, {210, 0}, {200, 10}}};
    for (std::size_t count = 1 + dice.Below(4); count > 0; --count) {
      std::ranges::generate(rings.emplace_back(3 + dice.Below(9)), [&] { return Vector2{coordinate(), coordinate()}; });
    }
    const auto rule = seed % 2 == 0 ? DynamicsShape::NON_ZERO : DynamicsShape::EVEN_ODD;
    const DynamicsShape shape = DynamicsShape::NewOutline(rings, 10, rule);
    EXPECT_NEAR(GetSolidArea(shape), GetRingArea(shape), 0.05F);
    const TestScene scene(true);
    AddShape(scene, shape, {}, 0);
    Ring joined;
    for (const Vector3& point : shape.GetPoints()) {
      joined.push_back(point.GetVectorXY());
    }
    for (int sample = 0; sample < 40; ++sample) {
      const Vector2 point{dice.Between(0, 100), dice.Between(0, 100)};
      if (const std::optional<int> winding = WindingAt(rings, point)) {
        const int filled = (rule == DynamicsShape::NON_ZERO ? *winding : *winding % 2) != 0 ? 1 : 0;
        ASSERT_EQ(std::ssize(scene.world.QueryPoint(Vector3(point))), filled) << Vector3(point);
        ASSERT_EQ(WindingAt({joined}, point).value_or(filled), filled) << Vector3(point);
      }
    }
  }
}

TEST(Outlines, APolygonMayCloseWithARoundingError) {
  for (int count = 8; count <= 200; count += 3) {
    for (const float radius : {5.0F, 40.0F, 1000.0F}) {
      Ring circle;
      const float step = 2 * PI / static_cast<float>(count);
      for (int point = 0; point <= count; ++point) {
        circle.push_back(
            Vector2(std::cos(step * static_cast<float>(point)), std::sin(step * static_cast<float>(point))) * radius);
      }
      const float area = static_cast<float>(count) * std::sin(step) * radius * radius / 2;
      ExpectArea(DynamicsShape::NewPolygon(circle, 1), area, 1e-4F * area);
    }
  }
}

TEST(Outlines, APolygonMayTouchItselfOrHaveASlitToAHole) {
  ExpectArea(DynamicsShape::NewPolygon({{0, 0}, {100, 0}, {50, 50}, {100, 100}, {0, 100}, {50, 50}}, 1), 5000);
  const Ring frame{{0, 0}, {100, 0}, {100, 100}, {0, 100}, {0, 0}, {20, 20}, {20, 80}, {80, 80}, {80, 20}, {20, 20}};
  for (const Ring& outline : {frame, Reversed(frame)}) {
    const DynamicsShape shape = DynamicsShape::NewPolygon(outline, 1);
    ExpectArea(shape, 6400);
    EXPECT_EQ(shape.GetRings().size(), 2U);
    EXPECT_EQ(shape.GetPoints().size(), 10U);
  }
}

TEST(Outlines, ACrossingIsRefusedWithItsPlace) {
  EXPECT_REFUSED(DynamicsShape::NewPolygon({{0, 0}, {100, 60}, {100, 0}, {0, 60}}, 1), "at (50, 30); NewOutline()");
  EXPECT_REFUSED(
      DynamicsShape::NewPolygon({{0, 0}, {90, 0}, {90, 60}, {30, 60}, {30, 30}, {60, 30}, {60, 90}, {0, 90}}, 1),
      "at (60, 60)");
  Dice dice(1);
  Ring scribble(Limits::POLYGON_POINTS);
  std::ranges::generate(scribble, [&] { return dice.Within(500).GetVectorXY(); });
  EXPECT_REFUSED(DynamicsShape::NewPolygon(scribble, 1), "crosses itself");
  EXPECT_REFUSED(DynamicsShape::NewOutline({scribble}, 1), "too many places");
  EXPECT_REFUSED(DynamicsShape::NewOutline({scribble, Square(1)}, 1), "the number of outline points");
}

TEST_IN_BOTH_WORLDS(OutlineBodies);

TEST_P(OutlineBodies, ABallRestsInsideTheHoleOfAFrame) {
  Floor(200);
  AddShape(*this, DynamicsShape::NewOutline({Square(50), Reversed(Square(40))}, 60), {});
  const Actor ball = Ball("ball", {});
  ASSERT_TRUE(Settle());
  EXPECT_NEAR(Y(ball), 200 - 10 - 10, 2 * HALF_PIXEL);
}

}  // namespace
}  // namespace DaliDynamics::Testing
