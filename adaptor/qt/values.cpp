#include "values.h"

#include <QMetaProperty>
#include <QQmlInfo>
#include <array>
#include <charconv>

#include "../common/refusal.h"

namespace DaliDynamics::Quick {

qreal ToDecimal(float value) {
  std::array<char, 32> text{};
  double decimal = value;
  std::from_chars(text.begin(), std::to_chars(text.begin(), text.end(), value).ptr, decimal);
  return decimal;
}

float ToShare(qreal value) {
  Adaptor::RequireRange("Body", "it", value, 0, 1);
  return ToFloat(value);
}

std::uint32_t ToBits(qreal value) { return Adaptor::ToBits("Body", "it", value); }

std::vector<Vector2> ToVectors(const QVariantList& points) {
  std::vector<Vector2> vectors;
  for (const QVariant& point : points) {
    if (!point.canConvert<QPointF>()) {
      Adaptor::Refuse("points", "entry ", vectors.size(), " must be a Qt.point()");
    }
    vectors.push_back(ToVector(point.toPointF()).GetVectorXY());
  }
  return vectors;
}

bool Attempt(const QObject* object, const char* subject, const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const DaliException& refusal) {
    // The message starts with the name of a C++ call, which means nothing in QML.
    const QString cause = QString::fromUtf8(refusal.what()).section(QStringLiteral(": "), 1);
    qmlWarning(object) << QStringLiteral("%1 was refused: %2").arg(QLatin1String(subject), cause);
    return false;
  }
}

void Change(QObject* object, const char* property, const std::function<void()>& action) {
  const QMetaProperty meta = object->metaObject()->property(object->metaObject()->indexOfProperty(property));
  const QVariant before = meta.read(object);
  if (Attempt(object, property, action) && meta.read(object) != before) {
    meta.notifySignal().invoke(object);
  }
}

}  // namespace DaliDynamics::Quick
