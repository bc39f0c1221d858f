# shellcheck shell=bash
# installed.sh BUILD QML_FOLDER QMLTESTRUNNER: Qt's own tools can import an installed copy, also once it is moved.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install "$1" --prefix "$scratch/installed" >/dev/null
mv "$scratch/installed" "$scratch/moved"
grep -q 'prototype: "DaliDynamics::Quick::DraggableBody"' "$scratch/moved/$2"/DaliDynamics/*.qmltypes
"$3" -import "$scratch/moved/$2" -input "$(dirname "$0")/tst_world.qml" World::test_the_first_example_works_as_written
