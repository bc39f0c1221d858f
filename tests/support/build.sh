# shellcheck shell=bash disable=SC2034,SC2154
# The steps that tests/run and .ci/run share. The caller sets $root to the top of the checkout.

TEST_PACKAGES=(
  g++ cmake ninja-build pkg-config libbullet-dev libboost-dev libtbb-dev libgtest-dev librapidcheck-dev
  # The Cairo and SDL2 adaptors, and their tests
  libcairo2-dev libpango1.0-dev libcgif-dev fonts-dejavu-core libgif-dev libexpat1-dev libsdl2-dev xvfb xauth xdotool
  librsvg2-dev fonts-noto-core fonts-noto-color-emoji
  # The Qt adaptor and its tests
  qt6-declarative-private-dev qt6-declarative-dev-tools qt6-qpa-plugins libgl-dev qml6-module-qtquick
  qml6-module-qtquick-window qml6-module-qtqml-workerscript qml6-module-qttest qml6-module-qtquick-controls
  qml6-module-qtquick-layouts qml6-module-qtquick-templates libgl1-mesa-dri
  # The GTK adaptor and its tests
  libgtk-4-dev libgirepository1.0-dev libgtk-4-bin python3-gi
  # The benchmarks
  libcli11-dev nlohmann-json3-dev
  # The tests of the packaging and of the manual
  git dpkg-dev file doxygen
)

# configure FOLDER [CMAKE OPTION...]
configure() {
  cmake -S "$root" -B "$1" -G Ninja --log-level=WARNING --no-warn-unused-cli -DCMAKE_UNITY_BUILD=ON \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DDALI_DYNAMICS_ASSERTIONS=ON "${@:2}" >/dev/null
}

# build_and_test FOLDER [SUBJECT...], where no subject means all.
build_and_test() {
  local subject targets=() labels=()
  for subject in "${@:2}"; do
    targets+=("tests/$subject/all")
  done
  (($# == 1)) || labels=(--label-regex "^($(IFS='|' && echo "${*:2}"))\$")
  ninja -C "$1" -j "${JOBS:-$(nproc)}" "${targets[@]}"
  ctest --test-dir "$1" --parallel "${JOBS:-$(nproc)}" --output-on-failure --no-tests=error --no-label-summary \
    "${labels[@]}"
}
