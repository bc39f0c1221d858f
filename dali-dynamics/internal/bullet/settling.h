#pragma once

#include <dali-dynamics/internal/bullet/contact-graph.h>
#include <dali-dynamics/internal/solver/islands.h>

namespace DaliDynamics::Internal {

/// Slows the islands that have been left alone for the settle time. All of an island is slowed alike, which strains no
/// joint or contact. As in kinetic damping (Cundall, 1976) it is spared while it runs downhill, so it gets to where it
/// can rest, where plain damping would leave it creeping.
class Settling {
 public:
  explicit Settling(const WorldSettings& settings) : mSettings(settings) {}

  /// Before the solve. It passes each disturbance on to the whole of its island. The contacts of the others grow rough
  /// and dull, which stops the shuffling of things that touch, and only where they can rest.
  void Prepare(BodyStore& bodies, const ContactGraph& graph, Islands& islands, std::uint32_t tick);
  /// After the bodies have moved.
  void Slow(BodyStore& bodies, const ContactGraph& graph, const Islands& islands, float step);
  void ReleaseScratch() { Release(mIslands); }

 private:
  struct Island {
    std::uint32_t disturbedAt = 0;
    float energy = 0;
    float gain = 0;    // of that, in this step
    float change = 0;  // the energy of the change in its velocities
    float fastest = 0;
    float strongestPull = 0;
    float strongestSpring = 0;

    bool anchored = false;   // by a joint
    bool weightless = true;  // only fields pull it
    bool bubbles = true;     // it is weightless, and only balls without joints
    bool flying = false;
    bool swarms = false;
  };

  Island& GetIsland(std::size_t place, const Islands& islands) {
    Island& own = mIslands[islands.GetIsland(place)];
    return own.swarms ? mSwarm : own;
  }
  /// Of a contact or a constraint.
  template <typename Link>
  Island& GetIsland(const Link& link, std::span<const Body> bodies, const Islands& islands) {
    return GetIsland(bodies[link.placeA].IsDynamic() ? link.placeA : link.placeB, islands);
  }
  template <typename Visitor>
  void ForEachBody(BodyStore& bodies, const Islands& islands, const Visitor& visit) {
    for (std::size_t place = 0; place < mIslands.size(); ++place) {
      if (Body& body = bodies.All()[place]; body.IsDynamic()) {
        visit(body, GetIsland(place, islands));
      }
    }
  }
  /// Since its settle time ran out; negative before that.
  float GetSeconds(const Island& island) const {
    return static_cast<float>(mTick - island.disturbedAt) / mSettings.tickRate - mSettings.settleTime;
  }
  void FindDisturbances(std::span<const Body> bodies, const ContactGraph& graph, const Islands& islands);
  /// The share of its speed that an island keeps in a step, that many seconds after the settle time.
  static float FindKeptShare(const Island& island, float seconds, float step);

  const WorldSettings& mSettings;
  std::vector<Island> mIslands;  // by the place that stands for each
  Island mSwarm;                 // all those that only fields pull, and that pull on each other
  std::uint32_t mTick = 0;
};

}  // namespace DaliDynamics::Internal
