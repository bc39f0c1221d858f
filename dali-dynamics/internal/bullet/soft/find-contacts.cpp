#include <dali-dynamics/internal/bullet/joint.h>
#include <dali-dynamics/internal/bullet/soft/soft-contact.h>
#include <dali-dynamics/internal/bullet/soft/soft-solver.h>

namespace DaliDynamics::Internal {
namespace {

// Px. An impact can set a node moving within a step, so contacts are found this much farther ahead.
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
void MarkAnchors(const ContactSide& cloth, const ContactSide& holder, bool marked) {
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
float PredictSeparation(const Pair& pair, const SoftContact& contact) {
  const float closing = std::max(0.0F, contact.GetNormal().dot(pair.a->Expected() - pair.b->Expected()));
  return contact.GetSeparation() - closing - pair.a->rotationTravel - pair.b->rotationTravel;
}

}  // namespace

float SoftSolver::GetReach(const SoftBody& soft, float step) { return soft.fastestNode * step; }

void SoftSolver::AddContacts(const ContactSides& sides, bool ofA, std::uint32_t triangle, std::uint32_t otherPart) {
  const SoftBody& soft = *(ofA ? sides.a : sides.b).soft;
  const Fabric& fabric = soft.fabric;
  const ContactSide& other = ofA ? sides.b : sides.a;
  const auto measure = [&](const Patch& own, const Patch& theirs) {
    SoftContact contact(ofA ? own : theirs, ofA ? theirs : own);
    contact.Begin(sides);
    return contact;
  };
  const Patch part{{}, 0, otherPart};
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const Patch node = NodePatch(fabric.triangles[triangle].nodes[corner]);
    if (fabric.triangles[triangle].owns[corner] && other.soft != nullptr) {
      ForEachFace(other.soft->fabric, otherPart, [&](const Patch& face) { mContacts.push_back(measure(node, face)); });
    } else if (fabric.triangles[triangle].owns[corner] && !IsMarked(soft, node)) {
      mContacts.push_back(measure(node, part));
    }
  }
  if (other.soft != nullptr || other.body.geometry->IsEnclosure()) {
    return;
  }
  ForEachFace(fabric, triangle, [&](const Patch& face) {
    // Over a flat side of the part, the nodes' contacts are enough, and far cheaper.
    const btVector3 normal = measure(NodePatch(face.nodes[0]), part).GetNormal();
    if (!IsMarked(soft, face) &&
        std::any_of(face.nodes.begin() + 1, face.nodes.begin() + face.nodeCount, [&](std::uint32_t node) {
          return measure(NodePatch(node), part).GetNormal().distance2(normal) > 1e-8F;
        })) {
      mContacts.push_back(measure(face, part));
    }
  });
}

// A node that lies behind a face of another soft body is inside it only if no other face is nearer. Otherwise it is on
// the far side of a thin part, and pulling it through would knot the two together.
void SoftSolver::DropFalseRescues(const ContactSides& sides, std::size_t first, float reach) {
  const auto nearestOf = [&sides](const SoftContact& contact) -> float& {
    const auto [ofA, node] = contact.GetLoneNode();
    return (ofA ? sides.a : sides.b).soft->GetNode(node).m_area;
  };
  const auto depthOf = [](const SoftContact& contact) { return -contact.GetSeparation() - 2 * SKIN; };
  const std::span contacts = std::span(mContacts).subspan(first);
  for (const SoftContact& contact : contacts) {
    nearestOf(contact) = reach;
  }
  for (const SoftContact& contact : contacts) {
    nearestOf(contact) = std::min(nearestOf(contact), std::abs(depthOf(contact)));
  }
  EraseFrom(mContacts, first, [&](const SoftContact& contact) { return depthOf(contact) > nearestOf(contact); });
}

bool SoftSolver::Summarise(const SoftPair& softPair, const ContactSides& sides, Manifold& summary) const {
  const Pair& pair = *softPair.pair;
  // A sleeper is woken by the contact that will close first, which need not be the nearest.
  const bool looksAhead = pair.a->IsSleeping() || pair.b->IsSleeping();
  float best = UNBOUNDED;
  for (const SoftContact& contact : std::span(mContacts).subspan(softPair.first, softPair.count)) {
    const float ahead = looksAhead ? PredictSeparation(pair, contact) - contact.GetSeparation() : 0;
    if (const std::optional<ContactPoint> point = contact.FindNearest(sides, best - ahead)) {
      best = point->separation + ahead;
      summary.normal = FromBullet(contact.GetNormal());
      summary.separation = point->separation;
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
  const ContactSides sides{{a, a.FindSoft() != nullptr ? a : b}, {b, a.FindSoft() != nullptr ? a : b}, mScratch};
  SoftPair softPair{&pair, mContacts.size(), 0};
  const btVector3 motion = b.Expected() - a.Expected();
  const float reach = SPECULATIVE_DISTANCE + SOFT_SLACK + a.rotationTravel + b.rotationTravel;
  MarkAnchors(sides.a, sides.b, true);
  MarkAnchors(sides.b, sides.a, true);
  ForEachPartPair(*a.geometry, a.getWorldTransform(), *b.geometry, b.getWorldTransform(), motion, reach,
                  [&](std::uint32_t partA, std::uint32_t partB) {
                    const std::size_t known = mContacts.size();
                    if (sides.a.soft != nullptr) {
                      AddContacts(sides, true, partA, partB);
                    }
                    if (sides.b.soft != nullptr) {
                      AddContacts(sides, false, partB, partA);
                    }
                    EraseFrom(mContacts, known, [&](const SoftContact& contact) {
                      return contact.GetSeparation() > reach + motion.length();
                    });
                  });
  MarkAnchors(sides.a, sides.b, false);
  MarkAnchors(sides.b, sides.a, false);
  if (sides.a.soft != nullptr && sides.b.soft != nullptr) {
    DropFalseRescues(sides, softPair.first, reach);
  }
  softPair.count = mContacts.size() - softPair.first;
  float separation = UNBOUNDED;
  for (const SoftContact& contact : std::span(mContacts).subspan(softPair.first)) {
    separation = std::min(separation, contact.GetSeparation());
  }

  if (pair.touching) {
    pair.lastTouch = pair.GetTouch();
  }
  Manifold summary;
  const bool near = Summarise(softPair, sides, summary);
  // What has entered a one-way body from another side goes right through it.
  const bool oneWay = a.settings.oneWay != Vector3::ZERO || b.settings.oneWay != Vector3::ZERO;
  const bool entered = !pair.touching && (!near || summary.separation > separation + TOUCH_SEPARATION ||
                                          separation < -SPECULATIVE_DISTANCE);
  pair.passing = oneWay && separation <= TOUCH_SEPARATION && (pair.passing || entered);
  pair.separation = separation;
  pair.givenOverlap = 0;
  pair.Invalidate();
  if (near && !pair.passing) {
    pair.manifolds.Assign({&summary, 1});
    mPairs.push_back(softPair);
  } else {
    pair.manifolds.Assign({});
    EraseFrom(mContacts, softPair.first, [](const SoftContact& /*contact*/) { return true; });
  }
}

}  // namespace DaliDynamics::Internal
