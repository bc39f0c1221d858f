#pragma once

#include <array>
#include <deque>
#include <map>
#include <set>

#include "../support/dice.h"

namespace DaliDynamics::Testing {

class Playground;

/// A kind of thing that a user does.
struct Move {
  const char* name;
  int weight;
  void (*play)(Playground& ground, Dice& dice);
};

std::vector<Move> ListActorMoves();
std::vector<Move> ListBehaviorMoves();
std::vector<Move> ListCharacterAndClothMoves();
std::vector<Move> ListWorldMoves();
/// Each as often as its weight.
const std::vector<Move>& AllMoves();

struct Operation {
  enum When : std::uint8_t { NOW, FROM_A_SLOT, FROM_A_SLOT_THAT_THROWS };

  std::size_t move;
  std::uint32_t seed;
  When when;
};
std::ostream& operator<<(std::ostream& stream, const Operation& operation);

/// What slots throw.
struct Mischief {};

/// A small room in which random operations are played, and which notes every promise that is broken.
class Playground {
 public:
  using Names = std::pair<std::string, std::string>;

  explicit Playground(std::uint32_t seed);
  void Play(const Operation& operation);
  /// Terminates the world, after which no pair may be open.
  void Finish();

  // For the moves.
  Actor& Pick(Dice& dice) { return actors[dice.Below(actors.size())]; }
  void Spawn(Actor& place, Dice& dice);
  /// Gives it a name that no other has had.
  void Christen(const Actor& actor) { actor.SetName("actor" + std::to_string(++mSpawned)); }
  void OpenWorld();
  /// Whether the stage still needs frames.
  bool Update(float seconds);
  /// Every slot and listener calls this, and so plays the operations that are waiting for one.
  void OnSlot();
  void Require(bool holds, const std::string& promise);
  bool IsPlanar() const { return mConfig.IsPlanar(); }

  // invariants.cpp
  void CheckNumbers();
  /// These need a tick that no slot has meddled with.
  void CheckPairs();
  void CheckSleepers();

  Stage stage = Stage::New();
  DynamicsWorld world;
  Actor room = Actor::New();
  std::array<Actor, 14> actors;
  std::set<std::string> steered;  // actors that something other than contacts and joints may hold up
  DynamicsField field;
  double fingerSeconds = 0;
  std::vector<std::string> faults;
  std::string record;  // every event and state hash

 private:
  void Perform(const Operation& operation);
  void Hear(std::set<Names>& open, const DynamicsCollision& collision);
  void CheckPair(const Actor& one, const Actor& two);

  DynamicsWorldConfig mConfig = DynamicsWorldConfig::New();
  std::deque<Operation> mWaiting;
  std::set<Names> mOpen;         // by the world's signal
  std::set<Names> mOpenInLists;  // by the list signals
  std::set<std::string> mLost;
  int mSpawned = 0;
  int mQuietTicks = 0;  // since the last operation
};

}  // namespace DaliDynamics::Testing
