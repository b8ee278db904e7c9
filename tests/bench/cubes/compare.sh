#!/bin/sh
# Runs the two programs in the given folder in turn, and prints the ratio of their median frame times.
set -eu
folder=$1
runs=7
[ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] || export SDL_VIDEODRIVER=offscreen

: > "$folder/bare.txt"
: > "$folder/tumble.txt"
for _ in $(seq $runs); do
    for program in bare tumble; do
        "$folder/$program" >> "$folder/$program.txt"
    done
done

median() { sort -n "$folder/$1.txt" | sed -n "$((runs / 2 + 1))p"; }
echo "$(median bare) $(median tumble)" | awk '{
    if ($2 == 0 || $4 < 0.99 * $2 || $4 > 1.01 * $2) {
        print "5000 cubes: the pictures differ, with " $2 " and " $4 " pixels lit"
        exit 1
    }
    printf "5000 cubes: bare OpenGL %.2f ms a frame, Tumble %.2f ms: %.2f times as long (target: 1.5 at most)\n", $1, $3, $3 / $1
}'
