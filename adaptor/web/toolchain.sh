# shellcheck shell=bash disable=SC2154
# Finds or installs what compiles the core to WebAssembly. The caller sets $root, and sources packages.sh.

WEB_BUILD=$root/build-web

# Puts emcmake on the path. Debian's Emscripten is too old for C++20.
find_emscripten() {
  local prefix=$WEB_BUILD/emscripten
  if [[ ! -x $prefix/bin/emcmake ]] && command -v emcmake >/dev/null; then
    return
  elif [[ ! -x $prefix/bin/emcmake ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "There is no compiler for WebAssembly. Install Emscripten 4 (emsdk) and put it on the PATH," \
        "or install micromamba, with which this script fetches it from conda-forge." >&2
      return 1
    fi
    echo "Installing Emscripten in $prefix" >&2
    # The Binaryen that conda-forge's Emscripten depends on is too old to optimise its output.
    micromamba create -qy -p "$WEB_BUILD/binaryen" -c conda-forge binaryen=121
    micromamba create -qy -p "$prefix" -c conda-forge emscripten=4.0.9
  fi
  export PATH=$prefix/bin:$PATH EM_BINARYEN_ROOT=$WEB_BUILD/binaryen
}

# Sets BULLET_SOURCE, unless you have. It keeps package lists of its own, so the system's sources stay as they are.
find_bullet_source() {
  export BULLET_SOURCE=${BULLET_SOURCE:-$WEB_BUILD/bullet}
  [[ ! -d $BULLET_SOURCE/src ]] || return 0
  if ! command -v apt-get >/dev/null; then
    echo "Set BULLET_SOURCE to a folder with the source of Bullet 3.06 or later." >&2
    return 1
  fi
  local state=$WEB_BUILD/apt
  rm -rf "$state"
  mkdir -p "$state/lists/partial" "$state/sources"
  # shellcheck disable=SC2016  # the fields are apt's
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
    sort -u >"$state/sources.list"
  local apt=(-qq -o APT::Sandbox::User="$(id -un)" -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state"
    -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts="$state/sources")
  # One unreachable source fails the update, while the others may well have what is needed.
  apt-get "${apt[@]}" update || true
  (cd "$state" && apt-get "${apt[@]}" source bullet >/dev/null && mv bullet-*/ "$BULLET_SOURCE")
}
