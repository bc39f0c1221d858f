#pragma once

#include <QQuickItem>
#include <QVarLengthArray>

namespace DaliDynamics::Quick {

using Transforms = QVarLengthArray<QQuickTransform*, 2>;
/// Its `transform` list.
Transforms TransformsOf(const QQuickItem& item);

/// Whether to include the Displacement transforms, which draw bodies away from their places in the layout.
enum class Displacements : std::uint8_t { INCLUDED, LEFT_OUT };

QTransform TransformToParent(const QQuickItem& item, Displacements displacements = Displacements::INCLUDED);
/// Multiplies the transforms level by level, because mapToItem() goes through the window's coordinates and so fails
/// where the ancestor has a scale of 0.
QTransform TransformBetween(const QQuickItem& item, const QQuickItem& ancestor);
inline QPointF CenterOf(const QQuickItem& item) { return {item.width() / 2, item.height() / 2}; }

/// Where an item lies in one of its ancestors. A body cannot be sheared, so any shear is left out.
struct Placement {
  static constexpr qreal SAME_ANGLE = 1e-4;  // degrees

  static Placement Of(const QQuickItem& item, const QQuickItem& ancestor);
  /// The placement of the point `center` under a transform.
  static Placement Of(const QPointF& center, const QTransform& transform);
  /// Rotates and moves the item to this placement, whatever its transform origin. Its scale is unchanged.
  void ApplyTo(QQuickItem& item, const QQuickItem& ancestor) const;
  /// Whether they differ by no more than the rounding of a trip through Qt's transforms.
  bool HasCenterOf(const Placement& other) const;
  bool HasAngleOf(const Placement& other) const;
  bool HasScaleOf(const Placement& other) const;

  QPointF center;
  qreal degrees = 0;
  QPointF scale{1, 1};
};

}  // namespace DaliDynamics::Quick
