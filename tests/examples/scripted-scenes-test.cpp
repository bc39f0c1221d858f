// Scenes that only the tests play.
#include <frame/playback.h>
#include <gtest/gtest.h>

namespace Examples {
namespace {

namespace Cradle {

constexpr int BALLS = 6;
constexpr float DIAMETER = 48;

// A row of loose balls on a slippery rail, of which the first few are sent at the rest.
void AddRow(const Scene& scene, int strikers) {
  const float y = 124 * static_cast<float>(strikers) - 56;
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetFriction(0);
  config.SetShape(DynamicsShape::ROUNDED_RECTANGLE);
  config.SetMass(0);
  config.SetElasticity(0);
  scene.AddActor("rail", {320, y + DIAMETER / 2 + 4}, {616, 8}, Palette::SOLID).EnableDynamics(config);
  config.SetElasticity(1);
  for (const float x : {18.0F, 622.0F}) {
    scene.AddActor("bumper", {x, y + 4}, {12, 56}, Palette::SOLID).EnableDynamics(config);
  }

  config.SetShape(DynamicsShape::SPHERE);
  config.SetMass(1);
  for (int index = 0; index < BALLS; ++index) {
    // A hair's gap makes each blow a collision of two balls, as in the real toy.
    const bool strikes = index < strikers;
    const float x = (strikes ? 50.0F : 195.0F) + (DIAMETER + 2) * static_cast<float>(index);
    const std::string name = "ball " + std::to_string(strikers) + "." + std::to_string(index + 1);
    const Actor ball = scene.AddActor(name, {x, y}, {DIAMETER, DIAMETER}, Palette::Accent(index));
    ball.EnableDynamics(config).SetLinearVelocity({strikes ? 420.0F : 0, 0, 0});
    DragBehavior::New(ball).SetAxis(DragBehavior::HORIZONTAL);
  }
}

void Build(Scene& scene) {
  scene.AddPlanarWorld();
  for (const int strikers : {1, 2, 3}) {
    AddRow(scene, strikers);
  }
}

TEST(Cradle, AsManyBallsLeaveAsStrike) {
  std::ostringstream output;
  Playback playback({.name = "", .title = "", .description = "", .build = Build}, output);
  constexpr float SECONDS = 0.55F;
  playback.Run(SECONDS);
  const float speed = 420;
  for (const int strikers : {1, 2, 3}) {
    for (int place = 1; place <= 6; ++place) {
      const Actor ball = playback.Find("ball " + std::to_string(strikers) + "." + std::to_string(place));
      EXPECT_NEAR(ball.GetDynamicsBody().GetCurrentLinearVelocity().x, place > 6 - strikers ? speed : 0, 0.02F * speed)
          << ball.GetName();
    }
  }
}

}  // namespace Cradle

namespace HangingSign {

constexpr int LINKS = 5;
constexpr float LINK_LENGTH = 26;
constexpr float BEAM_Y = 56;

// Hinges link to link from the beam down, and the sign to the last one.
void AddChain(const Scene& scene, const Actor& beam, const Actor& sign, float x) {
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetShape(DynamicsShape::CAPSULE);
  config.SetMass(0.2F);
  config.SetCollisionGroupIndex(-1);  // links of a chain overlap
  Actor above = beam;
  Vector3 pivot(x - beam.GetCurrentPosition().x, 0, 0);
  for (int index = 0; index < LINKS; ++index) {
    const Vector2 center(x, BEAM_Y + LINK_LENGTH * (static_cast<float>(index) + 0.5F));
    const bool edgeOn = index % 2 == 0;
    const Actor link = scene.AddActor("link", center, {edgeOn ? 6.0F : 14.0F, LINK_LENGTH + 8},
                                      edgeOn ? Palette::PAPER : Color::TRANSPARENT);
    link.EnableDynamics(config);
    above.AddHingeJoint(link, pivot);
    above = link;
    pivot = {0, LINK_LENGTH / 2, 0};
  }
  above.AddHingeJoint(sign, pivot);
}

void Build(Scene& scene) {
  scene.AddPlanarWorld();
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetShape(DynamicsShape::ROUNDED_RECTANGLE);
  config.SetCornerRadius(18);
  config.SetElasticity(0.2F);
  config.SetMass(2);
  const Actor sign = scene.AddActor("sign", {320, BEAM_Y + LINKS * LINK_LENGTH + 42}, {240, 108}, Palette::CORAL);
  sign.EnableDynamics(config);
  DragBehavior::New(sign);

  config.SetMass(0);
  const Actor beam = scene.AddActor("beam", {320, BEAM_Y}, {380, 20}, Palette::SOLID);
  beam.EnableDynamics(config);
  AddChain(scene, beam, sign, 235);
  AddChain(scene, beam, sign, 405);

  scene.script.Wait(0.2F).Drag({sign, {90, 30}}, {530, 170}, 0.6F);
}

TEST(HangingSign, SwingsAndComesToRestWhereItHung) {
  std::ostringstream output;
  Playback playback({.name = "", .title = "", .description = "", .build = Build}, output);
  const Actor sign = playback.Find("sign");
  const Vector3 start = sign.GetCurrentPosition();
  float farthest = 0;
  for (int frame = 0; frame < 180; ++frame) {
    playback.Step();
    farthest = std::max(farthest, std::abs(sign.GetCurrentPosition().x - start.x));
  }
  EXPECT_GT(farthest, 60);
  ASSERT_TRUE(playback.Finish());
  EXPECT_LT((sign.GetCurrentPosition() - start).Length(), 0.02F * 130);  // of the chain's length
}

}  // namespace HangingSign

namespace ScrollList {

constexpr int ROWS = 24;
constexpr float ROW_HEIGHT = 56;

void AddRow(const Scene& scene, const Actor& content, int index) {
  const std::string name = "Track " + std::to_string(index + 1);
  const float y = ROW_HEIGHT * (static_cast<float>(index) + 0.5F);
  const Actor row = scene.AddActor(name, {180, y}, {344, ROW_HEIGHT - 8}, Palette::SURFACE);
  content.Add(row);
  row.SignalTapped().Connect([index](const Actor& tapped, const Vector2& /*position*/) {
    const Animation highlight = Animation::New(0.2F);
    highlight.ColorTo(tapped, Palette::Accent(index));
    highlight.Play();
  });
}

void Build(Scene& scene) {
  const Actor viewport = scene.AddActor("viewport", {320, 200}, {360, 400}, Color::TRANSPARENT);
  const Actor content = scene.AddActor("content", {0, 0}, {360, ROWS * ROW_HEIGHT}, Color::TRANSPARENT);
  content.SetAnchorPoint(AnchorPoint::TOP_LEFT);
  viewport.Add(content);
  for (int index = 0; index < ROWS; ++index) {
    AddRow(scene, content, index);
  }
  Scroller::New(viewport, content);

  scene.script.Wait(0.3F).Drag({320, 80}, {320, 330}, 0.6F).Wait(0.6F).Tap({320, 140}).Wait(0.4F);
  scene.script.Flick({320, 340}, {0, -200}, 0.1F).Wait(1.4F).Flick({320, 100}, {0, 120}, 0.15F);
  scene.script.Wait(0.5F).Tap({320, 200});
}

TEST(List, StretchesAtBothEndsAndOnlyTheTapAtRestPicksARow) {
  std::ostringstream output;
  Playback playback({.name = "", .title = "", .description = "", .build = Build}, output);
  float highest = 0;
  float lowest = 0;
  for (int frame = 0; frame < 600 && playback.Step(); ++frame) {
    highest = std::max(highest, playback.Find("content").GetCurrentWorldPosition().y);
    lowest = std::min(lowest, playback.Find("content").GetCurrentWorldPosition().y);
  }
  EXPECT_TRUE(playback.GetScene().stage.IsIdle());
  EXPECT_NEAR(highest, 400 * 0.55F * 250 / (400 + 0.55F * 250), 0.01F);
  EXPECT_LT(lowest, 400 - 24 * 56 - 5);
  for (int row = 1; row <= 24; ++row) {
    EXPECT_EQ(playback.Find("Track " + std::to_string(row)).GetCurrentColor() != Palette::SURFACE, row == 3) << row;
  }
}

}  // namespace ScrollList

namespace ToyBlocks {

constexpr float TABLE_TOP = 228;
constexpr float BLOCK = 44;

Actor AddToy(const Scene& scene, const std::string& name, DynamicsShape::ShapeType shape, const Vector3& position,
             const Vector3& size, const Vector4& color, float mass = 1) {
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetShape(shape);
  config.SetMass(mass);
  config.SetElasticity(0.4F);
  config.SetFriction(0.7F);
  Actor toy = scene.AddActor(name, {}, {}, color);
  toy.SetPosition(position);
  toy.SetSize(size);
  toy.EnableDynamics(config);
  return toy;
}

void Build(Scene& scene) {
  scene.stage.InitializeDynamics(scene.NewWorldConfig(false));
  AddToy(scene, "table", DynamicsShape::CUBE, {320, TABLE_TOP + 8, -40}, {400, 16, 440}, Palette::SOLID, 0);
  AddToy(scene, "back rim", DynamicsShape::CUBE, {320, TABLE_TOP - 20, -252}, {400, 40, 16}, Palette::SOLID, 0);
  AddToy(scene, "left rim", DynamicsShape::CUBE, {128, TABLE_TOP - 20, -32}, {16, 40, 424}, Palette::SOLID, 0);
  AddToy(scene, "floor", DynamicsShape::CUBE, {320, 1200, 0}, {8000, 20, 8000}, Color::TRANSPARENT, 0);

  std::size_t count = 0;
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 4 - row; ++column) {
      const float x = 320 + (BLOCK + 4) * (static_cast<float>(column) - static_cast<float>(3 - row) / 2);
      const float y = TABLE_TOP - BLOCK * (static_cast<float>(row) + 0.5F);
      const std::string letter(1, static_cast<char>('A' + count));
      AddToy(scene, "block " + letter, DynamicsShape::CUBE, {x, y, 0}, Vector3::ONE * BLOCK, Palette::Accent(count));
      ++count;
    }
  }
  const Actor ball =
      AddToy(scene, "ball", DynamicsShape::SPHERE, {324, TABLE_TOP - 30, 150}, {60, 60, 60}, Palette::PAPER, 8);
  AddToy(scene, "cone", DynamicsShape::CONE, {470, TABLE_TOP - 30, -130}, {56, 60, 56}, Palette::AMBER)
      .SetOrientation(Degree(180), Vector3::ZAXIS);
  AddToy(scene, "drum", DynamicsShape::CYLINDER, {180, TABLE_TOP - 22, 110}, {56, 44, 56}, Palette::PINK);

  const auto bowl = [body = ball.GetDynamicsBody()] { body.SetLinearVelocity({0, -260, -720}); };
  scene.script.Wait(0.5F).Do(bowl);
}

TEST(ToyBlocks, TheBallDrivesTheBlocksThatItHitsBackAndTheTopOneFalls) {
  std::ostringstream output;
  Playback playback({.name = "", .title = "", .description = "", .build = Build}, output);
  const Actor top = playback.Find("block J");
  const Vector3 start = top.GetCurrentPosition();
  ASSERT_TRUE(playback.Finish());
  EXPECT_GT(top.GetCurrentPosition().y, start.y + 80);
  for (const char* hit : {"block B", "block C"}) {
    EXPECT_LT(playback.Find(hit).GetCurrentPosition().z, -44);
  }
}

}  // namespace ToyBlocks

}  // namespace
}  // namespace Examples
