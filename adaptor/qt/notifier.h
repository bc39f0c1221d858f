#pragma once

#include <QMetaProperty>
#include <QObject>
#include <functional>

namespace DaliDynamics::Quick {

/// Calls a function when any of a set of properties changes. The properties are chosen at run time.
class Notifier : public QObject {
  Q_OBJECT

 public:
  explicit Notifier(std::function<void()> onChanged, QObject* parent = nullptr)
      : QObject(parent), mOnChanged(std::move(onChanged)) {}

  void Watch(const QObject& object, const QMetaProperty& property) {
    if (property.hasNotifySignal()) {
      connect(&object, property.notifySignal(), this, metaObject()->method(metaObject()->indexOfSlot("Notify()")));
    }
  }
  void WatchAll(const QObject& object) {
    for (int index = 0; index < object.metaObject()->propertyCount(); ++index) {
      Watch(object, object.metaObject()->property(index));
    }
  }

 private:
  // Calls a copy of the function, because the function may destroy this object.
  Q_SLOT void Notify() { std::function<void()>{mOnChanged}(); }

  std::function<void()> mOnChanged;
};

}  // namespace DaliDynamics::Quick
