#include <dali-dynamics/internal/character/character-service.h>
#include <dali-dynamics/internal/storage/pass.h>

namespace DaliDynamics::Internal {
namespace {

void KeepKey(Archive& archive, CharacterContactKey& key) {
  archive.Count("body", key.body);
  archive.Count("character", key.character);
  archive.Count("subShape", key.subShape);
}

void KeepTraits(Archive& archive, CharacterSettings& traits) {
  archive.Record("settings", traits, [&] {
    archive.Direction("up", traits.up);
    archive.Require(traits.up != Vector3::ZERO, "up", "is missing");
    archive.Number("maxSlope", traits.maxSlopeDegrees, Ranges::UpTo(90));
    archive.OptionalNumber("stepHeight", traits.stepHeight, Ranges::LENGTH);
    archive.OptionalNumber("stickDistance", traits.stickDistance, Ranges::LENGTH);
    archive.Number("mass", traits.mass, Ranges::UpTo(Limits::MASS));
    archive.Number("strength", traits.strength, Ranges::FORCE);
    archive.Number("gravityScale", traits.gravityScale, Ranges::SCALE);
    archive.Number("coyoteTime", traits.coyoteTime, Ranges::UpTo(Limits::GRACE_TIME));
    archive.Number("jumpBufferTime", traits.jumpBufferTime, Ranges::UpTo(Limits::GRACE_TIME));
    archive.Number("knockBackTime", traits.knockBackTime, Ranges::UpTo(Limits::GRACE_TIME));
  });
}

void KeepGround(Archive& archive, Ground& ground) {
  archive.Record("ground", ground, [&] {
    archive.Choice("state", ground.state, {"onGround", "onSteepGround", "notSupported", "inAir"});
    archive.Count("body", ground.body);
    archive.Count("part", ground.part);
    archive.Number("point", ground.point, Ranges::PLACE);
    archive.Number("normal", ground.normal, Ranges::UNIT);
    archive.Number("velocity", ground.velocity);
  });
}

}  // namespace

void Keeper::Pass::KeepGait(Gait& gait) {
  mArchive.Number("walk", gait.walk, Ranges::SPEED);
  mArchive.Number("flight", gait.mFlight);
  mArchive.Number("knock", gait.mKnock);
  mArchive.Optional("jump", gait.mJump, [this](Gait::PendingJump& jump) {
    mArchive.Number("speed", jump.speed, Ranges::UpTo(Limits::SPEED));
    mArchive.Number("secondsLeft", jump.secondsLeft);
  });
  mArchive.Number("coyoteLeft", gait.mCoyoteLeft);
  mArchive.Flag("jumping", gait.mJumping);
  mArchive.Flag("launched", gait.mLaunched);
}

void Keeper::Pass::KeepCharacter(CharacterState& character) {
  mArchive.Require(character.settings.kinematic, "settings", "are those of a body that is not kinematic");
  KeepTraits(mArchive, character.traits);
  mArchive.Flag("driven", character.mDriven);
  mArchive.Group("gait", [&] { KeepGait(character.gait); });
  mArchive.Number("velocity", character.mVelocity);
  mArchive.Number("actualVelocity", character.actualVelocity);
  KeepGround(mArchive, character.mGround);
  mArchive.Count("loadedBody", character.mLoad.mBody);
  mArchive.Number("loadedWith", character.mLoad.mWeight);
  mArchive.Optional("drop", character.mDrop, [this](Drop& drop) {
    KeepKey(mArchive, drop.key);
    mArchive.Number("point", drop.point, Ranges::PLACE);
    mArchive.Number("normal", drop.normal, Ranges::UNIT);
  });
  mArchive.Groups("contacts", character.mContacts, [this](CharacterContact& contact) {
    KeepKey(mArchive, contact.key);
    mArchive.Number("position", contact.position, Ranges::PLACE);
    mArchive.Number("normal", contact.normal, Ranges::UNIT);
    mArchive.Number("velocity", contact.velocity);
    mArchive.Number("distance", contact.distance);
    mArchive.Count("userData", contact.userData);
    mArchive.Flag("sensor", contact.isSensor);
  });
  mArchive.Require(std::ranges::is_sorted(character.mContacts, {}, &CharacterContact::key), "contacts",
                   "are out of order");
  Keep(mArchive, "passed", character.mPassed);
  mArchive.Number("stillSeconds", character.stillSeconds, Ranges::NOT_NEGATIVE);
  mArchive.Number("secondsAhead", character.mSecondsAhead);
  mArchive.Count("updatedAtTick", character.updatedAtTick);
  mArchive.Integer("outdatedFrames", character.outdatedFrames, 0, 1);
  mArchive.Flag("displaced", character.mDisplaced);
  mArchive.Flag("lost", character.mLost);
}

void Keeper::Pass::KeepCharacterService() {
  auto& service = mScene.Use<CharacterService>();
  const auto keepList = [this](Key key, auto& list) {
    std::vector<std::weak_ptr<CharacterState>> characters;
    list.ForEach([&characters](CharacterState& character) { characters.emplace_back(Share(character)); });
    mArchive.Links(key, characters);
    if (mArchive.IsLoading()) {
      list.Drain([](const CharacterState&) {});
      for (const auto& link : characters) {
        mArchive.Require(!link.expired() && link.lock()->GetWorld() != nullptr, key,
                         "name one that is not in the world");
        list.Add(*link.lock());
      }
    }
  };
  mArchive.Group("characters", [&] {
    keepList("awake", service.driven);
    keepList("outdated", service.outdated);
    mArchive.Count("simulatedTick", service.mSimulatedTick);
    bool listened = service.mAwaitsListener || (mArchive.IsFile() && mWorld != nullptr && service.GetListener(*mWorld));
    mArchive.Flag("hadListener", listened);
    service.mAwaitsListener = mArchive.IsLoading() ? listened : service.mAwaitsListener;
  });
  if (mArchive.Copies(service.mListener)) {
    mArchive.Copies(service.mListenersWorld);
  } else if (mWorld != nullptr && service.GetListener(*mWorld)) {
    Omit("the character contact listener");
  }
}

}  // namespace DaliDynamics::Internal
