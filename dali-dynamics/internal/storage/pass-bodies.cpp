#include <dali-dynamics/internal/dynamics/dynamics-service.h>
#include <dali-dynamics/internal/storage/pass.h>

namespace DaliDynamics::Internal {

void Keeper::Pass::KeepBodies() {
  if (mWorld != nullptr) {
    if (mArchive.IsLoading()) {
      mWorld->kinematics.moving.Drain([](const KinematicPath&) {});
      mWorld->kinematics.mUnshown.Drain([](const KinematicPath&) {});
    }
    KeepBoundary();
  }
  mArchive.ForEach("bodies", mRoster.bodies, [this](const Roster::BodyEntry& entry) { KeepBody(*entry.body); });
  mScene.Use<DynamicsService>().mBodyIdsGiven = mLastId;  // one that joined meanwhile may have drawn another
  if (mArchive.IsReadingFile()) {
    std::unordered_set<BodyId> ids;
    for (const Roster::BodyEntry& entry : mRoster.bodies) {
      mArchive.Require(entry.body->id == BodyId::NONE || ids.insert(entry.body->id).second, "bodies", "share an id");
    }
  }
}

void Keeper::Pass::KeepBoundary() {
  Boundary& boundary = mWorld->boundary;
  boundary.mHalf = {};
  BoundarySettings& settings = boundary.mSettings;
  mArchive.Group("boundary", [&] {
    KeepActorLink("actor", boundary.mActor);
    mArchive.Require(!boundary.mActor || boundary.mBody, "actor", "has no walls");
    if (mArchive.IsReadingFile() && boundary.mBody && !boundary.mActor) {
      boundary.mActor = Actor::New();  // in the place of one that was off the stage
    }
    mArchive.Flag("left", settings.left);
    mArchive.Flag("right", settings.right);
    mArchive.Flag("top", settings.top);
    mArchive.Flag("bottom", settings.bottom);
    mArchive.Number("elasticity", settings.elasticity, Ranges::SHARE);
    mArchive.Number("friction", settings.friction, Ranges::SHARE);
    mArchive.Count("group", settings.collisionGroup);
    mArchive.Count("mask", settings.collisionMask);
    mArchive.Integer("index", settings.collisionGroupIndex, INT_MIN, INT_MAX);
    Keep(mArchive, "frame", boundary.mFrame);
    std::vector<Wall> walls(boundary.mWalls.begin(), boundary.mWalls.end());
    mArchive.Groups("walls", walls, [this](Wall& wall) {
      mArchive.Number("point", wall.point, Ranges::PLACE);
      mArchive.Direction("normal", wall.normal);
      mArchive.Require(wall.normal != Vector3::ZERO, "normal", "is missing");
    });
    mArchive.Require(walls.size() <= Boundary::Walls::static_capacity, "walls", "are more than four");
    boundary.mWalls.assign(walls.begin(), walls.end());
  });
}

void Keeper::Pass::KeepBody(BodyState& body) {
  bool simulated = body.IsInWorld();
  mArchive.Flag("simulated", simulated);
  if (mArchive.IsLoading()) {
    KeepMembership(body, simulated);
  }
  KeepId(body);
  Keep(mArchive, "settings", body.settings);
  mArchive.Count("userData", body.userData);
  mArchive.Number("density", body.density, Ranges::UpTo(Limits::DENSITY));
  KeepShapeChoice(body);
  mArchive.Flag("toldAsleep", body.reportedAsleep);
  mArchive.Flag("teleported", body.mTeleported);
  bool jumps = body.mTeleportedBeforeFrame == mScene.GetFrameMark() && !mScene.IsUpdating();
  mArchive.Flag("teleportedSinceFrame", jumps);
  if (mArchive.IsLoading()) {
    body.mTeleportedBeforeFrame = jumps ? mScene.GetFrameMark() : 0;
  }
  mArchive.Flag("placed", body.mPlaced);
  mArchive.Flag("movedInTick", body.mMovedInTick);
  mArchive.Flag("weightless", body.mWeightless);
  mArchive.Flag("setAside", body.mCollapsed);
  mArchive.Count("joinedAtTick", body.mJoinedAtTick);
  mArchive.Number("velocityOutside", body.mVelocity);
  mArchive.Number("spinOutside", body.mSpin);
  KeepBodyExtras(body);
  if (CharacterState* character = CharacterState::Of(body)) {
    mArchive.Group("character", [&] { KeepCharacter(*character); });
  } else if (body.StandsIn()) {
    mArchive.Require(GetMotion(body.settings) == Motion::STATIC, "settings", "are not those of walls");
  }
  if (simulated) {
    KeepGeometry(body);
  }
}

// A body is a member of the world before its first Sync() takes it into the engine. The walls are both or neither.
void Keeper::Pass::KeepMembership(BodyState& body, bool simulated) {
  const bool walls = body.GetNode() == nullptr;
  if (body.IsInWorld() && !simulated) {
    body.Leave();
    if (!walls) {
      body.Join(*mWorld, *body.GetNode());
    }
  } else if (walls && simulated && !body.IsInWorld()) {
    body.Join(*mWorld, *Peek<Node>(mWorld->boundary.mActor));
  }
  mArchive.Require(!simulated || body.GetWorld() != nullptr, "simulated", "is true outside the simulation");
}

void Keeper::Pass::KeepId(BodyState& body) {
  const auto& service = mScene.Use<DynamicsService>();
  BodyId id = body.GetWorld() != nullptr || service.HasGiven(body.mIdIssuer, body.id) ? body.id : BodyId::NONE;
  mArchive.Count("id", id, mLastId);
  mArchive.Copies(body.mIdIssuer);
  if (!mArchive.IsLoading()) {
    return;
  }
  mArchive.Require(id != BodyId::NONE || body.GetWorld() == nullptr, "id", "is missing");
  if (body.GetWorld() != nullptr && id != body.id) {
    mWorld->mBodies.Remove(body);
    body.id = id;
    mWorld->mBodies.Add(body);
  }
  body.id = id;
  if (id == BodyId::NONE || !service.HasGiven(body.mIdIssuer, id)) {
    body.mIdIssuer = id != BodyId::NONE ? service.GetSerial() : 0;
  }
}

void Keeper::Pass::KeepShapeChoice(BodyState& body) {
  ShapeChoice choice = body.GetShapeChoice();
  mArchive.Record("shape", choice, [&] {
    mShapes.Keep("given", choice.shape);
    if (choice.shape) {
      choice.type = choice.shape.GetType();
    } else {
      mShapes.KeepType("fitted", choice.type);
      mArchive.Require(IsDescribedByPrimitive(choice.type), "fitted", "needs points or parts");
    }
    mArchive.Number("cornerRadius", choice.cornerRadius, Ranges::LENGTH);
    mArchive.Flag("byType", choice.byType);
  });
  if (!mArchive.IsLoading()) {
    return;
  }
  const Call call("a body's shape");
  if (body.IsSoftBody()) {
    mArchive.Require(
        choice.type == DynamicsShape::MESH && Peek<ShapeData>(choice.shape)->elements <= Limits::SOFT_VERTICES, "shape",
        "is no mesh that a soft body can have");
  } else if (body.StandsIn() && choice.shape) {
    ChooseConvexShape(call, choice.shape);
  }
  body.SettingsState::SetShapeChoice(call, choice);
}

void Keeper::Pass::KeepBodyExtras(BodyState& body) {
  // Its slots and its joints stay, so extras that came later are emptied rather than dropped.
  const bool present = body.mExtras != nullptr;
  if (present && mArchive.IsLoading()) {
    BodyState::Extras& extras = *body.mExtras;
    mArchive.Discard(extras.contactModifier);
    extras.path.reset();
    extras.earlyImpulse = extras.earlyForce = {};
    extras.tilt = {};
  }
  mArchive.Maybe("extras", present, [&] {
    BodyState::Extras& extras = body.EditExtras();
    if (!mArchive.IsFile()) {
      mArchive.Maybe(ITEM, extras.contactModifier != nullptr, [&] { mArchive.Copies(extras.contactModifier); });
    } else if (extras.contactModifier) {
      Omit("the contact modifier of actor \"" + body.GetNode()->name + "\"");
    }
    mArchive.Optional("path", extras.path, [this](KinematicPath& path) {
      mArchive.Groups("waypoints", path.waypoints, [this](KinematicPath::Waypoint& waypoint) {
        mArchive.Number("time", waypoint.time);
        Serialize(mArchive, "pose", waypoint.pose);
      });
      Serialize(mArchive, "goal", path.goal);
      mArchive.Flag("awaitsFrame", path.awaitsFrame);
    });
    Keep(mArchive, "earlyImpulse", extras.earlyImpulse);
    Keep(mArchive, "earlyForce", extras.earlyForce);
    mArchive.Turn("tilt", extras.tilt);
    if (extras.soft) {
      Keep(mArchive, "soft", *extras.soft);
    }
  });
}

std::shared_ptr<const Geometry> Keeper::Pass::KeepRecipe(BodyState& body) {
  if (body.GetNode() == nullptr) {
    const Boundary::Walls& walls = mWorld->boundary.mWalls;
    return mArchive.IsLoading() ? std::make_shared<const Geometry>(std::span(walls.data(), walls.size())) : nullptr;
  }
  GeometryRecipe recipe = body.IsInWorld() ? body.GetGeometry().recipe : GeometryRecipe();
  mArchive.Group("simulatedShape", [&] {
    mShapes.Keep("given", recipe.shape);
    if (!recipe.shape) {
      mShapes.Keep("primitive", recipe.primitive);
    }
    mArchive.Number("scale", recipe.scale, Ranges::Within(Limits::SCALE * Limits::SCALE));
    mArchive.Require(!body.IsSoftBody() || recipe.shape == body.GetShapeChoice().shape, "given", "is not its mesh");
  });
  if (mArchive.IsLoading() && body.StandsIn() && recipe.shape) {
    ChooseConvexShape(Call("a character's shape"), recipe.shape);
  }
  return mArchive.IsLoading() ? body.MakeGeometry(recipe) : nullptr;
}

// This only has the engine hold the right body. Its motion comes later, since each of these calls may wake others.
void Keeper::Pass::KeepGeometry(BodyState& body) {
  Engine& engine = mWorld->engine;
  std::shared_ptr<const Geometry> geometry = body.IsInWorld() ? engine.ShareGeometry(body.mIndex) : nullptr;
  if (!mArchive.Copies(geometry)) {
    geometry = KeepRecipe(body);
  }
  if (mArchive.IsLoading()) {
    if (!body.IsInWorld()) {
      body.mIndex = engine.Add(body.id, body.mRole, body.settings, geometry, {});
      mWorld->owners.Add(body.mIndex, body);
    }
    if (&body.GetGeometry() != geometry.get()) {
      engine.Place(body.mIndex, body.GetBody().GetPose(), geometry);
    }
    if (body.GetBody().settings != body.settings) {
      engine.Configure(body.mIndex, body.settings);
    }
    engine.SetId(body.mIndex, body.id);
    engine.SetWeightless(body.mIndex, body.mWeightless);
  }
  if (SoftBody* soft = body.GetGeometry().soft) {
    mArchive.Group("fabric", [&] { KeepFabric(*soft); });
  }
}

// By the vertices of the mesh, since how those are merged into nodes is the engine's affair.
void Keeper::Pass::KeepFabric(SoftBody& soft) {
  mArchive.ForEach("vertices", soft.fabric.nodeOf, [&](std::uint32_t number) {
    if (number != Fabric::NO_NODE) {
      btSoftBody::Node& node = soft.GetNode(number);
      mArchive.Number("point", node.m_x, Ranges::PLACE);
      mArchive.Number("velocity", node.m_v);
      node.m_q = mArchive.IsLoading() ? node.m_x : node.m_q;
    }
  });
  Keep(mArchive, "axes", soft.mBasis);
  mArchive.Turn("fit", soft.mFit);
  mArchive.Warm([&] {
    mArchive.Number("deformationSpeed", soft.deformationSpeed, Ranges::NOT_NEGATIVE);
    for (btVector3& place : soft.mStillAt) {
      mArchive.Number("stillAt", place, Ranges::PLACE);
    }
  });
  if (mArchive.IsLoading()) {
    soft.UpdateParts();
  }
}

}  // namespace DaliDynamics::Internal
