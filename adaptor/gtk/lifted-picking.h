#pragma once

#include "bin-type.h"

namespace DaliDynamics::Gtk {

/// Lets GTK pick lifted widgets above all else. GTK's pick cannot be overridden, but it asks a world's last child first
/// whether it contains the point. That child is an empty probe, which then disables the widgets and clips that would
/// hide the lifted widget at that point. They are restored before the event is delivered or anything is drawn.
class LiftedPicking {
 public:
  /// Gives the topmost lifted widget at a point of the world, or null.
  using Finder = std::function<GtkWidget*(const graphene_point_t&)>;

  /// Appends the probe to the world's children.
  LiftedPicking(GtkWidget* world, Finder finder);
  LiftedPicking(const LiftedPicking&) = delete;
  LiftedPicking& operator=(const LiftedPicking&) = delete;
  ~LiftedPicking() { Restore(); }

  /// Whether the widget, or one inside it, is at that point of the world.
  static bool IsAt(GtkWidget* widget, GtkWidget* world, const graphene_point_t& point);

  void Allocate(int width, int height) const;
  void Restore();

 private:
  static GType GetProbeType();
  void ClearWayAt(const graphene_point_t& point);

  GtkWidget* mWorld;
  GtkWidget* mProbe;
  Finder mFinder;
  std::vector<Reference> mCovers;  // widgets that would be picked first, made untargetable for now
  std::vector<Reference> mClips;
  guint mRestoring = 0;  // the idle source that calls Restore() if no event follows the pick
};

}  // namespace DaliDynamics::Gtk
