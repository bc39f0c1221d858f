# shellcheck shell=bash source-path=SCRIPTDIR
# B5: a project fetches the library from a git URL and builds it shared, with -ffast-math. The arguments go to CMake.
source "$(dirname "$0")/common.sh"
skip_without git nm readelf

# A repository of the files as they are now, so that uncommitted changes are tested too.
mkdir origin
cp -R "$root"/{CMakeLists.txt,dali-dynamics,adaptor,examples,tests} origin
git -C origin init --quiet --initial-branch=main
git -C origin add .
git -C origin -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit --quiet -m Copy

build_user all -DREPOSITORY="file://$scratch/origin" -DBUILD_SHARED_LIBS=ON -DBUILD_TESTING=ON \
  -DCMAKE_CXX_FLAGS="$CXXFLAGS -ffast-math" "$@"
expect_collision build/collide
build/use-bullet || fail "direct access to Bullet does not work"

built=build/_deps/dalidynamics-build
[[ ! -e $built/tests && ! -e $built/examples ]] || fail "a subproject has tests or examples"
[[ -z $(find $built/adaptor -name '*.o') ]] || fail "adaptors were built that nothing links"
grep -qx 'CMAKE_BUILD_TYPE:STRING=' build/CMakeCache.txt || fail "the parent's build type was changed"
cmake --install build --prefix parent
[[ ! -e parent ]] || fail "a subproject installed files unasked"

library=$built/dali-dynamics/libdali-dynamics.so.$VERSION
[[ $(readelf --dynamic "$library") == *"soname: [libdali-dynamics.so.${VERSION%%.*}]"* ]] || fail "the soname is wrong"

# Each symbol is a member of a public class, or one of the namespace's own functions, which a public header names.
nm --dynamic --defined-only --demangle --format=just-symbols "$library" |
  sed -E '/^DALI_DYNAMICS_[0-9]+$/d; s/^(typeinfo for|typeinfo name for|vtable for) //; s/\[abi:[a-z0-9]+\]//g' |
  sed -E 's/[(@].*//' | sort -u >exported
grep -qx DaliDynamics::Stage::Update exported || fail "Stage::Update is not exported"
if grep -vE '^DaliDynamics::(operator\W+|\w+(::(~?\w+|operator.*))?)$' exported; then
  fail "these are exported, and are not of the public API"
fi
while read -r name; do
  grep -rqw "$name" origin/dali-dynamics/{public-api,bullet.h} || fail "$name is exported, and is in no public header"
done < <(grep -oE '\w+' exported | sort -u)
