# shellcheck shell=bash source-path=SCRIPTDIR
# A program is built with the flags that pkg-config gives for an installed copy that was then moved.
source "$(dirname "$0")/common.sh"
skip_without pkg-config

install_and_move
# The shell would split pkg-config's answer at a space.
mv "$prefix" plain
export PKG_CONFIG_PATH=$scratch/plain/$LIBDIR/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
[[ $(pkg-config --modversion dali-dynamics) == "$VERSION" ]] || fail "the version is not $VERSION"
# shellcheck disable=SC2046,SC2086
"$CXX" $CXXFLAGS -std=c++20 user/collide.cpp $(pkg-config --cflags --libs dali-dynamics) -o collide
expect_collision env LD_LIBRARY_PATH="$(pkg-config --variable=libdir dali-dynamics)" ./collide

# Whether it comes before or after ours, double-precision Bullet is refused, and so are its headers.
if pkg-config --exists bullet-float64; then
  "$CXX" -std=c++20 -c user/collide.cpp -Iplain/include
  for order in "bullet-float64 dali-dynamics" "dali-dynamics bullet-float64"; do
    # shellcheck disable=SC2046,SC2086
    "$CXX" $CXXFLAGS collide.o -Wl,--no-as-needed $(pkg-config --libs $order) -o mixed
    said=$(LD_LIBRARY_PATH=plain/$LIBDIR ./mixed 2>&1) && fail "it ran with $order"
    [[ $said == *"links Bullet's double-precision libraries"* ]] || fail "with $order it said: $said"
  done
  # shellcheck disable=SC2046
  said=$("$CXX" -std=c++20 -E user/use-bullet.cpp $(pkg-config --cflags dali-dynamics bullet-float64) 2>&1 >/dev/null) &&
    fail "bullet.h takes double-precision headers"
  [[ $said == *"single-precision Bullet"* ]] || fail "with double-precision headers it said: $said"
fi
