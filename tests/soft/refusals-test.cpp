#include "soft-fixture.h"

namespace DaliDynamics::Testing {
namespace {

void ExpectRefusal(const std::string& call, const std::string& cause, const std::function<void()>& run) {
  try {
    run();
    ADD_FAILURE() << call << " was accepted, though " << cause;
  } catch (const DaliException& exception) {
    const std::string message = exception.what();
    EXPECT_TRUE(message.find(call) != std::string::npos && message.find(cause) != std::string::npos) << message;
  }
}

MeshActor NewCloth() { return MeshActor::New(Mesh::NewPlane(100, 100, 3, 3)); }

void ExpectEverySoftCallRefused(const DynamicsBody& body, const DynamicsBody& holder, const std::string& cause) {
  ExpectRefusal("AddAnchor", cause, [&] { body.AddAnchor(0, holder, false); });
  ExpectRefusal("RemoveAnchor", cause, [&] { body.RemoveAnchor(0); });
  ExpectRefusal("GetAnchors", cause, [&] { body.GetAnchors(); });
  ExpectRefusal("ConserveVolume", cause, [&] { body.ConserveVolume(true); });
  ExpectRefusal("IsVolumeConserved", cause, [&] { body.IsVolumeConserved(); });
  ExpectRefusal("ConserveShape", cause, [&] { body.ConserveShape(true); });
  ExpectRefusal("IsShapeConserved", cause, [&] { body.IsShapeConserved(); });
  ExpectRefusal("GetSoftVertices", cause, [&] { body.GetSoftVertices(); });
}

TEST(SoftRefusals, B1SoftCallsNeedASoftBody) {
  const SoftScene scene;
  const DynamicsBody pole = Body(scene.Pole());
  EXPECT_EQ(pole.GetType(), DynamicsBodyConfig::RIGID);
  ExpectEverySoftCallRefused(DynamicsBody(), pole, "empty");
  ExpectEverySoftCallRefused(Body(scene.Ball("ball", {})), pole, "rigid");
}

TEST(SoftRefusals, B1ASoftBodyAndARigidWorldNeverMeet) {
  const TestScene rigid;
  const MeshActor staged = NewCloth();
  rigid.stage.Add(staged);
  ExpectRefusal("EnableDynamics", "RIGID", [&] { staged.EnableDynamics(SoftConfig()); });
  EXPECT_FALSE(Body(staged));

  const Actor parent = Actor::New();
  parent.Add(NewCloth());
  parent.GetChildAt(0).EnableDynamics(SoftConfig());
  ExpectRefusal("Add", "RIGID", [&] { rigid.stage.Add(parent); });
  EXPECT_FALSE(parent.OnStage());

  rigid.stage.TerminateDynamics();
  rigid.stage.Add(parent);
  ExpectRefusal("InitializeDynamics", "soft body", [&] { rigid.stage.InitializeDynamics(WorldConfig(false)); });
  EXPECT_FALSE(rigid.stage.GetDynamicsWorld());
  parent.Unparent();
  EXPECT_TRUE(rigid.stage.InitializeDynamics(WorldConfig(false)));
}

TEST(SoftRefusals, B1ASoftBodyHasOneMeshAndNoJoints) {
  const SoftScene scene;
  ExpectRefusal("EnableDynamics", "no mesh", [] { Actor::New().EnableDynamics(SoftConfig()); });
  const DynamicsBodyConfig ball = SoftConfig();
  ball.SetShape(DynamicsShape::NewSphere(5));
  ExpectRefusal("EnableDynamics", "no mesh", [&] { NewCloth().EnableDynamics(ball); });

  const Actor sheet = scene.Sheet({});
  const Actor pole = scene.Pole();
  ExpectRefusal("SetShape", "keeps its mesh", [&] { Body(sheet).SetShape(DynamicsShape::CUBE); });
  ExpectRefusal("AddDynamicsJoint", "AddAnchor", [&] { pole.AddDynamicsJoint(sheet, {}); });
  ExpectRefusal("AddRopeJoint", "AddAnchor", [&] { sheet.AddRopeJoint(Vector3::ZERO, 10); });
  EXPECT_EQ(Body(sheet).GetShape().GetType(), DynamicsShape::MESH);
}

TEST(SoftRefusals, B1ABadAnchorChangesNothing) {
  const SoftScene scene;
  const SoftScene elsewhere;
  const Actor pole = scene.Pole();
  const DynamicsBody banner = Body(scene.Banner(pole));
  const DynamicsBody disabled = Body(scene.Ball("ball", {900, 0, 0}));
  disabled.GetActor().DisableDynamics();
  ASSERT_TRUE(scene.Settle());
  ExpectRefusal("AddAnchor", "vertexIndex", [&] { banner.AddAnchor(121, Body(pole), false); });
  ExpectRefusal("RemoveAnchor", "vertexIndex", [&] { banner.RemoveAnchor(0xFFFFFFFF); });
  ExpectRefusal("AddAnchor", "to is empty", [&] { banner.AddAnchor(0, {}, false); });
  ExpectRefusal("AddAnchor", "to is a soft body", [&] { banner.AddAnchor(0, banner, false); });
  ExpectRefusal("AddAnchor", "disabled", [&] { banner.AddAnchor(0, disabled, false); });
  ExpectRefusal("AddAnchor", "another stage", [&] { banner.AddAnchor(0, Body(elsewhere.Pole()), false); });
  EXPECT_EQ(banner.GetAnchors(), (std::vector{0U, 10U}));
  EXPECT_TRUE(scene.stage.IsIdle());
}

TEST(SoftRefusals, B4HandlesOutliveTheirStage) {
  DynamicsBody banner;
  DynamicsBody pole;
  {
    const SoftScene scene;
    pole = Body(scene.Pole());
    banner = Body(scene.Banner(pole.GetActor()));
    scene.Ticks(5);
  }
  banner.ConserveShape(true);
  banner.RemoveAnchor(0);
  EXPECT_EQ(banner.GetSoftVertices().size(), 121U);
  EXPECT_TRUE(banner.GetAnchors().empty());
  ExpectRefusal("AddAnchor", "disabled", [&] { banner.AddAnchor(0, pole, false); });
}

TEST(LargeCloths, B1_OnePastTheLimitIsRefusedAndChangesNothing) {
  const MeshActor cloth = MeshActor::New(Mesh::NewPlane(1000, 1000, 513, 512));
  EXPECT_THROW(cloth.EnableDynamics(SoftConfig()), DaliException);
  EXPECT_FALSE(cloth.GetDynamicsBody());
  EXPECT_TRUE(MeshActor::New(Mesh::NewPlane(1000, 1000, 512, 512)).EnableDynamics(SoftConfig()));
}

}  // namespace
}  // namespace DaliDynamics::Testing
