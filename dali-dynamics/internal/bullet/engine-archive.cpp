#include <dali-dynamics/internal/bullet/world.h>
#include <dali-dynamics/internal/common/sort.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// Rebuilds the state that is derived from the loaded values, and Bullet's copies of them. The broadphase trees are not
// saved, which is safe because no result takes its order from them.
void FinishLoading(World& world, bool warm) {
  world.kinematics.FinishLoading();
  world.sleep.FinishLoading();
  world.joints.needsPlan = true;
  std::vector<BodyIndex> guests;
  for (Body& body : world.motions->GetBodies()) {
    if (body.IsJointed()) {
      Sort(body.extras->joints, {}, [&world](JointIndex joint) { return world.joints[joint].serial; });
      world.joints.serialsGiven = std::max(world.joints.serialsGiven, world.joints[body.GetJoints().back()].serial + 1);
    }
    if (body.role == Role::GUEST) {
      guests.push_back(body.index);
    } else if (body.role != Role::GROUND) {
      if (!warm) {
        world.broadphase.CoverInPlace(body);
        world.editor.MarkChanged(body.index);
      }
      world.broadphase.Move(body.index);
      world.broadphase.Reclassify(body.index);
      world.bodies.WriteBack(body);
    }
  }
  // Guests are not loaded, so they stay as they are, among bodies that may have moved.
  for (const BodyIndex guest : guests) {
    world.editor.MarkChanged(guest);
  }
  world.sleep.Wake(guests);
}

}  // namespace

void Engine::RemovePairs() { mWorld->cache.RemoveAll(); }

void Engine::SetId(BodyIndex body, BodyId id) { mWorld->bodies[body].id = id; }

void Engine::SerializeJoint(Archive& archive, JointIndex joint) {
  JointRecord& record = mWorld->joints[joint];
  if (!archive.Copies(record.joint)) {
    record.joint.Serialize(archive);
  }
  archive.Warm([&] { archive.Counts(record.serial); });
}

void Engine::SerializeSettings(Archive& archive) {
  WorldSettings& settings = mWorld->settings;
  const Vector3 gravity = settings.gravity;
  archive.Number("gravity", settings.gravity, Ranges::Within(Limits::GRAVITY));
  archive.Number("gravityTolerance", settings.gravityTolerance, Ranges::UpTo(Limits::GRAVITY));
  mWorld->sleep.SerializeGravity(archive);
  archive.Number("settleTime", settings.settleTime, Ranges::NOT_NEGATIVE);
  mWorld->sleep.SerializeSuspension(archive);
  if (settings.gravity != gravity) {
    mWorld->AdoptGravity();
    mWorld->WriteGravity();
  }
}

void Engine::SerializeMotions(Archive& archive, const BodyFinder& find, std::uint64_t tick) {
  BodyArchive bodies(archive, mMotions, find);
  if (!archive.IsLoading()) {
    mWorld->islands.Renumber();
  }
  mWorld->bodies.Serialize(bodies);
  if (archive.IsLoading()) {
    mWorld->clock.tick = static_cast<std::uint32_t>(tick);
    mWorld->islands.AdoptNumbers();
  }
}

void Engine::SerializeContacts(Archive& archive, const BodyFinder& find, BodyIndex boundary) {
  World& world = *mWorld;
  BodyArchive bodies(archive, mMotions, find);
  std::vector<PairIndex> outdated;
  world.editor.Serialize(bodies, boundary);
  world.cache.Serialize(bodies, outdated);
  world.loads.Serialize(bodies, world.bodies);
  world.watcher.Serialize(bodies);
  archive.Warm([&] { world.soft.Serialize(archive); });
  if (!archive.IsLoading()) {
    return;
  }
  // A pair may be out of date only if one of its bodies is marked as changed. The next tick then updates the pair
  // before it steps.
  for (const PairIndex index : outdated) {
    if (const Pair& pair = world.pairs[index]; !world.editor.IsChanged(pair.a) && !world.editor.IsChanged(pair.b)) {
      world.editor.MarkChanged(pair.a);
    }
  }
  FinishLoading(world, archive.HasWarm());
}

std::size_t Engine::CountGuests() const {
  return static_cast<std::size_t>(std::ranges::count(GetBodies(), Role::GUEST, &Body::role)) +
         mWorld->joints.guestCount;
}

bool Engine::HasProgramCode() const { return mWorld->RunsProgramCode() || !mWorld->cache.UsesDefaultFilter(); }

}  // namespace DaliDynamics::Internal
