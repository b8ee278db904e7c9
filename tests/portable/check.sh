#!/bin/bash
# Runs each variant that portable.mk built under the folder $1. What a run prints is compared, not only its status,
# because wine can exit with 0 having run nothing.
set -o pipefail
build=$1
scratch=$(mktemp -d)
export LC_ALL=C.UTF-8 WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
trap 'wineserver -k 2>/dev/null; rm -rf "$scratch"' EXIT
passed=0 failed=0

# expect WHAT EXPECTED COMMAND...
expect() {
    local what=$1 expected=$2 printed
    shift 2
    if printed=$(timeout 300 "$@" 2>"$scratch/errors" | tr -d '\r') && [ "$printed" = "$expected" ]; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAILED: $what"
        diff <(echo "$expected") <(echo "$printed")
        cat "$scratch/errors"
    fi
}

golden=$(tail -n +2 tests/portable/golden.txt)
scene_count=$(wc -l <<<"$golden") # the last, the crowd, writes no files
version=$(awk 'NR == 1 { print $2 }' tests/portable/golden.txt)
x86_paths="scalar sse2 $(grep -qw avx2 /proc/cpuinfo && echo avx2)"

# play_fixtures VARIANT EXPECTED COMMAND...
play_fixtures() {
    local variant=$1 expected=$2 log
    shift 2
    for log in tests/unit/replay/fixtures/*-simulation"$version".tumble; do
        expect "$variant plays $log" "$expected" "$@" play "$log" "${log%.tumble}.world"
    done
}

# check_variant VARIANT PATHS THREAD_COUNTS COMMAND...
check_variant() {
    local variant=$1 paths=$2 thread_counts=$3 path threads
    shift 3
    for path in $paths; do
        for threads in $thread_counts; do
            TUMBLE_SIMD=$path expect "$variant, $path, $threads threads" "$golden" "$@" hashes "$threads"
        done
    done
    play_fixtures "$variant" "bit for bit" "$@"
    expect "$variant writes files" "$(printf 'bit for bit\n%.0s' $(seq $((scene_count - 1))))" "$@" files "$scratch"
    expect "$variant saves over files" "$(printf '%s\n' refused 70 refused 80)" "$@" saving "$scratch"
    expect "$variant names them in UTF-8" removed sh -c 'rm "$0/мир.tumble" && echo removed' "$scratch"
    expect "this machine plays a log from $variant" "bit for bit" \
        "$build/portable" play "$scratch/scene.tumble" "$scratch/scene.world"
    echo "Checked $variant: $paths; threads: $thread_counts"
}

check_variant "the usual build" "$x86_paths" "1 2 3 4 5 6 7 8" "$build/portable"
check_variant "gcc -O0" "$x86_paths" 2 "$build/gcc-O0/portable"
check_variant "clang -O0" "$x86_paths" 3 "$build/clang-O0/portable"
check_variant "clang -O2" "$x86_paths" "1 8" "$build/clang-O2/portable"
check_variant ARM64 "scalar neon" "1 4" qemu-aarch64 "$build/arm64/portable"
# Debian's wine does not reserve the addresses that Windows needs, so a heap that is placed at random may lie on them.
if setarch -R true 2>/dev/null; then placement='setarch -R'; else placement=env; fi
check_variant Windows "$x86_paths" "1 4" $placement wine "$build/windows64/portable.exe"

play_fixtures "a later release" "as it was seen" "$build/later/portable"
expect "a later release computes other hashes" "$scene_count" \
    bash -c '"$1" hashes 1 | grep -cvxFf tests/portable/golden.txt' - "$build/later/portable"
echo "Checked a later release"

echo "$passed passed, $failed failed"
[ $failed = 0 ]
