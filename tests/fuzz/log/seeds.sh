#!/bin/sh
exec "$(dirname "$1")/fuzz-seeds" log "$2"
