#pragma once

#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {

// Every test's character is 30 by 60 px, so it climbs 15 px and sticks to 18 px.
inline constexpr float RADIUS = 15;
inline constexpr float HALF_HEIGHT = 30;
inline constexpr float CLOSE = 0.06F;  // px
inline constexpr Vector3 UP{0, -1, 0};

inline constexpr auto ON_GROUND = DynamicsCharacter::ON_GROUND;
inline constexpr auto ON_STEEP_GROUND = DynamicsCharacter::ON_STEEP_GROUND;
inline constexpr auto NOT_SUPPORTED = DynamicsCharacter::NOT_SUPPORTED;
inline constexpr auto IN_AIR = DynamicsCharacter::IN_AIR;

inline float Sin(float degrees) { return std::sin(degrees * PI / 180); }
inline float Cos(float degrees) { return std::cos(degrees * PI / 180); }
inline float Tan(float degrees) { return std::tan(degrees * PI / 180); }

inline Vector3 FeetOf(const DynamicsCharacter& character) {
  return PositionOf(character.GetActor()) - UP * HALF_HEIGHT;
}
inline DynamicsShape BoxShape() { return DynamicsShape::NewCube({2 * RADIUS, 2 * HALF_HEIGHT, 2 * RADIUS}); }

inline DynamicsCharacter AddCharacter(const TestScene& scene, const Vector3& feet, const DynamicsShape& shape = {},
                                      const std::string& name = "hero") {
  const Actor actor = Actor::New();
  actor.SetName(name);
  actor.SetSize(2 * RADIUS, 2 * HALF_HEIGHT);
  actor.SetPosition(feet + UP * HALF_HEIGHT);
  scene.stage.Add(actor);
  const DynamicsCharacterConfig config = DynamicsCharacterConfig::New();
  if (shape) {
    config.SetShape(shape);
  }
  return actor.EnableCharacter(config);
}

/// A static block between two corners, 2,000 px deep.
inline Actor AddBlock(const TestScene& scene, float left, float top, float right, float bottom,
                      const std::string& name = "block") {
  return scene.Box(name, {(left + right) / 2, (top + bottom) / 2, 0}, {right - left, bottom - top, 2000}, 0);
}

/// A long slab whose top goes through a point, and climbs to the right at that angle.
inline Actor AddSlope(const TestScene& scene, float degrees, const Vector3& through = {}) {
  const Vector3 centre = through + Vector3(Sin(degrees), Cos(degrees), 0) * 50;
  return Turned(scene.Box("slope", centre, {4000, 100, 2000}, 0), -degrees);
}

/// Where the capsule's feet are when it touches that slope through the origin.
inline Vector3 FeetOnSlope(float degrees, float x = 0) {
  return {x, -x * Tan(degrees) - RADIUS * (1 / Cos(degrees) - 1), 0};
}

enum class Driver { STAGE, TICK_SLOT, BETWEEN_FRAMES };

/// A kind of world, its rate, and who updates the character.
struct Regime {
  bool planar;
  int rate;
  Driver driver;
};

inline std::ostream& operator<<(std::ostream& stream, const Regime& regime) {
  constexpr std::array NAMES{"stage", "slot", "frames"};
  return stream << (regime.planar ? "planar_" : "spatial_") << regime.rate << "Hz_"
                << NAMES.at(static_cast<std::size_t>(regime.driver));
}

inline std::vector<Regime> Regimes() {
  std::vector<Regime> regimes;
  for (const bool planar : {true, false}) {
    for (const int rate : {60, 120, 360}) {
      for (const Driver driver : {Driver::STAGE, Driver::TICK_SLOT, Driver::BETWEEN_FRAMES}) {
        regimes.push_back({planar, rate, driver});
      }
    }
  }
  return regimes;
}

/// A scene with one character, which is driven as the regime says. By hand, it does what the manual's loop does.
struct Course : TestScene {
  explicit Course(const Regime& chosen)
      : TestScene(TimedScene::Config({chosen.planar, chosen.rate, chosen.rate, 1})),
        regime(chosen),
        step(1 / static_cast<float>(chosen.rate)) {
    if (regime.driver == Driver::TICK_SLOT) {
      world.SignalTick().Connect(&tracker, [this](const DynamicsWorld&, float) { UpdateByHand(); });
    }
  }

  void Spawn(const Vector3& feet, const DynamicsShape& shape = {}) {
    hero = AddCharacter(*this, feet, shape);
    Walk({});
  }
  void Walk(const Vector3& velocity) {
    walk = velocity;
    if (regime.driver == Driver::STAGE) {
      hero.Walk(velocity);
    }
  }
  /// `prepare` gets the time at which the coming frame ends, and `check` follows each frame.
  void Play(float seconds, const std::function<void()>& check = {}) {
    for (long frame = std::lround(seconds / step); frame > 0 && !::testing::Test::HasFatalFailure(); --frame) {
      time = static_cast<float>(++frames) * step;
      if (prepare) {
        prepare(time);
      }
      stage.Update(step);
      if (regime.driver == Driver::BETWEEN_FRAMES) {
        UpdateByHand();
      }
      if (check) {
        check();
      }
    }
  }
  Vector3 Feet() const { return FeetOf(hero); }

  Regime regime;
  float step;
  DynamicsCharacter hero;
  std::function<void(float)> prepare;
  Vector3 walk;
  Vector3 fall;
  float time = 0;
  long frames = 0;

 private:
  void UpdateByHand() {
    if (hero) {
      const bool stands = hero.GetGroundState() == ON_GROUND;
      fall = (stands ? hero.GetGroundVelocity() : fall) + world.GetGravity() * PX_PER_METRE * step;
      hero.SetLinearVelocity(walk + fall);
      world.UpdateCharacter(hero, step);
    }
  }
};

struct EveryRegime : ::testing::TestWithParam<Regime>, Course {
  EveryRegime() : Course(GetParam()) {}
};

#define TEST_IN_REGIMES(Suite, ...)                       \
  struct Suite : ::DaliDynamics::Testing::EveryRegime {}; \
  INSTANTIATE_TEST_SUITE_P(, Suite, ::testing::ValuesIn(__VA_ARGS__), ::testing::PrintToStringParamName())

inline std::vector<Regime> RegimesWhere(bool (*holds)(const Regime&)) {
  std::vector<Regime> regimes = Regimes();
  std::erase_if(regimes, std::not_fn(holds));
  return regimes;
}

/// Logs its calls, such as "added floor", and lets a test have a say in each.
struct Recorder : CharacterContactListener {
  static std::shared_ptr<Recorder> ListenTo(const DynamicsWorld& world) {
    auto recorder = std::make_shared<Recorder>();
    recorder->world = WeakHandle(world);
    world.SetCharacterContactListener(recorder);
    return recorder;
  }

  void AdjustBodyVelocity(CharacterId, BodyId body, std::uint64_t userData, BodyVelocity& velocity) override {
    ++questions;
    if (adjust) {
      adjust(body, userData, velocity);
    }
  }
  bool ContactValidate(CharacterId, const CharacterContact& contact) override {
    ++questions;
    return !validate || validate(contact);
  }
  void ContactAdded(CharacterId id, const CharacterContact& contact, CharacterContactSettings& settings) override {
    Note("added ", id, contact, settings);
  }
  void ContactPersisted(CharacterId id, const CharacterContact& contact, CharacterContactSettings& settings) override {
    Note("persisted ", id, contact, settings);
  }
  void ContactRemoved(CharacterId id, CharacterContactKey key) override {
    callers.insert(id);
    calls.push_back("removed " + NameOf(key));
    if (removed) {
      removed(key);
    }
  }

  void Note(const char* what, CharacterId id, const CharacterContact& contact, CharacterContactSettings& settings) {
    callers.insert(id);
    calls.push_back(what + NameOf(contact.key));
    contacts.push_back(contact);
    if (touch) {
      touch(contact, settings);
    }
  }
  std::string NameOf(const CharacterContactKey& key) const {
    if (const DynamicsCharacter other = world.GetHandle().FindCharacter(key.character)) {
      return other.GetActor().GetName();
    }
    const DynamicsBody body = world.GetHandle().FindBody(key.body);
    return body ? body.GetActor().GetName() : "gone";
  }
  Log Take() { return std::exchange(calls, {}); }

  WeakHandle<DynamicsWorld> world;
  std::function<void(BodyId, std::uint64_t, BodyVelocity&)> adjust;
  std::function<bool(const CharacterContact&)> validate;
  std::function<void(const CharacterContact&, CharacterContactSettings&)> touch;
  std::function<void(CharacterContactKey)> removed;
  Log calls;
  std::vector<CharacterContact> contacts;
  std::set<CharacterId> callers;
  int questions = 0;
};

}  // namespace DaliDynamics::Testing
