#include <dali-dynamics/internal/geometry/shape-data.h>
#include <dali-dynamics/public-api/dali-exception.h>

#include <cstdlib>

// Any bytes must be refused, or give convex parts that cover as much as the rings enclose.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count) {
  using namespace DaliDynamics;
  const auto areaOf = [](const std::vector<Internal::Outline>& rings) {
    double twice = 0;
    for (const Internal::Outline& ring : rings) {
      twice += Internal::GetTwiceArea(ring);
    }
    return twice / 2;
  };
  try {
    const DynamicsShape shape = DynamicsShape::NewFromSvgPath(
        std::string(bytes, bytes + count), 1, count % 2 == 0 ? DynamicsShape::NON_ZERO : DynamicsShape::EVEN_ODD);
    const double error = areaOf(Internal::Peek<Internal::ShapeData>(shape)->convexParts) - areaOf(shape.GetRings());
    if (std::abs(error) > 1e-4 * shape.GetSize().GetVectorXY().Dot(shape.GetSize().GetVectorXY())) {
      std::abort();
    }
  } catch (const DaliException&) {
    return 0;
  }
  return 0;
}
