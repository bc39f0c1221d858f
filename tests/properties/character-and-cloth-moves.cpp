#include "playground.h"

namespace DaliDynamics::Testing {
namespace {

/// Tries the waiting operations from every method, where all but ContactRemoved() must refuse them.
class Meddler : public CharacterContactListener {
 public:
  explicit Meddler(Playground& ground) : mGround(ground) {}

  void AdjustBodyVelocity(CharacterId /*character*/, BodyId body, std::uint64_t /*userData*/,
                          BodyVelocity& velocity) override {
    velocity.linear.x += static_cast<std::uint64_t>(body) % 5 == 0 ? 40 : 0;
  }
  bool ContactValidate(CharacterId /*character*/, const CharacterContact& contact) override {
    return static_cast<std::uint64_t>(contact.key.body) % 7 != 3;
  }
  void ContactAdded(CharacterId /*character*/, const CharacterContact& contact,
                    CharacterContactSettings& settings) override {
    mGround.Require(std::isfinite(contact.distance + contact.position.Length() + contact.normal.Length()),
                    "a character's contact has numbers");
    settings.canReceiveImpulses = contact.key.subShape == 0;
    mGround.OnSlot();
  }
  void ContactRemoved(CharacterId /*character*/, CharacterContactKey /*key*/) override { mGround.OnSlot(); }

 private:
  Playground& mGround;
};

void BecomeCharacter(Playground& ground, Dice& dice) {
  const Actor actor = ground.Pick(dice);
  ground.world.SetCharacterContactListener(dice.OneIn(4) ? nullptr : MakeMeddler(ground));
  actor.DisableDynamics();
  ground.modifiers.erase(actor.GetName());
  const DynamicsCharacter character = actor.EnableCharacter(DynamicsCharacterConfig::New());
  character.SignalContactAdded().Connect([&ground](const auto&...) { ground.OnSlot(); });
  character.SignalContactRemoved().Connect([&ground](const auto&...) { ground.OnSlot(); });
  character.Walk({dice.Between(-200, 200), 0, 0});
}

/// The first from a random place on that passes a test, or else any.
template <typename Test>
Actor PickWhere(Playground& ground, Dice& dice, const Test& test) {
  const std::size_t first = dice.Below(ground.actors.size());
  for (std::size_t step = 0; step < ground.actors.size(); ++step) {
    if (const Actor& actor = ground.actors[(first + step) % ground.actors.size()]; test(actor)) {
      return actor;
    }
  }
  return ground.actors[first];
}

void DriveCharacter(Playground& ground, Dice& dice) {
  const Actor actor = PickWhere(ground, dice, [](const Actor& any) { return bool(any.GetCharacter()); });
  const DynamicsCharacter character = actor.GetCharacter();
  switch (dice.Below(9)) {
    case 0:
      return character.Walk(dice.OneIn(2) ? Vector3::ZERO : dice.Within(400));
    case 1:
      return character.Jump(dice.Between(0, 900));
    case 2:
      return character.KnockBack(dice.Within(3000));
    case 3:
      ground.record += character.SetShape(DynamicsShape::NewCube(dice.Size())) ? "fits" : "no room";
      return;
    case 4:
      character.DropThrough();
      return;
    case 5:
      character.StopDriving();
      character.SetLinearVelocity(dice.Within(900));
      return ground.world.UpdateCharacter(character, dice.Between(0, 0.1F));
    case 6:
      return ground.world.RefreshCharacterContacts(character);
    case 7:
      return character.SetCollisionMask(dice.OneOf({0U, 1U, 0xFFFFFFFFU}));
    default:
      return actor.DisableCharacter();
  }
}

void AddCloth(Playground& ground, Dice& dice) {
  Actor& place = ground.Pick(dice);
  std::exchange(place, MeshActor::New(Mesh::NewPlane(60, 40, 4, 3))).Unparent();
  ground.Christen(place);
  place.SetPosition(dice.Place());
  const DynamicsBodyConfig config = DynamicsBodyConfig::New();
  config.SetType(DynamicsBodyConfig::SOFT);
  config.SetShape(DynamicsShape::MESH);
  config.SetShapeConservation(0.3F);
  place.EnableDynamics(config);
  ground.stage.Add(place);
}

void ChangeCloth(Playground& ground, Dice& dice) {
  const DynamicsBody cloth =
      PickWhere(ground, dice, [](const Actor& any) {
        return any.GetDynamicsBody() && any.GetDynamicsBody().GetType() == DynamicsBodyConfig::SOFT;
      }).GetDynamicsBody();
  const auto vertex = static_cast<unsigned>(dice.Below(4));
  for (const Vector3& point : cloth.GetSoftVertices()) {
    ground.Require(std::isfinite(point.x + point.y + point.z), "a cloth's vertices are numbers");
  }
  switch (dice.Below(4)) {
    case 0:
      return cloth.RemoveAnchor(vertex);
    case 1:
      return cloth.ConserveShape(dice.OneIn(2));
    default:
      const Actor peg = ground.Pick(dice);
      ground.steered.insert(peg.GetName());
      return cloth.AddAnchor(vertex, peg.GetDynamicsBody(), dice.OneIn(2));
  }
}

}  // namespace

std::shared_ptr<CharacterContactListener> MakeMeddler(Playground& ground) { return std::make_shared<Meddler>(ground); }

std::vector<Move> ListCharacterAndClothMoves() {
  return {{"become a character", 2, BecomeCharacter},
          {"drive a character", 5, DriveCharacter},
          {"add a cloth", 1, AddCloth},
          {"change a cloth", 2, ChangeCloth}};
}

}  // namespace DaliDynamics::Testing
