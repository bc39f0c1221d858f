#include <dali-dynamics/qt/module.h>

#include <QGuiApplication>
#include <QQmlApplicationEngine>

int main(int count, char** arguments) {
  const QGuiApplication application(count, arguments);
  DaliDynamics::Quick::RegisterModule();
  QQmlApplicationEngine engine;
  engine.loadData(R"(import QtQuick; import DaliDynamics
    World { width: 99; height: 99; bounded: true; onCollisionStarted: Qt.quit(); Item { y: 90; Body {} } })");
  return engine.rootObjects().isEmpty() ? 1 : QGuiApplication::exec();
}
