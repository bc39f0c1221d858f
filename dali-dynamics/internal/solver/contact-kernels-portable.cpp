#include <dali-dynamics/internal/solver/contact-kernels.h>

#include <cmath>

namespace DaliDynamics::Internal {
namespace {

struct FourLanes {
  using Wide = Float4;
  static constexpr std::size_t WIDTH = 4;

  static Wide Sqrt(const Wide& x) { return Wide{std::sqrt(x[0]), std::sqrt(x[1]), std::sqrt(x[2]), std::sqrt(x[3])}; }

  static std::array<Wide, 4> Transpose(const Wide& a, const Wide& b, const Wide& c, const Wide& d) {
    const Wide lowAB{a[0], b[0], a[1], b[1]};
    const Wide lowCD{c[0], d[0], c[1], d[1]};
    const Wide highAB{a[2], b[2], a[3], b[3]};
    const Wide highCD{c[2], d[2], c[3], d[3]};
    return {Wide{lowAB[0], lowAB[1], lowCD[0], lowCD[1]}, Wide{lowAB[2], lowAB[3], lowCD[2], lowCD[3]},
            Wide{highAB[0], highAB[1], highCD[0], highCD[1]}, Wide{highAB[2], highAB[3], highCD[2], highCD[3]}};
  }

  template <typename Read>
  static std::array<Wide, 4> Columns(const Read& read) {
    return Transpose(read(0), read(1), read(2), read(3));
  }

  static void Scatter(Float4* array, const std::uint32_t* slots, const std::array<Wide, 3>& lanes) {
    const auto rows = Transpose(lanes[0], lanes[1], lanes[2], Wide{});
    array[slots[0]] = rows[0];
    array[slots[1]] = rows[1];
    array[slots[2]] = rows[2];
    array[slots[3]] = rows[3];
  }
};

}  // namespace

template <bool PLANAR>
ContactKernel<PLANAR> GetPortableKernel() {
  return &ContactKernels<FourLanes, PLANAR>::Run;
}

template ContactKernel<true> GetPortableKernel<true>();
template ContactKernel<false> GetPortableKernel<false>();

}  // namespace DaliDynamics::Internal
