#pragma once

#include <dali-dynamics/internal/behaviors/barnes-hut.h>
#include <dali-dynamics/internal/dynamics/body-state.h>

namespace DaliDynamics::Internal {

/// The bodies of a many-body field, and the accelerations that they give each other.
class Swarm {
 public:
  /// Sums the pulls again if anything has changed, and wakes the sleeping bodies whose pull has changed.
  void Update(Engine& engine, const MutualLaw& law, const std::function<bool(const Body&)>& includes);
  Vector3 GetAcceleration(BodyId body) const;
  void Serialize(Archive& archive);

 private:
  struct Member {
    BodyId id;
    BodyIndex index;
    Vector3 place;
    Vector3 acceleration{};
    Vector3 lastFelt{};  // the body's acceleration when it was last awake
  };

  static std::vector<Member> Gather(const Engine& engine, float seconds,
                                    const std::function<bool(const Body&)>& includes);
  const Member* Find(BodyId body) const;
  void Sum(std::span<Member> members, bool sameBodies);
  /// `disturbed` says that the change came from outside the swarm, which restarts the bodies' settle time.
  void Wake(Engine& engine, std::span<Member> members, bool disturbed) const;

  std::vector<Member> mMembers;      // sorted by id
  std::vector<MutualPoint> mPoints;  // one for each member
  MutualLaw mLaw;
  std::size_t mBodyCount = 0;  // the number of bodies in the whole world, at the last sum
};

}  // namespace DaliDynamics::Internal
