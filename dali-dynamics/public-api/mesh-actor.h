#pragma once

#include <dali-dynamics/public-api/actor.h>
#include <dali-dynamics/public-api/mesh.h>

namespace DaliDynamics {

/// An actor that is drawn as a mesh, which a soft body deforms.
class DALI_DYNAMICS_API MeshActor : public Actor {
 public:
  /// The actor's size starts as that of the mesh's bounding box.
  static MeshActor New(Mesh mesh);
  /// Empty unless the actor is a MeshActor.
  static MeshActor DownCast(const Actor& actor);
  /// For DALi's pointer spelling.
  const MeshActor* operator->() const { return this; }
  /// Makes it empty.
  MeshActor& operator=(std::nullptr_t /*null*/) { return *this = MeshActor(); }

  /// The mesh at rest.
  Mesh GetMesh() const;
  /// The vertices to draw, as deformed at the frame's time, in the actor's own space.
  std::vector<Vector3> GetCurrentVertices() const;
};

}  // namespace DaliDynamics
