# shellcheck shell=bash source-path=SCRIPTDIR
# CPack's packages depend on what they need, and a program builds against their files.
source "$(dirname "$0")/common.sh"
skip_without dpkg-deb dpkg-checkbuilddeps

cpack --config "$BUILD/CPackConfig.cmake" -B packages
prefix=$scratch/unpacked/usr
for component in "" $COMPONENTS; do
  name=libdali-dynamics${component:+-${component,,}}-dev
  package=packages/${name}_${VERSION}_$(dpkg --print-architecture).deb
  depends=$(dpkg-deb --field "$package" Depends)
  needs=(libbullet-dev libboost)
  [[ -z $component ]] || needs=("-dev (= $VERSION)")
  for need in "${needs[@]}"; do
    [[ $depends == *"$need"* ]] || fail "$name does not depend on $need: $depends"
  done

  # This machine built the package, so it must meet the package's demands on the system.
  printf 'Source: %s\nBuild-Depends: %s\n' "$name" "$(sed -E 's/libdali-dynamics[^,]*, //g' <<<"$depends")" >control
  dpkg-checkbuilddeps -I control || fail "$name demands what this machine lacks"

  dpkg-deb --extract "$package" unpacked
  [[ -s $prefix/share/doc/$name/credits.md ]] || fail "$name has no credits"
  # The core's package must work before any other is there.
  [[ -n $component ]] || COMPONENTS='' expect_package_works
done
expect_package_works

# expect_dependency VERSION NEXT: on a system with that libbullet-dev, a package takes it and not the next release.
expect_dependency() {
  mkdir -p other-system
  printf '#!/bin/sh\nprintf %s\n' "$1" >other-system/dpkg-query
  chmod +x other-system/dpkg-query
  echo "include($root/dali-dynamics/cmake/debian-release.cmake)
depend_on_installed_release(libbullet-dev depends)
message(\${depends})" >ask.cmake
  depends=$(PATH=$scratch/other-system:$PATH cmake -P ask.cmake 2>&1)
  local bounds='>= ([^)]+).*<< ([^)]+)'
  [[ $depends =~ $bounds ]] || fail "there are no bounds for $1: $depends"
  dpkg --compare-versions "$1" ge "${BASH_REMATCH[1]}" || fail "$1 does not meet $depends"
  dpkg --compare-versions "$1" lt "${BASH_REMATCH[2]}" || fail "$1 does not meet $depends"
  dpkg --compare-versions "$2" ge "${BASH_REMATCH[2]}" || fail "$2 meets $depends"
}
expect_dependency 3.06+dfsg-4build2 3.07+dfsg-1
expect_dependency 1:3.09-1 1:3.10-1
