#include "../support/scene-fixture.h"

namespace DaliDynamics::Testing {
namespace {

bool IsFiniteVector(const Vector3& vector) { return std::isfinite(vector.x + vector.y + vector.z); }

Actor Nest(Actor parent, int levels, float scale, const Vector3& position) {
  for (int level = 0; level < levels; ++level) {
    const Actor child = Actor::New();
    child.SetSize(10, 10);
    child.SetScale(Vector3::ONE * scale);
    child.SetPosition(position);
    child.SetOrientation(Degree(position.x), Vector3::ZAXIS);
    child.SetAnchorPoint(AnchorPoint::TOP_LEFT);
    parent.Add(child);
    parent = child;
  }
  return parent;
}

TEST(NestedScales, B2NeverGiveAValueThatIsNotFinite) {
  for (const float scale : {Limits::SCALE, -Limits::SCALE, 1 / Limits::SCALE}) {
    for (const int levels : {6, 7, 8, 100}) {
      for (const Vector3& position : {Vector3::ZERO, Vector3(30, Limits::COORDINATE, 0)}) {
        SCOPED_TRACE(::testing::Message() << levels << " of " << scale << " at " << position);
        const TestScene scene;
        const Actor leaf = Nest(scene.stage.GetRootLayer(), levels, scale, position);
        leaf.EnableDynamics(DynamicsBodyConfig::New());
        DragBehavior::New(leaf);
        for (const auto state : {PointerEvent::DOWN, PointerEvent::MOTION, PointerEvent::UP}) {
          scene.stage.FeedPointer({0, state, {state == PointerEvent::DOWN ? 1.0F : 80.0F, 1}, 0});
          scene.Ticks(2);
          const Transform world = leaf.GetCurrentWorldTransform();
          EXPECT_TRUE(IsFiniteVector(leaf.GetCurrentWorldPosition()) && IsFiniteVector(leaf.GetCurrentPosition()));
          EXPECT_TRUE(IsFiniteVector(world.position) && IsFiniteVector(world.scale));
          EXPECT_TRUE(IsFiniteVector(world.Apply({5, 5, 0})) && IsFiniteVector(world.ApplyInverse({5, 5, 0})));
        }
      }
    }
  }
}

TEST(NestedScales, ThatCancelStillDo) {
  const Stage stage = Stage::New();
  const Actor leaf = Nest(Nest(stage.GetRootLayer(), 4, 1e6F, {}), 4, 1e-6F, {});
  EXPECT_NEAR(leaf.GetCurrentWorldTransform().scale.x, 1, 1e-5F);
}

}  // namespace
}  // namespace DaliDynamics::Testing
