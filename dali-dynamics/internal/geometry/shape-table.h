#pragma once

#include <dali-dynamics/internal/common/archive.h>
#include <dali-dynamics/internal/geometry/shape-data.h>

class btStaticPlaneShape;  // NOLINT(readability-identifier-naming): Bullet's name

namespace DaliDynamics::Internal {

/// Writes each shape and mesh to a file once, where it is first used. Loading rebuilds them through the public calls.
class ShapeTable {
 public:
  explicit ShapeTable(Archive& archive) : mArchive(archive) {}

  /// The shape or mesh handle may be empty.
  void Serialize(Key key, DynamicsShape& shape, int nesting = 0);
  void Serialize(Key key, Mesh& mesh);
  void Serialize(Key key, Primitive& primitive);
  void SerializeType(Key key, DynamicsShape::ShapeType& type);

  /// How many of Bullet's shapes were saved as the nearest of ours.
  std::size_t CountStandIns() const { return mStandIns; }

 private:
  template <typename Handle>
  struct Table {
    std::vector<Handle> handles;
    std::unordered_map<const Object*, std::size_t> numbers;
  };

  template <typename Handle, typename Definition>
  void SerializeOnce(Key key, Handle& handle, Table<Handle>& table, const Definition& define);
  /// These return the shape when loading, and an empty handle when saving.
  DynamicsShape Define(const DynamicsShape& source, int nesting);
  DynamicsShape DefinePrimitive(Primitive primitive, float length);
  DynamicsShape DefinePlaneOrNothing(const btStaticPlaneShape* plane);
  DynamicsShape DefinePolygon(PolygonSource source);
  DynamicsShape DefineCompound(std::vector<DynamicsShape::Part> parts, int nesting);

  Archive& mArchive;
  Table<DynamicsShape> mShapes;
  Table<Mesh> mMeshes;
  std::size_t mStandIns = 0;
};

}  // namespace DaliDynamics::Internal
