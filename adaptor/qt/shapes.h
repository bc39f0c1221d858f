#pragma once

#include <qqmlregistration.h>

#include <QQuickItem>
#include <optional>

#include "core.h"
#include "setting.h"

namespace DaliDynamics::Quick {

/// One part of a Body's shape, in its item's coordinates.
class BodyShape : public QObject {
  Q_OBJECT
  QML_NAMED_ELEMENT(BodyShape)
  QML_UNCREATABLE("Use one of its kinds, such as a BoxShape")
  Q_PROPERTY(QPointF offset READ GetOffset WRITE SetOffset NOTIFY offsetChanged)
  Q_PROPERTY(qreal rotation READ GetRotation WRITE SetRotation NOTIFY rotationChanged)

 public:
  QPointF GetOffset() const { return mOffset; }
  void SetOffset(const QPointF& offset);
  qreal GetRotation() const { return mRotation; }
  void SetRotation(qreal degrees);

  /// Called before GetPart(), for a shape that follows the Body's item.
  virtual void FitTo(QQuickItem& /*item*/) {}
  /// The part, positioned from the item's top left corner. None while the shape has no size, as when its size is bound
  /// to an item that has none yet.
  std::optional<DynamicsShape::Part> GetPart() const;

  // NOLINTBEGIN(readability-identifier-naming): QML's names
 Q_SIGNALS:
  void changed();
  void offsetChanged();
  void rotationChanged();
  // NOLINTEND(readability-identifier-naming)

 protected:
  using QObject::QObject;

  /// Stores the shape and emits changed(). `center` is the position of the shape's origin, relative to the offset.
  void Take(const DynamicsShape& shape, const Vector3& center = {});
  /// The same, without the signal.
  void Keep(const DynamicsShape& shape, const Vector3& center = {});
  void TakeRings(const std::vector<std::vector<Vector2>>& rings, Qt::FillRule rule);

 private:
  DynamicsShape mShape;
  Vector3 mCenter;
  QPointF mOffset;
  qreal mRotation = 0;
};

/// The QML type BoxShape, whose top left corner is at the offset.
class BoxShape : public DaliDynamics::Quick::BodyShape {
  Q_OBJECT
  QML_ELEMENT
  DALI_DYNAMICS_VALUE(qreal, width, Width)
  DALI_DYNAMICS_VALUE(qreal, height, Height)
  DALI_DYNAMICS_VALUE(qreal, radius, Radius)

 public:
  explicit BoxShape(QObject* parent = nullptr) : BodyShape(parent) {}

 private:
  struct Values {
    qreal width = 0;
    qreal height = 0;
    qreal radius = 0;
  };
  void Apply(const Values& values);

  Values mValues;
};

/// The QML type CircleShape, whose centre is at the offset.
class CircleShape : public DaliDynamics::Quick::BodyShape {
  Q_OBJECT
  QML_ELEMENT
  DALI_DYNAMICS_VALUE(qreal, radius, Radius)

 public:
  explicit CircleShape(QObject* parent = nullptr) : BodyShape(parent) {}

 private:
  struct Values {
    qreal radius = 0;
  };
  void Apply(const Values& values);

  Values mValues;
};

/// The QML type PolygonShape.
class PolygonShape : public DaliDynamics::Quick::BodyShape {
  Q_OBJECT
  QML_ELEMENT
  DALI_DYNAMICS_VALUE(QVariantList, points, Points)

 public:
  explicit PolygonShape(QObject* parent = nullptr) : BodyShape(parent) {}

 private:
  struct Values {
    QVariantList points;
  };
  void Apply(const Values& values) { TakeRings({ToVectors(values.points)}, Qt::WindingFill); }

  Values mValues;
};

/// The QML type ChainShape: an open line.
class ChainShape : public DaliDynamics::Quick::BodyShape {
  Q_OBJECT
  QML_ELEMENT
  DALI_DYNAMICS_VALUE(QVariantList, points, Points)

 public:
  explicit ChainShape(QObject* parent = nullptr) : BodyShape(parent) {}

 private:
  struct Values {
    QVariantList points;
  };
  void Apply(const Values& values);

  Values mValues;
};

/// The QML type PathShape: what an SVG path fills.
class PathShape : public DaliDynamics::Quick::BodyShape {
  Q_OBJECT
  QML_ELEMENT
  DALI_DYNAMICS_VALUE(QString, path, Path)
  DALI_DYNAMICS_VALUE(Qt::FillRule, fillRule, FillRule)
  DALI_DYNAMICS_VALUE(qreal, tolerance, Tolerance)

 public:
  explicit PathShape(QObject* parent = nullptr) : BodyShape(parent) {}

 private:
  struct Values {
    QString path;
    Qt::FillRule fillRule = Qt::OddEvenFill;
    qreal tolerance = 0.25;
  };
  void Apply(const Values& values);

  Values mValues;
};

}  // namespace DaliDynamics::Quick
