#include "body-widget.h"
#include "lifted-drawing.h"

namespace DaliDynamics::Gtk {
namespace {

// Null for an actor that stands for no widget.
BodyWidget* FindBody(const Adaptor::Host& host, const Actor& actor) {
  return static_cast<BodyWidget*>(host.Find(actor));
}

}  // namespace

void WorldWidget::Admit(BodyWidget& body) {
  int depth = 0;
  for (GtkWidget* step = body.GetContainer(); step != mWidget; step = gtk_widget_get_parent(step)) {
    depth += BodyWidget::Of(step) != nullptr ? 1 : 0;
  }
  mHost.Add(body, body.GetActor(), depth);
  mBodies[body.GetRank()] = &body;
  mContainers[body.GetContainer()].all[body.GetRank()] = &body;
  AwaitLayout(body);
}

void WorldWidget::Dismiss(BodyWidget& body) {
  mBodies.erase(body.GetRank());
  Siblings& siblings = mContainers[body.GetContainer()];
  siblings.all.erase(body.GetRank());
  if (siblings.all.empty()) {
    mContainers.erase(body.GetContainer());
  }
  mHost.Remove(body, body.GetActor());
}

void WorldWidget::AwaitLayout(BodyWidget& body) {
  mHost.AwaitLayout(body);
  gdk_frame_clock_request_phase(gtk_widget_get_frame_clock(mWidget), GDK_FRAME_CLOCK_PHASE_LAYOUT);
}

// A handler may remove any body.
void WorldWidget::SetLoose(bool loose) {
  mLoose = loose;
  for (auto next = mBodies.begin(); next != mBodies.end();) {
    const auto [rank, body] = *next;
    body->ApplyHome();
    next = mBodies.upper_bound(rank);
  }
}

Surroundings WorldWidget::FindSurroundings(GtkWidget* container) const {
  const auto boxOf = [](GtkWidget* widget) {
    return graphene_rect_t{
        {0, 0}, {static_cast<float>(gtk_widget_get_width(widget)), static_cast<float>(gtk_widget_get_height(widget))}};
  };
  Surroundings surroundings{Space::Of(container, mWidget), boxOf(mWidget)};
  for (GtkWidget* step = container; step != mWidget; step = gtk_widget_get_parent(step)) {
    if (graphene_rect_t clip; gtk_widget_get_overflow(step) == GTK_OVERFLOW_HIDDEN &&
                              gtk_widget_compute_bounds(step, mWidget, &clip) != FALSE) {
      graphene_rect_intersection(&surroundings.window, &clip, &surroundings.window);
    }
    if (const BodyWidget* body = BodyWidget::Of(step); body != nullptr && body->IsLifted()) {
      break;
    }
  }
  return surroundings;
}

// GTK does not report which widgets it has allocated, so this infers it. Any change of size inside the world makes GTK
// allocate the world, and then every body is checked. Otherwise, as in a scroll, a container's bodies are all checked
// only if the first, the last, or one that was moved from its home has a new allocation.
void WorldWidget::FollowLayout() {
  const Reference alive = Keep(mWidget);
  mPicking.Restore();
  const bool allocated = std::exchange(mAllocated, false);
  for (const auto& [container, siblings] : mContainers) {
    const Surroundings surroundings = FindSurroundings(container);
    const auto isNew = [&surroundings](const auto& entry) { return entry.second->IsLaidOutAnew(surroundings); };
    if (allocated || isNew(*siblings.all.begin()) || isNew(*siblings.all.rbegin()) ||
        (!siblings.moved.empty() && isNew(*siblings.moved.begin()))) {
      for (const auto& entry : siblings.all) {
        if (isNew(entry)) {
          mHost.AwaitLayout(*entry.second);
        }
      }
    }
  }
  mHost.MeasureChanged(Adaptor::Layout::DONE);
}

void WorldWidget::OnPlaceChanged(BodyWidget& body) {
  if (Bodies& moved = mContainers[body.GetContainer()].moved; body.IsMoved()) {
    moved[body.GetRank()] = &body;
  } else {
    moved.erase(body.GetRank());
  }
  if (body.IsLifted()) {
    mLifted[body.GetRank()] = body.GetTarget();
  } else {
    mLifted.erase(body.GetRank());
  }
  gtk_widget_queue_draw(mWidget);
}

void WorldWidget::Snapshot(GtkSnapshot* snapshot) {
  mPicking.Restore();
  if (mLifted.empty()) {
    gtk_widget_snapshot_child(mWidget, mBox, snapshot);
    return;
  }
  std::vector<GtkWidget*> lifted;
  lifted.reserve(mLifted.size());
  for (const auto& [rank, widget] : mLifted) {
    lifted.push_back(widget);
  }
  SnapshotWithLifted(mBox, lifted, snapshot);
}

GtkWidget* WorldWidget::FindLiftedAt(const graphene_point_t& point) const {
  const auto found = std::find_if(mLifted.rbegin(), mLifted.rend(),
                                  [&](const auto& entry) { return LiftedPicking::IsAt(entry.second, mWidget, point); });
  return found != mLifted.rend() ? found->second : nullptr;
}

// Any handler may remove either body, so each is looked up anew for each signal.
void WorldWidget::AnnounceCollision(const DynamicsCollision& collision) const {
  const auto find = [this](const Actor& actor) {
    const BodyWidget* body = FindBody(mHost, actor);
    return body != nullptr ? body->GetTarget() : actor == mStage.GetRootLayer() ? mWidget : nullptr;
  };
  static const guint STARTED = g_signal_lookup(COLLISION_STARTED, BinType<WorldWidget>::Get());
  static const guint ENDED = g_signal_lookup(COLLISION_ENDED, BinType<WorldWidget>::Get());
  const Actor a = collision.GetActorA();
  const Actor b = collision.GetActorB();
  const bool wallsFirst = a == mStage.GetRootLayer();
  g_signal_emit(mWidget, collision.IsEnded() ? ENDED : STARTED, 0, find(wallsFirst ? b : a), find(wallsFirst ? a : b),
                double{collision.GetImpactForce()});
  if (const BodyWidget* body = FindBody(mHost, a)) {
    body->AnnounceCollision(collision, find(b), collision.GetNormal());
  }
  if (const BodyWidget* body = FindBody(mHost, b)) {
    body->AnnounceCollision(collision, find(a), -collision.GetNormal());
  }
}

}  // namespace DaliDynamics::Gtk
