#!/bin/sh
# Runs the scenes on each adapter program in turn, and prints medians, and their ratios to the first program's.
#   compare.sh PROGRAM...
# ROUNDS, THREADS, SPEED_SCENES, ACCURACY_SCENES and WIDE_ROUNDS change what is run.
set -eu
: "${ROUNDS:=3}" "${THREADS:=1 2}" "${WIDE_ROUNDS:=1}"
: "${SPEED_SCENES=pyramid pile net terrain asleep rays}"
: "${ACCURACY_SCENES=column heavy-cube chain-100 chain-1000 thin-wall head-on flat-mesh tiles bounce cradle}"

results=$(mktemp) table=$(mktemp)
trap 'rm -f "$results" "$table"' EXIT

# measure SCENE THREADS ROUNDS PROGRAM...
measure() {
    scene=$1 threads=$2 rounds=$3
    shift 3
    : > "$results"
    for _ in $(seq "$rounds"); do
        for program; do
            line=$("$program" "$scene" "$threads")
            printf '%s\t%s\n' "${program##*/}" "$line" >> "$results"
        done
    done
}

print_speed() {
    awk -F '\t' -v scene="$1" '
        function median(engine,    i, k, kept, n) {
            n = runs[engine]
            for (i = 2; i <= n; i++)
                for (k = i; k > 1 && times[engine, k] < times[engine, k - 1]; k--) {
                    kept = times[engine, k]; times[engine, k] = times[engine, k - 1]; times[engine, k - 1] = kept
                }
            return (times[engine, int((n + 1) / 2)] + times[engine, int(n / 2) + 1]) / 2
        }
        !($1 in runs) { engines[++count] = $1 }
        { times[$1, ++runs[$1]] = $2 + 0; if ($3 > memory[$1]) memory[$1] = $3; figures[$1] = $4; meaning = $5 }
        END {
            for (e = 1; e <= count; e++)
                printf "%-10s %-8s %10.4g %8.2f %8.1f  %s%s\n", e == 1 ? scene : "", engines[e], median(engines[e]),
                    median(engines[e]) / median(engines[1]), memory[engines[e]], figures[engines[e]],
                    e == 1 ? "  (" meaning ")" : ""
        }' "$results"
}

print_geometric_means() {
    awk '!/^ / { counts = $1 ~ /^(pyramid|pile|net|terrain)$/; next }
        counts { if (!($1 in scenes)) peers[++count] = $1; scenes[$1]++; sum[$1] += log($3) }
        END {
            for (p = 1; p <= count; p++)
                if (scenes[peers[p]] == 4)
                    printf "Over the first four, %s takes %.2f times as long (geometric mean)\n", peers[p], exp(sum[peers[p]] / 4)
        }' "$table"
}

for threads in $THREADS; do
    [ -n "$SPEED_SCENES" ] || break
    echo "Speed with $threads thread(s), median of $ROUNDS: ms a step, and ns a ray"
    printf '%-10s %-8s %10s %8s %8s  %s\n' scene engine time ratio MiB result
    : > "$table"
    for name in $SPEED_SCENES; do
        measure "$name" "$threads" "$ROUNDS" "$@"
        print_speed "$name" | tee -a "$table"
    done
    print_geometric_means
    echo
done

# For the first program alone, since a peer would take minutes.
for _ in $(seq "$WIDE_ROUNDS"); do
    { "$1" pile 1 && "$1" wide-pile 1 && "$1" pile 1; } | awk '{ time[NR] = $1 } END {
        printf "Ten times the pile, on one thread: %.1f ms a step, %.1f times as long\n\n", time[2], 2 * time[2] / (time[1] + time[3]) }'
done

[ -z "$ACCURACY_SCENES" ] || echo "Accuracy"
for name in $ACCURACY_SCENES; do
    measure "$name" 1 1 "$@"
    awk -F '\t' -v scene="$name" 'NR == 1 { printf "%-10s %-32s", scene, $5 } { printf " %s %-18s", $1, $4 } END { print "" }' \
        "$results"
done
