#!/usr/bin/env bash
# installed.sh BUILD PYTHON: installs the GTK adaptor, and uses it from C, from Python and from gtk4-builder-tool.
set -euo pipefail
here=$(dirname "$0")
prefix=$(mktemp -d)
trap 'rm -rf "$prefix"' EXIT
cmake --install "$1" --prefix "$prefix" --component Core >/dev/null
cmake --install "$1" --prefix "$prefix" --component Gtk >/dev/null
libraries=$(dirname "$(find "$prefix" -name libdali-dynamics-gtk.so)")
export LD_LIBRARY_PATH=$libraries PKG_CONFIG_PATH=$libraries/pkgconfig GI_TYPELIB_PATH=$libraries/girepository-1.0

read -ra flags < <(pkg-config --cflags --libs dali-dynamics-gtk)
cc -std=c11 -Wall -Wextra -Werror "$here/c-api-test.c" "${flags[@]}" -o "$prefix/c-api-test"
"$prefix/c-api-test"
"$2" "$here/python-test.py"
# The manual's program runs until it is closed.
# shellcheck disable=SC2016
sed -n '/^```python/,/^```$/{/^```/!p}' "$here/../../docs/gtk.md" >"$prefix/manual.py"
timeout 3 "$2" "$prefix/manual.py" 2>"$prefix/errors" || (($? == 124))
if grep -E 'Traceback|CRITICAL' "$prefix/errors"; then
  exit 1
fi
LD_PRELOAD=libdali-dynamics-gtk.so gtk4-builder-tool validate "$here/../../examples/gtk/settings.ui"
