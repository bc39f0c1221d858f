# shellcheck shell=bash source-path=SCRIPTDIR
# Each installed header compiles alone, with no header of Bullet's in reach.
source "$(dirname "$0")/common.sh"

install_and_move
build_user headers -DCMAKE_PREFIX_PATH="$prefix" -DCOMPONENTS="${COMPONENTS// /;}" -DHEADERS="$prefix/include"

for header in "$prefix"/include/dali-dynamics/public-api/*.h; do
  grep -qF "/${header##*/}>" "$prefix/include/dali-dynamics/dali-dynamics.h" ||
    fail "dali-dynamics.h leaves out ${header##*/}"
done

# .ci/run names a Clang that has libc++.
if [[ -n ${CLANG:-} ]]; then
  "$CLANG" -stdlib=libc++ -std=c++20 -fsyntax-only -I"$prefix/include" user/collide.cpp ||
    fail "the headers do not compile with libc++"
fi
