#!/bin/bash
# Times programs of each shape in shapes.awk at two sizes, to show that ten times the input costs about ten times the
# time. Usage: scaling.sh TUMBLE [SHAPE...]
set -euo pipefail
export LC_ALL=C
tumble=$1 shapes=$(dirname "$0")/shapes.awk
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
TIMEFORMAT='%3U %3S'

# milliseconds_of SHAPE SIZE RUNS: the processor time of a run. A short one is repeated, for the clock's sake.
milliseconds_of() {
    awk -v shape="$1" -v n="$2" -f "$shapes" > "$work/program.bb"
    for _ in 1 2 3; do
        time for _ in $(seq "$3"); do "$tumble" run "$work/program.bb" --headless > "$work/out" 2> "$work/err"; done
    done 2>&1 | awk -v runs="$3" 'NR == 1 || $1 + $2 < least { least = $1 + $2 } END { print 1000 * least / runs }'
    [ "$(cat "$work/out")" = "$2" ] || { echo "$1 should print $2: $(head -n 3 "$work/out" "$work/err")" >&2 && exit 1; }
}

start=$(milliseconds_of statements 0 5)
echo "BASIC at 10,000 and 100,000: compiling and running, processor time less $start ms of start-up, best of 3"
for shape in ${@:-$(awk -f "$shapes")}; do
    small=$(milliseconds_of "$shape" 10000 3) large=$(milliseconds_of "$shape" 100000 1)
    echo "$shape $small $large"
done | awk -v start="$start" '
    {
        small = $2 - start; large = $3 - start
        ratio = large / (small > 1 ? small : 1) # under a millisecond is noise
        printf "  %-13s %7.1f ms %8.1f ms %6.1fx\n", $1, small, large, ratio
        if (ratio > worst) worst = ratio
    }
    END { printf "  worst %.1fx; target under 25x, where quadratic is 100x: %s\n", worst, (worst < 25 ? "met" : "MISSED") }'
