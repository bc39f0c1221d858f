#pragma once

#include <gtk/gtk.h>

/* The GObject API of the GTK adaptor, for C and for every language that reads a typelib. Settings are properties. Bad
 * input gives a warning in the log domain "DaliDynamics", and changes nothing. */

/* NOLINTBEGIN(readability-identifier-naming,modernize-*,bugprone-*,performance-*,cert-*): GObject's conventions */
G_BEGIN_DECLS
#pragma GCC visibility push(default)

#define DALI_DYNAMICS_TYPE_WORLD (dali_dynamics_world_get_type())
#define DALI_DYNAMICS_TYPE_BODY (dali_dynamics_body_get_type())
#define DALI_DYNAMICS_TYPE_HIT (dali_dynamics_hit_get_type())

/**
 * DaliDynamicsWorld:
 *
 * A box in which widgets, at any depth, can fall and return.
 */
G_DECLARE_FINAL_TYPE(DaliDynamicsWorld, dali_dynamics_world, DALI_DYNAMICS, WORLD, GtkWidget)

/**
 * DaliDynamicsBody:
 *
 * The physics of one widget. The body either holds the widget as its child, or is attached to the widget as its
 * target. An attached body is not in any container itself.
 */
G_DECLARE_FINAL_TYPE(DaliDynamicsBody, dali_dynamics_body, DALI_DYNAMICS, BODY, GtkWidget)

/**
 * DaliDynamicsHit:
 * @other: (nullable): the other widget: the world for its walls, and null for one that was removed
 * @impact_force: in N; above 0 at a start, and 0 at an end
 * @impulse: in N s
 * @impact_speed: the closing speed, in px/s
 * @point: where they touch, in the world's coordinates
 * @normal: the direction from the other widget to this one
 * @sensor: whether one is a sensor to the other
 *
 * The start or the end of a collision, as one body sees it.
 */
typedef struct {
  GtkWidget* other;
  double impact_force;
  double impulse;
  double impact_speed;
  graphene_point_t point;
  graphene_point_t normal;
  gboolean sensor;
} DaliDynamicsHit;

GType dali_dynamics_hit_get_type(void);

/**
 * dali_dynamics_init:
 *
 * Lets GtkBuilder find the types by name. Call it before you load a file that uses them.
 */
void dali_dynamics_init(void);

/**
 * dali_dynamics_world_new:
 * @orientation: as for a GtkBox
 * @spacing: as for a GtkBox
 *
 * Returns: a new world
 */
GtkWidget* dali_dynamics_world_new(GtkOrientation orientation, int spacing);

/**
 * dali_dynamics_world_append:
 * @self: a world
 * @child: a widget that has no parent
 *
 * Appends a widget, inside a new body unless it is one.
 *
 * Returns: (transfer none) (nullable): the body
 */
DaliDynamicsBody* dali_dynamics_world_append(DaliDynamicsWorld* self, GtkWidget* child);

/**
 * dali_dynamics_world_append_layout:
 * @self: a world
 * @layout: a widget that has no parent
 *
 * Appends a widget that does not fall itself, such as a whole screen. The bodies inside it are simulated.
 */
void dali_dynamics_world_append_layout(DaliDynamicsWorld* self, GtkWidget* layout);

/**
 * dali_dynamics_world_remove:
 * @self: a world
 * @child: what was appended
 */
void dali_dynamics_world_remove(DaliDynamicsWorld* self, GtkWidget* child);

/**
 * dali_dynamics_body_attach:
 * @widget: any widget but a window or a popover
 *
 * Gives a widget a body, unless it has one. The widget stays where it is in the tree, and keeps the body alive.
 *
 * Returns: (transfer none) (nullable): its body
 */
DaliDynamicsBody* dali_dynamics_body_attach(GtkWidget* widget);

/**
 * dali_dynamics_body_attach_children:
 * @container: any widget
 *
 * Attaches a body to each of its children, now and as they are added.
 */
void dali_dynamics_body_attach_children(GtkWidget* container);

/**
 * dali_dynamics_body_find:
 * @widget: any widget
 *
 * Returns: (transfer none) (nullable): the body that moves it
 */
DaliDynamicsBody* dali_dynamics_body_find(GtkWidget* widget);

/**
 * dali_dynamics_body_apply_impulse:
 * @self: a body
 * @x: in N s
 * @y: in N s
 *
 * Strikes a loose body at its centre.
 */
void dali_dynamics_body_apply_impulse(DaliDynamicsBody* self, float x, float y);

/**
 * dali_dynamics_body_apply_impulse_at:
 * @self: a body
 * @x: in N s
 * @y: in N s
 * @point: in the world's coordinates
 *
 * Strikes a loose body at a point.
 */
void dali_dynamics_body_apply_impulse_at(DaliDynamicsBody* self, float x, float y, const graphene_point_t* point);

/**
 * dali_dynamics_body_set_snap_points:
 * @self: a body
 * @points: (array length=n_points) (nullable): in the world's coordinates
 * @n_points: how many
 *
 * When it is released or flung, its centre springs to the one nearest to where the throw would stop.
 */
void dali_dynamics_body_set_snap_points(DaliDynamicsBody* self, const graphene_point_t* points, gsize n_points);

/**
 * dali_dynamics_body_fling:
 * @self: a body
 * @x: in px/s
 * @y: in px/s
 *
 * Throws the body as if a drag had been released at that velocity.
 */
void dali_dynamics_body_fling(DaliDynamicsBody* self, float x, float y);

#pragma GCC visibility pop
G_END_DECLS
/* NOLINTEND(readability-identifier-naming,modernize-*,bugprone-*,performance-*,cert-*) */
