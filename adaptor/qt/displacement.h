#pragma once

#include <QMatrix4x4>
#include <QQuickItem>

namespace DaliDynamics::Quick {

/// The last of an item's transforms, which draws the item away from its place in the layout.
class Displacement : public QQuickTransform {
  Q_OBJECT

 public:
  const QTransform& Get() const { return mMatrix; }
  void Set(const QTransform& matrix) {
    mMatrix = matrix;
    update();
  }

  void applyTo(QMatrix4x4* matrix) const override {
    if (!mMatrix.isIdentity()) {
      *matrix *= QMatrix4x4(mMatrix);
    }
  }

 private:
  QTransform mMatrix;
};

}  // namespace DaliDynamics::Quick
