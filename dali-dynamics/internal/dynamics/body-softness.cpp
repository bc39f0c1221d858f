#include <dali-dynamics/internal/dynamics/world-state.h>
#include <dali-dynamics/internal/soft/soft-body.h>

namespace DaliDynamics::Internal {

void BodyState::BecomeSoft(const Call& call, const SoftSettings& softness, const Node& actor) {
  ShapeChoice choice = GetShapeChoice();
  if (!choice.shape && actor.FindExtras() != nullptr && actor.FindExtras()->mesh) {
    choice.type = DynamicsShape::MESH;
  }
  if (choice.type != DynamicsShape::MESH) {
    call.Refuse("config is SOFT, but has no mesh; use a MeshActor, or give a shape from DynamicsShape::NewMesh");
  }
  if (actor.GetScene() != nullptr) {
    actor.GetScene()->RequireSoftBodiesAllowed(call, "config is SOFT");
  }
  choice = choice.ResolveFor(call, &actor);
  if (const std::size_t count = Peek<MeshData>(Peek<ShapeData>(choice.shape)->mesh)->vertices.size();
      count > Limits::SOFT_VERTICES) {
    call.Refuse("config is SOFT, and its mesh has " + std::to_string(count) + " vertices; it may have at most " +
                std::to_string(Limits::SOFT_VERTICES) + ". Simulate a coarser mesh");
  }
  SettingsState::SetShapeChoice(call, choice);
  EditExtras().soft = softness;
}

const MeshData& BodyState::GetMesh() const { return *Peek<MeshData>(Peek<ShapeData>(GetShapeChoice().shape)->mesh); }

std::shared_ptr<const Geometry> BodyState::MakeGeometry(const GeometryRecipe& recipe) {
  if (IS_SLIM || !IsSoftBody()) {
    return mWorld->geometries.Get(recipe);
  }
  auto made = std::make_shared<SoftBody>(recipe, mWorld->config.planar, *mExtras->soft);
  if (IsInWorld()) {
    made->Inherit(*GetGeometry().soft);
  }
  return made;
}

void BodyState::WriteVertices() {
  const Node::Extras* extras = mActor->FindExtras();
  const std::vector<Vector3>& rest = GetMesh().vertices;
  if (extras == nullptr || !extras->mesh || extras->mesh.GetVertices().size() != rest.size()) {
    return;
  }
  std::vector<Ticked<Vector3>>& deformed = mActor->EditExtras().deformed;
  const FrameTime time = mActor->GetTime();
  const SoftBody& soft = *GetGeometry().soft;
  for (std::size_t vertex = 0; vertex < rest.size(); ++vertex) {
    if (vertex == deformed.size()) {
      deformed.emplace_back(rest[vertex]);
    }
    deformed[vertex].Set(soft.GetVertex(vertex), time.tick, time);
  }
}

std::vector<Vector3> BodyState::GetSoftVertices() {
  std::vector<Vector3> vertices = GetMesh().vertices;
  Transform place;
  if (Flushed().IsInWorld()) {
    const Body& body = GetBody();
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
      vertices[vertex] = body.geometry->soft->GetVertex(vertex);
    }
    place = {body.GetPose().centre, body.GetOrientation(), body.geometry->soft->scale};
  } else if (const Node* actor = GetActor()) {
    place = actor->GetScene() != nullptr ? actor->GetSimulationTransform() : actor->GetWorldTransform({});
  }
  for (Vector3& vertex : vertices) {
    vertex = place.Apply(vertex);
  }
  return vertices;
}

}  // namespace DaliDynamics::Internal
