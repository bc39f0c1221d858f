#include "world.h"

namespace DaliDynamics::Quick {

QQuickItem* World::FindItem(const Actor& actor) {
  const Member* member = Member::Of(actor);
  return actor == mStage.GetRootLayer() ? this : member != nullptr ? member->GetItem() : nullptr;
}

QVariantList World::ListItems(const std::vector<Actor>& actors) const {
  std::map<Stacking, QQuickItem*, std::greater<>> stacked;
  for (const Actor& actor : actors) {
    if (const Member* member = Member::Of(actor); member != nullptr && member->GetWorld() == this) {
      stacked[FindStacking(*member->GetItem())] = member->GetItem();
    }
  }
  QVariantList items;
  for (const auto& [stacking, item] : stacked) {
    items.append(QVariant::fromValue(item));
  }
  return items;
}

QVariantList World::GetAwakeItems() const { return ListItems(mDynamics.GetAwakeActors()); }

QVariantList World::itemsAt(const QPointF& point, uint mask) {
  QVariantList items;
  Attempt(this, "itemsAt()", [&] { items = ListItems(mDynamics.QueryPoint(ToVector(point), {.mask = mask})); });
  return items;
}

QVariantList World::itemsIn(const QRectF& rectangle, uint mask) {
  QVariantList items;
  Attempt(this, "itemsIn()", [&] {
    items =
        ListItems(mDynamics.QueryBox(ToVector(rectangle.topLeft()), ToVector(rectangle.bottomRight()), {.mask = mask}));
  });
  return items;
}

QVariant World::rayCast(const QPointF& from, const QPointF& to, uint mask) {
  std::optional<RayHit> hit;
  Attempt(this, "rayCast()", [&] { hit = mDynamics.RayCast(ToVector(from), ToVector(to), {.mask = mask}); });
  if (!hit) {
    return QVariant::fromValue(nullptr);
  }
  return QVariantMap{{QStringLiteral("item"), QVariant::fromValue(FindItem(hit->actor))},
                     {QStringLiteral("point"), ToPoint(hit->point)},
                     {QStringLiteral("normal"), ToPoint(hit->normal)},
                     {QStringLiteral("fraction"), ToDecimal(hit->fraction)}};
}

}  // namespace DaliDynamics::Quick
