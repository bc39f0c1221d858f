#include <LinearMath/btIDebugDraw.h>
#include <dali-dynamics/internal/bullet/persistent-manifolds.h>
#include <dali-dynamics/internal/bullet/typed-constraints.h>
#include <dali-dynamics/internal/bullet/world.h>
#include <dali-dynamics/internal/geometry/draw-shapes.h>

// The calls that a program makes on the btDiscreteDynamicsWorld that it was handed.
namespace DaliDynamics::Internal {

void World::HandOut() {
  broadphase.UpdateTrees();
  if (!watcher.IsWatchingAll()) {
    WriteGravity();
    watcher.WatchAll();
    PublishManifolds();
  }
}

void World::PublishManifolds() {
  changeLock.RunLocked([this] {
    for (const PairIndex pair : cache.GetPairs()) {
      Internal::PublishManifolds(pair, pairs, cache, dispatcher);
    }
  });
}

void World::ReadProgramChanges() {
  if (!watcher.IsWatchingAll() && (gContactStartedCallback != nullptr || gContactEndedCallback != nullptr)) {
    HandOut();  // these callbacks need Bullet's manifolds, which are published only after HandOut()
  }
  if (watcher.IsWatching()) {
    ReadWorldSettings();
    changeLock.listener.RunGuarded([this] { watcher.ReadAll(); });
  }
}

void World::ReadWorldSettings() {
  if (!settings.IsTuned()) {
    return;
  }
  if (const int usual = btContactSolverInfo().m_numIterations;
      std::exchange(getSolverInfo().m_numIterations, usual) != usual) {
    watcher.Refuse({"btContactSolverInfo::m_numIterations", NEEDS_STOCK_WORLD});
  }
  const bool hasCallback = dispatcher.getNearCallback() != btCollisionDispatcher::defaultNearCallback;
  if (std::exchange(pairs.hasNearCallback, hasCallback) != hasCallback) {
    for (const PairIndex pair : cache.GetPairs()) {
      editor.MarkChanged(pairs[pair].a);
    }
  }
}

// For a program that calls performDiscreteCollisionDetection() itself. Bullet's manifolds are updated to the bodies'
// present poses, while the engine's own contacts and events wait for the next tick.
void World::DetectCollisionsNow() {
  updateAabbs();
  if (changeLock.moment == ChangeLock::Moment::BETWEEN_TICKS) {
    editor.ApplyChanges();
  } else {
    editor.ApplyChangesWithinTick();
  }
  changeLock.RunLocked([this] {
    for (const PairIndex pair : cache.GetPairs()) {
      if (pairs[pair].algorithm == Algorithm::BULLETS) {
        dispatcher.getNearCallback()(cache.GetBulletPair(pair), dispatcher, getDispatchInfo());
      } else {
        PublishPresentManifold(pair, pairs, cache, dispatcher);
      }
    }
  });
}

void World::RemoveGuests() {
  cache.DropCallbacks();
  m_actions.clear();
  guests.RemoveAll();
}

int World::stepSimulation(btScalar /*seconds*/, int /*mostSteps*/, btScalar /*step*/) {
  Call("btDiscreteDynamicsWorld::stepSimulation").Refuse("the stage steps this world; call Stage::Update");
}

// Bullet's version would put a static body in group 2, and keep it from colliding with anything else in that group.
void World::addRigidBody(btRigidBody* body) {
  const CollisionFilter usual;
  addRigidBody(body, static_cast<int>(usual.group), static_cast<int>(usual.mask));
}

void World::addRigidBody(btRigidBody* body, int group, int mask) {
  guests.Add("btDiscreteDynamicsWorld::addRigidBody", body, group, mask);
  GiveGravity(*body);
  broadphase.UpdateTrees();
}

void World::removeRigidBody(btRigidBody* body) { guests.Remove("btDiscreteDynamicsWorld::removeRigidBody", body); }

void World::addCollisionObject(btCollisionObject* object, int group, int mask) {
  guests.Add("btDiscreteDynamicsWorld::addCollisionObject", object, group, mask);
  broadphase.UpdateTrees();
}

void World::removeCollisionObject(btCollisionObject* object) {
  guests.Remove("btDiscreteDynamicsWorld::removeCollisionObject", object);
}

void World::refreshBroadphaseProxy(btCollisionObject* object) {
  guests.Refresh("btCollisionWorld::refreshBroadphaseProxy", object);
}

void World::addConstraint(btTypedConstraint* constraint, bool apart) {
  guests.AddConstraint("btDiscreteDynamicsWorld::addConstraint", constraint, apart);
}

void World::removeConstraint(btTypedConstraint* constraint) {
  guests.RemoveConstraint("btDiscreteDynamicsWorld::removeConstraint", constraint);
}

// NOLINTBEGIN(bugprone-parent-virtual-call): ListingWorld overrides none of these
void World::addAction(btActionInterface* action) {
  constexpr const char* NAME = "btDiscreteDynamicsWorld::addAction";
  changeLock.RequireUnlocked(NAME);
  if (action == nullptr) {
    Call(NAME).Refuse("action is null; it must be set");
  }
  btDiscreteDynamicsWorld::addAction(action);
  changeLock.listener.OnFrameNeeded();
}

void World::removeAction(btActionInterface* action) {
  changeLock.RequireUnlocked("btDiscreteDynamicsWorld::removeAction");
  btDiscreteDynamicsWorld::removeAction(action);
}

void World::setGravity(const btVector3& gravity) {
  constexpr const char* NAME = "btDiscreteDynamicsWorld::setGravity";
  changeLock.RequireUnlocked(NAME);
  SetGravity(Call(NAME).Within("gravity", FromBullet(gravity), Limits::GRAVITY / settings.unit) * settings.unit);
  changeLock.listener.OnFrameNeeded();
}

void World::setConstraintSolver(btConstraintSolver* other) {
  constexpr const char* NAME = "btDiscreteDynamicsWorld::setConstraintSolver";
  changeLock.RequireUnlocked(NAME);
  if (settings.IsTuned()) {
    Call(NAME).Refuse("a tuned world keeps its solver; make the world with DynamicsWorldConfig::SetTuning(STOCK)");
  }
  if (other == nullptr) {
    Call(NAME).Refuse("solver is null; it must be set");
  }
  if (other != getConstraintSolver()) {
    btDiscreteDynamicsWorld::setConstraintSolver(other);
  }
}

void World::debugDrawObject(const btTransform& pose, const btCollisionShape* shape, const btVector3& color) {
  const auto* own = dynamic_cast<const PartShape*>(shape);
  if (own == nullptr) {
    btDiscreteDynamicsWorld::debugDrawObject(pose, shape, color);
    return;
  }
  Sketch sketch({}, false);
  DrawPart(sketch, own->part, pose, {});
  for (const DebugLine& line : sketch.lines) {
    getDebugDrawer()->drawLine(ToBullet(line.from), ToBullet(line.to), color);
  }
}

void World::debugDrawConstraint(btTypedConstraint* constraint) {
  const auto* own = dynamic_cast<const JointConstraint*>(constraint);
  if (own == nullptr) {
    btDiscreteDynamicsWorld::debugDrawConstraint(constraint);
  } else if ((getDebugDrawer()->getDebugMode() & btIDebugDraw::DBG_DrawConstraints) != 0) {
    const auto [frameA, frameB] = own->GetFrames();
    getDebugDrawer()->drawTransform(frameA, Sketch::MARK);
    getDebugDrawer()->drawTransform(frameB, Sketch::MARK);
  }
}
// NOLINTEND(bugprone-parent-virtual-call)

void World::serialize(btSerializer* /*serializer*/) {
  Call("btDiscreteDynamicsWorld::serialize")
      .Refuse("Bullet's file format has no place for this world's shapes and joints");
}

}  // namespace DaliDynamics::Internal
