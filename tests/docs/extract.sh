#!/bin/sh
# extract.sh FOLDER: saves each whole program in the README and the manual there. One whose first line names a file gets
# that name.
mkdir -p "$1" && awk -v folder="$1" '
    /^```blitzbasic/ { inside = 1; file = ""; next }
    /^```/ { inside = 0 }
    inside && !file {
        page = FILENAME; gsub(/.*\/|\.md$/, "", page)
        file = folder "/" ($0 ~ /^; [^ ]*\.bb$/ ? $2 : page "-" FNR ".bb")
    }
    inside { print > file }' README.md docs/*.md
