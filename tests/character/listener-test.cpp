#include <thread>

#include "character-fixture.h"

namespace DaliDynamics::Testing {
namespace {

// A character that stands on a floor, a pixel short of a wall on either side, with a listener.
struct Listening : BothWorlds {
  Listening() { heard->Take(); }

  void Move(const Vector3& by, const QueryFilter& filter = {}) const {
    hero.SetLinearVelocity(by / TICK);
    world.UpdateCharacter(hero, TICK, filter);
  }
  static void Fail() { throw std::logic_error("the user's"); }

  Actor floor = Floor();
  Actor right = AddBlock(*this, RADIUS + 1, -100, 100, 0, "right");
  Actor left = AddBlock(*this, -100, -100, -RADIUS - 1, 0, "left");
  DynamicsCharacter hero = AddCharacter(*this, {});
  std::shared_ptr<Recorder> heard = Recorder::ListenTo(world);
};
INSTANTIATE_TEST_SUITE_P(, Listening, ::testing::Bool(), WorldName);

TEST_P(Listening, C1_RunsOnTheCallingThreadAndOnlyForThatCharactersUpdate) {
  AddCharacter(*this, {500, 0, 0});
  Ticks(3);
  EXPECT_EQ(heard->questions, 0);
  std::set<std::thread::id> threads;
  heard->touch = [&](auto&, auto&) { threads.insert(std::this_thread::get_id()); };
  std::thread worker([this] { world.RefreshCharacterContacts(hero); });
  const std::thread::id id = worker.get_id();
  worker.join();
  EXPECT_EQ(threads, std::set{id});
  EXPECT_EQ(heard->callers, std::set{hero.GetId()});
  EXPECT_EQ(heard->Take(), Log{"added floor"});
}

TEST_P(Listening, AContactTellsWhereAndWhat) {
  Body(floor).SetUserData(42);
  hero.GetActor().SetPosition(0, 2 - HALF_HEIGHT);
  heard->adjust = [](BodyId, std::uint64_t, BodyVelocity& velocity) { velocity.angular.z = 2; };
  world.RefreshCharacterContacts(hero);
  EXPECT_TRUE(Near(FeetOf(hero), {0, 2, 0}));
  const CharacterContact contact = heard->contacts.at(0);
  EXPECT_EQ(contact.key, (CharacterContactKey{Body(floor).GetId(), CharacterId::NONE, 0}));
  EXPECT_TRUE(Near(contact.position, {}, 0.01F));
  EXPECT_TRUE(Near(contact.normal, UP));
  EXPECT_TRUE(Near(contact.velocity, {2 * 50, 0, 0}, 0.05F));
  EXPECT_NEAR(contact.distance, -2, 0.01F);
  EXPECT_EQ(contact.userData, 42U);
  EXPECT_FALSE(contact.isSensor);
}

TEST_P(Listening, C2_AdjustingGetsTheBodysOwnVelocityAndDecidesWhatCarries) {
  Kinematic(floor);
  Ticks(1);
  Vector3 seen;
  heard->adjust = [&](BodyId body, std::uint64_t, BodyVelocity& velocity) {
    seen = body == Body(floor).GetId() ? std::exchange(velocity.linear, {}) : seen;
  };
  hero.Walk({});
  for (int tick = 1; tick <= 10; ++tick) {
    floor.SetPosition(static_cast<float>(2 * tick), 50);
    Ticks(1);
  }
  EXPECT_TRUE(Near(seen, {120, 0, 0}, 0.01F));
  EXPECT_TRUE(Near(FeetOf(hero), {}));
  EXPECT_EQ(hero.GetGroundVelocity(), Vector3::ZERO);
}

TEST_P(Listening, C3_ARejectedContactIsPassedAndNotReported) {
  heard->validate = [&](const CharacterContact& contact) { return contact.key.body != Body(right).GetId(); };
  Move({50, 1, 0});
  EXPECT_TRUE(Near(FeetOf(hero), {50, 0, 0}));
  EXPECT_EQ(heard->Take(), Log{"added floor"});
}

TEST_P(Listening, C4_C5_AContactIsAddedThenPersistsThenIsRemoved) {
  Move({5, 1, 0});
  EXPECT_EQ(heard->Take(), (Log{"added floor", "added right"}));
  Move({5, 1, 0});
  EXPECT_EQ(heard->Take(), (Log{"persisted floor", "persisted right"}));
  Move({-5, -5, 0});
  EXPECT_EQ(heard->Take(), (Log{"added left", "removed floor", "removed right"}));
}

TEST_P(Listening, C4_AContactPersistsThoughNobodyListenedBefore) {
  world.SetCharacterContactListener(nullptr);
  Move({0, 1, 0});
  world.SetCharacterContactListener(heard);
  EXPECT_EQ(world.GetCharacterContactListener(), heard);
  world.RefreshCharacterContacts(hero);
  EXPECT_EQ(heard->Take(), Log{"persisted floor"});
}

TEST_P(Listening, C4_StairsAndStickingReportEachContactOnceAndInPairs) {
  for (const float stair : {1.0F, 2.0F, 3.0F}) {
    AddBlock(*this, 500 + 20 * stair, -12 * stair, 700 - 20 * stair, 0, std::to_string(stair));
  }
  hero.GetActor().SetPosition(480, -HALF_HEIGHT);
  std::set<std::string> open;
  int persisted = 0;
  for (const float stride : {3.0F, -40.0F}) {
    for (int update = 0; update < std::lround(240 / std::abs(stride)); ++update) {
      Move({stride, 0.3F, 0});
      std::set<std::string> told;
      for (const std::string& call : heard->Take()) {
        const std::string name = call.substr(call.find(' '));
        persisted += call.starts_with("persisted") ? 1 : 0;
        if (call.starts_with("removed")) {
          ASSERT_EQ(open.erase(name), 1U) << call;
        } else {
          ASSERT_TRUE(told.insert(name).second) << call;
          ASSERT_EQ(open.insert(name).second, call.starts_with("added")) << call;
        }
      }
      ASSERT_EQ(open.size(), hero.GetContacts().size());
    }
  }
  EXPECT_TRUE(Near(FeetOf(hero), {480, 0, 0}, 1));
  EXPECT_GT(persisted, 60);
}

TEST_P(Listening, C4_SettingsHoldForOneUpdate) {
  hero.GetActor().SetPosition(3, -HALF_HEIGHT);
  heard->touch = [](const CharacterContact&, CharacterContactSettings& settings) {
    EXPECT_TRUE(std::exchange(settings.canPushCharacter, false));
  };
  Move({1, 0, 0});
  EXPECT_NEAR(FeetOf(hero).x, 3, 1e-3F);
  heard->touch = {};
  Move({});
  EXPECT_NEAR(FeetOf(hero).x, 1, 0.01F);
}

TEST_P(Listening, C5_C6_RemovalsComeAfterTheUpdateByKeyAndMayChangeTheWorld) {
  const DynamicsCharacter other = AddCharacter(*this, {1, -2 * HALF_HEIGHT, 0}, {}, "other");
  Move({5, 0, 0});
  const std::vector<CharacterContactKey> expected{
      {BodyId::NONE, other.GetId(), 0}, {Body(floor).GetId(), {}, 0}, {Body(right).GetId(), {}, 0}};
  other.GetActor().Unparent();
  right.DisableDynamics();
  std::vector<CharacterContactKey> keys;
  heard->removed = [&](CharacterContactKey key) {
    EXPECT_TRUE(Near(FeetOf(hero), {1, -10, 0}, 0.01F));
    keys.push_back(key);
    Ball("made", {1000, 0, 0});
    floor.Unparent();
  };
  Move({0, -10, 0});
  EXPECT_EQ(keys, expected);
}

TEST_P(Listening, C6_ARemovalMayUpdateDisableOrTerminate) {
  Move({5, 1, 0});
  heard->Take();
  heard->removed = [&](CharacterContactKey key) {
    if (key.body == Body(floor).GetId()) {
      Move({5, 0, 0});
      hero.GetActor().DisableCharacter();
      stage.TerminateDynamics();
    }
  };
  Move({-1, -10, 0});
  EXPECT_EQ(heard->Take(), (Log{"removed floor", "removed right", "added right"}));
  EXPECT_EQ(heard.use_count(), 1);
}

TEST_P(Listening, C6_TheOtherMethodsMayReadButNotChange) {
  int refused = 0;
  const auto meddle = [&] {
    EXPECT_EQ(world.QueryPoint({50, -50, 0}), std::vector{right});
    for (const std::function<void()>& change : std::initializer_list<std::function<void()>>{
             [&] { floor.Unparent(); }, [&] { floor.SetPosition(0, 0); }, [&] { Body(floor).SetMass(1); },
             [&] { stage.Add(Actor::New()); }, [&] { hero.Jump(1); }, [&] { hero.SetStrength(1); },
             [&] { hero.SetShape(BoxShape()); }, [&] { hero.GetActor().DisableCharacter(); },
             [&] { world.UpdateCharacter(hero, TICK); }, [&] { world.RefreshCharacterContacts(hero); },
             [&] { world.SetCharacterContactListener(nullptr); }, [&] { stage.Update(TICK); },
             [&] { stage.TerminateDynamics(); }}) {
      EXPECT_THROW(change(), DaliException);
    }
    return ++refused > 0;
  };
  heard->adjust = [&](auto, auto, auto&) { meddle(); };
  heard->validate = [&](auto&) { return meddle(); };
  heard->touch = [&](auto&, auto&) { meddle(); };
  Move({0, 1, 0}, {.accept = [&](BodyId) { return meddle(); }});
  Move({0, 1, 0});
  EXPECT_GE(refused, 7);
  EXPECT_EQ(heard->Take(), (Log{"added floor", "persisted floor"}));
}

TEST_P(Listening, C7_AfterAThrowTheUpdateFinishesWithTheLibrarysOwnValues) {
  const std::vector<std::function<void()>> faults{
      [&] { heard->adjust = [](auto, auto, BodyVelocity& velocity) { velocity.linear.x = 99, Fail(); }; },
      [&] { heard->validate = [](auto&) { return Fail(), false; }; },
      [&] { heard->touch = [](auto&, CharacterContactSettings& settings) { settings = {false, false}, Fail(); }; }};
  for (const auto& arm : faults) {
    heard = Recorder::ListenTo(world);
    Move({-5, 1, 0});
    hero.GetActor().SetPosition(0, 2 - HALF_HEIGHT);
    heard = Recorder::ListenTo(world);
    arm();
    EXPECT_THROW(Move({5, 0, 0}), std::logic_error);
    EXPECT_TRUE(Near(FeetOf(hero), {1, 0, 0}, 0.01F));
    EXPECT_EQ(hero.GetGroundVelocity(), Vector3::ZERO);
    EXPECT_EQ(heard->Take(), heard->touch ? Log{"persisted floor"} : Log{});
    EXPECT_TRUE(heard->touch || heard->questions <= 2);
    heard = Recorder::ListenTo(world);
    Move({5, 1, 0});
    EXPECT_EQ(heard->Take(), (Log{"persisted floor", "persisted right"}));
  }
}

TEST_P(Listening, C7_AFilterThatThrowsRejectsAndSilencesTheListener) {
  Move({0, 1, 0});
  heard = Recorder::ListenTo(world);
  int asked = 0;
  EXPECT_THROW(Move({30, 30, 0}, {.accept = [&](BodyId) { return ++asked, Fail(), true; }}), std::logic_error);
  EXPECT_EQ(asked, 1);
  EXPECT_TRUE(Near(FeetOf(hero), {30, 30, 0}));
  EXPECT_EQ(heard->questions, 0);
  EXPECT_EQ(heard->Take(), Log{});
}

TEST_P(Listening, AnAdjustedVelocityThatIsNoNumberIsRefused) {
  heard->adjust = [](auto, auto, BodyVelocity& velocity) { velocity.linear.x = std::nanf(""); };
  EXPECT_THROW(Move({0, 1, 0}), DaliException);
  EXPECT_EQ(hero.GetGroundVelocity(), Vector3::ZERO);
}

TEST_P(Listening, C7_ARemovalThatThrowsLosesTheLaterOnes) {
  Sensor(AddBlock(*this, -5, -5, 5, 0, "coin"));
  Move({5, 1, 0});
  heard->Take();
  heard->removed = [&](CharacterContactKey key) { key.body == Body(right).GetId() ? Fail() : void(); };
  EXPECT_THROW(Move({-1, -20, 0}), std::logic_error);
  EXPECT_EQ(heard->Take(), (Log{"removed floor", "removed right"}));
  Move({});
  Ticks(1);
  EXPECT_EQ(heard->Take(), Log{});
}

TEST_P(Listening, C10_TheStagesRemovalsComeWithTheTicksSignalsAndItsExceptionsAfterThem) {
  const DynamicsCharacter second = AddCharacter(*this, {500, 0, 0});
  second.Walk({60, 0, 0});
  hero.Walk({});
  Ticks(2);
  heard->Take();
  world.SignalCollisionActive().Connect(&tracker, [&](auto, auto) { heard->calls.emplace_back("signal"); });
  heard->removed = [&](CharacterContactKey) { Ball("made", {-1000, -1000, 0}), Fail(); };
  hero.Jump(500);
  EXPECT_THROW(stage.Update(TICK), std::logic_error);
  EXPECT_EQ(heard->Take(), (Log{"persisted floor", "signal", "removed floor"}));

  heard->touch = [&](auto&, auto&) { floor.Unparent(); };
  EXPECT_THROW(stage.Update(2 * TICK), DaliException);
  EXPECT_EQ(heard->Take(), (Log{"persisted floor", "signal", "persisted floor", "signal"}));
  EXPECT_TRUE(Near(FeetOf(second), {505, 0, 0}));
}

TEST_P(Listening, SignalsFollowTheUpdateAndASlotMayDoAnything) {
  Log signals;
  const auto note = [&](const char* what, const CharacterContactKey& key) {
    signals.push_back(what + heard->NameOf(key));
  };
  hero.SignalContactAdded().Connect([](auto, auto) { Fail(); });
  hero.SignalContactAdded().Connect([&](DynamicsCharacter character, CharacterContact contact) {
    EXPECT_EQ(character, hero);
    note("added ", contact.key);
    if (contact.key.body == Body(floor).GetId()) {
      Move({-0.75F, 0, 0});
    }
  });
  hero.SignalContactPersisted().Connect([&](auto, CharacterContact contact) { note("persisted ", contact.key); });
  hero.SignalContactRemoved().Connect([&](auto, CharacterContactKey key) { note("removed ", key); });
  EXPECT_THROW(Move({5, 1, 0}), std::logic_error);
  EXPECT_EQ(signals, (Log{"added floor", "added right", "persisted floor", "removed right"}));
  EXPECT_EQ(heard->Take(), signals);

  hero.GetActor().DisableCharacter();
  Ticks(1);
  EXPECT_EQ(signals.back(), "removed floor");
  EXPECT_TRUE(hero.SignalContactRemoved().Empty());
}

TEST_P(Listening, ASensorIsReportedHoweverFastItIsCrossedAndNeverBlocks) {
  right.Unparent();
  Sensor(AddBlock(*this, 100, -40, 101, -30, "coin"));
  Move({100, 1, 0});
  EXPECT_EQ(heard->Take(), (Log{"added floor", "added coin"}));
  EXPECT_TRUE(heard->contacts.back().isSensor);
  Move({5000 - 100 - RADIUS, 1, 0});
  EXPECT_EQ(heard->Take(), (Log{"persisted floor", "removed coin"}));
  Move({-5000 + RADIUS, 1, 0});
  EXPECT_EQ(heard->Take(), (Log{"persisted floor", "added coin", "removed coin"}));
  Move({100, 1, 0}, {.sensors = false});
  EXPECT_EQ(heard->Take(), Log{"persisted floor"});
  EXPECT_TRUE(Near(FeetOf(hero), {100, 0, 0}, 0.01F));
}

TEST_P(Listening, EachPartOfABodyIsAContactOfItsOwn) {
  const DynamicsShape post = DynamicsShape::NewCube({10, 10, 10});
  AddShape(*this, DynamicsShape::NewCompound({{post, {-10, 0, 0}}, {post, {10, 0, 0}}}), {500, -100, 0}, 0);
  hero.GetActor().SetPosition(500, -200);
  Move({0, 100, 0});
  ASSERT_EQ(hero.GetContacts().size(), 2U);
  EXPECT_EQ(hero.GetContacts()[0].key.subShape, 0U);
  EXPECT_EQ(hero.GetContacts()[1].key.subShape, 1U);
}

TEST_P(Listening, GroupsIndicesAndTheQueryFilterChooseWhatBlocks) {
  const auto passes = [&](const QueryFilter& filter = {}) {
    hero.GetActor().SetPosition(0, -HALF_HEIGHT);
    Move({10, 0, 0}, filter);
    return FeetOf(hero).x > 9;
  };
  Body(right).SetCollisionGroup(1U << 31U);
  EXPECT_FALSE(passes());
  EXPECT_TRUE(passes({.mask = 1}));
  EXPECT_TRUE(passes({.accept = [&](BodyId id) { return id != Body(right).GetId(); }}));
  hero.SetCollisionMask(1);
  EXPECT_TRUE(passes());
  Body(right).SetCollisionGroupIndex(3);
  hero.SetCollisionGroupIndex(3);
  EXPECT_FALSE(passes());
  hero.SetCollisionMask(0xFFFFFFFF);
  Body(right).SetCollisionGroupIndex(-3);
  hero.SetCollisionGroupIndex(-3);
  EXPECT_TRUE(passes());
  hero.SetCollisionGroupIndex(0);
  hero.SetCollisionGroup(short{-32768});
  Body(right).SetCollisionMask(0xFFFF7FFF);
  EXPECT_TRUE(passes());
  Body(right).SetCollisionMask(0x8000);
  EXPECT_FALSE(passes());
  Body(right).SetSensorMask(0x8000);
  EXPECT_TRUE(passes());
}

}  // namespace
}  // namespace DaliDynamics::Testing
