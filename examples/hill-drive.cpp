#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <dali-dynamics/bullet.h>

#include <array>

#include "frame/example.h"

namespace Examples {
namespace {

// A btRaycastVehicle drives an actor over a btHeightfieldTerrainShape, and a slot hears what it runs into.
class HillDrive : public ConnectionTracker {
 public:
  explicit HillDrive(Scene& scene) : mScene(scene), mWorld(scene.AddPlanarWorld()) {
    scene.stage.GetRootLayer().SetName("wall");
    mWorld.SetBoundary(scene.stage.GetRootLayer(), {.top = false, .elasticity = 0});
    AddHills();
    AddCar();
    AddCoinsAndCrates();
    mWorld.SignalTick().Connect(this, &HillDrive::OnTick);
    mWorld.SignalCollision().Connect(this, &HillDrive::OnCollision);
    scene.script.Wait(0.6F).HoldKey("Right", 3.3F).Wait(1.5F);
  }
  HillDrive(const HillDrive&) = delete;
  HillDrive& operator=(const HillDrive&) = delete;
  // What a program adds to Bullet's world, it takes out again.
  ~HillDrive() override { Bullet::GetWorld(mWorld).removeAction(&*mVehicle); }

 private:
  static constexpr int COLUMNS = 41;
  static constexpr float SPACING = 16;
  static constexpr float LEVEL = 310;  // of the hills' actor
  static constexpr float WHEEL_RADIUS = 13;

  // Down from that level. The hills flatten out toward both ends.
  static float GetHeight(float x) {
    const float envelope = std::pow(std::sin(std::clamp((x - 90) / 430, 0.0F, 1.0F) * SIMD_PI), 2.0F);
    return 30 - envelope * (42 + 14 * std::cos(x / 30));
  }

  void AddHills() {
    // Bullet reads the heights where they lie, so they must live as long as the shape.
    struct Terrain {
      std::array<float, std::size_t{2} * COLUMNS> heights{};
      btHeightfieldTerrainShape shape{COLUMNS, 2, heights.data(), 1, -40, 40, 1, PHY_FLOAT, false};
    };
    const auto terrain = std::make_shared<Terrain>();
    std::vector<Vector2> outline{{320, 90}, {-320, 90}};
    for (std::size_t column = 0; column < COLUMNS; ++column) {
      const float x = SPACING * static_cast<float>(column);
      terrain->heights[column] = terrain->heights[COLUMNS + column] = GetHeight(x);
      outline.emplace_back(x - 320, GetHeight(x));
    }
    terrain->shape.setLocalScaling({SPACING, 1, 200});

    const DynamicsBodyConfig config = DynamicsBodyConfig::New();
    config.SetShape(Bullet::NewShape({terrain, &terrain->shape}));
    config.SetMass(0);
    config.SetElasticity(0.2F);
    config.SetFriction(1);
    mScene.AddActor("hills", {320, LEVEL}, {}, Color::TRANSPARENT).EnableDynamics(config);

    // Seen from the side a heightfield is a line, so a body that meets nothing shows the earth under it.
    config.SetShape(DynamicsShape::NewPolygon(outline, 1));
    config.SetCollisionGroup(0U);
    mScene.AddActor("earth", {320, LEVEL}, {}, Palette::SOLID).EnableDynamics(config);
  }

  Actor AddPart(const Actor& parent, const Vector2& fromCentre, const Vector2& size, const Vector4& color) const {
    Actor part = mScene.AddActor("", fromCentre, size, color);
    part.SetParentOrigin(ParentOrigin::CENTER);
    parent.Add(part);
    return part;
  }

  void AddCar() {
    const DynamicsBodyConfig config = DynamicsBodyConfig::New();
    config.SetShape(DynamicsShape::ROUNDED_RECTANGLE);
    config.SetMass(10);
    config.SetElasticity(0.2F);
    mCar = mScene.AddActor("car", {56, 290}, {84, 22}, Palette::CORAL);
    mScene.painter.SetLook(AddPart(mCar, {-8, -15}, {40, 20}, Palette::CORAL), {.cornerRadius = 8});
    btRigidBody& chassis = Bullet::GetBody(mCar.EnableDynamics(config));

    // Bullet's defaults are in metres, and this world is in px.
    btRaycastVehicle::btVehicleTuning tuning;
    tuning.m_suspensionStiffness = 50;
    tuning.m_suspensionCompression = tuning.m_suspensionDamping = 4;
    tuning.m_maxSuspensionTravelCm = 100 * 14;
    tuning.m_maxSuspensionForce = 1e5F;
    mVehicle.emplace(tuning, &chassis, &mCaster);
    mVehicle->setCoordinateSystem(2, 1, 0);
    for (const float x : {-28.0F, 28.0F}) {
      const Actor wheel = AddPart(mCar, {x, 22}, Vector2(2, 2) * WHEEL_RADIUS, Palette::PAPER);
      AddPart(wheel, {}, {20, 4}, Palette::SURFACE);
      mScene.painter.SetLook(wheel, {.cornerRadius = WHEEL_RADIUS});

      mWheels.push_back(wheel);
      // Two on each axle, as Bullet expects.
      for (const float z : {-10.0F, 10.0F}) {
        mVehicle->addWheel({x, 11.5F, z}, {0, 1, 0}, {0, 0, -1}, 14, WHEEL_RADIUS, tuning, x > 0);
      }
    }
    mVehicle->resetSuspension();
    Bullet::GetWorld(mWorld).addAction(&*mVehicle);
  }

  void AddCoinsAndCrates() {
    const DynamicsBodyConfig config = DynamicsBodyConfig::New();
    config.SetMass(0.3F);
    config.SetElasticity(0.2F);
    for (std::size_t level = 0; level < 4; ++level) {
      const Vector2 place(545, LEVEL + 30 - 12 - 24 * static_cast<float>(level));
      mScene.AddActor("crate", place, {24, 24}, Palette::Accent(level + 2)).EnableDynamics(config);
    }
    config.SetShape(DynamicsShape::SPHERE);
    config.SetMass(0);
    config.SetSensor(true);
    for (const float x : {190.0F, 280.0F, 375.0F, 460.0F}) {
      mScene.AddActor("coin", {x, LEVEL + GetHeight(x) - 44}, {18, 18}, Palette::AMBER).EnableDynamics(config);
    }
    mScore = mScene.AddText("Coins: 0", {20, 24}, 16, Palette::PAPER, Cairo::Alignment::LEFT);
  }

  void OnTick(const DynamicsWorld& /*world*/, float /*seconds*/) {
    const float throttle = (mScene.IsKeyDown("Right") ? 1.0F : 0.0F) - (mScene.IsKeyDown("Left") ? 1.0F : 0.0F);
    const float speed = mCar.GetDynamicsBody().GetCurrentLinearVelocity().x;
    for (int wheel = 0; wheel < mVehicle->getNumWheels(); ++wheel) {
      mVehicle->applyEngineForce(throttle != 0 ? 12 * (190 * throttle - speed) : 0, wheel);
      mVehicle->setBrake(throttle == 0 ? 40 : 0, wheel);
    }
    for (std::size_t axle = 0; axle < mWheels.size(); ++axle) {
      const btWheelInfo& wheel = mVehicle->getWheelInfo(2 * static_cast<int>(axle));
      const btVector3 hub = wheel.m_chassisConnectionPointCS + btVector3(0, wheel.m_raycastInfo.m_suspensionLength, 0);
      mWheels[axle].SetPosition(hub.x(), hub.y());
      mWheels[axle].SetOrientation(Radian(mCar.GetCurrentPosition().x / WHEEL_RADIUS), Vector3::ZAXIS);
    }
  }

  void OnCollision(const DynamicsWorld& /*world*/, const DynamicsCollision& collision) {
    const Actor other = collision.GetActorB();  // the car was made before all that it can hit
    if (collision.GetActorA() != mCar || collision.IsEnded()) {
      return;
    }
    if (collision.IsSensor()) {
      other.Unparent();
      mScore.SetLabel("Coins: " + std::to_string(++mCoins));
      mScene.out << "The car took coin " << mCoins << '\n';
    } else {
      mScene.out << "The car hit a " << other.GetName() << " with " << collision.GetImpactForce() << " N\n";
    }
  }

  Scene& mScene;
  DynamicsWorld mWorld;
  btDefaultVehicleRaycaster mCaster{&Bullet::GetWorld(mWorld)};
  std::optional<btRaycastVehicle> mVehicle;
  Actor mCar;
  std::vector<Actor> mWheels;
  Actor mScore;
  int mCoins = 0;
};

const Registration EXAMPLE({
    .name = "hill-drive",
    .title = "Bullet's vehicle and heightfield",
    .description = "A btRaycastVehicle drives an actor over a btHeightfieldTerrainShape. The coins and crates are "
                   "ordinary actors, and a collision handler hears the car meet them.",
    .hint = "Drive with Left and Right.",
    .build = [](Scene& scene) { scene.Keep<HillDrive>(scene); },
    .seconds = 5.4F,
    .endless = true,
});

}  // namespace
}  // namespace Examples
