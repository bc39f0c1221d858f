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
std::vector<Move> ListSnapshotMoves();
std::vector<Move> ListWorldMoves();
std::shared_ptr<CharacterContactListener> MakeMeddler(Playground& ground);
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

/// What a playground knows beside its stage, and so what a program would rewind or save itself.
struct Notes {
  using Names = std::pair<std::string, std::string>;
  using Modifier = std::function<void(const DynamicsCollision&, ContactSettings&)>;

  Actor room = Actor::New();
  std::array<Actor, 14> actors;
  std::vector<Actor> everyActor;  // only while `comparing`
  std::set<std::string> steered;  // actors that something other than contacts and joints may hold up
  std::map<std::string, Modifier> modifiers;
  DynamicsField field;
  double fingerSeconds = 0;
  std::set<Names> openPairs;    // by the world's signal
  std::set<Names> openInLists;  // by the list signals
  std::set<std::string> lostActors;
  int spawned = 0;
  int quietTicks = 0;  // since the last operation
};

/// A small room in which random operations are played, and which notes every promise that is broken.
class Playground : public Notes {
 public:
  /// One that is `compared` with another run takes no snapshots of its own accord.
  explicit Playground(std::uint32_t seed, bool compared = false);
  /// Goes on with a stage that was loaded from the other's.
  Playground(const Playground& saved, Stage loaded);
  void Play(const Operation& operation);
  /// Terminates the world, after which no pair may be open.
  void Finish();

  /// Puts every actor on the stage and lifts every finger, since a snapshot holds neither of the others.
  void Gather();

  // For the moves.
  Actor& Pick(Dice& dice) { return actors[dice.Below(actors.size())]; }
  void Spawn(Actor& place, Dice& dice);
  /// Gives it a name that no other has had.
  void Christen(const Actor& actor);
  void OpenWorld();
  /// Whether the stage still needs frames.
  bool Update(float seconds);
  /// Every slot and listener calls this, and so plays the operations that are waiting for one.
  void OnSlot();
  void Require(bool holds, const std::string& promise);
  bool IsPlanar() const { return mConfig.IsPlanar(); }
  /// Such a slot makes its actor take touches, and slots are neither rewound nor saved.
  bool MayListenToTouches() const { return !comparing; }

  // invariants.cpp
  void CheckNumbers();
  /// These need a tick that no slot has meddled with.
  void CheckPairs();
  void CheckSleepers();

  Stage stage = Stage::New();
  DynamicsWorld world;
  const bool comparing;
  std::vector<std::pair<StageSnapshot, std::array<Actor, 14>>> snapshots;
  std::vector<std::string> faults;
  std::string record;  // every event and state hash

 private:
  void Listen();
  void Perform(const Operation& operation);
  void Hear(std::set<Names>& open, const DynamicsCollision& collision);
  void CheckPair(const Actor& one, const Actor& two);

  DynamicsWorldConfig mConfig = DynamicsWorldConfig::New();
  std::deque<Operation> mWaiting;
};

}  // namespace DaliDynamics::Testing
