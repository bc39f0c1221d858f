#include <dali-dynamics/internal/bullet/narrowphase.h>

#include <algorithm>

namespace DaliDynamics::Internal {
namespace {

// A piece that stands out by less than this counts as flush.
constexpr float FLUSH = 0.1F;

struct FixedContact {
  Pair* pair;
  Manifold* manifold;
  const Body* fixed;
  const Convex* piece;  // the fixed body's
  std::uint32_t ownPiece;
  btVector3 outward;
  float gap;

  // How far the piece reaches in a direction, from a point nearby.
  float Height(const btVector3& direction, const btVector3& origin) const {
    return PlacedConvex(*piece, Moved(fixed->getWorldTransform(), -origin)).Support(direction).dot(direction) +
           piece->radius;
  }
};

}  // namespace

void MuteSeams(Body& body) {
  boost::container::small_vector<FixedContact, 32> contacts;
  for (const auto [other, pair] : body.links) {
    const bool fixedIsA = other == pair->a;
    for (Manifold& manifold : other->IsDynamic() ? std::span<Manifold>() : pair->manifolds.All()) {
      const Convex& piece = other->geometry->pieces[fixedIsA ? manifold.pieceA : manifold.pieceB];
      manifold.muted = false;
      if (piece.kind != Convex::WALL) {
        contacts.push_back({pair, &manifold, other, &piece, fixedIsA ? manifold.pieceB : manifold.pieceA,
                            ToBullet(fixedIsA ? manifold.normal : -manifold.normal), manifold.gap});
      }
    }
  }
  const btVector3& origin = body.getWorldTransform().getOrigin();
  const auto covers = [&origin](const FixedContact& surface, const FixedContact& contact) {
    return !surface.manifold->muted && surface.ownPiece == contact.ownPiece &&
           surface.outward.dot(contact.outward) < 0.999999F &&
           surface.fixed->Expected().distance2(contact.fixed->Expected()) < FLUSH * FLUSH &&
           contact.Height(surface.outward, origin) <= surface.Height(surface.outward, origin) + FLUSH;
  };
  for (const FixedContact& contact : contacts) {
    // Two pieces that each lie beneath the other's surface are the same surface, and both carry the body.
    const auto hides = [&](const FixedContact& surface) {
      return covers(surface, contact) && !covers(contact, surface);
    };
    if (std::any_of(contacts.begin(), contacts.end(), hides)) {
      contact.manifold->muted = true;
      contact.pair->Invalidate();
    }
  }
}

}  // namespace DaliDynamics::Internal
