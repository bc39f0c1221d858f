#include "lifted-drawing.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "geometry.h"

namespace DaliDynamics::Gtk {
namespace {

struct UnrefNode {
  void operator()(GskRenderNode* node) const { gsk_render_node_unref(node); }
};
using Node = std::unique_ptr<GskRenderNode, UnrefNode>;

// Draws sibling widgets in their parent's coordinates. Each becomes a transform node around the node that GTK caches
// for the widget.
Node Draw(std::span<GtkWidget* const> siblings) {
  GtkSnapshot* snapshot = gtk_snapshot_new();
  for (GtkWidget* widget : siblings) {
    gtk_widget_snapshot_child(gtk_widget_get_parent(widget), widget, snapshot);
  }
  return Node(gtk_snapshot_free_to_node(snapshot));
}

std::vector<GskRenderNode*> ListParts(GskRenderNode* node) {
  if (node == nullptr || gsk_render_node_get_node_type(node) != GSK_CONTAINER_NODE) {
    return std::vector(node != nullptr ? 1 : 0, node);
  }
  std::vector<GskRenderNode*> parts(gsk_container_node_get_n_children(node));
  for (guint index = 0; index < parts.size(); ++index) {
    parts[index] = gsk_container_node_get_child(node, index);
  }
  return parts;
}

// Copies trees of render nodes, leaving out the nodes of some widgets.
class NodeFilter {
 public:
  /// Empty if the tree is unchanged, and a null node if the whole tree was removed.
  using Result = std::optional<Node>;

  explicit NodeFilter(std::vector<GskRenderNode*> widgetNodes) : mRemoved(std::move(widgetNodes)) {
    std::ranges::sort(mRemoved);
  }

  Result Apply(GskRenderNode* node) const {
    switch (gsk_render_node_get_node_type(node)) {
      case GSK_CONTAINER_NODE:
        return ApplyToContainer(node);
      case GSK_TRANSFORM_NODE:
        return std::ranges::binary_search(mRemoved, gsk_transform_node_get_child(node)) ? Node()
                                                                                        : ApplyBelowTransform(node);
      case GSK_CLIP_NODE:
        return Rewrap(gsk_clip_node_get_child(node), gsk_clip_node_new, gsk_clip_node_get_clip(node));
      case GSK_ROUNDED_CLIP_NODE:
        return Rewrap(gsk_rounded_clip_node_get_child(node), gsk_rounded_clip_node_new,
                      gsk_rounded_clip_node_get_clip(node));
      case GSK_OPACITY_NODE:
        return Rewrap(gsk_opacity_node_get_child(node), gsk_opacity_node_new, gsk_opacity_node_get_opacity(node));
      case GSK_BLUR_NODE:
        return Rewrap(gsk_blur_node_get_child(node), gsk_blur_node_new, gsk_blur_node_get_radius(node));
      case GSK_COLOR_MATRIX_NODE:
        return Rewrap(gsk_color_matrix_node_get_child(node), gsk_color_matrix_node_new,
                      gsk_color_matrix_node_get_color_matrix(node), gsk_color_matrix_node_get_color_offset(node));
      case GSK_DEBUG_NODE:
        return Apply(gsk_debug_node_get_child(node));
      default:
        return std::nullopt;
    }
  }

  Result ApplyBelowTransform(GskRenderNode* node) const {
    return Rewrap(gsk_transform_node_get_child(node), gsk_transform_node_new, gsk_transform_node_get_transform(node));
  }

 private:
  template <typename Make, typename... Settings>
  Result Rewrap(GskRenderNode* child, Make make, Settings... settings) const {
    Result filtered = Apply(child);
    return filtered && *filtered ? Node(make(filtered->get(), settings...)) : std::move(filtered);
  }

  Result ApplyToContainer(GskRenderNode* node) const {
    std::vector<Node> copies;
    std::optional<std::vector<GskRenderNode*>> parts;  // made when the first child changes
    const guint count = gsk_container_node_get_n_children(node);
    for (guint index = 0; index < count; ++index) {
      GskRenderNode* child = gsk_container_node_get_child(node, index);
      Result filtered = Apply(child);
      if (filtered && !parts) {
        parts = ListParts(node);
        parts->resize(index);
      }
      if (parts && !filtered) {
        parts->push_back(child);
      } else if (filtered && *filtered) {
        parts->push_back(copies.emplace_back(std::move(*filtered)).get());
      }
    }
    return parts ? Result(gsk_container_node_new(parts->data(), static_cast<guint>(parts->size()))) : std::nullopt;
  }

  std::vector<GskRenderNode*> mRemoved;
};

void Append(GtkSnapshot* snapshot, GskRenderNode* node, const NodeFilter::Result& filtered) {
  if (GskRenderNode* shown = filtered ? filtered->get() : node) {
    gtk_snapshot_append_node(snapshot, shown);
  }
}

bool IsTransform(GskRenderNode* node) { return gsk_render_node_get_node_type(node) == GSK_TRANSFORM_NODE; }

}  // namespace

void SnapshotWithLifted(GtkWidget* content, std::span<GtkWidget* const> lifted, GtkSnapshot* snapshot) {
  GtkWidget* world = gtk_widget_get_parent(content);
  const Node whole = Draw({&content, 1});
  std::vector<std::pair<GtkWidget*, Node>> families;
  std::vector<GskRenderNode*> widgetNodes;
  for (auto first = lifted.begin(); first != lifted.end();) {
    GtkWidget* parent = gtk_widget_get_parent(*first);
    const auto last =
        std::find_if(first, lifted.end(), [parent](GtkWidget* each) { return gtk_widget_get_parent(each) != parent; });
    for (GskRenderNode* part :
         ListParts(families.emplace_back(parent, Draw({std::exchange(first, last), last})).second.get())) {
      widgetNodes.push_back(IsTransform(part) ? gsk_transform_node_get_child(part) : part);
    }
  }

  const NodeFilter filter(std::move(widgetNodes));
  Append(snapshot, whole.get(), whole ? filter.Apply(whole.get()) : std::nullopt);
  for (const auto& [parent, node] : families) {
    double opacity = 1;
    for (GtkWidget* step = parent; step != world; step = gtk_widget_get_parent(step)) {
      opacity *= gtk_widget_get_opacity(step);
    }
    const std::unique_ptr<GskTransform, decltype(&gsk_transform_unref)> toWorld(Space::Of(parent, world).ToTransform(),
                                                                                gsk_transform_unref);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_transform(snapshot, toWorld.get());
    gtk_snapshot_push_opacity(snapshot, opacity);
    for (GskRenderNode* part : ListParts(node.get())) {
      Append(snapshot, part, IsTransform(part) ? filter.ApplyBelowTransform(part) : std::nullopt);
    }
    gtk_snapshot_pop(snapshot);
    gtk_snapshot_restore(snapshot);
  }
}

}  // namespace DaliDynamics::Gtk
