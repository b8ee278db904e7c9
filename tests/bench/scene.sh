#!/bin/bash
# Times each job of scene.bb, and the editor's opening of scenes, at two sizes and with 1 GB. Fails if ten times the size
# takes over 25 times as long.
# The times are the processor's: the least of three runs, less that of a run with almost nothing to do.
set -euo pipefail
tumble=$1 folder=$2
mkdir -p "$folder"
cp "$(dirname "$0")/scene.bb" "$folder"
ulimit -v 1048576
TIMEFORMAT='%3U %3S'

# A scene of so many bodies that all use one variable, that use each twice and far apart, or whose shapes are refused.
write_scene() {
    awk -v job="$1" -v count="$2" 'BEGIN {
        print "world = CreatePhysicsWorld2D()"
        for (i = 0; i < count; i++) {
            body = job == "open-reused" ? "b" : job == "open-twice" ? "b" i % (count / 2) : "b" i
            printf "%s = CreatePhysicsBody2D(world, %d, %d)\n", body, i % 300 * 20, int(i / 300) * 20
            printf "PhysicsBodyCircle %s, %d\n", body, job == "open-faulty" ? -1 : 10
        }
    }' >"$folder/edited.bb"
}

run() {
    if [[ $1 == open-* ]]; then
        # The editor looks for a display only once the scene is open.
        { env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER "$tumble" edit "$folder/edited.bb" 2>&1 || true; } |
            grep -q 'no display'
    else
        "$tumble" run "$folder/scene.bb" --headless -- "$1" "$2"
    fi
}

seconds() {
    [[ $1 != open-* ]] || write_scene "$1" "$2"
    for _ in 1 2 3; do
        { time run "$1" "$2" 2>&3; } 3>&2 2>&1
    done | awk 'NR == 1 || $1 + $2 < least { least = $1 + $2 } END { print least }'
}

status=0
while read -r job count; do
    start=$(seconds "$job" 16) small=$(seconds "$job" $((count / 10))) large=$(seconds "$job" "$count")
    awk -v job="$job" -v count="$count" -v start="$start" -v small="$small" -v large="$large" 'BEGIN {
        ratio = (large - start) / (small - start)
        printf "%-11s %8d: %.3f s  %8d: %.3f s  %.1f times\n", job, count / 10, small - start, count, large - start, ratio
        exit ratio > 25
    }' || status=1
done <<END
entities 500000
blended 500000
children 500000
chain 500000
collisions 200000
triangles 2000000
model 1000000
open-reused 50000
open-twice 50000
open-faulty 50000
END
exit $status
