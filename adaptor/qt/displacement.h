#pragma once

#include <QMatrix4x4>
#include <QQuickItem>

namespace DaliDynamics::Quick {

/// The last of an item's transforms, which draws it away from its place in the layout.
class Displacement : public QQuickTransform {
  Q_OBJECT
  Q_PROPERTY(QTransform matrix READ Get NOTIFY matrixChanged)

 public:
  QTransform Get() const { return mMatrix; }
  void Set(const QTransform& matrix) {
    if (std::exchange(mMatrix, matrix) != matrix) {
      update();
      Q_EMIT matrixChanged();
    }
  }
  Q_SIGNAL void matrixChanged();  // NOLINT(readability-identifier-naming): Qt's name

  void applyTo(QMatrix4x4* matrix) const override {
    if (!mMatrix.isIdentity()) {
      *matrix *= QMatrix4x4(mMatrix);
    }
  }

 private:
  QTransform mMatrix;
};

}  // namespace DaliDynamics::Quick
