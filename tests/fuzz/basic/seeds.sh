#!/bin/bash
# seeds.sh TUMBLE FOLDER: the language's test programs, whole and by paragraph, the tests' faulty programs, and the
# examples. Comments are left out, so that the search does not spend itself on them.
set -euo pipefail
folder=$2

for program in tests/basic/*.bb tests/bench/basic/*.bb examples/*.bb; do
    sed -E '/^[[:space:]]*;/d; s/ ;[^"]*$//' "$program" > "$folder/${program//\//-}"
done
awk -v RS= -v folder="$folder" '{ name = folder "/part-" NR; print > name; close(name) }' "$folder"/tests-basic-*.bb

count=0
sed -nE 's/^ +\{(TYPE_T )?"(([^"\\]|\\.)*)", .*/\1\2/p' tests/unit/basic/*.c |
    sed 's/^TYPE_T /Type T\\nField x, s$, v[1]\\nEnd Type\\n/; s/\\"/"/g' |
    while IFS= read -r source; do printf '%b\n' "$source" > "$folder/mistake-$((++count))"; done

printf 'Include "Other.bb"\nPrint F(2)\n\fFunction F$(n)\nReturn n\nEnd Function\nInclude "main.bb"' > "$folder/include"
{ echo ';fail 40' && cat "$folder/tests-basic-types.bb"; } > "$folder/allocation"
printf 'Print "caf\xC3\xA9"\r\nx\xC2\xA0= 1' | iconv -f UTF-8 -t UTF-16 > "$folder/utf-16"
printf '%s\n' 'CreateDir "d"' 'f = WriteFile("D\a")' 'CloseFile f' 'CopyFile "d/A", "d/b"' 'd = ReadDir("d")' \
    'For i = 1 To 5 : DebugLog NextFile(d) : Next' 'CloseDir d' 'DeleteFile "d/a"' 'DeleteDir "d"' 'Stop' > "$folder/folders"
printf '%s\n' 'Type T : Field n[1], s$[1], t.T[1] : End Type' 'For i = 1 To 9' 'p.T = New T' 'p\t[0] = Before p' \
    'p\s[1] = p\s[0] + Handle p' 'Next' 'Print Str p' 'Delete Before p' > "$folder/array-fields"
