#include <dali-dynamics/qt/module.h>

#include <QGuiApplication>
#include <QQmlComponent>
#include <QQmlEngine>
#include <QQuickItem>
#include <QQuickWindow>

#include "host-benchmark.h"

namespace DaliDynamics::Benchmarks {
namespace {

class QtScreen final : public Screen {
 public:
  /// `body` is QML for inside each item.
  explicit QtScreen(const QByteArray& body) : mHasBodies(!body.isEmpty()) {
    mComponent.setData(R"(import QtQuick; import DaliDynamics
      Window { width: 20; height: 20; visible: true; Rectangle { objectName: "bystander"; width: 5; height: 5 }
        World { id: world; objectName: "world"; x: 100; bounded: true; running: false; property int count
          Repeater { objectName: "items"; model: world.count
            Rectangle { x: index % 100 * 30 + 5; y: Math.floor(index / 100) * 30 + 5; width: 20; height: 20
)" + body + "} } } }",
                       {});
    mWindow.reset(qobject_cast<QQuickWindow*>(mComponent.create()));
    mWorld = mWindow->findChild<QQuickItem*>("world");
    mBystander = mWindow->findChild<QQuickItem*>("bystander");
    QObject::connect(mWindow.get(), &QQuickWindow::frameSwapped, [this] { mDrawn = true; });
  }

  void Fill(int count) override {
    mWorld->setSize({FindWorldSize(count).x, FindWorldSize(count).y});
    mWorld->setProperty("count", count);
    mItems = mWorld->childItems();
  }
  void Empty() override {
    mWorld->setProperty("count", 0);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }
  void Move(int index, const Vector2& corner, float degrees) override {
    mItems[index]->setRotation(degrees);
    mItems[index]->setPosition({corner.x, corner.y});
  }
  void SpinBystander() override { mBystander->setRotation(mBystander->rotation() + 1); }
  void DrawFrame() override {
    if (mHasBodies && !mWorld->property("idle").toBool()) {
      QMetaObject::invokeMethod(mWorld, "step", Q_ARG(qreal, 1.0 / 60));
    }
    mWindow->update();
    for (mDrawn = false; !mDrawn;) {
      QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
  }
  Actor GetActor(int index) const override { return Quick::GetActor(mItems[index]); }
  Stage GetStage() const override { return Quick::GetStage(mWorld); }

 private:
  QQmlEngine mEngine;
  QQmlComponent mComponent{&mEngine};
  std::unique_ptr<QQuickWindow> mWindow;
  QQuickItem* mWorld = nullptr;
  QQuickItem* mBystander = nullptr;
  QList<QQuickItem*> mItems;
  bool mHasBodies;
  bool mDrawn = false;
};

}  // namespace
}  // namespace DaliDynamics::Benchmarks

int main(int count, char** arguments) {
  using namespace DaliDynamics::Benchmarks;
  const QGuiApplication application(count, arguments);
  DaliDynamics::Quick::RegisterModule();
  QtScreen plain("");
  QtScreen bodies("Body {}");
  QtScreen laidOut("Body { keepsLayout: true; loose: true }");
  Report("QML `Body`", plain, bodies);
  Report("QML `keepsLayout`", plain, laidOut);
}
