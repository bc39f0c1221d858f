#include <limits>
#include <sstream>

#include "character-fixture.h"

namespace DaliDynamics::Testing {
namespace {

struct Named {
  const char* name;
  std::function<void()> call;
};
#define NAMED(handle, method, ...)                 \
  Named {                                          \
    #method, [&] { (handle).method(__VA_ARGS__); } \
  }

void ExpectRefusedByName(const std::vector<Named>& calls) {
  for (const auto& [name, call] : calls) {
    try {
      call();
      ADD_FAILURE() << name << " was accepted";
    } catch (const DaliException& exception) {
      EXPECT_NE(std::string(exception.what()).find(name), std::string::npos) << exception.what();
    }
  }
}

std::string Snapshot(const DynamicsCharacterSettings& each) {
  std::ostringstream text;
  const auto put = [&text](const auto&... values) { ((text << values << ' '), ...); };
  put(each.GetUp(), each.GetMaxSlope().degree, each.GetStepHeight().value_or(-1), each.GetStickDistance().value_or(-1),
      each.GetMass(), each.GetStrength(), each.GetGravityScale(), each.GetCoyoteTime(), each.GetJumpBufferTime(),
      each.GetKnockBackTime(), each.GetCollisionGroup(), each.GetCollisionMask(), each.GetCollisionGroupIndex(),
      each.GetUserData(), each.GetShape().GetType() == DynamicsShape::CAPSULE);
  return text.str();
}

std::vector<Named> SettersOfAmounts(const DynamicsCharacterSettings& each, const float& value) {
  return {NAMED(each, SetMaxSlope, Degree(value)), NAMED(each, SetStepHeight, value),
          NAMED(each, SetStickDistance, value),    NAMED(each, SetMass, value),
          NAMED(each, SetStrength, value),         NAMED(each, SetCoyoteTime, value),
          NAMED(each, SetJumpBufferTime, value),   NAMED(each, SetKnockBackTime, value)};
}

std::vector<Named> CallsOnACharacter(const DynamicsCharacter& hero) {
  return {NAMED(hero, GetId, ),
          NAMED(hero, GetActor, ),
          NAMED(hero, GetBody, ),
          NAMED(hero, SetShape, BoxShape()),
          NAMED(hero, GetShape, ),
          NAMED(hero, SetLinearVelocity, UP),
          NAMED(hero, GetLinearVelocity, ),
          NAMED(hero, GetCurrentLinearVelocity, ),
          NAMED(hero, Walk, UP),
          NAMED(hero, GetWalkVelocity, ),
          NAMED(hero, Jump, 1),
          NAMED(hero, CutJump, ),
          NAMED(hero, KnockBack, UP),
          NAMED(hero, DropThrough, ),
          NAMED(hero, IsDrivenByStage, ),
          NAMED(hero, IsSleeping, ),
          NAMED(hero, WakeUp, ),
          NAMED(hero, StopDriving, ),
          NAMED(hero, GetGroundState, ),
          NAMED(hero, GetGroundNormal, ),
          NAMED(hero, GetGroundVelocity, ),
          NAMED(hero, GetGroundActor, ),
          NAMED(hero, GetContacts, ),
          NAMED(hero, SignalContactAdded, ),
          NAMED(hero, SignalContactPersisted, ),
          NAMED(hero, SignalContactRemoved, ),
          NAMED(hero, SetUp, UP),
          NAMED(hero, GetUp, ),
          NAMED(hero, SetCollisionGroup, 2),
          NAMED(hero, GetCollisionMask, ),
          NAMED(hero, SetUserData, 1),
          NAMED(hero, GetUserData, ),
          NAMED(hero, SetGravityScale, 2)};
}

TEST(CharacterHandles, AConfigHasItsDefaultsAndIsCopied) {
  const DynamicsCharacterConfig config = DynamicsCharacterConfig::New();
  EXPECT_EQ(Snapshot(config), "(0, -1, 0) 50 -1 -1 70 100 1 0.1 0.1 0.2 1 4294967295 0 0 1 ");
  const float value = 3;
  for (const Named& setter : SettersOfAmounts(config, value)) {
    setter.call();
  }
  config.SetUp({2, 0, 0});
  config.SetGravityScale(-2);
  config.SetCollisionGroup(4);
  config.SetCollisionMask(5);
  config.SetCollisionGroupIndex(-6);
  config.SetUserData(7);
  config->SetShape(BoxShape());
  const Actor actor = Actor::New();
  const DynamicsCharacter hero = actor.EnableCharacter(config);
  config.SetMass(9);
  EXPECT_EQ(actor.EnableCharacter(config), hero);
  EXPECT_EQ(Snapshot(hero), "(1, 0, 0) 3 3 3 3 3 -2 3 3 3 4 5 -6 7 0 ");
  EXPECT_EQ(hero->GetId(), CharacterId::NONE);
}

TEST(CharacterHandles, BadInputIsRefusedAndChangesNothing) {
  const TestScene scene;
  const TestScene elsewhere;
  const Actor floor = scene.Floor();
  const DynamicsCharacter hero = AddCharacter(scene, {});
  const DynamicsCharacterConfig config = DynamicsCharacterConfig::New();
  ASSERT_TRUE(scene.Settle());
  const std::uint64_t hash = scene.world.GetStateHash();
  const std::string before = Snapshot(config);
  using Float = std::numeric_limits<float>;
  for (const float bad : {Float::quiet_NaN(), Float::infinity(), -Float::infinity(), 1e20F, -1.0F}) {
    SWEEP(bad);
    ExpectRefusedByName(SettersOfAmounts(hero, bad));
    ExpectRefusedByName(SettersOfAmounts(config, bad));
    ExpectRefusedByName({NAMED(hero, Jump, bad), NAMED(scene.world, UpdateCharacter, hero, bad)});
    const Vector3 vector(0, bad, 0);
    if (bad != -1) {
      ExpectRefusedByName({NAMED(hero, Walk, vector), NAMED(hero, KnockBack, vector),
                           NAMED(hero, SetLinearVelocity, vector), NAMED(hero, SetGravityScale, bad)});
    }
    if (!std::isfinite(bad)) {
      ExpectRefusedByName({NAMED(hero, SetUp, vector), NAMED(hero, CutJump, bad)});
    }
  }
  for (const DynamicsShape& shape : {DynamicsShape(), DynamicsShape::NewMesh(Mesh::NewPlane(9, 9, 2, 2)),
                                     DynamicsShape::NewPolygon({{0, 0}, {9, 0}, {3, 3}, {0, 9}}, 9),
                                     DynamicsShape::NewCompound({{BoxShape()}, {BoxShape()}})}) {
    ExpectRefusedByName({NAMED(hero, SetShape, shape), NAMED(config, SetShape, shape)});
  }
  ExpectRefusedByName(
      {NAMED(hero, SetUp, Vector3::ZERO), NAMED(hero, SetMaxSlope, Degree(91)), NAMED(floor, EnableCharacter, config),
       NAMED(Actor::New(), EnableCharacter, {}), NAMED(hero.GetActor(), EnableDynamics, DynamicsBodyConfig::New()),
       NAMED(hero.GetBody(), SetMass, 5), NAMED(elsewhere.world, UpdateCharacter, hero, TICK),
       NAMED(scene.world, UpdateCharacter, {}, TICK), NAMED(scene.world, RefreshCharacterContacts, {})});
  EXPECT_EQ(Snapshot(hero), before);
  EXPECT_EQ(Snapshot(config), before);
  EXPECT_EQ(scene.world.GetStateHash(), hash);
  EXPECT_FALSE(hero.IsDrivenByStage());
  EXPECT_TRUE(scene.stage.IsIdle());
}

TEST(CharacterHandles, ItsBodyCannotBeUsedToMoveIt) {
  const TestScene scene;
  const DynamicsCharacter hero = AddCharacter(scene, {});
  hero.GetBody().SetLinearVelocity({100, 0, 0});
  hero.GetBody().ApplyImpulse({100, 0, 0});
  EXPECT_THROW(hero.GetBody().SnapTo({100, 0, 0}), DaliException);
  EXPECT_TRUE(scene.Settle());
  EXPECT_EQ(FeetOf(hero), Vector3::ZERO);
}

TEST(CharacterHandles, EmptyOnesAreRefused) {
  const DynamicsCharacter hero = Actor::New().EnableCharacter(DynamicsCharacterConfig::New());
  const DynamicsCharacter empty;
  const DynamicsWorld world;
  const float value = 1;
  ExpectRefusedByName(CallsOnACharacter(empty));
  ExpectRefusedByName(SettersOfAmounts(empty, value));
  ExpectRefusedByName({NAMED(Actor(), EnableCharacter, DynamicsCharacterConfig::New()),
                       NAMED(Actor(), DisableCharacter, ), NAMED(Actor(), GetCharacter, ),
                       NAMED(DynamicsCharacterConfig(), SetShape, BoxShape()), NAMED(world, FindCharacter, {}),
                       NAMED(world, UpdateCharacter, hero, TICK), NAMED(world, RefreshCharacterContacts, hero),
                       NAMED(world, SetCharacterContactListener, nullptr),
                       NAMED(world, GetCharacterContactListener, )});
}

TEST(CharacterHandles, OneThatOutlivesItsPlaceStaysSafeAndLetsGoOfItsSlots) {
  using Ending = void (*)(std::optional<TestScene>&, const Actor&);
  const std::array<Ending, 4> endings{[](auto&, const Actor& actor) { actor.DisableCharacter(); },
                                      [](auto&, const Actor& actor) { actor.Unparent(); },
                                      [](auto& scene, const Actor&) { scene->stage.TerminateDynamics(); },
                                      [](auto& scene, const Actor&) { scene.reset(); }};
  for (const Ending& end : endings) {
    SWEEP("ending " << &end - endings.data());
    std::optional<TestScene> scene(std::in_place);
    const DynamicsWorld world = scene->world;
    scene->Floor();
    scene->Box("crate", {0, -10, 0}, {100, 20, 100}, 10);
    const DynamicsCharacter hero = AddCharacter(*scene, {0, -20, 0});
    const std::weak_ptr<Recorder> listener = Recorder::ListenTo(world);
    int removals = 0;
    hero.SignalContactRemoved().Connect([&removals](auto, auto) { ++removals; });
    hero.Walk({1, 0, 0});
    scene->Ticks(5);
    const CharacterId id = hero.GetId();
    end(scene, hero.GetActor());
    for (const Named& each : CallsOnACharacter(hero)) {
      EXPECT_NO_THROW(each.call()) << each.name;
    }
    world.UpdateCharacter(hero, TICK);
    EXPECT_FALSE(world.FindCharacter(id));
    EXPECT_EQ(hero.GetGroundState(), IN_AIR);
    EXPECT_TRUE(!scene || scene->Settle());
    EXPECT_EQ(removals, scene ? 1 : 0);
    EXPECT_EQ(listener.expired(), !scene || !scene->stage.GetDynamicsWorld());
  }
}

TEST(CharacterHandles, ItJoinsALaterWorldAndAnotherStage) {
  const TestScene scene;
  const TestScene next(true);
  const DynamicsCharacter hero = AddCharacter(scene, {});
  const CharacterId id = hero.GetId();
  hero.SetGravityScale(0);
  hero.Walk({60, 0, 0});
  scene.Ticks(10);
  scene.stage.TerminateDynamics();
  scene.Ticks(10);
  EXPECT_EQ(scene.stage.InitializeDynamics(WorldConfig(false)).FindCharacter(id), hero);
  scene.Ticks(10);
  next.stage.Add(hero.GetActor());
  next.Ticks(10);
  EXPECT_TRUE(scene.Settle());
  EXPECT_TRUE(Near(FeetOf(hero), {30, 0, 0}));
}

TEST(CharacterHandles, ExtremeButLawfulValuesKeepItFinite) {
  for (const bool planar : {false, true}) {
    const TestScene scene(planar);
    scene.Floor();
    scene.Box("crate", {40, -10, 0});
    const DynamicsCharacter hero = AddCharacter(scene, {});
    hero.SetStepHeight(Limits::COORDINATE);
    hero.SetStickDistance(Limits::COORDINATE);
    hero.SetStrength(Limits::FORCE);
    hero.SetMass(Limits::MASS);
    hero.SetMaxSlope(Degree(90));
    for (const float scale : {1.0F, 0.0F, -Limits::SCALE}) {
      for (const float seconds : {0.0F, 1e-40F, TICK, 1000.0F}) {
        hero.GetActor().SetScale(scale);
        hero.GetActor().SetPosition(0, -HALF_HEIGHT);
        hero.SetLinearVelocity(Vector3::ONE * Limits::SPEED);
        scene.world.UpdateCharacter(hero, seconds);
        scene.Ticks(1);
        EXPECT_LE(FeetOf(hero).Length(), 2 * Limits::COORDINATE);
        EXPECT_TRUE(std::isfinite(hero.GetCurrentLinearVelocity().x));
      }
    }
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing
