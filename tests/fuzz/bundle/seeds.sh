#!/bin/bash
# A program's bundle with one file, files/a, which holds "a".
printf '\0\1g\1g\7files/a\1\7files/a\1hashhash\11\0\0\0\x78\x9c\x4b\4\0\0\x62\0\x62' > "$2/one-file"
