#pragma once

#include <QPointer>
#include <QQuickItem>
#include <QSet>

#include "displacement.h"

namespace DaliDynamics::Quick {

/// Draws and picks some of an item's children at the top of a layer, out of reach of any clip or effect in between.
/// They keep their parent, so anchors, layouts and bindings see no change.
///
/// Qt renders and picks by each item's list of children in paint order, which is separate from its list of children. A
/// portal moves the lifted children from the source's paint order to its own. Qt has no public call for that.
class Portal : public QQuickItem {
 public:
  /// `layer` is the source or an ancestor of it.
  Portal(QQuickItem& source, QQuickItem& layer);
  ~Portal() override;

  void Add(QQuickItem& child);
  void Remove(QQuickItem& child);
  bool IsEmpty() const { return mLifted.isEmpty(); }
  bool Holds(const QQuickItem& child) const { return mLifted.contains(&child); }
  /// The source or an ancestor has moved or faded.
  void MarkMoved() { mMoved = true; }
  /// Call it before Qt next draws or picks.
  void Synchronize();
  /// The part of Synchronize() that the render thread may also call. Qt discards a paint order whenever the children
  /// change.
  void RepairPaintOrder();

 private:
  void SplitPaintOrder();
  void Forget(QObject* child);

  QPointer<QQuickItem> mSource;
  QSet<const QQuickItem*> mLifted;
  Displacement mToLayer;
  qsizetype mKeptCount = -1;  // the size of the source's paint order after the last split
  qsizetype mChildCount = 0;  // the source's child count at the last split
  bool mMoved = true;
};

}  // namespace DaliDynamics::Quick
