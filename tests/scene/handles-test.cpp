#include "../support/contract-checks.h"

#include <dali-dynamics/dali.h>
#include <thread>
#include <unordered_set>

namespace DaliDynamics::Testing {
namespace {

TEST(Handles, CopiesShareOneObject) {
  Dali::Actor actor = Dali::Actor::New();
  const Actor copy = actor;
  copy->SetName("shared");
  EXPECT_EQ(actor.GetName(), "shared");
  EXPECT_EQ((std::unordered_set<Actor>{actor, copy, Actor::New()}.size()), 2U);
  EXPECT_EQ((std::set<Actor>{actor, copy, Actor::New()}.size()), 2U);
  actor.Reset();
  EXPECT_FALSE(actor);
  EXPECT_EQ(copy.GetName(), "shared");
}

TEST(Handles, OwnershipRunsDownOnly) {
  Actor parent = Actor::New();
  parent.Add(Actor::New());
  parent.Add(Actor::New());
  const WeakHandle<Actor> dropped(parent.GetChildAt(0));
  const Actor kept = parent.GetChildAt(1);
  EXPECT_TRUE(dropped.GetHandle());
  parent.Reset();
  EXPECT_FALSE(dropped.GetHandle());
  EXPECT_FALSE(kept.GetParent());
}

TEST(Handles, EachThreadHasItsOwnCurrentStage) {
  const Stage mine = Stage::GetCurrent();
  WeakHandle<Stage> theirs;
  std::thread([&] {
    EXPECT_TRUE(Stage::GetCurrent() != mine);
    {
      const Stage made = Stage::New();
      made.MakeCurrent();
      theirs = WeakHandle<Stage>(made);
    }
    EXPECT_TRUE(Stage::GetCurrent() == theirs.GetHandle());
  }).join();
  EXPECT_TRUE(Stage::GetCurrent() == mine);
  EXPECT_FALSE(theirs.GetHandle());
}

TEST(Handles, AStageHasOneWorldAndBodiesWaitForTheNext) {
  const TestScene scene;
  const Actor ball = scene.Ball("ball", {});
  EXPECT_TRUE(scene.stage.InitializeDynamics(WorldConfig(true)) == scene.world);
  EXPECT_FALSE(scene.world.GetConfig().IsPlanar());
  scene.stage.TerminateDynamics();
  scene.stage.TerminateDynamics();
  scene.Run(0.5F);
  EXPECT_FALSE(scene.stage.GetDynamicsWorld());
  EXPECT_FALSE(Body(ball).IsInWorld());
  EXPECT_TRUE(scene.stage.InitializeDynamics(WorldConfig(true)) != scene.world);
  scene.Run(0.5F);
  EXPECT_NEAR(Y(ball), 125, 0.01);
}

TEST(Handles, AnActorHasOneBodyWithItsOwnCopyOfTheConfig) {
  const Actor actor = Actor::New();
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetMass(3);
  const DynamicsBody body = actor.EnableDynamics(config);
  config.SetMass(5);
  EXPECT_TRUE(actor.EnableDynamics(config) == body);
  EXPECT_EQ(body.GetMass(), 3);
  EXPECT_TRUE(body.GetActor() == actor);
  EXPECT_EQ(body.GetId(), BodyId::NONE);
  actor.DisableDynamics();
  EXPECT_FALSE(actor.GetDynamicsBody());
  EXPECT_FALSE(body.GetActor());
}

TEST(Handles, BodyIdsAreKeptAndNeverReused) {
  const TestScene scene;
  const Actor first = scene.Ball("first", {});
  const BodyId id = Body(first).GetId();
  EXPECT_TRUE(scene.world.FindBody(id) == Body(first));
  first.Unparent();
  EXPECT_FALSE(scene.world.FindBody(id));
  EXPECT_GT(Body(scene.Ball("second", {})).GetId(), id);
  scene.stage.Add(first);
  EXPECT_EQ(Body(first).GetId(), id);
}

TEST(Handles, OnlyAMeshActorCastsDown) {
  const Mesh mesh = Mesh::NewPlane(40, 20, 3, 2);
  const Actor parent = Actor::New();
  parent.Add(MeshActor::New(mesh));
  EXPECT_TRUE(MeshActor::DownCast(parent.GetChildAt(0)).GetMesh() == mesh);
  EXPECT_FALSE(MeshActor::DownCast(parent));
  EXPECT_FALSE(MeshActor::DownCast(Actor()));
}

}  // namespace
}  // namespace DaliDynamics::Testing
