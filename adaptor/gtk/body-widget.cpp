#include "body-widget.h"

#include <dali-dynamics/public-api/limits.h>

#include <unordered_map>

#include "../rectangle.h"
#include "../refusal.h"
#include "geometry.h"

namespace DaliDynamics::Gtk {
namespace {

constexpr float DEFAULT_ELASTICITY = 0.2F;  // widgets that bounce like the core's balls look wrong
constexpr float HOME_SECONDS = 0.5F;

// Not in the actors' user data, which belongs to the program.
std::unordered_map<Actor, GtkWidget*>& GetBodiesByActor() {
  static std::unordered_map<Actor, GtkWidget*> bodies;
  return bodies;
}

}  // namespace

void RequireOrphan(const char* call, GtkWidget* child, GtkWidget* parent) {
  if (!GTK_IS_WIDGET(child) || GTK_IS_ROOT(child) || gtk_widget_get_parent(child) != nullptr) {
    Adaptor::Refuse(call, "child must be a widget that has no parent and is no window");
  }
  if (parent != nullptr && (parent == child || gtk_widget_is_ancestor(parent, child) != FALSE)) {
    Adaptor::Refuse(call, "child must not be, or hold, the widget that it is added to");
  }
}

BodyWidget::BodyWidget(GtkWidget* widget) : mWidget(widget) {
  mDynamics.SetElasticity(DEFAULT_ELASTICITY);
  GetBodiesByActor()[mActor] = widget;
}

BodyWidget::~BodyWidget() { GetBodiesByActor().erase(mActor); }

GtkWidget* BodyWidget::Wrap(const char* call, GtkWidget* child) {
  RequireOrphan(call, child);
  GtkWidget* body = GTK_WIDGET(g_object_new(BinType<BodyWidget>::Get(), nullptr));
  BinType<BodyWidget>::StateOf(body).SetChild(call, child);
  return body;
}

GtkWidget* BodyWidget::FindChildOf(const Actor& actor) {
  const auto found = GetBodiesByActor().find(actor);
  return found != GetBodiesByActor().end() ? gtk_widget_get_first_child(found->second) : nullptr;
}

std::vector<Property<BodyWidget>> BodyWidget::ListProperties() {
  const auto number = [](const char* name, float most, float initial) {
    return g_param_spec_float(name, nullptr, nullptr, 0, most, initial, G_PARAM_READWRITE);
  };
  return {
      {g_param_spec_object("child", nullptr, nullptr, GTK_TYPE_WIDGET, G_PARAM_READWRITE),
       [](const BodyWidget& self, GValue* value) { g_value_set_object(value, self.GetChild()); },
       [](BodyWidget& self, const GValue* value) { self.SetChild(NAME, GTK_WIDGET(g_value_get_object(value))); }},
      {g_param_spec_boolean("loose", nullptr, nullptr, FALSE, G_PARAM_READWRITE),
       [](const BodyWidget& self, GValue* value) { g_value_set_boolean(value, self.mLoose); },
       [](BodyWidget& self, const GValue* value) {
         self.mLoose = g_value_get_boolean(value) != FALSE;
         self.ApplyHome();
       }},
      {g_param_spec_boolean("draggable", nullptr, nullptr, TRUE, G_PARAM_READWRITE),
       [](const BodyWidget& self, GValue* value) { g_value_set_boolean(value, self.mDraggable); },
       [](BodyWidget& self, const GValue* value) {
         self.mDraggable = g_value_get_boolean(value) != FALSE;
         self.ApplyHome();
       }},
      {number("mass", Limits::MASS, 1),
       [](const BodyWidget& self, GValue* value) { g_value_set_float(value, self.mDynamics.GetMass()); },
       [](BodyWidget& self, const GValue* value) {
         self.mDynamics.SetMass(g_value_get_float(value));
         self.ApplyHome();
       }},
      {number("elasticity", 1, DEFAULT_ELASTICITY),
       [](const BodyWidget& self, GValue* value) { g_value_set_float(value, self.mDynamics.GetElasticity()); },
       [](BodyWidget& self, const GValue* value) { self.mDynamics.SetElasticity(g_value_get_float(value)); }},
      {number("friction", 1, 0.5F),
       [](const BodyWidget& self, GValue* value) { g_value_set_float(value, self.mDynamics.GetFriction()); },
       [](BodyWidget& self, const GValue* value) { self.mDynamics.SetFriction(g_value_get_float(value)); }},
      {number("corner-radius", Limits::COORDINATE, 0),
       [](const BodyWidget& self, GValue* value) { g_value_set_float(value, self.mCornerRadius); },
       [](BodyWidget& self, const GValue* value) {
         self.mCornerRadius = g_value_get_float(value);
         Adaptor::FitRectangle(self.mDynamics, self.mCornerRadius);
       }},
      {g_param_spec_boolean("at-home", nullptr, nullptr, TRUE, G_PARAM_READABLE),
       [](const BodyWidget& self, GValue* value) { g_value_set_boolean(value, self.IsAtHome()); }},
  };
}

void BodyWidget::InitClass(GtkWidgetClass& type) {
  gtk_widget_class_set_css_name(&type, "dynamicsbody");
  // Only the child takes input, wherever that is.
  type.contains = [](GtkWidget*, double, double) -> gboolean { return FALSE; };
}

void BodyWidget::Allocate(int width, int height, int baseline) {
  GtkWidget* child = GetChild();
  mBounds.reset();
  if (child == nullptr) {
    return;
  }
  // GTK applies the child's margins and alignment here.
  gtk_widget_allocate(child, width, height, baseline, nullptr);
  if (graphene_rect_t bounds; gtk_widget_compute_bounds(child, mWidget, &bounds) != FALSE) {
    mBounds = bounds;
  }
  if (mMove) {
    const graphene_point_t shift{static_cast<float>(mMove->x), static_cast<float>(mMove->y)};
    const auto degrees = static_cast<float>(mMove->radians * 180 / std::numbers::pi);
    gtk_widget_allocate(child, width, height, baseline,
                        gsk_transform_rotate(gsk_transform_translate(nullptr, &shift), degrees));
  }
}

void BodyWidget::Snapshot(GtkSnapshot* snapshot) const {
  if (GetChild() != nullptr && !mEscaped) {
    gtk_widget_snapshot_child(mWidget, GetChild(), snapshot);
  }
}

void BodyWidget::SnapshotIfEscaped(GtkSnapshot* snapshot) const {
  if (mEscaped) {
    const Space space = Space::Of(mWidget, mWorld->GetWidget());
    const graphene_point_t origin{static_cast<float>(space.origin.x), static_cast<float>(space.origin.y)};
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &origin);
    gtk_snapshot_rotate(snapshot, static_cast<float>(space.origin.radians * 180 / std::numbers::pi));
    gtk_snapshot_scale(snapshot, static_cast<float>(space.scale), static_cast<float>(space.scale));
    gtk_widget_snapshot_child(mWidget, GetChild(), snapshot);
    gtk_snapshot_restore(snapshot);
  }
}

void BodyWidget::Map() {
  WorldWidget* world = BinType<WorldWidget>::FindNearest(mWidget);
  // A popover lies on another surface.
  if (world != nullptr && gtk_widget_get_native(world->GetWidget()) == gtk_widget_get_native(mWidget)) {
    mWorld = world;
    mWorld->Admit(*this);
    gtk_widget_queue_allocate(mWidget);
  }
}

void BodyWidget::Unmap() {
  Leave();
  if (WorldWidget* world = std::exchange(mWorld, nullptr)) {
    world->Dismiss(*this);
  }
}

void BodyWidget::AddChild(GtkWidget* child, const char* kind) {
  if (kind != nullptr || GetChild() != nullptr) {
    Adaptor::Refuse(NAME, "it must have one child, with no type");
  }
  SetChild(NAME, child);
}

void BodyWidget::SetChild(const char* call, GtkWidget* child) {
  if (child == GetChild()) {
    return;
  }
  if (child != nullptr) {
    RequireOrphan(call, child, mWidget);
  }
  Leave();
  mBounds.reset();
  if (GtkWidget* old = GetChild()) {
    g_binding_unbind(std::exchange(mVisibility, nullptr));
    gtk_widget_unparent(old);
  }
  if (child != nullptr) {
    gtk_widget_set_parent(child, mWidget);
    // A box must leave no gap for a hidden child.
    mVisibility = g_object_bind_property(child, "visible", mWidget, "visible", G_BINDING_SYNC_CREATE);
  }
}

bool BodyWidget::IsFree() const {
  return mWorld != nullptr && (mLoose || mWorld->IsLoose()) && mDynamics.GetMass() > 0;
}

void BodyWidget::ApplyHome() {
  if (FindWorldToDragIn() == nullptr) {
    mGesture.Interrupt();
  }
  if (mBody) {
    mBody->SetSpring(IsFree() ? std::nullopt : std::optional(Spring::FromDuration(HOME_SECONDS)));
  }
}

void BodyWidget::FollowLayout(bool laidOut) {
  if (mWorld == nullptr) {
    return;
  }
  GtkWidget* world = mWorld->GetWidget();
  const Space space = Space::Of(mWidget, world);
  const Sight sight = mBounds && space.scale > 0 ? Sight::Of(mWidget, *mBounds, world) : Sight{.visible = false};
  if (!sight.visible) {
    Leave();
    return;
  }
  if (const Vector2 size(mBounds->size.width, mBounds->size.height); size != mActor.GetCurrentSize().GetVectorXY()) {
    mActor.SetSize(size);
    if (mCornerRadius > 0) {
      Adaptor::FitRectangle(mDynamics, mCornerRadius);
    }
  }
  if (const auto scale = static_cast<float>(space.scale); scale != mActor.GetCurrentScale().x) {
    mActor.SetScale(scale);
  }
  GtkWidget* parent = gtk_widget_get_parent(mWidget);
  const Adaptor::Pose center{mBounds->origin.x + mBounds->size.width / 2, mBounds->origin.y + mBounds->size.height / 2};
  const Adaptor::Pose before = std::exchange(mInParent, Space::Of(mWidget, parent).Apply(center));
  if (mBody) {
    mBody->Follow(Space::Of(parent, world).Apply(before), space.Apply(center));
  } else if (laidOut) {
    Enter(space.Apply(center));
  }
  const std::optional<Adaptor::Pose> move = mBody ? mBody->GetMove() : std::nullopt;
  Show(move ? std::optional(space.ToInnerMove(*move)) : std::nullopt, sight.clipped);
}

void BodyWidget::Enter(const Adaptor::Pose& home) {
  // A button must not be thrown out of the frame that it lies in.
  if (BinType<BodyWidget>::FindNearest(gtk_widget_get_parent(mWidget)) != nullptr && !mDynamics.GetContactModifier()) {
    mDynamics.SetContactModifier([](const DynamicsCollision& coming, ContactSettings& settings) {
      GtkWidget* own = FindChildOf(coming.GetActorA());
      GtkWidget* other = FindChildOf(coming.GetActorB());
      settings.solid = settings.solid && !(own != nullptr && other != nullptr && gtk_widget_is_ancestor(own, other));
    });
  }
  mActor.SetName(gtk_widget_get_name(GetChild()));
  mBody.emplace(mWorld->GetStage(), mActor, home);
  ApplyHome();
}

void BodyWidget::Leave() {
  mGesture.Interrupt();
  mBody.reset();
  Show(std::nullopt, false);
}

void BodyWidget::Show(const std::optional<Adaptor::Pose>& move, bool clipped) {
  if (move.has_value() != mMove.has_value() || (move && !move->IsNear(*mMove))) {
    mMove = move;
    gtk_widget_queue_allocate(mWidget);
  }
  // From its fall until it is back.
  if (const bool escaped = clipped && mMove && (mEscaped || IsFree()); std::exchange(mEscaped, escaped) != escaped) {
    gtk_widget_queue_draw(mWidget);
  }
  if (std::exchange(mAnnouncedAtHome, IsAtHome()) != IsAtHome()) {
    g_object_notify(G_OBJECT(mWidget), "at-home");
  }
}

}  // namespace DaliDynamics::Gtk
