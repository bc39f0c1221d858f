#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>
#include <iostream>
#include <sstream>

#include "../support/tested-tuning.h"
#include "playground.h"

namespace DaliDynamics::Testing {
namespace {

struct Outcome {
  std::vector<std::string> faults;
  std::size_t digest;
};

Outcome PlayAll(std::uint32_t seed, const std::vector<Operation>& operations) {
  Playground ground(seed);
  for (const Operation& operation : operations) {
    if (ground.faults.empty()) {
      ground.Play(operation);
    }
  }
  ground.Finish();
  return {ground.faults, std::hash<std::string>()(ground.record)};
}

Operation MakeOperation(std::uint32_t seed) {
  Dice dice(~seed);
  const std::size_t move = dice.Below(AllMoves().size());
  if (dice.OneIn(4)) {
    return {move, seed, dice.OneIn(4) ? Operation::FROM_A_SLOT_THAT_THROWS : Operation::FROM_A_SLOT};
  }
  return {move, seed, Operation::NOW};
}

// A smaller seed is no simpler, so only the list shrinks.
rc::Gen<std::uint32_t> AnySeed() {
  return rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
}

TEST(RandomCalls, KeepEveryPromiseAndReplay) {
  setenv("RC_PARAMS", "seed=1 max_success=150 max_size=200", 0);
  std::size_t played = 0;
  const bool held = rc::check([&played] {
    const std::uint32_t seed = *AnySeed();
    const auto operations = *rc::gen::container<std::vector<Operation>>(rc::gen::map(AnySeed(), MakeOperation));
    const Outcome outcome = PlayAll(seed, operations);
    RC_ASSERT(outcome.faults == std::vector<std::string>());
    RC_ASSERT(PlayAll(seed, operations).digest == outcome.digest);
    played += operations.size();
  });
  EXPECT_TRUE(held);
  std::cout << played << " operations were played, twice each\n";
}

std::vector<Operation> AnyOperationsBetweenFrames() {
  return *rc::gen::container<std::vector<Operation>>(rc::gen::map(
      AnySeed(), [](std::uint32_t seed) { return Operation{MakeOperation(seed).move, seed, Operation::NOW}; }));
}

/// All that was seen meanwhile.
std::string Record(Playground& ground, const std::vector<Operation>& operations) {
  ground.record.clear();
  for (const Operation& operation : operations) {
    ground.Play(operation);
  }
  for (int frame = 0; frame < 10; ++frame) {
    ground.Update(1.0F / 60);
  }
  return ground.record;
}

void RequireSame(const std::string& record, const std::string& first, const std::string& after) {
  if (record != first) {
    const auto at = static_cast<std::size_t>(std::ranges::mismatch(record, first).in1 - record.begin());
    const std::size_t from = at - std::min<std::size_t>(at, 60);
    RC_FAIL("After " + after + ", from " + std::to_string(from) + ":\n" + record.substr(from, 160) + "\nAt first:\n" +
            first.substr(from, 160));
  }
}

TEST(RandomCalls, R1_GiveTheSameBitsAndEventsAfterARestoreAndAfterALoad) {
  if (GetTestedTuning() == DynamicsWorldConfig::STOCK) {
    GTEST_SKIP() << "Bullet's own contact caches start afresh";
  }
  setenv("RC_PARAMS", "seed=1 max_success=150 max_size=200", 0);
  const bool held = rc::check([] {
    Playground ground(*AnySeed(), true);
    Record(ground, {});
    for (const Operation& operation : AnyOperationsBetweenFrames()) {
      ground.Play(operation);
    }
    const std::vector<Operation> later = AnyOperationsBetweenFrames();
    ground.Gather();
    const Notes notes = ground;
    const StageSnapshot snapshot = ground.stage.TakeSnapshot();
    std::stringstream file;
    ground.stage.Save(file);
    Playground loaded(ground, Stage::Load(file));

    const std::string first = Record(ground, later);
    RequireSame(Record(loaded, later), first, "a load");
    RC_ASSERT(loaded.faults == ground.faults);
    ground.Gather();
    ground.stage.Restore(snapshot, Stage::NO_EVENTS);
    static_cast<Notes&>(ground) = notes;
    RequireSame(Record(ground, later), first, "a restore");
    RC_ASSERT(ground.faults == std::vector<std::string>());
  });
  EXPECT_TRUE(held);
}

TEST(RandomCallsDeathTest, T5_AnotherProcessGetsTheSameEventsAndHashes) {
  ::testing::GTEST_FLAG(death_test_style) = "threadsafe";  // starts the program afresh, where a fork would copy it
  std::string digests;
  std::mt19937 random(7);
  for (std::uint32_t seed = 1; seed <= 4; ++seed) {
    std::vector<Operation> operations(150);
    std::ranges::generate(operations, [&random] { return MakeOperation(static_cast<std::uint32_t>(random())); });
    digests += "digest" + std::to_string(PlayAll(seed * 7919, operations).digest);
  }
  EXPECT_EXIT(
      {
        std::cerr << digests;
        std::_Exit(0);
      },
      ::testing::ExitedWithCode(0), digests);
}

}  // namespace
}  // namespace DaliDynamics::Testing
