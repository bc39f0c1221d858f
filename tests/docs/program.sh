# shellcheck shell=bash
# program.sh COMPONENT PROGRAM: runs a whole program of the manual.
set -u
if [[ $1 != Sdl && $1 != Qt ]]; then
  exec "$2"
fi

# A program with a window runs until it is closed, so it passes if it is still well after two seconds.
SDL_VIDEODRIVER=dummy QT_QPA_PLATFORM=offscreen QT_QUICK_BACKEND=software timeout --kill-after=20 2 "$2"
status=$?
((status == 0 || status == 124))
