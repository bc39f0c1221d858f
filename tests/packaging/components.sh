# shellcheck shell=bash source-path=SCRIPTDIR
# find_package accepts and refuses the right versions and components.
source "$(dirname "$0")/common.sh"

# Whether a project with this one call to find_package can be configured.
finds() {
  mkdir -p finder
  printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(Finder CXX)' "find_package(DaliDynamics $1)" \
    "${2:-}" >finder/CMakeLists.txt
  cmake -S finder -B finder/build -DCMAKE_PREFIX_PATH="$prefix" >log 2>&1
}
accepts() { finds "$@" || fail "'$1' was refused: $(cat log)"; }
refuses() {
  ! finds "$1" || fail "'$1' was accepted"
  tr -s ' \n' ' ' <log | grep -qF "$2" || fail "'$1' was refused without saying '$2': $(cat log)"
}

install_and_move
accepts "${VERSION%%.*} REQUIRED" "find_package(DaliDynamics REQUIRED COMPONENTS $COMPONENTS)"
refuses "REQUIRED COMPONENTS Vulkan" "Vulkan is not installed"
accepts "REQUIRED OPTIONAL_COMPONENTS Vulkan $COMPONENTS" \
  $'if(DaliDynamics_Vulkan_FOUND)\nmessage(FATAL_ERROR "Vulkan was found")\nendif()'

if [[ $COMPONENTS == *Cairo* ]]; then
  # On a machine with none of the adaptors' packages, the core is still there.
  rm -r finder/build
  export PKG_CONFIG_LIBDIR=$scratch/nothing PKG_CONFIG_PATH=
  accepts "REQUIRED OPTIONAL_COMPONENTS Cairo Sdl" \
    $'if(DaliDynamics_Cairo_FOUND OR TARGET DaliDynamics::Sdl)\nmessage(FATAL_ERROR "An adaptor was found")\nendif()'
  refuses "REQUIRED COMPONENTS Cairo" libcairo2-dev
fi
refuses "$((${VERSION%%.*} + 1)) REQUIRED" "version: $VERSION"
