#!/bin/bash
# Times each BASIC program here beside its Lua twin, in turns, and then the start of a one-line program.
# Usage: compare.sh TUMBLE
set -euo pipefail
export LC_ALL=C
tumble=$1
folder=$(dirname "$0")
rounds=7

microseconds_of() {
    local start=${EPOCHREALTIME/./}
    "$@" >/dev/null
    echo $((${EPOCHREALTIME/./} - start))
}

median() {
    printf '%s\n' "$@" | sort -n | sed -n "$((($# + 1) / 2))p"
}

compare() {
    local basic=("$tumble" run "$folder/$1.bb" --headless) lua=(lua5.4 "$folder/$1.lua") basic_times=() lua_times=()
    if [ "$("${basic[@]}")" != "$("${lua[@]}")" ]; then
        echo "$1.bb and $1.lua print different results" >&2
        exit 1
    fi
    for _ in $(seq $rounds); do
        basic_times+=("$(microseconds_of "${basic[@]}")")
        lua_times+=("$(microseconds_of "${lua[@]}")")
    done
    echo "$1 $(median "${basic_times[@]}") $(median "${lua_times[@]}")"
}

echo "BASIC beside Lua 5.4: whole runs, start-up included, median of $rounds"
for program in "$folder"/*.lua; do
    compare "$(basename "$program" .lua)"
done | awk '
    { printf "  %-8s Tumble %6.1f ms   Lua %6.1f ms   %5.2fx\n", $1, $2 / 1000, $3 / 1000, $3 / $2; sum += log($3 / $2) }
    END { mean = exp(sum / NR); printf "  geometric mean %.2fx; target 1.5x: %s\n", mean, (mean >= 1.5 ? "met" : "MISSED") }'

start_times=()
for _ in $(seq 21); do
    start_times+=("$(microseconds_of "$tumble" run "$folder/one_line.bb" --headless)")
done
median "${start_times[@]}" |
    awk '{ printf "A one-line program: %.1f ms; target under 50 ms: %s\n", $1 / 1000, ($1 < 50000 ? "met" : "MISSED") }'
