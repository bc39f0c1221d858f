#include <dali-dynamics/internal/collision/collide.h>
#include <dali-dynamics/internal/solver/islands.h>
#include <dali-dynamics/internal/solver/solver.h>

#include "parts.h"

namespace DaliDynamics::Internal {
namespace {

constexpr float STEP = 1.0F / 60;
constexpr float PULL = 1000;

// Bodies with no world. Those with a mass come first, and every two that are near get a contact.
struct Bench {
  explicit Bench(bool planar) { settings.planar = planar; }

  Body& Add(const Geometry& geometry, const Vector3& centre, float mass) {
    Body& body = bodies.emplace_back();
    body.geometry = &geometry;
    body.planar = settings.planar;
    body.settings.mass = mass;
    body.ApplySettings();
    body.SetPose({centre, {}});
    body.activity = mass > 0 ? Activity::AWAKE : Activity::RESTING;
    return body;
  }

  void FindContacts() {
    manifolds.resize(bodies.size() * bodies.size());
    contacts.clear();
    for (std::uint32_t a = 0; a < bodies.size(); ++a) {
      for (std::uint32_t b = a + 1; b < bodies.size(); ++b) {
        Manifold& manifold = manifolds[a * bodies.size() + b];
        const Manifold old = std::exchange(manifold, {});
        Collide({bodies[a].geometry->parts[0], bodies[a].transform, bodies[b].geometry->parts[0], bodies[b].transform},
                10, manifold);
        if (manifold.count > 0) {
          InheritForces(old, {&manifold, 1});
          contacts.emplace_back(manifold, response, a, b);
        }
      }
    }
  }

  void Step(int count = 1) {
    const auto awake = static_cast<std::size_t>(std::ranges::count_if(bodies, &Body::IsAwake));
    std::vector<Displacement> displacements(awake);
    const Workers workers;
    Solver solver(settings, workers);
    for (; count > 0; --count) {
      for (Body& body : std::span(bodies).first(awake)) {
        body.supported = supported;
        ASSERT_TRUE(Predict(body, gravity, 1, STEP));
      }
      FindContacts();
      response.impulse = 0;
      islands.Build(bodies, awake, contacts, constraints, {}, STEP);
      for (const std::uint32_t place : islands.unconstrained) {
        displacements[place] = Fly(bodies[place], STEP);
      }
      for (SolverGroup& group : islands.groups) {
        if (!group.places.empty()) {
          solver.Solve(bodies, group, STEP, displacements);
        }
      }
      for (std::size_t place = 0; place < awake; ++place) {
        ASSERT_TRUE(Advance(bodies[place], displacements[place], STEP));
      }
    }
  }

  WorldSettings settings;
  btVector3 gravity = Zero();
  bool supported = false;
  ContactResponse response;
  std::vector<Body> bodies;
  std::vector<Manifold> manifolds;
  std::vector<Contact> contacts;
  std::vector<Constraint> constraints;
  Islands islands;
};

struct Solving : SolidsAndPolygons, Bench {
  Solving() : Bench(Planar()) {}
};
INSTANTIATE_TEST_SUITE_P(, Solving, ::testing::Bool(),
                         [](const auto& test) { return test.param ? "planar" : "spatial"; });

TEST_P(Solving, AFreeBodyFollowsItsParabola) {
  gravity.setY(PULL);
  Add(ball, {}, 1).SetVelocity({30, -200, 0}, {});
  Step(60);
  EXPECT_LT((bodies[0].GetCentreOfMass() - Vector3(30, -200 + PULL / 2, 0)).Length(), 0.01F);
}

TEST_P(Solving, ARestingBoxIsGivenItsWeight) {
  gravity.setY(PULL);
  supported = true;
  Add(box, {0, -20, 0}, 3);
  Add(slab, {}, 0);
  Step(30);
  EXPECT_NEAR(response.impulse, 3 * PULL * STEP, 0.01F * 3 * PULL * STEP);
  EXPECT_NEAR(bodies[0].GetCentreOfMass().y, -20, 0.1F);
  EXPECT_LT(bodies[0].velocity.length(), 0.1F);
}

TEST_P(Solving, FrictionSlowsABoxByItsShareOfTheWeight) {
  gravity.setY(PULL);
  supported = true;
  response.friction = 0.2F;
  Add(box, {-50, -20, 0}, 1).SetVelocity({200, 0, 0}, {});
  Add(slab, {}, 0);
  Step(30);
  EXPECT_NEAR(bodies[0].velocity.x(), 200 - 0.2F * PULL / 2, 2);
}

TEST_P(Solving, AnImpactKeepsMomentumAndReturnsItsShareOfTheSpeedAtTheTrueTime) {
  response.elasticity = 0.5F;
  Add(ball, {-22, 0, 0}, 1).SetVelocity({240, 0, 0}, {});
  Add(ball, {}, 3);
  Step();
  EXPECT_NEAR(bodies[0].velocity.x(), -30, 0.5F);
  EXPECT_NEAR(bodies[1].velocity.x(), 90, 0.5F);
  EXPECT_NEAR(bodies[1].GetCentreOfMass().x, 90 * STEP / 2, 0.02F) << "they meet halfway through the step";
  EXPECT_NEAR(response.impulse, 270, 1);
  EXPECT_NEAR(response.impactSpeed, 240, 1);
}

TEST_P(Solving, ARowHoldsItsSpeedUpToItsLimit) {
  Add(ball, {}, 2);
  Add(ball, {500, 0, 0}, 0);
  ConstraintRow row{{1, 0, 0}, Zero(), Zero(), Zero(), 50, 0, 1, -60, 60, 0};
  constraints.push_back({0, 1, nullptr, 0, {&row, 1}});
  Step();
  EXPECT_NEAR(bodies[0].velocity.x(), 60.0F / 2, 1e-3F);
  Step();
  EXPECT_NEAR(bodies[0].velocity.x(), 50, 1e-3F);
  EXPECT_NEAR(row.impulse, 2 * 20, 1e-2F);
}

TEST_P(Solving, AJointCarriesWhatHangsFromIt) {
  gravity.setY(PULL);
  supported = true;
  Add(box, {0, 100, 0}, 2).jointCount = 1;
  Add(ball, {}, 0);
  Joint joint;
  joint.settings.frameB.pivot = {0, -100, 0};
  joint.Refresh(bodies[1], bodies[0]);
  constraints.push_back({1, 0, &joint});
  Step(30);
  EXPECT_NEAR(joint.force.y, -2 * PULL, 0.01F * 2 * PULL);
  EXPECT_NEAR(bodies[0].GetCentreOfMass().y, 100, 0.3F);
}

TEST_P(Solving, AStaticBodyJoinsNoIslands) {
  for (const float x : {-60.0F, -40.0F, 60.0F}) {
    Add(box, {x, -20, 0}, 1);
  }
  Add(ball, {0, -300, 0}, 1);
  Add(slab, {}, 0);
  Step();
  EXPECT_EQ(islands.GetIsland(0), islands.GetIsland(1));
  EXPECT_NE(islands.GetIsland(0), islands.GetIsland(2));
  EXPECT_EQ(islands.unconstrained, std::vector<std::uint32_t>{3});
}

TEST_P(Solving, ABodyThatWouldLeaveAllBoundsIsNotMoved) {
  Body& body = Add(ball, {}, 1);
  EXPECT_FALSE(Advance(body, {{2 * Limits::COORDINATE, 0, 0}, Zero()}, STEP));
  EXPECT_EQ(body.GetCentreOfMass(), Vector3::ZERO);
  body.SetVelocity({NAN, 0, 0}, {});
  EXPECT_FALSE(Predict(body, Zero(), 1, STEP));
}

}  // namespace
}  // namespace DaliDynamics::Internal
