#include <dali-dynamics/dali-dynamics.h>
#include <dali-dynamics/qt/module.h>

#include <QElapsedTimer>
#include <QGuiApplication>
#include <QQmlComponent>
#include <QQmlEngine>
#include <QQuickItem>
#include <QQuickWindow>
#include <QThread>
#include <future>

#include "../support/xdotool.h"

namespace DaliDynamics::Testing {
namespace {

/// A World of 400 by 300 px in a real window, with xdotool for a user.
struct QtWindow : ::testing::Test {
  void Open(const QByteArray& contents) {
    QQmlComponent component(&engine);
    component.setData(R"(import QtQuick; import QtQuick.Controls; import DaliDynamics
      Window { width: 400; height: 300; visible: true; title: "under-test"
        World { id: world; objectName: "world"; anchors.fill: parent; bounded: true; gravity: Qt.point(0, 0)
          property int clicks
)" + contents + "} }",
                      {});
    window.reset(qobject_cast<QQuickWindow*>(component.create()));
    ASSERT_TRUE(window) << component.errorString().toStdString();
    RunUntil([this] { return window->isExposed() && IsIdle(); });
  }

  static void RunUntil(const std::function<bool()>& condition) {
    QElapsedTimer timer;
    for (timer.start(); !condition(); QThread::msleep(1)) {
      ASSERT_LT(timer.elapsed(), 30'000) << "what was waited for never happened";
      QCoreApplication::processEvents();
    }
  }

  void Act(const std::string& commands) const {
    const auto user = std::async(std::launch::async, [&] { User(commands + " sleep 0.2"); });
    RunUntil([&] { return user.wait_for(std::chrono::seconds(0)) == std::future_status::ready && IsIdle(); });
  }
  void Swipe(int x, int y, int toX, int toY) const {
    Act(MoveTo(x, y) + "mousedown 1" + Glide(x, y, toX, toY) + "sleep 0.6 mouseup 1");
  }

  QQuickItem* Find(const char* name) const { return window->findChild<QQuickItem*>(QLatin1String(name)); }
  bool IsIdle() const { return Find("world")->property("idle").toBool(); }
  QPoint CenterOf(const char* name) const {
    return Find(name)->mapToScene(Find(name)->boundingRect().center()).toPoint();
  }

  QQmlEngine engine;
  std::unique_ptr<QQuickWindow> window;
};

TEST_F(QtWindow, ACoverKeepsItsPressAndAWobblingClickThrowsNothing) {
  Open(R"(Button { objectName: "button"; x: 50; y: 50; width: 100; height: 100; onClicked: ++world.clicks
            Body { draggable: true } }
          Pane { width: 100; height: 300 })");
  Swipe(75, 100, 275, 100);
  Act(MoveTo(120, 100) + "mousedown 1" + Glide(120, 100, 126, 106) + "mouseup 1");
  EXPECT_EQ(CenterOf("button"), QPoint(100, 100));
  Swipe(120, 100, 270, 150);
  EXPECT_EQ(CenterOf("button"), QPoint(250, 150));
  EXPECT_EQ(Find("world")->property("clicks"), 1);
}

TEST_F(QtWindow, RowsAndCardsLeaveAListItsOwnDirection) {
  Open(R"(Item { objectName: "card"; y: 50; width: 200; height: 200; Body { draggable: true }
            ListView { objectName: "list"; anchors.fill: parent; model: 30; clip: true
              delegate: ItemDelegate { width: 100; height: 40
                Body { keepsLayout: true; draggable: true; dragAxes: Qt.Horizontal
                  onDragEnded: world.clicks = item.mapToItem(world, 0, 0).x } } } })");
  Swipe(50, 200, 110, 200);
  EXPECT_NEAR(Find("world")->property("clicks").toInt(), 60, 1);
  Swipe(50, 230, 50, 80);
  EXPECT_GT(Find("list")->property("contentY").toReal(), 100);
  EXPECT_EQ(CenterOf("card"), QPoint(100, 150));
  RunUntil([this] { return !Find("list")->property("moving").toBool(); });
  Swipe(150, 150, 300, 150);
  EXPECT_EQ(CenterOf("card"), QPoint(250, 150));
}

TEST_F(QtWindow, AHingeAndASnapFollowAResizeOfTheWindow) {
  Open(R"(Item { id: sign; objectName: "sign"; x: 200; y: 45; width: 100; height: 10
            Body { constantForce: Qt.point(0, 10); linearDamping: 0.9 } }
          Joint { bodyA: world; bodyB: sign; anchorA: Qt.point(world.width / 2, 50); lower: -15; upper: 15 }
          Item { objectName: "head"; x: 340; y: 240; width: 20; height: 20
            Body { draggable: true; snapPoints: [Qt.point(world.width - 50, 250)] } })");
  Swipe(350, 250, 300, 250);
  for (const int width : {440, 480, 520}) {
    Act("windowsize %1 " + std::to_string(width) + " 300");
    EXPECT_NEAR(Find("sign")->rotation(), 15, 0.5);
    EXPECT_EQ(CenterOf("head"), QPoint(width - 50, 250));
  }
}

TEST_F(QtWindow, ItSleepsThroughATimer) {
  Open("");
  int frames = 0;
  QObject::connect(window.get(), &QQuickWindow::afterAnimating, [&frames] { ++frames; });
  const Animation timer = Animation::New(Quick::GetStage(Find("world")), 1);
  timer.Play();
  RunUntil([&] { return timer.GetState() == Animation::STOPPED; });
  EXPECT_LT(frames, 15);
  window.reset();
}

TEST_F(QtWindow, AProgramReachesTheStageAndTheActors) {
  Open(R"(Item { objectName: "box"; x: 90; y: 90; width: 20; height: 20
            Body { elasticity: 0; onCollisionStarted: (hit) => world.clicks += hit.otherName === "wall" && !hit.other } })");
  const Stage stage = Quick::GetStage(Find("box"));
  const Actor box = Quick::GetActor(Find("box"));
  EXPECT_EQ(stage, Quick::GetStage(Find("world")));
  EXPECT_EQ(Quick::GetItem(box), Find("box"));
  EXPECT_FALSE(Quick::GetActor(Find("world")) || Quick::GetStage(nullptr));

  const Actor wall = Actor::New();
  wall.SetName("wall");
  wall.SetPosition(310, 150);
  wall.SetSize(20, 300);
  wall.EnableDynamics(DynamicsBodyConfig::New()).SetMass(0);
  wall.GetDynamicsBody().SetUserData(1);
  box.GetDynamicsBody().SetUserData(2);
  stage.Add(wall);
  box.GetDynamicsBody().SetLinearVelocity({900, 0, 0});
  RunUntil([this] { return IsIdle(); });
  EXPECT_EQ(CenterOf("box"), QPoint(290, 100));
  EXPECT_EQ(Find("world")->property("clicks"), 1);
  EXPECT_THROW(stage.Update(-1), DaliException);
}

}  // namespace
}  // namespace DaliDynamics::Testing

int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  const QGuiApplication application(count, arguments);
  DaliDynamics::Quick::RegisterModule();
  return RUN_ALL_TESTS();
}
