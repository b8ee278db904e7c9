#!/bin/bash
# A program's bundle with a folder and one file, files/a, which holds "a".
deflated='hashhash\11\0\0\0\x78\x9c\x4b\4\0\0\x62\0\x62'
printf '\0\1g\0\1g\0\7files/a\0\2\6files/\0\0'"$deflated"'\7files/a\0\1'"$deflated" > "$2/one-file"
