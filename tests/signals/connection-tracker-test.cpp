#include "../support/contract-checks.h"

#include <memory>

namespace DaliDynamics::Testing {
namespace {

struct Listener : ConnectionTracker {
  void Hear(int value) { heard = value; }
  int heard = 0;
};

TEST(Trackers, ADerivedObjectLeavesEverySignalWhenItDies) {
  Signal<void(int)> one;
  Signal<void(int)> two;
  {
    Listener listener;
    one.Connect(&listener, &Listener::Hear);
    two.Connect(&listener, &Listener::Hear);
    two.Emit(2);
    EXPECT_EQ(listener.heard, 2);
  }
  EXPECT_TRUE(one.Empty());
  EXPECT_TRUE(two.Empty());
}

TEST(Trackers, DisconnectAllEndsItsOwnConnectionsAndItStaysUsable) {
  Signal<void(int)> signal;
  ConnectionTracker owner;
  Log heard;
  signal.Connect(&owner, [&](int) { heard.emplace_back("old"); });
  signal.Connect([&](int) { heard.emplace_back("free"); });
  owner.DisconnectAll();
  signal.Connect(&owner, [&](int) { heard.emplace_back("new"); });
  signal.Emit(0);
  EXPECT_EQ(heard, (Log{"free", "new"}));
}

TEST(Trackers, ATrackerMayOutliveItsSignal) {
  ConnectionTracker owner;
  Connection connection;
  {
    Signal<void(int)> signal;
    connection = signal.Connect(&owner, [](int) {});
    EXPECT_TRUE(connection.connected());
  }
  EXPECT_FALSE(connection.connected());
}

TEST(Trackers, CopiesTakeNoConnectionsWithThem) {
  Signal<void(int)> signal;
  Listener original;
  signal.Connect(&original, &Listener::Hear);
  {
    Listener copy = original;
    copy = original;
  }
  original = Listener();
  signal.Emit(4);
  EXPECT_EQ(original.heard, 4);
}

TEST(Trackers, AnOwnerDestroyedDuringAnEmitIsNotCalled) {
  Signal<void(int)> signal;
  auto owner = std::make_unique<ConnectionTracker>();
  int calls = 0;
  signal.Connect([&](int) { owner.reset(); });
  signal.Connect(owner.get(), [&](int) { ++calls; });
  signal.Emit(0);
  EXPECT_EQ(calls, 0);
}

TEST(Trackers, ManyShortConnectionsDoNotMakeItForgetALongOne) {
  Signal<void(int)> signal;
  {
    ConnectionTracker owner;
    signal.Connect(&owner, [](int) {});
    for (int round = 0; round < 1000; ++round) {
      signal.Connect(&owner, [](int) {}).disconnect();
    }
    EXPECT_EQ(signal.GetConnectionCount(), 1U);
  }
  EXPECT_TRUE(signal.Empty());
}

}  // namespace
}  // namespace DaliDynamics::Testing
