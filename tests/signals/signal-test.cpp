#include "../support/contract-checks.h"

#include <memory>
#include <stdexcept>

namespace DaliDynamics::Testing {
namespace {

struct Adder {
  void Add(int value) { sum += value; }
  void AddTwice(int value) { sum += 2 * value; }
  void Read(int& out) const { out = sum; }
  int sum = 0;
};

TEST(Signals, SlotsGetTheArgumentsInTheOrderOfConnection) {
  Signal<void(std::string, int)> signal;
  Log heard;
  signal.Connect([&](const std::string& text, int number) { heard.push_back(text + std::to_string(number)); });
  signal.Connect([&](std::string text, int) { heard.push_back(std::move(text)); });
  signal.Connect([&](const std::string& text, int) { heard.push_back(text + "!"); });
  signal.Emit("a", 1);
  EXPECT_EQ(heard, (Log{"a1", "a", "a!"}));
}

TEST(Signals, TheCountFollowsConnections) {
  Signal<void(int)> signal;
  signal.Emit(1);
  EXPECT_TRUE(signal.Empty());
  const Connection first = signal.Connect([](int) {});
  const Connection second = signal.Connect([](int) {});
  EXPECT_EQ(signal.GetConnectionCount(), 2U);
  first.disconnect();
  EXPECT_EQ(signal.GetConnectionCount(), 1U);
  EXPECT_FALSE(signal.Empty());
  signal.DisconnectAll();
  EXPECT_TRUE(signal.Empty());
  EXPECT_FALSE(second.connected());
}

TEST(Signals, AMethodConnectsOnceForEachObject) {
  Signal<void(int)> signal;
  Adder one;
  Adder two;
  EXPECT_TRUE(signal.Connect(&one, &Adder::Add) == signal.Connect(&one, &Adder::Add));
  signal.Connect(&one, &Adder::AddTwice);
  signal.Connect(&two, &Adder::Add);
  signal.Emit(5);
  EXPECT_EQ(one.sum, 15);
  EXPECT_EQ(two.sum, 5);
}

TEST(Signals, DisconnectEndsThatMethodAloneAndItMayConnectAgain) {
  Signal<void(int)> signal;
  Adder adder;
  signal.Disconnect(&adder, &Adder::Add);
  signal.Connect(&adder, &Adder::Add);
  signal.Connect(&adder, &Adder::AddTwice);
  signal.Disconnect(&adder, &Adder::Add);
  signal.Emit(1);
  EXPECT_EQ(adder.sum, 2);
  signal.Connect(&adder, &Adder::Add);
  signal.Emit(10);
  EXPECT_EQ(adder.sum, 32);
}

TEST(Signals, AnObjectIsTheSameThroughABasePointer) {
  struct Derived : ConnectionTracker, Adder {};
  Signal<void(int)> signal;
  Derived derived;
  signal.Connect(&derived, &Derived::Add);
  signal.Connect(static_cast<Adder*>(&derived), &Adder::Add);
  signal.Emit(3);
  EXPECT_EQ(derived.sum, 3);
}

TEST(Signals, AConstMethodMayFillAReference) {
  Signal<void(int&)> signal;
  const Adder adder{7};
  signal.Connect(&adder, &Adder::Read);
  int value = 0;
  signal.Emit(value);
  EXPECT_EQ(value, 7);
}

TEST(Signals, ASlotDisconnectedDuringAnEmitIsSkippedAndANewOneWaits) {
  Signal<void(int)> signal;
  Adder dropped;
  Adder added;
  signal.Connect([&](int) {
    signal.Disconnect(&dropped, &Adder::Add);
    signal.Connect(&added, &Adder::Add);
  });
  signal.Connect(&dropped, &Adder::Add);
  signal.Emit(1);
  signal.Emit(10);
  EXPECT_EQ(dropped.sum, 0);
  EXPECT_EQ(added.sum, 10);
}

TEST(Signals, ASlotMayEmitAgain) {
  Signal<void(int)> signal;
  Adder adder;
  signal.Connect([&](int depth) {
    if (depth > 1) {
      signal.Emit(depth - 1);
    }
  });
  signal.Connect(&adder, &Adder::Add);
  signal.Emit(4);
  EXPECT_EQ(adder.sum, 4 + 3 + 2 + 1);
}

TEST(Signals, ASlotMayDestroyItsSignal) {
  auto signal = std::make_unique<Signal<void(int)>>();
  int heard = 0;
  const Connection connection = signal->Connect([&](int value) {
    signal.reset();
    heard = value;
  });
  signal->Emit(3);
  EXPECT_EQ(heard, 3);
  EXPECT_FALSE(connection.connected());
}

TEST(Signals, EverySlotRunsAndTheFirstExceptionComesOut) {
  Signal<void(int)> signal;
  Adder adder;
  signal.Connect([](int) { throw std::range_error("first"); });
  signal.Connect([](int) { throw std::logic_error("second"); });
  signal.Connect(&adder, &Adder::Add);
  EXPECT_THROW(signal.Emit(1), std::range_error);
  EXPECT_THROW(signal.Emit(1), std::range_error);
  EXPECT_EQ(adder.sum, 2);
}

TEST(Signals, DisconnectAllReleasesWhatSlotsCaptured) {
  Signal<void(int)> signal;
  const auto token = std::make_shared<int>();
  signal.Connect([token](int) {});
  EXPECT_EQ(token.use_count(), 2);
  signal.DisconnectAll();
  EXPECT_EQ(token.use_count(), 1);
}

TEST(ManySlots, ASignalIsEmptyOnlyOnceTheLastHasGoneInAnyOrder) {
  for (const std::size_t stride : {1U, 7U, 99U}) {
    Signal<void()> signal;
    std::vector<Connection> connections(100);
    std::ranges::generate(connections, [&signal] { return signal.Connect([] {}); });
    for (std::size_t gone = 0; gone < connections.size(); ++gone) {
      ASSERT_FALSE(signal.Empty());
      connections[gone * stride % connections.size()].disconnect();
    }
    EXPECT_TRUE(signal.Empty());
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing
