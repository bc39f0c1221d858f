#include <dali-dynamics/internal/geometry/shape-data.h>
#include <dali-dynamics/internal/scene/scene.h>

namespace DaliDynamics {

using Internal::Call;
using Internal::Change;
using Internal::Node;
using Internal::PropertyGroup;

Actor Actor::New() { return Internal::MakeHandle<Actor>(std::make_shared<Node>()); }

void Actor::SetName(const std::string& name) const { Call("Actor::SetName").Get<Node>(*this).name = name; }

const std::string& Actor::GetName() const { return Call("Actor::GetName").Get<Node>(*this).name; }

void Actor::Add(Actor child) const {
  const Change call("Actor::Add");
  Node& parent = call.Edit<Node>(*this);
  Node& top = call.Edit<Node>(child, "child");
  int deepest = top.GetDepth();
  std::size_t bodies = 0;
  top.Walk([&](const Node& node) {
    if (&node == &parent) {
      call.Refuse("child \"" + top.name + "\" is this actor or one of its ancestors; the tree must have no cycle");
    }
    deepest = std::max(deepest, node.GetDepth());
    if (const Internal::Attachment* body = node.FindAttachment(Internal::Attachment::Kind::BODY)) {
      ++bodies;
      if (body->IsSoftBody() && parent.GetScene() != nullptr) {
        parent.GetScene()->RequireSoftBodiesAllowed(call, "actor \"" + node.name + "\" has a soft body");
      }
    }
    return true;
  });
  if (top.GetScene() != nullptr && top.GetParent() == nullptr) {
    call.Refuse("child is a stage's root layer; it must be an ordinary actor");
  }
  call.Integer("the depth of the tree", parent.GetDepth() + 1 + deepest - top.GetDepth(), 1, Limits::TREE_DEPTH);
  if (parent.GetScene() != nullptr && parent.GetScene() != top.GetScene()) {
    parent.GetScene()->RequireBodyCapacity(call, bodies);
  }
  parent.Add(top);
  if (parent.GetScene() != nullptr) {
    parent.GetScene()->DropTransientActors();
  }
}

void Actor::Remove(Actor child) const {
  const Change call("Actor::Remove");
  const Node& parent = call.Edit<Node>(*this);
  Node& node = call.Get<Node>(child, "child");
  if (node.GetParent() == &parent) {
    node.Unparent();
  }
}

void Actor::Unparent() const { Change("Actor::Unparent").Edit<Node>(*this).Unparent(); }

void Actor::RaiseToTop() const { Change("Actor::RaiseToTop").Edit<Node>(*this).RaiseToTop(); }

Actor Actor::GetParent() const {
  return Internal::HandleTo<Actor>(Call("Actor::GetParent").Get<Node>(*this).GetParent());
}

unsigned Actor::GetChildCount() const {
  return static_cast<unsigned>(Call("Actor::GetChildCount").Get<Node>(*this).GetChildCount());
}

Actor Actor::GetChildAt(unsigned index) const {
  const Call call("Actor::GetChildAt");
  const Node& node = call.Get<Node>(*this);
  return node.GetChildAt(call.Index("index", index, node.GetChildCount())).Handle();
}

Actor Actor::FindChildByName(const std::string& name) const {
  Node* found = nullptr;
  Call("Actor::FindChildByName").Get<Node>(*this).Walk([&](Node& node) {
    if (found == nullptr && node.name == name) {
      found = &node;
    }
    return found == nullptr;
  });
  return Internal::HandleTo<Actor>(found);
}

bool Actor::OnStage() const { return Call("Actor::OnStage").Get<Node>(*this).GetScene() != nullptr; }

void Actor::SetPosition(const Vector3& position) const {
  const Change call("Actor::SetPosition");
  Node& node = call.Edit<Node>(*this);
  node.Measure(PropertyGroup::POSITION, [&] { node.SetPosition(call.Point("position", position)); });
}

void Actor::SetPosition(float x, float y) const { SetPosition(Vector3(x, y, 0)); }

void Actor::SetPosition(float x, float y, float z) const { SetPosition(Vector3(x, y, z)); }

void Actor::Teleport(const Vector3& position) const {
  const Change call("Actor::Teleport");
  call.Edit<Node>(*this).Teleport(call.Point("position", position));
}

Vector3 Actor::GetCurrentPosition() const {
  const Node& node = Call("Actor::GetCurrentPosition").Get<Node>(*this);
  return node.Position().Shown(node.GetTime());
}

Vector3 Actor::GetCurrentWorldPosition() const {
  const Node& node = Call("Actor::GetCurrentWorldPosition").Get<Node>(*this);
  const Internal::FrameTime time = node.GetTime();
  return node.GetShownWorldTransform().Apply((node.GetAnchorPoint() - AnchorPoint::CENTER) * node.Size().Shown(time));
}

void Actor::SetOrientation(const Quaternion& orientation) const {
  const Change call("Actor::SetOrientation");
  Node& node = call.Edit<Node>(*this);
  node.Measure(PropertyGroup::ORIENTATION, [&] { node.SetOrientation(call.Orientation("orientation", orientation)); });
}

void Actor::SetOrientation(Radian angle, const Vector3& axis) const {
  const Call call("Actor::SetOrientation");
  SetOrientation(Quaternion(Radian(call.Finite("angle", angle.radian)), call.Direction("axis", axis)));
}

Quaternion Actor::GetCurrentOrientation() const {
  const Node& node = Call("Actor::GetCurrentOrientation").Get<Node>(*this);
  return node.Orientation().Shown(node.GetTime());
}

void Actor::SetSize(const Vector3& size) const {
  const Change call("Actor::SetSize");
  Node& node = call.Edit<Node>(*this);
  node.Measure(PropertyGroup::SIZE, [&] { node.SetSize(call.InRange("size", size, 0, Limits::COORDINATE)); });
}

void Actor::SetSize(float width, float height) const { SetSize(Vector3(width, height, std::min(width, height))); }

Vector3 Actor::GetCurrentSize() const {
  const Node& node = Call("Actor::GetCurrentSize").Get<Node>(*this);
  return node.Size().Shown(node.GetTime());
}

void Actor::SetScale(const Vector3& scale) const {
  const Change call("Actor::SetScale");
  Node& node = call.Edit<Node>(*this);
  node.Measure(PropertyGroup::SCALE, [&] { node.SetScale(call.Within("scale", scale, Limits::SCALE)); });
}

Vector3 Actor::GetCurrentScale() const {
  const Node& node = Call("Actor::GetCurrentScale").Get<Node>(*this);
  return node.Scale().Shown(node.GetTime());
}

void Actor::SetParentOrigin(const Vector3& origin) const {
  const Change call("Actor::SetParentOrigin");
  call.Edit<Node>(*this).SetParentOrigin(call.Within("origin", origin, Limits::SCALE));
}

Vector3 Actor::GetCurrentParentOrigin() const {
  return Call("Actor::GetCurrentParentOrigin").Get<Node>(*this).GetParentOrigin();
}

void Actor::SetAnchorPoint(const Vector3& anchor) const {
  const Change call("Actor::SetAnchorPoint");
  call.Edit<Node>(*this).SetAnchorPoint(call.Within("anchor", anchor, Limits::SCALE));
}

Vector3 Actor::GetCurrentAnchorPoint() const {
  return Call("Actor::GetCurrentAnchorPoint").Get<Node>(*this).GetAnchorPoint();
}

Transform Actor::GetCurrentTransform() const {
  const Node& node = Call("Actor::GetCurrentTransform").Get<Node>(*this);
  return node.GetLocalTransform(node.GetTime());
}

Transform Actor::GetCurrentWorldTransform() const {
  const Node& node = Call("Actor::GetCurrentWorldTransform").Get<Node>(*this);
  return node.GetShownWorldTransform();
}

void Actor::SetColor(const Vector4& color) const {
  const Change call("Actor::SetColor");
  Node& node = call.Edit<Node>(*this);
  const Vector4 shares(call.Share("color.r", color.r), call.Share("color.g", color.g), call.Share("color.b", color.b),
                       call.Share("color.a", color.a));
  node.Measure(PropertyGroup::COLOR, [&] { node.Measure(PropertyGroup::ALPHA, [&] { node.SetColor(shares); }); });
}

Vector4 Actor::GetCurrentColor() const {
  const Node& node = Call("Actor::GetCurrentColor").Get<Node>(*this);
  return node.Color().Shown(node.GetTime());
}

void Actor::SetVisible(bool visible) const { Change("Actor::SetVisible").Edit<Node>(*this).SetVisible(visible); }

bool Actor::IsVisible() const { return Call("Actor::IsVisible").Get<Node>(*this).IsVisible(); }

void Actor::SetClipsChildren(bool clips) const {
  Change("Actor::SetClipsChildren").Edit<Node>(*this).SetClipsChildren(clips);
}

bool Actor::GetClipsChildren() const { return Call("Actor::GetClipsChildren").Get<Node>(*this).ClipsChildren(); }

void Actor::SetUserData(std::uint64_t data) const {
  Change("Actor::SetUserData").Edit<Node>(*this).UseExtras().userData = data;
}

std::uint64_t Actor::GetUserData() const {
  const Node::Extras* extras = Call("Actor::GetUserData").Get<Node>(*this).FindExtras();
  return extras != nullptr ? extras->userData : 0;
}

void Actor::SetLabel(const std::string& label) const {
  const Change call("Actor::SetLabel");
  Node& node = call.Edit<Node>(*this);
  if (label != GetLabel()) {
    node.EditExtras().label = label;
  }
}

const std::string& Actor::GetLabel() const {
  static const std::string none;
  const Node::Extras* extras = Call("Actor::GetLabel").Get<Node>(*this).FindExtras();
  return extras != nullptr ? extras->label : none;
}

MeshActor MeshActor::New(Mesh mesh) {
  const auto node = std::make_shared<Node>();
  node->SetSize(Call("MeshActor::New").Get<Internal::MeshData>(mesh, "mesh").extents.Size());
  node->EditExtras().mesh = std::move(mesh);
  return Internal::MakeHandle<MeshActor>(node);
}

MeshActor MeshActor::DownCast(const Actor& actor) {
  Node* node = Internal::Peek<Node>(actor);
  const bool hasMesh = node != nullptr && node->FindExtras() != nullptr && node->FindExtras()->mesh;
  return Internal::HandleTo<MeshActor>(hasMesh ? node : nullptr);
}

Mesh MeshActor::GetMesh() const {
  const Node::Extras* extras = Call("MeshActor::GetMesh").Get<Node>(*this).FindExtras();
  return extras != nullptr ? extras->mesh : Mesh();
}

std::vector<Vector3> MeshActor::GetCurrentVertices() const {
  const Node& node = Call("MeshActor::GetCurrentVertices").Get<Node>(*this);
  std::vector<Vector3> vertices = GetMesh().GetVertices();
  const auto& deformed = node.FindExtras()->deformed;
  std::ranges::transform(deformed, vertices.begin(),
                         [time = node.GetTime()](const auto& vertex) { return vertex.Shown(time); });
  return vertices;
}

}  // namespace DaliDynamics
