#pragma once

#include <dali-dynamics/internal/geometry/bullet-math.h>
#include <dali-dynamics/internal/soft/tuning.h>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace DaliDynamics::Internal {

/// The topology and rest shape of a soft body: its mesh, with coincident vertices welded into nodes. It never changes.
struct Fabric {
  static constexpr std::uint32_t NO_NODE = 0xFFFFFFFF;

  using Edge = std::array<std::uint32_t, 2>;
  struct Triangle {
    std::array<std::uint32_t, 3> nodes{};  // counter-clockwise about the outward normal, or in a planar world about z
    float area = 0;                        // at rest, as seen along z
    std::array<bool, 3> owns{};            // each node is owned by one triangle
    std::array<bool, 3> rim{};             // in a planar world, the edge from that corner is on the outline
  };

  /// A planar world sees the mesh along z.
  Fabric(std::span<const Vector3> vertices, std::span<const std::uint32_t> indices, bool inPlane);

  /// Whether the triangle, or in a planar world its edge on the outline, has the body's interior behind it.
  bool HasOutside(std::uint32_t triangle) const { return planar ? triangles[triangle].area > 0 : closed; }

  bool planar;
  bool closed = true;                 // the mesh encloses an interior
  std::vector<std::uint32_t> nodeOf;  // the node of each vertex; NO_NODE if the vertex is in no triangle
  std::vector<btVector3> rest;        // each node's rest position, relative to the mean of all nodes
  btVector3 centre = Zero();          // that mean, in the mesh's coordinates
  std::vector<Triangle> triangles;
  std::vector<Edge> edges;
  std::vector<Edge> bends;  // bending links, between the opposite corners of two triangles that share an edge

 private:
  void Weld(std::span<const Vector3> vertices, std::span<const std::uint32_t> indices);
  void Orient();
  void FindEdges();
};

}  // namespace DaliDynamics::Internal
