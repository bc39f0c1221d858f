#include <dali-dynamics/internal/bullet/joint.h>
#include <dali-dynamics/internal/bullet/soft/soft-contact.h>
#include <dali-dynamics/internal/bullet/soft/soft-solver.h>

namespace DaliDynamics::Internal {
namespace {

// Px. A blow can set a node moving within a step, so contacts are found this much farther ahead.
constexpr float SOFT_SLACK = 3;

Patch NodePatch(std::uint32_t node) { return {{node, 0, 0}, 1, 0}; }

// Visits what a triangle adds to the surface, beside its nodes: itself, or in a planar world its edges on the outline.
template <typename Visitor>
void ForEachFace(const Fabric& fabric, std::uint32_t index, const Visitor& visit) {
  const Fabric::Triangle& triangle = fabric.triangles[index];
  if (!fabric.planar) {
    visit(Patch{triangle.nodes, 3, index});
  }
  for (std::size_t corner = 0; corner < 3; ++corner) {
    if (triangle.rim[corner]) {
      visit(Patch{{triangle.nodes[corner], triangle.nodes[(corner + 1) % 3], 0}, 2, index});
    }
  }
}

// An anchor may lie inside its holder, and a contact there would fight it for ever. So its node is marked, for this
// pair.
void MarkAnchors(const Party& cloth, const Party& holder, bool marked) {
  if (cloth.soft == nullptr) {
    return;
  }
  for (const Joint* joint : cloth.body.joints) {
    for (const JointSettings::Anchor& anchor : joint->settings.anchors) {
      const std::uint32_t node = cloth.soft->fabric.nodeOf[anchor.vertex];
      if (&joint->a == &holder.body && node != Fabric::NO_NODE) {
        cloth.soft->GetNode(node).m_constrained = marked ? 1 : 0;
      }
    }
  }
}

bool IsMarked(const SoftBody& soft, const Patch& patch) {
  return std::any_of(patch.nodes.begin(), patch.nodes.begin() + patch.nodeCount,
                     [&soft](std::uint32_t node) { return soft.GetNode(node).m_constrained != 0; });
}

template <typename Test>
void EraseFrom(std::vector<SoftContact>& contacts, std::size_t first, const Test& test) {
  contacts.erase(std::remove_if(contacts.begin() + static_cast<std::ptrdiff_t>(first), contacts.end(), test),
                 contacts.end());
}

// How near the two may come in this step.
float PredictGap(const Pair& pair, const SoftContact& contact) {
  const float closing = std::max(0.0F, contact.GetNormal().dot(pair.a->Expected() - pair.b->Expected()));
  return contact.GetGap() - closing - pair.a->spinReach - pair.b->spinReach;
}

}  // namespace

float SoftSolver::GetReach(const SoftBody& soft, float step) { return soft.fastestNode * step; }

void SoftSolver::AddContacts(const Encounter& parties, bool ofA, std::uint32_t triangle, std::uint32_t otherPiece) {
  const SoftBody& soft = *(ofA ? parties.a : parties.b).soft;
  const Fabric& fabric = soft.fabric;
  const Party& other = ofA ? parties.b : parties.a;
  const auto measure = [&](const Patch& own, const Patch& theirs) {
    SoftContact contact(ofA ? own : theirs, ofA ? theirs : own);
    contact.Begin(parties);
    return contact;
  };
  const Patch piece{{}, 0, otherPiece};
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const Patch node = NodePatch(fabric.triangles[triangle].nodes[corner]);
    if (fabric.triangles[triangle].owns[corner] && other.soft != nullptr) {
      ForEachFace(other.soft->fabric, otherPiece, [&](const Patch& face) { mContacts.push_back(measure(node, face)); });
    } else if (fabric.triangles[triangle].owns[corner] && !IsMarked(soft, node)) {
      mContacts.push_back(measure(node, piece));
    }
  }
  if (other.soft != nullptr || other.body.geometry->IsEnclosure()) {
    return;
  }
  ForEachFace(fabric, triangle, [&](const Patch& face) {
    // Over a flat side of the piece, the nodes' contacts are enough, and far cheaper.
    const btVector3 normal = measure(NodePatch(face.nodes[0]), piece).GetNormal();
    if (!IsMarked(soft, face) &&
        std::any_of(face.nodes.begin() + 1, face.nodes.begin() + face.nodeCount, [&](std::uint32_t node) {
          return measure(NodePatch(node), piece).GetNormal().distance2(normal) > 1e-8F;
        })) {
      mContacts.push_back(measure(face, piece));
    }
  });
}

// A node that lies behind a face of another soft body is inside it only if no other face is nearer. Otherwise it is on
// the far side of a thin part, and pulling it through would knot the two together.
void SoftSolver::DropFalseRescues(const Encounter& parties, std::size_t first, float reach) {
  const auto nearestOf = [&parties](const SoftContact& contact) -> float& {
    const auto [ofA, node] = contact.GetLoneNode();
    return (ofA ? parties.a : parties.b).soft->GetNode(node).m_area;
  };
  const auto depthOf = [](const SoftContact& contact) { return -contact.GetGap() - 2 * SKIN; };
  const std::span contacts = std::span(mContacts).subspan(first);
  for (const SoftContact& contact : contacts) {
    nearestOf(contact) = reach;
  }
  for (const SoftContact& contact : contacts) {
    nearestOf(contact) = std::min(nearestOf(contact), std::abs(depthOf(contact)));
  }
  EraseFrom(mContacts, first, [&](const SoftContact& contact) { return depthOf(contact) > nearestOf(contact); });
}

bool SoftSolver::Summarise(const Meeting& meeting, const Encounter& parties, Manifold& summary) const {
  const Pair& pair = *meeting.pair;
  // A sleeper is woken by the contact that will close first, which need not be the nearest.
  const bool looksAhead = pair.a->IsSleeping() || pair.b->IsSleeping();
  float best = UNBOUNDED;
  for (const SoftContact& contact : std::span(mContacts).subspan(meeting.first, meeting.count)) {
    const float ahead = looksAhead ? PredictGap(pair, contact) - contact.GetGap() : 0;
    if (const std::optional<ContactPoint> point = contact.FindNearest(parties, best - ahead)) {
      best = point->gap + ahead;
      summary.normal = FromBullet(contact.GetNormal());
      summary.gap = point->gap;
      summary.points[0] = *point;
      summary.count = 1;
    }
  }
  return best < UNBOUNDED;
}

void SoftSolver::FindContacts(Pair& pair) {
  const Body& a = *pair.a;
  const Body& b = *pair.b;
  for (const Body* body : {&a, &b}) {
    if (SoftBody* soft = body->FindSoft()) {
      soft->Align(*body);
    }
  }
  const Encounter parties{{a, a.FindSoft() != nullptr ? a : b}, {b, a.FindSoft() != nullptr ? a : b}, mScratch};
  Meeting meeting{&pair, mContacts.size(), 0};
  const btVector3 motion = b.Expected() - a.Expected();
  const float reach = CONTACT_MARGIN + SOFT_SLACK + a.spinReach + b.spinReach;
  MarkAnchors(parties.a, parties.b, true);
  MarkAnchors(parties.b, parties.a, true);
  ForEachPiecePair(*a.geometry, a.getWorldTransform(), *b.geometry, b.getWorldTransform(), motion, reach,
                   [&](std::uint32_t pieceA, std::uint32_t pieceB) {
                     const std::size_t known = mContacts.size();
                     if (parties.a.soft != nullptr) {
                       AddContacts(parties, true, pieceA, pieceB);
                     }
                     if (parties.b.soft != nullptr) {
                       AddContacts(parties, false, pieceB, pieceA);
                     }
                     EraseFrom(mContacts, known,
                               [&](const SoftContact& contact) { return contact.GetGap() > reach + motion.length(); });
                   });
  MarkAnchors(parties.a, parties.b, false);
  MarkAnchors(parties.b, parties.a, false);
  if (parties.a.soft != nullptr && parties.b.soft != nullptr) {
    DropFalseRescues(parties, meeting.first, reach);
  }
  meeting.count = mContacts.size() - meeting.first;
  float gap = UNBOUNDED;
  for (const SoftContact& contact : std::span(mContacts).subspan(meeting.first)) {
    gap = std::min(gap, contact.GetGap());
  }

  if (pair.touching) {
    pair.lastTouch = pair.GetTouch();
  }
  Manifold summary;
  const bool near = Summarise(meeting, parties, summary);
  // What has entered a one-way body from another side goes right through it.
  const bool oneWay = a.settings.oneWay != Vector3::ZERO || b.settings.oneWay != Vector3::ZERO;
  const bool entered = !pair.touching && (!near || summary.gap > gap + TOUCH_GAP || gap < -CONTACT_MARGIN);
  pair.passing = oneWay && gap <= TOUCH_GAP && (pair.passing || entered);
  pair.gap = gap;
  pair.givenOverlap = 0;
  pair.Invalidate();
  if (near && !pair.passing) {
    pair.manifolds.Assign({&summary, 1});
    mMeetings.push_back(meeting);
  } else {
    pair.manifolds.Assign({});
    EraseFrom(mContacts, meeting.first, [](const SoftContact& /*contact*/) { return true; });
  }
}

}  // namespace DaliDynamics::Internal
