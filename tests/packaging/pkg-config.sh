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
