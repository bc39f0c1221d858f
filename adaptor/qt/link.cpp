#include "link.h"

#include "member.h"
#include "notifier.h"
#include "world.h"

namespace DaliDynamics::Quick {

Link::Link(Member& member)
    : owner(member), item(*member.GetItem()), world(*member.GetWorld()), actor(member.GetActor()) {
  for (QQuickItem* step = &item; step != &world; step = step->parentItem()) {
    const auto onMoved = [this, step] { OnMoved(*step); };
    for (const auto moved : {&QQuickItem::xChanged, &QQuickItem::yChanged, &QQuickItem::rotationChanged,
                             &QQuickItem::scaleChanged, &QQuickItem::widthChanged, &QQuickItem::heightChanged}) {
      connect(step, moved, this, onMoved);
    }
    connect(step, &QQuickItem::transformOriginChanged, this, onMoved);
    WatchTransforms(mSteps.emplace_back(Step{step}));
  }
}

void Link::Poll(Layout /*layout*/) {
  const QPointer<Link> alive(this);
  for (std::size_t index = 0; alive && index < mSteps.size(); ++index) {
    if (WatchTransforms(mSteps[index])) {
      OnMoved(*mSteps[index].item);
    }
  }
}

void Link::SetScale(const Placement& placement) const {
  actor.SetScale(ToFloat(placement.scale.x()), ToFloat(placement.scale.y()), ToFloat(placement.scale.x()));
}

bool Link::WatchTransforms(Step& step) {
  Transforms present = TransformsOf(*step.item);
  if (present == step.transforms) {
    return false;
  }
  auto notifier = std::make_unique<Notifier>([this, moved = step.item] { OnMoved(*moved); });
  for (const QQuickTransform* transform : present) {
    notifier->WatchAll(*transform);
  }
  step.notifier = std::move(notifier);
  step.transforms = std::move(present);
  return true;
}

}  // namespace DaliDynamics::Quick
