#include <random>

#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_BOTH_WORLDS(LeavingOverlaps);

DynamicsShape NewNotch(float rise) {
  return DynamicsShape::NewPolygon({{-200, -rise}, {0, 0}, {200, -rise}, {200, 200}, {-200, 200}}, 600);
}

TEST_P(LeavingOverlaps, M10ABodyUnderANotchComesToTheSurface) {
  for (const float rise : {5.0F, 40.0F, 150.0F}) {
    for (const float radius : {2.0F, 10.0F, 30.0F}) {
      for (const Vector3& start : {Vector3(0, 2, 0), Vector3(3, 20, 0), Vector3(-8, 50, 0)}) {
        for (const DynamicsShape::ShapeType type : {DynamicsShape::SPHERE, DynamicsShape::CUBE}) {
          SWEEP("rise " << rise << " radius " << radius << " from " << start << " type " << type);
          const TestScene scene(Planar());
          scene.world.SetGravity({});
          AddShape(scene, NewNotch(rise), {}, 0);
          const Actor body = scene.Add("body", start, Vector3::ONE * 2 * radius, type, 1);
          ASSERT_TRUE(scene.Settle(3));
          // It can be free above the middle of the notch, and need go no farther than to there.
          const float slope = rise / 200;
          const Vector3 free(0, -radius * (type == DynamicsShape::CUBE ? 1 + slope : std::hypot(1.0F, slope)), 0);
          EXPECT_LT((PositionOf(body) - start).Length(), 1.05F * (free - start).Length() + 1.5F);
          EXPECT_LT(Y(body), -slope * std::abs(X(body)) - radius + HALF_PIXEL);
        }
      }
    }
  }
}

TEST_P(LeavingOverlaps, M10ItDoesSoUnderGravityAndOutOfALooseShapeToo) {
  for (const float mass : {0.0F, 1000.0F}) {
    SWEEP("mass " << mass);
    const TestScene scene(Planar());
    scene.Floor(200);
    AddShape(scene, NewNotch(40), {}, mass);
    const Actor ball = scene.Ball("ball", {0, 2, 0});
    ASSERT_TRUE(scene.Settle());
    EXPECT_TRUE(Near(PositionOf(ball), {0, -10 * std::hypot(1.0F, 0.2F), 0}, 1));
  }
}

TEST_P(LeavingOverlaps, M10SoDoesAJointedOne) {
  for (const float depth : {2.0F, 15.0F, 60.0F}) {
    SWEEP("depth " << depth);
    const TestScene scene(Planar());
    AddShape(scene, NewNotch(40), {}, 0);
    const Actor ball = scene.Ball("ball", {0, depth, 0});
    ball.AddRopeJoint(Vector3(0, -100, 0), 500);
    ASSERT_TRUE(scene.Settle());
    EXPECT_TRUE(Near(PositionOf(ball), {0, -10 * std::hypot(1.0F, 0.2F), 0}, 1));
  }
}

TEST_P(LeavingOverlaps, M10OneThatIsBuriedInTilesRisesThroughThem) {
  for (int column = -6; column <= 6; ++column) {
    for (int row = 0; row < 8; ++row) {
      Box("tile", {static_cast<float>(column) * 30, static_cast<float>(row) * 30 + 15, 0}, {30, 30, 2000}, 0);
    }
  }
  const Actor ball = Ball("ball", {11, 70, 0});
  ASSERT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(ball), {11, -10, 0}, 2));
}

TEST_P(LeavingOverlaps, M10OneThatABlockLandsOnDoesNotLeaveThroughTheFloor) {
  Box("floor", {0, 1, 0}, {2000, 2, 2000}, 0);
  const Actor ball = Ball("ball", {10, -10, 0});
  ASSERT_TRUE(Settle());
  Box("block", {0, -100, 0}, {100, 200, 600}, 0);
  ASSERT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(ball), {60, -10, 0}, 2));
}

TEST_IN_BOTH_WORLDS(Resizing);

void Enclose(const TestScene& scene, const Vector2& size) {
  scene.stage.SetSize(size);
  scene.world.SetBoundary(scene.stage.GetRootLayer());
}

TEST_P(Resizing, M10AStackRisesStraightWithTheFloor) {
  for (const int count : {2, 8}) {
    for (const float lost : {1.0F, 7.0F, 20.0F, 45.0F, 250.0F}) {
      SWEEP(count << " cards, " << lost << " px less");
      const TestScene scene(Planar());
      Enclose(scene, {800, 600});
      std::vector<Actor> cards;
      cards.reserve(count);
      for (int card = 0; card < count; ++card) {
        cards.push_back(Elastic(scene.Box("card", {300, 580 - 40 * static_cast<float>(card), 0}, {60, 40, 60}), 0.85F));
      }
      ASSERT_TRUE(scene.Settle());
      scene.log.clear();
      scene.stage.SetSize({800, 600 - lost});
      for (int tick = 0; tick < 60; ++tick) {
        scene.Ticks(1);
        for (int card = 0; card < count; ++card) {
          ASSERT_TRUE(Near(PositionOf(cards[card]), {300, 580 - lost - 40 * static_cast<float>(card), 0}, 1));
        }
      }
      EXPECT_EQ(scene.log, Log{});
    }
  }
}

TEST_P(Resizing, M10AWallPushesARowTogetherAndLeavesWhatItDoesNotReach) {
  Enclose(*this, {800, 600});
  std::vector<Actor> cards;
  for (const float x : {760.0F, 690.0F, 600.0F, 300.0F}) {
    cards.push_back(Box("card", {x, 580, 0}, {60, 40, 60}));
  }
  ASSERT_TRUE(Settle());
  stage.SetSize({550, 600});
  ASSERT_TRUE(Settle());
  const std::array expected{520.0F, 460.0F, 400.0F, 300.0F};
  for (std::size_t card = 0; card < cards.size(); ++card) {
    EXPECT_TRUE(Near(PositionOf(cards[card]), {expected[card], 580, 0}, 1));
  }
}

TEST_P(Resizing, M10ARowWithoutAnyRoomSharesTheOverlapRestsAndSpreadsAgain) {
  Enclose(*this, {600, 40});
  std::vector<Actor> cards;
  cards.reserve(8);
  for (int card = 0; card < 8; ++card) {
    cards.push_back(Box("card", {static_cast<float>(card) * 70 + 40, 20, 0}, {60, 40, 60}));
  }
  for (const float width : {600.0F, 445.0F, 481.0F}) {
    stage.SetSize({width, 40});
    ASSERT_TRUE(Settle(3)) << width;
    const float least = std::min(60.0F, (width - 60) / 7);
    for (std::size_t card = 1; card < cards.size(); ++card) {
      EXPECT_GT(X(cards[card]) - X(cards[card - 1]), least - 3 * (60 - least) - HALF_PIXEL) << width;
      EXPECT_NEAR(Y(cards[card]), 20, HALF_PIXEL) << width;
    }
  }
}

TEST(ResizingAPile, M10NothingIsFiredOff) {
  for (const unsigned seed : {1U, 2U, 3U}) {
    for (const Vector2& size : {Vector2(400, 570), Vector2(400, 380), Vector2(370, 600), Vector2(250, 500)}) {
      SWEEP("seed " << seed << " to " << size.x << " by " << size.y);
      const TestScene scene(true);
      Enclose(scene, {400, 600});
      std::mt19937 random(seed);
      std::vector<Actor> pile;
      for (int at = 0; at < 40; ++at) {
        const int row = at / 8;
        const Vector3 place(static_cast<float>(at % 8 * 48 + 25 + random() % 9), static_cast<float>(570 - row * 50), 0);
        pile.push_back(scene.Add("", place, Vector3::ONE * 36,
                                 random() % 2 == 0 ? DynamicsShape::SPHERE : DynamicsShape::CUBE, 1));
        Body(pile.back()).SetAngularDamping(0.9F);
      }
      scene.Run(5);
      scene.stage.SetSize(size);
      // Its area, packed loosely, says how high it can stand.
      const float height = 40 * 36 * 36 / 0.7F / size.x + 36;
      for (int tick = 0; tick < 180; ++tick) {
        scene.Ticks(1);
        for (const Actor& body : pile) {
          ASSERT_GT(Y(body), size.y - height) << "tick " << tick;
          ASSERT_GT(VelocityOf(body).y, -200) << "tick " << tick;
          ASSERT_LT(X(body), size.x - 16);
          ASSERT_GT(X(body), 16);
        }
      }
    }
  }
}

TEST_IN_BOTH_WORLDS(ClosingPanels);

std::vector<Actor> FillPanel(const TestScene& scene, const Actor& panel, int side) {
  panel.SetPosition(400, 300);
  scene.stage.Add(panel);
  std::vector<Actor> cards;
  for (int at = 0; at < side * side; ++at) {
    const int row = at / side;
    cards.push_back(
        scene.Box("card", Vector3(static_cast<float>(at % side), static_cast<float>(row), 0) * 50, {40, 30, 10}));
    panel.Add(cards.back());
  }
  return cards;
}

TEST_P(ClosingPanels, M10TheirCardsComeBackToTheirPlaces) {
  for (const Vector3& closed : {Vector3::ZERO, Vector3(1, 0, 1), Vector3(0, 1, 1)}) {
    for (const float seconds : {0.1F, 1.0F}) {
      SWEEP("closed to " << closed << " in " << seconds);
      const TestScene scene(Planar());
      scene.world.SetGravity({});
      const Actor panel = Actor::New();
      const std::vector<Actor> cards = FillPanel(scene, panel, 6);
      const Vector3 first = PositionOf(cards[0]);
      for (const Vector3& scale : {closed, Vector3::ONE}) {
        const Vector3 from = panel.GetCurrentScale();
        for (int tick = 1; tick <= std::lround(seconds / TICK); ++tick) {
          const float left = 1 - static_cast<float>(tick) / std::round(seconds / TICK);
          panel.SetScale(scale + (from - scale) * (left * left * left));
          scene.Ticks(1);
        }
        ASSERT_TRUE(scene.Settle(2));
      }
      for (std::size_t at = 0; at < cards.size(); ++at) {
        const std::size_t row = at / 6;
        ASSERT_TRUE(Near(PositionOf(cards[at]),
                         first + Vector3(static_cast<float>(at % 6), static_cast<float>(row), 0) * 50, HALF_PIXEL));
      }
      EXPECT_EQ(scene.log, Log{});
    }
  }
}

TEST_P(ClosingPanels, B2AThousandCardsMakeFewPairsOnTheWay) {
  world.SetGravity({});
  const Actor panel = Actor::New();
  const std::vector<Actor> cards = FillPanel(*this, panel, 32);
  for (std::size_t at = 0; at < cards.size(); at += 2) {
    Kinematic(cards[at]);
  }
  for (const float scale : {1.0F, 0.1F, 0.03F, 0.02F, 0.001F, 0.0F, 0.03F, 1.0F}) {
    panel.SetScale(scale);
    Ticks(1);
    EXPECT_LT(world.GetStatistics().pairs, 30 * cards.size()) << scale;
  }
}

TEST_P(ClosingPanels, WhatMovesInOneGoesOnWhenItOpens) {
  world.SetGravity({});
  const Actor panel = Actor::New();
  const Actor card = Moving(FillPanel(*this, panel, 1)[0], {100, 0, 0});
  panel.SetScale(0);
  ASSERT_TRUE(Settle(0.1F));
  EXPECT_FALSE(Body(card).IsSleeping());
  panel.SetScale(1);
  Run(1);
  EXPECT_TRUE(Near(card.GetCurrentPosition(), {100, 0, 0}, 0.01F));
}

TEST_P(ClosingPanels, WhatRestsInOneNeitherFallsNorWakesWhileItIsClosed) {
  const Actor panel = Actor::New();
  const Actor card = FillPanel(*this, panel, 1)[0];
  panel.Add(Box("shelf", {0, 25, 0}, {30, 20, 20}, 0));
  ASSERT_TRUE(Settle());
  const Vector3 place = PositionOf(card);
  panel.SetScale(0);
  ASSERT_TRUE(Settle(0.1F));
  Body(card).WakeUp();
  Body(card).SetMass(2);
  ASSERT_TRUE(Settle(0.1F));
  EXPECT_EQ(log, (Log{"start card shelf", "end card shelf"}));
  panel.SetScale(1);
  ASSERT_TRUE(Settle());
  EXPECT_TRUE(Near(PositionOf(card), place, HALF_PIXEL));
  EXPECT_EQ(log.size(), 3U);
}

}  // namespace
}  // namespace DaliDynamics::Testing
