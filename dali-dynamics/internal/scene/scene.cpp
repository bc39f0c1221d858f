#include <dali-dynamics/internal/common/prefetch.h>
#include <dali-dynamics/internal/common/scratch.h>
#include <dali-dynamics/internal/common/serial.h>
#include <dali-dynamics/internal/scene/scene.h>

namespace DaliDynamics::Internal {
namespace {

// Each scene has its own range of frame numbers, so that an mChangedInFrame set by another scene never matches.
std::uint64_t FirstFrameNumber() { return NextSerial() << 36U; }

// Removed actors are destroyed when the list of changed actors drops them, long after they left the CPU cache. If the
// actor at index `dying` is about to be destroyed, the next actors probably are too, so this prefetches them.
void PrefetchIfDying(const std::vector<Actor>& actors, std::size_t dying) {
  constexpr std::size_t AHEAD = 4;
  if (dying + 2 * AHEAD < actors.size() && HandleAccess::Pointer(actors[dying]).use_count() == 1) {
    Prefetch(Peek<Node>(actors[dying + 2 * AHEAD]));
    if (const Attachment* body = Peek<Node>(actors[dying + AHEAD])->FindAttachment(Attachment::Kind::BODY)) {
      Prefetch(body);
    }
  }
}

}  // namespace

Scene::Scene() : mFrame(FirstFrameNumber()) {
  mRootLayer->SetAnchorPoint(AnchorPoint::TOP_LEFT);
  mRootLayer->SetColor(Color::TRANSPARENT);
  mRootLayer->BecomeRoot(this);
}

Scene::~Scene() {
  ForEachService([](StageService& service) { service.Shutdown(); });
  std::vector<std::shared_ptr<Attachment>> attachments;
  mRootLayer->ListAttachments(attachments);
  mRootLayer->BecomeRoot(nullptr);
  const std::vector<std::shared_ptr<Node>> departed = mDepartures.List();
  for (const auto& node : departed) {
    node->ListAttachments(attachments);
  }
  for (const auto& attachment : attachments) {
    attachment->OnStageDestroyed();
  }
}

void Scene::ChooseSimulationRoot(std::shared_ptr<Node> root) {
  if (root != mChosenRoot) {
    std::swap(mChosenRoot, root);
    mPathCache.clear();
    mRootLayer->UpdateMembership();
  }
}

Transform Scene::GetSimulationToStage(const FrameTime& time) const {
  const Node& root = GetSimulationRoot();
  Transform transform = root.GetWorldTransform(time);
  transform.position = transform.Apply(Vector3(root.Size().Shown(time).GetVectorXY() / -2));
  return transform;
}

void Scene::RequireBodyCapacity(const Call& call, std::size_t count) const {
  call.Integer("the number of bodies on the stage", static_cast<long long>(bodyCount) + static_cast<long long>(count),
               0, Limits::BODIES);
}

void Scene::RequireSoftBodiesAllowed(const Call& call, const std::string& cause) const {
  if (hasRigidWorld) {
    call.Refuse(cause + ", but the stage's world is RIGID; its type must be SOFT");
  }
}

void Scene::DeliverLastEvents() {
  ForEachService([](StageService& service) { service.DeliverLastEvents(); });
}

void Scene::MarkChanged(std::span<Node* const> unlisted) {
  mPathCache.clear();
  for (Node* node : unlisted) {
    ListChanged(*node);
  }
  if (!unlisted.empty()) {
    RequestFrame();
  }
}

void Scene::NoteCrossing(Node& node) {
  if (node.mScene == this) {
    mDepartures.Add(Share(node), node.mDeparture);
  } else {
    node.mDeparture.store(0, std::memory_order_relaxed);
  }
  if (std::exchange(node.mCrossedInFrame, GetFrameMark()) != GetFrameMark()) {
    node.mNewOnStage = node.mScene != this;
  }
}

void Scene::SweepTransientActors() {
  std::vector<Actor> dying;
  for (Actor& actor : mPendingChanges) {
    const Node& node = *Peek<Node>(actor);
    // A node that another stage has changed since has that stage's frame marks, which may equal ours.
    const bool cameInThisFrame =
        node.mChangedInFrame == mFrame && node.mNewOnStage && node.mCrossedInFrame == GetFrameMark();
    if (node.mScene == nullptr && cameInThisFrame && HandleAccess::Pointer(actor).use_count() == 1) {
      dying.push_back(std::exchange(actor, {}));
    }
  }
  std::erase(mPendingChanges, Actor());
  mSweepAt = 2 * mPendingChanges.size() + FEW_CHANGES;
}

bool Scene::PublishChanges() {
  const auto firstExpired = mChanged.begin() + static_cast<std::ptrdiff_t>(std::exchange(mRepeated, 0));
  mExpired.assign(std::make_move_iterator(firstExpired), std::make_move_iterator(mChanged.end()));
  mChanged.erase(firstExpired, mChanged.end());
  mChanged.insert(mChanged.end(), std::make_move_iterator(mPendingChanges.begin()),
                  std::make_move_iterator(mPendingChanges.end()));
  mPendingChanges.clear();
  // The next frame's list may differ in any number of actors. Reserving here saves that frame from allocating.
  mPendingChanges.reserve(mChanged.capacity());
  mExpired.reserve(mChanged.capacity());
  ++mFrame;
  mSweepAt = 2 * mChanged.size() + FEW_CHANGES;
  if (mTime.progress < 1) {
    for (const Actor& actor : mChanged) {
      Node& node = *Peek<Node>(actor);
      if (node.mScene == this && node.IsBlending(mTime)) {
        MarkChanged(node);
      }
    }
  }
  // This comes last, since a destroyed actor's slots may hold objects whose destructors change the stage.
  for (std::size_t i = 0; i < mExpired.size(); ++i) {
    PrefetchIfDying(mExpired, i);
    mExpired[i].Reset();
  }
  mDepartures.NoteDeaths(mExpired.size());
  mExpired.clear();
  for (std::vector<Actor>* list : {&mExpired, &mChanged, &mPendingChanges}) {
    if (IsWorthReleasing(list->capacity(), mChanged.size())) {
      list->shrink_to_fit();
    }
  }
  return mRepeated > 0 || !mPendingChanges.empty();
}

void Scene::ReleaseScratch() {
  if (IsWorthReleasing(mPendingChanges.capacity(), mPendingChanges.size())) {
    Release(mExpired);
    mPendingChanges.shrink_to_fit();
  }
}

}  // namespace DaliDynamics::Internal
