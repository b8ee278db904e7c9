#!/bin/sh
exec "$(dirname "$1")/fuzz-seeds" world "$2"
