#include <BulletCollision/BroadphaseCollision/btDispatcher.h>
#include <dali-dynamics/internal/bullet/narrowphase.h>
#include <dali-dynamics/internal/bullet/persistent-manifolds.h>
#include <dali-dynamics/internal/bullet/tuning.h>

namespace DaliDynamics::Internal {
namespace {

// Where a point lies on one of its two objects.
const btVector3& PositionOn(const btCollisionObject& object, const btPersistentManifold& manifold,
                            const btManifoldPoint& point) {
  return manifold.getBody0() == &object ? point.m_positionWorldOnA : point.m_positionWorldOnB;
}

void AddToManifolds(const ContactPoint& point, const Vector3& normal, bool planar, Manifolds& found) {
  Manifold* home = nullptr;
  for (Manifold& manifold : found) {
    if (manifold.normal.Dot(normal) < SAME_NORMAL) {
      continue;
    }
    // Merge duplicate points. They arise because triangles share edges, and because an extruded planar shape has each
    // point at both its front and its back.
    if (ContactPoint& twin = manifold.NearestTo(point); (twin.onB - point.onB).Length() < FLUSH_EDGE) {
      twin.force += point.force;
      return;
    }
    home = manifold.count < (planar ? 2 : 4) ? &manifold : home;
  }
  if (home == nullptr) {
    home = &found.emplace_back();
    home->normal = normal;
    home->separation = UNBOUNDED;
    home->partA = home->partB = Manifold::NO_PART;
  }
  home->points[home->count++] = point;
  home->separation = std::min(home->separation, point.separation);
}

// A point's share of its manifold's impulse. A bounce leaves no force behind, so the points then share equally.
float GetImpulse(const Manifold& manifold, const ContactPoint& point) {
  const float force = manifold.GetForce();
  return manifold.impulse * (force > 0 ? point.force / force : 1 / static_cast<float>(manifold.count));
}

// Stands in as the Bullet algorithm of a pair whose contacts our narrowphase finds. It only owns the pair's
// btPersistentManifolds.
class PublishedContacts final : public btCollisionAlgorithm {
 public:
  explicit PublishedContacts(btDispatcher& dispatcher) { m_dispatcher = &dispatcher; }
  PublishedContacts(const PublishedContacts&) = delete;
  PublishedContacts& operator=(const PublishedContacts&) = delete;
  ~PublishedContacts() override { KeepFirst(0); }

  // Returns manifold `number` with its points cleared, and creates it if needed.
  btPersistentManifold& Get(std::size_t number, const btCollisionObject& a, const btCollisionObject& b) {
    if (number == mManifolds.size()) {
      mManifolds.push_back(m_dispatcher->getNewManifold(&a, &b));
    }
    mManifolds[number]->setNumContacts(0);
    return *mManifolds[number];
  }
  // Call once the first `count` manifolds have their points. Releases the rest, for which Bullet calls
  // gContactEndedCallback, and calls gContactStartedCallback for the new ones.
  void KeepFirst(std::size_t count) {
    for (; mManifolds.size() > count; mManifolds.pop_back()) {
      m_dispatcher->releaseManifold(mManifolds.back());
    }
    for (std::size_t at = std::exchange(mStarted, count); at < count && gContactStartedCallback != nullptr; ++at) {
      gContactStartedCallback(mManifolds[at]);
    }
  }

  void getAllContactManifolds(btManifoldArray& manifolds) override {
    for (btPersistentManifold* manifold : mManifolds) {
      manifolds.push_back(manifold);
    }
  }
  // Does nothing: the manifolds are those of the last step, and only PublishManifolds() or PublishPresentManifold()
  // changes them.
  void processCollision(const btCollisionObjectWrapper* /*a*/, const btCollisionObjectWrapper* /*b*/,
                        const btDispatcherInfo& /*info*/, btManifoldResult* /*result*/) override {}
  btScalar calculateTimeOfImpact(btCollisionObject* /*a*/, btCollisionObject* /*b*/, const btDispatcherInfo& /*info*/,
                                 btManifoldResult* /*result*/) override {
    return 1;
  }

 private:
  boost::container::small_vector<btPersistentManifold*, 1> mManifolds;
  std::size_t mStarted = 0;
};

// `normal` points from A to B, which is the opposite of Bullet's convention.
void AddPoint(btPersistentManifold& manifold, const ContactParameters& parameters, const btVector3& onA,
              const Vector3& normal, float separation, float impulse) {
  const btVector3 onB = onA + ToBullet(normal) * separation;
  btManifoldPoint point(manifold.getBody0()->getWorldTransform().invXform(onA),
                        manifold.getBody1()->getWorldTransform().invXform(onB), -ToBullet(normal), separation);
  point.m_positionWorldOnA = onA;
  point.m_positionWorldOnB = onB;
  point.m_appliedImpulse = impulse;
  point.m_combinedFriction = parameters.friction;
  point.m_combinedRestitution = parameters.elasticity;
  manifold.addManifoldPoint(point, true);
}

// Null if the program has run one of Bullet's algorithms on the pair.
PublishedContacts* UsePublished(btBroadphasePair& pair, btDispatcher& dispatcher) {
  if (pair.m_algorithm == nullptr) {
    pair.m_algorithm =
        new (dispatcher.allocateCollisionAlgorithm(sizeof(PublishedContacts))) PublishedContacts(dispatcher);
  }
  return dynamic_cast<PublishedContacts*>(pair.m_algorithm);
}

void AddPoints(btPersistentManifold& manifold, const ContactParameters& parameters, const Manifold& own) {
  for (const ContactPoint& point : own.Points()) {
    // The offsets may date from the start of the step, so they are applied to a body that moves.
    const btVector3 onA =
        parameters.b.IsDynamic()
            ? parameters.b.object->getWorldTransform().getOrigin() + ToBullet(point.onB - own.normal * point.separation)
            : parameters.a.object->getWorldTransform().getOrigin() + ToBullet(point.onA);
    AddPoint(manifold, parameters, onA, own.normal, point.separation, GetImpulse(own, point));
  }
}

}  // namespace

std::optional<float> ReadManifolds(std::span<btPersistentManifold* const> manifolds, const Body& a,
                                   const btVector3& centreA, const btVector3& centreB, float impulseToForce,
                                   Manifolds& found) {
  const btCollisionObject& objectA = *a.object;
  const btVector3 axes = a.GetLinearFactor();
  float separation = 2 * SPECULATIVE_DISTANCE;  // beyond the distance at which Bullet drops a point
  found.clear();
  for (const btPersistentManifold* each : manifolds) {
    const btPersistentManifold& manifold = *each;
    const bool startsWithA = manifold.getBody0() == &objectA;
    const btCollisionObject& objectB = *(startsWithA ? manifold.getBody1() : manifold.getBody0());
    for (int at = 0; at < manifold.getNumContacts(); ++at) {
      const btManifoldPoint& point = manifold.getContactPoint(at);
      const btVector3 normal = point.m_normalWorldOnB * axes * (startsWithA ? -1.0F : 1.0F);
      if (!(normal.length2() > 0.25F)) {
        continue;
      }
      separation = std::min(separation, point.getDistance());
      AddToManifolds({FromBullet((PositionOn(objectA, manifold, point) - centreA) * axes),
                      FromBullet((PositionOn(objectB, manifold, point) - centreB) * axes), point.getDistance(),
                      point.getAppliedImpulse() * impulseToForce},
                     FromBullet(normal.normalized()), a.planar, found);
    }
    if (found.empty() && manifold.getNumContacts() > 0) {
      return std::nullopt;
    }
  }
  return separation;
}

void WriteImpulses(std::span<const Manifold> contacts, const Body& a,
                   std::span<btPersistentManifold* const> manifolds) {
  const auto forEachPoint = [manifolds](const auto& visit) {
    for (btPersistentManifold* manifold : manifolds) {
      for (int at = 0; at < manifold->getNumContacts(); ++at) {
        visit(*manifold, manifold->getContactPoint(at));
      }
    }
  };
  forEachPoint([](const btPersistentManifold& /*manifold*/, btManifoldPoint& point) { point.m_appliedImpulse = 0; });
  const btVector3 centre = a.GetCentre();
  for (const Manifold& own : contacts) {
    for (const ContactPoint& solved : own.Points()) {
      btManifoldPoint* nearest = nullptr;
      float least = UNBOUNDED;
      forEachPoint([&](const btPersistentManifold& manifold, btManifoldPoint& point) {
        const btVector3 arm = (PositionOn(*a.object, manifold, point) - centre) * a.GetLinearFactor();
        if (const float distance = arm.distance2(ToBullet(solved.onA)); distance < least) {
          least = distance;
          nearest = &point;
        }
      });
      if (nearest != nullptr) {
        nearest->m_appliedImpulse += GetImpulse(own, solved);
      }
    }
  }
}

void PublishManifolds(PairIndex index, const PairStore& pairs, PairCache& cache, btDispatcher& dispatcher) {
  const Pair& pair = pairs[index];
  btBroadphasePair& proxies = cache.GetBulletPair(index);
  if (pair.algorithm != Algorithm::OURS ||
      (proxies.m_algorithm == nullptr && !pair.HasContacts() && !pair.IsTouching())) {
    return;
  }
  PublishedContacts* published = UsePublished(proxies, dispatcher);
  if (published == nullptr) {
    return;
  }
  const ContactParameters parameters = pairs.GetParameters(index);
  const btCollisionObject& objectA = *parameters.a.object;
  const btCollisionObject& objectB = *parameters.b.object;
  std::size_t count = 0;
  if (!pair.HasContacts() && pair.IsTouching()) {
    const Touch touch = pairs.GetTouch(pair);
    AddPoint(published->Get(count++, objectA, objectB), parameters,
             ToBullet(touch.point) * parameters.a.GetLinearFactor(), touch.normal, std::min(pair.separation, 0.0F), 0);
  }
  for (const Manifold& own : pairs.ReadContacts(pair)) {
    if (!own.suppressed && (own.pushed || own.separation <= SPECULATIVE_DISTANCE)) {
      AddPoints(published->Get(count++, objectA, objectB), parameters, own);
    }
  }
  published->KeepFirst(count);
}

void PublishPresentManifold(PairIndex index, const PairStore& pairs, PairCache& cache, btDispatcher& dispatcher) {
  if (PublishedContacts* published = UsePublished(cache.GetBulletPair(index), dispatcher)) {
    const ContactParameters parameters = pairs.GetParameters(index);
    Manifold nearest;
    const bool near =
        MeasureSeparation(parameters.a, parameters.b, SPECULATIVE_DISTANCE, nearest) <= SPECULATIVE_DISTANCE;
    if (near) {
      AddPoints(published->Get(0, *parameters.a.object, *parameters.b.object), parameters, nearest);
    }
    published->KeepFirst(near ? 1 : 0);
  }
}

void WriteParameters(const ContactParameters& parameters, btPersistentManifold& manifold) {
  const bool firstIsA = manifold.getBody0() == parameters.a.object;
  const Body& first = firstIsA ? parameters.a : parameters.b;
  const Body& second = firstIsA ? parameters.b : parameters.a;
  const btVector3 carrying = ToBullet(GetCarryingVelocity(second, first)) * first.GetLinearFactor();
  for (int at = 0; at < manifold.getNumContacts(); ++at) {
    btManifoldPoint& point = manifold.getContactPoint(at);
    point.m_combinedFriction = parameters.friction;
    point.m_combinedRestitution = parameters.elasticity;
    if (carrying.isZero()) {
      continue;
    }
    const auto velocityOf = [&point](const Body& body) {
      return ToBullet(body.GetPointVelocity(FromBullet(point.m_positionWorldOnB - body.GetCentre())));
    };
    const auto across = [&normal = point.m_normalWorldOnB](const btVector3& way) {
      return way - normal * way.dot(normal);
    };
    // Bullet applies friction in one direction only, so point it along the slip relative to the moving surface.
    const btVector3 slip = across(velocityOf(first) - velocityOf(second) - carrying) * first.GetLinearFactor();
    point.m_lateralFrictionDir1 = UnitOr(slip, UnitOr(across(carrying), Zero()));
    point.m_contactMotion1 = carrying.dot(point.m_lateralFrictionDir1);
    point.m_contactPointFlags = point.m_lateralFrictionDir1.isZero() ? 0 : BT_CONTACT_FLAG_LATERAL_FRICTION_INITIALIZED;
  }
}

}  // namespace DaliDynamics::Internal
