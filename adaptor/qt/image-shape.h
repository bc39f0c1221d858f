#pragma once

#include <QPointer>
#include <QRectF>

#include "shapes.h"

namespace DaliDynamics::Quick {

/// The QML type ImageShape: the outline of what the Body's item shows, which must be an Image.
class ImageShape : public DaliDynamics::Quick::BodyShape {
  Q_OBJECT
  QML_ELEMENT
  DALI_DYNAMICS_VALUE(qreal, tolerance, Tolerance)

 public:
  explicit ImageShape(QObject* parent = nullptr) : BodyShape(parent) {}

  void FitTo(QQuickItem& item) override;

 private:
  struct Values {
    qreal tolerance = 1;
  };
  /// What the shape was last traced from.
  struct View {
    bool operator==(const View&) const = default;

    qint64 picture = 0;
    QSizeF size;
    QRectF painted;
    bool mirroredX = false;
    bool mirroredY = false;
  };

  void Apply(const Values& values);

  Values mValues;
  QPointer<QQuickItem> mItem;
  View mView;
};

}  // namespace DaliDynamics::Quick
