#include <dali-dynamics/internal/solver/contact-kernels.h>

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace DaliDynamics::Internal {

#ifdef __AVX2__
namespace {

struct EightLanes {
  using Wide = float __attribute__((vector_size(32)));
  static constexpr std::size_t WIDTH = 8;

  static Wide Sqrt(const Wide& x) { return _mm256_sqrt_ps(x); }

  // Within each half.
  static std::array<Wide, 4> Transpose(const Wide& a, const Wide& b, const Wide& c, const Wide& d) {
    const Wide lowAB = _mm256_unpacklo_ps(a, b);
    const Wide lowCD = _mm256_unpacklo_ps(c, d);
    const Wide highAB = _mm256_unpackhi_ps(a, b);
    const Wide highCD = _mm256_unpackhi_ps(c, d);
    return {_mm256_shuffle_ps(lowAB, lowCD, 0x44), _mm256_shuffle_ps(lowAB, lowCD, 0xEE),
            _mm256_shuffle_ps(highAB, highCD, 0x44), _mm256_shuffle_ps(highAB, highCD, 0xEE)};
  }

  template <typename Read>
  static std::array<Wide, 4> Columns(const Read& read) {
    const auto both = [&](std::size_t lane) { return _mm256_set_m128(read(lane + 4), read(lane)); };
    return Transpose(both(0), both(1), both(2), both(3));
  }

  static void Scatter(Float4* array, const std::uint32_t* slots, const std::array<Wide, 3>& lanes) {
    const auto rows = Transpose(lanes[0], lanes[1], lanes[2], Wide{});
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < 4; ++lane) {
      array[slots[lane]] = _mm256_castps256_ps128(rows[lane]);
      array[slots[lane + 4]] = _mm256_extractf128_ps(rows[lane], 1);
    }
  }
};

}  // namespace
#endif

template <bool PLANAR>
ContactKernel<PLANAR> GetAvx2Kernel() {
#ifdef __AVX2__
  return &ContactKernels<EightLanes, PLANAR>::Run;
#else
  return nullptr;
#endif
}

template ContactKernel<true> GetAvx2Kernel<true>();
template ContactKernel<false> GetAvx2Kernel<false>();

}  // namespace DaliDynamics::Internal
