# shellcheck shell=bash source-path=SCRIPTDIR
# A program finds an installed copy that was then moved.
source "$(dirname "$0")/common.sh"

install_and_move
[[ ! -e $prefix/include/dali-dynamics/internal ]] || fail "the internal headers are installed"
expect_package_works
