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
  # The core's package must work before any other is there.
  [[ -n $component ]] || COMPONENTS='' expect_package_works
done
expect_package_works
