#!/bin/bash
# Times a frame of 50 walking heroes of 5000 vertices, by the processor's time. Without a window nothing is painted, so
# the driver's time is left out.
set -euo pipefail
tumble=$1 frames=2000
mkdir -p "$2"
model=$(cd "$2" && pwd)/hero.b3d
"$tumble" run examples/parts/make-hero.bb --headless -- "$model" 80
TIMEFORMAT='%3U %3S'
for count in 0 $frames; do
    { time "$tumble" run "$(dirname "$0")/animation.bb" --headless --no-hints -- "$count" "$model"; } 2>&1
done | awk -v frames=$frames '{ spent = $1 + $2 - spent } END { printf "50 animated characters: %.2f ms a frame\n", 1000 * spent / frames }'
