#!/bin/sh
# Runs the scenes on each adapter program in turn, and prints medians, and their ratios to the first program's.
#   compare.sh PROGRAM...
# ROUNDS, THREADS, SPEED_SCENES, ACCURACY_SCENES and WIDE_ROUNDS change what is run. CLOCK=cpu counts the
# stepping thread's processor time, which is steadier on a busy machine, but is fair only with THREADS=1.
set -eu
: "${ROUNDS:=3}" "${THREADS:=1 2}" "${WIDE_ROUNDS:=1}"
: "${SPEED_SCENES=pyramid pile net terrain asleep rays toybox wrecking ragdolls trees rocks drum bouncy ambush barrels cars ray-cars}"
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
            # 3 is ENGINE_LACKS_SCENE.
            line=$("$program" "$scene" "$threads") || { [ $? = 3 ] && continue || exit 1; }
            printf '%s\t%s\n' "${program##*/}" "$line" >> "$results"
        done
    done
}

# A step's least time over the rounds is its own cost, without the machine's hiccups. The worst step is the greatest of
# those, leaving out the first, in which engines build their trees.
print_speed() {
    awk -F '\t' -v scene="$1" -v table="$table" '
        function median(engine,    i, k, kept, n) {
            n = runs[engine]
            for (i = 2; i <= n; i++)
                for (k = i; k > 1 && times[engine, k] < times[engine, k - 1]; k--) {
                    kept = times[engine, k]; times[engine, k] = times[engine, k - 1]; times[engine, k - 1] = kept
                }
            return (times[engine, int((n + 1) / 2)] + times[engine, int(n / 2) + 1]) / 2
        }
        function worst(engine,    i, most) {
            for (i = 2; i <= step_count; i++)
                if (least[engine, i] > most) most = least[engine, i]
            return most
        }
        !($1 in runs) { engines[++count] = $1 }
        {
            times[$1, ++runs[$1]] = $2 + 0; if ($3 > memory[$1]) memory[$1] = $3; figures[$1] = $4; meaning = $5
            step_count = split($6, steps, " ")
            for (i = 1; i <= step_count; i++)
                if (runs[$1] == 1 || steps[i] + 0 < least[$1, i]) least[$1, i] = steps[i] + 0
        }
        END {
            for (e = 1; e <= count; e++) {
                name = engines[e]; ratio = median(name) / median(engines[1])
                printf "%-10s %-8s %10.4g %8.2f %10s %8.1f  %s%s\n", e == 1 ? scene : "", name, median(name), ratio,
                    step_count ? sprintf("%.3g", worst(name)) : "", memory[name], figures[name],
                    e == 1 ? "  (" meaning ")" : ""
                print scene, e == 1, name, ratio, worst(name) + 0 >> table
            }
        }' "$results"
}

# The sleeping scene is left out: it costs next to nothing, so its ratio says little.
print_summary() {
    awk '$1 == "asleep" { next }
        $2 { scenes[++count] = $1; own_worst[$1] = $5; next }
        !($3 in sum) { peers[++peer_count] = $3 }
        { sum[$3] += log($4); runs[$3]++ }
        !($1 in best) || $4 < best[$1] { best[$1] = $4; peer_worst[$1] = $5 }
        END {
            if (!peer_count) exit
            for (p = 1; p <= peer_count; p++)
                printf "Over %d scenes, %s takes %.2f times as long (geometric mean)\n", runs[peers[p]], peers[p],
                    exp(sum[peers[p]] / runs[peers[p]])
            for (s = 1; s <= count; s++) {
                scene = scenes[s]
                if (!(scene in best)) continue
                total += log(best[scene])
                if (++compared == 1 || best[scene] < best[weakest]) weakest = scene
                if (own_worst[scene] > peer_worst[scene]) longer = longer " " scene
            }
            printf "The fastest peer of each scene takes %.2f times as long; the least is %.2f, in %s\n",
                exp(total / compared), best[weakest], weakest
            printf "Scenes whose worst step is longer than in that peer:%s\n", longer ? longer : " none"
        }' "$table"
}

for threads in $THREADS; do
    [ -n "$SPEED_SCENES" ] || break
    echo "Speed with $threads thread(s), median of $ROUNDS: ms a step, and ns a ray"
    printf '%-10s %-8s %10s %8s %10s %8s  %s\n' scene engine mean ratio worst MiB result
    : > "$table"
    for name in $SPEED_SCENES; do
        measure "$name" "$threads" "$ROUNDS" "$@"
        print_speed "$name"
    done
    print_summary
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
