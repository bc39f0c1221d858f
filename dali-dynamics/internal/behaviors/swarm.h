#pragma once

#include <dali-dynamics/internal/behaviors/barnes-hut.h>
#include <dali-dynamics/internal/dynamics/body-state.h>

namespace DaliDynamics::Internal {

/// The bodies of a many-body field, and what they do to each other.
class Swarm {
 public:
  /// Sums the pulls afresh if anything has moved, and wakes the sleepers whose pull has changed.
  void Update(Engine& engine, const MutualLaw& law, const std::function<bool(const Body&)>& includes);
  Vector3 GetAcceleration(BodyId body) const;
  void Serialize(Archive& archive);

 private:
  struct Member {
    BodyId id;
    BodyIndex index;
    Vector3 place;
    Vector3 acceleration{};
    Vector3 lastFelt{};  // while it was awake
  };

  static std::vector<Member> Gather(const Engine& engine, float seconds,
                                    const std::function<bool(const Body&)>& includes);
  const Member* Find(BodyId body) const;
  void Sum(std::span<Member> members, bool sameBodies);
  /// A disturbance from outside starts the settle time afresh.
  void Wake(Engine& engine, std::span<Member> members, bool disturbed) const;

  std::vector<Member> mMembers;      // by id
  std::vector<MutualPoint> mPoints;  // of those
  MutualLaw mLaw;
  std::size_t mBodyCount = 0;  // in the world
};

}  // namespace DaliDynamics::Internal
