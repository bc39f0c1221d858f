# shellcheck shell=bash
# Sourced by each test, which then stands in an empty folder outside the checkout.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(cd "$here/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -R "$here/user" user

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

skip_without() {
  local program
  for program in "$@"; do
    command -v "$program" >/dev/null || { echo "Skipped: there is no $program" && exit 77; }
  done
}

# Installs the build, then moves the copy to $prefix.
install_and_move() {
  prefix="$scratch/moved copy"
  cmake --install "$BUILD" --prefix "$scratch/installed" >/dev/null
  mv "$scratch/installed" "$prefix"
  if grep -rIlF -e "$scratch/installed" -e "$root/" -e "$BUILD/" "$prefix"; then
    fail "these installed files name the prefix, the checkout or the build"
  fi
}

# build_user TARGET [CMAKE OPTION...]
build_user() {
  cmake -S user -B build "${@:2}"
  cmake --build build --target "$1" --parallel "${JOBS:-$(nproc)}"
}

expect_collision() {
  local output
  output=$("$@")
  [[ $output =~ ^"ball hit floor with "[1-9][0-9.]*" N"$'\n'"ball left floor"$'\n'"refused a negative size"$'\n'"refused NaN 2 times"$ ]] ||
    fail "$* printed: $output"
}

# Builds and runs the user's programs against the copy in $prefix, with every component that was built.
expect_package_works() {
  build_user all -DCMAKE_PREFIX_PATH="$prefix" -DCOMPONENTS="${COMPONENTS// /;}"
  grep -qF "DaliDynamics_DIR:PATH=$prefix/" build/CMakeCache.txt || fail "another copy was found"
  expect_collision build/collide
  local component
  for component in Bullet $COMPONENTS; do
    SDL_VIDEODRIVER=dummy QT_QPA_PLATFORM=offscreen "build/use-${component,,}" || fail "$component does not work"
  done
}
