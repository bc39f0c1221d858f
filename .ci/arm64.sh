# shellcheck shell=bash disable=SC2154
# Cross-compiling for arm64, for .ci/run. The caller sets $root.

ARM64_SYSROOT=$root/build-arm64-sysroot

# Unpacks Debian's arm64 libraries. It keeps package lists of its own, so the system gains no foreign architecture.
unpack_arm64_sysroot() {
  [[ ! -e $ARM64_SYSROOT/complete ]] || return 0
  local state=$ARM64_SYSROOT/apt
  mkdir -p "$state/lists/partial" "$state/packages"
  touch "$state/status"
  local apt=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
    -o Dir::State::Lists="$state/lists" -o Dir::State::status="$state/status" -o Dir::Cache="$state")
  # One unreachable source fails the update, while the others may well have what is needed.
  apt-get "${apt[@]}" update || true
  local bullet package
  bullet=$(apt-cache "${apt[@]}" depends libbullet-dev | grep -oE 'libbullet[0-9][^ ]*')
  (cd "$state/packages" && apt-get "${apt[@]}" download libbullet-dev "$bullet" libgtest-dev librapidcheck-dev)
  for package in "$state"/packages/*.deb; do
    dpkg-deb --extract "$package" "$ARM64_SYSROOT"
  done
  touch "$ARM64_SYSROOT/complete"
}

# configure_arm64 FOLDER [CMAKE OPTION...]
configure_arm64() {
  unpack_arm64_sysroot
  configure "$1" --toolchain "$root/.ci/arm64.cmake" -DCMAKE_FIND_ROOT_PATH="$ARM64_SYSROOT" "${@:2}"
}

# check_neon LIBRARY: the contact kernels multiply four lanes at once, and nothing fuses a multiplication with a sum.
check_neon() {
  aarch64-linux-gnu-objdump --disassemble --demangle --no-show-raw-insn "$1" | awk '
    /^[0-9a-f]+ <.*>:$/ { inKernel = /Kernel/ }
    inKernel && $2 == "fmul" { if ($3 ~ /\.4s/) ++vector; else ++scalar }
    $2 ~ /^(fn?m(add|sub)|fml[as])$/ { ++fused }
    END {
      printf "The kernels have %d NEON and %d scalar multiplications. %d are fused in all.\n", vector, scalar, fused
      exit !(vector > scalar && fused == 0)
    }'
}
