# shellcheck shell=bash
# gallery.sh EXAMPLE_PROGRAM: uses the gallery as a person would, on the display that ctest has made for it.
set -euo pipefail
[[ -n ${DALI_DYNAMICS_OWN_DISPLAY:-} ]] || { echo "This test moves the pointer: run it by ctest." && exit 1; }
output=$(mktemp)
"$1" gallery >"$output" &
gallery=$!
trap 'kill $gallery 2>/dev/null || true; rm -f "$output"' EXIT

await() {
  for _ in {1..600}; do
    ! "$@" || return 0
    sleep 0.1
  done
  echo "FAILED: this never held: $*"
  exit 1
}
shows() { [[ $(xdotool getwindowname "$window") == "$1 - DaliDynamics" ]]; }
went_idle() { (($(grep -c "The stage is idle" "$output") == $1)); }
printed_more_than() { (($(wc -l <"$output") > $1)); }
click() { xdotool mousemove --window "$window" "$1" "$2" click 1; }
count_wake_ups() { awk '/^voluntary_ctxt_switches/ { print $2 }' "/proc/$gallery/status"; }
# Drawing, or polling once a frame, would wake it 60 times.
sleeps() {
  local before
  before=$(count_wake_ups)
  sleep 1
  (($(count_wake_ups) - before < 5))
}

await went_idle 1
window=$(xdotool search --name ' - DaliDynamics$')
xdotool windowfocus --sync "$window"
await sleeps

# Paused, the balls start again and stay above the sensor until steps bring them down.
click 256 26
click 616 26
await sleeps
lines=$(wc -l <"$output")
await sleeps
went_idle 1
xdotool key --repeat 30 --delay 5 n
await printed_more_than "$lines"
await sleeps
went_idle 1
xdotool key p
await went_idle 2

# Each scene opens from its button, and plays with the debug overlay.
xdotool key o
y=67
while read -r _ title; do
  click 100 $y
  await shows "$title"
  xdotool key m
  sleep 0.2
  y=$((y + 34))
done < <("$1" list)
xdotool key Tab
await shows "$("$1" list | sed -nE '1s/^\S+ +//p')"

xdotool key Escape
wait $gallery
