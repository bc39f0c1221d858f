#include <dali-dynamics/internal/common/sort.h>
#include <dali-dynamics/internal/dynamics/world-state.h>
#include <dali-dynamics/internal/solver/tuning.h>

namespace DaliDynamics::Internal {

void WorldState::BeginFrame(float seconds) {
  Flush();
  if (seconds > 0) {
    engine.BeginFrame();
    const double end = static_cast<double>(mTickCount) * GetTickSeconds() - mScene->GetLead();
    kinematics.BeginFrame(end - seconds, end);
  }
}

void WorldState::ApplyChanges() {
  while (IsOpen()) {
    Flush();
    engine.ReadProgramChanges();
    if (engine.FollowWalls()) {
      WritePoses({});
    }
    engine.ApplyChanges();
    if (!contacts.HasInterruptions()) {
      return;
    }
    contacts.EmitInterruptions(*mScene, Handle());
  }
}

void WorldState::BeginTick() {
  mTicking = true;
  ApplyChanges();
  if (IsOpen() && !signalTick.Empty()) {
    mScene->Guard([this] { signalTick.Emit(Handle(), static_cast<float>(GetTickSeconds())); });
  }
}

double WorldState::GetPathTime(std::uint64_t tick) const {
  // A tick that ends after the frame cannot know where user code will have moved a kinematic body by then. So paths run
  // one tick late, unless frames end exactly on ticks.
  return static_cast<double>(tick - (mScene->AreFramesOnTicks() ? 0 : 1)) * GetTickSeconds();
}

void WorldState::Simulate() {
  ApplyChanges();
  if (!IsOpen()) {
    return;
  }
  if (!boundary.HasBody() && !engine.GetAwakeBodies().empty()) {
    mScene->Guard([this] { boundary.RequireSize(); });
  }
  ++mTickCount;
  kinematics.AimAt(GetPathTime(mTickCount));
  engine.Tick(static_cast<float>(GetTickSeconds()));

  engine.GetStopwatch().Lap();
  WritePoses(engine.GetLostBodies());
  contacts.Gather(engine);
  engine.UpdateSleep();
  notices.Gather(engine, owners, jointOwners);
  mSceneSeconds = engine.GetStopwatch().Lap();
}

void WorldState::NoteCarried(BodyState& body) {
  if (!mWritingPoses) {
    // Something else moved its parent, such as a character.
    body.OnNodeChanged(NodeChange::ADJUSTED);
  } else if (!std::exchange(body.carried, true)) {
    mCarried.push_back(&body);
  }
}

void WorldState::WriteLonePoses(std::span<const AwakeBody> bodies, PoseLists& lists) const {
  for (std::size_t at = 0; at < bodies.size(); ++at) {
    // Each actor is reached through two pointers. Prefetching in two stages keeps their cache misses from adding up.
    if (at + 2 * PREFETCH_AHEAD < bodies.size()) {
      if (const BodyState* later = owners.Find(bodies[at + 2 * PREFETCH_AHEAD].index)) {
        later->PrefetchLinks();
      }
      if (const BodyState* soon = owners.Find(bodies[at + PREFETCH_AHEAD].index)) {
        Prefetch<Node, Node::POSE_BYTES>(soon->GetActor());
      }
    }
    const AwakeBody& awake = bodies[at];
    const BodyState* owner = awake.dynamic ? owners.Find(awake.index) : nullptr;
    if (owner == nullptr) {
      continue;
    }
    if (!owner->MovesAlone()) {
      lists.others.push_back(awake.index);
      continue;
    }
    const auto [centre, orientation] = awake.body->GetPose();
    if (owner->GetActor()->SetSimulatedPoseConcurrently(centre, owner->GetActorOrientation(orientation))) {
      lists.unlisted.push_back(owner->GetActor());
    }
  }
}

void WorldState::WritePoses(std::span<const BodyIndex> lost) {
  mWritingPoses = true;
  const std::span<const AwakeBody> awake = engine.GetMotions().Awake();
  ClearWithRoom(mPoses.unlisted, awake.size());
  ClearWithRoom(mPoses.others, awake.size());
  mPoseGatherer.Run(engine.GetWorkers(), awake.size(), LEAST_BODIES_IN_A_CHUNK, mPoses,
                    [&](const Chunk& chunk, PoseLists& lists) { WriteLonePoses(chunk.From(awake), lists); });
  mScene->MarkChanged(mPoses.unlisted);
  for (const BodyIndex body : mPoses.others) {
    owners[body].WritePose();
  }
  for (const BodyIndex body : lost) {
    owners[body].WritePose();
  }
  // A dynamic body moves independently of its ancestors. So when an ancestor has moved, the body's pose relative to its
  // parent is computed again, from the top of the tree down.
  for (std::size_t done = 0; done < mCarried.size();) {
    const std::size_t end = mCarried.size();
    Sort(std::span(mCarried).subspan(done), {},
         [](const BodyState* body) { return std::pair(body->GetActor()->GetDepth(), body->id); });
    for (; done < end; ++done) {
      mCarried[done]->carried = false;
      mCarried[done]->WritePose();
    }
  }
  mCarried.clear();
  mWritingPoses = false;
}

void WorldState::Emit(StageContext& stage) {
  engine.GetStopwatch().Lap();
  const DynamicsWorld handle = Handle();
  contacts.Emit(stage, handle);
  notices.Emit(stage, handle);
  mSignalSeconds = engine.GetStopwatch().Lap();
}

void WorldState::EndFrame() {
  Flush();
  mTicking = false;
  engine.EndFrame();
  if (engine.ReleaseScratchIfCalm()) {
    contacts.ReleaseScratch();
    notices.ReleaseScratch();
    mDirty.ReleaseScratch();
    mPoses = {};
    mPoseGatherer = {};
  }
}

bool WorldState::NeedsFrames() const {
  return engine.NeedsTicks() || !mDirty.Empty() || !kinematics.moving.Empty() || contacts.HasInterruptions();
}

}  // namespace DaliDynamics::Internal
