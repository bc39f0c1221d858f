#include "../support/motion-fixture.h"

namespace DaliDynamics::Testing {
namespace {

// Too large an island for more sub-steps, so it stands only if the order of its contacts favours neither side.
TEST(Pyramid, OneThatIsBuiltInOrderDoesNotLean) {
  for (const int rows : {15, 18, 20}) {
    SWEEP(rows << " rows");
    const DynamicsWorldConfig config = WorldConfig(true);
    config.SetSleepEnabled(false);
    const TestScene scene(config);
    scene.Floor();
    Actor top;
    for (int row = 0; row < rows; ++row) {
      for (int box = 0; box < rows - row; ++box) {
        top =
            scene.Box("", {static_cast<float>(25 * (2 * box + row + 1 - rows)), static_cast<float>(-25 - 50 * row), 0},
                      {50, 50, 50});
      }
    }
    scene.Run(10);
    EXPECT_TRUE(Near(PositionOf(top), {0, static_cast<float>(25 - 50 * rows), 0}, 3.5F));
  }
}

}  // namespace
}  // namespace DaliDynamics::Testing
