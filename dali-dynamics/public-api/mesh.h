#pragma once

#include <dali-dynamics/public-api/base-handle.h>
#include <dali-dynamics/public-api/vector3.h>

#include <cstdint>
#include <vector>

namespace DaliDynamics {

/// A triangle mesh. It is immutable, so stages and threads may share it.
class DALI_DYNAMICS_API Mesh : public BaseHandle {
 public:
  /// From vertices in px and three indices for each triangle. Refused if no triangle has an area.
  static Mesh New(std::vector<Vector3> vertices, std::vector<std::uint32_t> triangleIndices);
  /// A grid in the XY plane about the origin, with xSteps by ySteps vertices, row by row from the top left.
  static Mesh NewPlane(float width, float height, int xSteps, int ySteps);
  /// For DALi's pointer spelling.
  const Mesh* operator->() const { return this; }
  /// Makes it empty.
  Mesh& operator=(std::nullptr_t /*null*/) { return *this = Mesh(); }

  /// Valid while the mesh lives.
  const std::vector<Vector3>& GetVertices() const;
  /// Valid while the mesh lives.
  const std::vector<std::uint32_t>& GetTriangleIndices() const;
};

}  // namespace DaliDynamics
