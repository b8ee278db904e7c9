#!/bin/bash
# Draws docs/pictures/editor-*.png on the current display. The arguments are the tumble program and a scratch folder.
set -e
tumble=$1 scratch=$2

# A scene's name, its option, and the events that follow its script.
draw() {
    "$tumble" edit "$scratch/$1.bb" "$2" --screenshot "docs/pictures/editor-$1.png" &
    xdotool search --sync --onlyvisible --name Tumble windowfocus
    xdotool "tests/unit/editor/$1.xdotool"
    xdotool "${@:3}" key ctrl+s ctrl+q
    wait $!
}

draw car --2d key Escape mousemove 520 431 click 1
draw door --3d mousemove 1000 257

cp examples/slingshot/* "$scratch"
"$tumble" edit "$scratch/level3.bb" --screenshot docs/pictures/editor-level.png &
xdotool search --sync --onlyvisible --name Tumble windowfocus mousemove 40 413 click 1 mousemove 500 300 key ctrl+q
wait $!
