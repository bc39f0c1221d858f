// R7: writes a line for each scene, with a hash of all its states and events. Every build must write the same lines,
// except that those which end in "bullet" run compiled code of Bullet's, whose rounding depends on the processor.

#include <dali-dynamics/internal/common/slim.h>

#include <bit>
#include <fstream>
#include <iostream>

#include "../support/dice.h"
#include "../support/showcase.h"

namespace DaliDynamics::Testing {
namespace {

#ifdef __x86_64__
constexpr bool HAS_WIDE_KERNELS = true;
#else
constexpr bool HAS_WIDE_KERNELS = false;
#endif

struct Replay {
  const char* name;
  Stage (*build)(const DynamicsWorldConfig& config);
  bool planar;
  bool callsBullet = false;
};

// Each value is drawn in a statement or a brace list of its own, since compilers differ on the order of arguments.
Stage BuildHeap(const DynamicsWorldConfig& config, std::initializer_list<DynamicsShape::ShapeType> shapes) {
  Stage stage = Stage::New();
  stage.SetSize({300, 500});
  stage.InitializeDynamics(config).SetBoundary(stage.GetRootLayer());
  Dice dice(5);
  for (int index = 0; index < 60; ++index) {
    const Actor actor = Actor::New();
    actor.SetSize(Vector3{dice.Between(14, 40), dice.Between(14, 40), dice.Between(14, 40)});
    actor.SetPosition(dice.Place());
    actor.SetOrientation(dice.Turn());
    const DynamicsBody body = actor.EnableDynamics(DynamicsBodyConfig::New());
    body.SetShape(dice.OneOf(shapes));
    body.SetElasticity(dice.Between(0, 0.8F));
    body.SetLinearDamping(dice.OneOf({0.0F, 0.2F}));
    body.SetLinearVelocity(dice.Within(index % 10 == 0 ? 5000 : 300));
    stage.Add(actor);
  }
  return stage;
}

Stage BuildMixedHeap(const DynamicsWorldConfig& config) {
  return BuildHeap(config, {DynamicsShape::SPHERE, DynamicsShape::CUBE, DynamicsShape::CAPSULE, DynamicsShape::CONE,
                            DynamicsShape::CYLINDER, DynamicsShape::ROUNDED_RECTANGLE});
}

Stage BuildPlainHeap(const DynamicsWorldConfig& config) {
  return BuildHeap(config, {DynamicsShape::SPHERE, DynamicsShape::CUBE});
}

Stage BuildShowcase(const DynamicsWorldConfig& config) { return Showcase(config).stage; }

Stage BuildShowcaseWithCloth(const DynamicsWorldConfig& config) {
  config.SetType(DynamicsWorldConfig::SOFT);
  return BuildShowcase(config);
}

std::uint64_t Play(const Replay& replay, bool wideVectors) {
  const DynamicsWorldConfig config = DynamicsWorldConfig::NewInterface();
  config.SetPlanar(replay.planar);
  config.SetSettleTime(2);
  config.SetWideVectorsEnabled(wideVectors);
  const Stage stage = replay.build(config);
  std::uint64_t hash = 0;
  const auto mix = [&hash](std::uint64_t bits) { hash = (hash ^ bits) * 0x100000001B3 + 1; };
  stage.GetDynamicsWorld().SignalCollision().Connect([&mix](const DynamicsWorld&, const DynamicsCollision& hit) {
    mix(std::bit_cast<std::uint32_t>(hit.GetImpactForce()));
  });
  const Actor head = stage.GetRootLayer().FindChildByName("head");
  Vector2 finger;
  for (int frame = 0; frame < 200; ++frame) {
    if (head && frame >= 60 && frame <= 90) {
      finger = frame == 60 ? head.GetCurrentWorldPosition().GetVectorXY() : finger + Vector2(-17, 6);
      const auto state = frame == 60 ? PointerEvent::DOWN : (frame < 90 ? PointerEvent::MOTION : PointerEvent::UP);
      stage.FeedPointer({0, state, finger, frame / 50.0});
    }
    stage.Update(1.0F / 50);
    mix(stage.GetDynamicsWorld().GetStateHash());
  }
  return hash;
}

constexpr std::array<Replay, 7> REPLAYS{{
    {"planar-heap", BuildMixedHeap, true},
    {"planar-showcase", BuildShowcase, true},
    {"planar-cloth", BuildShowcaseWithCloth, true, true},
    {"spatial-balls-and-boxes", BuildPlainHeap, false},
    {"spatial-heap", BuildMixedHeap, false, true},
    {"spatial-showcase", BuildShowcase, false, true},
    {"spatial-cloth", BuildShowcaseWithCloth, false, true},
}};

}  // namespace
}  // namespace DaliDynamics::Testing

// NOLINTNEXTLINE(bugprone-exception-escape): an exception fails the test, as it should
int main(int count, char** arguments) {
  using namespace DaliDynamics::Testing;
  std::ofstream file(count > 1 ? arguments[1] : "hashes.txt");
  bool same = true;
  for (const Replay& replay : REPLAYS) {
    if (DaliDynamics::Internal::IS_SLIM && (!replay.planar || replay.callsBullet)) {
      continue;  // the browser's build has no such worlds
    }
    const std::uint64_t hash = Play(replay, true);
    file << replay.name << ' ' << std::hex << hash << (replay.callsBullet ? " bullet\n" : "\n");
    if (HAS_WIDE_KERNELS && Play(replay, false) != hash) {
      std::cerr << replay.name << " goes otherwise without wide vectors\n";
      same = false;
    }
  }
  return same && file.flush() ? 0 : 1;
}
