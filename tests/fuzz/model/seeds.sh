#!/bin/sh
set -e
folder=$(cd "$2" && pwd)
"$1" run examples/parts/make-hero.bb --headless -- "$folder/hero.b3d" 3
"$1" run tests/fuzz/model/seeds.bb --headless -- "$folder"
