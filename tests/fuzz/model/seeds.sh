#!/bin/sh
set -e
folder=$(cd "$2" && pwd)
"$1" run examples/parts/make-hero.bb --headless -- "$folder/hero.b3d" 3
"$1" run tests/fuzz/model/seeds.bb --headless -- "$folder"
printf 'xof 0302txt 0032\nMaterial red { 1,0,0,1;; } # a\nFrame f { Mesh { 1; 0,0,0;; "a" MeshMaterialList { 1; 1; 0; { red } } } }' > "$folder/text.x"
printf 'xof 0302bin 0032\1\0\10\0\0\0Material\1\0\1\0\0\0a\12\0\7\0\1\0\0\0four\13\0\1\0\20\0\0\0MeshMaterialList\12\0\12\0\1\0\1\0\0\0a\13\0\13\0' > "$folder/binary.x"
