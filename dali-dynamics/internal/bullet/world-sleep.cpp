#include <dali-dynamics/internal/bullet/world.h>

namespace DaliDynamics::Internal {
namespace {

constexpr float TIME_TO_SLEEP = 0.5F;
constexpr float SLEEPY_RIM_SPEED = 2;  // px/s

}  // namespace

void World::NoteStillness(Body& body, const btVector3& moved, const btVector3& turned, float step) {
  const BodySettings& own = body.settings;
  const float linear = own.linearSleepVelocity;
  const float angular = own.angularSleepVelocity.value_or(SLEEPY_RIM_SPEED / body.geometry->outerRadius);

  const bool still =
      own.sleepEnabled && body.getLinearVelocity().length2() <= linear * linear &&
      std::max(body.getAngularVelocity().length2(), turned.length2() / (step * step)) <= angular * angular;
  body.stillSteps = still ? body.stillSteps + 1 : 0;
  if (still && moved.length() > linear * step) {
    mSqueezed.push_back(&body);
  }
}

// Being squeezed out of an overlap moves a body without giving it speed, unless a wall has put it back.
void World::NoteSqueezedBodies() {
  for (Body* body : mSqueezed) {
    if (body->GetDisplacement().length() > body->settings.linearSleepVelocity * mStep) {
      body->stillSteps = 0;
    }
  }
  mSqueezed.clear();
}

void World::UpdateSleep() {
  if (!settings.sleepEnabled || mSleepSuspended || mMovers.empty()) {
    return;
  }
  const auto enough = static_cast<std::uint32_t>(std::lround(TIME_TO_SLEEP / mStep));
  if (std::none_of(mMovers.begin(), mMovers.end(), [enough](const Body* body) { return body->stillSteps >= enough; })) {
    return;
  }
  std::vector<std::uint32_t>& restless = mCounts;
  restless.assign(mMovers.size(), 0);
  const auto keepAwake = [&](const Body& a, const Body& b) {
    ++restless[mIslands.GetIsland(static_cast<std::size_t>((a.IsDynamic() ? a : b).getIslandTag()))];
  };
  for (const Body* body : mMovers) {
    if (body->stillSteps < enough && !body->lost) {
      keepAwake(*body, *body);
    }
  }
  const auto isMovingKinematic = [](const Body& body) { return body.awake && !body.IsDynamic(); };
  for (const Contact& contact : mFixedContacts) {
    if (contact.pair->touching && (isMovingKinematic(*contact.pair->a) || isMovingKinematic(*contact.pair->b))) {
      keepAwake(*contact.pair->a, *contact.pair->b);
    }
  }
  for (const Joint* joint : mJoints) {
    if (joint->HasRunningMotor() || isMovingKinematic(joint->a) || isMovingKinematic(joint->b)) {
      keepAwake(joint->a, joint->b);
    }
  }
  for (std::size_t place = 0; place < mMovers.size(); ++place) {
    if (restless[mIslands.GetIsland(place)] == 0) {
      PutToSleep(*mMovers[place]);
    }
  }
}

void World::PutToSleep(Body& body) {
  body.SetVelocity({}, {});
  body.clearForces();
  body.Acceleration().setZero();
  body.MarkStart();
  body.awake = body.ballistic = false;
  awake.Remove(body);
  sleepChanges.Add(body);
}

}  // namespace DaliDynamics::Internal
