#!/bin/bash
# report.sh BUILD FLOOR: turns the counts that `make coverage` gathered into a summary and BUILD/uncovered.txt.
set -euo pipefail
build=$1 floor=$2

llvm-profdata merge -sparse "$build"/counts/*.profraw -o "$build/counts.profdata"
llvm-cov export -format=lcov -instr-profile="$build/counts.profdata" "$build/tumble" -object "$build/generate" \
    -object "$build/unit-tests" -object "$build/libtumble_graphics.so" core commands |
    awk -v root="$(pwd -P)/" -v floor="$floor" -v listing="$build/uncovered.txt" -f "$(dirname "$0")/summary.awk"
