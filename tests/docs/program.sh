# shellcheck shell=bash
# program.sh COMPONENT PROGRAM: runs a whole program of the manual.
set -u
if [[ $1 != Sdl && $1 != Qt && $1 != Gtk ]]; then
  exec "$2"
fi

# A program with a window runs until it is closed, so it passes if it is still well after two seconds.
display=()
# GTK has no driver that works without a display. A server that resets signals xvfb-run, which then fails to clean up.
[[ $1 != Gtk ]] || display=(xvfb-run --auto-servernum "--server-args=-noreset -screen 0 1280x960x24")
SDL_VIDEODRIVER=dummy QT_QPA_PLATFORM=offscreen QT_QUICK_BACKEND=software GDK_BACKEND=x11 GSK_RENDERER=cairo \
  GTK_A11Y=none "${display[@]}" timeout --kill-after=20 2 "$2"
status=$?
((status == 0 || status == 124))
