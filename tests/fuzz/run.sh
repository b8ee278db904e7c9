#!/bin/bash
# run.sh BUILD TARGET [SECONDS]: see fuzz.mk. Without SECONDS it is the short, seeded search.
set -euo pipefail
build=$1 name=$2 seconds=${3:-}
source=tests/fuzz/$name work=$build/fuzz/$name

rm -rf "$work/seeds" "$work/brief"
mkdir -p "$work/seeds" "$work/brief" "$work/corpus"
[ ! -f "$source/seeds.sh" ] || "$source/seeds.sh" "$build/tumble" "$work/seeds"
[ ! -d "$source/inputs" ] || cp "$source"/inputs/* "$work/seeds"

fuzzer=("$build/fuzz/$name-fuzzer" -artifact_prefix="$work/" -timeout=60 -print_final_stats=1)
[ ! -f "$source/dictionary" ] || fuzzer+=(-dict="$source/dictionary")
[ ! -f "$source/options" ] || mapfile -t -O ${#fuzzer[@]} fuzzer < "$source/options"

if [ -n "$seconds" ]; then
    exec "${fuzzer[@]}" -max_total_time="$seconds" "$work/corpus" "$work/seeds"
fi
runs=$(cat "$source/brief-runs" 2>/dev/null || echo 3000)
"${fuzzer[@]}" -seed=1 -runs="$runs" -reload=0 "$work/brief" "$work/seeds" > "$work/brief.txt" 2>&1 ||
    { tail -n 80 "$work/brief.txt"; exit 1; }
echo "$name: $(grep '^Done' "$work/brief.txt")"
