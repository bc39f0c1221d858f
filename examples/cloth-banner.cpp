#include <algorithm>
#include <deque>

#include "frame/example.h"

namespace Examples {
namespace {

constexpr int COLUMNS = 19;
constexpr int ROWS = 13;
constexpr Vector2 BANNER_SIZE{306, 204};
constexpr float POLE_Y = 60;
constexpr float GROUND_Y = 340;
constexpr std::size_t MOST_BALLS = 8;

Actor AddSolid(const Scene& scene, const std::string& name, const Vector3& position, const Vector3& size,
               const Vector4& color, const DynamicsBodyConfig& config) {
  Actor solid = scene.AddActor(name, {}, {}, color);
  solid.SetPosition(position);
  solid.SetSize(size);
  solid.EnableDynamics(config);
  return solid;
}

// Two triangles make a square, and three squares a stripe.
std::vector<Vector4> Stripes() {
  std::vector<Vector4> colors;
  for (const Vector4& color : {Palette::CORAL, Palette::PAPER}) {
    colors.insert(colors.end(), 6, color);
  }
  return colors;
}

void AddBanner(const Scene& scene, const Actor& pole) {
  const MeshActor banner = MeshActor::New(Mesh::NewPlane(BANNER_SIZE.x, BANNER_SIZE.y, COLUMNS, ROWS));
  banner.SetName("banner");
  banner.SetPosition(320, POLE_Y + 6 + BANNER_SIZE.y / 2);
  scene.painter.SetLook(banner, {.triangleColors = Stripes()});
  scene.stage.Add(banner);

  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetType(DynamicsBodyConfig::SOFT);
  config.SetStiffness(0.7F);
  const DynamicsBody cloth = banner.EnableDynamics(config);
  for (unsigned column = 0; column < COLUMNS; column += 3) {
    cloth.AddAnchor(column, pole.GetDynamicsBody(), false);
  }
}

class Thrower {
 public:
  explicit Thrower(const Scene& scene) : mScene(scene) {
    mConfig.SetShape(DynamicsShape::SPHERE);
    mConfig.SetMass(0.6F);
    mConfig.SetElasticity(0.5F);
  }

  void OnPointer(const PointerEvent& event, bool /*consumed*/) {
    if (event.state != PointerEvent::DOWN) {
      return;
    }
    if (mBalls.size() == MOST_BALLS) {
      mBalls.front().Unparent();
      mBalls.pop_front();
    }
    const Vector3 from(std::clamp(event.position.x, 0.0F, 640.0F), std::clamp(event.position.y, 0.0F, GROUND_Y - 30),
                       260);
    mBalls.push_back(AddSolid(mScene, "ball", from, {44, 44, 44}, Palette::Accent(1 + mThrown++ % 5), mConfig));
    mBalls.back().GetDynamicsBody().SetLinearVelocity({0, -260, -560});
  }

 private:
  const Scene& mScene;
  DynamicsBodyConfig mConfig = DynamicsBodyConfig::New();
  std::deque<Actor> mBalls;
  std::size_t mThrown = 0;
};

void Build(Scene& scene) {
  const DynamicsWorldConfig worldConfig = scene.NewWorldConfig(false);
  worldConfig.SetType(DynamicsWorldConfig::SOFT);
  scene.stage.InitializeDynamics(worldConfig);
  scene.painter.SetCamera({.yaw = Degree(24), .pitch = Degree(10), .distance = 1200});

  const DynamicsBodyConfig fixed = DynamicsBodyConfig::New();
  fixed.SetMass(0);
  AddSolid(scene, "ground", {320, GROUND_Y + 10, 0}, {8000, 20, 8000}, Color::TRANSPARENT, fixed);
  for (const float x : {140.0F, 500.0F}) {
    AddSolid(scene, "post", {x, (POLE_Y + GROUND_Y - 20) / 2, 0}, {12, GROUND_Y - POLE_Y + 20, 12}, Palette::SOLID,
             fixed);
  }
  AddBanner(scene, AddSolid(scene, "pole", {320, POLE_Y, 0}, {348, 8, 8}, Palette::MUTED, fixed));

  scene.signalPointer.Connect(&scene.Keep<Thrower>(scene), &Thrower::OnPointer);
  scene.script.Wait(0.3F).Tap({260, 170}).Wait(1.1F).Tap({400, 200}).Wait(1.1F).Tap({320, 130});
}

const Registration EXAMPLE({
    .name = "cloth-banner",
    .title = "Cloth banner",
    .description = "A soft body hangs from seven anchors, stops the balls that are thrown at it, and falls asleep.",
    .hint = "Click to throw a ball.",
    .build = Build,
    .seconds = 4.2F,
});

}  // namespace
}  // namespace Examples
