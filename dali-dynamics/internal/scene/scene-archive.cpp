#include <dali-dynamics/internal/scene/scene.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

namespace DaliDynamics::Internal {
namespace {

void SerializeExtras(StageArchive& archive, Node::Extras& extras) {
  archive.Count("userData", extras.userData);
  archive.Text("label", extras.label);
  archive.shapes.Serialize("mesh", extras.mesh);
  archive.Items("vertices", extras.deformed,
                [&](Ticked<Vector3>& vertex) { vertex.Serialize(archive, ITEM, Ranges::FINITE); });
  archive.Require(
      extras.deformed.empty() || (extras.mesh && extras.mesh.GetVertices().size() == extras.deformed.size()),
      "vertices", "are not those of its mesh");
  if (archive.isVersion1) {
    return;
  }
  extras.opacity.Serialize(archive, "opacity", Ranges::SHARE);
  archive.Number("angle", extras.angle, Ranges::POINT);
  archive.Groups("properties", extras.properties, [&](Node::CustomProperty& property) {
    archive.Text("name", property.name);
    property.value.Serialize(archive, "value", Ranges::POINT);
  });
  archive.Require(extras.properties.size() <= Limits::PROPERTIES, "properties", "are too many");
  archive.Warm([&] { extras.rates.Serialize(archive); });
}

}  // namespace

void Scene::Serialize(Archive& archive) {
  archive.Group("stage", [&] {
    double lead = std::max(mLead, 0.0);  // mLead is negative if a slot calls this while more ticks are due
    archive.Count("tick", mTime.tick);
    archive.Number("progress", mTime.progress, Ranges::SHARE);
    archive.Number("lead", lead, Ranges::UpTo(2 / Limits::MIN_TICK_RATE));
    archive.Flag("framesOnTicks", mFramesOnTicks);
    archive.Flag("reducedMotion", reducedMotion);
    archive.OptionalNumber("tickRate", ownTickRate, {Limits::MIN_TICK_RATE, Limits::TICK_RATE});
    mLead = archive.IsLoading() ? lead : mLead;
  });
  archive.Warm([&] {
    archive.Counts(mFramesRun, mFramesOwed, mTickOwed);
    archive.Plain(Ranges::SHARE, mFrameSeconds);
  });
}

void Node::Serialize(StageArchive& archive) {
  archive.Text("name", name);
  if (!archive.CopiesAll(mPosition, mOrientation, mSize, mScale, mColor, mParentOrigin, mAnchorPoint, mVisible,
                         mClipsChildren)) {
    mPosition.Serialize(archive, "position", Ranges::PLACE);
    mOrientation.Serialize(archive, "orientation", Ranges::UNIT);
    // A mesh may reach from -COORDINATE to COORDINATE, so its size may be twice that limit.
    mSize.Serialize(archive, "size", Ranges::UpTo(2.0 * Limits::COORDINATE));
    mScale.Serialize(archive, "scale", Ranges::SCALE);
    mColor.Serialize(archive, "color", Ranges::SHARE);
    archive.Number("parentOrigin", mParentOrigin, Ranges::SCALE);
    archive.Number("anchorPoint", mAnchorPoint, Ranges::SCALE);
    archive.Flag("visible", mVisible);
    archive.Flag("clipsChildren", mClipsChildren);
  }
  archive.Warm([&] { archive.Counts(mSetInBeat, mSetInARow); });
  const bool hasExtras = archive.Maybe("extras", mExtras != nullptr, [&] {
    if (!archive.Copies(UseExtras())) {
      SerializeExtras(archive, *mExtras);
    }
  });
  if (!archive.IsLoading()) {
    return;
  }
  if (!hasExtras) {
    mExtras.reset();
  }
  if (mFamily) {
    mFamily->simulationTransform.reset();
  }
  // Refill the parent's cached transform, since AnnounceToDescendants() does not send CARRIED below an empty cache.
  if (mInSimulation) {
    GetParentTransform();
  }
  MarkChanged();
}

}  // namespace DaliDynamics::Internal
