#!/bin/bash
# Times each job of scene.bb at two sizes, with 1 GB, and fails if ten times the size takes over 25 times as long.
# The times are the processor's: the least of three runs, less that of a run with almost nothing to do.
set -euo pipefail
tumble=$1 folder=$2
mkdir -p "$folder"
cp "$(dirname "$0")/scene.bb" "$folder"
ulimit -v 1048576
TIMEFORMAT='%3U %3S'

seconds() {
    for _ in 1 2 3; do
        { time "$tumble" run "$folder/scene.bb" --headless -- "$1" "$2" 2>&3; } 3>&2 2>&1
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
END
exit $status
