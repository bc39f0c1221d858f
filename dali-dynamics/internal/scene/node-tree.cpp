#include <dali-dynamics/internal/common/prefetch.h>
#include <dali-dynamics/internal/scene/scene.h>

namespace DaliDynamics::Internal {

Node::~Node() {
  while (mAttachments) {
    Detach(*mAttachments);
  }
  if (!mFamily) {
    return;
  }
  // Each descendant that is destroyed with this node hands over its children first, so that destructors do not nest.
  std::vector<std::shared_ptr<Node>> orphans;
  const auto orphanChildren = [&orphans](const Node& parent) {
    for (auto& child : parent.mFamily->children.TakeAll()) {
      if (child) {
        child->mParent = nullptr;
        orphans.push_back(std::move(child));
      }
    }
  };
  orphanChildren(*this);
  while (!orphans.empty()) {
    const std::shared_ptr<Node> orphan = std::move(orphans.back());
    orphans.pop_back();
    if (orphan.use_count() > 1) {
      orphan->UpdateMembership();
    } else if (orphan->mFamily) {
      orphanChildren(*orphan);
    }
  }
}

StageContext* Node::GetContext() { return mScene; }

void Node::Add(Node& child) {
  if (child.mParent == this) {
    return;
  }
  child.MarkChanged();
  if (!mFamily) {
    mFamily = std::make_unique<Family>();
  }
  mFamily->children.Append(child.mParent != nullptr ? child.mParent->mFamily->children.Take(child) : Share(child));
  child.mParent = this;
  child.mPosition.StopBlending();
  child.mOrientation.StopBlending();
  child.UpdateMembership();
  child.MarkChanged();
}

void Node::Unparent() {
  Prefetch(this);
  if (mParent != nullptr) {
    Prefetch(mAttachments.get());
    MarkChanged();
    const std::shared_ptr<Node> self = mParent->mFamily->children.Take(*this);
    mParent = nullptr;
    UpdateMembership();
  }
}

void Node::RaiseToTop() {
  if (mParent != nullptr && mParent->mFamily->children.After(*this) != nullptr) {
    mParent->mFamily->children.Append(mParent->mFamily->children.Take(*this));
    MarkChanged();
  }
}

void Node::BecomeRoot(Scene* scene) {
  CountBody(-1);
  mScene = scene;
  CountBody(1);
  UpdateMembership();
}

void Node::UpdateMembership() {
  Walk([](Node& node) {
    const Node* parent = node.mParent;
    const bool isLayer = node.mScene != nullptr && &node.mScene->GetRootLayer() == &node;
    Scene* scene = parent != nullptr ? parent->mScene : (isLayer ? node.mScene : nullptr);
    const bool inSimulation = parent != nullptr && (parent->mInSimulation || parent->IsSimulationRoot());
    node.mDepth = parent != nullptr ? parent->mDepth + 1 : 0;
    if (node.mFamily) {
      node.mFamily->simulationTransform.reset();
    }
    if (scene == node.mScene && inSimulation == node.mInSimulation) {
      node.NotifyAttachments(NodeChange::TELEPORTED);
      return true;
    }
    if (scene != node.mScene) {
      (scene != nullptr ? scene : node.mScene)->NoteCrossing(node);
      if (node.mExtras) {
        node.mExtras->rates.Restart(node.GetBeat(), scene != nullptr ? scene->GetBeat() : StageBeat());
      }
    }
    node.CountBody(-1);
    node.mScene = scene;
    node.CountBody(1);
    node.mInSimulation = inSimulation;
    node.mPosition.StopBlending();
    node.mOrientation.StopBlending();
    node.mSize.StopBlending();
    node.mScale.StopBlending();
    node.mColor.StopBlending();
    if (node.mExtras) {
      node.mExtras->opacity.StopBlending();
      std::ranges::for_each(node.mExtras->properties, &Ticked<float>::StopBlending, &CustomProperty::value);
    }
    node.ForEachAttachment(std::mem_fn(&Attachment::OnMembershipChanged));
    return true;
  });
}

Node* Node::NextInSubtree(const Node& top, bool enter) const {
  if (enter && GetChildCount() > 0) {
    return mFamily->children.First();
  }
  for (const Node* node = this; node != &top; node = node->mParent) {
    if (Node* sibling = node->mParent->mFamily->children.After(*node)) {
      return sibling;
    }
  }
  return nullptr;
}

void Node::Attach(std::shared_ptr<Attachment> attachment) {
  // The list is sorted by kind, so that the order of notification does not depend on the order of attachment.
  std::shared_ptr<Attachment>* link = &mAttachments;
  while (*link && (*link)->mKind < attachment->mKind) {
    link = &(*link)->mNext;
  }
  CountBody(-1);
  attachment->mNode = this;
  attachment->mNext = std::move(*link);
  *link = std::move(attachment);
  CountBody(1);
  (*link)->OnMembershipChanged();
}

void Node::Detach(Attachment& attachment) {
  std::shared_ptr<Attachment>* link = &mAttachments;
  while (link->get() != &attachment) {
    link = &(*link)->mNext;
  }
  CountBody(-1);
  const std::shared_ptr<Attachment> detached = std::exchange(*link, std::move(attachment.mNext));
  CountBody(1);
  detached->mNode = nullptr;
  detached->OnMembershipChanged();
}

void Node::ListAttachments(std::vector<std::shared_ptr<Attachment>>& attachments) const {
  for (const auto* link = &mAttachments; *link; link = &(*link)->mNext) {
    attachments.push_back(*link);
  }
}

void Node::Announce(NodeChange change) {
  NotifyAttachments(change);
  AnnounceToDescendants(change == NodeChange::PLACED ? NodeChange::ADJUSTED : change);
}

void Node::AnnounceToDescendants(NodeChange change) {
  if (!mFamily || !mInSimulation) {
    return;
  }
  Walk([this, change](Node& node) {
    // Transforms are cached from the top down, and an attachment fills its ancestors' caches when it reads its pose. So
    // below an empty cache, no attachment has read its pose since it was last notified, and CARRIED skips that subtree.
    const bool wasKnown = node.mFamily && std::exchange(node.mFamily->simulationTransform, std::nullopt).has_value();
    if (&node != this) {
      node.NotifyAttachments(change);
    }
    return wasKnown || change != NodeChange::CARRIED;
  });
}

void Node::NotifyAttachments(NodeChange change) const {
  if (mInSimulation) {
    ForEachAttachment([change](Attachment& attachment) { attachment.OnNodeChanged(change); });
  }
}

void Node::CountBody(int change) const {
  if (const Attachment* body = FindAttachment(Attachment::Kind::BODY); mScene != nullptr && body != nullptr) {
    mScene->bodyCount += change;
    mScene->softBodyCount += body->IsSoftBody() ? change : 0;
  }
}

bool Node::IsSimulationRoot() const { return mScene != nullptr && &mScene->GetSimulationRoot() == this; }

}  // namespace DaliDynamics::Internal
