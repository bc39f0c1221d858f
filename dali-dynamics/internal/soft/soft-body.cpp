#include <dali-dynamics/internal/soft/facet.h>
#include <dali-dynamics/internal/soft/soft-body.h>
#include <dali-dynamics/public-api/limits.h>

namespace DaliDynamics::Internal {
namespace {

const MeshData& MeshOf(const GeometryRecipe& recipe) { return *Peek<MeshData>(Peek<ShapeData>(recipe.shape)->mesh); }

// The scale is never 0, so that a body that is scaled to nothing remembers its shape, and never so large that volumes
// overflow.
Vector3 UsableScale(const GeometryRecipe& recipe) {
  const Extents& extents = MeshOf(recipe).extents;
  const float most = 4 * Limits::COORDINATE / std::max({extents.lower.Length(), extents.upper.Length(), 1.0F});
  const auto tame = [most](float factor) {
    return std::copysign(std::clamp(std::abs(factor), LEAST_SOFT_SCALE, most), factor);
  };
  return {tame(recipe.scale.x), tame(recipe.scale.y), tame(recipe.scale.z)};
}

Fabric MakeFabric(const GeometryRecipe& recipe, bool planar) {
  std::vector<Vector3> vertices = MeshOf(recipe).vertices;
  const Vector3 scale = UsableScale(recipe);
  for (Vector3& vertex : vertices) {
    vertex = vertex * scale;
  }
  return {vertices, MeshOf(recipe).indices, planar};
}

void Refit(btDbvtNode& node, std::span<const Convex> parts) {
  if (node.isleaf()) {
    node.volume = parts[node.dataAsInt].bounds;
    return;
  }
  Refit(*node.childs[0], parts);
  Refit(*node.childs[1], parts);
  Merge(node.childs[0]->volume, node.childs[1]->volume, node.volume);
}

}  // namespace

btMatrix3x3 InvertInertia(std::span<const btSoftBody::Node> nodes, bool planar) {
  btMatrix3x3 spread(0, 0, 0, 0, 0, 0, 0, 0, 0);
  for (const btSoftBody::Node& node : nodes) {
    const btVector3& arm = node.m_x;
    spread += btMatrix3x3(arm * arm.x(), arm * arm.y(), arm * arm.z());
  }
  const float trace = std::max(spread[0][0] + spread[1][1] + spread[2][2], 1e-12F);
  // The inertia is in units of the trace. A little is added to keep it invertible, because nodes in a line have no
  // inertia about that line.
  const btMatrix3x3 inertia = btMatrix3x3::getIdentity() * (1 + 1e-5F) - spread * (1 / trace);
  return (planar ? btMatrix3x3(0, 0, 0, 0, 0, 0, 0, 0, 1) : inertia.inverse()) *
         (static_cast<float>(nodes.size()) / trace);
}

SoftBody::SoftBody(GeometryRecipe meshRecipe, bool planar, const SoftSettings& source)
    : settings(source),
      fabric(MakeFabric(meshRecipe, planar)),
      nodeCount(static_cast<float>(fabric.rest.size())),
      mStillAt(fabric.rest) {
  soft = this;
  recipe = std::move(meshRecipe);
  scale = UsableScale(recipe);
  centreOfMass = FromBullet(fabric.centre);
  innerRadius = NOMINAL_INNER_RADIUS;
  Weave();
  inverseInertia = InvertInertia(Nodes(), planar);
  mRestVolume = MeasureVolume();
  parts.resize(fabric.triangles.size());
  UpdateParts();
  BuildTree();
}

// Creates the btSoftBody's nodes and links directly. Bullet's own calls for this also fill a tree of the nodes, and its
// search for bending links takes cubic time.
void SoftBody::Weave() {
  btSoftBody::Node node{};
  node.m_v = node.m_vn = node.m_splitv = node.m_f = node.m_n = Zero();
  node.m_effectiveMass = node.m_effectiveMass_inv = btMatrix3x3::getIdentity();
  node.m_im = 1;
  node.m_material = mCloth.appendMaterial();
  for (const btVector3& point : fabric.rest) {
    node.m_x = node.m_q = point;
    mCloth.m_nodes.push_back(node);
  }
  for (const auto* edges : {&fabric.bends, &fabric.edges}) {
    for (const auto [from, to] : *edges) {
      mCloth.appendLink(&GetNode(from), &GetNode(to), node.m_material);
    }
  }
}

void SoftBody::UpdateParts() {
  for (std::size_t at = 0; at < parts.size(); ++at) {
    const auto [a, b, c] = fabric.triangles[at].nodes;
    ShapeFacet(parts[at], std::array{GetPointInBody(a), GetPointInBody(b), GetPointInBody(c)}, fabric.planar);
    Merge(at == 0 ? parts[at].bounds : bounds, parts[at].bounds, bounds);
  }
  spinRadius = outerRadius = std::max((bounds.Center().absolute() + bounds.Extents()).length(), TOUCH_SEPARATION);
  if (mTree) {
    Refit(*mTree->m_root, parts);
  }
}

void SoftBody::Inherit(const SoftBody& previous) {
  const btVector3 growth = ToBullet(scale) / ToBullet(previous.scale);
  for (std::size_t vertex = 0; vertex < fabric.nodeOf.size(); ++vertex) {
    if (const std::uint32_t old = previous.fabric.nodeOf[vertex];
        old != Fabric::NO_NODE && fabric.nodeOf[vertex] != Fabric::NO_NODE) {
      btSoftBody::Node& node = GetNode(fabric.nodeOf[vertex]);
      node.m_x = node.m_q = previous.GetPointInBody(old) * growth;
      node.m_v = previous.GetNode(old).m_v * previous.mBasis;
    }
  }
  mFit = previous.mFit;
  deformationSpeed = previous.deformationSpeed;
  UpdateParts();
}

void SoftBody::Align(const Body& body) {
  const btMatrix3x3 basis = body.GetTransform().getBasis();
  if (basis == mBasis) {
    return;
  }
  const btMatrix3x3 turn = basis.timesTranspose(mBasis);
  for (btSoftBody::Node& node : Nodes()) {
    node.m_x = node.m_q = turn * node.m_x;
    node.m_v = turn * node.m_v;
  }
  mBasis = basis;
}

Vector3 SoftBody::GetVertex(std::size_t vertex) const {
  const Vector3& atRest = MeshOf(recipe).vertices[vertex];
  const std::uint32_t node = fabric.nodeOf[vertex];
  return node == Fabric::NO_NODE ? atRest
                                 : atRest + FromBullet((GetPointInBody(node) - fabric.rest[node]) / ToBullet(scale));
}

// State is stored for each vertex of the mesh, because how vertices are welded into nodes is an internal detail.
void SoftBody::Serialize(Archive& archive) {
  archive.ForEach("vertices", fabric.nodeOf, [&](std::uint32_t number) {
    if (number != Fabric::NO_NODE) {
      btSoftBody::Node& node = GetNode(number);
      archive.Number("point", node.m_x, Ranges::PLACE);
      archive.Number("velocity", node.m_v);
      node.m_q = archive.IsLoading() ? node.m_x : node.m_q;
    }
  });
  archive.Group("axes", [&] {
    archive.Number("x", mBasis[0], Ranges::UNIT);
    archive.Number("y", mBasis[1], Ranges::UNIT);
    archive.Number("z", mBasis[2], Ranges::UNIT);
  });
  archive.Turn("fit", mFit);
  archive.Warm([&] {
    archive.Number("deformationSpeed", deformationSpeed, Ranges::NOT_NEGATIVE);
    for (btVector3& place : mStillAt) {
      archive.Number("stillAt", place, Ranges::PLACE);
    }
  });
  if (archive.IsLoading()) {
    UpdateParts();
  }
}

}  // namespace DaliDynamics::Internal
