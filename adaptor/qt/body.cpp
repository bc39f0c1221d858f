#include "body.h"

#include <QJSEngine>
#include <QQmlInfo>

#include "../common/rectangle.h"
#include "../common/refusal.h"
#include "layout-link.h"

namespace DaliDynamics::Quick {

Body::Body(QObject* parent) : DraggableBody(parent) {
  connect(this, &Body::kinematicChanged, this, &Body::OnKindChanged);
  connect(this, &Body::massChanged, this, &Body::OnKindChanged);
  connect(this, &Body::activeChanged, this, &Body::OnActiveChanged);
}

void Body::ConnectSlots() {
  GetTracker().DisconnectAll();
  ConnectDragSlots();
  if (mKeepsLayout || HasBehavior()) {
    ConnectSnapSlots();
  }
  GetDynamicsBody().SignalSleep().Connect(&GetTracker(), [this](const DynamicsBody&, bool) {
    Q_EMIT sleepingChanged();
    AnnounceReadings();
  });
}

void Body::ConnectSnapSlots() {
  const DynamicsBody& body = GetDynamicsBody();
  body.SignalSnapped().Connect(&GetTracker(), [this](const DynamicsBody&) {
    // A body that has just come into view starts at home, and must not emit snapped().
    const bool wasAway = !mAnnouncedAtHome;
    Place();
    if (wasAway) {
      Q_EMIT snapped();
    }
  });
  body.SignalSnapBlocked().Connect(&GetTracker(), [this](const DynamicsBody&) { Q_EMIT snapBlocked(); });
}

// The actor outlives this object, so its contact modifier must be removed.
Body::~Body() {
  Retire();
  GetDynamicsBody().SetContactModifier({});
}

void Body::SetKeepsLayout(bool keeps) {
  Change(this, "keepsLayout", [&] {
    if (std::exchange(mKeepsLayout, keeps) != keeps) {
      if (GetWorld() != nullptr) {
        ConnectSlots();
      }
      Relink();
      ApplyCourse();
    }
  });
}

void Body::SetLoose(bool loose) {
  Change(this, "loose", [&] {
    if (std::exchange(mLoose, loose) != loose) {
      ApplyHome();
    }
  });
  AnnounceReadings();
}

bool Body::IsAtHome() const {
  const auto* link = mKeepsLayout ? dynamic_cast<const LayoutLink*>(GetLink()) : nullptr;
  return mKeepsLayout && (link == nullptr || link->IsAtHome());
}

std::optional<Spring> Body::GetHomeSpring() const {
  return mLoose && GetMass() > 0 && !IsKinematic() ? std::nullopt : std::optional(GetSnapSpring());
}

void Body::ApplyHome() {
  if (auto* link = dynamic_cast<LayoutLink*>(GetLink())) {
    link->SetSpring(GetHomeSpring());
  }
}

void Body::OnKindChanged() {
  if (IsComplete() && (IsCruising() != IsKinematic())) {
    mCourse = {};
    ApplyCourse();
  }
  if (mLoose) {
    Attempt(this, "going home", [this] { ApplyHome(); });
  }
}

void Body::componentComplete() {
  Member::componentComplete();
  // QML sets properties in any order, so only now is it known which kind of body the velocities are for.
  if (!mCourse.velocity.isNull()) {
    SetVelocity(QPointF(mCourse.velocity));
  }
  if (mCourse.degreesASecond != 0) {
    SetAngularVelocity(mCourse.degreesASecond);
  }
}

std::unique_ptr<Link> Body::MakeLink() {
  if (!mKeepsLayout) {
    return Member::MakeLink();
  }
  auto link = std::make_unique<LayoutLink>(*this);
  link->SetSpring(GetHomeSpring());
  return link;
}

void Body::OnWorldChanged() {
  Attempt(this, "joining the World",
          [this] { SetSnapArea(GetWorld() != nullptr ? GetWorld()->GetStage().GetRootLayer() : Actor()); });
  ApplyCourse();
}

// Nesting is checked on activation, because an ancestor's Body may be created after this one, but exists by the time
// that this one enters the stage.
void Body::OnActiveChanged() {
  mNested = false;
  if (mKeepsLayout && IsActive()) {
    for (const QQuickItem* step = GetItem()->parentItem(); step != GetWorld() && step != nullptr;
         step = step->parentItem()) {
      mNested = mNested || Of(*step) != nullptr;
    }
  }
  InstallModifier();
}

void Body::AnnounceReadings() {
  if (const QPointF velocity = GetVelocity(); std::exchange(mAnnouncedVelocity, velocity) != velocity) {
    Q_EMIT velocityChanged();
  }
  if (const qreal spin = GetAngularVelocity(); std::exchange(mAnnouncedSpin, spin) != spin) {
    Q_EMIT angularVelocityChanged();
  }
  if (const bool atHome = IsAtHome(); std::exchange(mAnnouncedAtHome, atHome) != atHome) {
    Q_EMIT atHomeChanged();
  }
  AnnounceMass();
}

QQmlListProperty<BodyShape> Body::GetShapes() {
  using List = QQmlListProperty<BodyShape>;
  static constexpr auto OWNER = [](List* list) { return static_cast<Body*>(list->object); };
  const auto append = [](List* list, BodyShape* shape) {
    Body* body = OWNER(list);
    if (shape != nullptr) {
      body->mShapes.append(shape);
      connect(shape, &BodyShape::changed, body, &Body::ReadShape);
      connect(shape, &QObject::destroyed, body, &Body::OnShapesChanged);
      body->OnShapesChanged();
    }
  };
  const auto clear = [](List* list) {
    for (const QPointer<BodyShape>& shape : std::exchange(OWNER(list)->mShapes, {})) {
      disconnect(shape, nullptr, OWNER(list), nullptr);
    }
    OWNER(list)->OnShapesChanged();
  };
  return {this,
          nullptr,
          append,
          [](List* list) { return OWNER(list)->mShapes.size(); },
          [](List* list, qsizetype index) { return OWNER(list)->mShapes.at(index).data(); },
          clear};
}

void Body::OnShapesChanged() {
  mShapes.removeAll(nullptr);
  ReadShape();
  Q_EMIT shapesChanged();
}

void Body::FitShape(qreal radius) {
  const DynamicsBody& body = GetDynamicsBody();
  const Vector2 size = GetActor().GetCurrentSize().GetVectorXY();
  std::vector<DynamicsShape::Part> parts;
  for (const QPointer<BodyShape>& shape : mShapes) {
    shape->FitTo(*GetItem());
    if (std::optional<DynamicsShape::Part> part = shape->GetPart()) {
      part->position -= Vector3(size / 2);
      parts.push_back(*part);
    }
  }
  if (parts.empty()) {
    Adaptor::FitRectangle(body, ToFloat(radius));
  } else {
    body.SetShape(DynamicsShape::NewCompound(parts));
  }
}

void Body::SetContactModifier(const QJSValue& modifier) {
  if (!modifier.isCallable() && !modifier.isNull() && !modifier.isUndefined()) {
    qmlWarning(this) << "contactModifier was refused: it must be a function or null";
    return;
  }
  mModifier = modifier;
  InstallModifier();
  Q_EMIT contactModifierChanged();
}

void Body::InstallModifier() {
  std::function<void(const DynamicsCollision&, ContactSettings&)> modifier;
  if (mNested || mModifier.isCallable()) {
    modifier = std::bind_front(&Body::Modify, this);
  }
  if (modifier || GetDynamicsBody().GetContactModifier()) {
    Attempt(this, "contactModifier", [&] { GetDynamicsBody().SetContactModifier(modifier); });
  }
}

void Body::Modify(const DynamicsCollision& coming, ContactSettings& settings) {
  const Hit hit = Hit::Of(coming, *GetWorld());
  if (mNested && GetWorld()->GetHost().IsInsideOther(coming)) {
    settings.solid = false;
  }
  QJSEngine* engine = qjsEngine(this);
  if (!mModifier.isCallable() || engine == nullptr) {
    return;
  }
  QJSValue contact = engine->newObject();
  contact.setProperty(QStringLiteral("solid"), settings.solid);
  contact.setProperty(QStringLiteral("friction"), ToDecimal(settings.friction));
  contact.setProperty(QStringLiteral("elasticity"), ToDecimal(settings.elasticity));
  if (const QJSValue result = mModifier.call({engine->toScriptValue(hit), contact}); result.isError()) {
    qmlWarning(this) << QStringLiteral("contactModifier failed: ") + result.toString();
    return;
  }
  Attempt(this, "contactModifier", [&] {
    const auto factor = [&contact](const char* name) {
      const double value = contact.property(QLatin1String(name)).toNumber();
      Adaptor::RequireRange("Body", name, value, 0, Limits::CONTACT_FACTOR);
      return ToFloat(value);
    };
    settings = {contact.property(QStringLiteral("solid")).toBool(), factor("friction"), factor("elasticity")};
  });
}

}  // namespace DaliDynamics::Quick
