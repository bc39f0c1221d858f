#pragma once

#include <dali-dynamics/dali-dynamics.h>

#include <array>
#include <string>

namespace DaliDynamics::Testing {

/// A stage with some of everything, in motion. It has no slots and no other code, so a file holds all of it. It calls
/// nothing of libm, so it is the same on every machine.
class Showcase {
 public:
  explicit Showcase(const DynamicsWorldConfig& config) : world(stage.InitializeDynamics(config)) {
    stage.SetSize({1000, 600});
    world.SetBoundary(stage.GetRootLayer());
    AddPile();
    AddMachines();
    AddCharacters();
    AddInterface();
    AddFields();
    if (config.GetType() == DynamicsWorldConfig::SOFT) {
      AddCloth();
    }
  }

  Actor Find(const std::string& name) const { return stage.GetRootLayer().FindChildByName(name); }

  Stage stage = Stage::New();
  DynamicsWorld world;

 private:
  Actor AddActor(const std::string& name, const Vector2& position, const Vector2& size) const {
    Actor actor = Actor::New();
    actor.SetName(name);
    actor.SetPosition(Vector3(position));
    actor.SetSize(Vector3(size.x, size.y, 60));
    stage.Add(actor);
    return actor;
  }

  DynamicsBody AddBody(const std::string& name, const Vector2& position, const Vector2& size, float mass = 1) const {
    const DynamicsBodyConfig config = DynamicsBodyConfig::New();
    config.SetMass(mass);
    config.SetElasticity(0.3F);
    return AddActor(name, position, size).EnableDynamics(config);
  }

  void AddPile() const {
    const DynamicsShape ring = DynamicsShape::NewFromSvgPath("M-16 0a16 16 0 1 0 32 0a16 16 0 1 0-32 0M-6-6h12v12h-12z",
                                                             40, DynamicsShape::EVEN_ODD, 1);
    const DynamicsShape arrow = DynamicsShape::NewPolygon({{-15, -12}, {0, -3}, {15, -12}, {15, 12}, {-15, 12}}, 40);
    const DynamicsShape hull =
        DynamicsShape::NewConvexHull({{-15, 9, 20}, {15, 12, 20}, {2, -15, 0}, {-9, 9, -20}, {12, 9, -20}});
    const DynamicsShape mallet = DynamicsShape::NewCompound(
        {{DynamicsShape::NewCube({30, 6, 30}), {}}, {DynamicsShape::NewSphere(9), {12, 0, 0}}});
    const std::array shapes{ring, arrow, hull, mallet};
    const std::array fitted{DynamicsShape::CUBE,    DynamicsShape::SPHERE,
                            DynamicsShape::CAPSULE, DynamicsShape::ROUNDED_RECTANGLE,
                            DynamicsShape::CONE,    DynamicsShape::CYLINDER};
    for (std::size_t at = 0; at < 20; ++at) {
      const std::size_t row = at / 4;
      const Vector2 place(static_cast<float>(30 + 40 * (at % 4) + 5 * row), static_cast<float>(560 - 45 * row));
      const DynamicsBody body = AddBody("piece " + std::to_string(at), place, {32, 24}, static_cast<float>(1 + at % 3));
      at % 10 < fitted.size() ? body.SetShape(fitted[at % 10]) : body.SetShape(shapes[at % 10 - fitted.size()]);
      body.SetAngularDamping(0.3F);
      body.SetUserData(100 + at);
    }
    AddBody("gate", {100, 450}, {200, 10}, 0).SetSensor(true);
    AddBody("shelf", {920, 100}, {100, 10}, 0);
    AddBody("sleeper", {920, 85}, {20, 20}).GetActor().SetUserData(0xFEDCBA9876543210);
  }

  void AddMachines() const {
    Actor last = AddBody("peg", {300, 40}, {10, 10}, 0).GetActor();
    for (int link = 1; link <= 4; ++link) {
      const Actor next =
          AddBody("link " + std::to_string(link), {static_cast<float>(285 + 30 * link), 40}, {28, 8}).GetActor();
      next.AddHingeJoint(last, {-15, 0, 0});
      last = next;
    }
    const Actor wheel = AddBody("wheel", {300, 300}, {80, 10}).GetActor();
    const DynamicsJoint motor = wheel.AddHingeJoint(AddBody("axle", {300, 300}, {6, 6}, 0).GetActor(), {});
    motor.SetMotorVelocity(DynamicsJoint::ANGULAR_Z, 5);
    motor.EnableMotor(DynamicsJoint::ANGULAR_Z, true);
    AddBody("bob", {480, 120}, {20, 20}).GetActor().AddSpringJoint(Vector3(450, 60, 0), Spring{60, 1}, 20);
    // Its rope comes taut after a second and a quarter.
    const DynamicsBody weight = AddBody("weight", {540, 30}, {16, 16}, 5);
    weight.SetGravityScale(0.25F);
    weight.GetActor().AddRopeJoint(Vector3(540, 30, 0), 200).SetBreakingForce(30);
  }

  void AddCharacters() const {
    AddBody("ramp", {420, 600}, {140, 30}, 0).GetActor().SetOrientation(Degree(-12), Vector3::ZAXIS);
    AddBody("crate", {560, 585}, {30, 30}, 4);
    AddActor("walker", {320, 570}, {24, 50}).EnableCharacter(DynamicsCharacterConfig::New()).Walk({110, 0, 0});
    AddBody("raft", {760, 590}, {60, 20}, 30);
    AddActor("rider", {760, 550}, {24, 50}).EnableCharacter(DynamicsCharacterConfig::New()).Jump(0);
  }

  void AddInterface() const {
    const DynamicsBody paddle = AddBody("paddle", {620, 300}, {80, 10});
    paddle.SetKinematic(true);
    AddBody("cargo", {620, 280}, {20, 20});
    const Animation sway = Animation::New(0.7F);
    sway.MoveBy(paddle.GetActor(), {40, -30, 0}, AlphaFunctions::EaseInOut);
    sway.ColorTo(paddle.GetActor(), {1, 0, 0, 0.5F}, AlphaFunctions::Bounce);
    sway.SetLoopCount(6);
    sway.SetAutoReverse(true);
    sway.Play();
    AddBody("snapped", {700, 40}, {20, 20}).SnapTo({800, 160, 0}, Spring::FromDuration(2, 0.4F));
    const DynamicsBody homing = AddBody("homing", {640, 40}, {20, 20});
    homing.SetHome({700, 200, 0}, Quaternion(Degree(40), Vector3::ZAXIS));
    homing.GoHome(Spring::FromDuration(2));
    const DragBehavior drag = DragBehavior::New(AddBody("head", {800, 260}, {40, 40}).GetActor());
    drag.SetSnapEdges(stage.GetRootLayer());
    drag.SetSnapSpring(Spring::FromDuration(1.5F));
    drag.Throw({300, 50, 0});

    const Actor viewport = AddActor("viewport", {60, 100}, {100, 160});
    const Actor content = AddActor("content", {50, 0}, {100, 3000});
    viewport.Add(content);
    viewport.SetClipsChildren(true);
    content.SetLabel("r\xC3\xB6ws");
    const Scroller list = Scroller::New(viewport, content);
    list.SetOuter(Scroller::New(AddSheet(viewport), viewport));
    list.Fling(1500);
  }

  Actor AddSheet(const Actor& content) const {
    Actor sheet = AddActor("sheet", {60, 100}, {100, 100});
    sheet.Add(content);
    return sheet;
  }

  void AddFields() const {
    constexpr std::uint32_t BUBBLES = 2;
    for (int at = 0; at < 5; ++at) {
      const DynamicsBody bubble =
          AddBody("bubble " + std::to_string(at),
                  {static_cast<float>(780 + 30 * at), static_cast<float>(380 + 11 * at * at % 40)}, {16, 16});
      bubble.SetShape(DynamicsShape::SPHERE);
      bubble.SetGravityScale(0);
      bubble.SetCollisionGroup(BUBBLES);
    }
    const DynamicsField pull = DynamicsField::NewRadial(world, {840, 400, 0}, 900);
    pull.SetFalloff(0.7F);
    for (const DynamicsField& field :
         {pull, DynamicsField::NewManyBody(world, -60), DynamicsField::NewDrag(world, 0.5F),
          DynamicsField::NewTurbulence(world, 2, 80, 1)}) {
      field.SetGroupMask(BUBBLES);
    }
    RegionMonitor::New(world, Region::Circle({840, 400}, 40)).SetGroupMask(BUBBLES);
  }

  void AddCloth() const {
    const MeshActor flag = MeshActor::New(Mesh::NewPlane(60, 40, 4, 3));
    flag.SetName("flag");
    flag.SetPosition(230, 160);
    stage.Add(flag);
    const DynamicsBodyConfig config = DynamicsBodyConfig::New();
    config.SetType(DynamicsBodyConfig::SOFT);
    config.SetShape(DynamicsShape::MESH);
    flag.EnableDynamics(config).AddAnchor(0, AddBody("pole", {195, 160}, {6, 90}, 0), true);
  }
};

}  // namespace DaliDynamics::Testing
