#include "character-fixture.h"

namespace DaliDynamics::Testing {
namespace {

TEST_IN_REGIMES(Walking, Regimes());

TEST_P(Walking, LandsAndWalksAtItsSpeed) {
  const Actor floor = Floor();
  Spawn({0, -100, 0});
  Play(0.25F);
  EXPECT_EQ(hero.GetGroundState(), IN_AIR);
  EXPECT_EQ(hero.GetGroundNormal(), Vector3::ZERO);
  Play(0.5F);
  EXPECT_TRUE(Near(Feet(), {}, CLOSE));
  EXPECT_TRUE(Near(hero.GetGroundNormal(), UP));
  EXPECT_EQ(hero.GetGroundActor(), floor);
  Walk({200, 0, 0});
  Play(1, [&] { ASSERT_EQ(hero.GetGroundState(), ON_GROUND); });
  EXPECT_TRUE(Near(Feet(), {200, 0, 0}, CLOSE));
  EXPECT_TRUE(Near(hero.GetCurrentLinearVelocity(), {200, 0, 0}, 0.1F));
}

TEST_P(Walking, StopsAtAWallAndFallsAlongIt) {
  Floor();
  AddBlock(*this, 50, -1000, 60, 0);
  Spawn({0, -200, 0});
  Walk({300, 0, 0});
  Play(0.5F);
  EXPECT_EQ(hero.GetGroundState(), NOT_SUPPORTED);
  EXPECT_NEAR(Feet().y, -200 + GRAVITY / 8, GRAVITY * step / 2);
  Play(0.5F);
  EXPECT_TRUE(Near(Feet(), {50 - RADIUS, 0, 0}, CLOSE));
  EXPECT_EQ(hero.GetGroundState(), ON_GROUND);
}

TEST_P(Walking, NeverPassesAThinWall) {
  Floor();
  AddBlock(*this, 700, -1000, 701, 0);
  Spawn({});
  Walk({1e5F, 0, 0});
  Play(0.1F);
  EXPECT_TRUE(Near(Feet(), {700 - RADIUS, 0, 0}, CLOSE));
}

TEST_P(Walking, IsStoppedByTheBoundary) {
  stage.SetSize({400, 300});
  world.SetBoundary(stage.GetRootLayer());
  Spawn({200, 200, 0});
  Walk({500, 0, 0});
  Play(1);
  EXPECT_TRUE(Near(Feet(), {400 - RADIUS, 300, 0}, CLOSE));
  EXPECT_EQ(hero.GetGroundActor(), stage.GetRootLayer());
  Walk({});
  Play(1);
  stage.SetSize({250, 120});
  Play(0.1F);
  EXPECT_TRUE(Near(Feet(), {250 - RADIUS, 120, 0}, CLOSE));
}

TEST_P(Walking, GlidesOverTileSeamsNearAndFar) {
  for (const float start : {0.0F, 90000.0F}) {
    for (const DynamicsShape& shape : {DynamicsShape(), BoxShape()}) {
      SWEEP("from " << start << (shape ? " box" : " capsule"));
      Course course(regime);
      for (int tile = -2; tile < 14; ++tile) {
        const float left = start + 16 * static_cast<float>(tile);
        AddBlock(course, left, 0, left + 16, 16);
      }
      course.Spawn({start, -1, 0}, shape);
      course.Play(0.1F);
      course.Walk({180, 0, 0});
      course.Play(1, [&] {
        ASSERT_TRUE(Near(course.hero.GetCurrentLinearVelocity(), {180, 0, 0}, 0.5F)) << course.Feet();
        ASSERT_TRUE(Near(course.hero.GetGroundNormal(), UP, 0.01F));
        for (const CharacterContact& contact : course.hero.GetContacts()) {
          ASSERT_TRUE(Near(contact.normal, UP, 0.01F));
        }
      });
      EXPECT_TRUE(Near(course.Feet(), {start + 180, 0, 0}, CLOSE));
    }
  }
}

TEST_P(Walking, SlidesDownATiledWallWithoutCatching) {
  for (int tile = -6; tile < 20; ++tile) {
    AddBlock(*this, RADIUS, 16 * static_cast<float>(tile), RADIUS + 16, 16 * static_cast<float>(tile + 1));
  }
  Spawn({}, BoxShape());
  Walk({200, 0, 0});
  Play(0.5F, [&] { ASSERT_EQ(hero.GetGroundState(), NOT_SUPPORTED); });
  EXPECT_TRUE(Near(Feet(), {0, GRAVITY / 8, 0}, GRAVITY * step / 2));
}

TEST_P(Walking, EntersATunnelOfItsOwnHeightFromAnyDistance) {
  for (const DynamicsShape& shape : {DynamicsShape(), BoxShape()}) {
    for (const float distance : {0.0F, 0.03F, 0.5F, 1.0F}) {
      SWEEP("from " << distance << (shape ? " box" : " capsule"));
      Course course(regime);
      course.Floor();
      AddBlock(course, distance + (shape ? RADIUS : 0), -200, 500, -2 * HALF_HEIGHT);
      course.Spawn({}, shape);
      course.Walk({100, 0, 0});
      course.Play(0.5F);
      EXPECT_TRUE(Near(course.Feet(), {50, 0, 0}, CLOSE));
    }
  }
}

TEST_P(Walking, ComesOutOfOverlapWithoutSpeed) {
  for (const float depth : {0.3F, 10.0F, 25.0F}) {
    SWEEP("depth " << depth);
    Course course(regime);
    for (const float left : {-64.0F, -32.0F, 0.0F, 32.0F}) {
      AddBlock(course, left, 0, left + 32, 200);
    }
    course.Spawn({0, depth, 0});
    course.Play(0.2F, [&] { ASSERT_TRUE(Near(course.Feet(), {}, CLOSE)); });
  }
}

TEST_P(Walking, StaysPutInAGapThatIsTooNarrow) {
  Floor();
  AddBlock(*this, -100, -500, 1 - RADIUS, 0);
  AddBlock(*this, RADIUS - 2, -500, 100, 0);
  Spawn({0, -20, 0});
  Play(0.5F, [&] { ASSERT_NEAR(Feet().x, 0, CLOSE); });
  EXPECT_NEAR(Feet().y, 0, CLOSE);
}

TEST_P(Walking, DoesNotShakeUnderASlopingRoof) {
  Floor();
  AddSlope(*this, 160, {300, 0, 0});
  Spawn({});
  Walk({200, 0, 0});
  Play(1);
  // The centre of its head is 45 px up, and one radius from the roof.
  const Vector3 wedged(300 - (45 * Cos(20) + RADIUS) / Sin(20), 0, 0);
  EXPECT_TRUE(Near(Feet(), wedged, 0.2F));
  const Vector3 rest = Feet();
  Play(0.5F, [&] { ASSERT_TRUE(Near(Feet(), rest, 0.01F)); });
}

TEST_P(Walking, IsStoppedByAnotherCharacterAndStandsOnOne) {
  Floor();
  const DynamicsCharacter other = AddCharacter(*this, {100, 0, 0}, BoxShape(), "other");
  other.SetUserData(7);
  Spawn({});
  Walk({200, 0, 0});
  Play(1);
  EXPECT_TRUE(Near(Feet(), {100 - 2 * RADIUS, 0, 0}, CLOSE));
  EXPECT_TRUE(Near(FeetOf(other), {100, 0, 0}));
  const CharacterContact contact = hero.GetContacts().at(0);
  EXPECT_EQ(contact.key, (CharacterContactKey{BodyId::NONE, other.GetId(), 0}));
  EXPECT_EQ(contact.userData, 7U);

  Walk({});
  hero.GetActor().SetPosition(100, -100);
  Play(0.5F);
  EXPECT_EQ(hero.GetGroundActor(), other.GetActor());
  other.Walk({60, 0, 0});
  Play(1);
  EXPECT_TRUE(Near(Feet(), {160, -2 * HALF_HEIGHT, 0}, 2 * 60 * step + CLOSE));
}

TEST_IN_REGIMES(WalkingInDepth, RegimesWhere([](const Regime& regime) { return !regime.planar; }));

Actor AddUprightWall(const TestScene& scene, const Vector3& through, const Vector3& normal) {
  const Actor wall = scene.Box("wall", through - normal * 10, {20, 500, 3000}, 0);
  wall.SetOrientation({Radian(std::atan2(-normal.z, normal.x)), Vector3::YAXIS});
  return wall;
}

TEST_P(WalkingInDepth, GainsNoSpeedWhileBrushingAWall) {
  for (const float degrees : {2.0F, 20.0F, 45.0F, 80.0F}) {
    SWEEP("at " << degrees);
    Course course(regime);
    course.Floor();
    AddUprightWall(course, {0, 0, RADIUS}, -Vector3::ZAXIS);
    course.Spawn({});
    course.Walk(Vector3(Cos(degrees), 0, Sin(degrees)) * 200);
    course.Play(0.5F, [&] { ASSERT_LE(course.hero.GetCurrentLinearVelocity().Length(), 200.01F); });
    EXPECT_TRUE(Near(course.Feet(), {100 * Cos(degrees), 0, 0}, 0.1F));
  }
}

TEST_P(WalkingInDepth, DoesNotShakeInACorner) {
  for (const float half : {15.0F, 45.0F, 75.0F}) {
    SWEEP("half angle " << half);
    Course course(regime);
    course.Floor();
    AddUprightWall(course, {100, 0, 0}, {-Sin(half), 0, Cos(half)});
    AddUprightWall(course, {100, 0, 0}, {-Sin(half), 0, -Cos(half)});
    course.Spawn({0, 0, 3});
    course.Walk({300, 0, 20});
    course.Play(0.5F);
    const Vector3 rest = course.Feet();
    EXPECT_TRUE(Near(rest, {100 - RADIUS / Sin(half), 0, 0}, 0.2F));
    course.Play(0.25F, [&] { ASSERT_TRUE(Near(course.Feet(), rest, 0.01F)); });
  }
}

TEST_P(WalkingInDepth, CrossesADenseBumpyMesh) {
  constexpr std::uint32_t COLUMNS = 60;
  constexpr std::uint32_t ROWS = 16;
  std::vector<Vector3> vertices;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t at = 0; at < COLUMNS * ROWS; ++at) {
    const std::uint32_t row = at / COLUMNS;
    const float x = 4 * static_cast<float>(at % COLUMNS) - 30;
    const float z = 4 * static_cast<float>(row) - 30;
    vertices.emplace_back(x, std::sin(x / 3) * std::cos(z / 4), z);
    if (at % COLUMNS > 0 && row > 0) {
      indices.insert(indices.end(), {at, at - 1, at - COLUMNS, at - 1, at - COLUMNS - 1, at - COLUMNS});
    }
  }
  AddShape(*this, DynamicsShape::NewMesh(Mesh::New(vertices, indices)), {}, 0);
  Spawn({0, -3, 0});
  Play(0.2F);
  Walk({150, 0, 0});
  Play(1, [&] {
    ASSERT_EQ(hero.GetGroundState(), ON_GROUND) << Feet();
    ASSERT_NEAR(Feet().y, 0, 1 + CLOSE);
  });
  EXPECT_NEAR(Feet().x, 150, 0.5F);
  EXPECT_NEAR(Feet().z, 0, 0.5F);
}

TEST(CharacterFromAbove, SlidesAlongEverythingAlike) {
  const TestScene scene(true);
  AddSlope(scene, 30);
  const DynamicsCharacter hero = AddCharacter(scene, FeetOnSlope(30));
  hero.SetUp(Vector3::ZAXIS);
  hero.SetGravityScale(0);
  hero.Walk({0, 100, 0});
  scene.Run(1);
  EXPECT_TRUE(Near(FeetOf(hero), FeetOnSlope(30) + Vector3(-Cos(30), Sin(30), 0) * (100 * Sin(30)), 0.1F));
  EXPECT_EQ(hero.GetGroundState(), NOT_SUPPORTED);
}

TEST_IN_BOTH_WORLDS(CharacterSpaces);

TEST_P(CharacterSpaces, StandsAlongItsOwnUp) {
  world.SetGravity({10, 0, 0});
  AddBlock(*this, 100, -1000, 200, 1000);
  const DynamicsCharacter hero = AddCharacter(*this, {0, HALF_HEIGHT, 0});
  hero.GetActor().SetOrientation(Turn(90));
  hero.SetUp({-2, 0, 0});
  hero.Walk({0, 50, 0});
  Run(1);
  EXPECT_TRUE(Near(PositionOf(hero.GetActor()), {100 - HALF_HEIGHT, 50, 0}, CLOSE));
  EXPECT_TRUE(Near(hero.GetGroundNormal(), {-1, 0, 0}));
}

TEST_P(CharacterSpaces, WalksInSimulationSpaceUnderAnyParentAndIgnoresItsOwnChildren) {
  Floor();
  const Actor parent = Actor::New();
  parent.SetPosition(40, -200);
  parent.SetScale(2);
  parent.SetOrientation(Turn(180));
  stage.Add(parent);
  const DynamicsCharacter hero = AddCharacter(*this, {0, HALF_HEIGHT, 0});
  parent.Add(hero.GetActor());
  hero.GetActor().Add(Kinematic(Box("sword", {RADIUS, HALF_HEIGHT, 0})));
  hero.Walk({100, 0, 0});
  Run(1);
  EXPECT_TRUE(Near(PositionOf(hero.GetActor()), {140, -2 * HALF_HEIGHT, 0}, CLOSE));
}

TEST_P(CharacterSpaces, CrouchesAndStandsUpOnlyWhereThereIsRoom) {
  Floor();
  AddBlock(*this, 50, -100, 150, -40);
  const DynamicsCharacter hero = AddCharacter(*this, {});
  const Actor actor = hero.GetActor();
  const DynamicsShape standing = hero.GetShape();
  const DynamicsShape crouching = DynamicsShape::NewSphere(RADIUS);
  hero.Walk({100, 0, 0});
  Run(1);
  EXPECT_LT(X(actor), 50);
  ASSERT_TRUE(hero.SetShape(crouching));
  EXPECT_NEAR(Y(actor), -RADIUS, CLOSE);
  Run(0.5F);
  const Vector3 inTunnel = PositionOf(actor);
  EXPECT_GT(inTunnel.x, 80);
  EXPECT_FALSE(hero.SetShape(standing));
  EXPECT_EQ(PositionOf(actor), inTunnel);
  EXPECT_EQ(hero.GetShape(), crouching);
  Run(1);
  EXPECT_TRUE(hero.SetShape(standing));
  Ticks(1);
  EXPECT_NEAR(Y(actor), -HALF_HEIGHT, CLOSE);
  EXPECT_EQ(hero.GetGroundState(), ON_GROUND);
}

}  // namespace
}  // namespace DaliDynamics::Testing
