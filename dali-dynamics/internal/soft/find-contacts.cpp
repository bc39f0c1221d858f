#include <dali-dynamics/internal/soft/soft-contact.h>
#include <dali-dynamics/internal/soft/soft-solver.h>

namespace DaliDynamics::Internal {
namespace {

Patch NodePatch(std::uint32_t node) { return {{node, 0, 0}, 1, 0}; }

// Visits the faces that a triangle contributes to the surface: the triangle itself, or in a planar world those of its
// edges that are on the outline.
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

// An anchor may lie inside the body that holds it, where a contact would fight the anchor for ever. So anchored nodes
// are marked while this pair's contacts are found, and get none.
void MarkAnchors(const ContactSides& sides, std::span<const JointSettings::Anchor> anchors, bool marked) {
  SoftBody& cloth = *(sides.a.soft != nullptr ? sides.a : sides.b).soft;
  for (const JointSettings::Anchor& anchor : anchors) {
    if (const std::uint32_t node = cloth.fabric.nodeOf[anchor.vertex]; node != Fabric::NO_NODE) {
      cloth.GetNode(node).m_constrained = marked ? 1 : 0;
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

// The smallest separation that the contact may reach in this step.
float PredictSeparation(const ExpectedPath& a, const ExpectedPath& b, const SoftContact& contact) {
  const float closing = std::max(0.0F, contact.GetNormal().dot(a.motion - b.motion));
  return contact.GetSeparation() - closing - a.rotationTravel - b.rotationTravel;
}

}  // namespace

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
    // If all the face's nodes have the same normal, they lie over a flat side of the part. Their contacts are then
    // enough, and far cheaper than the face's.
    const btVector3 normal = measure(NodePatch(face.nodes[0]), part).GetNormal();
    if (!IsMarked(soft, face) &&
        std::any_of(face.nodes.begin() + 1, face.nodes.begin() + face.nodeCount, [&](std::uint32_t node) {
          return measure(NodePatch(node), part).GetNormal().distance2(normal) > 1e-8F;
        })) {
      mContacts.push_back(measure(face, part));
    }
  });
}

// A node that lies behind a face of another soft body is inside that body only if no other face is nearer. Otherwise
// the node is on the far side of a thin part, and the contact is dropped: pulling the node through would knot the two
// bodies together.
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

bool SoftSolver::Summarise(const ContactRun& run, const ContactSides& sides, Manifold& summary) {
  const Body& a = sides.a.body;
  const Body& b = sides.b.body;
  // A sleeping body is woken by the contact that will close first, which need not be the nearest.
  const bool looksAhead = a.IsSleeping() || b.IsSleeping();
  const ExpectedPath pathA = mMotions.GetExpectedPath(a);
  const ExpectedPath pathB = mMotions.GetExpectedPath(b);
  float best = UNBOUNDED;
  for (const SoftContact& contact : ContactsOf(run)) {
    const float ahead = looksAhead ? PredictSeparation(pathA, pathB, contact) - contact.GetSeparation() : 0;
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

SoftSolver::Found SoftSolver::FindContacts(const Body& a, const Body& b,
                                           std::span<const JointSettings::Anchor> anchors) {
  for (const Body* body : {&a, &b}) {
    if (SoftBody* soft = body->FindSoft()) {
      soft->Align(*body);
    }
  }
  const ContactSides sides{{a, a.FindSoft() != nullptr ? a : b}, {b, a.FindSoft() != nullptr ? a : b}, mScratch};
  Found found;
  found.run.first = mContacts.size();
  const ExpectedPath pathA = mMotions.GetExpectedPath(a);
  const ExpectedPath pathB = mMotions.GetExpectedPath(b);
  const btVector3 motion = pathB.motion - pathA.motion;
  // A hard impact pulls cloth in from as far around as the dent is deep, so the search must reach that far.
  const float drawnIn = std::max(0.0F, motion.length() - DEEPEST_DENT);
  const float reach =
      SPECULATIVE_DISTANCE + SOFT_SPECULATIVE_DISTANCE + pathA.rotationTravel + pathB.rotationTravel + drawnIn;
  MarkAnchors(sides, anchors, true);
  ForEachPartPair(*a.geometry, pathA.transform, *b.geometry, pathB.transform, motion, reach,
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
  MarkAnchors(sides, anchors, false);
  if (sides.a.soft != nullptr && sides.b.soft != nullptr) {
    DropFalseRescues(sides, found.run.first, reach);
  }
  found.run.count = mContacts.size() - found.run.first;

  for (const SoftContact& contact : ContactsOf(found.run)) {
    found.separation = std::min(found.separation, contact.GetSeparation());
  }

  if (Manifold summary; Summarise(found.run, sides, summary)) {
    found.summary = summary;
  }
  return found;
}

}  // namespace DaliDynamics::Internal
