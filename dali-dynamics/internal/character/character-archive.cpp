#include <dali-dynamics/internal/character/character-service.h>
#include <dali-dynamics/internal/scene/stage-archive.h>

namespace DaliDynamics::Internal {
namespace {

void SerializeContactKey(Archive& archive, CharacterContactKey& key) {
  archive.Count("body", key.body);
  archive.Count("character", key.character);
  archive.Count("subShape", key.subShape);
}

void SerializeTraits(Archive& archive, CharacterSettings& traits) {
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

void SerializeGround(Archive& archive, Ground& ground) {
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

void CharacterState::SerializeOwnState(StageArchive& archive) {
  archive.Group("character", [&] {
    archive.Require(settings.kinematic, "settings", "are those of a body that is not kinematic");
    SerializeTraits(archive, traits);
    archive.Flag("driven", mDriven);
    archive.Group("gait", [&] { gait.Serialize(archive); });
    archive.Number("velocity", mVelocity);
    archive.Number("actualVelocity", actualVelocity);
    SerializeGround(archive, mGround);
    mLoad.Serialize(archive);
    archive.Optional("drop", mDrop, [&](Drop& drop) {
      SerializeContactKey(archive, drop.key);
      archive.Number("point", drop.point, Ranges::PLACE);
      archive.Number("normal", drop.normal, Ranges::UNIT);
    });
    archive.Groups("contacts", mContacts, [&](CharacterContact& contact) {
      SerializeContactKey(archive, contact.key);
      archive.Number("position", contact.position, Ranges::PLACE);
      archive.Number("normal", contact.normal, Ranges::UNIT);
      archive.Number("velocity", contact.velocity);
      archive.Number("distance", contact.distance);
      archive.Count("userData", contact.userData);
      archive.Flag("sensor", contact.isSensor);
    });
    archive.Require(std::ranges::is_sorted(mContacts, {}, &CharacterContact::key), "contacts", "are out of order");
    Internal::Serialize(archive, "passed", mPassed);
    archive.Number("stillSeconds", stillSeconds, Ranges::NOT_NEGATIVE);
    archive.Number("secondsAhead", mSecondsAhead);
    archive.Count("updatedAtTick", updatedAtTick);
    archive.Integer("outdatedFrames", outdatedFrames, 0, 1);
    archive.Flag("displaced", mDisplaced);
    archive.Flag("lost", mLost);
  });
}

void CharacterState::QueueDifferences(std::span<const CharacterContact> before, Scene& stage,
                                      const std::shared_ptr<CharacterContactListener>& listener) {
  std::vector<ContactReport> added;
  for (const CharacterContact& contact : mContacts) {
    if (std::ranges::binary_search(before, contact.key, {}, &CharacterContact::key)) {
      continue;
    }
    ContactReport& report = added.emplace_back(ContactReport{contact, {}, true});
    if (listener) {
      const StageContext::ReadOnly readOnly(stage);
      stage.Guard([&] { listener->ContactAdded(ToCharacterId(id), report.contact, report.settings); });
    }
  }
  queue.Add(added, before, mContacts, listener);
  stage.Use<CharacterService>().DeliverLater(*this);
}

}  // namespace DaliDynamics::Internal
