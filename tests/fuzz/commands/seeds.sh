#!/bin/bash
# seeds.sh TUMBLE FOLDER: any bytes are a sequence of commands, so the seeds are noise, the same every time.
set -euo pipefail
LC_ALL=C awk -v folder="$2" 'BEGIN {
    state = 1
    for (seed = 0; seed < 200; seed++) {
        for (i = 0; i < 100 + 2 * seed; i++) {
            state = state * 16807 % 2147483647
            printf "%c", 1 + state % 255 > (folder "/noise-" seed)
        }
        close(folder "/noise-" seed)
    }
}'
